//! A match's formations and kinds.

use super::*;

impl Checker<'_> {
    pub(super) fn pitch(&mut self) {
        let Tuning { pitch, enemies, .. } = self.tuning;
        for (side, name) in Pitch::SIDES.into_iter().enumerate().filter(|_| pitch.is_played()) {
            let (team, other) = (pitch.team(side), pitch.team(1 - side));
            self.name(format!("pitch.{name}.formation"), "formation", &team.formation, &pitch.formations);
            for (key, kind) in [("kind", &team.kind), ("keeper", &team.keeper)] {
                self.name(format!("pitch.{name}.{key}"), "enemy kind", kind, enemies);
                if side == 1 && [&other.kind, &other.keeper].contains(&kind) {
                    let fix = "give each side kinds of its own, by `extends`";
                    self.refuse(
                        format!("pitch.{name}.{key}"),
                        format!("both sides use `{}`", shorten(kind, 50)),
                        fix,
                    );
                }
            }
        }
        for (name, _) in pitch.formations.iter().filter(|(_, berths)| berths.len() < 2) {
            self.refuse(
                format!("pitch.formations.{name}"),
                "a side needs two players".into(),
                "add one, such as `wing: {role: left}`",
            );
        }
    }
}
