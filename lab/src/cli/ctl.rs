//! `rookery ctl`.

use anyhow::{Context, anyhow};
use rookery_link::{Connection, FromGame, ToGame};

const PATIENCE: std::time::Duration = std::time::Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    link: crate::LinkName,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    /// A console command; `rookery ctl help` lists them
    #[arg(required = true, allow_hyphen_values = true, value_name = "COMMAND")]
    words: Vec<String>,
}

pub fn send(Args { mut link, mut json, words }: Args) -> anyhow::Result<()> {
    // A command may hold `-5,10,3`, so clap leaves all that follows its first word alone.
    let mut words = words.into_iter();
    let mut command = Vec::new();
    while let Some(word) = words.next() {
        match word.as_str() {
            "--json" => json = true,
            "--link" => link.name = words.next().context("--link needs a name")?,
            _ => command.push(word),
        }
    }
    let mut connection = Connection::open(&link.name)?;
    connection.send(&ToGame::Command { line: command.join(" "), folder: std::env::current_dir()? })?;
    std::thread::spawn(|| {
        std::thread::sleep(PATIENCE);
        rookery_host::logging::say("still waiting: the game is busy, or has been stopped");
    });
    let mut messages = std::iter::from_fn(|| connection.receive().ok());
    let Some(FromGame::Reply(reply)) = messages.find(|message| !matches!(message, FromGame::Progress(_)))
    else {
        return Err(anyhow!("the game ended before it replied; `rookery logs` shows why"));
    };
    let answer = reply.map_err(|refusal| anyhow!(refusal))?;
    Ok(if json { super::print_json(&answer.value) } else { super::print(&answer.text) }?)
}
