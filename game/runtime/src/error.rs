//! Refusals, and the checks of arguments that give them.

use crate::{Rotation, Vector};
use glam::{Quat, Vec3};
use std::fmt;
use std::ops::RangeInclusive;

/// Past this, positions are too coarse to be a game's own.
const FURTHEST: f32 = 100_000.0;

/// What was wrong, and how to put it right. The call that gives one has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

/// What a call gives that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn of(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

pub fn number(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<f32> {
    let refusal =
        || Error(format!("`{name}` is {value}; give a number from {} to {}", range.start(), range.end()));
    range.contains(&value).then_some(value).ok_or_else(refusal)
}

pub fn place(name: &str, value: Vector) -> Result<Vec3> {
    let refusal = || Error(format!("`{name}` is {value:?}; give three numbers within {FURTHEST} of 0"));
    value.iter().all(|part| part.abs() <= FURTHEST).then_some(value.into()).ok_or_else(refusal)
}

pub fn direction(name: &str, value: Vector) -> Result<Vec3> {
    Vec3::from(value).try_normalize().ok_or_else(|| Error(format!("`{name}` is {value:?}; give a direction")))
}

pub fn rotation(value: Rotation) -> Result<Quat> {
    let refusal = || Error(format!("`rotation` is {value:?}; give a quaternion, such as 0, 0, 0, 1"));
    glam::Vec4::from(value).try_normalize().map(Quat::from_vec4).ok_or_else(refusal)
}

pub fn name(name: &str) -> Result<String> {
    rookery_content::tuning::require_name(name).map(|()| name.to_owned()).map_err(Error::of)
}
