//! Checks between values that are each right alone: names that must exist, and joint limits.

use super::*;
use crate::problem::Problem;
use crate::text::{choices, shorten};

/// The problem with `name`, if `known` has no such `what`.
fn unknown<T>(what: &str, name: &str, known: &IndexMap<String, T>) -> Option<Problem> {
    (!known.contains_key(name)).then(|| {
        let cause = format!("there is no {what} `{}`", shorten(name, 50));
        Problem::new(cause, choices(name, known.keys().map(String::as_str)))
    })
}

impl Tuning {
    pub fn require_kind(&self, name: &str) -> Result<(), Problem> {
        unknown("enemy kind", name, &self.enemies).map_or(Ok(()), Err)
    }

    pub fn require_bot(&self, name: &str) -> Result<(), Problem> {
        unknown("bot", name, &self.bots).map_or(Ok(()), Err)
    }

    pub(crate) fn problems(&self) -> Vec<Problem> {
        let mut found = Vec::new();
        for (name, kind) in &self.enemies {
            self.check_kind(&format!("enemies.{name}"), kind, &mut found);
        }
        for (section, word, is_used) in [
            ("enemies", "all", self.enemies.contains_key("all")),
            ("bots", "off", self.bots.contains_key("off")),
        ] {
            let problem =
                || Problem::new(format!("`{word}` is a word that commands use"), "pick another name");
            found.extend(is_used.then(|| problem().at(format!("{section}.{word}"))));
        }
        for (name, query) in &self.queries {
            check_query(&format!("queries.{name}"), query, &mut found);
        }
        for (name, root) in &self.trees {
            root.walk(&format!("trees.{name}"), &mut |path, node| {
                let missing = node.query().and_then(|query| unknown("query", query, &self.queries));
                found.extend(missing.map(|problem| problem.at(format!("{path}.query"))));
            });
        }
        for (index, spawn) in self.encounter.spawns.iter().enumerate() {
            let missing = self.require_kind(&spawn.kind).err();
            found.extend(missing.map(|problem| problem.at(format!("{SPAWNS_PATH}.{index}.kind"))));
        }
        if self.encounter.size() > MAX_ENEMIES {
            let cause = format!("{} enemies are too many", self.encounter.size());
            found.push(Problem::new(cause, format!("keep at most {MAX_ENEMIES}")).at(SPAWNS_PATH));
        }
        let stand_in = self.require_bot(&self.controls.stand_in).err();
        found.extend(stand_in.map(|problem| problem.at("controls.stand_in")));
        found
    }

    fn check_kind(&self, path: &str, kind: &Kind, found: &mut Vec<Problem>) {
        let missing = unknown("tree", &kind.tree, &self.trees);
        found.extend(missing.map(|problem| problem.at(format!("{path}.tree"))));
        let Some(root) = self.trees.get(&kind.tree) else { return };
        root.walk("", &mut |_, node| {
            let part = match node {
                Node::Shoot(_) if kind.weapon.is_none() => "weapon",
                Node::Latch(_) if kind.latch.is_none() => "latch",
                _ => return,
            };
            let cause = format!("tree `{}` has a `{}` node", kind.tree, node.word());
            let fix = format!("give this kind a `{part}`, or another tree");
            found.push(Problem::new(cause, fix).at(format!("{path}.tree")));
        });
    }
}

fn check_query(path: &str, query: &Query, found: &mut Vec<Problem>) {
    let Generator::Sphere(sphere) = &query.generator;
    let points = sphere.point_count();
    if points > MAX_QUERY_POINTS {
        let cause = format!("this makes {points} points, and the limit is {MAX_QUERY_POINTS}");
        let fix = "raise `spacing` or lower `radius`";
        found.push(Problem::new(cause, fix).at(format!("{path}.generator.spacing")));
    }
    for (name, test) in &query.tests {
        if let Some(Scale { min, max, .. }) = test.scale().filter(|scale| scale.min > scale.max) {
            let cause = format!("`min` ({min}) is above `max` ({max})");
            let fix = "swap them, and use `curve: inverse` to prefer low values";
            found.push(Problem::new(cause, fix).at(format!("{path}.tests.{name}.min")));
        }
    }
}
