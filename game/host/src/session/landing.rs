//! In a live game, an edit that needs new navigation waits for it aside, while the fight goes on.

use super::Session;
use rookery_content::Stack;
use rookery_space::{Space, Traveller};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread::JoinHandle;

/// An edit that has been accepted, and is not yet in the fight.
pub(super) struct Landing {
    label: String,
    stack: Stack,
    building: JoinHandle<()>,
}

/// The sizes that a fight will walk with.
fn walkers(stack: &Stack, living: &BTreeSet<String>) -> Vec<Traveller> {
    rookery_sim::rules::walkers_in(stack.tuning(), living)
}

fn is_ready(stack: &Stack, living: &BTreeSet<String>) -> bool {
    let has_them_all =
        |space: &Arc<Space>| walkers(stack, living).into_iter().all(|walker| space.has_navmesh(walker));
    stack.level().space_if_built().is_some_and(has_them_all)
}

/// Builds all the navigation that a fight on this stack needs.
pub fn prepare(stack: &Stack, living: &BTreeSet<String>) {
    let space = stack.level().space();
    for walker in walkers(stack, living) {
        space.walkways(walker);
    }
}

impl Session {
    /// Another game brings in kinds that the encounter does not name.
    pub(super) fn living_kinds(&self) -> BTreeSet<String> {
        let world = self.world();
        world.enemies().filter_map(|id| world.kind_of(id)).map(String::from).collect()
    }
    /// From now on, edits wait for their navigation, and [`Self::land`] brings them in.
    pub(crate) fn build_aside(&mut self) {
        prepare(&self.stack, &self.living_kinds());
        self.builds_aside = true;
    }

    /// At once, unless the tick would be held up.
    pub(super) fn adopt_when_ready(&mut self, label: String, stack: Stack) {
        let is_at_the_end = !self.timeline.is_in_the_past() && self.settings.stretch.is_none();
        let living = self.living_kinds();
        if !self.builds_aside || !is_at_the_end || is_ready(&stack, &living) {
            return self.adopt(label, stack);
        }
        tracing::info!(target: "rookery_host::edit", "building navigation for: {label}");
        let to_build = stack.clone();
        self.landing =
            Some(Landing { label, stack, building: std::thread::spawn(move || prepare(&to_build, &living)) });
    }

    pub(crate) fn is_landing(&self) -> bool {
        self.landing.is_some()
    }

    /// True if an edit has come in, on this tick.
    pub(crate) fn land(&mut self) -> bool {
        let Some(Landing { label, stack, .. }) =
            self.landing.take_if(|landing| landing.building.is_finished())
        else {
            return false;
        };
        self.adopt(label, stack);
        self.timeline.flush();
        true
    }
}
