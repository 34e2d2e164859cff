use super::lamp::look_at;
use crate::scenario::*;
use glam::vec3;
use rand::Rng;
use rand::seq::SliceRandom;
use rookery_sim::math::{in_unit_ball, stream};
use rookery_sim::world::Severity;

const WALL_TRAP: &str = "level.geometry.ram={at: [-5, 0.6, -20], size: [8, 1.2, 1], shoots: {offset: 6, event: {faster_than: 5}}}";
const TOWER: &str = "level.geometry.tower={at: [11, 15, -25], size: [8, 30, 10], topples: {event: {trigger: [16, 2, 14], warning: 0.9, press: slide, burst: 15, burst_time: 1, stumble: 1}}}";
const GATES: &str = "gauntlet.checkpoints={a: {at: [0, 0, -5]}, b: {at: [0, 0, -40]}}";

fn street(edits: &str) -> Fight {
    Fight::new(STREET, "", edits)
}

fn facing(yaw: f32) -> Heading {
    Heading { yaw, pitch: 0.0 }
}

impl Fight {
    fn put_player(&mut self, to: Vec3, yaw: f32) -> &mut Self {
        self.world.apply(&WorldCommand::Move { id: PLAYER, to, yaw: Some(yaw) });
        self
    }

    /// Or of its pieces, once it has broken.
    fn middle_of(&self, block: &str) -> Vec3 {
        let index = self.world.level.geometry.get_index_of(block);
        let whole = self.world.geometry.pieces.iter().find(|piece| Some(piece.id) == index);
        let pieces = self.all("debris");
        let middle = || pieces.iter().map(|piece| piece.position).sum::<Vec3>() / pieces.len() as f32;
        whole.map_or_else(middle, |whole| whole.aabb().centre())
    }

    fn why(&self, part: &str) -> String {
        self.world.explain_part(part).unwrap().join(" ")
    }

    fn prompt(&self) -> Option<rookery_sim::interact::Prompt> {
        self.world.frame().huds[0].guide.prompt
    }

    fn is_prompted(&self) -> bool {
        self.prompt().is_some_and(|it| it.open_for.is_some() && it.verdict.is_none())
    }
}

#[test]
fn walls_and_towers_go_for_the_players_side_at_any_rotation() {
    let mut random = stream(1, "sides", 0);
    for case in 0..24 {
        let yaw = random.random_range(-180.0..180.0_f32);
        let action = ["shoots", "topples"][case % 2];
        let edits = format!(
            "level.geometry.trap={{at: [0, 10, -30], size: [4, 20, 4], turn: [0, {yaw}, 0], {action}: {{}}}}; {TOUGH}"
        );
        let mut fight = street(&edits);
        for side in [-1.0, 1.0] {
            let right = facing(yaw).right();
            let home = vec3(0.0, 1.15, -30.0);
            let place = home
                + right * side * random.random_range(0.01..12.0)
                + facing(yaw).forward() * [-8.0, 8.0][case / 2 % 2];
            fight.world = fight.world.restarted(1);
            let moved = (fight.put_player(place, 0.0).run(2.5).middle_of("trap") - home).with_y(0.0);
            assert!(
                moved.normalize().dot(right * side) > 0.98 && moved.length() > 7.9,
                "{action} at {yaw} moved {moved} for {place}"
            );
        }
    }
}

#[test]
fn dead_in_line_counts_as_the_right() {
    let mut fight = street("level.geometry.trap={at: [0, 1, -8], size: [2, 2, 2], shoots: {}}");
    assert_eq!(fight.run(1.0).middle_of("trap").x, 8.0);
    assert!(fight.why("trap").contains("its right, since the dot product"));
}

#[test]
fn a_wall_shoots_only_at_a_player_who_enters_faster_than_its_threshold_and_says_so() {
    let mut random = stream(1, "speeds", 0);
    let mut fight = street(WALL_TRAP);
    for speed in (0..30).map(|_| random.random_range(2.0..9.0_f32)).chain([4.99, 5.01]) {
        fight.edit(&format!("player.runner.speed={speed}"));
        fight.world = fight.world.restarted(1);
        assert!(fight.why("ram").contains("m outside its trigger"));
        fight.press(thrust(0.0, 0.0, 1.0)).until(10.0, |it| it.body(PLAYER).position.z < -11.5);
        // To speed up once inside is not to enter fast.
        let out =
            fight.press(Input { dash: true, ..thrust(0.0, 0.0, 1.0) }).run(0.75).middle_of("ram").x + 5.0;
        assert!((out - if speed > 5.0 { 6.0 } else { 0.0 }).abs() < 1e-3, "{out} m at {speed} m/s");
        assert_eq!(fight.why("ram").contains("did not fire"), speed <= 5.0);
    }
}

