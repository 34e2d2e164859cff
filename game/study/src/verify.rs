//! Holds a design to the claims in a file.

use crate::fight::Bench;
use crate::plan::{Design, Plan, Question, Shard};
use crate::report::{Chart, Report, Row, figure};
use crate::stats::{Moments, RISK, Values};
use crate::store::{self, Store};
use crate::tally::{self, Tally};
use anyhow::Context;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use rookery_content::claims::{Claim, Judged};
use rookery_content::files::whole::{Output, backup_note};
use rookery_content::layers::claims_in;
use rookery_content::source::DEFAULT_LEVEL;
use rookery_content::{FileKind, Problem, Problems, Source, Stack, overlay};
use rookery_host::{HEADLESS_BOT, LevelArgs, Setup};
use rookery_sim::metrics::Scale;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const JUNIT: Output = Output { noun: "an XML report", starts: b"<?xml", mark: "name=\"rookery verify\"" };
const SHIPPED: &str = include_str!("../../../tests/balance.yaml");

#[derive(clap::Args, Clone, Debug)]
pub struct Verify {
    /// Files of claims, or levels that have some; with none, all the shipped ones
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the results as JUnit XML too
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

/// What each claim measured, by its file and its name.
type Measured = BTreeMap<(String, String), Measures>;

struct Measures {
    scale: Scale,
    by_seed: BTreeMap<u64, f64>,
}

struct Case {
    file: String,
    name: String,
    claim: Claim,
    setup: Setup,
    plan: Plan,
    source: Source,
    /// It is a claim with its `fails_with`, so all is well if it is out of bounds.
    must_fail: bool,
}

/// Files that a claim names are beside its own.
fn setup_of(claim: &Claim, source: &Source) -> Setup {
    let file = &source.name;
    let own = if source.kind() == Ok(FileKind::Level) { file } else { DEFAULT_LEVEL };
    let place =
        |kind: FileKind, name: &String| match kind.shipped().iter().any(|shipped| shipped.name == *name) {
            true => name.clone(),
            false => Path::new(file).with_file_name(name).display().to_string(),
        };
    Setup {
        place: LevelArgs {
            level: claim.level.as_ref().map_or(own.to_owned(), |name| place(FileKind::Level, name)),
            mesh: Default::default(),
        },
        preset: claim.presets.iter().map(|name| place(FileKind::Preset, name)).collect(),
        set: claim.set.clone(),
        spawn: claim.spawn.clone(),
        side: None,
        seed: claim.seed.into(),
        bot: Some(claim.bot.clone()),
        threads: None,
    }
}

/// A claim, and then its twin with its mechanism switched off.
fn with_its_twin((name, claim): (String, Claim)) -> impl Iterator<Item = (String, Claim, bool)> {
    let twin = Claim { set: [&claim.set[..], &claim.fails_with].concat(), ..claim.clone() };
    let twin = (!claim.fails_with.is_empty()).then(|| (name.clone(), twin, true));
    [(name, claim, false)].into_iter().chain(twin)
}

impl Case {
    fn label(&self) -> String {
        if self.must_fail { format!("{}, switched off", self.name) } else { self.name.clone() }
    }
    fn blame(source: &Source, name: &str, error: anyhow::Error) -> Problems {
        source
            .locate(Problem::new(format!("{error:#}"), "mend this claim").at(format!("claims.{name}")).into())
    }

    fn measures(&self, store: &Store, tallies: &[Tally]) -> anyhow::Result<Measures> {
        let Claim { metric, per, .. } = &self.claim;
        // What is switched off may leave no trace, and the claim itself has shown that the name is right.
        tally::metrics(
            tallies,
            &Vec::from_iter([metric].into_iter().chain(per).filter(|_| !self.must_fail).cloned()),
        )?;
        let mut by_seed = BTreeMap::new();
        for run in store.plan.runs_of(0) {
            let run = store.run(run)?;
            let divisor = per.as_ref().map_or(Some(1.0), |per| tally::value(tallies, &run, per));
            if let Some((value, divisor)) =
                tally::value(tallies, &run, metric).zip(divisor.filter(|it| *it != 0.0))
            {
                by_seed.insert(run.seed, value / divisor);
            }
        }
        Ok(Measures {
            scale: if per.is_some() { Scale::Amount } else { rookery_modes::metrics().scale_of(metric) },
            by_seed,
        })
    }

    fn command(&self, seed: u64) -> String {
        let setup = &self.setup;
        let numbers = [seed.to_string(), self.claim.seconds.to_string()];
        let flags = (setup.preset.iter().map(|it| ("--preset", it)))
            .chain(setup.set.iter().map(|it| ("--set", it)))
            .chain(setup.spawn.iter().map(|it| ("--spawn", it)))
            .chain([("--bot", &self.claim.bot), ("--seed", &numbers[0]), ("--seconds", &numbers[1])]);
        let words = ["rookery", "run", &setup.place.level]
            .into_iter()
            .chain(flags.flat_map(|(flag, value)| [flag, value]));
        shlex::try_join(words.chain(["--record", "failure.rook"])).unwrap_or_default()
    }

