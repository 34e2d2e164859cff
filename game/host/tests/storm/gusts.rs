//! One thing after another: a command, a tunable at an end of its range, a file edit, or play.

use glam::Vec3;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rookery_content::declare::Shape;
use rookery_content::declare::catalog::Tunable;
use rookery_host::Session;
use rookery_link::command::COMMANDS;
use rookery_sim::Input;
use rookery_sim::math::Heading;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const JUNK: &[&str] = &[
    "",
    "-1",
    "0",
    "1e39",
    "nan",
    "-inf",
    "18446744073709551616",
    "null",
    "[]",
    "{a: [",
    "é\u{1b}[2J",
    "1,2",
    "*a",
];
/// An edit that makes more than these is played for a tick and taken back, to keep the storm short.
const MOST_BODIES: usize = 700;
const MOST_SHOTS: usize = 20_000;

pub struct Gusts {
    chance: Pcg32,
    home: PathBuf,
    /// Each with its first text.
    files: [(PathBuf, String); 2],
    log: Vec<String>,
}

impl Gusts {
    pub fn new(seed: u64, home: &Path, files: [(PathBuf, String); 2]) -> Self {
        Self { chance: Pcg32::seed_from_u64(seed), home: home.into(), files, log: Vec::new() }
    }

    /// All that has changed anything.
    pub fn told(&self) -> String {
        self.log.join("\n  ")
    }

    pub fn forget(&mut self) {
        self.log.clear();
    }

    pub fn blow(&mut self, session: &mut Session) -> Result<(), String> {
        match self.chance.random_range(0..20) {
            0..=6 => {
                let line = self.extreme(session);
                self.run(session, &line)?
            }
            7..=15 => {
                let form = COMMANDS.choose(&mut self.chance).unwrap().0;
                let line = self.fill(form, session);
                self.run(session, &line)?
            }
            16 => self.edit_a_file(session),
            17 => {
                let line = format!("back {}", self.chance.random_range(0..120));
                self.run(session, &line)?
            }
            _ => self.steer(session)?,
        }
        let ticks = self.chance.random_range(0..40);
        self.play(session, ticks)
    }

    pub fn play(&mut self, session: &mut Session, ticks: u32) -> Result<(), String> {
        self.log.push(format!("step {ticks}"));
        for _ in 0..ticks {
            session.tick();
            let frame = session.frame(MOST_SHOTS + 1);
            if frame.bodies.len() > MOST_BODIES || frame.shots.positions.len() > MOST_SHOTS / 2 {
                return self.run(session, "undo").and_then(|()| self.run(session, "restart"));
            }
        }
        Ok(())
    }

    pub fn run(&mut self, session: &mut Session, line: &str) -> Result<(), String> {
        self.log.push(line.to_owned());
        if std::env::var_os("STORM_ALOUD").is_some() {
            eprintln!("{line}");
        }
        let before = (session.hash_text(), session.stack().values().clone());
        let Err(why) = session.execute(line, &self.home) else { return Ok(()) };
        // A save first takes in what has changed on disk.
        if !line.contains(" save ") && before != (session.hash_text(), session.stack().values().clone()) {
            return Err(format!("a refused command has changed the fight: {why}"));
        }
        self.log.pop();
        Ok(())
    }

    fn steer(&mut self, session: &mut Session) -> Result<(), String> {
        let bot = self.any(["off", "off", "ace", "novice"]);
        self.run(session, &format!("bot {bot}"))?;
        let [fire, dash, dodge, scan] = self.chance.random();
        let thrust = Vec3::from(self.chance.random::<[f32; 3]>()) * 2.0 - 1.0;
        let aim = Heading {
            yaw: self.chance.random_range(-180.0..180.0),
            pitch: self.chance.random_range(-90.0..90.0),
        };
        let choose = rookery_sim::interact::Way::ALL.choose(&mut self.chance).copied();
        let input = Input {
            thrust,
            aim,
            fire,
            dash,
            dodge,
            scan,
            choose,
            weapon: self.chance.random(),
            ..Input::default()
        };
        self.log.push(format!("# {input:?}"));
        session.steer(input);
        Ok(())
    }

    fn edit_a_file(&mut self, session: &mut Session) {
        let (path, text) = self.files.choose(&mut self.chance).unwrap().clone();
        let mut lines = Vec::from_iter(text.lines().map(String::from));
        let at = self.chance.random_range(0..lines.len());
        let edit = self.chance.random_range(0..6);
        match edit {
            0 => lines.truncate(at),
            1 => drop(lines.remove(at)),
            2 => lines.insert(at, lines[at].clone()),
            3 => {
                lines[at] = lines[at].replacen(
                    |letter: char| letter.is_ascii_digit(),
                    self.any(["9", "-1", "0", "x"]).as_str(),
                    1,
                )
            }
            _ => {}
        }
        self.log.push(format!(
            "# edit {edit} of {:?} leaves line {at} as {:?}",
            path.file_name(),
            lines.get(at)
        ));
        match edit {
            4 => drop(std::fs::remove_file(path)),
            _ => std::fs::write(path, lines.join("\n")).unwrap(),
        }
        session.reload_files();
    }

