//! Who drives each seat: the player at this machine, a peer, or a bot.

use super::Session;
use rookery_content::{FileKind, Problem};
use rookery_link::Answer;
use rookery_link::company::Company;
use rookery_sim::world::PLAYER_SEAT;
use rookery_sim::{Input, World, WorldCommand};
use serde_json::json;

impl Session {
    /// The human's controls for the coming ticks.
    pub fn steer(&mut self, input: Input) {
        self.steer_seat(PLAYER_SEAT, input);
    }

    /// A bot in the seat has its own controls, and so has a replay.
    pub(crate) fn steer_seat(&mut self, seat: usize, input: Input) {
        let input = input.finite();
        let is_news = self.world().seats().nth(seat).is_some_and(|it| it.bot.is_none() && it.input != input);
        if is_news && !self.is_replaying() {
            self.apply(WorldCommand::Input { seat, input });
        }
    }

    /// Does again what was done to a bare world.
    pub fn follow(&mut self, command: WorldCommand) {
        if let WorldCommand::Seat { seat: PLAYER_SEAT, bot } = &command {
            self.settings.bot.clone_from(bot);
        }
        self.apply(command);
    }

    pub fn set_stand_in(&mut self, bot: Option<String>) {
        self.stand_in = bot;
        self.seat_pilots();
    }

    /// For each seat of a network match, whether a peer is at its controls.
    pub(crate) fn set_seats(&mut self, manned: Vec<bool>) {
        self.manned = manned;
        self.seat_pilots();
    }

    /// Bots finish the fight for those who were there.
    pub(crate) fn end_the_match(&mut self) {
        self.set_seats(vec![false; self.manned.len()]);
        self.manned = Vec::new();
        self.company = None;
    }

    pub(super) fn seat_pilots(&mut self) {
        for seat in (0..self.manned.len().max(1)).take(if self.is_replaying() { 0 } else { usize::MAX }) {
            let wanted = self.bot_for(seat);
            let sitter = self.world().seats().nth(seat);
            if sitter.is_none_or(|it| !it.is_vacant && it.bot != wanted) {
                self.apply(WorldCommand::Seat { seat, bot: wanted.cloned() });
                self.seating += u64::from(seat == PLAYER_SEAT);
            }
        }
    }

    fn bot_for(&self, seat: usize) -> Option<&String> {
        let world = self.world();
        let tuning = self.stack.tuning();
        let is_the_invader =
            |seat| world.seats().nth(seat).is_some_and(|it| Some(it.ship) == world.invader());
        match seat {
            _ if self.manned.get(seat) == Some(&true) => None,
            PLAYER_SEAT => self.settings.bot.as_ref().or(self.stand_in.as_ref()),
            _ if is_the_invader(seat) != is_the_invader(PLAYER_SEAT) => {
                tuning.shared.sides.as_ref().map(|sides| &sides.rival)
            }
            _ => Some(&tuning.controls.stand_in),
        }
    }

    pub(crate) fn require_several_seats(&self) -> Result<(), Problem> {
        if let Some(name) = &self.opened {
            return Err(Problem::new("a recording cannot be hosted", "host a level").in_file(name));
        }
        require_several_seats(self.world(), self.stack.bundle().level.title())
    }

    pub fn company(&self) -> Option<&Company> {
        self.company.as_ref()
    }
}

pub(super) fn require_several_seats(world: &World, title: &str) -> Result<(), Problem> {
    if world.seats_several() {
        return Ok(());
    }
    let mut levels = FileKind::Level.shipped();
    levels.retain(|level| level.seats_several(rookery_modes::vocabulary()));
    let names = Vec::from_iter(levels.into_iter().map(|level| level.name)).join(", ");
    Err(Problem::new(format!("`{title}` is for one player"), format!("host a level such as these: {names}")))
}

pub(crate) fn tell_peers(company: Option<&Company>) -> Answer {
    let Some(company) = company else {
        return Answer { text: "this is no network match; --host starts one".into(), value: json!(null) };
    };
    let heading = match &company.code {
        Some(code) => format!("hosting at {} with the code {code}", company.address),
        None => format!("a guest of {}", company.address),
    };
    Answer { text: format!("{heading}\n{}", company.table().join("\n")), value: json!(company) }
}
