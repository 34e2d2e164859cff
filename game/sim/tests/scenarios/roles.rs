//! Each kind punishes its bad habit more than the counter to it.

use glam::vec3;
use rookery_modes::scenario::*;

/// The damage taken over three seeds by a pilot who chooses an input on every tick.
fn harm(level: &str, spawns: &str, seconds: f32, pilot: impl Fn(&Fight, f32) -> Input) -> f64 {
    let mut fight = Fight::new(level, spawns, TOUGH);
    let each = (1..=3).map(|seed| {
        fight.world = fight.world.restarted(seed);
        for tick in 0..ticks(seconds) {
            let input = pilot(&fight, rookery_sim::seconds(tick));
            fight.press(input).step();
        }
        fight.metric("damage.taken")
    });
    each.sum()
}

#[track_caller]
fn assert_punished(habit: f64, counter: f64) {
    assert!(habit > 30.0 && habit > counter * 2.0, "the habit cost {habit} and its counter {counter}");
}

fn watching(fight: &Fight, input: Input) -> Input {
    Input { aim: Heading::of(fight.body(FIRST_ENEMY).position - fight.body(PLAYER).position), ..input }
}

fn hover(_: &Fight, _: f32) -> Input {
    Input::default()
}

/// Round a square, across the line of fire.
fn weave(_: &Fight, time: f32) -> Input {
    let (right, up) = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][(time / 0.9) as usize % 4];
    thrust(right, up, 0.0)
}

#[test]
fn a_turret_punishes_hovering_and_misses_a_ship_on_the_move() {
    assert_punished(
        harm("range", "{kind: turret}", 20.0, hover),
        harm("range", "{kind: turret}", 20.0, weave),
    );
}

#[test]
fn a_pylon_punishes_flying_straight_and_misses_a_ship_that_turns() {
    let pylon = "{kind: pylon, at: [40, 30, -30]}";
    let straight = harm("range", pylon, 9.0, |_, _| thrust(0.5, 0.0, 0.0));
    let turning =
        harm("range", pylon, 9.0, |_, time| thrust(0.5, [0.7, -0.7][(time / 1.3) as usize % 2], 0.0));
    assert_punished(straight, turning);
}

#[test]
fn a_mortar_punishes_staying_behind_cover_where_a_gun_cannot() {
    let level =
        WALL.replace("[20, 80, 0.05]}", "[200, 12, 1]}\n  floor: {at: [0, -5, 0], size: [200, 2, 200]}");
    let firing = |input: Input| Input { fire: true, aim: Heading::default(), ..input };
    let hiding = |spawns| harm(&level, spawns, 20.0, |_, _| firing(Input::default()));
    let mortar = "{kind: mortar, at: [0, -2, -60]}";
    let moving = harm(&level, mortar, 20.0, |_, time| {
        firing(thrust([0.5, -0.5][(time / 7.0) as usize % 2], 0.0, 0.0))
    });
    assert_punished(hiding(mortar), moving);
    assert_eq!(hiding("{kind: turret, at: [0, -2, -60]}"), 0.0);
}

#[test]
fn a_flanker_punishes_tunnel_vision_and_falls_to_a_pilot_who_looks_round() {
    let fight_back = |looks_round: bool| {
        let mut fight = Fight::new("range", "{kind: flanker, count: 3}", TOUGH);
        for _ in 0..ticks(30.0) {
            let ship = fight.body(PLAYER).position;
            let offsets = fight.world.enemies().map(|id| fight.body(id).position - ship);
            let target = { offsets }
                .find(|offset| looks_round || rookery_sim::math::in_cone(Vec3::NEG_Z, 40.0, *offset));
            let aim = target.map_or(Heading::default(), Heading::of);
            fight.press(Input { aim, fire: target.is_some(), ..Input::default() }).step();
        }
        fight.metric("damage.taken")
    };
    assert_punished(fight_back(false), fight_back(true));
}

