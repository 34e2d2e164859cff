// One streak for each shot: a quad that faces the eye, rounded into a capsule. A bright core and a dark
// rim make it read against any background.

struct Lens {
    clip_from_world: mat4x4<f32>,
    eye: vec3<f32>,
    // How far the drawn moment is behind the shots' positions, in seconds.
    lag: f32,
}

@group(0) @binding(0) var<uniform> lens: Lens;

// A streak is as long as its flight in this time, up to a limit in metres.
const STREAK_SECONDS = 0.022;
const LONGEST = 6.0;
// No shot is narrower than this share of its distance, which is a pixel or two.
const FINEST = 0.004;
// Nearer than this, a shot would fill the view.
const TOO_NEAR = 4.0;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // In girths from the middle, along the streak and across it.
    @location(0) place: vec2<f32>,
    @location(1) @interpolate(flat) half_length: f32,
    @location(2) @interpolate(flat) colour: vec3<f32>,
    @location(3) @interpolate(flat) rim: f32,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3<f32>,
    @location(1) velocity: vec3<f32>,
    @location(2) radius: f32,
    @location(3) colour: vec4<f32>,
) -> Corner {
    let centre = position - velocity * lens.lag;
    let distance = max(length(centre - lens.eye), 0.01);
    let sight = (centre - lens.eye) / distance;
    let girth = max(radius * 0.7, distance * FINEST) * smoothstep(TOO_NEAR, TOO_NEAR * 4.5, distance);
    // Nudged, so that a shot that flies straight at the eye still has a direction.
    let sideways = velocity - sight * dot(velocity, sight) + cross(sight, vec3(0.01, 0.02, 0.003));
    let along = normalize(sideways);
    let half_length = min(length(sideways) * STREAK_SECONDS, LONGEST) * 0.5 / max(radius, distance * FINEST);
    let rim = 1.0 + distance * FINEST * 0.8 / max(radius * 0.7, distance * FINEST);
    let place = (vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0) * vec2(half_length + rim, rim);
    let world = centre + (along * place.x + cross(along, sight) * place.y) * girth;
    return Corner(lens.clip_from_world * vec4(world, 1.0), place, half_length, pow(colour.rgb, vec3(2.2)), rim);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let out = length(vec2(max(abs(in.place.x) - in.half_length, 0.0), in.place.y));
    if out > in.rim {
        discard;
    }
    return vec4(mix(in.colour, vec3(1.0), 0.7 * step(out, 0.45)) * select(1.0, 0.04, out > 1.0), 0.0);
}
