// These match src/render/blocks.h member for member. Colours are linear, and positions are relative to the eye.

layout(std140) uniform View {
    mat4 to_clip;
    mat4 to_ray;  // From (x, y, 1) on the screen to a direction in the world.
    vec4 to_sun;
    vec4 sun;
    vec4 from_above;
    vec4 from_below;
    vec4 zenith;
    vec4 horizon;
    vec4 ground;
    float pixel_angle;  // Radians, in the middle of the picture.
    float hurt;
} view;

const int COLOR = 0;
const int OVERLAY = 1;
const int OPACITY = 2;
const int EMISSION = 3;

layout(std140) uniform Material {
    vec4 color;
    vec4 emission;
    float shininess;
    float metalness;
    float specular;
    float alpha_cutoff;
    vec4 tiles_per_metre;
    vec4 uv_transforms[4 * 3];  // For each map: u's weights, v's weights, and the offset.
} material;
