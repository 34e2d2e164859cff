//! How much more ground the playtester covers than random play, for docs/performance.md.

#[path = "../../space/benches/row.rs"]
mod row;

use rookery_host::Setup;
use rookery_study::playtest::coverage_beside_random_play;
use rookery_study::{Bench, Design};

const TICKS: u64 = 150_000;

fn main() {
    for level in ["canyon", "foundry", "depot", "manor", "gauntlet", "haul"] {
        let design = Design::of(&Setup::of(level.into())).unwrap();
        let [search, random, straight_on] =
            coverage_beside_random_play(&design, TICKS, &Bench::new(None)).unwrap();
        let ratio = search as f64 / random as f64;
        row::row(
            &format!("The playtester on `{level}`"),
            &format!("{search} places"),
            &format!("Random controls: {random}; its own moves with no archive: {straight_on}"),
            &format!("{ratio:.1} and {:.1} times the ground", search as f64 / straight_on as f64),
            "3 times the first",
            ratio >= 3.0,
        );
    }
}
