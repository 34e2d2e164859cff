//! A game in real time, watched over the link as a console watches it.

use super::row::row;
use super::{TOUGH, flags, least, mix};
use rookery_host::live::Game;
use rookery_link::profile::Profile;
use rookery_link::{Connection, FromGame, ToGame};
use std::time::{Duration, Instant};

const LINK: &str = "bench";

fn send(connection: &mut Connection, line: &str) {
    connection.send(&ToGame::Command { line: line.into(), folder: Default::default() }).unwrap();
}

fn ask(line: &str) -> serde_json::Value {
    let mut connection = Connection::open(LINK).unwrap();
    send(&mut connection, line);
    loop {
        if let FromGame::Reply(reply) = connection.receive().unwrap() {
            return reply.unwrap().value;
        }
    }
}

/// The mean of the same 600 ticks each time.
fn mean_tick() -> (f64, ()) {
    for line in ["pause", "restart", "step 300", "resume"] {
        drop(ask(line));
    }
    std::thread::sleep(Duration::from_secs(10));
    (f64::from(serde_json::from_value::<Profile>(ask("profile")).unwrap().mean_us()) / 1e3, ())
}

pub fn measure() {
    let args = flags(&format!("arena {TOUGH} {} --link {LINK}", mix(1000)));
    let mut checkpoint = args.setup.checkpoint(false).unwrap();
    checkpoint.settings.log_filter = "error".into();
    let game = Game::without_window(&args, checkpoint).unwrap();
    let (alone, ()) = least(3, |_| mean_tick());

    let mut watcher = Connection::open(LINK).unwrap();
    let (edits, edits_seen) = crossbeam_channel::unbounded();
    watcher.send(&ToGame::Watch).unwrap();
    let mut editor = watcher.twin().unwrap();
    std::thread::spawn(move || {
        while let Ok(message) = watcher.receive::<FromGame>() {
            if matches!(message, FromGame::Update(update) if update.bundle.is_some()) {
                edits.send(Instant::now()).ok();
            }
        }
    });
    let (watched, ()) = least(3, |_| mean_tick());
    let mut delays = Vec::from_iter((0..21).map(|step| {
        std::thread::sleep(Duration::from_millis(130));
        edits_seen.try_iter().count();
        let began = Instant::now();
        send(&mut editor, &format!("set queries.flank.tests.facing.weight 1.{step:02}1"));
        (edits_seen.recv().unwrap() - began).as_secs_f64() * 1e3
    }));
    delays.sort_by(f64::total_cmp);
    game.stop();
    let more = (watched / alone - 1.0) * 100.0;
    let delay = delays[delays.len() / 2];
    row(
        "A console watching 1,000 enemies",
        &format!("{watched:.2} ms"),
        &format!("None: {alone:.2} ms"),
        &format!("{more:+.0}%, and an edit is back in {delay:.0} ms"),
        "5%; 33 ms",
        more <= 5.0 && delay <= 1e3 / 30.0,
    );
}

/// The simulation's thread answers `peers` between ticks, so the longest wait for that is the longest stall.
pub fn stalls() {
    let args = flags(&format!("arena {TOUGH} {} --link {LINK}", mix(24)));
    let mut checkpoint = args.setup.checkpoint(false).unwrap();
    checkpoint.settings.log_filter = "error".into();
    let game = Game::without_window(&args, checkpoint).unwrap();
    let folder = tempfile::tempdir().unwrap();

    for line in ["pause", "step 36000", "resume"] {
        drop(ask(line));
    }
    let lines = [
        "set player.health 90",
        "undo",
        "spawn walker",
        "preset load hard",
        "preset save FOLDER/mine.yaml",
        "why",
        "lint",
        "map cover",
        "map off",
        "record save FOLDER/fight.rook",
        "restart",
        "level city",
        "place block",
        "level save FOLDER/mine-city.yaml",
        "record open FOLDER/fight.rook",
    ];
    let mut waits = lines.map(|name| {
        let line = name.replace("FOLDER", &folder.path().display().to_string());
        let slow = std::thread::spawn(move || ask(&line));
        let mut longest = Duration::ZERO;
        while !slow.is_finished() {
            let began = Instant::now();
            drop(ask("peers"));
            longest = longest.max(began.elapsed());
            std::thread::sleep(Duration::from_millis(2));
        }
        slow.join().unwrap();
        (longest.as_secs_f64() * 1e3, name.split(" FOLDER").next().unwrap_or_default())
    });
    game.stop();
    waits.sort_by(|a, b| b.0.total_cmp(&a.0));
    let told = waits.map(|(wait, name)| format!("`{name}` {wait:.0} ms"));
    println!("stalls: {}", told.join(", "));
    row(
        &format!("The longest stalls of {} commands, in a ten-minute fight", lines.len()),
        &told[..3].join(", "),
        "A tick: 16.7 ms",
        &format!("{} are inside it", waits.iter().filter(|(wait, _)| *wait < 1e3 / 60.0).count()),
        "Inside it",
        waits[0].0 < 1e3 / 60.0,
    );
}
