//! Live edits to the tuning, spawns among them, with undo and redo.

use super::commands::no_such_agent;
use super::{Begun, Job, Session};
use rookery_content::declare::catalog::Tunable;
use rookery_content::overlay::{self, Change};
use rookery_content::text::{count, flow, shorten};
use rookery_content::tuning::{Dismissal, INVADER_KIND, Mix, SPAWNS_PATH, Spawn};
use rookery_content::{Bundle, Problem, Problems, Source, Stack};
use rookery_link::command::Who;
use rookery_sim::{Id, WorldCommand};
use serde_json::{Value, json};

const KEPT_STEPS: usize = 1000;

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The tunable that the last step nudged. More nudges to it join that step.
    sliding: Option<String>,
}

/// Kept as values and not as a snapshot, so that it still applies after a save or a reload.
#[derive(Clone)]
struct Step {
    label: String,
    action: Action,
}

#[derive(Clone)]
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
    pub(super) fn set(&self, path: String, value: Value) -> Job {
        self.editing(move |old| {
            let stack = old.with_edit(&path, value)?;
            let label = describe(&stack, &path);
            Ok((stack, label))
        })
    }

    pub(super) fn nudge(&self, path: String, notches: i32) -> Result<Job, Problems> {
        let value = self.slider(&path)?.nudged(notches).unwrap_or_default();
        Ok(self.set(path.clone(), value).wrapped(|session, finish| {
            let steps_before = session.history.done.len();
            let was_sliding = session.history.sliding.as_ref() == Some(&path);
            let answer = finish(session)?;
            if session.history.done.len() > steps_before {
                session.history.sliding = Some(path);
                if was_sliding {
                    session.history.join_last_two();
                }
            }
            Ok(answer)
        }))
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
    pub(super) fn reset(&self, path: Option<String>) -> Job {
        let latest = self.latest_stack();
        let change = move |old: &Stack| {
            let path = path.as_deref();
            let reset = |stack: &Stack| match path {
                Some(path) => stack.with_reset(path),
                None => rookery_modes::load(Bundle { edits: overlay::empty(), ..stack.bundle().clone() }),
            };
            let is_edited =
                |stack: &Stack| path.is_none_or(|path| overlay::get(&stack.bundle().edits, path).is_some());
            let last = is_edited(&latest).then(|| reset(&latest)).transpose()?;
            let now = if last.is_some() && !is_edited(old) { old.clone() } else { reset(old)? };
            let label = path.map_or("all live edits dropped".into(), |path| describe(&now, path));
            Ok((now, (last, label)))
        };
        self.restack(change, |session, now, (last, label)| {
            session.edit(label.clone(), now);
            if let Some(last) = last {
                let changes = session.latest_stack().changes_to(&last);
                if !changes.is_empty() {
                    session.history.add(label.clone(), Action::Values(changes));
                    session.adopt_last(label.clone(), last);
                }
            }
            Ok(label)
        })
    }

    pub(super) fn spawn(&self, mix: Mix) -> Result<Job, Problems> {
        let mut encounter = self.stack.tuning().encounter.mix();
        let mut edits = Vec::new();
        let names: Vec<String> =
            mix.spawns.iter().map(|spawn| format!("{}={}", spawn.kind, spawn.count)).collect();
        for spawn in mix.spawns {
            let at = spawn.at.or(self.settings.spawn_point);
            at.map(|at| self.stack.level().bounds.require_inside(at)).transpose()?;
            if let Some(path) = self.invader_path(&spawn.kind) {
                let invader = &self.stack.tuning().shared.invader;
                if invader.enabled || !edits.is_empty() || spawn.count > 1 {
                    return Err(
                        Problem::new("there can be only one invader", "`despawn invader` first").into()
                    );
                }
                let at = at.unwrap_or(invader.at).to_array().map(|part| part.to_string());
                edits.push((path.to_owned(), json!({"enabled": true, "at": at})));
                continue;
            }
            self.stack.tuning().require_kind(&spawn.kind)?;
            encounter.add(Spawn { at, ..spawn });
        }
        edits.push((SPAWNS_PATH.into(), encounter.spawns_value()));
        Ok(self.making(edits, format!("spawned {}", names.join(","))))
    }

    /// Several edits as one step.
    pub(super) fn making(&self, edits: Vec<(String, Value)>, label: String) -> Job {
        self.editing(|old| Ok((old.with_edits(edits)?, label)))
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
    pub(super) fn despawn(&self, who: Who) -> Result<Job, Problems> {
        let mut mix = self.stack.tuning().encounter.mix();
        let mut edits = Vec::new();
        let leaving = self.enemies_among(&who);
        let kind = match &who {
            Who::Kind(kind) => Some(kind.as_str()),
            Who::Agent(id) => self.world().kind_of(*id),
            Who::All | Who::Player => None,
        };
        if let Some(path) = kind.and_then(|kind| self.invader_path(kind)) {
            edits.push((path.into(), json!({"enabled": false})));
            return Ok(self.making(edits, "despawned the invader".into()));
        }
        match &who {
            Who::All => {
                mix.spawns.clear();
                let nobody =
                    json!({"waves": null, "posts": null, "triggers": null, "density": {"least": null}});
                edits.push(("encounter".into(), nobody));
            }
            Who::Kind(kind) => {
                self.stack.tuning().require_kind(kind)?;
                mix.spawns.retain(|spawn| spawn.kind != *kind);
            }
            Who::Agent(id) if leaving.contains(id) => {
                if let Some((kind, at)) = self.world().spawn_of(*id) {
                    mix.remove_one(kind, at);
                }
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
                edits.push((format!("encounter.posts.{name}"), Value::Null));
            }
        }
        let is_one = matches!(who, Who::Agent(_));
        let was_the_encounters = is_one && self.stack.tuning().encounter.mix() != mix;
        if !was_the_encounters {
            let dismissal = Dismissal { spawns: &spawns, is_one };
            edits.extend(self.stack.tuning().sections().flat_map(|section| section.dismiss(&dismissal)));
        }
        edits.push((SPAWNS_PATH.into(), mix.spawns_value()));
        Ok(self.restack(
            |old| Ok((old.with_edits(edits)?, ())),
            move |session, stack, ()| {
                // Some may have come or gone meanwhile.
                let leaving = session.enemies_among(&who);
                for id in leaving.iter().rev() {
                    session.apply(WorldCommand::Despawn(*id));
                }
                session.keep_a_selection();
                Ok(session.edit(format!("despawned {}", count(leaving.len(), "agent")), stack))
            },
        ))
    }

    fn enemies_among(&self, who: &Who) -> Vec<Id> {
        let world = self.world();
        let is_meant = |id: &Id| match who {
            Who::All => true,
            Who::Kind(kind) => world.kind_of(*id) == Some(kind),
            Who::Agent(one) => id == one,
            Who::Player => false,
        };
        world.enemies().filter(is_meant).collect()
    }

    /// `redo`, or else `undo`.
    pub(super) fn travel(&self, forwards: bool) -> Begun {
        let (steps, verb, past) = match forwards {
            true => (&self.history.undone, "redo", "redid"),
            false => (&self.history.done, "undo", "undid"),
        };
        let Some(step) = steps.last().cloned() else {
            return self.answer(format!("nothing to {verb}")).into();
        };
        let is_elsewhere = self.timeline.is_in_the_past() || self.timeline.fork_tick().is_some();
        let change = move |old: &Stack| {
            let stack = step.action.played(old, forwards)?;
            if is_elsewhere && old.changes_to(&stack).is_empty() {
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
            Ok((stack, label))
        };
        Begun::Job(self.restack(change, move |session, stack, label| {
            let History { done, undone, sliding } = &mut session.history;
            let (from, to) = if forwards { (undone, done) } else { (done, undone) };
            to.extend(from.pop());
            *sliding = None;
            session.adopt(label.clone(), stack);
            // A preset that has come back may have been saved since it was last in use.
            session.reload_files();
            Ok(label)
        }))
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
        self.adopt(label, stack);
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
