//! Queries, part by part.

use glam::{Vec3, vec3};
use rookery_ai::eqs::*;
use rookery_modes::scenario::{Fight, Id, WALL, stack};
use rookery_sim::World;
use rookery_sim::math::{in_unit_ball, stream};
use rookery_sim::view::Probe;

fn world(level: &str, edits: &str) -> World {
    let stack = stack(level, edits);
    World::new(stack.level().clone(), stack.tuning().clone(), 1)
}

fn decide(world: &World, query: &str, kind: &str, at: Vec3, target: Vec3, facing: Vec3) -> Decision {
    let probe = Probe { query: query.into(), kind: kind.into(), at, stage: None };
    world.probe(&probe, Some(Pose { position: target, facing })).unwrap()
}

fn flank_in_the_open(edits: &str) -> QueryReport {
    let facing = vec3(0.1, 0.2, -1.0).normalize();
    decide(&world("range", edits), "flank", "flanker", vec3(3.0, 41.0, -22.0), vec3(0.0, 40.0, 0.0), facing)
        .report()
}

const MYSELF: Vec3 = vec3(0.0, 0.0, -30.0);

/// From behind the wall, with the target at the origin facing it, a floor 20 m down and two allies.
fn custom(generator: &str, tests: &str, more: &str) -> Decision {
    let level = WALL.replace("geometry:", "geometry:\n  floor: {at: [0, -21, 0], size: [200, 2, 200]}");
    let edits = format!(
        "points.post={{at: [50, 0, 0], yaw: 90}}; volumes.yard={{at: [20, 0, 0], size: [10, 10, 10], tags: [open]}};
        encounter.spawns=[{{kind: sniper, at: [40, 0, -30]}}, {{kind: saw, at: [-10, 0, -30]}}];
        points.eye={{at: [-10, 0, -20]}}; points.column={{at: [-10, 0, -40]}};
        queries.q={{generator: {generator}, tests: {{{tests}}}}}; {more}"
    );
    decide(&world(&level, &edits), "q", "flanker", MYSELF, Vec3::ZERO, Vec3::NEG_Z)
}

/// Eleven points from -50 to 50 along X, through the target.
const ROW: &str = "{type: grid, size: [100, 0, 0], spacing: 10}";

#[test]
fn flank_has_925_points_and_picks_one_behind_the_target() {
    let report = flank_in_the_open("");
    assert_eq!(report.points, 925);
    assert!(report.winner.unwrap().z > 5.0, "{report:?}");
}

#[test]
fn each_generator_makes_its_shape() {
    type Holds = fn(Vec3) -> bool;
    let cases: [(&str, usize, Holds); 11] = [
        ("{type: sphere, radius: 5, spacing: 5}", 7, |at| at.length() <= 5.0),
        ("{type: shell, radius: 10, spacing: 5}", 50, |at| (at.length() - 10.0).abs() < 0.01),
        ("{type: ring, radius: 8, spacing: 5, height: 3}", 10, |at| {
            at.y == 3.0 && (at.with_y(0.0).length() - 8.0).abs() < 0.01
        }),
        ("{type: donut, inner: 4, radius: 10, spacing: 5}", 16, |at| {
            at.y == 0.0 && (3.99..9.01).contains(&at.length())
        }),
        ("{type: cone, radius: 10, spacing: 5, width: 90, yaw: 90}", 6, |at| at.normalize().x < -0.7),
        ("{type: grid, size: [10, 10, 0], around: post}", 9, |at| at.z == 0.0 && (at.x - 50.0).abs() <= 5.0),
        ("{type: navmesh_grid, radius: 6, spacing: 6}", 9, |at| (at.y + 17.9).abs() < 0.2),
        ("{type: agents, radius: 20}", 1, |at| at == vec3(-10.0, 0.0, -30.0)),
        ("{type: agents, of: targets}", 1, |at| at == Vec3::ZERO),
        ("{type: current, around: allies}", 2, |at| at.z == -30.0 && at != MYSELF),
        ("{type: union, parts: {a: {type: current}, b: {type: current, around: centre}}}", 2, |at| {
            at == MYSELF || at == Vec3::ZERO
        }),
    ];
    for (generator, count, holds) in cases {
        let points = custom(generator, "", "").report().survivors;
        assert!(points.len() == count && points.iter().all(|(at, _)| holds(*at)), "{generator}: {points:?}");
    }
}

