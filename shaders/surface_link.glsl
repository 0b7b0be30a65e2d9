// What surface.vert hands to surface.frag. Each defines LINK as its side. What a variant does not read is not carried.

#ifdef VERTEX_COLORS
LINK vec4 tint;
#else
flat LINK vec4 tint;
#endif
LINK vec3 position;
LINK vec3 normal;
LINK vec4 tangent;
LINK vec4 uvs;
#ifdef GAME_SHADER
LINK vec3 on_model;
#endif
LINK vec3 light_position;
LINK vec3 light_tilt;
flat LINK float shininess;  // For a material with no roughness map.

// Without portals there is one view, and these are constants. With them they come by way of the vertices, because
// llvmpipe reads a uniform anew for every few pixels.
#ifdef PORTALS
flat LINK ivec3 cluster_steps;
flat LINK vec2 shadow_layers;
flat LINK vec4 exit_plane;
#else
#define cluster_steps WHOLE_PICTURE
#define shadow_layers vec2(0, SUN_CASCADES - 1)
#endif

// The Blinn-Phong exponent whose highlight is as wide as a microfacet surface's of this roughness.
float shininess_of(float roughness) {
    float slope = max(roughness * roughness, 0.02);
    return max(2.0 / (slope * slope) - 2.0, 1.0);
}
