//! A seeded storm of all that a designer can do, right and wrong, on every shipped level.
//! `STORM_SEEDS=1..200 STORM_LEVELS=city STORM_GUSTS=300` makes it a long one, and `STORM_ALOUD=1`
//! prints each command. `STORM_STRIDE=1` takes every tunable to its ends.

mod gusts;
mod invariants;

use gusts::Gusts;
use rookery_content::{FileKind, Source};
use rookery_host::{Session, Setup};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

const LEVEL_FILE: &str = "my level.yaml";
const PRESET_FILE: &str = "my preset.yaml";
const PRESET: &str = "version: 1
enemies:
  flanker: {health: 50}
  sniper:
    aim: {telegraph: 0.8}
";

/// Does `work` in a session whose files are in a folder of its own.
fn weather(
    level: &Source,
    seed: u64,
    work: impl FnOnce(&mut Session, &mut Gusts, &Path) -> Result<(), String>,
) -> Result<(), String> {
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| home.path().join(name);
    let files = [(path(LEVEL_FILE), level.text.to_string()), (path(PRESET_FILE), PRESET.to_owned())];
    for (path, text) in &files {
        std::fs::write(path, text).unwrap();
    }
    let [level_name, preset] = [LEVEL_FILE, PRESET_FILE].map(|name| path(name).display().to_string());
    let setup = Setup { seed, preset: vec![preset], ..Setup::of(level_name) };
    let mut session = Session::new(setup.checkpoint(false).unwrap()).unwrap();
    let mut gusts = Gusts::new(seed, home.path(), files);
    let done = catch_unwind(AssertUnwindSafe(|| work(&mut session, &mut gusts, home.path())));
    let fault = done.unwrap_or_else(|panic| Err(format!("panic: {:?}", rookery_host::panic_text(&*panic))));
    fault.map_err(|fault| format!("{} with seed {seed}: {fault}, after\n  {}\n", level.name, gusts.told()))
}

fn storm(level: &Source, seed: u64, length: u32, plant: Plant) -> Result<(), String> {
    weather(level, seed, |session, gusts, home| {
        for _ in 0..length {
            gusts.blow(session)?;
            invariants::are_sound(&(plant.frame)(session.frame(usize::MAX)), session)?;
        }
        invariants::replay_matches(session, home, plant.recording)?;
        invariants::queues_drain(session)
    })
}

/// A fault put in on purpose: in each frame, or in the recording.
#[derive(Clone, Copy)]
struct Plant {
    frame: fn(rookery_sim::view::Frame) -> rookery_sim::view::Frame,
    recording: fn(&Path),
}

const NOTHING: Plant = Plant { frame: |frame| frame, recording: |_| {} };

fn setting(name: &str, default: &str) -> String {
    std::env::var(name).unwrap_or(default.into())
}

#[test]
fn no_storm_breaks_an_invariant() {
    let seeds = setting("STORM_SEEDS", "1..1");
    let only = setting("STORM_LEVELS", "");
    let (first, last) = seeds.split_once("..").expect("STORM_SEEDS is FIRST..LAST");
    let levels = FileKind::Level.shipped();
    let gusts = setting("STORM_GUSTS", "60").parse().unwrap();
    let levels = || (0..).zip(&levels).filter(|(_, level)| only.is_empty() || only.contains(&level.name));
    let faults = (first.parse::<u64>().unwrap()..=last.parse().unwrap())
        .flat_map(|seed| levels().map(move |(index, level)| (level, seed * 100 + index)))
        .filter_map(|(level, seed)| storm(level, seed, gusts, NOTHING).err())
        .inspect(|fault| eprintln!("{fault}"));
    assert_eq!(faults.count(), 0);
}

/// Each level, with the sections that matter in it.
const SECTIONS: [(&str, &str); 6] = [
    ("arena", "player enemies patterns queries trees frames bots director paths encounter"),
    ("outpost", "survival"),
    ("city", "city physics enemies.car enemies.citizen enemies.support enemies.attack"),
    ("haul", "haul player.truck"),
    ("pitch", "pitch enemies.home"),
    ("gauntlet", "gauntlet player.runner"),
];

#[test]
fn no_tunable_breaks_an_invariant_at_either_end_of_its_range() {
    let (stride, only): (usize, _) =
        (setting("STORM_STRIDE", "100").parse().unwrap(), setting("STORM_LEVELS", ""));
    let mut faults = 0;
    for (name, sections) in SECTIONS.into_iter().filter(|it| only.is_empty() || only.contains(it.0)) {
        let level = Source::find(FileKind::Level, name, "".as_ref()).unwrap();
        let stack = rookery_modes::load(rookery_content::Bundle::of(level.clone())).unwrap();
        let tunables = sections.split(' ').flat_map(|section| stack.tunables_at(section));
        let mut lines = tunables.flat_map(|it| gusts::to_its_ends(&it)).step_by(stride).peekable();
        while lines.peek().is_some() {
            let sweep = weather(&level, 1, |session, gusts, _| {
                gusts.run(session, "step 120")?;
                lines.try_for_each(|line| {
                    gusts.forget();
                    gusts.run(session, &line)?;
                    gusts.play(session, 180)?;
                    invariants::are_sound(&session.frame(usize::MAX), session)?;
                    ["reset all", "restart", "step 120"]
                        .into_iter()
                        .try_for_each(|line| gusts.run(session, line))
                })
            });
            faults += sweep.inspect_err(|fault| eprintln!("{fault}")).is_err() as u32;
        }
    }
    assert_eq!(faults, 0);
}

#[test]
fn a_storm_finds_each_fault_that_is_planted() {
    let range = Source::find(FileKind::Level, "range", "".as_ref()).unwrap();
    let found = |plant| storm(&range, 1, 10, plant).unwrap_err();
    fn moved(mut frame: rookery_sim::view::Frame, by: f32) -> rookery_sim::view::Frame {
        for body in &mut frame.bodies {
            body.position.x += by;
        }
        frame
    }
    assert!(found(Plant { frame: |frame| moved(frame, f32::NAN), ..NOTHING }).contains("not finite"));
    assert!(found(Plant { frame: |frame| moved(frame, 1e4), ..NOTHING }).contains("outside the world"));
    assert!(found(Plant { frame: |_| panic!("planted"), ..NOTHING }).contains("planted"));
    let with_another_seed: fn(&Path) = |path| {
        let mut text = String::new();
        let mut unpacker = flate2::read::MultiGzDecoder::new(std::fs::File::open(path).unwrap());
        std::io::Read::read_to_string(&mut unpacker, &mut text).unwrap();
        let mut packer =
            flate2::write::GzEncoder::new(std::fs::File::create(path).unwrap(), Default::default());
        std::io::Write::write_all(&mut packer, text.replacen("\"seed\":", "\"seed\":1", 1).as_bytes())
            .unwrap();
    };
    assert!(found(Plant { recording: with_another_seed, ..NOTHING }).contains("replay"));
}