#[test]
fn a_press_anywhere_in_the_window_clears_the_trap_at_a_run_or_a_sprint_and_none_does_not() {
    for (trap, press, left) in [
        (WALL_TRAP, thrust(0.0, 1.0, 1.0), Some(40.0)),
        (TOWER, Input { dodge: true, ..thrust(0.0, 0.0, 1.0) }, None),
    ] {
        for (dash, ticks) in
            [false, true].into_iter().flat_map(|dash| [0, 8, 16, 30].map(|ticks| (dash, ticks)))
        {
            let mut fight = street(trap);
            let run = Input { dash, ..thrust(0.0, 0.0, 1.0) };
            fight.press(run).until(5.0, Fight::is_prompted);
            assert_eq!(fight.world.pace(), 0.25);
            fight
                .run(rookery_sim::seconds(ticks))
                .press(if ticks < 18 { Input { dash, ..press } } else { run })
                .step()
                .press(run)
                .run(2.5);
            let health = fight.world.state.bodies.get(PLAYER).map(|it| it.health);
            assert_eq!(
                health,
                if ticks < 18 { Some(100.0) } else { left },
                "{trap}: sprint {dash}, after {ticks} ticks"
            );
            assert_eq!(
                (fight.world.pace(), fight.metric("gauntlet.windows_met")),
                (1.0, f64::from(ticks < 18))
            );
        }
    }
}

#[test]
fn a_longer_window_is_longer_in_real_time_alone_and_a_held_button_is_no_answer() {
    for (leeway, real) in [(0.0, 1.2), (1.0, 2.4)] {
        let mut fight = street("gauntlet.events.trip={at: [0, 0, -5], event: {damage: 30}}");
        fight.press(Input { leeway, ..thrust(0.0, 1.0, 0.0) }).until(1.0, Fight::is_prompted);
        let pace = fight.world.pace();
        let played = fight.until(1.0, |it| !it.is_prompted());
        assert!((played - 0.3).abs() < 0.02 && (played / pace - real).abs() < 0.15, "{played} s at {pace}");
        assert_eq!((fight.prompt().unwrap().verdict, fight.body(PLAYER).health), (Some(false), 70.0));
    }
}

#[test]
fn an_impulse_breaks_a_tower_or_a_wall_into_pieces_that_fall_on_the_course_and_a_weak_one_only_cracks_it() {
    let fallen = |edit: &str| {
        let mut fight = street(&format!("{TOWER}; {edit}"));
        fight.put_player(vec3(0.0, 1.15, -10.0), 0.0).run(14.0);
        fight
    };
    let on_the_course =
        |fight: &Fight| fight.all("debris").iter().filter(|it| it.position.x.abs() < 7.0).count();
    for shape in ["", "level.geometry.tower={at: [7.5, 4, -25], size: [1, 8, 10]}"] {
        let fight = fallen(shape);
        assert!(fight.why("tower").contains("It lies in 8 pieces"), "{}", fight.why("tower"));
        assert!(on_the_course(&fight) >= 2 && fight.middle_of("tower").y < 5.0);
        assert!(fight.all("debris").iter().all(|piece| fight.world.geometry.is_inside_solid(piece.position)));
    }
    let shattered = fallen("physics.debris.pieces=3");
    assert!(shattered.all("debris").len() >= 16 && on_the_course(&shattered) >= 3);
    let held = fallen("level.geometry.far={at: [-13, 20, -25], size: [10, 40, 30]}");
    assert!(held.all("debris").iter().all(|piece| piece.position.x > -8.0));
    assert!(fallen("level.geometry.tower.topples.impulse=3").why("tower").contains("cracked and stayed up"));
}

