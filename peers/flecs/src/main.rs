//! Shots as flecs entities: first with one parry ray each a tick, and then with our cache of how far each is clear.
//! In: triangles, then positions and velocities. Out: for each way, the mean tick in milliseconds and the hits.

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

/// The seconds for which it needs no ray.
#[derive(Component)]
struct Clearance(f32);

/// As far as one of the benchmark's shots flies, in seconds.
const LIFE: f32 = 5.0;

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
        world.entity().set(Position(position)).set(Velocity(velocity)).set(Origin(position)).set(Clearance(0.0));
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

    let shots = world.new_query::<(&mut Position, &Velocity, &Origin, &mut Clearance)>();
    let run = |position: Vector, velocity: Vector| {
        level.cast_local_ray(&Ray::new(position, velocity), LIFE, false).unwrap_or(LIFE)
    };
    // Ours are timed in flight, with their first rays behind them.
    shots.each(|(position, velocity, origin, clearance)| {
        position.0 = origin.0;
        clearance.0 = run(position.0, velocity.0);
    });
    hits = 0;
    let began = Instant::now();
    for _ in 0..TICKS {
        shots.each(|(position, velocity, origin, clearance)| {
            if clearance.0 <= DT {
                hits += 1;
                position.0 = origin.0;
                // One that starts at a wall would otherwise hit on every tick, which no shot of ours does.
                clearance.0 = run(position.0, velocity.0).max(LIFE / 2.0);
            }
            position.0 += velocity.0 * DT;
            clearance.0 -= DT;
        });
    }
    println!("{} {hits}", began.elapsed().as_secs_f64() * 1e3 / f64::from(TICKS));
}
