//! A playtest's findings: in words, and as JSON and JUnit.

use super::explorer::Explorer;
use super::flaw::Flaw;
use super::take::Subject;
use crate::fight::Bench;
use crate::report::Report;
use anyhow::{Context, ensure};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use rookery_content::accepted::FlawKind;
use rookery_content::files::whole::{Output, backup_note, write_text};
use rookery_content::text::count;
use rookery_sim::survey::HeatMap;
use serde_json::{Value, json};
use std::path::Path;

const FORMAT_VERSION: u32 = 1;
pub const JUNIT: Output =
    Output { noun: "an XML report", starts: b"<?xml", mark: "name=\"rookery playtest\"" };
/// A search that was still finding more than this share of its places in its last quarter has not seen the whole level.
const SETTLED: f64 = 0.05;

/// What the console shows on its map.
#[derive(Clone, Debug)]
pub struct Playtested {
    pub flaws: Vec<Flaw>,
    pub coverage: HeatMap,
    pub level_hash: u64,
}

fn earlier_results(folder: &Path) -> Option<Value> {
    let old: Value = serde_json::from_slice(&std::fs::read(folder.join("results.json")).ok()?).ok()?;
    old["coverage"].is_object().then_some(old)
}

/// They would outlive the flaws that they show.
fn remove_earlier_recordings(folder: &Path) {
    let Some(old) = earlier_results(folder) else { return };
    let findings = ["findings", "accepted"].into_iter().filter_map(|list| old[list].as_array()).flatten();
    for name in findings.filter_map(|it| Path::new(it["recording"].as_str()?).file_name()) {
        if Path::new(name).extension().is_some_and(|it| it == "rook") {
            std::fs::remove_file(folder.join(name)).ok();
        }
    }
}

/// Only an earlier playtest is written over.
pub fn require_free(folder: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write in {}", folder.display()))?;
    let is_ours = earlier_results(folder).is_some();
    let taken =
        ["results.json", "report.html", "study.json"].into_iter().find(|name| folder.join(name).exists());
    ensure!(
        is_ours || taken.is_none(),
        "{} holds a {} that is no playtest's; give another --out",
        folder.display(),
        taken.unwrap_or_default()
    );
    Ok(())
}

pub fn write(
    subject: &Subject,
    explorer: &Explorer,
    flaws: Vec<Flaw>,
    (folder, junit): (&Path, Option<&Path>),
    bench: &Bench,
) -> anyhow::Result<(Report, Playtested)> {
    let folder = std::path::absolute(folder)?;
    remove_earlier_recordings(&folder);
    let numbered = Vec::from_iter((1..).zip(&flaws));
    let flaws = bench.each(&numbered, |(number, flaw)| {
        let stem = format!("{number}-{}", flaw.kind.word());
        let mut path = folder.join(format!("{stem}.rook"));
        // What is there is the user's.
        for copy in 2.. {
            if path.symlink_metadata().is_err() {
                break;
            }
            path = folder.join(format!("{stem}-{copy}.rook"));
        }
        flaw.recorded(subject, &path)
    })?;
    let flaws = flaws.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
    let (accepted, found): (Vec<_>, Vec<_>) = flaws.iter().partition(|flaw| flaw.reason.is_some());
    let level = subject.stack.bundle().level.title();
    let is_settled = explorer.growth(0.25) <= SETTLED;

    let mut report = Report::new(&format!(
        "Playtest of {level}, seed {}: {}",
        subject.seed,
        count(found.len(), "finding")
    ));
    report.holds = found.is_empty();
    report.findings =
        found.iter().map(|flaw| format!("{flaw:?}\n  rookery {}", flaw.recording.display())).collect();
    report.findings.extend(
        accepted
            .iter()
            .map(|flaw| format!("accepted {}: {}", flaw.title(), flaw.reason.as_deref().unwrap_or_default())),
    );
    for (name, entry) in &subject.stack.level().accepted {
        if !flaws.iter().any(|flaw| entry.covers(flaw.kind, flaw.position)) {
            report.findings.push(format!("`accepted.{name}` matches nothing that this search found."));
        }
    }
    let has_a_mode = subject.first().state.modes.in_play().next().is_some();
    if !has_a_mode
        && subject.first().enemies().next().is_none()
        && subject.stack.tuning().encounter.kinds().is_empty()
    {
        report
            .findings
            .push("There are no enemies, so only the level itself was tried; --spawn adds some.".into());
    }
    report.method = format!(
        "In {:.0} minutes of play it reached {} places, about {:.1} m apart, and {}.",
        rookery_sim::seconds(explorer.ticks) / 60.0,
        explorer.places(),
        explorer.cell_size.x,
        if is_settled {
            "had almost stopped finding more; a small gap may still take more --effort"
        } else {
            "was still finding more; raise --effort to go on"
        }
    );
    let coverage = json!({"cells": explorer.places(), "cell_size": explorer.cell_size, "ticks": explorer.ticks, "settled": is_settled});
    report.json = json!({"version": FORMAT_VERSION, "level": level, "seed": subject.seed, "findings": found, "accepted": accepted, "coverage": coverage});
    if let Some(path) = junit {
        let kept = JUNIT.write(path, as_junit(level, &flaws)?.as_bytes())?;
        report.asides.push(format!("Wrote {}{}.", path.display(), backup_note(kept.as_deref())));
    }
    let coverage = explorer.coverage();
    let playtested = Playtested { flaws, coverage, level_hash: subject.stack.level().hash };
    write_text(&folder.join("report.html"), &super::page::page(&report, &playtested, subject.first()))
        .and_then(|()| write_text(&folder.join("results.json"), &format!("{:#}\n", report.json)))
        .with_context(|| format!("cannot write the report in {}", folder.display()))?;
    report.asides.push(format!("The pictures are in {}.", folder.join("report.html").display()));
    Ok((report, playtested))
}

/// One test for each kind of flaw.
fn as_junit(level: &str, flaws: &[Flaw]) -> anyhow::Result<String> {
    let mut suite = TestSuite::new(level);
    for kind in FlawKind::ALL {
        let found = Vec::from_iter(
            flaws.iter().filter(|it| it.kind == *kind && it.reason.is_none()).map(|it| format!("{it:?}")),
        );
        let mut status = if found.is_empty() {
            TestCaseStatus::success()
        } else {
            TestCaseStatus::non_success(NonSuccessKind::Failure)
        };
        status.set_message(found.join("\n"));
        let mut test = TestCase::new(format!("no {}", kind.word()), status);
        test.set_classname(level);
        let accepted = flaws
            .iter()
            .filter(|it| it.kind == *kind)
            .filter_map(|it| Some((it.title(), it.reason.as_ref()?)));
        test.set_system_out(String::from_iter(
            accepted.map(|(title, reason)| format!("accepted {title}: {reason}\n")),
        ));
        suite.add_test_case(test);
    }
    Ok(quick_junit::Report::new("rookery playtest").add_test_suite(suite).to_string()?)
}
