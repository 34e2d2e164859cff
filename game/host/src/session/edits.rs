//! Live edits to the tuning, spawns among them, with undo and redo.

use super::Session;
use super::commands::no_such_agent;
use rookery_content::declare::catalog::Tunable;
use rookery_content::overlay::{self, Change};
use rookery_content::text::{count, flow, shorten};
use rookery_content::tuning::{Dismissal, INVADER_KIND, Mix, SPAWNS_PATH, Spawn};
use rookery_content::{Bundle, Problem, Problems, Source, Stack};
use rookery_link::command::Who;
use rookery_sim::{Id, WorldCommand};
use serde_json::Value;

const KEPT_STEPS: usize = 1000;

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The tunable that the last step nudged. More nudges to it join that step.
    sliding: Option<String>,
}

/// Kept as values and not as a snapshot, so that it still applies after a save or a reload.
struct Step {
    label: String,
    action: Action,
}

pub(super) enum Action {
    Values(Vec<Change>),
    Presets { from: Vec<Source>, to: Vec<Source> },
}

impl Action {
    fn played(&self, stack: &Stack, forwards: bool) -> Result<Stack, Problems> {
        match self {
            Self::Values(changes) if forwards => stack.with_changes(changes),
            Self::Values(changes) => {
                stack.with_changes(&Vec::from_iter(changes.iter().map(Change::reversed)))
            }
            Self::Presets { from, to } => rookery_modes::load(Bundle {
                presets: if forwards { to } else { from }.clone(),
                ..stack.bundle().clone()
            }),
        }
    }
}

impl Session {
    pub(super) fn set(&mut self, path: &str, value: Value) -> Result<String, Problems> {
        let stack = self.stack.with_edit(path, value)?;
        Ok(self.edit(describe(&stack, path), stack))
    }

    pub(super) fn nudge(&mut self, path: &str, notches: i32) -> Result<String, Problems> {
        let value = self.slider(path)?.nudged(notches).unwrap_or_default();
        let steps_before = self.history.done.len();
        let was_sliding = self.history.sliding.as_deref() == Some(path);
        let text = self.set(path, value)?;
        if self.history.done.len() > steps_before {
            self.history.sliding = Some(path.to_owned());
            if was_sliding {
                self.history.join_last_two();
            }
        }
        Ok(text)
    }

    /// The tunable at `path`, if it can be nudged.
    pub(super) fn slider(&self, path: &str) -> Result<Tunable, Problem> {
        self.stack.get(path)?;
        let tunable = self
            .stack
            .tunables_at(path)
            .into_iter()
            .find(|tunable| tunable.path == path && tunable.nudged(0).is_some());
        tunable.ok_or_else(|| {
            Problem::new(format!("`{path}` has no slider"), "name a number, curve, flag or choice")
        })
    }

    /// While rewound, it also drops the edits that come later.
    pub(super) fn reset(&mut self, path: Option<&str>) -> Result<String, Problems> {
        let reset = |stack: &Stack| match path {
            Some(path) => stack.with_reset(path),
            None => rookery_modes::load(Bundle { edits: overlay::empty(), ..stack.bundle().clone() }),
        };
        let is_edited =
            |stack: &Stack| path.is_none_or(|path| overlay::get(&stack.bundle().edits, path).is_some());
        let latest = self.latest_stack();
        let last = is_edited(&latest).then(|| reset(&latest)).transpose()?;
        let now =
            if last.is_some() && !is_edited(&self.stack) { self.stack.clone() } else { reset(&self.stack)? };
        let label = path.map_or("all live edits dropped".into(), |path| describe(&now, path));
        // The edits that come later are compared with this one, so it cannot wait.
        let builds_aside = std::mem::take(&mut self.builds_aside);
        self.edit(label.clone(), now);
        self.builds_aside = builds_aside;
        if let Some(last) = last {
            let changes = self.latest_stack().changes_to(&last);
            if !changes.is_empty() {
                self.history.add(label.clone(), Action::Values(changes));
                self.adopt_last(label.clone(), last);
            }
        }
        Ok(label)
    }

