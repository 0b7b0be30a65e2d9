// Light that comes from all around. A matte surface with normal n is lit by mean + slope * n.

struct Ambience {
    vec3 mean;
    mat3 slope;
};

vec3 ambient_toward(Ambience ambience, vec3 direction) {
    return max(ambience.mean + ambience.slope * direction, ambience.mean * 0.25);
}

// As it is in the open, with nothing in the way.
Ambience open_ambience() {
    vec3 rise = (view.from_above.rgb - view.from_below.rgb) * 0.5;
    return Ambience(view.from_below.rgb + rise, mat3(vec3(0.0), rise, vec3(0.0)));
}

#ifdef PROBE_GRIDS
uniform isampler3D probe_cells;
uniform sampler3D probe_bricks;

// Which side of a cell's plane a point is on. The plane is four signed bytes.
int side_of(int plane, vec3 point) {
    vec4 numbers = vec4((ivec4(plane) << ivec4(24, 16, 8, 0)) >> 24);
    return dot(numbers.xyz, point) + numbers.w > 0.0 ? 1 : 0;
}

// From the level's probes, as src/indirect/volume.h lays them out. `away` leads off the surface, into the open.
Ambience measured_ambience(vec3 position, vec3 away) {
    const float SURFACE_OFFSET = 0.03;
    const int BRICKS_A_ROW = 256;
    vec4 cells = view.grid_cells[PROBE_GRIDS - 1];
    vec3 at = (position - view.grid_origins[PROBE_GRIDS - 1].xyz) * view.grid_origins[PROBE_GRIDS - 1].w;
    for (int i = PROBE_GRIDS - 2; i >= 0; --i) {
        vec3 finer = (position - view.grid_origins[i].xyz) * view.grid_origins[i].w;
        // Toward its edge, a grid gives way to the next a few pixels at a time.
        vec3 room = min(finer - view.grid_bounds[2 * i].xyz, view.grid_bounds[2 * i + 1].xyz - finer);
        bool is_within = min(room.x, min(room.y, room.z)) > 3.0 * grain(gl_FragCoord.xy);
        at = is_within ? finer : at;
        cells = is_within ? view.grid_cells[i] : cells;
    }
    at = clamp(at + away * SURFACE_OFFSET, vec3(0.0), cells.xyz - 1e-3);
    vec3 within = fract(at);
    ivec4 cell = texelFetch(probe_cells, ivec3(at + vec3(0.0, 0.0, cells.w)), 0);
    vec3 point = within - 0.5;
    int brick = cell.w + side_of(cell.x, point) + 2 * side_of(cell.y, point) + 4 * side_of(cell.z, point);

    vec3 texel = 1.0 / vec3(textureSize(probe_bricks, 0));
    vec3 uvw = (vec3(6 * (brick & (BRICKS_A_ROW - 1)), 0, 2 * (brick >> 8)) + 0.5 + within) * texel;
    vec4 first = textureLod(probe_bricks, uvw, 0.0) * view.exposure;
#ifdef DETAILED_AMBIENCE
    vec4 second = textureLod(probe_bricks, uvw + vec3(2.0 * texel.x, 0.0, 0.0), 0.0) * view.exposure;
    vec4 third = textureLod(probe_bricks, uvw + vec3(4.0 * texel.x, 0.0, 0.0), 0.0) * view.exposure;
    return Ambience(first.rgb, mat3(second.rgb, vec3(first.a, second.a, third.a), third.rgb));
#else
    return Ambience(first.rgb, mat3(vec3(0.0), first.rgb * (first.a / max(first.r, 1e-6)), vec3(0.0)));
#endif
}
#endif
