#define_import_path rookery::crunch

// The 4 by 4 ordered dither, from 0 to 1.
fn dither(pixel: vec2<u32>) -> f32 {
    let mixed = pixel.x ^ pixel.y;
    let rank = ((mixed & 1u) << 3u) | ((pixel.y & 1u) << 2u) | (mixed & 2u) | ((pixel.y & 2u) >> 1u);
    return (f32(rank) + 0.5) / 16.0;
}

// The world's alpha holds this, for the outlines. What writes 0 there has no outline.
fn depth_code(distance: f32) -> f32 {
    return clamp(log2(distance + 1.0) / 11.0, 0.02, 1.0);
}