    pub(super) fn spawn(&mut self, mix: Mix) -> Result<String, Problems> {
        let mut encounter = self.stack.tuning().encounter.mix();
        let mut stack = self.stack.clone();
        let names: Vec<String> =
            mix.spawns.iter().map(|spawn| format!("{}={}", spawn.kind, spawn.count)).collect();
        for spawn in mix.spawns {
            let at = spawn.at.or(self.settings.spawn_point);
            at.map(|at| self.stack.level().bounds.require_inside(at)).transpose()?;
            if let Some(path) = self.invader_path(&spawn.kind) {
                let invader = &stack.tuning().shared.invader;
                if invader.enabled || spawn.count > 1 {
                    return Err(
                        Problem::new("there can be only one invader", "`despawn invader` first").into()
                    );
                }
                let at = at.unwrap_or(invader.at).to_array().map(|part| part.to_string());
                stack = stack.with_edit(path, serde_json::json!({"enabled": true, "at": at}))?;
                continue;
            }
            self.stack.tuning().require_kind(&spawn.kind)?;
            encounter.add(Spawn { at, ..spawn });
        }
        let stack = stack.with_edit(SPAWNS_PATH, encounter.spawns_value())?;
        Ok(self.edit(format!("spawned {}", names.join(",")), stack))
    }

    pub(super) fn means_the_invader(&self, kind: &str) -> bool {
        self.invader_path(kind).is_some()
    }

