//! What rewinding and recording cost, in ten-minute fights. `scripts/bench` runs it.

use clap::Parser;
use rand::{Rng, SeedableRng};
use rookery_host::{Destination, Session, Setup};
use std::path::Path;
use std::time::Instant;

const MINUTES: u64 = 10;
const TICKS: u64 = MINUTES * 3600;
const SEEKS: usize = 200;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    setup: Setup,
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

/// The played fight, and its mean tick in milliseconds.
fn play(level: &str, mix: &str, file: Option<&Path>) -> (Session, f64) {
    let flags =
        format!("bench {level} --spawn {mix} --bot evader --set player.invulnerable=true --threads 1");
    let mut session =
        Session::new(Flags::parse_from(flags.split(' ')).setup.checkpoint(false).unwrap()).unwrap();
    if let Some(file) = &file {
        session.record_to(Destination::File(file.into())).unwrap();
    }
    let took = milliseconds(|| (0..TICKS).for_each(|_| session.tick()));
    (session, took / TICKS as f64)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let every_kind = "turret=3,pylon=3,sniper=3,mortar=3,flanker=3,walker=3,saw=3,rammer=3";
    for (level, mix) in [
        ("arena", "flanker=12,sniper=6,saw=6"),
        ("arena", every_kind),
        ("foundry", every_kind),
        ("arena", "flanker=26,sniper=12,saw=12"),
        ("city", "attack=2"),
    ] {
        let file = folder.path().join("fight.rook");
        let plain = play(level, mix, None).1;
        let (mut session, recorded) = play(level, mix, Some(&file));
        let mut chance = rand_pcg::Pcg32::seed_from_u64(1);
        let mut seeks =
            Vec::from_iter((0..SEEKS).map(|_| milliseconds(|| session.seek(chance.random_range(0..TICKS)))));
        seeks.sort_by(f64::total_cmp);
        let history =
            session.execute("status", folder.path()).unwrap().value["history_bytes"].as_f64().unwrap();
        let save = milliseconds(|| drop(session.execute("record save copy.rook", folder.path()).unwrap()));
        println!(
            "{level} {mix}: seek median {:.1} ms, worst {:.1} ms; history {:.0} MB; recording {:.3} ms a tick, {:.2} MB a minute; save {:.1} s",
            seeks[SEEKS / 2],
            seeks[SEEKS - 1],
            history / 1e6,
            recorded - plain,
            file.metadata().unwrap().len() as f64 / 1e6 / MINUTES as f64,
            save / 1000.0,
        );
    }
}