#[test]
fn a_runner_who_hangs_back_can_still_get_past_each_fallen_tower_of_the_shipped_course() {
    let mut fight = Fight::on(stack("gauntlet", TOUGH));
    let towers = fight.world.level.geometry.values().filter(|block| block.topples.is_some());
    let streets = Vec::from_iter(towers.map(|tower| tower.at.with_y(1.0)).zip([0.0, 228.0, 26.0, 26.0]));
    for (tower, x) in streets {
        let [before, after] = [18.0, -24.0].map(|along| tower.with_x(x) + Vec3::Z * along);
        fight.put_player(before, 0.0).run(14.0);
        assert!(fight.world.geometry.rubble.cuboids().iter().any(|it| it.centre.distance(tower) < 12.0));
        let ways = fight.world.space.walkways(fight.body(PLAYER).traveller());
        assert!(ways.leads_to(ways.footing(before).unwrap(), ways.footing(after).unwrap()), "{tower}");
    }
}

#[test]
fn a_lamp_sways_when_a_runner_or_a_shot_hits_it_and_settles_again() {
    let still = "gauntlet.lamps.lamp={at: [0, 0, -8], swing: 0, knock: 0}";
    let off = |fight: &Fight| fight.world.frame().props[0].position.distance(vec3(0.0, 1.4, -8.0));
    for input in [thrust(0.0, 0.0, 1.0), Input { fire: true, ..Input::default() }] {
        let mut fight = street(&format!("{still}; {TOUGH}"));
        assert!(off(fight.run(1.0)) < 1e-4);
        fight.press(input).until(3.0, |it| off(it) > 0.4);
        assert!(
            fight.world.frame().props[0].position.z < -8.0 && fight.why("lamp").contains("off its swing")
        );
        assert!(off(fight.press(Input::default()).put_player(vec3(0.0, 1.0, 20.0), 0.0).run(25.0)) < 1e-4);
    }
}

#[test]
fn a_lamp_post_stops_a_runner_and_goes_when_its_lamp_does() {
    let mut fight = street("gauntlet.lamps.lamp={at: [-20, 0, -8], post: 20}");
    assert!(fight.press(thrust(0.0, 0.0, 1.0)).run(3.0).body(PLAYER).position.z > -7.9);
    fight.edit("gauntlet.lamps=null");
    assert!(fight.run(1.0).body(PLAYER).position.z < -9.0);
}

#[test]
fn a_tower_that_falls_across_a_fight_kills_an_enemy_and_the_others_path_round_it() {
    let spawns = "{kind: turret, at: [-5, 2, -25]}, {kind: walker, count: 2, at: [0, 2, -50]}";
    let mut fight =
        Fight::new(STREET, spawns, &format!("{TOWER}; {TOUGH}; enemies.walker.perception.hearing.range=200"));
    let walkers = Vec::from_iter(fight.all("walker").iter().map(|it| it.id));
    let freeze = |fight: &mut Fight, is_frozen| {
        walkers.iter().for_each(|id| fight.world.apply(&WorldCommand::Freeze { id: *id, is_frozen }))
    };
    freeze(&mut fight, true);
    fight.put_player(vec3(0.0, 1.15, -10.0), 0.0).run(6.0);
    assert_eq!(
        (fight.metric("deaths.turret"), fight.metric("kills"), fight.metric("player.hits")),
        (1.0, 1.0, 0.0)
    );
    freeze(&mut fight, false);
    fight.world.apply(&WorldCommand::Noise { at: vec3(0.0, 1.15, -10.0), loudness: 1.0 });
    let mut crossings = std::collections::BTreeMap::new();
    for _ in 0..ticks(30.0) {
        let abreast = fight.step().all("walker").into_iter().filter(|it| (it.position.z + 25.0).abs() < 1.0);
        crossings.extend(abreast.map(|it| (it.id, it.position.x)));
    }
    let is_in_a_piece = |x: &f32| fight.world.geometry.rubble.contains(vec3(*x, 1.0, -25.0));
    assert!(crossings.len() == 2 && !crossings.values().any(is_in_a_piece), "{crossings:?}");
    assert!(!fight.world.space.geometry.is_line_clear(vec3(0.0, 1.0, -50.0), vec3(0.0, 1.0, -10.0)));
}

