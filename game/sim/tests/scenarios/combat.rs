use glam::vec3;
use rookery_modes::scenario::*;

fn is_held(fight: &Fight) -> bool {
    fight.world.frame().huds[0].is_held
}

#[test]
fn flipping_the_facing_weight_moves_flankers_from_behind_to_in_front() {
    let outside_view = |weight: f32| {
        let mut fight = Fight::new(
            "range",
            "{kind: flanker, count: 4}",
            &format!("queries.flank.tests.facing.weight={weight}"),
        )
        .flown_by("idle");
        fight.run(30.0).metric("outside_view.flanker")
    };
    let behind = outside_view(1.5);
    let in_front = outside_view(-1.5);
    assert!(behind > 0.7 && in_front < 0.2, "{behind} and {in_front}");
}

#[test]
fn every_sniper_shot_follows_a_full_telegraph() {
    let mut fight = Fight::new("range", "{kind: sniper}", "");
    fight.until(5.0, |fight| !fight.world.frame().huds[0].threats.is_empty());
    let warned_for = fight.until(5.0, |fight| fight.metric("shots.sniper") > 0.0);
    assert!((warned_for - 1.4).abs() < 0.02, "{warned_for}");
}

#[test]
fn misses_come_from_lead_and_spread() {
    let against_a_strafer = |aim: &str| {
        let turret =
            "enemies.sniper.flight.max_speed=0; enemies.sniper.weapon.cooldown=0; player.flight.max_speed=6";
        let mut fight =
            Fight::new("range", "{kind: sniper}", &format!("{TOUGH}; {turret}; enemies.sniper.aim={aim}"));
        fight.press(thrust(1.0, 0.0, 0.0)).run(10.5).hit_rate("sniper")
    };
    assert_eq!(against_a_strafer("{lead: 1, spread: 0}"), 1.0);
    assert_eq!(against_a_strafer("{lead: 0, spread: 0}"), 0.0);
    assert!(against_a_strafer("{lead: 1, spread: 20}") < 0.3);
}

#[test]
fn the_fastest_shot_hits_a_small_body_and_never_crosses_a_thin_wall() {
    for (enemy_z, expected_hits) in [(-10, 1.0), (-20, 0.0)] {
        let tiny = "player.weapons.cannon={speed: 5000, radius: 0, spread: 0}; enemies.flanker={radius: 0.2, flight: {max_speed: 0}}";
        let mut fight = Fight::new(WALL, &format!("{{kind: flanker, at: [0, 0, {enemy_z}]}}"), tiny);
        assert_eq!(fight.shoot_at_enemy().run(0.1).metric("player.hits"), expected_hits);
    }
}

#[test]
fn shots_pass_through_a_dodging_ship() {
    let hits = |dodge: bool| {
        let mut fight = Fight::new(
            "range",
            "{kind: flanker}",
            "player.dodge={speed: 0, invulnerability: 3, cooldown: 1}",
        );
        fight.press(Input { dodge, ..Input::default() }).run(8.0).metric("hits.flanker")
    };
    assert!(hits(false) > 0.0 && hits(true) == 0.0);
}

#[test]
fn a_saw_bites_and_takes_dash_and_dodge_away_until_it_is_shot_off() {
    let mut fight = Fight::new("range", "{kind: saw}", "");
    fight.until(8.0, is_held);
    let start = fight.body(PLAYER).position;
    fight.press(Input { dash: true, dodge: true, ..Input::default() }).run(2.1);
    assert_eq!(
        (fight.body(PLAYER).position, fight.metric("damage.by.saw"), fight.metric("hits.saw")),
        (start, 8.0, 4.0)
    );
    fight.shoot_at_enemy().until(0.3, |fight| !is_held(fight));
    assert!(
        fight.press(Input { dash: true, ..Input::default() }).run(0.4).body(PLAYER).position.distance(start)
            > 15.0
    );
}

#[test]
fn a_saw_is_scraped_off_on_a_wall() {
    let mut fight =
        Fight::new(WALL, "{kind: saw, at: [0, 0, -10]}", "enemies.saw.aim={reaction: 0, telegraph: 0}");
    fight.until(5.0, is_held);
    fight.press(thrust(0.0, 0.0, 1.0)).until(2.0, |fight| !is_held(fight));
    assert!(fight.enemy().is_stunned(fight.world.env().scene));
    assert!(fight.body(FIRST_ENEMY).position.z > -14.3);
}

#[test]
fn an_invulnerable_player_keeps_its_health_while_hits_still_count() {
    let mut fight = Fight::new("range", "{kind: sniper, count: 2}", TOUGH);
    assert!(fight.run(30.0).metric("damage.taken") > 250.0);
    assert_eq!(fight.metric("player.health"), 250.0);
}

#[test]
fn the_enemies_follow_the_encounter_and_the_dead_stay_dead() {
    let mut fight = Fight::new("range", "{kind: saw, at: [0, 30, -20]}", "enemies.saw.health=1");
    assert_eq!(fight.body(FIRST_ENEMY).position, vec3(0.0, 30.0, -20.0));
    fight.shoot_at_enemy().until(1.0, |fight| fight.world.outcome() == Outcome::Won);
    fight.edit("encounter.spawns=[{kind: saw, at: [0, 30, -20]}, {kind: sniper, count: 2}]");
    assert_eq!((fight.metric("enemies.alive"), fight.world.outcome()), (2.0, Outcome::Running));
    fight.edit("encounter.spawns=[{kind: sniper}]");
    assert!(fight.world.is_alive(Id(2)) && !fight.world.is_alive(Id(3)));
}
