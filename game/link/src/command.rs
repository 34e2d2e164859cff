//! The one language of keys, the `:` line, `ctl` and scripts.

use glam::Vec3;
use rookery_content::Problem;
use rookery_content::files::yaml::parse_value;
use rookery_content::text::{choices, shorten};
use rookery_content::tuning::Encounter;
use rookery_sim::view::Overlay;
use rookery_sim::{Id, TICK_RATE};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub const SPEEDS: RangeInclusive<f32> = 0.01..=100.0;
/// An hour of play.
pub const MAX_STEP: u64 = TICK_RATE as u64 * 3600;

/// Each command's form and meaning. Help, completion, errors and the manual all read this.
pub const COMMANDS: &[(&str, &str)] = &[
    ("spawn MIX [at X,Y,Z]", "Add enemies, such as `sniper=2,saw=3`, to the encounter"),
    ("despawn ID|KIND|all", "Take enemies out of the encounter"),
    ("spawnpoint X,Y,Z|off", "Set where a `spawn` with no `at` puts them"),
    ("get PATH", "Show a tunable, or a whole section"),
    ("set PATH VALUE", "Change a tunable. VALUE is YAML, and `null` removes an entry"),
    ("nudge PATH NOTCHES", "Move a tunable along its slider"),
    ("reset PATH|all", "Drop live edits. With none at PATH, go back to the level's value"),
    ("undo", "Take back the last edit, spawn or preset load"),
    ("redo", "Make it again"),
    ("diff", "List the live edits, which no file holds"),
    ("pin PATH", "Keep a tunable on the first screen and in the window"),
    ("unpin PATH", "Stop keeping it there"),
    ("preset load P", "Use this preset in place of the current ones"),
    ("preset save FILE", "Save all that differs from the level, and go on from that file"),
    ("level LEVEL", "Start on another level, with the same presets and edits"),
    ("restart [SEED]", "Play the encounter again from tick 0"),
    ("pause", "Stop time"),
    ("resume", "Start it again"),
    ("step [TICKS]", "Pause, and play one tick or this many"),
    ("speed X", "Play at this multiple of real time, from 0.01 to 100"),
    ("bot NAME|off", "Hand the ship to a bot, or take it back"),
    ("loop on|off", "Restart the encounter whenever it ends"),
    ("camera chase|free", "Put the window's camera behind the ship, or fly it freely"),
    ("camera follow|eyes [ID]", "Put it behind an agent or in its eyes; by default, the selected one"),
    ("select ID|next|previous", "Choose the agent that the inspector and overlays show"),
    ("overlay sight|query|paths|octree [on|off]", "Show or hide an overlay"),
    ("overlay all|selected|off", "Draw overlays for every agent or for one, or hide them all"),
    ("status", "Show the tick, hash, level and seed"),
    ("agents", "List the living enemies"),
    ("inspect ID", "Show an agent's beliefs, tree and last query"),
    ("metrics", "Show every metric of this fight"),
    ("log FILTER", "Set what is logged, such as `debug` or `info,rookery_sim::enemy=trace`"),
    ("help", "List the commands"),
    ("quit", "End the game"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Spawn(Encounter),
    Despawn(Who),
    SpawnPoint(Option<Vec3>),
    Get(String),
    Set(String, Value),
    Nudge(String, i32),
    /// `None` for all.
    Reset(Option<String>),
    Undo,
    Redo,
    Diff,
    Pin(String, bool),
    LoadPreset(String),
    SavePreset(String),
    Level(String),
    Restart(Option<u64>),
    Pause(bool),
    Step(u64),
    Speed(f32),
    Bot(Option<String>),
    Loop(bool),
    Camera(Camera),
    Select(Id),
    /// Along the list of enemies.
    SelectNext(isize),
    /// `None` toggles it.
    Overlay(Overlay, Option<bool>),
    OverlayAll(bool),
    OverlaysOff,
    Status,
    Agents,
    Inspect(Option<Id>),
    Metrics,
    Log(String),
    Help,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    Agent(Id),
    Kind(String),
    All,
}

/// An agent of `None` is whichever is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Camera {
    #[default]
    Chase,
    Free,
    Follow(Option<Id>),
    Eyes(Option<Id>),
}

impl Camera {
    /// For a key that goes round them all.
    pub fn next(self) -> Self {
        match self {
            Self::Chase => Self::Follow(None),
            Self::Follow(_) => Self::Eyes(None),
            Self::Eyes(_) => Self::Free,
            Self::Free => Self::Chase,
        }
    }
}

