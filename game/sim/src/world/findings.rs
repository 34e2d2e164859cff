//! What a lint reports.

use crate::World;
use glam::Vec3;
use rookery_space::Searcher;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub severity: Severity,
    /// The rule, as one word.
    pub lint: String,
    /// What it is about, as a path in the level's file. It may be empty.
    pub path: String,
    pub position: Vec3,
    pub cause: String,
    pub fix: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = ["error", "warning", "note"][self.severity as usize];
        write!(out, "{severity} at {:.1}: {}; {}", self.position, self.cause, self.fix)
    }
}

pub struct Linter<'a> {
    pub world: &'a World,
    pub searcher: Searcher,
    pub found: Vec<Finding>,
}
