//! A way through space, and the links along it that are not walks.

use glam::Vec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    /// Every segment clears the geometry by the radius, lies on the navmesh, or is one of the links.
    pub points: Vec<Vec3>,
    /// In the order in which they are taken.
    pub links: Vec<Link>,
}

impl Path {
    pub(crate) fn through(points: Vec<Vec3>) -> Self {
        Self { points, links: Vec::new() }
    }

    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    Drop,
    Jump,
    Vault,
    Ladder,
}

/// It is one way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub kind: LinkKind,
    pub from: Vec3,
    /// The corners between its ends.
    pub over: [Vec3; 2],
    pub to: Vec3,
}

impl LinkKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Drop => "drop",
            Self::Jump => "jump",
            Self::Vault => "vault",
            Self::Ladder => "ladder",
        }
    }
}

impl Link {
    pub fn points(&self) -> [Vec3; 4] {
        [self.from, self.over[0], self.over[1], self.to]
    }

    pub fn length(&self) -> f32 {
        self.points().windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }

    pub fn lifted(self, by: f32) -> Self {
        let [from, first, second, to] = self.points().map(|point| point + Vec3::Y * by);
        Self { kind: self.kind, from, over: [first, second], to }
    }

    pub(crate) fn reversed(self) -> Self {
        Self { kind: self.kind, from: self.to, over: [self.over[1], self.over[0]], to: self.from }
    }
}
