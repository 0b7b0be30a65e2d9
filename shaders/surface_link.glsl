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
LINK vec3 light_position;
LINK vec2 light_tilt;
