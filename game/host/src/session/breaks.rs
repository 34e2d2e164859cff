//! Breakpoints: they pause a tick that is played, and never a seek.

use super::Session;
use super::commands::no_such_agent;
use crate::logging;
use rookery_content::Problem;
use rookery_content::text::choices;
use rookery_link::Answer;
use rookery_link::command::{Breakpoint, Who};
use rookery_sim::Id;
use rookery_sim::notes::{Note, What};
use serde_json::json;

const MOST_BREAKS: usize = 32;

impl Session {
    pub(super) fn add_break(&mut self, breakpoint: Breakpoint) -> Result<String, Problem> {
        use Breakpoint::*;
        let tuning = self.stack.tuning();
        if let State(who) | Node(_, who) | Hit(who) | Death(who) | Warning(who) = &breakpoint {
            match who {
                Who::Kind(kind) if !self.means_the_invader(kind) => tuning.require_kind(kind)?,
                Who::Agent(id) if !self.is_or_will_be_alive(*id) => return Err(no_such_agent(*id)),
                _ => {}
            }
        }
        let unknown = |what: &str, name: &str, known: Vec<&str>| {
            Problem::new(format!("there is no {what} `{name}`"), choices(name, known))
        };
        match &breakpoint {
            Node(name, _) if !self.world().node_names().contains(&name.as_str()) => {
                return Err(unknown("node", name, self.world().node_names()));
            }
            Metric(name, _) => {
                let metrics = self.world().metrics();
                // A kind or a query has its metrics only once it has been in the fight.
                let is_to_come = |(_, last): (&str, &str)| {
                    tuning.enemies.contains_key(last) || tuning.queries.contains_key(last)
                };
                if !metrics.contains_key(name) && !name.rsplit_once('.').is_some_and(is_to_come) {
                    return Err(unknown("metric", name, metrics.keys().map(String::as_str).collect()));
                }
            }
            _ => {}
        }
        let text = format!("will pause on {breakpoint}");
        let breaks = &mut self.settings.breaks;
        breaks.retain(|other| *other != breakpoint);
        if breaks.len() == MOST_BREAKS {
            return Err(Problem::new(
                format!("there are {MOST_BREAKS} breakpoints already"),
                "`break off` clears them",
            ));
        }
        breaks.push(breakpoint);
        Ok(text)
    }

    /// A fight that has been rewound has agents that are yet to arrive.
    fn is_or_will_be_alive(&self, id: Id) -> bool {
        let later = self.timeline.branch().story.between(self.now() + 1, u64::MAX);
        let is_at_the_end = || self.timeline.branch().keyframes.at_or_before(u64::MAX).world.is_alive(id);
        self.is_alive(id)
            || later.iter().any(|moment| moment.agent == Some(id))
            || self.is_replaying() && is_at_the_end()
    }

    pub(super) fn breaks(&self) -> Answer {
        let breaks = Vec::from_iter(self.settings.breaks.iter().map(Breakpoint::to_string));
        Answer {
            text: if breaks.is_empty() { "no breakpoints".into() } else { breaks.join("\n") },
            value: json!(breaks),
        }
    }

    /// Why the last tick paused the game, if it did.
    pub fn caught(&self) -> Option<&str> {
        self.caught.as_deref()
    }

    /// One for each breakpoint, and 0 where it watches none.
    pub(super) fn watched_metrics(&self) -> Vec<f64> {
        let value = |breakpoint: &Breakpoint| match breakpoint {
            Breakpoint::Metric(name, _) => self.world().metrics().get(name).map_or(0.0, |it| it.value()),
            _ => 0.0,
        };
        self.settings.breaks.iter().map(value).collect()
    }

    pub(super) fn check_breaks(&mut self, before: &[f64]) {
        let values = before.iter().zip(self.watched_metrics());
        let mut breaks = self.settings.breaks.iter().zip(values);
        let found = breaks.find_map(|(breakpoint, (before, now))| self.catch(breakpoint, *before, now));
        self.caught = found.map(|(agent, text)| {
            self.settings.paused = true;
            self.settings.selected = agent.filter(|id| self.is_alive(*id)).or(self.settings.selected);
            tracing::info!(target: logging::NEWS, agent = agent.map(|id| id.0), "break: {text}");
            text
        });
    }

    fn catch(&self, breakpoint: &Breakpoint, before: f64, now: f64) -> Option<(Option<Id>, String)> {
        let world = self.world();
        let is_about = |who: &Who, note: &Note| self.is_meant(who, note.agent, &note.kind);
        let told = |note: &Note| {
            let (shown, what) = match (breakpoint, &note.what) {
                (Breakpoint::State(who), What::Became(state)) if is_about(who, note) => {
                    (note.agent, format!("is now {state}"))
                }
                (Breakpoint::Hit(who), What::Hit { by, by_kind, damage, is_ship, .. })
                    if is_about(who, note) =>
                {
                    (
                        if *is_ship { *by } else { note.agent },
                        format!("was hit for {damage:.0} by {by_kind} #{by}"),
                    )
                }
                (Breakpoint::Death(who), What::Died { .. }) if is_about(who, note) => {
                    (note.agent, "was destroyed".into())
                }
                (Breakpoint::Warning(who), What::Warning(words)) if is_about(who, note) => {
                    (note.agent, words.clone())
                }
                _ => return None,
            };
            Some((Some(shown), format!("{} #{} {what}", note.kind, note.agent)))
        };
        match breakpoint {
            Breakpoint::Node(name, who) => world.entering(name).find_map(|id| {
                let kind = world.kind_of(id).filter(|kind| self.is_meant(who, id, kind))?;
                Some((Some(id), format!("{kind} #{id} began `{name}`")))
            }),
            Breakpoint::Metric(name, line) => (before != *line && (before - line) * (now - line) <= 0.0)
                .then(|| (None, format!("{name} went from {before:.2} to {now:.2}"))),
            _ => world.notes().iter().find_map(told),
        }
    }

    pub(super) fn is_meant(&self, who: &Who, id: Id, kind: &str) -> bool {
        match who {
            Who::Agent(meant) => *meant == id,
            Who::Kind(meant) => meant == kind,
            Who::Player => id == self.world().player(),
            Who::All => true,
        }
    }
}