impl fmt::Display for Camera {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, agent) = match self {
            Self::Chase => ("chase", &None),
            Self::Free => ("free", &None),
            Self::Follow(agent) => ("follow", agent),
            Self::Eyes(agent) => ("eyes", agent),
        };
        write!(out, "{word}{}", agent.map(|id| format!(" {id}")).unwrap_or_default())
    }
}

/// The first word of each command, once.
pub fn verbs() -> Vec<&'static str> {
    let mut verbs: Vec<_> = COMMANDS.iter().map(|(form, _)| first_word(form).0).collect();
    verbs.dedup();
    verbs
}

/// A point as commands write it.
pub fn point_text(point: Vec3) -> String {
    format!("{:.1},{:.1},{:.1}", point.x, point.y, point.z)
}

impl FromStr for Command {
    type Err = Problem;

    fn from_str(line: &str) -> Result<Self, Problem> {
        let (verb, rest) = first_word(line);
        let forms: Vec<_> = COMMANDS
            .iter()
            .filter(|(form, _)| first_word(form).0 == verb)
            .map(|(form, _)| format!("`{form}`"))
            .collect();
        if forms.is_empty() {
            return Err(Problem::new(
                format!("there is no command `{}`", shorten(verb, 40)),
                choices(verb, verbs()),
            ));
        }
        let misuse = || {
            let cause = if rest.is_empty() {
                format!("`{verb}` needs more")
            } else {
                format!("`{verb}` cannot take `{}`", shorten(rest, 60))
            };
            let meaning =
                COMMANDS.iter().find(|(form, _)| first_word(form).0 == verb).filter(|_| forms.len() == 1);
            let meaning = meaning.map(|(_, meaning)| format!(" ({meaning})")).unwrap_or_default();
            Problem::new(cause, format!("write {}{meaning}", forms.join(" or ")))
        };
        match verb {
            "spawn" if !rest.is_empty() => {
                let (mix, at) = match rest.split_once(" at ") {
                    Some((mix, at)) => (mix, Some(point(at).ok_or_else(misuse)?)),
                    None => (rest, None),
                };
                Encounter::from_mix(mix, at).map(Self::Spawn)
            }
            "set" if !rest.is_empty() => {
                let end = rest.find([' ', '=']).ok_or_else(misuse)?;
                let value = parse_value(rest[end..].trim_start_matches([' ', '=']))
                    .map_err(|problem| problem.at(&rest[..end]))?;
                Ok(Self::Set(rest[..end].to_owned(), value))
            }
            _ => plain_command(verb, rest).ok_or_else(misuse),
        }
    }
}

