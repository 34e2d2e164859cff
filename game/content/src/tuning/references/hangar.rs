//! The names in the ship's sockets and parts.

use super::*;

impl Checker<'_> {
    pub(super) fn hangar(&mut self) {
        let CoreTuning { player, patterns, .. } = &**self.tuning;
        for (name, socket) in &player.sockets {
            let fitting = Vec::from_iter(player.parts_for(socket).map(|(name, _)| name.as_str()));
            let verdict = socket
                .part
                .iter()
                .try_for_each(|part| unknown(socket.takes.word(), part, fitting.iter().copied()));
            self.note(format!("player.sockets.{name}.part"), verdict);
        }
        for (name, part) in &player.parts {
            for (weapon, gun) in &part.weapons {
                self.name(
                    format!("player.parts.{name}.weapons.{weapon}.pattern"),
                    "pattern",
                    &gun.pattern,
                    patterns,
                );
            }
        }
    }
}