#[test]
fn a_walker_punishes_flying_low_and_cannot_reach_a_ship_above_it() {
    let at_height = |height: f32| {
        let level = Source::find(FileKind::Level, "range", Path::new(""))
            .unwrap()
            .text
            .replace("[0, 30, 0]", &format!("[0, {height}, 0]"));
        harm(&level, "{kind: walker}", 20.0, hover)
    };
    assert_punished(at_height(6.0), at_height(30.0));
}

#[test]
fn a_walker_shrugs_off_shots_from_the_front_and_dies_to_those_from_behind() {
    let health_after_eight_shots = |from: f32| {
        let statue = "enemies.walker={tree: patrol, flight: {max_speed: 0, turn_rate: 1}}; player.weapons.cannon={bloom: null, recoil: null}";
        let mut fight = Fight::new("range", "{kind: walker, at: [0, 3, -40]}", statue);
        fight
            .teleport_player(vec3(0.0, 3.0, -40.0 + from))
            .shoot_at_enemy()
            .run(1.0)
            .press(Input::default())
            .run(0.5);
        fight.world.state.bodies.get(FIRST_ENEMY).map_or(0.0, |body| body.health)
    };
    assert_eq!((health_after_eight_shots(15.0), health_after_eight_shots(-15.0)), (150.0, 0.0));
}

#[test]
fn a_saw_punishes_being_ignored() {
    let shooting = harm("range", "{kind: saw}", 20.0, |fight, _| {
        let is_near = fight.world.is_alive(FIRST_ENEMY)
            && fight.body(FIRST_ENEMY).position.distance(fight.body(PLAYER).position) < 3.0;
        if is_near { watching(fight, Input { fire: true, ..Input::default() }) } else { Input::default() }
    });
    assert_punished(harm("range", "{kind: saw}", 20.0, hover), shooting);
}

#[test]
fn a_rammer_punishes_backing_off_in_a_line_and_misses_a_sidestep() {
    let when_warned = |escape: Input| {
        harm("range", "{kind: rammer}", 20.0, |fight, _| {
            let is_coming = fight.enemy().is_attacking();
            watching(fight, if is_coming { escape } else { Input::default() })
        })
    };
    assert_punished(when_warned(thrust(0.0, 0.0, -1.0)), when_warned(thrust(1.0, 0.0, 0.0)));
}

#[test]
fn over_twenty_seeds_snipers_hit_a_still_ship_and_miss_a_dashing_one_until_saws_come() {
    let hit_rate = |bot: &str, saws: u32| {
        let mut fight =
            Fight::new("range", &format!("{{kind: sniper, count: 2}}, {{kind: saw, count: {saws}}}"), TOUGH);
        let runs = (1..=20).map(|seed| {
            fight.reseed(seed, bot).run(60.0);
            glam::dvec2(fight.metric("hits.sniper"), fight.metric("shots.sniper"))
        });
        let total: glam::DVec2 = runs.sum();
        total.x / total.y
    };
    let still = hit_rate("idle", 0);
    let dashing = hit_rate("evader", 0);
    let held = hit_rate("evader", 2);
    assert!(
        still > 0.7 && (0.05..=0.25).contains(&dashing) && held > 0.3 && held >= dashing * 2.0,
        "{still} {dashing} {held}"
    );
}

#[test]
fn ace_wins_the_arena_on_most_seeds_novice_on_fewer_and_idle_never() {
    let mut fight = Fight::on(stack("arena", ""));
    let [ace, novice, idle] = ["ace", "novice", "idle"].map(|bot| {
        let outcomes = (1..=10).map(|seed| fight.reseed(seed, bot).finish(300.0));
        outcomes.filter(|outcome| *outcome == rookery_sim::Outcome::Won).count()
    });
    assert!(ace >= 8 && (1..ace).contains(&novice) && idle == 0, "{ace} {novice} {idle}");
}

#[test]
fn a_camper_flies_to_cover_and_stays_there() {
    let mut fight = Fight::new("arena", "", "").flown_by("camper");
    let post = fight.run(12.0).body(PLAYER).position;
    assert!(!fight.world.geometry.is_line_clear(post, fight.world.geometry.bounds.centre()), "{post}");
    assert!(fight.run(10.0).body(PLAYER).position.distance(post) < 0.5);
}
