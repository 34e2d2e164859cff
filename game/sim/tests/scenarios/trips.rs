//! A person's trips between random places of real levels.

use rand::{Rng, SeedableRng};
use rookery_content::level::Up;
use rookery_modes::scenario::*;
use rookery_space::{PathRequest, Searcher};

const TRIPS: usize = 1000;
const COURIER: &str = "trees.come={type: chase, within: 0.5}; enemies.rifleman={tree: come, perception: {sight: {range: 0}, memory: {forget: 300}}}";

/// Those that did not arrive within 1.3 times the length of their path.
fn failures(fight: &mut Fight) -> Vec<String> {
    let space = fight.world.space.clone();
    let traveller = fight.body(FIRST_ENEMY).traveller();
    let ways = space.walkways(traveller);
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let pairs = std::iter::repeat_with(|| [0; 2].map(|_| ways.somewhere(random.random()).unwrap()));
    let mut searcher = Searcher::default();
    let mut failures = Vec::new();
    for [from, to] in pairs
        .filter(|[from, to]| ways.leads_to(*from, *to) && from.point.distance(to.point) > 3.0)
        .take(TRIPS)
    {
        let request = PathRequest { from: from.point, to: to.point, traveller, limit: u32::MAX };
        let length = searcher.find(&space, &request, |_| {}).path.length();
        fight.world.apply(&WorldCommand::Move { id: FIRST_ENEMY, to: from.point, yaw: None });
        let (state, env) = fight.world.parts();
        state.minds.get_mut(FIRST_ENEMY).unwrap().tell(env, PLAYER, to.point);
        let mut walked = 0.0;
        let has_arrived = (0..ticks(length + 5.0)).any(|_| {
            let body = fight.step().body(FIRST_ENEMY);
            walked += body.position.distance(body.last_position);
            body.station().distance(to.point) < 0.6
        });
        if !has_arrived || walked > length * 1.3 {
            let end = fight.body(FIRST_ENEMY).position;
            failures.push(format!(
                "{:.2} to {:.2}: {walked:.1} m of {length:.1}, to {end:.2} {:?}",
                from.point,
                to.point,
                fight.world.doings(FIRST_ENEMY)
            ));
        }
    }
    failures
}

fn walk_about(file: &str, scale: f32) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/mesh").join(file);
    let Ok(source) = Source::of_mesh(file, &path, scale, Up::Y) else {
        return println!("skipped: there is no {}", path.display());
    };
    let stack = rookery_modes::load(Bundle::of(source)).unwrap();
    let mut fight = Fight::on(edited(stack, &format!("{COURIER}; encounter.spawns=[{{kind: rifleman}}]")));
    let failures = failures(&mut fight);
    println!(
        "{file}: {} of {TRIPS} trips failed\n{}",
        failures.len(),
        failures[..failures.len().min(12)].join("\n")
    );
    assert!(failures.len() <= TRIPS / 100);
}

#[test]
fn trips_in_a_deathmatch_arena() {
    walk_about("zdm2.glb", 1.0);
}

#[test]
fn trips_indoors() {
    walk_about("pandora.obj", 0.125);
}

#[test]
fn trips_over_stairs_and_ramps() {
    walk_about("nav_test.obj", 1.0);
    walk_about("godot_nav_level.obj", 1.0);
}

#[test]
fn trips_in_the_depot() {
    let failures = failures(&mut Fight::new(
        "depot",
        "{kind: rifleman}",
        &format!("{COURIER}; level.starts.gate.at=[31.5, 0.9, 31.5]"),
    ));
    println!("{}", failures[..failures.len().min(12)].join("\n"));
    assert!(failures.len() <= TRIPS / 100);
}
