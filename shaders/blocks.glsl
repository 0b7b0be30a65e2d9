// These match src/render/blocks.h member for member. Colours are linear, and positions are relative to the eye.

layout(std140) uniform View {
    mat4 to_clip;
    mat4 to_ray;  // From (x, y, 1) on the screen to a direction in the world.
    vec2 size;
    vec2 clusters_per_pixel;
    vec4 to_sun;
    vec4 sun;
    vec4 from_above;
    vec4 from_below;
    vec4 fog;
    float fog_start;
    float fog_end;
    float exposure;
    float headlamp;

    mat4 to_light;     // Into the last of the sun's shadow maps.
    vec4 cascades[3];  // The offset and scale from there to each other one, and how far from the focus it is used.
    float shadow_width;
    float shadow_texel_depth;
    vec2 shadow_focus;  // What they are around, in the last.
    vec4 grid_origins[3];  // With one over the spacing.
    vec4 grid_cells[3];    // With where it starts in the texture.
    vec4 grid_bounds[6];   // Each one's lowest and highest cell; or far beyond, where the level ends there.

    vec4 zenith;
    vec4 horizon;
    vec4 ground;
    vec4 sky_tint;
    vec4 to_sky_sun;
    vec4 sky_sun;
    float night;
    float cloud_drift;
    float pixel_angle;  // Radians, in the middle of the picture.
    float hurt;

    vec4 eye;     // In the world.
    vec4 inputs;  // Of the game's post-process shader.
    vec4 torch[3];  // The lamp in the player's hand, laid out as a cluster's entry is.
    float seconds;
    float near;
    vec2 shadow_layers;  // Of the first cascade and of the last.
    ivec4 cluster_steps;
    vec4 tiles;      // The first and the last of the lamps' tiles that this view has.
    vec4 planes[3];  // Its exit, its entry and its doorway, as src/view/view.h has them.
    vec3 skins;
    float nearness;  // Scales the positions at which surfaces are lit.
} view;

layout(std140) uniform Material {
    vec4 color;
    vec4 emission;
    float roughness;
    float metalness;
    float specular;
    float alpha_cutoff;
    float tiles_per_metre;
    float normal_scale;
    float occlusion_strength;
    float parallax;
    float depth_of_black;
    float covers;       // 0 if it only adds to or takes from what is behind it.
    float plain_alpha;  // 1 unless it has one of the PlayStation's blend modes.
    float least_alpha;  // 1 if only the game's shader can make holes in it.
    vec4 inputs;
    vec4 uv_transforms[2 * 3];  // For each set of coordinates: u's weights, v's weights, and the offset.
} material;
