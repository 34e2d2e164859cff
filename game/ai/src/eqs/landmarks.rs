//! Places that a game offers to queries, and moves as it likes.

use crate::perception::Belief;
use crate::{Body, Id};
use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: Vec3,
    pub facing: Vec3,
}

impl Pose {
    pub fn of(body: &impl Body) -> Self {
        Self { position: body.position(), facing: body.facing() }
    }

    pub fn believed(belief: &Belief) -> Self {
        Self { position: belief.position, facing: belief.facing }
    }
}

#[derive(Clone)]
struct Place {
    landmark: usize,
    only_for: Option<Id>,
    pose: Pose,
}

/// A landmark is known by its index among the names that the plans were made with, and may have many places.
#[derive(Clone, Default)]
pub struct Landmarks(Vec<Place>);

impl Landmarks {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// With no agent, the place is for all.
    pub fn add(&mut self, landmark: impl Into<usize>, only_for: Option<Id>, pose: Pose) {
        self.0.push(Place { landmark: landmark.into(), only_for, pose });
    }

    /// With those that are meant for one agent meant for another instead.
    pub fn lent(&self, from: Id, to: Id) -> Self {
        let lend = |place: &Place| Place {
            only_for: place.only_for.map(|id| if id == from { to } else { id }),
            ..*place
        };
        Self(self.0.iter().map(lend).collect())
    }

    pub fn places(&self, landmark: usize, agent: Id) -> impl Iterator<Item = Pose> {
        let is_open = move |place: &&Place| {
            place.landmark == landmark && place.only_for.is_none_or(|only| only == agent)
        };
        self.0.iter().filter(is_open).map(|place| place.pose)
    }

    pub fn closest(&self, landmark: impl Into<usize>, agent: Id, from: Vec3) -> Option<Vec3> {
        let places = self.places(landmark.into(), agent).map(|pose| pose.position);
        places.min_by_key(|place| place.distance_squared(from).to_bits())
    }
}
