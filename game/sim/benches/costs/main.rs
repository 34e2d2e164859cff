//! Queries, shots, navmeshes and traffic, for docs/performance.md. `scripts/bench` runs it, and words choose parts.

// The simulation may not read a clock, but its benchmark must.
#![allow(clippy::disallowed_types, clippy::disallowed_methods)]

mod navmesh;
mod query;
#[path = "../../../space/benches/row.rs"]
mod row;
mod rubble;
mod shots;
mod traffic;

use glam::Vec3;
use rookery_content::{Bundle, FileKind, Source};
use rookery_sim::World;
use rookery_space::Geometry;
use row::row;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const TIMED_TICKS: usize = 600;

fn main() {
    let chosen = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let wants = |part: &str| chosen.is_empty() || chosen.iter().any(|word| word == part);
    if wants("query") {
        for level in ["arena", "canyon", "foundry"].map(String::from).into_iter().chain(mesh("zdm2.glb")) {
            query::measure(&level);
        }
    }
    if wants("shots") {
        shots::measure();
    }
    if wants("navmesh") {
        for (name, scale) in [("nav_test.obj", 1.0), ("pandora.obj", 0.125)] {
            mesh(name).inspect(|file| navmesh::measure(file, scale));
        }
    }
    if wants("rubble") {
        rubble::measure();
    }
    if wants("traffic") {
        traffic::measure();
    }
}

fn mesh(name: &str) -> Option<String> {
    let path = format!("{}/../../../shared/data/mesh/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::metadata(&path).inspect_err(|_| eprintln!("skipped: {name} is absent")).ok().map(|_| path)
}

fn world(level: &str, preset: &str) -> World {
    world_on(Source::find(FileKind::Level, level, Path::new("")).unwrap(), preset)
}

fn world_on(level: Source, preset: &str) -> World {
    let presets =
        vec![Source { name: "bench".into(), path: None, text: format!("version: 1\n{preset}").into() }];
    let stack = rookery_modes::load(Bundle { presets, ..Bundle::of(level) }).unwrap();
    World::new(stack.level().clone(), stack.tuning().clone(), 1)
}

fn corners(geometry: &Geometry) -> Vec<Vec3> {
    geometry.triangles_in(&geometry.bounds.grown(1e4)).iter().flat_map(|triangle| triangle.0).collect()
}

/// Runs one of the programs of `peers` on lists of points, and gives the numbers that it prints.
fn ask_peer(name: &str, lists: &[Vec<Vec3>]) -> Option<Vec<f64>> {
    let started = Command::new(Path::new(&std::env::var_os("ROOKERY_PEERS")?).join(name))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn();
    let mut peer = started.unwrap_or_else(|error| panic!("{name}: {error}"));
    let text = lists.iter().map(|list| {
        list.iter()
            .fold(format!("{}\n", list.len()), |text, at| text + &format!("{} {} {}\n", at.x, at.y, at.z))
    });
    peer.stdin.take().unwrap().write_all(String::from_iter(text).as_bytes()).unwrap();
    let output = peer.wait_with_output().unwrap();
    assert!(output.status.success(), "{name} failed");
    Some(
        String::from_utf8(output.stdout)
            .unwrap()
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect(),
    )
}
