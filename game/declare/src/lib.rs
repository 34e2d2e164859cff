//! Each value is declared once, with its unit, range, default and meaning. Validation, the JSON
//! Schema, the tuning pane, completion and the reference page all read that declaration.

mod additions;
pub mod catalog;
mod colour;
mod conform;
mod curve;
mod macros;
pub mod overlay;
pub mod problem;
pub mod reference;
mod rules;
mod shape;
pub mod text;

pub use additions::{Additions, require_unique};
pub use colour::Colour;
pub use conform::{read, read_conformed};
pub use curve::Curve;
pub use rules::*;
pub use shape::*;
