// For shadow maps, and for laying down depth before costly shading.
#define LINK in
#include "blocks.glsl"
#include "maps.glsl"
#include "surface_link.glsl"

void main() {
#ifdef MASKED
    if (base_color(uvs, uvs).a * tint.a < material.alpha_cutoff) discard;
#endif
}