    /// Its row, and why it fails if it does, with the seed that shows that best.
    fn judge(&self, store: &Store, earlier: &mut Measured) -> anyhow::Result<(Row, Option<(String, u64)>)> {
        let claim = &self.claim;
        let tallies = Tally::all(store)?;

        let [low, high] =
            [claim.at_least.unwrap_or(f64::NEG_INFINITY), claim.at_most.unwrap_or(f64::INFINITY)];
        let own = self.measures(store, &tallies)?;
        let mut by_seed = own.by_seed.clone();
        let mut values = Values::Plain(own.scale);
        if let Some(base) = claim.minus.clone().and_then(|name| earlier.get(&(self.file.clone(), name))) {
            by_seed.retain(|seed, value| base.by_seed.get(seed).inspect(|base| *value -= *base).is_some());
            values = Values::Paired(if base.scale > own.scale { base.scale } else { own.scale });
        }
        earlier.insert((self.file.clone(), self.label()), own);
        let estimate = Moments::from_iter(by_seed.values().copied()).estimate(values, RISK);
        // The lowest and the highest, each with its seed.
        let ends = [1.0, -1.0].map(|sign: f64| {
            let end = by_seed.iter().min_by(|a, b| (a.1 * sign).total_cmp(&(b.1 * sign)));
            end.map_or((0.0, self.setup.seed), |(seed, value)| (*value, *seed))
        });
        let (what, [least, most]) = match claim.judged {
            Judged::Mean => ("its mean is", [estimate.mean; 2]),
            Judged::Interval => (
                "its interval reaches",
                [estimate.low.unwrap_or(f64::NEG_INFINITY), estimate.high.unwrap_or(f64::INFINITY)],
            ),
            Judged::Every => ("one run has", ends.map(|end| end.0)),
        };
        let failure = match tallies[0].panics.first() {
            Some((_, seed, cause)) => Some((format!("a run panicked: {cause}"), *seed)),
            None if by_seed.is_empty() => Some(("no run could measure it".into(), self.setup.seed)),
            None if least < low => Some((format!("{what} {}, under {low}", figure(least)), ends[0].1)),
            None if most > high => Some((format!("{what} {}, over {high}", figure(most)), ends[1].1)),
            None => None,
        };
        let is_out_of_bounds = failure.is_some() && tallies[0].panics.is_empty();
        let failure = match failure {
            None if self.must_fail => {
                Some((format!("it still holds with {}", claim.fails_with.join(", ")), self.setup.seed))
            }
            _ => failure.filter(|_| !(self.must_fail && is_out_of_bounds)),
        };
        let bounds = [
            claim.at_least.map(|it| format!("at least {it}")),
            claim.at_most.map(|it| format!("at most {it}")),
        ];
        let bounds = Vec::from_iter(bounds.into_iter().flatten()).join(", ");
        let is_sure = claim.judged == Judged::Every
            || estimate.low.is_some_and(|it| it >= low) && estimate.high.is_some_and(|it| it <= high);
        let verdict = if failure.is_some() {
            "FAILS"
        } else if self.must_fail {
            "misses, as it should"
        } else if is_sure {
            "holds"
        } else {
            "holds, narrowly"
        };
        let row = Row::new(self.label(), estimate).of(store, 0, &claim.metric);
        Ok((
            Row {
                note: format!("{verdict}: {bounds}"),
                is_marked: failure.is_some(),
                band: Some([low, high]),
                ..row
            },
            failure,
        ))
    }
}

impl Verify {
    /// Claims about the level of `edited` are judged with its live edits.
    fn cases(&self, edited: Option<&Stack>) -> anyhow::Result<Vec<Case>> {
        let levels = FileKind::Level.shipped();
        let find = |path: &PathBuf| match levels.iter().find(|level| *path == *level.name && !path.exists()) {
            Some(level) => Ok(level.clone()),
            None => Source::read(&path.display().to_string(), path),
        };
        let mut sources = self.files.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        if self.files.is_empty() {
            sources.push(Source { name: "balance.yaml".into(), path: None, text: SHIPPED.into() });
            sources.extend(levels.into_iter().filter(|level| claims_in(level).is_ok()));
        }
        let mut cases = Vec::new();
        for source in sources {
            for (name, claim, must_fail) in claims_in(&source)?.claims.into_iter().flat_map(with_its_twin) {
                let setup = setup_of(&claim, &source);
                let plan = || {
                    let is_earlier = |other: &String| {
                        cases.iter().any(|it: &Case| it.file == source.name && it.name == *other)
                    };
                    anyhow::ensure!(
                        claim.minus.as_ref().is_none_or(is_earlier),
                        "`minus` names no earlier claim of this file"
                    );
                    let mut design = Design::of(&setup)?;
                    if let Some(edited) = edited {
                        let is_its_level = edited.bundle().level.text == design.stack.bundle().level.text;
                        let mut changes = edited.edits();
                        let modes = edited.vocabulary().sections.iter().map(|entry| entry.about.key);
                        let of_one_level = Vec::from_iter(modes.chain(["level", "encounter"]));
                        changes.retain(|it| {
                            is_its_level && claim.spawn.is_none()
                                || !of_one_level.iter().any(|own| overlay::is_within(&it.path, own))
                        });
                        design.stack = design.stack.with_changes(&changes)?;
                    }
                    let mut plan =
                        Plan::new(Question::Sweep, &design, claim.seeds.into(), claim.seconds, Vec::new());
                    plan.add(Default::default(), &design, HEADLESS_BOT).map(|()| plan)
                };
                let plan = plan().map_err(|error| Case::blame(&source, &name, error))?;
                cases.push(Case {
                    file: source.name.clone(),
                    name,
                    claim,
                    setup,
                    plan,
                    source: source.clone(),
                    must_fail,
                });
            }
        }
        Ok(cases)
    }

