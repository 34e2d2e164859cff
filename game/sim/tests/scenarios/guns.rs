use rookery_modes::scenario::*;
use rookery_sim::frame::WeaponView;

fn weapon(fight: &Fight) -> WeaponView {
    fight.world.frame().huds[0].weapon.clone()
}

fn trigger(weapon: u8) -> Input {
    Input { fire: true, weapon, ..Input::default() }
}

#[test]
fn sustained_fire_blooms_and_kicks_and_both_settle() {
    let mut fight = Fight::new("range", "", "");
    let rested = weapon(fight.step());
    let hot = weapon(fight.press(trigger(0)).run(2.0));
    assert!(hot.spread > rested.spread + 1.0 && hot.kick.pitch > 0.2, "{hot:?}");
    assert_eq!(weapon(fight.press(Input::default()).run(2.0)), rested);
}

#[test]
fn each_weapon_has_its_own_shots_and_its_own_reload() {
    let mut fight = Fight::new("range", "", "");
    let shots = [1, 2, 1, 0].map(|weapon| fight.press(trigger(weapon)).step().metric("player.shots"));
    assert_eq!(shots, [9.0, 10.0, 10.0, 11.0]);
    assert!(fight.body(PLAYER).velocity.z > 8.0, "recoil pushes the ship back");
}

#[test]
fn missiles_wait_for_a_lock_which_takes_time_and_needs_a_clear_line() {
    let still = "enemies.flanker={flight: {max_speed: 0}, health: 999}";
    let mut fight = Fight::new("range", "{kind: flanker, at: [4, 30, -60]}", still);
    let waited = fight.press(trigger(3)).until(2.0, |fight| fight.metric("player.shots") > 0.0);
    assert!((0.6..0.7).contains(&waited), "{waited}");
    assert_eq!(fight.run(2.0).metric("player.hits"), 3.0);

    let mut hidden = Fight::new(WALL, "{kind: flanker, at: [0, 0, -40]}", still);
    assert_eq!((weapon(hidden.press(trigger(3)).run(2.0)).lock, hidden.metric("player.shots")), (None, 0.0));
}

#[test]
fn aiming_at_the_lead_point_hits_a_crossing_target_that_aiming_at_it_misses() {
    let hit_rate = |leads: bool| {
        let crossing = "points.far={at: [85, 30, -60]}; queries.cross={generator: {type: current, around: far}}; trees.cross={type: keep, query: cross};
            enemies.flanker={tree: cross, health: 9999}; player.weapons.cannon={assist: 0, spread: 0, bloom: null, recoil: null, range: 150}";
        let mut fight = Fight::new("range", "{kind: flanker, at: [-60, 30, -60]}", crossing);
        for tick in 0..ticks(6.0) {
            let lead = weapon(&fight).lock.filter(|_| leads).map(|lock| lock.lead);
            let aim =
                Heading::of(lead.unwrap_or(fight.body(FIRST_ENEMY).position) - fight.body(PLAYER).position);
            fight.press(Input { aim, fire: (150..300).contains(&tick), ..Input::default() }).step();
        }
        fight.metric("player.hits") / fight.metric("player.shots")
    };
    assert_eq!((hit_rate(true), hit_rate(false)), (1.0, 0.0));
}
