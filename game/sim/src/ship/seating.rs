//! What a host needs to know of the seats, to give them to several players.

use super::flight::{self, Motion};
use super::{Rig, giant};
use crate::{Id, Input, World, mode};
use rookery_content::Tuning;
use rookery_content::tuning::Player;
use rookery_space::Geometry;
use serde::{Deserialize, Serialize};

pub struct SeatView<'a> {
    pub ship: Id,
    pub bot: Option<&'a String>,
    pub input: Input,
    pub is_vacant: bool,
}

/// A seat's body, with all that it takes to move it ahead of the host.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Craft {
    pub motion: Motion,
    is_a_giant: bool,
    /// A ship is latched on to, or a giant flinches.
    is_hindered: bool,
}

impl Craft {
    /// `ship` has its parts fitted.
    pub fn step(&mut self, input: Input, ship: &Player, tuning: &Tuning, geometry: &Geometry) {
        self.motion = if self.is_a_giant {
            let input = input.tamed(ship.flight.max_pitch);
            giant::stride(self.motion, input, self.is_hindered, &tuning.city.invader, geometry)
        } else {
            flight::fly(self.motion, input, self.is_hindered, ship, geometry)
        };
    }

    pub fn facing(&self) -> Option<glam::Vec3> {
        (!self.is_a_giant).then(|| self.motion.hull.forward())
    }
}

impl World {
    pub fn seats(&self) -> impl ExactSizeIterator<Item = SeatView<'_>> {
        self.state.seats.iter().map(|seat| SeatView {
            ship: seat.ship,
            bot: seat.bot.as_ref().map(|bot| &bot.name),
            input: seat.input,
            is_vacant: seat.is_vacant,
        })
    }

    pub fn seats_several(&self) -> bool {
        mode::in_play(&self.state).all(|mode| mode.seats_several())
    }

    /// `None` while more than its own controls move it.
    pub fn craft(&self, id: Id) -> Option<Craft> {
        let (ship, body) =
            (self.state.ships.get(id)?, self.state.bodies.get(id).filter(|it| !it.is_helpless())?);
        let motion = Motion { position: body.position, ..ship.motion };
        match &ship.rig {
            Rig::Flight => Some(Craft { motion, is_a_giant: false, is_hindered: ship.is_held }),
            Rig::Giant(giant) => Some(Craft {
                motion: Motion { velocity: body.velocity, ..motion },
                is_a_giant: true,
                is_hindered: giant.flinches(self.env()),
            }),
            Rig::Truck(_) | Rig::Runner(_) => None,
        }
    }
}