fn plain_command(verb: &str, rest: &str) -> Option<Command> {
    let words: Vec<&str> = rest.split_whitespace().collect();
    Some(match (verb, &words[..]) {
        ("despawn", ["all"]) => Command::Despawn(Who::All),
        ("despawn", [who]) => {
            Command::Despawn(id(who).map_or_else(|| Who::Kind((*who).to_owned()), Who::Agent))
        }
        ("spawnpoint", ["off"]) => Command::SpawnPoint(None),
        ("spawnpoint", _) => Command::SpawnPoint(Some(point(rest)?)),
        ("get", [_]) => Command::Get(rest.to_owned()),
        ("nudge", [path, notches]) => Command::Nudge((*path).to_owned(), notches.parse::<i16>().ok()?.into()),
        ("reset", [path]) => Command::Reset((*path != "all").then(|| rest.to_owned())),
        ("undo", []) => Command::Undo,
        ("redo", []) => Command::Redo,
        ("diff", []) => Command::Diff,
        ("pin" | "unpin", [_]) => Command::Pin(rest.to_owned(), verb == "pin"),
        ("preset", ["load", _, ..]) => Command::LoadPreset(file_name(first_word(rest).1)),
        ("preset", ["save", _, ..]) => Command::SavePreset(file_name(first_word(rest).1)),
        ("level", [_, ..]) => Command::Level(file_name(rest)),
        ("restart", []) => Command::Restart(None),
        ("restart", [seed]) => Command::Restart(Some(seed.parse().ok()?)),
        ("pause" | "resume", []) => Command::Pause(verb == "pause"),
        ("step", []) => Command::Step(1),
        ("step", [ticks]) => Command::Step(ticks.parse().ok()?),
        ("speed", [speed]) => Command::Speed(
            speed.trim_end_matches(['x', '×']).parse().ok().filter(|speed| SPEEDS.contains(speed))?,
        ),
        ("bot", [name]) => Command::Bot((*name != "off").then(|| rest.to_owned())),
        ("loop", [word]) => Command::Loop(switch(word)?),
        ("camera", ["chase"]) => Command::Camera(Camera::Chase),
        ("camera", ["free"]) => Command::Camera(Camera::Free),
        ("camera", ["follow", agent @ ..]) => Command::Camera(Camera::Follow(optional(agent, id)?)),
        ("camera", ["eyes", agent @ ..]) => Command::Camera(Camera::Eyes(optional(agent, id)?)),
        ("select", ["next"]) => Command::SelectNext(1),
        ("select", ["previous"]) => Command::SelectNext(-1),
        ("select", [agent]) => Command::Select(id(agent)?),
        ("overlay", [scope @ ("all" | "selected")]) => Command::OverlayAll(*scope == "all"),
        ("overlay", ["off"]) => Command::OverlaysOff,
        ("overlay", [name, state @ ..]) => Command::Overlay(
            Overlay::ALL.into_iter().find(|overlay| overlay.word() == *name)?,
            optional(state, switch)?,
        ),
        ("status", []) => Command::Status,
        ("agents", []) => Command::Agents,
        ("inspect", agent) => Command::Inspect(optional(agent, id)?),
        ("metrics", []) => Command::Metrics,
        ("log", [_, ..]) => Command::Log(words.concat()),
        ("help", []) => Command::Help,
        ("quit", []) => Command::Quit,
        _ => return None,
    })
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

/// `None` where the words are wrong, and `Some(None)` where there are none.
fn optional<T>(words: &[&str], read: fn(&str) -> Option<T>) -> Option<Option<T>> {
    match words {
        [] => Some(None),
        [word] => read(word).map(Some),
        _ => None,
    }
}

fn id(word: &str) -> Option<Id> {
    word.trim_start_matches('#').parse().ok().map(Id)
}

fn switch(word: &str) -> Option<bool> {
    matches!(word, "on" | "off").then_some(word == "on")
}

/// Also reads the `[x, y, z]` that replies print.
fn point(text: &str) -> Option<Vec3> {
    let parts = text.trim().trim_matches(['[', ']', '(', ')']).split(',');
    let parts: Vec<f32> = parts.map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
    Some(Vec3::from_array(parts.try_into().ok()?)).filter(|point| point.is_finite())
}

/// The rest of the line, so that a name may hold spaces with or without quotes.
fn file_name(text: &str) -> String {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let name = unquoted.unwrap_or(text);
    let from_home = name.strip_prefix("~/").zip(std::env::home_dir());
    from_home.map_or_else(|| name.to_owned(), |(rest, home)| home.join(rest).display().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_read_as_people_type_them() {
        let same = |a: &str, b: &str| assert_eq!(a.parse::<Command>().unwrap(), b.parse().unwrap());
        same("  spawn sniper = 2, saw  at [1, -2, 3.5] ", "spawn sniper=2,saw=1 at 1,-2,3.5");
        same("set player.health=5", "set player.health 5");
        same("preset save \"my presets/a b.yaml\"", "preset save my presets/a b.yaml");
        same("inspect #4", "inspect 4");
        assert_eq!("camera eyes 3".parse(), Ok(Command::Camera(Camera::Eyes(Some(Id(3))))));
    }

    #[test]
    fn a_wrong_command_says_how_to_write_it() {
        for (line, expected) in [
            ("spwan saw", "did you mean `spawn`?"),
            ("spawn saw=many", "`saw=many` needs a count from 0 to 2000"),
            ("spawn saw at 1,2", "write `spawn MIX [at X,Y,Z]`"),
            ("spawn saw at nan,0,0", "write `spawn MIX [at X,Y,Z]`"),
            ("speed 0", "from 0.01 to 100"),
            ("speed NaN", "from 0.01 to 100"),
            ("overlay fog", "overlay sight|query|paths|octree"),
            ("set player.health", "write `set PATH VALUE`"),
            ("", "there is no command"),
        ] {
            let message = line.parse::<Command>().unwrap_err().to_string();
            assert!(message.contains(expected), "{line}: {message}");
        }
    }
}
