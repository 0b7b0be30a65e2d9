// What surface.vert hands to surface.frag. Each defines LINK as its side. A variant carries only what it uses.

#ifdef VERTEX_COLORS
LINK vec4 tint;
#else
flat LINK vec4 tint;
#endif
#ifdef LIT
LINK vec3 normal;
#endif
#ifdef GLOSSY
LINK vec3 position;
#endif
#ifdef COLOR_MAP
LINK vec2 color_uv;
#endif
#ifdef OVERLAY_MAP
LINK vec2 overlay_uv;
#endif
#ifdef OPACITY_MAP
LINK vec2 opacity_uv;
#endif
#ifdef EMISSION_MAP
LINK vec2 emission_uv;
#endif
