mod rubble;
mod traffic;

use crate::scenario::*;
use glam::{Quat, vec3};
use rookery_sim::{Limb, Limbs, PERSON_HEIGHT};
use traffic::crossroads;

/// Seat 0 is the invader, at the origin and facing -Z. The helicopter's pilot does nothing.
fn as_the_invader(edits: &str) -> Fight {
    let giant = "city.invader={enabled: true, at: [0, 0, 0], yaw: 0}; city.side=invader; city.rival=idle";
    crossroads(&format!("{giant}; trees.parked={{type: wait}}; enemies.car.tree=parked; {edits}"))
}

const TOWER: &str = "level.geometry.tower={at: [0, 15, -70], size: [20, 30, 20], health: 200};
    level.geometry.spare={at: [150, 5, 150], size: [9, 9, 9], health: 5000}";
const CAR: &str = "encounter.spawns=[{kind: car, at: [2, 1, -16]}]";

/// A headset's input, with the right hand at this point of the world.
fn hand_at(point: Vec3, grips: bool) -> Input {
    let limb = |position| Limb { position, rotation: Quat::IDENTITY };
    let hands = [limb(vec3(-0.4, 1.2, 0.0)), limb(point * PERSON_HEIGHT / 24.0)];
    Input {
        limbs: Some(Limbs { head: limb(Vec3::Y * PERSON_HEIGHT), hands, grips: [false, grips], cuts: 0 }),
        ..Input::default()
    }
}

/// Picks the car up, and lets go of it at this speed towards the tower.
fn throw_by_poses(speed: f32) -> (Fight, Vec3) {
    let mut fight = as_the_invader(&format!("{TOWER}; {CAR}"));
    let car = fight.body(FIRST_ENEMY).position;
    let shoulder = vec3(6.0, 24.0, 0.0);
    assert_eq!(fight.press(hand_at(car, true)).run(1.0).state(FIRST_ENEMY), "held");
    fight.press(hand_at(shoulder, true)).run(1.0);
    for tick in 1..=15 {
        fight
            .press(hand_at(shoulder + Vec3::NEG_Z * speed * tick as f32 * rookery_sim::DT, tick < 15))
            .step();
    }
    let velocity = fight.body(FIRST_ENEMY).velocity;
    let up =
        |fight: &Fight| fight.world.frame().body(FIRST_ENEMY).unwrap().cuboid().unwrap().rotation * Vec3::Y;
    assert!(up(fight.run(0.3)).angle_between(Vec3::Y) > speed * 0.015, "it should tumble");
    fight.run(6.0);
    (fight, velocity)
}

#[test]
fn a_thing_leaves_at_the_hands_own_velocity_and_the_damage_follows_the_impact() {
    let soundness = |fight: &Fight| fight.world.state.scenery.soundness(&fight.world.level, 1);
    let [slow, fast] = [5.0, 60.0].map(|speed| {
        let (fight, velocity) = throw_by_poses(speed);
        assert!(velocity.distance(Vec3::NEG_Z * speed) < 0.5, "{velocity}");
        fight
    });
    assert_eq!((soundness(&slow), soundness(&fast)), (1.0, 0.0));
    assert_eq!((fast.all("car").len(), fast.all("wreck").len(), fast.all("debris").len()), (0, 1, 10));
}

#[test]
fn a_broken_building_opens_its_lot_to_paths_and_its_debris_can_be_thrown_in_turn() {
    let mut fight =
        as_the_invader(&format!("{}; physics.debris={{pieces: 2, radius: 2}}", TOWER.replace("-70", "-28")));
    let lot = vec3(0.0, 1.0, -28.0);
    assert!(
        fight
            .world
            .space
            .walkways(rookery_space::Traveller::walker(0.5))
            .footing(lot)
            .is_none_or(|it| it.island_share < 0.5)
    );
    fight.press(Input { fire: true, ..Input::default() }).until(6.0, |it| it.metric("city.destroyed") > 0.0);
    fight.press(Input::default()).run(6.0);
    assert_eq!(
        fight.world.space.walkways(rookery_space::Traveller::walker(0.5)).footing(lot).unwrap().island_share,
        1.0
    );
    assert!(fight.world.geometry.is_line_clear(lot, lot + Vec3::Y * 40.0));

    let piece = fight
        .all("debris")
        .iter()
        .map(|it| (it.id, it.position))
        .min_by_key(|it| it.1.length().to_bits())
        .unwrap();
    fight.world.apply(&WorldCommand::Move { id: piece.0, to: vec3(0.0, 2.0, -14.0), yaw: None });
    let aim = Heading::of(vec3(0.0, -22.0, -14.0));
    assert_eq!(
        fight.run(2.0).press(Input { aim, fire: true, ..Input::default() }).run(2.5).state(piece.0),
        "held"
    );
    fight.press(Input { aim: Heading { yaw: 90.0, pitch: 0.0 }, fire: true, ..Input::default() }).run(0.5);
    fight.press(Input { aim: Heading { yaw: 90.0, pitch: 0.0 }, ..Input::default() }).run(3.0);
    assert!(fight.body(piece.0).position.x < -90.0, "{}", fight.body(piece.0).position);
}