    pub fn run(&self, edited: Option<&Stack>, bench: &Bench) -> anyhow::Result<Report> {
        self.junit.iter().try_for_each(|path| JUNIT.require_writable(path))?;
        let cases = self.cases(edited)?;
        let plans = serde_json::to_string(&Vec::from_iter(cases.iter().map(|case| &case.plan)))?;
        let folder = store::Folder::own(&format!("{plans}{}", std::process::id()))?;
        let mut suites = Vec::<TestSuite>::new();
        bench.expect(cases.iter().map(|case| case.plan.runs()).sum());
        let mut report = Report::new("Claims");
        let mut rows = Vec::new();
        let mut listed = Vec::new();
        let mut measured = Measured::new();
        for (index, case) in cases.iter().enumerate() {
            // Claims about the same fights share them.
            let first =
                cases.iter().position(|other| other.plan.difference(&case.plan).is_none()).unwrap_or(index);
            let mut store =
                Store::create(folder.path.join(first.to_string()), case.plan.clone(), Shard::WHOLE)?;
            let had = store.fill(Shard::WHOLE, bench)?;
            bench.done.fetch_add(had as u64, std::sync::atomic::Ordering::Relaxed);
            let (row, failure) = case
                .judge(&store, &mut measured)
                .map_err(|error| Case::blame(&case.source, &case.name, error))?;

            let mut status = failure.as_ref().map_or_else(TestCaseStatus::success, |_| {
                TestCaseStatus::non_success(NonSuccessKind::Failure)
            });
            if let Some((why, seed)) = &failure {
                let told = format!(
                    "{} fails: {why}. {}\n  Seed {seed} shows it: {}",
                    case.label(),
                    case.claim.says,
                    case.command(*seed)
                );
                status.set_message(why.as_str()).set_description(told.as_str());
                report.findings.extend(told.lines().map(String::from));
            }
            suites.extend(
                suites
                    .last()
                    .is_none_or(|suite| *suite.name != *case.file)
                    .then(|| TestSuite::new(case.file.as_str())),
            );
            let mut test = TestCase::new(case.label(), status);
            test.set_classname(case.file.as_str()).set_system_out(format!(
                "{}: {}",
                figure(row.estimate.mean),
                row.note
            ));
            suites.last_mut().context("it was just added")?.add_test_case(test);
            let replay =
                failure.map(|(why, seed)| json!({"why": why, "seed": seed, "command": case.command(seed)}));
            listed.push(json!({"file": case.file, "name": case.label(), "says": case.claim.says, "holds": !row.is_marked, "measured": row.estimate, "failure": replay}));
            rows.push(row);
        }
        if let Some(path) = &self.junit {
            let xml = quick_junit::Report::new("rookery verify").add_test_suites(suites).to_string()?;
            if let Some(kept) = JUNIT.write(path, xml.as_bytes())? {
                report.asides.push(format!("Wrote {}{}.", path.display(), backup_note(Some(&kept))));
            }
        }
        let held = rows.iter().filter(|row| !row.is_marked).count();
        report.title = format!("{held} of {} claims hold", rows.len());
        report.holds = held == rows.len();
        report.json = json!({"holds": report.holds, "claims": listed});
        report.charts.push(Chart { has_one_scale: false, ..Chart::new("claims", "claim", rows) });
        report.method =
            "Intervals are 95%. A claim holds narrowly where its interval crosses a bound.".into();
        report.write(folder.path.clone(), None)?;
        Ok(report)
    }
}
