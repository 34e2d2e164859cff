//! The flags that every way of starting a game shares.

use crate::logging;
use crate::recording::{Recording, is_recording};
use anyhow::Context;
use clap::Args;
use rookery_content::files::source::DEFAULT_LEVEL;
use rookery_content::files::yaml::parse_value;
use rookery_content::stack::edit_of;
use rookery_content::tuning::{Mix, SPAWNS_PATH};
use rookery_content::{Bundle, FileKind, Problem, Problems, Source, Stack, overlay};
use rookery_link::{Camera, Checkpoint, Settings};
use std::collections::BTreeSet;
use std::path::Path;

/// Who plays when there is no window and no bot is named.
pub const HEADLESS_BOT: &str = "ace";
const FIRST_PINS: [&str; 3] = [
    "queries.flank.tests.facing.weight",
    "enemies.sniper.perception.sight.range",
    "enemies.flanker.flight.acceleration",
];

#[derive(Args, Clone, Debug)]
pub struct Setup {
    /// A shipped level (arena, range, canyon, foundry) or a level file; or a recording, to watch it
    #[arg(default_value = DEFAULT_LEVEL)]
    pub level: String,
    /// A shipped preset (easy, hard, bullet-hell) or a preset file; repeat it, and later ones win
    #[arg(long, value_name = "P")]
    pub preset: Vec<String>,
    /// Change one tunable; repeat it, and later ones win
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Enemies in place of the level's own, such as sniper=2,saw=3
    #[arg(long, value_name = "MIX")]
    pub spawn: Option<String>,
    /// The seed of all chance in the fight
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The bot that flies the ship (idle, evader, camper, novice, ace); with no window, ace by default
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// Threads for the simulation; with 1, path searches run inline
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: u16,
}

impl Setup {
    /// Reads and checks all that the flags name.
    pub fn checkpoint(&self, has_window: bool) -> Result<Checkpoint, Problems> {
        if is_recording(Path::new(&self.level)) {
            return self.of_recording(has_window);
        }
        let find = |kind, name: &String| Source::find(kind, name, Path::new(""));
        let mut bundle = Bundle::of(find(FileKind::Level, &self.level)?);
        bundle.presets =
            self.preset.iter().map(|name| find(FileKind::Preset, name)).collect::<Result<_, _>>()?;
        let files = Stack::new(bundle.clone())?;

        let mut values = files.values().clone();
        let mix = self
            .spawn
            .as_ref()
            .map(|mix| Mix::parse(mix, None))
            .transpose()
            .map_err(|problem| problem.in_file("--spawn"))?;
        if mix.is_some() {
            // Its waves and its rules go too, since they are about enemies that will not be there.
            values["encounter"] = files.default_of("encounter").cloned().unwrap_or_default();
        }
        for setting in &self.set {
            let in_flag = |problem: Problem| problem.in_file("--set");
            let misuse = || Problem::new(format!("`{setting}` has no `=`"), "write --set PATH=VALUE");
            let (path, value) = setting.split_once('=').ok_or_else(misuse).map_err(in_flag)?;
            let value = parse_value(value).map_err(|problem| in_flag(problem.at(path)))?;
            let edit = edit_of(&values, path.trim(), value).map_err(in_flag)?;
            overlay::merge(&mut values, &edit);
        }
        if let Some(mix) = &mix {
            overlay::put(&mut values, SPAWNS_PATH, mix.spawns_value());
        }
        bundle.flags = overlay::between(files.values(), &values);
        // Said outright and not as a difference, so that it still holds on another level.
        for (key, value) in values["encounter"].as_object().into_iter().flatten().filter(|_| mix.is_some()) {
            let path = overlay::join("encounter", key);
            if files.default_of(&path) == Some(value) {
                overlay::put(&mut bundle.flags, &path, serde_json::Value::Null);
            }
        }
        let stack = Stack::new(bundle.clone())?;

        let named = self.bot.clone().or_else(|| (!has_window).then(|| HEADLESS_BOT.to_owned()));
        let bot = named.filter(|name| name != "off");
        bot.iter()
            .try_for_each(|name| stack.tuning().require_bot(name))
            .map_err(|problem| problem.in_file("--bot"))?;
        let pins = FIRST_PINS.into_iter().filter(|path| stack.get(path).is_ok()).map(str::to_owned).collect();
        let settings =
            Settings { seed: self.seed, threads: self.threads.into(), bot, pins, ..Self::plain_settings() };
        Ok(Checkpoint { bundle, settings, last_death: None, recording: None })
    }

    pub fn plain_settings() -> Settings {
        Settings {
            seed: 1,
            threads: 2,
            bot: None,
            paused: false,
            speed: 1.0,
            looping: false,
            stretch: None,
            breaks: Vec::new(),
            camera: Camera::Chase,
            selected: None,
            overlays: BTreeSet::new(),
            overlay_all: false,
            spawn_point: None,
            probe: None,
            pins: Vec::new(),
            log_filter: logging::first_filter("info"),
        }
    }

    fn of_recording(&self, has_window: bool) -> Result<Checkpoint, Problems> {
        if !self.preset.is_empty() || !self.set.is_empty() || self.spawn.is_some() || self.bot.is_some() {
            let fix = "open it with no --preset, --set, --spawn or --bot, and change it from the console";
            return Err(Problem::new("a recording has its own set-up", fix).in_file(&self.level).into());
        }
        let bundle = Recording::read(&self.level, Path::new(&self.level))?.stack.bundle().clone();
        let plain = Self { level: DEFAULT_LEVEL.into(), ..self.clone() }.checkpoint(has_window)?;
        Ok(Checkpoint { bundle, recording: Some(self.level.clone().into()), ..plain })
    }
}

/// The flags of a game process, with or without a window.
#[derive(Args, Clone, Debug)]
pub struct GameArgs {
    #[command(flatten)]
    pub setup: Setup,
    /// The name by which a console or `rookery ctl` reaches this game
    #[arg(long, value_name = "NAME")]
    pub link: Option<String>,
    /// Started by a console, which sends the set-up as one line on standard input
    #[arg(long, hide = true)]
    pub managed: bool,
}

impl GameArgs {
    pub fn checkpoint(&self, has_window: bool) -> anyhow::Result<Checkpoint> {
        if !self.managed {
            return Ok(self.setup.checkpoint(has_window)?);
        }
        let mut line = String::new();
        std::io::stdin().read_line(&mut line)?;
        serde_json::from_str(&line).context("the console's set-up cannot be read; build both programs again")
    }
}
