use glam::vec3;
use rookery_modes::scenario::*;
use rookery_sim::view::NodeStatus;

const BENCHMARK_MIX: &str = "{kind: flanker, count: 12}, {kind: sniper, count: 6}, {kind: saw, count: 6}";

/// Enemies behind the wall that hear a shot on the first tick.
fn lured(spawns: &str, edits: &str) -> Fight {
    let mut fight = Fight::new(WALL, spawns, &format!("enemies.saw.perception.hearing.range=500; {edits}"));
    fight.press(Input { fire: true, ..Input::default() }).step().press(Input::default());
    fight
}

#[test]
fn a_request_on_the_first_tick_leads_round_the_wall() {
    let mut fight = lured("{kind: saw, at: [0, 0, -30]}", "");
    assert_eq!(fight.metric("paths.pending"), 1.0);
    fight.until(8.0, |fight| fight.enemy().grip.holding().is_some());
}

#[test]
fn a_smaller_budget_lands_the_same_path_later() {
    let wait = |budget: u32| {
        lured("{kind: saw, at: [0, 0, -30]}", &format!("paths.budget={budget}"))
            .until(10.0, |fight| fight.metric("paths.searched") > 0.0)
    };
    assert_eq!(wait(100_000), rookery_sim::DT);
    assert!(wait(10) > rookery_sim::DT * 2.0);
}

#[test]
fn killing_a_hundred_agents_in_mid_request_leaves_none_behind() {
    let mut fight =
        lured("{kind: saw, count: 100, at: [0, 0, -60]}", "paths.budget=10; trees.saw={type: chase}");
    assert!(fight.metric("paths.pending") > 90.0);
    for body in fight.world.state.bodies.values_mut()[1..].iter_mut() {
        body.health = 0.0;
    }
    assert_eq!((fight.step().metric("paths.pending"), fight.metric("kills")), (0.0, 100.0));
}

#[test]
fn a_fast_flyer_with_a_slow_turn_arrives_and_does_not_orbit() {
    let clumsy = "enemies.saw.flight={max_speed: 60, turn_rate: 25, arrival: 1}; enemies.saw.perception.sight.cone=360";
    let mut fight = Fight::new(
        WALL,
        "{kind: saw, at: [0, 0, 90]}",
        &format!("{clumsy}; enemies.saw.perception.sight.range=200"),
    );
    fight.until(5.0, |fight| fight.enemy().engine.speed > 30.0);
    let beside = fight.body(FIRST_ENEMY).position + vec3(15.0, 0.0, 0.0);
    fight.teleport_player(beside).until(20.0, |fight| fight.enemy().grip.holding().is_some());
}

#[test]
fn each_flight_curve_changes_how_an_enemy_flies() {
    let place = |edit: &str| {
        let mut fight = Fight::new("range", "{kind: flanker}", edit);
        Vec::from_iter((0..8).map(|_| fight.run(1.0).body(FIRST_ENEMY).position))
    };
    for edit in ["acceleration=2", "braking=2", "turn_rate=15", "arrival=0.1"] {
        let tracks = place(&format!("enemies.flanker.flight.{edit}")).into_iter().zip(place(""));
        assert!(tracks.map(|(a, b)| a.distance(b)).fold(0.0, f32::max) > 3.0, "{edit}");
    }
}

#[test]
fn eight_flankers_that_query_on_one_tick_claim_eight_points() {
    let mut fight = Fight::new("range", "{kind: flanker, count: 8}", "");
    fight.run(2.0).edit("queries.flank.claim_radius=0");
    let minds = fight.step().world.state.minds.values();
    let winners = minds
        .iter()
        .map(|mind| mind.decision.as_ref().filter(|decision| decision.tick == 121).unwrap().winner.unwrap());
    assert_eq!(std::collections::BTreeSet::from_iter(winners.map(|point| point.to_string())).len(), 8);
}

