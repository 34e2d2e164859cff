#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}

// x: panel pattern, y: fog, z: white flash, w: the image's repeats to a unit of UV.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> finish: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var image: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var image_sampler: sampler;

const SUN = vec3(0.52, 0.72, 0.46);
const SUNLIGHT = vec3(0.95, 0.78, 0.58);
const SKYLIGHT = vec3(0.26, 0.30, 0.42);
// The sky's colour at the horizon.
const FOG = vec3(0.19, 0.20, 0.31);
const PANEL_METRES = 4.0;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let normal = select(-in.world_normal, in.world_normal, is_front);
    let light = SUNLIGHT * max(dot(normal, SUN), 0.0) + SKYLIGHT * (0.85 + 0.3 * normal.y + 0.15 * normal.z);
    // A vertex's alpha says how much it needs the light: at 0 it glows.
    var colour = in.color.rgb * mix(vec3(1.0), light, in.color.a);

    let place = in.world_position.xyz;
    let distance = length(place - view.world_position);
#ifdef VERTEX_UVS_A
    colour *= textureSample(image, image_sampler, in.uv * finish.w).rgb;
#else
    // Panels fixed in the world show speed and distance on faces that have no texture.
    let facing = abs(normal);
    let side = select(place.xy, place.zy, facing.x > facing.z);
    let panel = select(side, place.xz, facing.y > 0.7) / PANEL_METRES + 0.01;
    let within = fract(panel);
    let seam = step(min(within.x, within.y), 0.035) * max(1.0 - distance / 70.0, 0.0);
    let shade = fract(dot(floor(panel), vec2(0.37, 0.61)) + floor(panel.x) * floor(panel.y) * 0.13);
    colour *= 1.0 + finish.x * (shade * 0.22 - 0.11 - seam * 0.5);
#endif

    colour = mix(colour, FOG, finish.y * distance / (distance + 260.0));
    return vec4(mix(colour, vec3(1.0), finish.z), 1.0);
}
