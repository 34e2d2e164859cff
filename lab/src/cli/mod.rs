//! The commands that print and exit.

pub mod check;
pub mod ctl;
pub mod logs;
pub mod new;
pub mod path;
pub mod replay;
mod report;
pub mod run;
pub mod schema;
pub mod study;
pub mod texture;

use rookery_content::text::printable_lines;
use std::io::{self, Write};

pub fn print(text: &str) -> io::Result<()> {
    match writeln!(io::stdout(), "{}", printable_lines(text)) {
        // The reader has all that it wants, as with `| head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        result => result,
    }
}

pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    print_json_text(&serde_json::to_string_pretty(value)?)
}

/// JSON may hold some control characters bare. As escapes they mean the same, and stay text.
fn print_json_text(json: &str) -> io::Result<()> {
    let escaped = |letter: char| match letter {
        '\n' => letter.to_string(),
        _ if rookery_content::text::is_unprintable(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    print(&json.chars().map(escaped).collect::<String>())
}
