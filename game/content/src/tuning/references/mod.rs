//! Checks between values that are each right alone: names that must exist, and joint limits.

mod hangar;
mod kinds;
mod queries;
mod squads;
mod trees;

pub use trees::{OutlineRow, Site};

use super::*;
use crate::problem::Problem;
use crate::text::{choices, shorten};

/// The problem with `name`, if it is not among the `known` names of a `what`.
pub(crate) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), Problem> {
    if known.clone().any(|known| known == name) {
        return Ok(());
    }
    Err(Problem::new(format!("there is no {what} `{}`", shorten(name, 50)), choices(name, known)))
}

pub(crate) fn names<T>(entries: &IndexMap<String, T>) -> impl Iterator<Item = &str> + Clone {
    entries.keys().map(String::as_str)
}

pub struct Checker<'a> {
    pub tuning: &'a Tuning,
    /// What the bots' trees run as, in their order.
    pilots: &'a [Kind],
    found: Vec<Problem>,
}

impl Tuning {
    pub fn require_kind(&self, name: &str) -> Result<(), Problem> {
        unknown("enemy kind", name, names(&self.enemies))
    }

    pub fn require_bot(&self, name: &str) -> Result<(), Problem> {
        unknown("bot", name, names(&self.bots))
    }

    pub fn require_texture(&self, name: &str) -> Result<(), Problem> {
        unknown("texture", name, names(&self.textures))
    }

    pub fn require_query(&self, name: &str) -> Result<(), Problem> {
        unknown("query", name, names(&self.queries))
    }

    pub(crate) fn problems(&self) -> Vec<Problem> {
        let pilots = Vec::from_iter(self.bots.values().map(|bot| bot.as_a_kind(&self.player)));
        let mut checker = Checker { tuning: self, pilots: &pilots, found: Vec::new() };
        checker.trees();
        checker.factions();
        checker.squads();
        checker.contexts();
        for (name, kind) in &self.enemies {
            checker.kind(&format!("enemies.{name}"), kind);
        }
        for (name, query) in &self.queries {
            checker.query(&format!("queries.{name}"), query);
        }
        checker.reserved_words();
        checker.patterns();
        checker.encounter();
        checker.pilots();
        checker.hangar();
        for section in self.sections() {
            section.check(&mut checker);
        }
        checker.found
    }
}

impl<'a> Checker<'a> {
    /// Of every bot and every kind.
    fn scopes(&self) -> impl Iterator<Item = Scope<'a>> + use<'a> {
        let tuning = self.tuning;
        self.pilots.iter().chain(tuning.enemies.values()).map(move |kind| Scope::new(tuning, kind))
    }
}

