//! Reads one line of the command language.

use super::*;
use rookery_content::Problem;
use rookery_content::files::yaml::parse_value;
use rookery_content::text::{choices, shorten};
use std::str::FromStr;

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
                Mix::parse(mix, at).map(Self::Spawn)
            }
            "set" if !rest.is_empty() => {
                let end = rest.find([' ', '=']).ok_or_else(misuse)?;
                let value = parse_value(rest[end..].trim_start_matches([' ', '=']))
                    .map_err(|problem| problem.at(&rest[..end]))?;
                Ok(Self::Set(rest[..end].to_owned(), value))
            }
            "tree" => outline::command(Table::Trees, rest)?.ok_or_else(misuse),
            "query" => outline::command(Table::Queries, rest)?.ok_or_else(misuse),
            _ => plain_command(verb, rest).ok_or_else(misuse),
        }
    }
}

fn plain_command(verb: &str, rest: &str) -> Option<Command> {
    let words: Vec<&str> = rest.split_whitespace().collect();
    if let Some(command) = editor::command(verb, rest, &words) {
        return Some(Command::Editor(command));
    }
    Some(match (verb, &words[..]) {
        ("despawn", [word]) => Command::Despawn(who(word)),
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
        ("level", [first, ..]) if *first != "save" => Command::Level(file_name(rest)),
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
        ("move", [word, "to", place @ .., "facing", yaw]) => Command::Move {
            who: who(word),
            to: point(&place.concat())?,
            yaw: Some(yaw.parse().ok().filter(|yaw: &f32| yaw.is_finite())?),
        },
        ("move", [word, "to", place @ ..]) => {
            Command::Move { who: who(word), to: point(&place.concat())?, yaw: None }
        }
        ("freeze", [word, state @ ..]) => {
            Command::Freeze(who(word), optional(state, switch)?.unwrap_or(true))
        }
        ("noise", ["at", ..]) => plain_command(verb, first_word(rest).1)?,
        ("noise", [place @ .., last]) => match point(&place.concat()) {
            Some(at) => Command::Noise(at, last.parse().ok().filter(|it| LOUDNESS.contains(it))?),
            None => Command::Noise(point(rest)?, 1.0),
        },
        ("why", ["at", place @ ..]) => Command::Why(None, Some(point(&place.concat())?)),
        ("why", [word, "at", place @ ..]) => Command::Why(Some(who(word)), Some(point(&place.concat())?)),
        ("why", agent) => Command::Why(optional(agent, |word| Some(who(word)))?, None),
        ("trace", agent) => Command::Trace(optional(agent, |word| Some(who(word)))?),
        ("camera", ["chase"]) => Command::Camera(Camera::Chase),
        ("door", [name, order]) => Command::Door(
            (*name).to_owned(),
            *rookery_sim::DoorOrder::ALL.iter().find(|it| it.word() == *order)?,
        ),
        ("signal", [name]) => Command::Signal((*name).to_owned()),
        ("new", [template, name]) => Command::New(Template::named(template)?, (*name).to_owned()),
        ("camera", ["first"]) => Command::Camera(Camera::First),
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
        ("probe", words) => Command::Probe(probe_command(words)?),
        ("status", []) => Command::Status,
        ("agents", []) => Command::Agents,
        ("inspect", agent) => Command::Inspect(optional(agent, id)?),
        ("metrics", []) => Command::Metrics,
        ("peers", []) => Command::Peers,
        ("profile", []) => Command::Profile(None),
        ("profile", ["save", _, ..]) => Command::Profile(Some(file_name(first_word(rest).1))),
        ("log", [_, ..]) => Command::Log(words.concat()),
        ("help", []) => Command::Help,
        ("quit", []) => Command::Quit,
        _ => Command::Time(time::command(verb, rest, &words)?),
    })
}

fn probe_command(words: &[&str]) -> Option<ProbeCommand> {
    Some(match words {
        [] => ProbeCommand::Report,
        ["off"] => ProbeCommand::Off,
        ["at", place @ ..] => ProbeCommand::At(point(&place.concat())?),
        ["move", by @ ..] => ProbeCommand::Move(point(&by.concat())?),
        ["show", "all"] => ProbeCommand::Show(None),
        ["show", "next"] => ProbeCommand::ShowNext(1),
        ["show", "previous"] => ProbeCommand::ShowNext(-1),
        ["show", stage @ ..] => {
            ProbeCommand::Show(Some(optional(stage, |word| word.parse::<u8>().ok())??.into()))
        }
        [query, rest @ ..] => {
            let (kind, rest) = match rest {
                ["as", kind, rest @ ..] | [rest @ .., "as", kind] => (Some((*kind).to_owned()), rest),
                _ => (None, rest),
            };
            let at = match rest {
                [] => None,
                ["at", place @ ..] => Some(point(&place.concat())?),
                _ => return None,
            };
            ProbeCommand::Run { query: (*query).to_owned(), kind, at }
        }
    })
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

/// `None` where the words are wrong, and `Some(None)` where there are none.
pub(super) fn optional<T>(words: &[&str], read: fn(&str) -> Option<T>) -> Option<Option<T>> {
    match words {
        [] => Some(None),
        [word] => read(word).map(Some),
        _ => None,
    }
}

pub(super) fn id(word: &str) -> Option<Id> {
    word.trim_start_matches('#').parse().ok().map(Id)
}

pub(super) fn who(word: &str) -> Who {
    match word {
        "all" => Who::All,
        "player" => Who::Player,
        _ => id(word).map_or_else(|| Who::Kind(word.to_owned()), Who::Agent),
    }
}

fn switch(word: &str) -> Option<bool> {
    matches!(word, "on" | "off").then_some(word == "on")
}

/// Also reads the `[x, y, z]` that replies print.
pub fn point(text: &str) -> Option<Vec3> {
    let parts = text.trim().trim_matches(['[', ']', '(', ')']).split(',');
    let parts: Vec<f32> = parts.map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
    Some(Vec3::from_array(parts.try_into().ok()?)).filter(|point| point.is_finite())
}

/// The rest of the line, so that a name may hold spaces with or without quotes.
pub(super) fn file_name(text: &str) -> String {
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
        same("seek 01:05.5", "seek 65.5s");
        same("rewind 2 s", "seek -2");
        same("noise at [1, 2, 3]", "noise 1,2,3 1");
        assert_eq!("camera eyes 3".parse(), Ok(Command::Camera(Camera::Eyes(Some(Id(3))))));
    }

    #[test]
    fn a_wrong_command_says_how_to_write_it() {
        for (line, expected) in [
            ("spwan saw", "did you mean `spawn`?"),
            ("spawn saw=many", "`saw=many` needs a count from 0 to 6000"),
            ("spawn saw at 1,2", "write `spawn MIX [at X,Y,Z]`"),
            ("spawn saw at nan,0,0", "write `spawn MIX [at X,Y,Z]`"),
            ("rewind -1", "write `rewind [SECONDS]`"),
            ("loop 5 5", "`loop FROM TO`"),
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
