//! Shots as flecs entities, each with one parry ray a tick.
//! In: triangles, then positions and velocities. Out: the mean tick in milliseconds, and the hits.

use flecs_ecs::prelude::*;
use parry3d::math::Vector;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use std::time::Instant;

const DT: f32 = 1.0 / 60.0;
const TICKS: u32 = 120;

#[derive(Component)]
struct Position(Vector);

#[derive(Component)]
struct Velocity(Vector);

/// A shot that hits goes back to here, which costs less than deleting it and spawning another.
#[derive(Component)]
struct Origin(Vector);

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<f32>().unwrap());
    let mut points = || {
        let count = numbers.next().unwrap() as usize;
        Vec::from_iter((0..count).map(|_| Vector::from_array([(); 3].map(|()| numbers.next().unwrap()))))
    };
    let (corners, positions, velocities) = (points(), points(), points());
    let faces = (0..corners.len() as u32 / 3).map(|face| [face * 3, face * 3 + 1, face * 3 + 2]).collect();
    let (level, world) = (TriMesh::new(corners, faces).unwrap(), World::new());
    for (position, velocity) in positions.into_iter().zip(velocities) {
        world.entity().set(Position(position)).set(Velocity(velocity)).set(Origin(position));
    }
    let (shots, mut hits) = (world.new_query::<(&mut Position, &Velocity, &Origin)>(), 0_u32);
    let began = Instant::now();
    for _ in 0..TICKS {
        shots.each(|(position, velocity, origin)| {
            let is_hit = level.cast_local_ray(&Ray::new(position.0, velocity.0), DT, false).is_some();
            position.0 = if is_hit { origin.0 } else { position.0 + velocity.0 * DT };
            hits += u32::from(is_hit);
        });
    }
    println!("{} {hits}", began.elapsed().as_secs_f64() * 1e3 / f64::from(TICKS));
}
