//! Walls stop shots and bodies, and bodies do not share a place.

use glam::vec3;
use rookery_modes::scenario::*;

const ROOM: &str = "
version: 1
bounds: {min: [-20, -6, -20], max: [20, 16, 20]}
geometry:
  floor: {at: [0, -0.1, 0], size: [40, 0.2, 40]}
  wall: {at: [0.1, 8, 0], size: [0.2, 16, 40]}
starts: {first: {at: [-2, 1.5, 0]}}
spawn_zones: {one: {at: [-15, 2, 0], radius: 1}}
trees: {fire: {type: shoot}}
enemies: {gun: {tree: fire, aim: {spread: 0}, weapon: {blind: 100}}}
";

#[test]
fn a_shot_wider_than_a_wall_is_thick_does_not_reach_through_it() {
    for radius in [0.25, 3.0] {
        let edits =
            format!("enemies.gun.weapon.radius={radius}; level.starts.first.at=[1.21, 5, 0]; {TOUGH}");
        let mut fight = Fight::new(ROOM, "{kind: gun, at: [-9, 5, 0]}", &edits);
        fight.world.apply(&WorldCommand::Noise { at: fight.body(PLAYER).position, loudness: 1.0 });
        fight.run(6.0);
        assert!(fight.metric("shots.gun") > 0.0 && fight.metric("hits.gun") == 0.0, "{radius}");
    }
}

#[test]
fn a_sliding_block_stops_rather_than_push_a_body_through_a_wall_or_a_floor() {
    let rams = [
        "{at: [-6, 2.5, 0], size: [4, 5, 6], slides: {by: [3.9, 0, 0], wait: 1}}",
        "{at: [-2, 6, 0], size: [3.9, 4, 30], slides: {by: [0, -4, 0], wait: 1}}",
        "{at: [-18, 2.5, 0], size: [0.1, 5, 6], slides: {by: [17.9, 0, 0], seconds: 0.1, wait: 1}}",
    ];
    for (ram, body) in rams.into_iter().flat_map(|ram| [(ram, "ship"), (ram, "runner")]) {
        let mut fight = Fight::new(ROOM, "", &format!("level.geometry.ram={ram}; player.body={body}"));
        for _ in 0..ticks(8.0) {
            let at = fight.step().body(PLAYER).position;
            let radius = fight.body(PLAYER).radius;
            assert!(
                at.x < 0.0 && at.y > 0.0 && fight.world.geometry.has_room(at, radius - 0.05),
                "{ram} {body}: {at}"
            );
        }
        let by = fight.stack.level().geometry["ram"].slides.as_ref().unwrap().by;
        let held_at = fight.world.geometry.pieces[0].offset;
        assert!(held_at != Vec3::ZERO && held_at != by, "{ram} {body}");
        fight
            .teleport_player(vec3(-10.0, 12.0, 18.0))
            .until(3.0, |it| it.world.geometry.pieces[0].offset == by);
    }
}

#[test]
fn a_trap_that_leaves_no_way_out_crushes_and_puts_nobody_beyond_the_wall() {
    let trap =
        "{at: [-6, 8, 0], size: [4, 16, 40], shoots: {offset: 4, damage: 0, event: {trigger: [9, 9, 9]}}}";
    let sealed = "level.geometry.back={at: [-14, 8, 0], size: [12, 16, 40]}; level.bounds.min=[-8, 0, -19]; level.bounds.max=[20, 15, 19]";
    let mut fight = Fight::new(
        ROOM,
        "",
        &format!("level.spawn_zones.one.at=[9, 5, 0]; level.geometry.trap={trap}; {sealed}"),
    );
    fight.until(5.0, |it| it.world.position_of(PLAYER).inspect(|at| assert!(at.x < 0.0, "{at}")).is_none());
}

#[test]
fn saws_that_latch_on_each_have_their_own_place() {
    let mut fight = Fight::new("range", "{kind: saw, count: 10, at: [0, 20, -20]}", TOUGH).flown_by("idle");
    fight.run(15.0);
    let latched =
        Vec::from_iter(fight.all("saw").into_iter().filter(|saw| {
            fight.world.state.minds.get(saw.id).is_some_and(|mind| mind.grip.holding().is_some())
        }));
    assert!(latched.len() >= 4, "{}", latched.len());
    for (index, saw) in latched.iter().enumerate() {
        assert!(
            latched[..index].iter().all(|other| other.position.distance(saw.position) > saw.radius * 1.98)
        );
    }
}
