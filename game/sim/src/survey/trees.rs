//! Lints of trees and signals: nodes that can never run, and signals that nothing sends.

use crate::rules::Breed;
use crate::signals::{BODY_FOUND, SPOTTED};
use crate::world::{Linter, Severity};
use rookery_ai::tree::{Endings, Foresight};
use rookery_content::Tuning;
use rookery_content::text::nearest;
use rookery_content::tuning::{Aspect, FLAG, Key, Scope, Subject};
use std::collections::{BTreeMap, BTreeSet};

struct Prospect<'a> {
    scope: Scope<'a>,
    breed: &'a Breed,
}

impl Prospect<'_> {
    fn sets(&self, name: &str) -> bool {
        self.breed.actions.iter().any(|leaf| leaf.node.word == "set" && leaf.node.text("key") == Some(name))
    }
}

impl Foresight<usize, Key> for Prospect<'_> {
    fn endings(&self, action: usize) -> Endings {
        let leaf = &self.breed.actions[action];
        (self.scope.tuning.vocabulary.actions[leaf.action].endings)(&leaf.node)
    }

    fn range(&self, key: Key) -> (f32, f32) {
        let Scope { tuning, kind, .. } = self.scope;
        let squad = self.scope.squad();
        match key {
            Key::Token(token) => (0.0, squad.map_or(0.0, |it| it.tokens[token].count as f32)),
            Key::Holds(role) => (0.0, squad.map_or(0.0, |it| it.roles[role].count.min(1) as f32)),
            // A mode may write a value that no node does.
            Key::Own(slot)
                if let Some((name, value)) = kind.blackboard.get_index(slot)
                    && !self.sets(name)
                    && self
                        .breed
                        .actions
                        .iter()
                        .all(|leaf| tuning.vocabulary.actions[leaf.action].mode.is_none()) =>
            {
                (*value, *value)
            }
            _ if self.is_a_flag(key) || self.scope.is_a_share(key) => (0.0, 1.0),
            Key::Count(_)
            | Key::Alive(_)
            | Key::Level(_)
            | Key::Squad(_)
            | Key::Of(_, Aspect::Distance | Aspect::Age) => (0.0, f32::MAX),
            _ => (f32::MIN, f32::MAX),
        }
    }

    fn is_a_flag(&self, key: Key) -> bool {
        match key {
            Key::Fact(index) => self.scope.tuning.vocabulary.facts[index].unit == FLAG,
            _ => matches!(key, Key::Is(_) | Key::SeesTarget | Key::Holds(_) | Key::Ready(_)),
        }
    }

    fn is_written(&self, key: Key) -> bool {
        matches!(key, Key::Own(_) | Key::SquadValue(_))
            || matches!(key.subject(), Some(Subject::Mark(_) | Subject::SquadMark(_)))
    }

    fn excludes(&self, one: Key, other: Key) -> bool {
        one != other && matches!((one, other), (Key::Is(_), Key::Is(_)) | (Key::Holds(_), Key::Holds(_)))
    }
}

/// The signals that are sent, and those that are awaited, each with the path of one that awaits it.
#[derive(Default)]
struct Wiring<'a> {
    sent: BTreeSet<&'a str>,
    awaited: BTreeMap<&'a str, String>,
}

impl<'a> Wiring<'a> {
    fn note(
        &mut self,
        path: String,
        sends: &'a Option<String>,
        awaits: impl IntoIterator<Item = &'a Option<String>>,
    ) {
        self.sent.extend(sends.as_deref());
        self.awaited.extend(awaits.into_iter().flatten().map(|name| (name.as_str(), path.clone())));
    }

