// A game's post-process shader. It gets the finished picture, in sRGB.
#include "blocks.glsl"
#include "game.glsl"
#ifdef PS1
#include "ps1_color.glsl"
#endif

uniform sampler2D finished;
uniform sampler2D depths;

in vec2 screen;
out vec4 pixel;

vec2 size;

vec3 picture(vec2 uv) {
    return textureLod(finished, vec2(uv.x, 1.0 - uv.y), 0.0).rgb;
}

float depth(vec2 uv) {
    return view.near / max(1.0 - textureLod(depths, vec2(uv.x, 1.0 - uv.y), 0.0).r, view.near * 1e-6);
}

#include "the game's"

void main() {
    time = view.seconds;
    inputs = view.inputs.xyz;
    size = vec2(textureSize(finished, 0));
    vec3 color = games_post(screen * vec2(0.5, -0.5) + 0.5);
#if defined(PS1) && defined(DITHER)
    // Unlike the console's own dither, this leaves alone a colour that is already on a step.
    const float STEPS = float((1 << COLOR_BITS) - 1);
    color = floor(color * STEPS + (dither_offset(gl_FragCoord.xy) + 4.5) / 8.0) / STEPS;
#endif
    pixel = vec4(color, 1.0);
}
