//! Who is in a network match, and how good each one's connection is.

use rookery_sim::Id;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Company {
    pub address: String,
    /// Only the host is shown it.
    pub code: Option<String>,
    pub seats: Vec<Sitter>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sitter {
    pub seat: usize,
    pub agent: Id,
    pub is_the_invader: bool,
    /// The player who has the seat, even while away.
    pub player: Option<String>,
    pub bot: Option<String>,
    /// Only for a player at another machine.
    pub line: Option<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// There and back.
    pub delay_ms: f64,
    /// The share of packets, from 0 to 1.
    pub loss: f64,
    pub down_bytes_per_s: f64,
    pub up_bytes_per_s: f64,
}

impl Company {
    pub fn is_ours(&self) -> bool {
        self.code.is_some()
    }

    pub fn players(&self) -> usize {
        self.seats.iter().filter(|seat| seat.player.is_some()).count()
    }

    /// A heading, and a line for each seat.
    pub fn table(&self) -> Vec<String> {
        let row = |[seat, pilot, delay, loss, down, up]: [&str; 6]| {
            format!("{seat:10}{pilot:17}{delay:>7}{loss:>5}{down:>10}{up:>9}").trim_end().to_owned()
        };
        let seats = self.seats.iter().map(|sitter| {
            let seat = format!("{} {}", sitter.seat, if sitter.is_the_invader { "invader" } else { "ship" });
            let rate = |bytes: f64| format!("{:.0} kB/s", bytes / 1e3);
            let [delay, loss, down, up] = sitter.line.map_or_else(Default::default, |line| {
                let delay = format!("{:.0} ms", line.delay_ms);
                let loss = format!("{:.0}%", line.loss * 100.0);
                [delay, loss, rate(line.down_bytes_per_s), rate(line.up_bytes_per_s)]
            });
            row([&seat, &sitter.pilot(), &delay, &loss, &down, &up])
        });
        [row(["seat", "pilot", "delay", "loss", "down", "up"])].into_iter().chain(seats).collect()
    }
}

impl Sitter {
    pub fn pilot(&self) -> String {
        match (&self.player, &self.bot) {
            (Some(player), None) => player.clone(),
            (Some(player), Some(_)) => format!("{player} (away)"),
            (None, bot) => format!("bot {}", bot.as_deref().unwrap_or_default()),
        }
    }
}