impl Checker<'_> {
    pub fn refuse(&mut self, path: impl Into<String>, cause: String, fix: impl Into<String>) {
        self.note(path, Err(Problem::new(cause, fix)));
    }

    pub fn note(&mut self, path: impl Into<String>, verdict: Result<(), Problem>) {
        let problem = verdict.err().map(|problem| problem.at(path));
        self.found.extend(
            problem.filter(|problem| self.found.len() < MAX_PROBLEMS && !self.found.contains(problem)),
        );
    }

    /// Refuses a name that is not among the `known` ones of a `what`.
    pub fn name<'a, T>(
        &mut self,
        path: String,
        what: &str,
        name: impl Into<Option<&'a String>>,
        known: &IndexMap<String, T>,
    ) {
        self.note(path, name.into().map_or(Ok(()), |name| unknown(what, name, names(known))));
    }

    fn reserved_words(&mut self) {
        let tuning = self.tuning;
        let points = Context::WORDS.map(|word| ("points", word, tuning.points.contains_key(word), "queries"));
        let queries = ["off", "at", "move", "show"]
            .map(|word| ("queries", word, tuning.queries.contains_key(word), "commands"));
        let others = [
            ("enemies", "all", tuning.enemies.contains_key("all"), "commands"),
            ("bots", "off", tuning.bots.contains_key("off"), "commands"),
        ];
        for (section, word, _, users) in others.into_iter().chain(points).chain(queries).filter(|it| it.2) {
            self.refuse(
                format!("{section}.{word}"),
                format!("`{word}` is a word that {users} use"),
                "pick another name",
            );
        }
    }

    fn patterns(&mut self) {
        let patterns = &self.tuning.patterns;
        for (name, pattern) in patterns {
            for (key, nested) in pattern.nested() {
                self.name(format!("patterns.{name}.{key}"), "pattern", nested, patterns);
            }
            if pattern.shape == Figure::Single && pattern.count > 1 {
                self.refuse(
                    format!("patterns.{name}.count"),
                    "a `single` is one shot".into(),
                    "use `repeat`, or another `shape`",
                );
            } else if pattern.gap >= pattern.count {
                self.refuse(
                    format!("patterns.{name}.gap"),
                    "the gap leaves no shot".into(),
                    "keep `gap` below `count`",
                );
            }
            match self.shots(name, MAX_PATTERN_DEPTH) {
                None => {
                    let cause =
                        format!("it leads back to itself, or through over {MAX_PATTERN_DEPTH} patterns");
                    self.refuse(
                        format!("patterns.{name}"),
                        cause,
                        "end the chain of `each`, `with` and `split` sooner",
                    );
                }
                Some(shots) if shots > MAX_PATTERN_SHOTS => {
                    let cause = format!("it makes {shots} shots, and the limit is {MAX_PATTERN_SHOTS}");
                    self.refuse(
                        format!("patterns.{name}"),
                        cause,
                        "lower `count` or `repeat`, here or in a pattern that it names",
                    );
                }
                Some(_) => {}
            }
        }
    }

    /// `None` if it nests deeper than `depth`.
    fn shots(&self, name: &str, depth: usize) -> Option<u64> {
        let Some(pattern) = self.tuning.patterns.get(name) else { return Some(0) };
        let depth = depth.checked_sub(1)?;
        let of = |nested: &Option<String>| nested.as_ref().map_or(Some(0), |name| self.shots(name, depth));
        let each = of(&pattern.each)?.max(1).saturating_add(of(&pattern.split)?);
        Some(pattern.directions().saturating_mul(each).saturating_add(of(&pattern.with)?))
    }

    fn encounter(&mut self) {
        let CoreTuning { encounter, enemies, volumes, .. } = &**self.tuning;
        let waves = encounter
            .waves
            .iter()
            .map(|(name, wave)| (format!("encounter.waves.{name}.spawns"), &wave.spawns));
        let triggers = encounter
            .triggers
            .iter()
            .map(|(name, it)| (format!("encounter.triggers.{name}.spawns"), &it.spawns));
        for (name, post) in &encounter.posts {
            self.name(format!("encounter.posts.{name}.kind"), "enemy kind", &post.kind, enemies);
        }
        for (path, spawns) in
            [(SPAWNS_PATH.to_owned(), &encounter.spawns)].into_iter().chain(waves).chain(triggers)
        {
            for (index, spawn) in spawns.iter().enumerate() {
                self.name(format!("{path}.{index}.kind"), "enemy kind", &spawn.kind, enemies);
            }
            let size: u32 = spawns.iter().map(|spawn| spawn.count).sum();
            if size > MAX_ENEMIES {
                self.refuse(
                    path,
                    format!("{size} enemies are too many"),
                    format!("keep at most {MAX_ENEMIES}"),
                );
            }
        }
        for (name, trigger) in &encounter.triggers {
            let path = format!("encounter.triggers.{name}");
            match (trigger.at, trigger.size) {
                (Some(_), None) => self.refuse(
                    path,
                    "`size` is missing".into(),
                    "add the width, height and depth of its box",
                ),
                (None, Some(_)) => self.refuse(path, "`at` is missing".into(), "add the centre of its box"),
                (None, None) if trigger.awaits.is_none() && trigger.delay == 0.0 => {
                    self.refuse(
                        path,
                        "nothing sets it off".into(),
                        "give it `at` and `size`, `awaits`, or a `delay` from the start",
                    );
                }
                _ => {}
            }
        }
        for (name, Objective { reach, destroy, awaits, .. }) in &encounter.objectives {
            let path = format!("encounter.objectives.{name}");
            self.name(format!("{path}.reach"), "volume", reach, volumes);
            self.name(format!("{path}.destroy"), "enemy kind", destroy, enemies);
            if [reach, destroy, awaits].iter().all(|it| it.is_none()) {
                self.refuse(path, "nothing completes it".into(), "give it `reach`, `destroy` or `awaits`");
            }
        }
        let Encounter { density, win, lose, .. } = encounter;
        for kind in density.mix.keys() {
            self.name(format!("encounter.density.mix.{kind}"), "enemy kind", kind, enemies);
        }
        if density.least > 0 && density.mix.values().all(|weight| *weight == 0.0) {
            let fix = "first give `mix` some, such as `{flanker: 2, saw: 1}`";
            self.refuse("encounter.density.least", "there is no kind to send".into(), fix);
        }
        self.name("encounter.win.destroy".into(), "enemy kind", &win.destroy, enemies);
        self.name("encounter.lose.protect".into(), "enemy kind", &lose.protect, enemies);
        self.name("encounter.win.reach".into(), "volume", &win.reach, volumes);
        self.name("encounter.lose.breach".into(), "volume", &lose.breach, volumes);
    }

    fn pilots(&mut self) {
        let CoreTuning { player, bots, patterns, queries, controls, .. } = &**self.tuning;
        if player.weapons.is_empty() {
            self.refuse("player.weapons", "the ship has no weapon".into(), "keep at least one");
        }
        for (name, gun) in &player.weapons {
            self.name(format!("player.weapons.{name}.pattern"), "pattern", &gun.pattern, patterns);
        }
        for ((name, bot), kind) in bots.iter().zip(self.pilots) {
            self.mind(&format!("bots.{name}"), kind, Doer::Bot);
            self.name(format!("bots.{name}.post"), "query", &bot.post, queries);

            let guns =
                names(&player.weapons).chain(player.parts.values().flat_map(|part| names(&part.weapons)));
            for gun in bot.weapons.keys() {
                self.note(format!("bots.{name}.weapons.{gun}"), unknown("weapon", gun, guns.clone()));
            }
        }

        self.name("controls.stand_in".into(), "bot", &controls.stand_in, bots);
    }
}
