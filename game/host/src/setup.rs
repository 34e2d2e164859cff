//! The flags that every way of starting a game shares.

use crate::logging;
use crate::recording::{Recording, is_recording};
use anyhow::Context;
use clap::Args;
use rookery_content::files::yaml::parse_value;
use rookery_content::layers::edit_of;
use rookery_content::level::Up;
use rookery_content::source::DEFAULT_LEVEL;
use rookery_content::stack::{LEVEL, is_of_the_level};
use rookery_content::tuning::{Mix, SPAWNS_PATH};
use rookery_content::{Bundle, FileKind, Problem, Problems, Source, overlay};
use rookery_link::{Camera, Checkpoint, Settings};
use std::collections::BTreeSet;
use std::path::Path;

/// Who plays when there is no window and no bot is named.
pub const HEADLESS_BOT: &str = "ace";
const THREADS: usize = 2;
const FIRST_PINS: [&str; 3] = [
    "queries.flank.tests.facing.weight",
    "enemies.sniper.perception.sight.range",
    "enemies.flanker.flight.acceleration",
];

#[derive(Args, Clone, Debug)]
pub struct LevelArgs {
    #[arg(default_value = DEFAULT_LEVEL, help = level_help())]
    pub level: String,
    #[command(flatten)]
    pub mesh: MeshArgs,
}

#[derive(Args, Clone, Debug, Default)]
pub struct MeshArgs {
    /// For a mesh: the metres in one of its units
    #[arg(long, value_name = "K", value_parser = scale)]
    pub scale: Option<f32>,
    /// For a mesh: the axis that is up in it
    #[arg(long, value_name = "AXIS", value_parser = ["y", "z"], ignore_case = true)]
    pub up: Option<String>,
}

fn level_help() -> String {
    let names = Vec::from_iter(FileKind::Level.shipped().into_iter().map(|level| level.name)).join(", ");
    format!("A shipped level ({names}), a level file, a glTF, GLB, OBJ or 3dmap file, or a recording")
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.00001..=1000.0).contains(scale))
        .ok_or("give a number from 0.00001 to 1000")
}

impl LevelArgs {
    pub fn source(&self) -> Result<Source, Problem> {
        let source = Source::find(FileKind::Level, &self.level, Path::new(""))?;
        let MeshArgs { scale, up } = &self.mesh;
        if source.is_a_mesh() {
            let up = if up.as_ref().is_some_and(|up| up.eq_ignore_ascii_case("z")) { Up::Z } else { Up::Y };
            return Source::of_mesh(&self.level, Path::new(&self.level), scale.unwrap_or(1.0), up);
        } else if scale.is_some() || up.is_some() {
            let fix = "in a level file, give each of its `meshes` a `scale` and an `up`";
            return Err(Problem::new("--scale and --up are for a bare mesh", fix).in_file(&self.level));
        }
        Ok(source)
    }
}

/// The path and the value of `--set PATH=VALUE`.
pub fn setting(text: &str) -> Result<(&str, serde_json::Value), Problem> {
    let misuse = || Problem::new(format!("`{text}` has no `=`"), "write --set PATH=VALUE");
    let read = text
        .split_once('=')
        .ok_or_else(misuse)
        .and_then(|(path, value)| Ok((path.trim(), parse_value(value).map_err(|it| it.at(path))?)));
    read.map_err(|problem| problem.in_file("--set"))
}

#[derive(Args, Clone, Debug)]
pub struct Setup {
    #[command(flatten)]
    pub place: LevelArgs,
    /// A shipped preset (easy, hard, bullet-hell, eleven) or a preset file; repeat it, and later ones win
    #[arg(long, value_name = "P")]
    pub preset: Vec<String>,
    /// Change one tunable; repeat it, and later ones win
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Enemies in place of the level's own, such as sniper=2,saw=3
    #[arg(long, value_name = "MIX")]
    pub spawn: Option<String>,
    /// Where there is an invader, the side to play
    #[arg(long, value_name = "SIDE", value_parser = ["helicopters", "invader"])]
    pub side: Option<String>,
    /// The seed of all chance in the fight
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The bot that flies the ship (idle, evader, camper, novice, regular, ace); with no window, ace by default
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// Threads for the simulation; with 1, path searches run inline [default: 2, and for a study one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

impl Setup {
    /// A level or a recording, with no flags.
    pub fn of(level: String) -> Self {
        let place = LevelArgs { level, mesh: MeshArgs::default() };
        Self {
            place,
            preset: Vec::new(),
            set: Vec::new(),
            spawn: None,
            side: None,
            seed: 1,
            bot: None,
            threads: None,
        }
    }

