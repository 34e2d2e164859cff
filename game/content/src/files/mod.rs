//! Reading and writing level and preset files.

mod lines;
mod patch;
pub mod paths;
pub mod save;
pub mod source;
pub mod whole;
pub mod yaml;
