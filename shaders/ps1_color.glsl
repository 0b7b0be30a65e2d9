// The PlayStation's colour: 8 bits a channel, plus a dither, less the bits that the frame buffer lacks.

float dither_offset(vec2 pixel) {
    // The hardware's 4×4 table, with 4 added, as 3 bits an entry: two rows to a word.
    ivec2 at = ivec2(pixel.x, view.size.y - pixel.y) & 3;
    int rows = at.y < 2 ? 037265140 : 026374051;
    return float(((rows >> (3 * (at.x + 4 * (at.y & 1)))) & 7) - 4);
}

vec3 quantized(vec3 srgb, float offset) {
    const float STEP = float(1 << (8 - COLOR_BITS));
    vec3 bytes = clamp(floor(srgb * 255.0 + 0.5) + offset * (STEP / 8.0), 0.0, 255.0);
    return floor(bytes / STEP) / float((1 << COLOR_BITS) - 1);
}

vec3 dithered(vec3 srgb, vec2 pixel) {
#ifdef DITHER
    return quantized(srgb, dither_offset(pixel));
#else
    return quantized(srgb, 0.0);
#endif
}
