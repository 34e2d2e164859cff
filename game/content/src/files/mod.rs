//! Paths, YAML text, and writing a file whole.

pub(crate) mod lines;
pub mod paths;
pub mod whole;
pub mod yaml;
