//! Searches for ways to break an encounter, with the player's own inputs.

mod clips;
mod explorer;
mod flaw;
mod hands;
mod page;
mod refuges;
mod report;
mod stall;
mod take;
mod testimony;
mod traps;
mod vigil;

pub use flaw::Flaw;
pub use report::Playtested;

use crate::fight::Bench;
use crate::plan::Design;
use crate::report::Report;
use crate::store::Folder;
use clips::Limits;
use explorer::{Explorer, Sighting};
use flaw::clusters;
use rookery_content::accepted::FlawKind;
use rookery_sim::ticks;
use std::path::PathBuf;
use take::{Subject, Take};

/// For each unit of effort.
const SEARCH_TICKS: usize = 150_000;
const VIGILS: usize = 40;
const FEWEST_VIGILS: usize = 8;

/// The progress bar's steps for one of its vigils, and for one round of the search.
const TICKS_IN_A_STEP: u64 = 220;
/// Findings are one if they are closer than this, or than this share of the level's width.
const APART: (f32, f32) = (8.0, 0.2);
const CLIP_TRIES: usize = 4;
const RUN_UP: f32 = 4.0;

#[derive(clap::Args, Clone, Debug)]
pub struct Playtest {
    /// How long to search. The time that it takes grows with this
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..=1000))]
    effort: u64,
    /// The folder for the report and the recordings
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the findings as JUnit XML too
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Playtest {
    pub fn run(&self, design: &Design, bench: &Bench) -> anyhow::Result<(Report, Playtested)> {
        self.junit.iter().try_for_each(|path| report::JUNIT.require_writable(path))?;
        let subject = &Subject::of(&design.stack, design.first_seed)?;
        let folder = Folder::given_or_own(self.out.clone(), &format!("playtest {}", std::process::id()))?;
        report::require_free(&folder.path)?;
        let search_ticks = self.effort * subject.share_of(SEARCH_TICKS) as u64;
        let vigils = subject.share_of(VIGILS * self.effort as usize).max(FEWEST_VIGILS);
        bench.expect(search_ticks / TICKS_IN_A_STEP + vigils as u64);

        let limits = Limits::of(subject);
        let mut explorer = Explorer::from(subject, limits, subject.start(subject.seed), subject.seed);
        while explorer.ticks < search_ticks {
            explorer.play_a_round(bench)?;
        }
        let explorer = &explorer;
        let apart = (subject.first().geometry.bounds.size().max_element() * APART.1).max(APART.0);
        let mut flaws = refuges::Refuges { subject, explorer, bench, apart }.find(vigils)?;
        let groups = clusters(Vec::from_iter(&explorer.clips), |it| it.place, |a, b| a.distance(b) <= apart);
        flaws.extend(
            bench.each(&groups, |group| confirm_a_clip(subject, limits, group))?.into_iter().flatten(),
        );
        flaws.extend(traps::Traps { subject, limits, explorer, bench }.find()?);
        flaws.extend(stall::Stall { subject, explorer, bench }.find()?);

        flaws.sort_by_key(|flaw| flaw.kind as u8);
        for flaw in &mut flaws {
            let mut accepted = subject.stack.level().accepted.values();
            flaw.reason = accepted.find(|it| it.covers(flaw.kind, flaw.position)).map(|it| it.reason.clone());
        }
        report::write(subject, explorer, flaws, (&folder.path, self.junit.as_deref()), bench)
    }
}

/// On another seed, by the same inputs: from the start, or else from a little before.
fn confirm_a_clip(subject: &Subject, limits: Limits, group: &[&Sighting]) -> Option<Flaw> {
    let mut soonest = group.to_vec();
    soonest.sort_by_key(|it| it.trail.end);
    let happens_again = |sighting: &Sighting, seed: u64| {
        let mut run_up = sighting.trail.clone();
        run_up.end = run_up.end.saturating_sub(ticks(RUN_UP));
        let mut put_there = subject.replay(seed, &run_up);
        let place = subject.replay(subject.seed, &run_up).place();
        if put_there.place().distance(place) > 0.01 {
            put_there.put(place);
        }
        let mut lookout = limits.lookout(&put_there);
        let mut has_clipped = false;
        put_there.follow(&sighting.trail, |take: &Take| has_clipped |= lookout.check(take).is_some());
        // A little more time, for a fall.
        has_clipped
            || (0..ticks(1.0)).any(|_| {
                put_there.step();
                lookout.check(&put_there).is_some()
            })
    };
    let found = soonest
        .into_iter()
        .take(CLIP_TRIES)
        .find(|it| subject.other_seeds().into_iter().any(|seed| happens_again(it, seed)))?;
    let flaw = Flaw::new(
        FlawKind::Clip,
        found.place,
        found.clip.says().into(),
        found.trail.clone(),
        found.trail.end,
    );
    Some(flaw.over(group.iter().map(|it| it.place)))
}

/// How many places are reached in so many ticks: by the search, by random controls, and by the search's own moves with no going back.
pub fn coverage_beside_random_play(design: &Design, ticks: u64, bench: &Bench) -> anyhow::Result<[usize; 3]> {
    let subject = Subject::of(&design.stack, design.first_seed)?;
    let explorer =
        || Explorer::from(&subject, Limits::of(&subject), subject.start(subject.seed), subject.seed);
    let mut search = explorer();
    while search.ticks < ticks {
        search.play_a_round(bench)?;
    }
    let straight_on = bench.each(&[hands::Whim::blind, hands::Whim::of], |whim| {
        let mut player = explorer();
        player.whim = *whim;
        let mut take = None;
        while player.ticks < search.ticks {
            take = player.wander(take.unwrap_or_else(|| subject.start(subject.seed)));
        }
        player.places()
    })?;
    Ok([search.places(), straight_on[0], straight_on[1]])
}
