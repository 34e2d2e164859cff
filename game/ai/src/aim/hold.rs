//! The reasons for not attacking. The checks that decide return these, and an explanation prints them.

use crate::Body;
use crate::Scene;
use crate::perception::Belief;
use std::fmt;

#[derive(Clone, Copy)]
pub enum Hold {
    NotAsked,
    NoTarget,
    Unseen { seconds: f32 },
    Reacting { seen: f32, needs: f32 },
    TooFar { distance: f32, range: f32 },
    TooSteep { degrees: f32, most: f32 },
    NotFacing { degrees: f32, most: f32 },
    NoToken,
    Reloading { left: f32 },
}

impl Hold {
    /// `Ok` if `is_fine`.
    pub fn unless(self, is_fine: bool) -> Result<(), Self> {
        if is_fine { Ok(()) } else { Err(self) }
    }
}

/// The belief, if the tree asks for an attack and the target is in sight or was sensed within `blind`.
#[inline]
pub fn mark(scene: Scene, focus: Option<Belief>, is_asked: bool, blind: f32) -> Result<Belief, Hold> {
    Hold::NotAsked.unless(is_asked)?;
    let belief = focus.ok_or(Hold::NoTarget)?;
    let is_recent = belief.awareness >= crate::perception::Awareness::Searching
        && !scene.has_passed(belief.sensed_at, blind);
    Hold::Unseen { seconds: scene.since(belief.sensed_at) }
        .unless(belief.in_sight_since.is_some() || is_recent)?;
    Ok(belief)
}

/// Whether an attack on a mark may begin, tokens aside.
pub fn opening(
    scene: Scene,
    body: &impl Body,
    belief: &Belief,
    reaction: f32,
    range: f32,
) -> Result<(), Hold> {
    let distance = belief.position.distance(body.position());
    Hold::TooFar { distance, range }.unless(distance <= range)?;
    belief.in_sight_since.map_or(Ok(()), |since| {
        Hold::Reacting { seen: scene.since(since), needs: reaction }.unless(scene.has_passed(since, reaction))
    })
}

impl fmt::Display for Hold {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotAsked => write!(out, "no running node of its tree asks for it"),
            Self::NoTarget => write!(out, "it knows of no target"),
            Self::Unseen { seconds } => {
                write!(out, "it cannot see its target, last sensed {seconds:.1} s ago")
            }
            Self::Reacting { seen, needs } => {
                write!(out, "it has seen its target for {seen:.2} s, and `aim.reaction` is {needs} s")
            }
            Self::TooFar { distance, range } => write!(
                out,
                "its target is {distance:.1} m away, {:.1} m beyond its `range` of {range}",
                distance - range
            ),
            Self::TooSteep { degrees, most } => write!(
                out,
                "its target is {degrees:.0}° above or below it, {:.0}° past its `elevation` of {most}",
                degrees - most
            ),
            Self::NotFacing { degrees, most } => write!(
                out,
                "its target is {degrees:.0}° off its nose, {:.0}° past its `traverse` of {most}",
                degrees - most
            ),
            Self::Reloading { left } => write!(out, "it is reloading, with {left:.1} s left"),
            Self::NoToken => write!(out, "it is waiting for an attack token"),
        }
    }
}
