use glam::vec3;
use rookery_modes::scenario::*;
use rookery_sim::player::ship::fly;

#[test]
fn the_ship_has_weight_and_a_top_speed_in_any_direction() {
    let mut fight = Fight::new("range", "", "");
    let speed = |fight: &Fight| fight.body(PLAYER).velocity.length();
    assert!(speed(fight.press(thrust(1.0, 1.0, 1.0)).run(0.1)) < 8.0);
    assert!((speed(fight.run(1.0)) - 20.0).abs() < 0.01);
    assert!(speed(fight.press(Input::default()).run(0.1)) > 12.0);
    assert_eq!(speed(fight.run(1.0)), 0.0);
}

#[test]
fn each_of_the_ships_curves_changes_its_flight() {
    let end = |edit: &str| {
        let mut fight = Fight::new("range", "", edit);
        let turning = Input { aim: Heading { yaw: 90.0, pitch: 0.0 }, ..thrust(0.0, 0.0, 1.0) };
        fight.press(turning).run(0.5).press(Input { dash: true, ..turning }).run(0.5);
        fight.press(Input::default()).run(2.0).body(PLAYER).position
    };
    for curve in ["flight.acceleration", "flight.braking", "flight.turn_rate", "dash.speed"] {
        assert!(end(&format!("player.{curve}=10")).distance(end("")) > 2.0, "{curve}");
    }
}

#[test]
fn no_input_turns_the_ship_over_or_makes_it_non_finite() {
    let mut fight = Fight::new("range", "", "");
    for wild in [170.0, -1e30, f32::NAN, f32::INFINITY] {
        fight.press(Input { aim: Heading { yaw: wild, pitch: wild }, ..thrust(wild, wild, wild) }).run(1.0);
        let motion = fight.world.state.pawns.get(PLAYER).unwrap().motion;
        assert!(motion.position.is_finite() && motion.hull.pitch.abs() <= 85.0, "{motion:?}");
    }
}

#[test]
fn a_dash_covers_distance_and_then_waits_for_its_cooldown() {
    let mut fight = Fight::new("range", "", "");
    let dash_age = |fight: &Fight| fight.world.state.pawns.get(PLAYER).unwrap().motion.dash.age;
    assert!(fight.press(Input { dash: true, ..Input::default() }).run(0.4).body(PLAYER).position.z < -19.0);
    let waited = fight.until(3.0, |fight| dash_age(fight) == Some(0));
    assert!((0.4 + waited - 1.8).abs() < 0.03, "{waited}");
}

#[test]
fn a_dodge_sidesteps_and_is_briefly_untouchable() {
    let mut fight = Fight::new("range", "", "");
    let ship = fight.press(Input { dodge: true, ..thrust(-1.0, 0.0, 1.0) }).run(0.25).body(PLAYER);
    assert!(ship.untouchable && ship.position.x < -5.0 && ship.position.z.abs() < 0.01);
    assert!(!fight.run(0.1).body(PLAYER).untouchable);
}

#[test]
fn the_ship_slides_along_a_thin_wall_at_any_speed() {
    for speed in [40, 2000] {
        let mut fight =
            Fight::new(&WALL.replace("[20, 80", "[400, 80"), "", &format!("player.dash.speed={speed}"));
        let ship = fight.press(Input { dash: true, ..thrust(0.3, 0.0, 1.0) }).run(2.0).body(PLAYER);
        assert!(ship.position.z > -14.1 && ship.position.x > 8.0, "{} at {speed}", ship.position);
    }
}

#[test]
fn movement_can_be_predicted_from_state_input_and_tuning() {
    let mut fight = Fight::new(WALL, "", "");
    let mut predicted = fight.world.state.pawns.get(PLAYER).unwrap().motion;
    for tick in 0..300 {
        let aim = Heading { yaw: tick as f32 * 0.7, pitch: 20.0 };
        let input = Input {
            thrust: vec3(0.2, -0.3, 1.0),
            aim,
            dash: tick % 70 == 0,
            dodge: tick % 45 == 9,
            ..Input::default()
        };
        predicted = fly(predicted, input, false, &fight.stack.tuning().player, &fight.world.geometry);
        assert_eq!(fight.press(input).step().world.state.pawns.get(PLAYER).unwrap().motion, predicted);
    }
}
