//! The lidar pulse: a growing ball, inside which everything shows through walls for a time.

use super::Pawn;
use crate::frame::Pulse;
use rookery_ai::Scene;

impl Pawn {
    pub fn pulse(&self, scene: Scene) -> Option<Pulse> {
        let scanner = &self.spec.scanner;
        let (origin, tick) = self.last_scan.filter(|(_, tick)| !scene.has_passed(*tick, scanner.duration))?;
        let radius = (scene.since(tick) * scanner.speed).min(scanner.range);
        Some(Pulse { origin, radius, age: scene.since(tick) / scanner.duration })
    }

    /// From 0 when just used to 1 when ready.
    pub fn scanner_charge(&self, scene: Scene) -> f32 {
        self.last_scan.map_or(1.0, |(_, tick)| (scene.since(tick) / self.spec.scanner.cooldown).min(1.0))
    }
}
