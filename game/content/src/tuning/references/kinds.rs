//! Kinds, and what they are built of.

use super::*;

impl Tuning {
    pub fn require_faction(&self, name: &str) -> Result<(), Problem> {
        unknown("faction", name, [PLAYERS].into_iter().chain(names(&self.factions)))
    }
}

impl Checker<'_> {
    pub(super) fn factions(&mut self) {
        for (name, faction) in &self.tuning.factions {
            for foe in &faction.fights {
                self.note(format!("factions.{name}.fights"), self.tuning.require_faction(foe));
            }
        }
    }

    fn weapon(&mut self, path: &str, kind: &Kind, weapon: &Weapon) {
        let patterns = &self.tuning.patterns;
        self.name(format!("{path}.pattern"), "pattern", &weapon.pattern, patterns);
        self.name(format!("{path}.part"), "part", &weapon.part, &kind.parts);
        let first = weapon.pattern.as_ref().and_then(|name| patterns.get(name));
        let nested = std::iter::successors(first, |pattern| patterns.get(pattern.each.as_ref()?));
        let falls = nested.take(MAX_PATTERN_DEPTH).last().is_some_and(|pattern| pattern.gravity != 0.0);
        if weapon.fuse > 0.0 && first.is_some() {
            self.refuse(
                format!("{path}.fuse"),
                "a grenade fires no pattern".into(),
                "drop `pattern`, or set `fuse` to 0",
            );
        } else if weapon.lob > 0.0 && weapon.fuse == 0.0 && !falls {
            let fix = "give it one, such as `pattern: shell`, or a `fuse`, or set `lob` to 0";
            self.refuse(format!("{path}.lob"), "a lob needs a pattern with gravity".into(), fix);
        }
    }

    pub(super) fn kind(&mut self, path: &str, kind: &Kind) {
        let CoreTuning { frames, queries, squads, .. } = &**self.tuning;
        self.name(format!("{path}.squad"), "squad", &kind.squad, squads);
        self.name(format!("{path}.frame"), "frame", &kind.frame, frames);
        self.note(format!("{path}.faction"), self.tuning.require_faction(&kind.faction));
        if kind.extends.is_none() && !kind.without.is_empty() {
            self.refuse(
                format!("{path}.without"),
                "this kind inherits nothing".into(),
                "add `extends`, or drop `without`",
            );
        }
        if let Some(height) = kind.height.filter(|height| *height < kind.radius * 2.0) {
            self.refuse(
                format!("{path}.height"),
                format!("a body that is {height} m tall cannot be {} m wide", kind.radius * 2.0),
                "lower its `radius`: a person's is 0.3",
            );
        }
        for (index, name, weapon) in kind.guns() {
            let section = if index == 0 { "" } else { "weapons." };
            self.weapon(&format!("{path}.{section}{name}"), kind, weapon);
        }
        if kind.weapons.contains_key(MAIN_WEAPON) {
            let cause = format!("`{MAIN_WEAPON}` means the kind's own `weapon`");
            self.refuse(format!("{path}.weapons.{MAIN_WEAPON}"), cause, "pick another name");
        }
        for (name, part) in &kind.parts {
            let socket = |frame: &Frame| unknown("socket", part.fitting().socket, names(&frame.sockets));
            self.note(format!("{path}.parts.{name}.socket"), frames.get(&kind.frame).map_or(Ok(()), socket));
        }
        for (query, weights) in &kind.weights {
            self.name(format!("{path}.weights.{query}"), "query", query, queries);
            for (test, tests) in weights.keys().filter_map(|test| Some((test, &queries.get(query)?.tests))) {
                self.name(format!("{path}.weights.{query}.{test}"), "test", test, tests);
                if tests
                    .get(test)
                    .is_some_and(|test| test.judging().is_none_or(|(purpose, ..)| purpose == Purpose::Filter))
                {
                    self.refuse(
                        format!("{path}.weights.{query}.{test}"),
                        format!("`{test}` only filters, so it has no weight"),
                        "name a test that scores",
                    );
                }
            }
        }
        self.mind(path, kind, Doer::Agent);
    }
}
