//! The lidar pulse: a growing ball, inside which everything shows through walls for a time.

use super::Pawn;
use crate::frame::Pulse;
use crate::rules::Env;

impl Pawn {
    pub fn pulse(&self, env: Env) -> Option<Pulse> {
        let scanner = &self.spec.scanner;
        let (origin, tick) = self.last_scan.filter(|(_, tick)| !env.has_passed(*tick, scanner.duration))?;
        let radius = (env.since(tick) * scanner.speed).min(scanner.range);
        Some(Pulse { origin, radius, age: env.since(tick) / scanner.duration })
    }

    /// From 0 when just used to 1 when ready.
    pub fn scanner_charge(&self, env: Env) -> f32 {
        self.last_scan.map_or(1.0, |(_, tick)| (env.since(tick) / self.spec.scanner.cooldown).min(1.0))
    }
}
