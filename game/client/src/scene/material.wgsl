#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}
#import rookery::crunch::{depth_code, dither}

struct Light {
    // The way to the sun, and the size of a shadow's texel.
    sun: vec4<f32>,
    sunlight: vec4<f32>,
    // With how strongly the scanner's lines show.
    shade: vec4<f32>,
    // With the distance at which it is half of what is seen.
    fog: vec4<f32>,
    // Its centre and radius.
    pulse: vec4<f32>,
    to_shadows: array<vec4<f32>, 3>,
    // How bright the pulse's front is.
    front: vec4<f32>,
    // Of the lamplight's grid, with the share of the sky's light that is left. Then its cells to a metre.
    corner: vec4<f32>,
    density: vec4<f32>,
    // For each, its place and reach, and then its colour.
    flashes: array<vec4<f32>, 6>,
}

// x: panel pattern, y: fog, z: white flash, w: the image's repeats to a unit of UV.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> finish: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var image: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var image_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var<uniform> light: Light;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var shadows: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var lamplight: texture_3d<f32>;

const PANEL_METRES = 4.0;
// Some sun is left in a shadow, so that the faces of a shape still differ there.
const SUN_IN_SHADOW = 0.2;
const SCAN = vec3(0.05, 0.8, 1.0);
const SCAN_LINE_METRES = 5.0;

fn sunlit(place: vec3<f32>, normal: vec3<f32>, grain: f32) -> f32 {
    let texel = light.sun.w;
    let at = vec4(place + (normal * 2.0 + light.sun.xyz) * texel, 1.0);
    let spot = vec2(dot(light.to_shadows[0], at), dot(light.to_shadows[1], at)) + vec2(grain, fract(grain * 4.0)) - 0.5;
    let height = textureLoad(shadows, clamp(vec2<i32>(spot), vec2(0), vec2<i32>(textureDimensions(shadows)) - 1), 0).r;
    return select(1.0, SUN_IN_SHADOW, height > dot(light.to_shadows[2], at));
}

// It looks a cell out from the surface, and is dithered only along that, so that no light comes through a wall.
fn lamplit(place: vec3<f32>, normal: vec3<f32>, grain: f32) -> vec3<f32> {
    let jitter = vec3(grain, fract(grain * 2.0), fract(grain * 4.0)) - 0.5;
    let cell = (place - light.corner.xyz) * light.density.xyz + normal * 0.75 + (jitter - normal * dot(jitter, normal)) * 0.8;
    return textureLoad(lamplight, clamp(vec3<i32>(cell), vec3(0), vec3<i32>(textureDimensions(lamplight)) - 1), 0).rgb;
}

fn flash(place: vec3<f32>, source: vec4<f32>, tint: vec4<f32>) -> vec3<f32> {
    let near = max(1.0 - length(source.xyz - place) / source.w, 0.0);
    return tint.rgb * near * near;
}

// A bright front, and behind it rings that stay while the scan lasts.
fn scanned(colour: vec3<f32>, place: vec3<f32>, distance: f32) -> vec3<f32> {
    let out = length(place - light.pulse.xyz);
    let behind = light.pulse.w - out;
    let front = max(1.0 - behind / 14.0, 0.0);
    let ring = step(fract(out / SCAN_LINE_METRES), 0.03 + distance * 0.0009) * finish.y;
    let swept = colour * (1.0 - 0.45 * light.shade.w * finish.y) + SCAN * (front * front * light.front.x + ring * 0.22 * light.shade.w);
    return select(colour, swept, behind > 0.0);
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let place = in.world_position.xyz;
    let distance = length(place - view.world_position);
    let grain = dither(vec2<u32>(in.position.xy));
#ifdef SKY
    return vec4(in.color.rgb, 1.0);
#else ifdef SIGN
    return vec4(textureSample(image, image_sampler, in.uv).rgb, 0.0);
#else ifdef VEIL
    if grain > in.color.a {
        discard;
    }
    return vec4(in.color.rgb, 0.0);
#else ifdef X_RAY
    if length(place - light.pulse.xyz) > light.pulse.w || grain > light.shade.w {
        discard;
    }
    let stripe = f32(u32(in.position.y) & 1u);
    return vec4(mix(in.color.rgb, vec3(1.0), 0.1) * (0.6 + 0.6 * stripe) + SCAN * 0.08, 0.0);
#else
    let normal = select(-in.world_normal, in.world_normal, is_front);
    var sun = max(dot(normal, light.sun.xyz) * 1.1 + 0.12, 0.0);
    var lit = light.shade.rgb * (1.0 + 0.35 * normal.y + 0.15 * normal.z);
#ifdef RICH
    // Bodies keep more of their sun than the level does, so that they read in the shade.
    sun *= max(sunlit(place, normal, grain), 0.6 - finish.y);
    lit += flash(place, light.flashes[0], light.flashes[1]) + flash(place, light.flashes[2], light.flashes[3])
        + flash(place, light.flashes[4], light.flashes[5]);
#endif
    lit += light.sunlight.rgb * sun * 1.25;
#ifdef DARK
    // Bodies keep more of the sky's light here too.
    lit = lit * max(light.corner.w, 0.35 - finish.y) + lamplit(place, normal, grain) * (1.0 - light.corner.w) * (0.95 + 0.2 * normal.y + 0.1 * normal.z);
#endif
    // A vertex's alpha says how much it needs the light: at 0 it glows, and below 0 it has no outline.
    var colour = in.color.rgb * mix(vec3(1.0), lit, max(in.color.a, 0.0));

#ifdef VERTEX_UVS_A
    colour *= textureSample(image, image_sampler, in.uv * finish.w).rgb;
#else ifdef PANELS
    // Panels fixed in the world show speed and distance on faces that have no texture.
    let facing = abs(normal);
    let side = select(place.xy, place.zy, facing.x > facing.z);
    let panel = select(side, place.xz, facing.y > 0.7) / PANEL_METRES + 0.01;
    let within = fract(panel);
    let seam = step(min(within.x, within.y), 0.035) * max(1.0 - distance / 70.0, 0.0);
    let shade = fract(dot(floor(panel), vec2(0.37, 0.61)) + floor(panel.x) * floor(panel.y) * 0.13);
    colour *= 1.0 + finish.x * (shade * 0.22 - 0.11 - seam * 0.5);
#endif

    let depth = distance / light.fog.w;
    colour = mix(colour, light.fog.rgb, finish.y * depth * depth / (depth * depth + 1.0));
    colour = scanned(colour, place, distance);
    colour = mix(colour, vec3(1.0), finish.z);
#ifdef RICH
    return vec4(colour, select(depth_code(distance), 0.0, in.color.a < -0.5));
#else
    return vec4(colour, 0.0);
#endif
#endif
}