#[test]
fn with_no_point_left_a_flanker_falls_back_and_still_fights() {
    let mut fight = Fight::new("range", "{kind: flanker}", "queries.flank.tests.range={min: 90, max: 99}");
    let seen = fight.run(1.5).world.inspect(FIRST_ENEMY).unwrap();
    let status = |name: &str| seen.tree.iter().find(|node| node.name == name).unwrap().status;
    assert_eq!((status("flank"), status("close_in")), (NodeStatus::Failed, NodeStatus::Running));
    assert!(seen.facts.contains(&"query flank found nothing: filter `range` removed the last point".into()));
    assert!(fight.run(6.0).metric("hits.flanker") > 0.0);
}

#[test]
fn in_a_long_crowded_fight_flyers_keep_apart_and_out_of_walls_and_none_sticks() {
    let mut fight = Fight::new("arena", BENCHMARK_MIX, "player.invulnerable=true").flown_by("evader");
    let mut pairs = 0;
    let mut overlapping = 0;
    for _ in 0..600 {
        let world = &fight.run(0.2).world;
        for body in world.state.bodies.values() {
            assert!(
                world.geometry.has_room(body.position, body.radius - 0.05),
                "{} at {}",
                body.kind,
                body.position
            );
        }
        let free = world.state.minds.iter().filter(|(_, mind)| mind.is_free(world.env().scene));
        let free: Vec<&Body> = free.filter_map(|(id, _)| world.state.bodies.get(id)).collect();
        for (index, a) in free.iter().enumerate() {
            pairs += 1;
            overlapping += free[..index]
                .iter()
                .filter(|b| a.position.distance(b.position) < a.radius + b.radius)
                .count();
        }
    }
    assert!(overlapping * 100 < pairs, "{overlapping} overlaps in {pairs} samples");
    assert_eq!(fight.metric("stuck"), 0.0);
    assert!(fight.metric("paths.searched") > 50.0);
}

#[test]
fn a_wall_that_appears_on_an_agent_moves_it_out() {
    let mut fight = Fight::new(WALL, "{kind: flanker, at: [0, 0, -30]}", "");
    fight
        .run(0.1)
        .world
        .apply(&WorldCommand::Reshape(stack(&WALL.replace("0.05]", "50]"), "").level().clone()));
    for id in [PLAYER, FIRST_ENEMY] {
        let body = fight.step().body(id).clone();
        assert!(fight.world.geometry.has_room(body.position, body.radius - 0.05));
    }
}

#[test]
fn no_tunable_at_either_end_of_its_range_breaks_a_running_fight() {
    use rookery_content::declare::Shape;
    let mut fight = Fight::new("arena", &every_kind(1), "player.invulnerable=true").flown_by("ace");
    let mid_fight = fight.run(4.0).world.clone();
    let mut seen = std::collections::BTreeSet::new();
    // Each declaration once, but once for each kind or weapon where it is theirs.
    let owner = |path: &str| {
        path.starts_with(['e', 'p'])
            .then(|| path.split('.').take(if path.starts_with('e') { 2 } else { 3 }).collect::<String>())
    };
    for tunable in fight.stack.tunables().into_iter().filter(|it| seen.insert((it.meaning, owner(&it.path))))
    {
        let (Shape::Number(span) | Shape::Curve { y: span, .. }) = tunable.shape else { continue };
        // Some ends break a joint limit, and are refused.
        for edited in [span.min, span.max]
            .map(|end| fight.stack.with_edit(&tunable.path, end.into()))
            .into_iter()
            .flatten()
        {
            fight.world = mid_fight.clone();
            fight.world.apply(&WorldCommand::Retune(edited.tuning().clone()));
            let world = &fight.run(1.5).world;
            for body in world.state.bodies.values() {
                let is_sound = body.velocity.is_finite()
                    && body.facing.is_normalized()
                    && world.geometry.has_room(body.position, body.radius - 0.05);
                assert!(
                    is_sound,
                    "{} = {:?}: {} at {}",
                    tunable.path,
                    edited.get(&tunable.path),
                    body.kind,
                    body.position
                );
            }
            assert!(world.metrics().values().all(|reading| reading.value().is_finite()), "{}", tunable.path);
        }
    }
}