    /// Where the invader is set up, if `kind` means that.
    fn invader_path(&self, kind: &str) -> Option<&'static str> {
        let tuning = self.stack.tuning();
        let sides = tuning.shared.sides.as_ref().filter(|sides| sides.are_in_play)?;
        (kind == INVADER_KIND && !tuning.enemies.contains_key(kind)).then_some(sides.invader_path)
    }

    /// `all` also takes the waves and reinforcements out. Otherwise those go on arriving.
    pub(super) fn despawn(&mut self, who: Who) -> Result<String, Problems> {
        let mut mix = self.stack.tuning().encounter.mix();
        let mut stack = self.stack.clone();
        let mut leaving: Vec<Id> = self.world().enemies().collect();
        let kind = match &who {
            Who::Kind(kind) => Some(kind.as_str()),
            Who::Agent(id) => self.world().kind_of(*id),
            Who::All | Who::Player => None,
        };
        if let Some(path) = kind.and_then(|kind| self.invader_path(kind)) {
            let stack = stack.with_edit(path, serde_json::json!({"enabled": false}))?;
            return Ok(self.edit("despawned the invader".into(), stack));
        }
        match &who {
            Who::All => {
                mix.spawns.clear();
                stack = stack
                    .with_edit("encounter", serde_json::json!({"waves": null, "posts": null, "triggers": null, "density": {"least": null}}))?;
            }
            Who::Kind(kind) => {
                self.stack.tuning().require_kind(kind)?;
                mix.spawns.retain(|spawn| spawn.kind != *kind);
                leaving.retain(|id| self.world().kind_of(*id) == Some(kind));
            }
            Who::Agent(id) if leaving.contains(id) => {
                if let Some((kind, at)) = self.world().spawn_of(*id) {
                    mix.remove_one(kind, at);
                }
                leaving = vec![*id];
            }
            Who::Agent(id) if self.world().is_alive(*id) => {
                return Err(
                    Problem::new(format!("agent {id} is a ship"), "`agents` lists the enemies").into()
                );
            }
            Who::Agent(id) => return Err(no_such_agent(*id).into()),
            Who::Player => return self.despawn(Who::Agent(self.world().player())),
        }
        let spawns = Vec::from_iter(leaving.iter().filter_map(|id| self.world().spawn_of(*id)));
        for (name, post) in self.stack.tuning().encounter.posts.iter().filter(|_| who != Who::All) {
            if who == Who::Kind(post.kind.clone()) || spawns.contains(&(&post.kind, Some(post.at))) {
                stack = stack.with_edit(&format!("encounter.posts.{name}"), Value::Null)?;
            }
        }
        let is_one = matches!(who, Who::Agent(_));
        let was_the_encounters = is_one && self.stack.tuning().encounter.mix() != mix;
        if !was_the_encounters {
            let dismissal = Dismissal { spawns: &spawns, is_one };
            for (path, value) in
                self.stack.tuning().sections().flat_map(|section| section.dismiss(&dismissal))
            {
                stack = stack.with_edit(&path, value)?;
            }
        }
        let stack = stack.with_edit(SPAWNS_PATH, mix.spawns_value())?;
        for id in leaving.iter().rev() {
            self.apply(WorldCommand::Despawn(*id));
        }
        self.keep_a_selection();
        Ok(self.edit(format!("despawned {}", count(leaving.len(), "agent")), stack))
    }

    pub(super) fn undo(&mut self) -> Result<String, Problems> {
        self.travel(false)
    }

    pub(super) fn redo(&mut self) -> Result<String, Problems> {
        self.travel(true)
    }

    fn travel(&mut self, forwards: bool) -> Result<String, Problems> {
        let History { done, undone, sliding } = &mut self.history;
        let (from, to, verb, past) =
            if forwards { (undone, done, "redo", "redid") } else { (done, undone, "undo", "undid") };
        let Some(step) = from.last() else { return Ok(format!("nothing to {verb}")) };
        let stack = step.action.played(&self.stack, forwards)?;
        let is_elsewhere = self.timeline.is_in_the_past() || self.timeline.fork_tick().is_some();
        if is_elsewhere && self.stack.changes_to(&stack).is_empty() {
            let cause = format!("`{}` is not in this branch at this time", step.label);
            return Err(Problem::new(cause, "`seek end` or `branch swap` first").into());
        }
        let label = match &step.action {
            Action::Values(changes)
                if changes.len() == 1
                    && changes[0].path != SPAWNS_PATH
                    && !changes[0].from.is_object()
                    && !changes[0].to.is_object() =>
            {
                format!("{past}; now {}", describe(&stack, &changes[0].path))
            }
            _ => format!("{past}: {}", step.label),
        };
        to.extend(from.pop());
        *sliding = None;
        self.adopt_when_ready(label.clone(), stack);
        // A preset that has come back may have been saved since it was last in use.
        if !self.is_landing() {
            self.reload_files();
        }
        Ok(label)
    }

    pub(super) fn edit(&mut self, label: String, stack: Stack) -> String {
        let changes = self.stack.changes_to(&stack);
        if !changes.is_empty() {
            self.commit(label.clone(), Action::Values(changes), stack);
        }
        label
    }

    pub(super) fn commit(&mut self, label: String, action: Action, stack: Stack) {
        self.history.add(label.clone(), action);
        self.adopt_when_ready(label, stack);
    }
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.done.is_empty()
    }

    fn add(&mut self, label: String, action: Action) {
        if self.done.len() > KEPT_STEPS {
            self.done.drain(..KEPT_STEPS / 2);
        }
        self.done.push(Step { label, action });
        self.undone.clear();
        self.sliding = None;
    }

    fn join_last_two(&mut self) {
        if let [.., Step { action: Action::Values(first), .. }, Step { action: Action::Values(second), .. }] =
            &mut self.done[..]
        {
            second[0].from = first[0].from.take();
            self.done.remove(self.done.len() - 2);
        }
    }
}

fn describe(stack: &Stack, path: &str) -> String {
    stack.get(path).map_or_else(
        |_| format!("{path} removed"),
        |value| format!("{path} = {}", shorten(&flow(value), 120)),
    )
}
