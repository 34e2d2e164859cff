use rookery_modes::scenario::*;
use rookery_sim::blow::Blow;
use rookery_sim::world::combat::strike;

/// Strikes the first enemy, on a part or on its body.
fn hit(fight: &mut Fight, part: Option<&str>, damage: f32, pierce: f32) {
    let part =
        part.map(|name| fight.body(FIRST_ENEMY).parts.iter().position(|part| *part.name == *name).unwrap());
    let blow = Blow { pierce, ..Blow::by(fight.body(PLAYER), None, damage) };
    let (state, env) = fight.world.parts();
    strike(&mut state.combatants(), env, FIRST_ENEMY, part, &blow, Vec3::ZERO);
}

#[test]
fn armour_takes_damage_before_health_but_for_what_pierces_or_finds_a_weak_point() {
    let mut fight = Fight::new("range", "{kind: walker}", "");
    for (part, damage, pierce, expected) in [
        (None, 10.0, 0.0, (40.0, 150.0)),
        (None, 10.0, 0.5, (35.0, 145.0)),
        (Some("shield"), 100.0, 0.0, (35.0, 145.0)),
        (Some("core"), 10.0, 0.0, (35.0, 120.0)),
        (None, 50.0, 0.0, (0.0, 105.0)),
    ] {
        hit(&mut fight, part, damage, pierce);
        assert_eq!((fight.body(FIRST_ENEMY).armour, fight.body(FIRST_ENEMY).health), expected);
    }
}

#[test]
fn losing_guns_slows_fire_and_then_ends_it() {
    let shots = |lost: &[&str]| {
        let mut fight = Fight::new("range", "{kind: turret}", TOUGH);
        for gun in lost.iter() {
            hit(&mut fight, Some(gun), 30.0, 0.0);
        }
        fight.run(40.0).metric("shots.turret")
    };
    let whole = shots(&[]);
    let one = shots(&["left_gun"]);
    let none = shots(&["left_gun", "right_gun"]);
    assert!(one > 0.0 && one < whole * 0.75 && none == 0.0, "{whole} {one} {none}");
}

#[test]
fn losing_a_leg_an_engine_or_an_eye_changes_what_it_does() {
    for (kind, part, metric) in
        [("walker", "left_leg", "speed"), ("rammer", "engine", "speed"), ("sniper", "scope", "hits")]
    {
        let measured = |damage: f32| {
            let mut fight = Fight::new(
                "range",
                &format!("{{kind: {kind}}}"),
                &format!("{TOUGH}; enemies.{kind}.health=999; enemies.walker.tree=patrol"),
            );
            hit(&mut fight, Some(part), damage, 0.0);
            assert_eq!(fight.metric("parts.broken") == 1.0, damage > 1.0);
            fight.run(if kind == "walker" { 6.0 } else { 60.0 }).metric(&format!("{metric}.{kind}"))
        };
        let whole = measured(1.0);
        let broken = measured(50.0);
        assert!(broken < whole * 0.85, "{kind}: {whole} {broken}");
    }
}

#[test]
fn a_broken_core_stuns_and_a_disarmed_walker_runs_for_cover() {
    let mut fight =
        Fight::new("arena", "{kind: walker, at: [0, 3, 50]}", &format!("{TOUGH}; enemies.walker.health=999"));
    let query = |fight: &Fight| fight.enemy().decision.as_ref().unwrap().plan.name.clone();
    assert_eq!(query(fight.run(3.0)), "firing_line");
    hit(&mut fight, Some("core"), 60.0, 0.0);
    assert!((fight.until(5.0, |fight| fight.enemy().is_free(fight.world.env().scene)) - 2.5).abs() < 0.05);
    for gun in ["left_gun", "right_gun"] {
        hit(&mut fight, Some(gun), 45.0, 0.0);
    }
    fight.until(3.0, |fight| query(fight) == "cover");
}

#[test]
fn a_part_stays_broken_through_an_edit_and_a_new_one_is_whole() {
    let mut fight = Fight::new("range", "{kind: walker}", "");
    hit(&mut fight, Some("left_gun"), 45.0, 0.0);
    fight.edit(
        "enemies.walker.parts={shield: null, left_gun: {health: 500}, dish: {type: sensor, socket: top}}",
    );
    let health = Vec::from_iter(fight.step().body(FIRST_ENEMY).parts.iter().map(|part| part.health));
    assert_eq!((health, fight.enemy().handicap.armed), (vec![60.0, 0.0, 45.0, 45.0, 45.0, 40.0], 0.5));
}

#[test]
fn a_rammer_that_misses_into_a_wall_is_stunned() {
    let mut fight = Fight::new(
        &WALL.replace("[20, 80", "[200, 80"),
        "{kind: rammer, at: [0, 0, 25]}",
        "enemies.rammer.flight.max_speed=0",
    );
    fight.until(5.0, |fight| fight.enemy().rush.is_some());
    fight
        .teleport_player(Vec3::X * 10.0)
        .until(2.0, |fight| fight.enemy().is_stunned(fight.world.env().scene));
    assert_eq!(fight.metric("hits.rammer"), 0.0);
}
