// The PlayStation look. It works in sRGB, as the hardware did.
#define LINK in
#include "blocks.glsl"
#include "color.glsl"
#include "ambient.glsl"
#include "maps.glsl"
#include "ps1_color.glsl"
#include "ps1_link.glsl"

out vec4 pixel;

void main() {
    float unwarp = 1.0 / warp;
    vec4 uv = uvs * unwarp;
#ifdef VERTEX_LIGHT
    vec3 color = (gl_FrontFacing ? front : back) * unwarp;
#else
    mat2x3 sides = shade(tint.rgb * unwarp, position, normal * inversesqrt(max(dot(normal, normal), 1e-12)));
    vec3 color = gl_FrontFacing ? sides[0] : sides[1];
#endif
    pixel = base_color(uv, uv) * vec4(color, tint.a * unwarp);
#ifdef EMISSIVE
    pixel.rgb += material.emission.rgb * glow_color(uv, uv);
#endif
#if defined(FOG) && defined(VERTEX_FOG)
    pixel.rgb = mix(min(pixel.rgb, 1.0), view.fog.rgb * material.covers, fog * unwarp);
#elif defined(FOG)
    pixel.rgb = mix(min(pixel.rgb, 1.0), view.fog.rgb * material.covers, fog_at(1.0 / gl_FragCoord.w));
#endif
    pixel.rgb = dithered(pixel.rgb, gl_FragCoord.xy);

#ifdef MASKED
    if (pixel.a < material.alpha_cutoff) discard;
#endif
#if defined(BLENDED) && defined(BLEND_MODES)
    // The hardware has no alpha: a texel is left out, averaged with what is behind it, or solid.
    pixel.a = mix(pixel.a, 0.5 * (step(0.1, pixel.a) + step(0.9, pixel.a)), material.plain_alpha);
#elif !defined(BLENDED)
    pixel.a = 1.0;
#endif
}
