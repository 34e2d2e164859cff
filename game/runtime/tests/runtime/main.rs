//! A game's side of the runtime, through the public API alone.

mod console;
mod from_c;
mod playing;

use rookery_runtime::*;

const AHEAD: Vector = [0.0, 0.0, -1.0];
const BACK: Vector = [0.0, 0.0, 1.0];
const FRAME: f32 = 1.0 / 60.0;

fn floor() -> Geometry {
    let mut geometry = Geometry::new();
    geometry.add_box([0.0, -0.5, 0.0], [50.0, 1.0, 50.0], UPRIGHT).unwrap();
    geometry
}

fn with_preset(yaml: &str) -> Options {
    let mut options = Options::new();
    options.add_preset_text("mine.yaml", &format!("version: 1\n{yaml}")).unwrap();
    options
}

/// With a player, who stands at the origin.
fn start(options: &Options, geometry: &Geometry) -> (World, Id) {
    let mut world = World::new(options, geometry).unwrap();
    let player = world.add_target([0.0, 0.9, 0.0], 0.3, 1.8).unwrap();
    (world, player)
}

fn run(world: &mut World, seconds: f32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..(seconds / FRAME).round() as u32 {
        world.step(FRAME).unwrap();
        events.extend_from_slice(world.events());
    }
    events
}

fn hits_on(events: &[Event], id: Id) -> usize {
    events.iter().filter(|event| matches!(event, Event::Hit { victim, .. } if *victim == id)).count()
}

fn distance(from: Vector, to: Vector) -> f32 {
    glam::Vec3::from(from).distance(to.into())
}
