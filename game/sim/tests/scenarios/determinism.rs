use rookery_modes::scenario::*;
use rookery_sim::EventKind;
use rookery_sim::view::Overlay;

/// Two seats, a mix of every kind, and a path budget so small that requests are always pending.
fn busy(level: &str, threads: usize) -> Fight {
    let director = "director.tokens.enabled=true; encounter.density={least: 30, mix: {walker: 1, saw: 1}}";
    let mut fight = Fight::new(level, &every_kind(3), &format!("paths.budget=10; {TOUGH}; {director}"))
        .flown_by("evader");
    fight.world.apply(&WorldCommand::Seat { seat: 1, bot: Some("ace".into()) });
    Fight { workers: Workers::new(threads), ..fight }
}

#[test]
fn on_every_shipped_level_two_runs_agree_and_a_restore_has_the_same_future() {
    let mut restores_in_mid_search = 0;
    for level in FileKind::Level.shipped() {
        let mut inline = busy(&level.name, 1);
        let mut threaded = busy(&level.name, 3);
        let mut restored: Option<Fight> = None;
        for tick in 1..=1500 {
            // A restore with a search in flight is the hard case, so it is taken whenever there is one.
            if tick == 400 || (tick > 400 && tick % 50 == 0 && threaded.world.state.paths.pending() > 0) {
                let mut fresh = busy(&level.name, 2);
                fresh.world = threaded.world.clone();
                restores_in_mid_search += usize::from(fresh.world.state.paths.pending() > 0);
                restored = Some(fresh);
            }
            let expected = inline.step().world.hash();
            for other in [&mut threaded].into_iter().chain(&mut restored) {
                assert_eq!(other.step().world.hash(), expected, "{} at tick {tick}", level.name);
            }
        }
        assert!(
            (inline.metric("damage.taken") + inline.metric("damage.dealt") > 0.0 || !is_for_ships(&level))
                && inline.metric("queries.run") > 0.0,
            "no fight on {}",
            level.name
        );
    }
    assert!(restores_in_mid_search > 0);
}

#[test]
fn a_crowd_that_is_shared_among_threads_does_as_it_does_on_one() {
    let mix = "{kind: flanker, count: 800}, {kind: saw, count: 800}, {kind: pylon, count: 30}";
    let storm = format!(
        "{TOUGH}; patterns.storm={{shape: sphere, count: 135, repeat: 70, interval: 0.1}};
        enemies.pylon={{perception: {{sight: {{range: 500, cone: 360}}}}, weapon: {{pattern: storm, range: 200}}}}"
    );
    for (level, mix, edits) in [("arena", mix, &*storm), ("city", "", "city.population.car=900")] {
        let [alone, shared] = [1, 3].map(|threads| {
            let mut fight = Fight { workers: Workers::new(threads), ..Fight::new(level, mix, edits) };
            assert!(fight.run(3.0).metric("queries.run") > 0.0);
            assert!(fight.world.frame().bodies.len() > 800);
            let shots = fight.metric("projectiles.alive");
            assert!(level == "city" || shots > 20_000.0, "{shots}");
            fight.world.hash()
        });
        assert_eq!(alone, shared, "{level}");
    }
}

#[test]
fn looking_at_a_world_does_not_change_it() {
    let mut watched = busy("arena", 1);
    let mut alone = busy("arena", 1);
    for _ in 0..20 {
        let world = &watched.run(0.5).world;
        assert!(
            !world
                .frame()
                .bodies
                .iter()
                .filter_map(|body| world.inspect(body.id))
                .collect::<Vec<_>>()
                .is_empty()
        );
        assert!(Overlay::ALL.iter().any(|overlay| !world.overlay(*overlay, None).is_empty()));
    }
    assert_eq!(watched.world.hash(), alone.run(10.0).world.hash());
}

#[test]
fn a_restart_replays_the_fight_and_another_seed_does_not() {
    let mut fight = Fight::new("arena", "{kind: flanker, count: 2}", "");
    let first = fight.run(5.0).world.clone();
    for (seed, is_same) in [(1, true), (2, false)] {
        fight.world = first.restarted(seed);
        assert_eq!(
            fight.run(5.0).body(FIRST_ENEMY).position
                == first.state.bodies.get(FIRST_ENEMY).unwrap().position,
            is_same
        );
    }
}

#[test]
fn two_seats_drive_their_own_ships_and_can_swap() {
    let mut fight = Fight::new("range", "", "");
    fight.world.apply(&WorldCommand::Seat { seat: 1, bot: None });
    let second = Id(1);
    let start = fight.body(PLAYER).position;
    fight.world.apply(&WorldCommand::Input { seat: 1, input: thrust(0.0, 1.0, 0.0) });
    assert!(fight.run(1.0).body(second).position.y > start.y + 10.0);
    assert_eq!(fight.body(PLAYER).position, start);

    fight.world.apply(&WorldCommand::Board { seat: 0, ship: second });
    assert!(fight.press(thrust(0.0, 0.0, 1.0)).run(1.0).body(second).position.z < -10.0);
    assert_eq!(fight.body(PLAYER).position, start);
    assert_eq!(Vec::from_iter(fight.world.frame().huds.iter().map(|hud| hud.ship)), [second, PLAYER]);
}

#[test]
fn a_frame_survives_serialising() {
    let frame = busy("arena", 1).run(8.0).world.frame();
    let read_back: rookery_sim::view::Frame =
        serde_json::from_str(&serde_json::to_string(&frame).unwrap()).unwrap();
    assert_eq!(read_back, frame);
}

#[test]
fn the_hash_follows_what_happens_and_not_tuning_that_goes_unused() {
    let hash = |edits| Fight::new("arena", "{kind: flanker}", edits).flown_by("ace").run(8.0).world.hash();
    assert_eq!(hash("enemies.wasp.extends=saw; enemies.sniper.health=1"), hash(""));
    assert_ne!(hash("enemies.flanker.flight.max_speed=15.9"), hash(""));
}

#[test]
fn a_tick_lists_every_event_and_only_its_frame_thins_them() {
    let mut fight = Fight::new("range", "", "");
    let (state, env) = fight.world.parts();
    let before = state.events.clone();
    for _ in 0..1000 {
        state.events.push(env.tick, EventKind::WallHit, Vec3::ZERO, env.rules.tuning.enemies[0].look.colour);
    }
    assert_eq!((fight.world.events().len(), fight.world.frame().events.len()), (1000, 4));
    let mut quiet = fight.world.clone();
    quiet.state.events = before;
    quiet.step(&mut fight.workers);
    assert_ne!(fight.step().world.hash(), quiet.hash());
}

#[test]
fn a_crowd_that_starts_at_once_spreads_its_queries_and_runs_no_fewer() {
    let edits = "trees.roam={type: keep, query: roam}; enemies.saw.tree=roam";
    let roam = "queries.roam={interval: 1, claim_radius: 0, generator: {type: grid, around: home, size: [8, 0, 8], spacing: 4}, tests: {any: {type: random}}}";
    let mut fight = Fight::new("arena", "{kind: saw, count: 600}", &format!("{TOUGH}; {roam}; {edits}"));
    let mut before = fight.run(2.0).metric("queries.run");
    let runs = Vec::from_iter((0..60).map(|_| {
        let now = fight.step().metric("queries.run");
        now - std::mem::replace(&mut before, now)
    }));
    assert!(runs.iter().all(|runs| (10.0..20.0).contains(runs)), "{runs:?}");
}
