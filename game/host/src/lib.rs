//! Runs a simulation. A [`Session`] is a world with its files, edits and commands; [`live`] plays
//! one in real time, for a window and for the link.

mod branch;
mod feed;
mod hundredths;
pub mod live;
pub mod logging;
pub mod net;
mod profiler;
pub mod progress;
mod recording;
mod session;
mod setup;
pub mod state;
mod timeline;

pub use recording::{Recording, is_recording, require_recordable};
pub use session::{Destination, Outing, Session};
pub use setup::{GameArgs, HEADLESS_BOT, LevelArgs, MeshArgs, Setup, setting};

/// The exit status for bad input.
pub const BAD_INPUT: u8 = 2;

/// Ends `main`: an error is printed as plain text, and counts as bad input.
pub fn exit_status(result: anyhow::Result<std::process::ExitCode>) -> std::process::ExitCode {
    result.unwrap_or_else(|error| {
        logging::say(&format!("error: {error:#}"));
        BAD_INPUT.into()
    })
}

pub fn print_completions<Cli: clap::CommandFactory>(shell: clap_complete::Shell) -> std::io::Result<()> {
    let mut command = Cli::command();
    let mut script = Vec::new();
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    std::io::Write::write_all(&mut std::io::stdout(), &script)
}

/// What a caught panic said.
pub fn panic_text(panic: &(dyn std::any::Any + Send)) -> Option<&str> {
    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied())
}

/// A world's hash as replies, recordings and studies write it. They are compared as text.
pub fn hash_text(hash: u64) -> String {
    format!("{hash:016x}")
}

/// Whether a window has anywhere to open.
pub fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()))
}
