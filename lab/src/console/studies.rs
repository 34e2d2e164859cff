//! Runs a study in the background, on the game's set-up and its unsaved edits.

use super::app::{App, Pane, Request, View};
use super::keys::Action;
use clap::Parser;
use rookery_link::Answer;
use rookery_link::log::Level;
use rookery_study::export::Export;
use rookery_study::playtest::Playtested;
use rookery_study::{Bench, Compare, Design, Fights, Pick, Playtest, Report, Sweep, Synergy, Tune, Verify};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

/// For completion. Each has the flags of the command of that name, less the set-up.
pub const FORMS: [(&str, &str); 8] = [
    ("playtest [--effort|--out]", "Search for ways to break the encounter, and show them in the Level view"),
    (
        "sweep [--vary|--seeds|--seconds|--metric|--out]",
        "Play every combination of some values, such as --vary bot=novice,ace",
    ),
    (
        "compare [P] [P] [--explain]",
        "Compare two presets, or with none the game without and with its live edits",
    ),
    ("synergy [--kinds|--count|--seeds|--metric]", "Find the pairs of kinds that do more harm together"),
    ("tune --target|--move", "Search for values that meet targets, and write them as a preset"),
    ("verify [FILE]", "Check claims, with the live edits"),
    (
        "export [--units|--out|--gltf]",
        "Write the tuning for another engine, by default to the folder export, or the level",
    ),
    ("open worst|median|best|seed=", "Open a run of the Study view's row in the window"),
];

#[derive(Parser)]
#[command(name = ":", no_binary_name = true, color = clap::ColorChoice::Never)]
pub struct Line {
    #[command(subcommand)]
    study: Study,
    /// Who flies, in place of the game's bot
    #[arg(long, global = true, value_name = "NAME")]
    bot: Option<String>,
    /// The first seed
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(clap::Subcommand)]
pub enum Study {
    /// Play every combination of some values
    Sweep(Sweep),
    /// Compare two presets, or the game without and with its live edits
    Compare {
        #[arg(num_args = 2, value_names = ["A", "B"])]
        presets: Vec<String>,
        #[command(flatten)]
        study: Compare,
    },
    /// Find the pairs of kinds that do more harm together
    Synergy(Synergy),
    /// Search for values that meet targets
    Tune(Tune),
    /// Search for ways to break the encounter
    Playtest(Playtest),
    /// Check claims, with the live edits
    Verify(Verify),
    /// Write the tuning for another engine
    Export(Export),
    /// Open a run of the Study view's row
    Open { run: Pick },
}

pub struct Job {
    pub study: Study,
    pub design: Design,
    /// Of the row that the cursor is on.
    pub fights: Option<Fights>,
    pub bench: Arc<Bench>,
}

pub enum Finding {
    Report(Box<Report>),
    Playtest(Box<(Report, Playtested)>),
    Recording(PathBuf, String),
    News(String),
}

impl Line {
    /// `None` for a line that is the game's to answer.
    pub fn of(line: &str) -> Option<Result<Self, String>> {
        let name = line.split_whitespace().next()?;
        FORMS.iter().find(|(form, _)| form.split(' ').next() == Some(name))?;
        let words = shlex::split(line).ok_or("a quote is not closed".to_owned());
        Some(words.and_then(|words| Self::try_parse_from(words).map_err(|error| error.to_string())))
    }
}

impl Job {
    pub fn run(self) -> Result<Finding, String> {
        let Self { study, design, fights, bench } = self;
        let report = |report: Report| Finding::Report(report.into());
        let found = match study {
            Study::Sweep(study) => study.run(&design, &bench).map(report),
            Study::Compare { presets, study } => study
                .run(presets.first_chunk().map(|pair| pair.each_ref().map(String::as_str)), &design, &bench)
                .map(report),
            Study::Synergy(study) => study.run(&design, &bench).map(report),
            Study::Playtest(study) => study.run(&design, &bench).map(|found| Finding::Playtest(found.into())),
            Study::Tune(study) => study.run(&design, &bench).map(report),
            Study::Verify(study) => study.run(Some(&design.stack), &bench).map(report),
            Study::Export(Export { gltf: Some(file), .. }) => {
                rookery_study::export::write_level(&design.stack, &file).map(Finding::News)
            }
            Study::Export(study) => {
                let folder = study.out.clone().unwrap_or("export".into());
                study.of(&design.stack).and_then(|export| Export::write(&export, &folder)).map(Finding::News)
            }
            Study::Open { run } => {
                let fights = fights.ok_or("no study is on show; run one, and choose its row")?;
                fights.record(run).map(|(file, which)| Finding::Recording(file, which))
            }
        };
        found.map_err(|error| format!("{error:#}"))
    }
}

impl App {
    pub(super) fn begin_study(&mut self, line: String, parsed: Result<Line, String>) {
        let design = self.model.design().ok_or("the game has not started".to_owned());
        let design = design.and_then(|design| match self.study.running {
            Some(_) => Err("a study is running; x in the Study view stops it".into()),
            None => Ok(design),
        });
        let (Line { study, bot, seed }, mut design) = match parsed.and_then(|parsed| Ok((parsed, design?))) {
            Ok(both) => both,
            Err(why) => return self.show_reply(Some(line), Err(why.trim().into())),
        };
        // Synergy has its own bot, since one that shoots back hides it.
        design.bot = bot.or(design.bot.filter(|_| !matches!(study, Study::Synergy(_))));
        design.first_seed = seed;
        let fights = self.study.row(&self.filters[View::Study as usize]).and_then(|row| row.fights.clone());
        let bench = Arc::new(Bench::new(None));
        self.perform(Action::Show(View::Study));
        self.study.running = Some((line, bench.clone(), Instant::now()));
        self.notice = None;
        self.requests.push(Request::Study(Job { study, design, fights, bench }.into()));
    }

    pub fn on_finding(&mut self, finding: Result<Finding, String>) {
        let line = self.study.running.take().map(|(line, ..)| line);
        let text = finding.map(|finding| match finding {
            Finding::Playtest(found) => {
                let (report, playtested) = *found;
                self.model.show_playtest(Some(playtested));
                self.perform(Action::Show(View::Level));
                self.focus = View::Level.panes().iter().position(|pane| *pane == Pane::Findings).unwrap_or(0);
                self.study.report.insert(report).title.clone()
            }
            Finding::Report(report) => {
                self.study.report = Some(*report);
                self.study.chart = 0;
                self.study.cursor = 0;
                self.filters[View::Study as usize].clear();
                "done; it is in the Study view".into()
            }
            Finding::Recording(file, which) => {
                self.model.add_own_log(Level::Info, "console", which.clone());
                self.run(format!("record open {}", file.display()));
                self.perform(Action::Show(View::Timeline));
                which
            }
            Finding::News(news) => news,
        });
        self.show_reply(line, text.map(|text| Answer { text, value: Default::default() }));
    }
}