#[test]
fn a_lamp_looks_along_any_direction_with_its_pitch_from_the_horizon() {
    let mut random = stream(1, "looks", 0);
    let all = (0..2000).map(|_| in_unit_ball(&mut random)).chain(Vec3::AXES).flat_map(|way| [way, -way]);
    for way in all.chain([vec3(1e-7, 1.0, 0.0)]) {
        let look = look_at(way * 3.0, 30.0);
        assert!(
            look.forward().distance(way.normalize()) < 1e-4 && look.pitch.abs() <= 90.0,
            "{way} gives {look:?}"
        );
    }
    assert_eq!(look_at(Vec3::X, 0.0).pitch, 0.0);
    assert_eq!(
        [Vec3::Y, Vec3::NEG_Y, Vec3::ZERO].map(|way| look_at(way, 30.0)),
        [90.0, -90.0, 0.0].map(|pitch| Heading { yaw: -150.0, pitch })
    );
}

#[test]
fn a_lamp_swings_as_a_sine_and_knocks_a_player_the_way_that_it_looks() {
    let mut fight = street("gauntlet.lamps.lamp={at: [0, 0, -0.5], phase: 0.25}");
    let head = |fight: &Fight| fight.world.frame().props[0];
    assert!((head(&fight).position.x - 5.6 * libm::sinf(50_f32.to_radians())).abs() < 1e-3);
    fight.until(0.7, |it| it.body(PLAYER).health < 100.0);
    let lamp = head(&fight);
    let at = fight.body(PLAYER).position;
    assert!(lamp.toward.distance((at - lamp.position).normalize()) < 1e-3 && lamp.toward.x < 0.0);
    let flown = (fight.run(0.6).body(PLAYER).position - at).with_y(0.0);
    assert!(
        flown.length() > 3.0 && flown.normalize().dot(lamp.toward.with_y(0.0).normalize()) > 0.999,
        "{flown}"
    );
    assert_eq!(fight.body(PLAYER).health, 75.0);
}

#[test]
fn checkpoints_in_any_order_record_only_face_to_face_and_never_backwards() {
    let mut random = stream(1, "gates", 0);
    let gates =
        Vec::from_iter((0..5).map(|index| {
            (vec3(index as f32 * 20.0 - 40.0, 0.0, -30.0), random.random_range(-180.0..180.0_f32))
        }));
    let edits = gates
        .iter()
        .enumerate()
        .map(|(index, (at, yaw))| format!("gauntlet.checkpoints.g{index}={{at: {at}, yaw: {yaw}}};"));
    let mut fight = street(&String::from_iter(edits));
    for _ in 0..60 {
        let mut order = [0, 1, 2, 3, 4, 0, 1, 2, 3];
        let mut best = None;
        order.shuffle(&mut random);
        fight.world = fight.world.restarted(1);
        for index in order {
            let off = random.random_range(-180.0..180.0_f32);
            fight.put_player(gates[index].0 + Vec3::Y * 1.15, gates[index].1 + off).step();
            best = best.max((off.abs() < 90.0).then_some(index));
            assert_eq!(fight.metric("gauntlet.checkpoints"), best.map_or(0.0, |it| it as f64 + 1.0));
        }
        fight.world.state.bodies.get_mut(PLAYER).unwrap().health = 0.0;
        let body = fight.run(2.0).body(PLAYER);
        let (at, yaw) = best.map_or((Vec3::ZERO, 0.0), |it| gates[it]);
        assert!(
            body.position.with_y(0.0).distance(at) < 0.01
                && body.facing.distance(facing(yaw).forward()) < 1e-4
        );
    }
}

#[test]
fn a_respawn_resets_the_hazards_ahead_and_leaves_those_behind() {
    let mut fight = street(&format!("{TOWER}; {GATES}"));
    let upright = fight.middle_of("tower");
    fight.press(thrust(0.0, 0.0, 1.0)).until(6.0, |it| it.metric("gauntlet.deaths.tower") == 1.0);
    assert_eq!(
        (fight.run(2.0).middle_of("tower"), fight.body(PLAYER).health, fight.world.outcome()),
        (upright, 100.0, Outcome::Running)
    );
    fight.put_player(vec3(0.0, 1.15, -10.0), 0.0).run(4.0).put_player(vec3(0.0, 1.15, -40.0), 0.0).step();
    fight.edit("gauntlet.abyss=5");
    fight.step().edit("gauntlet.abyss=null");
    assert!(fight.run(2.0).middle_of("tower").y < 5.0 && fight.body(PLAYER).position.z == -40.0);
    assert_eq!(
        ["", ".fall", ".other"].map(|end| fight.metric(&format!("gauntlet.deaths{end}"))),
        [2.0, 1.0, 0.0]
    );
}

