//! The console, saved presets and recordings, on a world inside a game.

use super::*;
use rookery_host::{Recording, Session, Setup};
use rookery_link::{Connection, FromGame, ToGame};
use std::path::Path;

fn link_name(test: &str) -> String {
    format!("runtime-{test}-{}", std::process::id())
}

/// The game goes on being stepped, by no time, until the answer comes.
fn ask(world: &mut World, link: &str, line: &str) -> std::result::Result<String, String> {
    let mut connection = Connection::open(link).unwrap();
    connection.send(&ToGame::Command { line: line.into(), folder: "".into() }).unwrap();
    let reading = std::thread::spawn(move || {
        loop {
            if let FromGame::Reply(reply) = connection.receive().unwrap() {
                return reply.map(|answer| answer.text);
            }
        }
    });
    while !reading.is_finished() {
        world.step(0.0).unwrap();
    }
    reading.join().unwrap()
}

#[test]
fn the_console_tunes_asks_pauses_and_rewinds_and_the_game_goes_on_from_the_end() {
    let link = link_name("console");
    let (mut world, _) = start(Options::new().set_link(&link), &floor());
    let enemy = world.spawn("flanker", [0.0, 5.0, -20.0], BACK).unwrap();
    run(&mut world, 3.0);
    assert!(ask(&mut world, &link, "why 1").unwrap().contains("attacking"));

    ask(&mut world, &link, "rewind 2").unwrap();
    let at_the_end = world.agent(enemy).unwrap().clone();
    assert!(world.is_waiting() && run(&mut world, 1.0).is_empty());
    ask(&mut world, &link, "resume").unwrap();
    run(&mut world, 1.9);
    assert!(world.is_waiting() && *world.agent(enemy).unwrap() == at_the_end);
    run(&mut world, 0.5);
    assert!(!world.is_waiting() && world.agent(enemy).unwrap().position != at_the_end.position);

    for line in ["rewind 1", "set enemies.flanker.radius 1.5", "step 30"] {
        ask(&mut world, &link, line).unwrap();
    }
    run(&mut world, 2.0);
    assert!(world.is_waiting() && world.agent(enemy).unwrap().kind.radius == 1.5);
    assert!(ask(&mut world, &link, "branch").is_err());
    assert!(ask(&mut world, &link, "status").unwrap().contains("234"));
}

#[test]
fn a_dropped_world_says_goodbye_and_frees_its_link() {
    let link = link_name("goodbye");
    for _ in 0..2 {
        let (mut world, _) = start(Options::new().set_link(&link), &floor());
        let mut watcher = Connection::open(&link).unwrap();
        ask(&mut world, &link, "status").unwrap();
        drop(world);
        assert!(std::iter::from_fn(|| watcher.receive().ok()).any(|it| matches!(it, FromGame::Ended)));
        assert!(Connection::open(&link).is_err());
    }
}

#[test]
fn a_saved_preset_changes_the_running_world_and_a_wrong_one_is_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.yaml");
    let save = |radius: &str| {
        std::fs::write(&path, format!("version: 1\nenemies: {{saw: {{radius: {radius}}}}}\n")).unwrap()
    };
    save("1");
    let (mut world, _) = start(Options::new().add_preset(path.to_str().unwrap()).unwrap(), &floor());
    let saw = world.spawn("saw", [0.0, 5.0, -20.0], BACK).unwrap();
    let mut wait_for = |is_done: &dyn Fn(&World) -> bool| {
        (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            world.step(FRAME).unwrap();
            is_done(&world)
        })
    };
    save("2");
    assert!(wait_for(&|world| world.agent(saw).unwrap().kind.radius == 2.0));
    save("big");
    assert!(wait_for(&|world| world
        .events()
        .iter()
        .any(|it| matches!(it, Event::Warning(text) if text.contains("mine.yaml:2")))));
}

#[test]
fn a_recording_replays_forks_and_goes_on_with_no_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fight.rook");
    let mut geometry = floor();
    geometry.add_obstacle("cart", [5.0, 1.0, -5.0], [2.0; 3], UPRIGHT).unwrap();
    let (mut world, player) = start(Options::new().record_to(&path), &geometry);
    let flyer = world.spawn("flanker", [0.0, 5.0, -20.0], BACK).unwrap();
    world.spawn("rifleman", [4.0, 0.9, -15.0], BACK).unwrap();
    for frame in 0..250 {
        let x = frame as f32 / 25.0;
        world.move_target(player, [x, 0.9, 0.0], AHEAD).unwrap();
        world.move_obstacle("cart", [5.0 - x, 1.0, -5.0], UPRIGHT).unwrap();
        if frame == 100 {
            world.damage(flyer, 5.0, Some(player), None).unwrap();
            world
                .move_agent(
                    flyer,
                    glam::Vec3::from(world.agent(flyer).unwrap().position).map(|it| it + 0.5).into(),
                )
                .unwrap();
        }
        world.step(0.02).unwrap();
    }
    let end = world.agent(flyer).unwrap().position;
    drop(world);

    let mut session =
        Session::of_recording(Recording::read("fight", &path).unwrap(), Setup::plain_settings());
    let place =
        |session: &Session, id: Id| session.world().position_of(rookery_sim::Id(id.0)).unwrap().to_array();
    let command = |session: &mut Session, lines: &str| {
        lines.split("; ").for_each(|line| drop(session.execute(line, Path::new("")).unwrap()))
    };
    command(&mut session, "seek end");
    assert!(session.diverged_at().is_none() && distance(place(&session, flyer), end) < 0.01);
    // An edit that changes nothing leaves the fork as the fight was.
    command(&mut session, "seek 1; set enemies.saw.health 9; step 240");
    assert!(distance(place(&session, flyer), end) < 0.01);
    command(&mut session, "seek 1; set enemies.flanker.flight.max_speed 2; step 240");
    assert!(distance(place(&session, flyer), end) > 1.0 && place(&session, player)[0] > 9.0);
    let last = place(&session, player);
    command(&mut session, "bot ace; step 120");
    assert!(distance(place(&session, player), last) > 1.0);
}
