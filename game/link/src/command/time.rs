//! The commands that move along a fight, stop it, and keep it.

use super::Who;
use super::parse::{file_name, first_word, id, optional, who};
use crate::timeline::MomentKind;
use rookery_sim::{Id, TICK_RATE};
use serde::{Deserialize, Serialize};
use std::fmt;

/// What `rewind` goes back by, when it is not told.
const REWIND_SECONDS: i64 = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum TimeCommand {
    Seek(When),
    /// Its first and last ticks.
    LoopStretch(u64, u64),
    Bookmark(String),
    Marks(Option<MomentKind>),
    Recap,
    Branches,
    SwapBranch,
    DropBranch,
    Break(Breakpoint),
    Breaks,
    BreaksOff,
    Recording,
    SaveRecording(String),
    OpenRecording(String),
    CloseRecording,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Tick(u64),
    /// It also selects this agent, if that is alive then.
    TickOf(u64, Id),
    By(i64),
    End,
    /// The closest mark after or before the playhead.
    Next(Option<MomentKind>),
    Previous(Option<MomentKind>),
    First(MomentKind),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Breakpoint {
    State(Who),
    Node(String, Who),
    Hit(Who),
    Death(Who),
    Warning(Who),
    Metric(String, f64),
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::State(who) => write!(out, "state {who}"),
            Self::Node(name, who) => write!(out, "node {name} {who}"),
            Self::Hit(who) => write!(out, "hit {who}"),
            Self::Death(who) => write!(out, "death {who}"),
            Self::Warning(who) => write!(out, "warning {who}"),
            Self::Metric(name, value) => write!(out, "metric {name} {value}"),
        }
    }
}

pub(super) fn command(verb: &str, rest: &str, words: &[&str]) -> Option<TimeCommand> {
    use TimeCommand::*;
    Some(match (verb, words) {
        ("rewind", []) => Seek(When::By(-REWIND_SECONDS * i64::from(TICK_RATE))),
        ("rewind", _) => Seek(When::By(-i64::from(ticks(&words.concat())?))),
        ("back", count) => {
            Seek(When::By(-i64::from(optional(count, |it| it.parse::<u32>().ok())?.unwrap_or(1))))
        }
        ("seek", _) => Seek(when(words)?),
        ("loop", [from, to]) => {
            let from = ticks(from)?;
            let to = ticks(to)?;
            (from != to).then_some(LoopStretch(from.min(to).into(), from.max(to).into()))?
        }
        ("mark", _) => Bookmark(rest.to_owned()),
        ("marks", word) => Marks(optional(word, kind)?),
        ("recap", []) => Recap,
        ("branch", []) => Branches,
        ("branch", ["swap"]) => SwapBranch,
        ("branch", ["drop"]) => DropBranch,
        ("break", []) => Breaks,
        ("break", ["off"]) => BreaksOff,
        ("break", _) => Break(breakpoint(words)?),
        ("record", []) => Recording,
        ("record", ["save", _, ..]) => SaveRecording(file_name(first_word(rest).1)),
        ("record", ["open", _, ..]) => OpenRecording(file_name(first_word(rest).1)),
        ("record", ["close"]) => CloseRecording,
        _ => return None,
    })
}

fn when(words: &[&str]) -> Option<When> {
    Some(match words {
        ["start"] => When::Tick(0),
        ["end"] => When::End,
        ["tick", tick] => When::Tick(tick.parse().ok()?),
        ["tick", tick, "agent", agent] => When::TickOf(tick.parse().ok()?, id(agent)?),
        ["next", word @ ..] => When::Next(optional(word, kind)?),
        ["previous", word @ ..] => When::Previous(optional(word, kind)?),
        [word] => match (kind(word), word.split_at_checked(1)?) {
            (Some(kind), _) => When::First(kind),
            (_, ("+", time)) => When::By(ticks(time)?.into()),
            (_, ("-", time)) => When::By(-i64::from(ticks(time)?)),
            _ => When::Tick(ticks(word)?.into()),
        },
        _ => return None,
    })
}

fn breakpoint(words: &[&str]) -> Option<Breakpoint> {
    let of = |rest: &[&str], default| Some(optional(rest, |word| Some(who(word)))?.unwrap_or(default));
    Some(match words {
        ["state", rest @ ..] => Breakpoint::State(of(rest, Who::All)?),
        ["node", name, rest @ ..] => Breakpoint::Node((*name).to_owned(), of(rest, Who::All)?),
        ["hit", rest @ ..] => Breakpoint::Hit(of(rest, Who::Player)?),
        ["death", rest @ ..] => Breakpoint::Death(of(rest, Who::All)?),
        ["warning", rest @ ..] => Breakpoint::Warning(of(rest, Who::All)?),
        ["metric", name, value] => {
            Breakpoint::Metric((*name).to_owned(), value.parse().ok().filter(|it: &f64| it.is_finite())?)
        }
        _ => return None,
    })
}

fn kind(word: &str) -> Option<MomentKind> {
    MomentKind::ALL.into_iter().find(|kind| kind.word() == word)
}

/// From `41.2`, `41.2s`, or the `01:41.2` that the clock shows.
fn ticks(time: &str) -> Option<u32> {
    let (minutes, seconds) = time.split_once(':').unwrap_or(("0", time));
    let seconds =
        seconds.trim_end_matches('s').parse::<f64>().ok().filter(|it| it.is_finite() && *it >= 0.0)?;
    Some(((f64::from(minutes.parse::<u32>().ok()?) * 60.0 + seconds) * f64::from(TICK_RATE)).round() as u32)
}
