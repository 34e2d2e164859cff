//! How other programs talk to a game: the command language, its replies, telemetry, and the socket.

mod blips;
pub mod command;
pub mod company;
pub mod log;
mod message;
pub mod profile;
pub mod script;
pub mod timeline;
mod transport;

pub use command::{Camera, Command};
pub use message::*;
pub use transport::{Connection, DEFAULT_LINK, Listener};