    /// The section is picked first, so that small ones get their turn. Those that the level sets count thrice.
    fn extreme(&mut self, session: &Session) -> String {
        let stack = session.stack();
        let sections = || stack.level_values().as_object().into_iter().flatten();
        let own = sections().filter(|(key, value)| stack.values_under_used(0)[key] != **value);
        let section =
            self.any(sections().chain(own.clone()).chain(own).map(|it| it.0.as_str()).chain(["level"]));
        let tunables = stack.tunables_at(&section);
        let Some(tunable) = tunables.choose(&mut self.chance) else { return "status".into() };
        self.any(to_its_ends(tunable))
    }

    fn any(&mut self, options: impl IntoIterator<Item = impl ToString>) -> String {
        let options = Vec::from_iter(options.into_iter().map(|it| it.to_string()));
        options.choose(&mut self.chance).cloned().unwrap_or_default()
    }

    /// A command of this form, as `help` gives it.
    fn fill(&mut self, form: &str, session: &Session) -> String {
        let mut words = Vec::new();
        for (index, part) in form.split(['[', ']']).enumerate() {
            if index % 2 == 0 || self.chance.random() {
                for word in part.split_whitespace() {
                    let word = self.any(word.split('|'));
                    words.push(if self.chance.random_bool(0.04) {
                        self.any(JUNK)
                    } else {
                        self.word(&word, session)
                    });
                }
            }
        }
        words.join(" ")
    }

    fn word(&mut self, word: &str, session: &Session) -> String {
        let stack = session.stack();
        let tuning = session.stack().tuning();
        match word {
            "X,Y,Z" => {
                let bounds = stack.level().shape.bounds;
                let share = Vec3::from(self.chance.random::<[f32; 3]>());
                let at = (bounds.min + bounds.size() * (share * 1.2 - 0.1))
                    * self.any([1.0, 1.0, 0.1, 0.0]).parse::<f32>().unwrap();
                format!("{:.1},{:.1},{:.1}", at.x, at.y, at.z)
            }
            "MIX" => format!("{}={}", self.any(tuning.enemies.keys()), self.any([1, 3, 12, 1_000_000])),
            "ID" => self.any(session.frame(0).bodies.iter().map(|body| body.id)),
            "KIND" => self.any(tuning.enemies.keys()),
            "PATH" => {
                let path = self.any(stack.tunables().iter().map(|it| &it.path));
                let keys = Vec::from_iter(path.split('.'));
                keys[..keys.len().saturating_sub(self.chance.random_range(0..3)).max(1)].join(".")
            }
            "VALUE" => self.any(JUNK),
            "QUERY" => self.any(tuning.queries.keys()),
            "NAME" => self.any(tuning.bots.keys()),
            "TEXTURE" => self.any(tuning.textures.keys()),
            "METRIC" => self.any(session.world().metrics().keys()),
            "PART" => {
                self.any(stack.values()["gauntlet"]["lamps"].as_object().into_iter().flat_map(|it| it.keys()))
            }
            "P" => self.any(["easy", "hard", "bullet-hell", "eleven", "default", "saved.yaml"]),
            "LEVEL" => self.any([super::LEVEL_FILE, "saved.yaml", "absent"]),
            "FILE" => {
                self.any(["saved.yaml", "saved.rook", super::PRESET_FILE, super::LEVEL_FILE, "no/folder"])
            }
            "PNG" | "JSON" | "MESH" => self.any(["it.png", "it.json", "it.obj"]),
            "THING" => "next".into(),
            "TREE" => self.any(tuning.trees.keys()),
            "BRANCH" | "PARENT" => {
                let tree = self.any(tuning.enemies.values().map(|kind| &kind.tree));
                self.any(tuning.outline_of(&tree).iter().map(|row| &row.address))
            }
            "STAGE" => self.any(tuning.queries.iter().flat_map(|(query, written)| {
                written.tests.keys().map(move |test| format!("{query}.{test}"))
            })),
            "TYPE" => {
                self.any(tuning.vocabulary.actions.iter().map(|it| it.word).chain(["repeat", "random"]))
            }
            "TEST" | "GENERATOR" => self.any(["random", "trace", "light", "current", "ring", "cover"]),
            "LABEL" | "SIGNAL" => self.any(["alarm", "fresh", "attack"]),
            "NODE" | "MARK" | "TEXT" | "ROUTE" | "PREFAB" | "FILTER" => {
                self.any(["attack", "hit", "edit", "warn"])
            }
            _ if word.starts_with(char::is_uppercase) => self.any(["0", "1", "2", "0.01", "30", "-3", "100"]),
            _ => word.to_owned(),
        }
    }
}

/// The commands that put it at each end of its range, or give it each of its choices.
pub fn to_its_ends(tunable: &Tunable) -> Vec<String> {
    let values = match &tunable.shape {
        Shape::Number(span) | Shape::Curve { y: span, .. } => vec![json!(span.min), json!(span.max)],
        Shape::Vector(span) => [span.min, span.max, 0.0].map(|end| json!([end, end, end])).into(),
        Shape::Flag => vec![json!(tunable.value == false)],
        Shape::Choice(words) => words.iter().map(|word| json!(word)).collect(),
        Shape::List { .. } => vec![json!([])],
        _ => vec![Value::Null],
    };
    values.iter().map(|value| format!("set {} {value}", tunable.path)).collect()
}