#[test]
fn each_test_filters_by_what_it_measures() {
    for (test, expected) in [
        ("{type: distance, from: self, purpose: filter, max: 33}", &[-10, 0, 10][..]),
        ("{type: distance, from: allies, over: most, purpose: filter, max: 43}", &[10, 20]),
        ("{type: height, purpose: filter, min: 1}", &[]),
        ("{type: dot, from: post, purpose: filter, max: 0.5}", &[50]),
        ("{type: dot, from: target, towards: post, purpose: filter, min: 0.9}", &[10, 20, 30, 40, 50]),
        ("{type: trace, to: self, clear: false}", &[-20, -10, 0, 10, 20]),
        ("{type: overlap, radius: 16, touches: true}", &[-10, 0, 10]),
        ("{type: overlap, with: allies, radius: 30, touches: true}", &[-10, 40]),
        ("{type: tags, any: [open]}", &[20]),
        ("{type: volume, volume: yard}", &[20]),
        ("{type: project, reach: 19}", &[]),
        ("{type: path_length, purpose: filter, min: 45, max: 52}", &[-40, 40]),
    ] {
        let survivors = custom(ROW, &format!("it: {test}"), "").report().survivors;
        assert_eq!(Vec::from_iter(survivors.iter().map(|(at, _)| at.x as i32)), expected, "{test}");
    }
    let winner = |generator: &str, tests: &str| custom(generator, tests, "").winner;
    assert_eq!(winner("{type: agents}", "it: {type: tags, any: [artillery]}"), Some(vec3(40.0, 0.0, -30.0)));
    assert_eq!(winner("{type: current}", "it: {type: project, height: 5}"), Some(MYSELF.with_y(-15.0)));
    let column = "{type: grid, size: [0, 60, 0], spacing: 30}";
    assert_eq!(winner(column, "it: {type: reachable, reachable: false}"), Some(Vec3::Y * -30.0));
    let above = "{type: ring, radius: 1, spacing: 10, height: 30}";
    assert!(winner(above, "it: {type: distance, flat: true, purpose: filter, max: 2}").is_some());
}

#[test]
fn curves_clamps_and_a_preferred_value_shape_the_score() {
    for (keys, expected) in [
        ("", [0.0, 0.25, 0.5, 1.0, 1.0]),
        ("curve: inverse", [1.0, 0.75, 0.5, 0.0, 0.0]),
        ("curve: square", [0.0, 0.0625, 0.25, 1.0, 1.0]),
        ("curve: root, clamp_min: 10, clamp_max: 50", [0.0, 0.0, 0.5, 0.75_f32.sqrt(), 1.0]),
        ("prefer: 20, weight: 2", [0.0, 1.0, 2.0, 0.0, 0.0]),
        ("drawn: [[0, 1], [0.5, 0], [1, 0.5]]", [1.0, 0.5, 0.0, 0.5, 0.5]),
    ] {
        let survivors =
            custom(ROW, &format!("it: {{type: distance, max: 40, {keys}}}"), "").report().survivors;
        let score = |x: f32| survivors.iter().find(|(at, _)| at.x == x).unwrap().1;
        assert_eq!([0.0, 10.0, 20.0, 40.0, 50.0].map(score), expected, "{keys}");
    }
}

#[test]
fn spacing_keeps_off_claims_and_a_stay_bonus_keeps_the_old_point() {
    let mut decision = custom(ROW, "it: {type: spacing, max: 100}", "queries.q.stay_bonus=0.3");
    decision.situation.claims = vec![Vec3::X * -40.0];
    for (held, expected) in [(None, 50.0), (Some(25.0), 25.0), (Some(15.0), 50.0)] {
        decision.situation.held = held.map(|x| Vec3::X * x);
        assert_eq!(decision.choose().0, Some(Vec3::X * expected));
    }
}

#[test]
fn near_best_draws_from_the_top_and_only_from_there() {
    let mut decision =
        custom(ROW, "it: {type: distance, from: post, max: 100, curve: inverse}", "queries.q.near_best=0.25");
    let drawn = (0..60).map(|chance| {
        decision.situation.chance = chance;
        decision.choose().0.unwrap().x as i32
    });
    assert_eq!(Vec::from_iter(std::collections::BTreeSet::from_iter(drawn)), [30, 40, 50]);
}

#[test]
fn a_kinds_own_weight_changes_only_its_own_choice() {
    let world = world("range", "enemies.saw.weights.flank.facing=-3");
    let side = |kind| {
        decide(&world, "flank", kind, vec3(20.0, 40.0, 0.0), Vec3::Y * 40.0, Vec3::NEG_Z).winner.unwrap().z
    };
    assert!(side("flanker") > 5.0 && side("saw") < -5.0);
}