    /// Reads and checks all that the flags name.
    pub fn checkpoint(&self, has_window: bool) -> Result<Checkpoint, Problems> {
        if is_recording(Path::new(&self.place.level)) {
            return self.of_recording(has_window);
        }
        let _progress = crate::progress::show();
        let find = |kind, name: &String| Source::find(kind, name, Path::new(""));
        let mut bundle = Bundle::of(self.place.source()?);
        bundle.presets =
            self.preset.iter().map(|name| find(FileKind::Preset, name)).collect::<Result<_, _>>()?;
        let files = rookery_modes::load(bundle.clone())?;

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
        let mut replanned = files.clone();
        for (path, value) in self.set.iter().map(|it| setting(it)).collect::<Result<Vec<_>, _>>()? {
            if is_of_the_level(path) {
                replanned =
                    replanned.with_edit(path, value).map_err(|found| found.map(|it| it.in_file("--set")))?;
            } else {
                let edit =
                    edit_of(files.vocabulary(), &values, path, value).map_err(|it| it.in_file("--set"))?;
                overlay::merge(&mut values, &edit);
            }
        }
        if let (Some(side), Some(sides)) = (&self.side, &files.tuning().shared.sides) {
            overlay::put(&mut values, sides.side_path, side.as_str().into());
        }
        if let Some(mix) = &mix {
            overlay::put(&mut values, SPAWNS_PATH, mix.spawns_value());
        }
        bundle.flags = overlay::between(files.values(), &values);
        if let Some(own) = replanned.bundle().edits.get(LEVEL) {
            bundle.flags[LEVEL] = (*own).clone();
        }
        // Said outright and not as a difference, so that it still holds on another level.
        for (key, value) in values["encounter"].as_object().into_iter().flatten().filter(|_| mix.is_some()) {
            let path = overlay::join("encounter", key);
            if files.default_of(&path) == Some(value) {
                overlay::put(&mut bundle.flags, &path, serde_json::Value::Null);
            }
        }
        let stack = rookery_modes::load(bundle)?;
        let bundle = stack.bundle().clone();

        if self.side.is_some() && !stack.tuning().shared.invader.enabled {
            let fix = format!(
                "play the level `{}`, or leave it out",
                rookery_modes::level_with_sides().unwrap_or_default()
            );
            return Err(Problem::new("this level has no invader, and so no sides", fix)
                .in_file("--side")
                .into());
        }
        let named = self.bot.clone().or_else(|| (!has_window).then(|| HEADLESS_BOT.to_owned()));
        let bot = named.filter(|name| name != "off");
        bot.iter()
            .try_for_each(|name| stack.tuning().require_bot(name))
            .map_err(|problem| problem.in_file("--bot"))?;
        let own = Vec::from_iter(stack.tuning().pins.iter().map(String::as_str));
        let first = if own.is_empty() { &FIRST_PINS[..] } else { &own };
        let pins = first.iter().filter(|path| stack.get(path).is_ok()).map(|path| path.to_string()).collect();
        let settings = Settings {
            seed: self.seed,
            threads: self.threads.map_or(THREADS, usize::from),
            bot,
            pins,
            ..Self::plain_settings()
        };
        Ok(Checkpoint { bundle, settings, last_death: None, recording: None })
    }

    pub fn plain_settings() -> Settings {
        Settings {
            seed: 1,
            threads: THREADS,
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
            editor: Default::default(),
            log_filter: logging::first_filter("info"),
        }
    }

    fn of_recording(&self, has_window: bool) -> Result<Checkpoint, Problems> {
        if !self.preset.is_empty()
            || !self.set.is_empty()
            || self.spawn.is_some()
            || self.bot.is_some()
            || self.side.is_some()
        {
            let fix =
                "open it with no --preset, --set, --spawn, --side or --bot, and change it from the console";
            return Err(Problem::new("a recording has its own set-up", fix)
                .in_file(&self.place.level)
                .into());
        }
        let bundle = Recording::read(&self.place.level, Path::new(&self.place.level))?.stack.bundle().clone();
        let plain = Self {
            place: LevelArgs { level: DEFAULT_LEVEL.into(), mesh: MeshArgs::default() },
            ..self.clone()
        }
        .checkpoint(has_window)?;
        Ok(Checkpoint { bundle, recording: Some(self.place.level.clone().into()), ..plain })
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
    #[command(flatten)]
    pub net: crate::net::NetArgs,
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
