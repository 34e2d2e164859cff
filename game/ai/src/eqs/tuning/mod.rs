//! A query as a designer writes it.

mod context;
mod generator;
mod query;

pub use context::*;
pub use generator::*;
pub use query::*;
