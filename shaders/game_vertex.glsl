// A game's file holds both its functions, so the vertex stage has to accept what only a pixel can do.
#define IN_VERTEX_STAGE
#define discard return
#define dFdx(value) ((value) * 0.0)
#define dFdy(value) ((value) * 0.0)
#define fwidth(value) ((value) * 0.0)
#define gl_FragCoord vec4(0.0)
#define gl_FrontFacing true

uniform sampler2D color_map;

#include "game_material.glsl"
