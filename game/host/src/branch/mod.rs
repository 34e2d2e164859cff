//! One way that a fight went: all that was done to it, and what came of that.

mod keyframes;
mod playhead;
pub mod story;

pub use playhead::{Deed, Edit, Playhead};
pub use story::Story;

use crate::logging;
use keyframes::Keyframes;
use rookery_content::Bundle;
use rookery_sim::{Id, Workers, World, WorldCommand};
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Clone)]
pub struct Branch {
    pub deeds: Vec<(u64, Deed)>,
    /// The last tick played.
    pub end: u64,
    pub keyframes: Keyframes,
    pub story: Story,
    /// What was done later in the branch that this one left. It is done again when its tick comes.
    pub script: VecDeque<(u64, Cue)>,
    /// The script has the ship until this tick.
    pub scripted_until: u64,
    /// The earlier takes that it is made of, each with its last tick here.
    pub earlier_takes: Vec<(u32, u64)>,
    pub take: u32,
}

#[derive(Clone)]
pub enum Cue {
    Command(WorldCommand),
    Edit { before: Arc<Bundle>, edit: Arc<Edit> },
}

impl Cue {
    /// A spawn in a fork shifts later ids, so an agent is found again by its place among its kind.
    pub fn readdressed(mut self, from: &World, to: &World) -> Option<Self> {
        use WorldCommand::{Despawn, Freeze, Move, Report};
        let ids = match &mut self {
            Self::Command(Despawn(id) | Move { id, .. } | Freeze { id, .. }) => [Some(id), None],
            Self::Command(Report(report)) => report.ids_mut(),
            _ => [None, None],
        };
        for id in ids.into_iter().flatten() {
            *id = twin_of(*id, from, to)?;
        }
        Some(self)
    }

    fn steers(&self) -> bool {
        matches!(self, Self::Command(WorldCommand::Input { .. } | WorldCommand::Seat { .. }))
    }
}

fn twin_of(id: Id, from: &World, to: &World) -> Option<Id> {
    let Some(kind) = from.kind_of(id).filter(|kind| Some(*kind) != to.kind_of(id)) else { return Some(id) };
    let like = |world: &World| {
        Vec::from_iter(world.state.bodies.iter().filter(|it| *it.1.kind == *kind).map(|it| it.0))
    };
    let old = like(from);
    let new = like(to);
    let twin = old.iter().position(|other| *other == id).filter(|_| old.len() == new.len());
    // Another game reports on every tick.
    if twin.is_none() && !from.state.outside.is_there {
        tracing::info!(target: logging::NEWS, "what was done to {kind} #{id} is left out: this branch does not have it");
    }
    Some(new[twin?])
}

impl Branch {
    pub fn new(start: &Playhead) -> Self {
        Self {
            deeds: Vec::new(),
            end: 0,
            keyframes: Keyframes::new(start),
            story: Story::default(),
            script: VecDeque::new(),
            scripted_until: 0,
            earlier_takes: Vec::new(),
            take: logging::new_take(),
        }
    }

    /// What the keyframes may take, of a budget for the whole branch.
    pub fn room(&self, budget: usize) -> usize {
        budget.saturating_sub(self.log_bytes())
    }

    pub fn log_bytes(&self) -> usize {
        size_of_val(&self.deeds[..]) + self.story.bytes()
    }

    pub fn bundle_at(&self, tick: u64) -> &Arc<Bundle> {
        let done = self.deeds.partition_point(|(done, _)| *done <= tick);
        let edited = self.deeds[..done].iter().rev().find_map(|(_, deed)| match deed {
            Deed::Edit(edit) => Some(&edit.bundle),
            _ => None,
        });
        edited.unwrap_or(&self.keyframes.start().bundle)
    }

    /// Goes on from `near`, a playhead on this branch, where that is quicker than from a keyframe.
    pub fn playhead_at(
        &mut self,
        tick: u64,
        near: Option<Playhead>,
        budget: usize,
        workers: &mut Workers,
    ) -> Playhead {
        let _muted = logging::mute();
        let keyframe = self.keyframes.at_or_before(tick);
        let near = near.filter(|near| (keyframe.tick()..=tick).contains(&near.tick()));
        let mut playhead = near.unwrap_or_else(|| keyframe.clone());
        playhead.catch_up(&self.deeds);
        while playhead.tick() < tick {
            self.advance(&mut playhead, budget, workers);
        }
        playhead
    }

    pub fn advance(&mut self, playhead: &mut Playhead, budget: usize, workers: &mut Workers) {
        playhead.advance(&self.deeds, None, workers);
        self.keyframes.offer(playhead, self.room(budget));
    }

    /// Ends it at the playhead. What was done after that becomes its script.
    pub fn cut(&mut self, at: &Playhead) {
        let mut bundle = at.bundle.clone();
        let cues = self.deeds.drain(at.done..).filter_map(|(tick, deed)| match deed {
            // The edit that comes with it makes it again, on top of the new branch's own spawns.
            Deed::Command(WorldCommand::Spawn(_)) => None,
            Deed::Command(command) => Some((tick, Cue::Command(command))),
            Deed::Edit(edit) => {
                Some((tick, Cue::Edit { before: std::mem::replace(&mut bundle, edit.bundle.clone()), edit }))
            }
            Deed::Check(_) => None,
        });
        self.script = cues.chain(std::mem::take(&mut self.script)).collect();
        self.scripted_until = self.scripted_until.max(self.end);
        self.end = at.tick();
        self.keyframes.forget_after(self.end);
        self.story.forget_after(self.end);
        self.earlier_takes.push((std::mem::replace(&mut self.take, logging::new_take()), self.end));
        for (_, last) in &mut self.earlier_takes {
            *last = self.end.min(*last);
        }
    }

    fn last_scripted_edit(&self) -> Option<usize> {
        self.script.iter().rposition(|(_, cue)| matches!(cue, Cue::Edit { .. }))
    }

    pub fn has_edits_to_come(&self) -> bool {
        self.last_scripted_edit().is_some()
    }

    /// It is made on the tick of the last edit that is to come, straight after that.
    pub fn script_an_edit(&mut self, before: Arc<Bundle>, edit: Edit) {
        if let Some(last) = self.last_scripted_edit() {
            self.script.insert(last + 1, (self.script[last].0, Cue::Edit { before, edit: edit.into() }));
        }
    }

    pub fn drop_scripted_steering(&mut self) {
        self.script.retain(|(_, cue)| !cue.steers());
        self.scripted_until = 0;
    }
}
