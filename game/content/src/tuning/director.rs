//! How a fight unfolds: who arrives, how many attack at once, and how it ends.

use super::{MAX_ENEMIES, Spawn, signal};
use crate::declare::*;
use indexmap::IndexMap;

records! {
    /// Enemies that arrive together, out of the players' sight.
    pub struct Wave {
        /// Groups of enemies.
        spawns: Vec<Spawn> = list::<Spawn>(64).required(),
        /// It is called once no more than this many enemies are left.
        when_left: u32 = whole(0, 0..=MAX_ENEMIES),
        /// Time from then until it arrives.
        delay: f32 = number(3.0, 0.0..=600.0, "s"),
        /// With this, it is called once this signal has been sent, however many are left.
        awaits: Option<String> = signal(),
        /// A signal that is sent when the last of it is destroyed.
        sends: Option<String> = signal(),
    }

    /// A step towards winning. Any one of `reach`, `destroy` and `awaits` completes it.
    pub struct Objective {
        /// What the HUD says.
        says: String = text("").required(),
        /// The player is in this volume, which the HUD marks.
        reach: Option<String> = text("").optional(),
        /// Every enemy of this kind is destroyed.
        destroy: Option<String> = text("").optional(),
        /// This signal has been sent.
        awaits: Option<String> = signal(),
        /// A signal that is sent when it is complete.
        sends: Option<String> = signal(),
    }

    /// Keeps enough enemies in the fight, by sending more out of the players' sight.
    pub struct Density {
        /// The fewest enemies that there should be. At 0 none are sent.
        least: u32 = whole(0, 0..=MAX_ENEMIES),
        /// How likely each kind is.
        mix: IndexMap<String, f32> = named_of(number(1.0, 0.0..=100.0, ""), 64),
        /// Time between arrivals.
        interval: f32 = number(2.0, 0.0..=120.0, "s"),
        /// How many it can send in all.
        reserve: u32 = whole(100, 0..=1_000_000),
    }

    /// Any one of these wins the fight.
    pub struct Win {
        /// Every enemy is destroyed, and none is still to come. It does not count where there are `objectives`.
        clear: bool = flag(true),
        /// This much time has passed. At 0 it never wins.
        survive: f32 = number(0.0, 0.0..=3600.0, "s"),
        /// This many enemies are destroyed. At 0 it never wins.
        kills: u32 = whole(0, 0..=1_000_000),
        /// Every enemy of this kind is destroyed, and no wave holds more.
        destroy: Option<String> = text("").optional(),
        /// A ship is in this volume.
        reach: Option<String> = text("").optional(),
        /// This signal has been sent.
        signal: Option<String> = signal(),
    }

    /// Any one of these loses the fight, as losing every ship does.
    pub struct Lose {
        /// This much time has passed. At 0 there is no limit.
        time: f32 = number(0.0, 0.0..=3600.0, "s"),
        /// Every agent of this kind is destroyed.
        protect: Option<String> = text("").optional(),
        /// An enemy is in this volume.
        breach: Option<String> = text("").optional(),
        /// This signal has been sent.
        signal: Option<String> = signal(),
    }

    /// How waves and reinforcements arrive, and how attacks are paced.
    pub struct Director {
        /// No arrival is closer to a ship than this.
        spawn_distance: f32 = number(30.0, 0.0..=500.0, "m"),
        /// Arrivals are told where the closest ship is.
        tips_off: bool = flag(false),
        /// Limits on attacks against one ship.
        tokens: Tokens = section::<Tokens>(),
    }

    /// An enemy needs a token to begin an attack on a ship. The one that has waited longest gets it.
    pub struct Tokens {
        /// Off, every enemy attacks when it can.
        enabled: bool = flag(false),
        /// Attacks at once.
        attackers: u32 = whole(3, 1..=100),
        /// How many of those may begin outside the player's view.
        off_screen: u32 = whole(1, 0..=100),
        /// How long attacks go on before a rest.
        peak: f32 = number(12.0, 0.5..=300.0, "s"),
        /// How long no token is given, from the end of the peak's last attack.
        rest: f32 = number(3.0, 0.0..=60.0, "s"),
    }
}