#[test]
fn a_fallen_facility_unlocks_its_power_and_only_that() {
    let post = |name: &str, z: i32| {
        format!("city.facilities.{name}={{kind: facility, at: [0, 4, {z}], unlocks: {name}}}")
    };
    let posts = [post("quake", -16), post("beam", 100), post("meteors", 150)].join("; ");
    let mut fight = as_the_invader(&format!("{posts}; enemies.facility.health=200"));
    let weapon = |fight: &Fight| fight.world.frame().huds[0].weapon.clone();
    assert_eq!(weapon(fight.press(Input { dash: true, ..Input::default() }).run(1.0)).count, 0);
    assert_eq!(fight.metric("player.shots"), 0.0);
    let aim = Heading::of(vec3(0.0, -20.0, -16.0));
    fight
        .press(Input { aim, fire: true, dash: true, ..Input::default() })
        .until(8.0, |it| it.metric("player.shots") > 0.0);
    assert_eq!(
        (weapon(&fight).count, &*weapon(&fight).name, fight.metric("facilities.fallen")),
        (1, "quake", 1.0)
    );
}

const RESCUE: &str = "city.sites={park: {does: rendezvous, at: [40, 0, 40]}, pad: {does: safe_zone, at: [-60, 0, 40], radius: 14}};
    city.population.citizen=10; city.saved_to_win=1";

#[test]
fn citizens_walk_flee_gather_and_are_flown_out_no_more_at_a_time_than_there_are_seats() {
    let mut fight = crossroads(&format!(
        "{RESCUE}; enemies.support.seats=3; encounter.spawns=[{{kind: support, at: [0, 40, 0]}}]"
    ));
    let states = |fight: &Fight| Vec::from_iter(fight.all("citizen").iter().map(|it| fight.state(it.id)));
    assert!(
        states(fight.run(20.0)).iter().all(|it| it == "walking") && fight.metric("citizens.aboard") == 0.0
    );
    fight.world.apply(&WorldCommand::Noise { at: fight.all("citizen")[0].position + Vec3::X, loudness: 5.0 });
    assert_eq!(states(fight.run(0.5))[0], "fleeing");
    assert!(states(fight.run(9.0)).iter().all(|it| it == "gathering"));
    fight.until(200.0, |it| {
        assert!(it.metric("citizens.aboard") <= 3.0);
        it.world.outcome() == Outcome::Won
    });
    assert_eq!([fight.metric("citizens.saved"), fight.metric("citizens.lost")], [10.0, 0.0]);
}

#[test]
fn the_players_helicopter_hovers_ferries_and_loses_its_passengers_when_it_is_shot_down() {
    let mut fight = crossroads(&format!("{RESCUE}; enemies.citizen.blackboard.alarmed=1"));
    let start = fight.body(PLAYER).position;
    assert_eq!(fight.run(3.0).body(PLAYER).position, start);
    let mut fight = fight.flown_by("ace");
    fight.until(120.0, |it| it.metric("citizens.saved") >= 4.0 && it.metric("citizens.aboard") == 2.0);
    fight.world.state.bodies.get_mut(PLAYER).unwrap().health = 0.0;
    assert_eq!((fight.step().metric("citizens.lost"), fight.world.outcome()), (2.0, Outcome::Running));
    fight.until(6.1, |it| it.world.is_alive(PLAYER));
    assert_eq!(fight.body(PLAYER).position, start);
}

#[test]
fn balanced_takes_each_duty_in_turn() {
    let mut fight = crossroads(&format!(
        "{RESCUE}; city.facilities.fort={{kind: facility, at: [60, 4, -60]}}; encounter.spawns=[{{kind: balanced, at: [0, 40, 0]}}]"
    ));
    let duties = [15.0, 30.0, 30.0, 30.0].map(|seconds| fight.run(seconds).state(FIRST_ENEMY));
    assert_eq!(duties, ["searching", "patrolling", "standing by", "searching"]);
}

#[test]
fn one_ending_is_a_win_for_one_side_and_a_loss_for_the_other_and_sides_can_change_in_mid_fight() {
    for (side, outcome) in [("invader", Outcome::Lost), ("helicopters", Outcome::Won)] {
        let mut fight = as_the_invader("");
        fight.run(1.0).edit(&format!("city.side={side}"));
        let invader = fight.world.invader().unwrap();
        assert_eq!(fight.world.player() == invader, side == "invader");
        fight.world.state.bodies.get_mut(invader).unwrap().health = 0.0;
        assert_eq!(fight.finish(1.0), outcome);
    }
}

#[test]
fn left_alone_the_invaders_bot_gains_every_power_and_wrecks_the_city() {
    let mut fight = Fight::on(stack("city", "encounter.spawns=[]; city.population={car: 40, citizen: 10}"))
        .flown_by("idle");
    assert_eq!(fight.finish(600.0), Outcome::Lost);
    assert_eq!(fight.metric("facilities.fallen"), 3.0);
    assert!(fight.metric("shots.invader") > 0.0);
}
