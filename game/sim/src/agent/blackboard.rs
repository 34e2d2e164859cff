//! What an agent or a squad has noted: numbers, places, agents and signals.

use crate::Id;
use crate::signals::Heard;
use glam::Vec3;
use indexmap::IndexMap;
use rookery_ai::eqs::Pose;

/// A place, or an agent and where that was.
#[derive(Clone, Copy)]
pub struct Mark {
    pub who: Who,
    pub pose: Pose,
    /// When that was so.
    pub tick: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Who {
    Nobody,
    /// It is known as it is, for as long as it lives.
    Ally(Id),
    /// It is known only by belief.
    Foe(Id),
}

#[derive(Clone, Default)]
pub struct Blackboard {
    pub values: Vec<f32>,
    pub marks: Vec<Option<Mark>>,
    pub heard: Heard,
}

/// A blackboard's values and marks, as they are declared.
#[derive(Clone, Copy)]
pub struct Layout<'a>(pub &'a IndexMap<String, f32>, pub &'a [String]);

impl Mark {
    pub fn place(position: Vec3, tick: u64) -> Self {
        Self { who: Who::Nobody, pose: Pose { position, facing: Vec3::ZERO }, tick }
    }
}

impl Who {
    pub fn id(self) -> Option<Id> {
        match self {
            Self::Nobody => None,
            Self::Ally(id) | Self::Foe(id) => Some(id),
        }
    }
}

impl Blackboard {
    pub fn new(Layout(values, marks): Layout) -> Self {
        Self {
            values: values.values().copied().collect(),
            marks: vec![None; marks.len()],
            heard: Heard::default(),
        }
    }

    /// What an edit has changed starts again.
    pub fn retune(&mut self, old: Layout, new: Layout) {
        if !old.0.iter().eq(new.0) {
            self.values = new.0.values().copied().collect();
        }
        if old.1 != new.1 {
            self.marks = vec![None; new.1.len()];
        }
    }
}
