//! How other programs talk to a game: the command language, its replies, telemetry, and the socket.

pub mod command;
pub mod log;
mod message;
pub mod profile;
pub mod timeline;
mod transport;

pub use command::{Camera, Command};
pub use message::*;
pub use transport::{Connection, DEFAULT_LINK, Listener};