    fn note_the_encounter(&mut self, tuning: &'a Tuning) {
        let encounter = &tuning.encounter;
        for (name, it) in &encounter.triggers {
            self.note(format!("encounter.triggers.{name}"), &it.sends, [&it.awaits]);
        }
        for (name, it) in &encounter.waves {
            self.note(format!("encounter.waves.{name}"), &it.sends, [&it.awaits]);
        }
        for (name, it) in &encounter.objectives {
            self.note(format!("encounter.objectives.{name}"), &it.sends, [&it.awaits]);
        }
        for (name, it) in &tuning.lighting.lights {
            self.note(format!("lighting.lights.{name}"), &None, [&it.lit_by, &it.doused_by]);
        }
        self.note("encounter.win".into(), &None, [&encounter.win.signal]);
        self.note("encounter.lose".into(), &None, [&encounter.lose.signal]);
    }

    fn note_a_breed(&mut self, breed: &'a Breed) {
        self.sent.extend(breed.kind.sends_at_death.as_deref());
        for node in &breed.tree.nodes {
            let Some(leaf) = node.action().map(|action| &breed.actions[action].node) else { continue };
            match (&*leaf.word, leaf.text("signal")) {
                ("signal", Some(name)) => drop(self.sent.insert(name)),
                (_, name) => self.awaited.extend(name.map(|name| (name, node.path.clone()))),
            }
        }
        for name in breed.tree.facts().filter_map(|(fact, _)| fact.strip_prefix("signal.")?.split('.').next())
        {
            self.awaited.insert(name, format!("trees.{}", breed.kind.tree));
        }
    }
}

impl crate::World {
    /// The nodes that can never run.
    pub fn lint_trees(&self) -> Vec<crate::world::Finding> {
        let mut linter = Linter { world: self, searcher: Default::default(), found: Vec::new() };
        linter.trees();
        linter.found
    }
}

impl Linter<'_> {
    pub(super) fn trees(&mut self) {
        let world = self.world;
        let rules = &world.rules;
        // A node of a shared tree is dead only if nobody can run it.
        let mut dead = BTreeMap::<&str, String>::new();
        let mut live = BTreeSet::new();
        for breed in &*rules.breeds {
            let nodes = &breed.tree.nodes;
            let found =
                breed.tree.dead_nodes(&Prospect { scope: Scope::new(&rules.tuning, &breed.kind), breed });
            let below = |root: usize| {
                root..root
                    + 1
                    + nodes[root + 1..].iter().take_while(|it| it.depth > nodes[root].depth).count()
            };
            let is_live = |index: &usize| found.iter().all(|(root, _)| !below(*root).contains(index));
            live.extend((0..nodes.len()).filter(is_live).map(|index| &*nodes[index].path));
            for (index, reason) in found {
                let node = &nodes[index];
                dead.insert(
                    &node.path,
                    format!("in tree `{}`, node `{}` can never run: {reason}", node.tree, node.name),
                );
            }
        }
        for (path, cause) in dead.into_iter().filter(|(path, _)| !live.contains(path)) {
            let fix = "change its conditions or its place, or delete it";
            self.report((Severity::Warning, "never_runs"), path, world.level.starts[0].at, cause, fix);
        }
    }

    pub(super) fn signals(&mut self) {
        let world = self.world;
        let mut wiring = Wiring { sent: [SPOTTED, BODY_FOUND].into(), ..Wiring::default() };
        wiring.note_the_encounter(&world.rules.tuning);
        for it in &world.level.doorways {
            let door = &it.door;
            wiring.note(
                format!("doors.{}", it.name),
                &door.sends,
                [&door.opened_by, &door.closed_by, &door.locked_by, &door.unlocked_by],
            );
        }
        for kind in world.kinds_in_play() {
            wiring.note_a_breed(&world.rules.breeds[kind]);
        }
        for (name, path) in wiring.awaited.iter().filter(|(name, _)| !wiring.sent.contains(*name)) {
            let cause = format!("`{path}` awaits the signal `{name}`, which nothing in this level sends");
            let guess =
                nearest(name, wiring.sent.iter().copied()).map(|other| format!("did you mean `{other}`?"));
            let fix = guess
                .unwrap_or("send it from a `signal` node, a trigger, a wave, a door or an objective".into());
            self.report((Severity::Warning, "never_sent"), path, world.level.starts[0].at, cause, &fix);
        }
    }
}
