//! Timed changes to one agent's tunables. They lie over its kind, in the order in which they were made.

use super::Mind;
use super::parts::Handicap;
use crate::body::Body;
use crate::rules::Rules;
use rookery_content::tuning::{Kind, Tweak};
use std::sync::Arc;

#[derive(Clone)]
pub struct Changes {
    /// Each with the tick on which it ends.
    pub active: Vec<(Arc<[Tweak]>, u64)>,
    pub(super) kind: Arc<Kind>,
}

/// An agent's kind, as it is for that agent now.
pub enum Tuned<'a> {
    Plain(&'a Kind),
    Changed(Arc<Kind>),
}

impl std::ops::Deref for Tuned<'_> {
    type Target = Kind;

    #[inline]
    fn deref(&self) -> &Kind {
        match self {
            Self::Plain(kind) => kind,
            Self::Changed(kind) => kind,
        }
    }
}

impl Mind {
    #[inline]
    pub fn tuning<'a>(&self, rules: &'a Rules) -> Tuned<'a> {
        match &self.changes {
            None => Tuned::Plain(rules.kind(self.kind)),
            Some(changes) => Tuned::Changed(changes.kind.clone()),
        }
    }

    /// The same change again does not stack: it only lasts longer.
    pub fn change(&mut self, rules: &Rules, body: &mut Body, tweaks: Arc<[Tweak]>, until: u64) {
        let plain = || Changes { active: Vec::new(), kind: rules.breeds[self.kind].kind.clone() }.into();
        let changes = self.changes.get_or_insert_with(plain);
        match changes.active.iter_mut().find(|(old, _)| *old == tweaks) {
            Some((_, end)) => *end = until.max(*end),
            None => {
                changes.active.push((tweaks, until));
                self.refit(rules, body);
            }
        }
    }

    /// Drops those whose time is up.
    pub fn wear_off(&mut self, rules: &Rules, body: &mut Body, tick: u64) {
        let Some(changes) = &mut self.changes else { return };
        if changes.active.extract_if(.., |(_, until)| *until <= tick).count() > 0 {
            self.refit(rules, body);
        }
    }

    /// Brings its body up to date with its kind and its changes.
    pub(super) fn refit(&mut self, rules: &Rules, body: &mut Body) {
        self.changes.take_if(|changes| changes.active.is_empty());
        match &mut self.changes {
            None => body.rebuild(rules.breeds[self.kind].build.clone()),
            Some(changes) => {
                let tweaks = changes.active.iter().flat_map(|(tweaks, _)| tweaks.iter());
                changes.kind = rules.kind(self.kind).tweaked(tweaks).into();
                body.rebuild(rules.build_of(&changes.kind));
            }
        }
        self.handicap = Handicap::of(&self.tuning(rules), body);
    }
}