#[test]
fn skipping_work_never_changes_the_winner_of_any_query() {
    let costly = "queries.q={generator: {type: shell, radius: 20, spacing: 9}, near_best: 0.1, tests: {a: {type: trace, purpose: score}, b: {type: path_length, weight: -0.5}, c: {type: dot}}}";
    let world = world("arena", costly);
    let mut random = stream(1, "poses", 0);
    let mut rays = 0;
    let mut all_rays = 0;
    for query in world.rules.tuning.queries.keys() {
        for kind in ["flanker", "walker"].repeat(12) {
            let mut place = || vec3(0.0, 12.0, 0.0) + in_unit_ball(&mut random) * vec3(70.0, 11.0, 70.0);
            let decision = decide(&world, query, kind, place(), place(), place().normalize());
            let full = decision.report();
            assert_eq!(decision.winner, full.winner, "{query} as {kind}");
            (rays, all_rays) = (rays + full.cost.rays, all_rays + full.full_cost.rays);
        }
    }
    assert!(rays * 2 < all_rays, "{rays} of {all_rays}");
}

#[test]
fn equal_scores_give_no_nan_and_the_first_point() {
    let report = flank_in_the_open(
        "queries.flank.tests={facing: {min: 0, max: 0, weight: 0}, distance: {min: 0, max: 0}}",
    );
    assert!(report.survivors.iter().all(|(_, score)| *score == 0.0));
    assert_eq!(report.winner, Some(vec3(-25.0, 30.0, -5.0)));
}

#[test]
fn a_negative_weight_on_a_rising_curve_ranks_like_a_positive_one_on_the_falling_curve() {
    let ranking = |test: &str| {
        let report = flank_in_the_open(&format!("queries.flank.tests.facing={test}"));
        Vec::from_iter(report.survivors.iter().take(50).map(|(point, _)| *point))
    };
    assert_eq!(ranking("{curve: linear, weight: -1}"), ranking("{curve: inverse, weight: 1}"));
}

#[test]
fn an_empty_query_names_the_filter_that_removed_the_last_point() {
    let report = flank_in_the_open("queries.flank.tests.sight.clear=false");
    assert_eq!(report.failure.as_deref(), Some("filter `sight` removed the last point"));
}

#[test]
fn a_lane_that_passes_under_an_ally_is_open_unless_it_is_flat() {
    // The saw is on the line from the eye to the middle of this column.
    let blocked = |keys: &str| {
        let column = "{type: grid, around: column, size: [0, 24, 0], spacing: 12}";
        let test = format!("it: {{type: lane, from: eye, of: allies, purpose: filter, max: 1, {keys}}}");

        Vec::from_iter(custom(column, &test, "").report().survivors.iter().map(|(at, _)| at.y))
    };
    assert_eq!((blocked(""), blocked("flat: true").len()), (vec![0.0], 3));
}

/// Agents that all run `spots` on their first tick, whose three points lie about the origin.
fn rivals(count: u32) -> Fight {
    let query = "{generator: {type: grid, around: centre, size: [20, 0, 0], spacing: 10}, may_be_empty: true,
        tests: {near: {type: distance, from: centre, weight: -1}}}";
    let tree = "{type: selector, children: {first: {type: keep, query: spots}, otherwise: {type: scan, shows: left_out}}}";
    let edits = format!("queries.spots={query}; trees.rival={tree}; enemies.flanker.tree=rival");
    let mut fight = Fight::new("range", &format!("{{kind: flanker, count: {count}}}"), &edits);
    fight.step();
    fight
}

#[test]
fn agents_decide_from_one_world_and_a_clash_is_settled_in_the_order_of_their_ids() {
    let fight = rivals(3);
    let middle = fight.world.geometry.bounds.centre();
    for (id, offset) in [(1, 0.0), (2, -10.0), (3, 10.0)] {
        let decision = fight.world.decision_of(Id(id)).unwrap();
        let point = Some(middle + Vec3::X * offset);
        assert_eq!(decision.situation.claims, [], "nothing was claimed as it decided");
        assert_eq!(decision.situation.taken.len(), id as usize - 1);
        assert_eq!([decision.winner, decision.report().winner, fight.body(Id(id)).claim], [point; 3]);
        assert_eq!(fight.world.state.minds.get(Id(id)).unwrap().route.goal, point);
    }
    assert_eq!(fight.metric("query.runs.spots"), 3.0);
}

#[test]
fn an_agent_that_is_left_with_no_point_falls_back_on_the_next_tick() {
    let mut fight = rivals(4);
    assert_eq!(fight.body(Id(4)).claim, None);
    assert_eq!(fight.metric("queries.empty"), 1.0);
    assert_eq!(fight.step().state(Id(4)), "left_out");
    assert_ne!(fight.state(Id(3)), "left_out");
    assert_eq!(fight.metric("warnings"), 0.0);
}