#[test]
fn the_last_checkpoint_and_a_fallen_tower_outlast_a_reload_and_a_save_starts_there() {
    let mut fight = street(&format!("{TOWER}; {GATES}"));
    fight.put_player(vec3(0.0, 1.15, -40.0), 0.0).run(7.0);
    fight.reshape("level.geometry.crate={at: [30, 1, 30], size: [2, 2, 2]}");
    assert_eq!(fight.step().saved::<super::tuning::Course>().checkpoint.as_deref(), Some("b"));
    assert!(fight.middle_of("tower").y < 5.0);
    assert_eq!(street(&format!("{GATES}; gauntlet.start=b")).body(PLAYER).position.z, -40.0);
}

#[test]
fn lint_flags_an_event_that_leaves_too_little_time_to_react() {
    let flags = |edit: &str| {
        let findings = street(&format!("{WALL_TRAP}; {edit}")).world.lint();
        findings
            .iter()
            .any(|it| (&*it.lint, &*it.path, it.severity) == ("reaction", "geometry.ram", Severity::Warning))
    };
    let event = "level.geometry.ram.shoots.event";
    assert_eq!(
        [
            "",
            "gauntlet.least_reaction=2",
            &format!("{event}.window=0.2"),
            &format!("{event}.trigger=[9,2,4]")
        ]
        .map(flags),
        [false, true, true, true]
    );
}

#[test]
fn ace_finishes_and_novice_dies_respawns_facing_the_way_on_and_goes_on() {
    let mut fight = Fight::on(stack("gauntlet", ""));
    for seed in 1..=3 {
        assert_eq!(fight.reseed(seed, "ace").finish(300.0), Outcome::Won);
    }
    let mut deaths = 0;
    for seed in 1..=3 {
        fight.reseed(seed, "novice");
        while fight.world.outcome() == Outcome::Running {
            let was_dead = !fight.world.is_alive(PLAYER);
            assert!(fight.step().world.tick() < ticks(900.0), "seed {seed} is stuck");
            if was_dead && fight.world.is_alive(PLAYER) {
                let (at, yaw) =
                    super::course::restart(fight.world.env(), fight.metric("gauntlet.checkpoints") as usize);
                assert!(
                    fight.body(PLAYER).position == at
                        && fight.body(PLAYER).facing.distance(facing(yaw).forward()) < 1e-4
                );
                deaths += 1;
            }
        }
    }
    assert!(deaths > 0);
}

#[test]
fn a_bot_gets_past_a_lamp_that_it_has_watched_and_not_one_that_it_cannot_see() {
    let knocks = |view: &str| {
        let is_knocked = |phase: &u8| {
            let lamp =
                format!("gauntlet.lamps.lamp={{at: [0, 0, -32], phase: {}}}", f32::from(*phase) / 20.0);
            let mut fight = street(&format!("{GATES}; {lamp}; bots.ace.lapses=0; {view}")).flown_by("ace");
            fight.until(30.0, |it| it.metric("gauntlet.checkpoints") == 2.0);
            fight.metric("damage.taken") > 0.0
        };
        (0..20).filter(is_knocked).count()
    };
    assert_eq!((knocks(""), knocks("player.view.range=1") >= 3), (0, true));
}

#[test]
fn the_hud_marks_each_corner_and_a_bot_goes_by_those() {
    let mut fight =
        street("gauntlet.checkpoints.end={at: [40, 0, -30], yaw: -90, via: [[0, 0, -30]], finish: true}");
    let marked =
        |fight: &Fight| fight.world.frame().huds[0].guide.errand.as_ref().and_then(|errand| errand.at);
    assert_eq!(marked(&fight).unwrap().with_y(0.0), vec3(0.0, 0.0, -30.0));
    fight.reseed(1, "ace").until(10.0, |it| marked(it).is_none());
    assert!(fight.body(PLAYER).position.x.abs() < 1.0 && fight.finish(10.0) == Outcome::Won);
}
