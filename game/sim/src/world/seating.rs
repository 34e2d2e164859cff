//! What a host needs to know of the seats, to give them to several players.

use crate::player::ship::Motion;
use crate::player::{Craft, Rig};
use crate::{Id, Input, World};

pub struct SeatView<'a> {
    pub ship: Id,
    pub bot: Option<&'a String>,
    pub input: Input,
    pub is_vacant: bool,
}

impl World {
    pub fn seats(&self) -> impl ExactSizeIterator<Item = SeatView<'_>> {
        self.state.seats.iter().map(|seat| SeatView {
            ship: seat.pawn,
            bot: seat.bot.as_ref().map(|bot| &bot.name),
            input: seat.input,
            is_vacant: seat.is_vacant,
        })
    }

    pub fn seats_several(&self) -> bool {
        let sections = &self.rules.tuning.vocabulary.sections;
        let allows = |name| sections.iter().any(|entry| entry.about.key == name && entry.about.seats_several);
        self.state.modes.in_play().all(|mode| allows(mode.name()))
    }

    /// The giant, alive or not.
    pub fn invader(&self) -> Option<Id> {
        self.state.invader
    }

    /// `None` while more than its own controls move it.
    pub fn craft(&self, id: Id) -> Option<Craft> {
        let pawn = self.state.pawns.get(id)?;
        let body = self.state.bodies.get(id).filter(|it| !it.is_helpless())?;
        let motion = Motion { position: body.position, ..pawn.motion };
        match &pawn.rig {
            Rig::Ship => Some(Craft { motion, is_a_giant: false, is_hindered: pawn.is_held }),
            Rig::Giant(giant) => Some(Craft {
                motion: Motion { velocity: body.velocity, ..motion },
                is_a_giant: true,
                is_hindered: giant.flinches(self.env().scene),
            }),
            Rig::Truck(_) | Rig::Runner(_) | Rig::Reported(_) => None,
        }
    }
}
