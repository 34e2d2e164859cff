#import bevy_ui::ui_vertex_output::UiVertexOutput
#import rookery::crunch::dither

// x: steps of the palette, y: how red the edge is, z: how dark the corners are.
@group(1) @binding(0) var<uniform> style: vec4<f32>;
@group(1) @binding(1) var world: texture_2d<f32>;
@group(1) @binding(2) var sheet: texture_2d<f32>;
// xy: where the core is, z: its heat, w: its phase.
@group(1) @binding(3) var<uniform> waves: vec4<f32>;
// xy: where the truck is, z: how far the rest breaks into cells, w: how dark it all is.
@group(1) @binding(4) var<uniform> cells: vec4<f32>;

const CELL = 0.075;

// Where to look in place of `uv`, and how near that is to the wall of a cell.
fn bent(uv: vec2<f32>, aspect: vec2<f32>) -> vec3<f32> {
    let out = (uv - waves.xy) * aspect;
    let ring = max(1.0 - abs(length(out) - fract(waves.w) * 0.4) * 22.0, 0.0) * (1.0 - fract(waves.w));
    // Near its middle, a wave would blow a few pixels up into a flash.
    let rippled = uv - normalize(out + 0.00001) / aspect * ring * waves.z * 0.035 * smoothstep(0.04, 0.14, length(out));
    // Hexagons, each of which magnifies its own middle.
    let period = vec2(1.0, 1.732) * CELL;
    let place = uv * aspect + waves.w * 0.002;
    let first = (fract(place / period) - 0.5) * period;
    let second = (fract(place / period + 0.5) - 0.5) * period;
    let within = select(second, first, dot(first, first) < dot(second, second));
    let wall = max(abs(within.x), dot(abs(within), vec2(0.5, 0.866))) / CELL * 2.0;
    let strength = cells.z * smoothstep(0.1, 0.3, length((uv - cells.xy) * aspect));
    return vec3(rippled - within / aspect * strength * 0.6, smoothstep(0.88, 1.0, wall) * strength);
}

// A step in depth of about a sixth.
const EDGE = 0.02;

// Whether it is just behind the rim of something. A slope is as far behind one neighbour as it is in
// front of the other, so it is not.
fn is_behind(pixel: vec2<i32>, step: vec2<i32>, last: vec2<i32>, depth: f32) -> bool {
    let before = textureLoad(world, max(pixel - step, vec2(0)), 0).a;
    let after = textureLoad(world, min(pixel + step, last), 0).a;
    return (depth * 2.0 - before - after > EDGE) & (min(before, after) > 0.0);
}

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    let size = vec2<i32>(textureDimensions(world));
#ifdef HEAT
    let uv = bent(in.uv, vec2(f32(size.x) / f32(size.y), 1.0));
#else
    let uv = vec3(in.uv, 0.0);
#endif
    let pixel = clamp(vec2<i32>(uv.xy * vec2<f32>(size)), vec2(0), size - 1);
    let seen = textureLoad(world, pixel, 0);
    // A square root is near enough to sRGB for spacing the shades.
    var colour = sqrt(seen.rgb);
#ifdef OUTLINES
    let is_rim = is_behind(pixel, vec2(1, 0), size - 1, seen.a) | is_behind(pixel, vec2(0, 1), size - 1, seen.a);
    colour *= select(vec3(1.0), vec3(0.42, 0.42, 0.52), is_rim);
#endif
#ifdef HEAT
    colour = mix(colour, vec3(1.0, 0.45, 0.7), uv.z * 0.6) * (1.0 - cells.w);
#endif
    let out = vec2<f32>(pixel) / vec2<f32>(size) - 0.5;
    let rim = dot(out, out) * 2.0;
    colour = mix(colour * (1.0 - rim * rim * style.z), vec3(0.85, 0.08, 0.1), style.y * max(rim - 0.42, 0.0));
    colour = floor(colour * style.x + mix(0.5, dither(vec2<u32>(pixel)), 0.7)) / style.x;

    let over = textureLoad(sheet, vec2<i32>(min(in.uv, vec2(0.99999)) * vec2<f32>(textureDimensions(sheet))), 0);
    colour = sqrt(over.rgb) + colour * (1.0 - over.a);
    return vec4(colour * colour, 1.0);
}
