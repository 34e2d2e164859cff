//! `why` and `trace`. The ticks in question are played again, and the code that decides does the telling.

use super::Session;
use glam::Vec3;
use rookery_content::text::{choices, shorten};
use rookery_content::{Problem, overlay};
use rookery_link::Answer;
use rookery_link::command::Who;
use rookery_link::log::clock_text;
use rookery_sim::view::{Decision, Verdict};
use rookery_sim::{Id, Topic, Witness, seconds};
use serde_json::json;

impl Session {
    /// The enemy that is meant, its name, and what it had to say of its latest ticks.
    fn question(&mut self, who: Option<Who>) -> Result<(Id, String, Witness), Problem> {
        let id = self.someone(&who.unwrap_or(Who::All))?;
        let not_an_enemy = || {
            Problem::new(
                format!("agent {id} has no mind, and no bot drives it"),
                "`agents` lists the enemies",
            )
        };
        let ticks = self.world().look_period(id).ok_or_else(not_an_enemy)?;
        let witness = Witness::of(id);
        self.timeline.retell(ticks, &witness);
        if witness.on(Topic::Tree).is_empty() && witness.on(Topic::State).is_empty() {
            return Err(Problem::new(
                format!("agent {id} has only just arrived, and has decided nothing"),
                "`step` first",
            ));
        }
        let kind = self.world().kind_of(id).unwrap_or_default();
        let now = self.now();
        Ok((id, format!("{kind} #{id} at {}, tick {now}", clock_text(now)), witness))
    }

    pub(super) fn why(&mut self, who: Option<Who>, near: Option<Vec3>) -> Result<Answer, Problem> {
        if let Some(Who::Kind(name)) = &who
            && let Some(lines) = self.world().explain_part(name)
        {
            let text =
                format!("{name} at {}, tick {}\n\n{}", clock_text(self.now()), self.now(), lines.join("\n"));
            return Ok(Answer { text, value: json!({"part": name, "tick": self.now(), "doing": lines}) });
        }
        if let Some(Who::Kind(name)) = &who {
            let things = self.stack.things();
            let parts =
                things.iter().map(|it| it.name()).filter(|part| self.world().explain_part(part).is_some());
            let kinds = &self.stack.tuning().enemies;
            if parts.clone().next().is_some() && !kinds.contains_key(name) {
                let cause = format!("there is no hazard, checkpoint or enemy kind `{}`", shorten(name, 50));
                return Err(Problem::new(
                    cause,
                    choices(name, parts.chain(kinds.keys().map(String::as_str))),
                ));
            }
        }
        let (id, heading, witness) = self.question(who)?;
        near.map(|near| self.stack.level().bounds.require_inside(near)).transpose()?;
        let decision = self.world().decision_of(id);
        if near.is_some() && decision.is_none() {
            return Err(Problem::new(
                format!("agent {id} has run no query yet"),
                "`step` until it chooses a point",
            ));
        }
        let verdict = decision.and_then(|decision| decision.verdict(near));
        let commands = decision
            .zip(verdict.as_ref())
            .map(|(decision, verdict)| self.to_try(id, decision, verdict))
            .unwrap_or_default();
        let point = decision.map_or_else(Vec::new, |decision| {
            let ago = seconds(self.now() - decision.tick);
            let told = verdict.as_ref().map_or_else(
                || {
                    Vec::from_iter(
                        decision.report().failure.map(|failure| format!("It found nothing: {failure}.")),
                    )
                },
                |it| it.sentences.clone(),
            );
            let to_try = (!commands.is_empty()).then(|| format!("To see it: {}", commands.join(", then ")));
            [format!("It ran query `{}` {ago:.1} s ago.", decision.plan.name)]
                .into_iter()
                .chain(told)
                .chain(to_try)
                .collect()
        });
        let [state, sight, attack] =
            [Topic::State, Topic::Sight, Topic::Attack].map(|topic| witness.on(topic));
        let doing = Vec::from_iter(self.world().tell_running(id).into_iter().chain(self.world().doings(id)));
        let world = self.world();
        let [target, squad, signals] = [world.tell_target(id), world.tell_squad(id), world.tell_signals(id)];
        let sections = [
            ("State", &state),
            ("Target", &target),
            ("Doing", &doing),
            ("Squad", &squad),
            ("Signals", &signals),
            ("Sight", &sight),
            ("Attack", &attack),
            ("Point", &point),
        ];
        let shown = sections
            .into_iter()
            .filter(|(name, lines)| !lines.is_empty() && (near.is_none() || *name == "Point"));
        Ok(Answer {
            text: shown
                .fold(heading, |text, (name, lines)| format!("{text}\n\n{name}: {}", lines.join("\n"))),
            value: json!({
                "id": id, "tick": self.now(), "state": state, "doing": doing, "sight": sight, "attack": attack, "point": point,
                "target": target, "squad": squad, "signals": signals,
                "query_tick": decision.map(|decision| decision.tick), "verdict": verdict, "try": commands,
            }),
        })
    }

    /// The commands that make the same decision again with the proposed weight.
    fn to_try(&self, id: Id, decision: &Decision, verdict: &Verdict) -> Vec<String> {
        let Some(change) = &verdict.change else { return Vec::new() };
        let kind = self.world().kind_of(id).unwrap_or_default();
        let query = &decision.plan.name;
        let own = overlay::join(&format!("enemies.{kind}.weights.{query}"), &change.test);
        let path = if self.stack.get(&own).is_ok() {
            own
        } else {
            format!("queries.{query}.tests.{}.weight", change.test)
        };
        vec![format!("seek tick {}", decision.tick - 1), format!("set {path} {}", change.to), "step".into()]
    }

    pub(super) fn trace(&mut self, who: Option<Who>) -> Result<Answer, Problem> {
        let (id, heading, witness) = self.question(who)?;
        let steps = witness.on(Topic::Tree);
        let earlier = self.timeline.world_at(self.now() - 1);
        let rounded = |value: f32| (f64::from(value) * 1000.0).round() / 1000.0;
        let before = earlier.whole_blackboard(id);
        let values = Vec::from_iter(self.world().whole_blackboard(id).into_iter().map(|(name, value)| {
            (
                name,
                value,
                before.iter().find(|old| old.0 == name && rounded(old.1) != rounded(value)).map(|old| old.1),
            )
        }));
        let width = values.iter().map(|(name, ..)| name.chars().count()).max().unwrap_or(0);
        let rows = values.iter().map(|(name, value, was)| match was {
            Some(was) => format!("\n* {name:width$}  {} → {}", rounded(*was), rounded(*value)),
            None => format!("\n  {name:width$}  {}", rounded(*value)),
        });
        let blackboard =
            values.iter().map(|(name, value, was)| json!({"name": name, "value": value, "was": was}));
        Ok(Answer {
            text: format!(
                "{heading}\n\n{}\n\nBlackboard; * changed on this tick{}",
                steps.join("\n"),
                String::from_iter(rows)
            ),
            value: json!({"id": id, "tick": self.now(), "steps": steps, "blackboard": Vec::from_iter(blackboard)}),
        })
    }
}
