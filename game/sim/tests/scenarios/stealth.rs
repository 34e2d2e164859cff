//! Light, stance, noise, alerts, bodies and the search.

use glam::vec3;
use rookery_modes::scenario::*;

/// A guard keeps a post 12 m ahead of the player, and faces it.
const SENTRY: &str = "encounter.posts.sentry={kind: guard, at: [0, 0.9, -12], yaw: 180}";
/// Guards who stand still, whatever they learn.
const STILL: &str = "enemies.guard.tree=stand";

fn is_roused(fight: &Fight, id: u32) -> bool {
    fight.state(Id(id)) != "patrolling"
}

#[test]
fn dark_and_a_crouch_each_slow_a_guards_suspicion() {
    let noticed_in = |ambient: f32, up: f32| {
        let mut fight = Fight::new(LOT, "", &format!("{SENTRY}; {STILL}; lighting.ambient={ambient}"));
        fight.press(thrust(0.0, up, 0.0));
        (1..=ticks(8.0)).find(|_| fight.step().metric("spotted") > 0.0).unwrap_or(u64::MAX)
    };
    let [lit, dim, crouched, dark] =
        [(1.0, 0.0), (0.6, 0.0), (1.0, -1.0), (0.1, 0.0)].map(|(a, b)| noticed_in(a, b));
    assert!(
        lit < dim && dim < u64::MAX && lit < crouched && dark == u64::MAX,
        "{lit} {dim} {crouched} {dark}"
    );
}

#[test]
fn a_wall_casts_a_shadow() {
    let lamp = "lighting={ambient: 0.1, lights: {lamp: {at: [0, 2, -3], radius: 10}}}";
    let wall = format!("{lamp}; level.geometry.wall={{at: [0, 2, -1.5], size: [6, 4, 0.2]}}");
    let [lit, shaded] = [lamp, &wall].map(|edits| Fight::new(LOT, "", edits).run(0.5).body(PLAYER).light);
    assert!(lit > 0.5 && shaded == 0.1, "{lit} and {shaded}");
}

#[test]
fn running_is_heard_behind_a_guards_back_and_creeping_is_not() {
    for (up, is_heard) in [(0.0, true), (-1.0, false)] {
        let mut fight = Fight::new(LOT, "", &format!("{SENTRY}; {STILL}; encounter.posts.sentry.yaw=0"));
        fight.press(thrust(0.0, up, 1.0)).until(10.0, |it| it.body(PLAYER).position.z < -10.0);
        assert_eq!(is_roused(&fight, 1), is_heard);
    }
}

/// The second and third guards face away, and the third is out of the first's reach.
fn chain(edits: &str) -> Fight {
    let others = "encounter.posts.near={kind: guard, at: [14, 0.9, -14], yaw: 0};
        encounter.posts.far={kind: guard, at: [28, 0.9, -16], yaw: 0}; enemies.guard.perception.hearing.range=0";
    let mut fight = Fight::new(LOT, "", &format!("{SENTRY}; {STILL}; {others}; {edits}"));
    fight.until(5.0, |it| it.enemy().call.is_some());
    fight
}

#[test]
fn an_alert_takes_its_delay_at_each_guard_that_passes_it_on() {
    let mut fight = chain("enemies.guard.perception.alerts.delay=2");
    for id in [2, 3] {
        let took = fight.until(5.0, |it| is_roused(it, id));
        assert!((took - 2.0).abs() < 0.1, "{took}");
    }
}

#[test]
fn a_hit_or_a_death_stops_an_alert() {
    for health in [1, 10_000] {
        let mut fight = chain(&format!("enemies.guard.health={health}"));
        fight.shoot_at_enemy().run(4.0);
        assert!(fight.metric("alerts.stopped") >= 1.0 && !is_roused(&fight, 2), "{health}");
    }
}

#[test]
fn a_body_in_the_light_is_found_and_one_in_the_dark_is_not() {
    for (ambient, found) in [(1.0, 1.0), (0.05, 0.0)] {
        let victim =
            "encounter.posts.sentry.yaw=0; encounter.posts.victim={kind: guard, at: [0, 0.9, -22], yaw: 0}";
        let mut fight =
            Fight::new(LOT, "", &format!("{SENTRY}; {STILL}; {victim}; lighting.ambient={ambient}"));
        fight.step().world.state.bodies.get_mut(Id(2)).unwrap().health = 0.0;
        assert_eq!((fight.run(2.0).metric("bodies.found"), is_roused(&fight, 1)), (found, found > 0.0));
    }
}

#[test]
fn searchers_spread_out_from_a_noise_and_calm_down_in_the_end() {
    let blind = "enemies.guard.perception.sight.range=0";
    let mut fight = Fight::new(LOT, "{kind: guard, count: 3, at: [0, 1, -8]}", blind);
    fight.make_a_noise().step().teleport_player(vec3(28.0, 0.9, 28.0));
    let mut reach = Vec::new();
    for _ in 0..20 {
        fight.run(1.0);
        let goals = Vec::from_iter(fight.all("guard").iter().filter_map(|body| body.claim));
        let is_apart = |(index, a): (usize, &Vec3)| goals[index + 1..].iter().all(|b| a.distance(*b) > 5.0);
        assert!(goals.iter().enumerate().all(is_apart), "{goals:?}");
        reach.push(goals.iter().map(|goal| goal.length()).fold(0.0, f32::max));
    }
    assert!(reach[15..].iter().any(|far| *far > 10.0), "{reach:?}");
    fight.until(15.0, |it| (1..=3).all(|id| !is_roused(it, id)));
}
