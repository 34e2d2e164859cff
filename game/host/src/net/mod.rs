//! Network play over renet: seat inputs go up, and view frames come down. Time is passed in, so a
//! test can play a match faster than the clock.

mod flags;
mod guest;
mod hosting;
mod peer;
mod playout;
mod prediction;
mod sight;
#[cfg(test)]
mod tests;
mod uplink;
mod wire;

pub use flags::{Invitation, Meeting, NetArgs, Ticket};
pub use guest::Guest;
pub use hosting::Hosting;
pub use wire::read_any;

pub const DEFAULT_PORT: u16 = 7447;
pub const MOST_SEATS: usize = 5;
pub const MOST_NAME_LETTERS: usize = 10;
