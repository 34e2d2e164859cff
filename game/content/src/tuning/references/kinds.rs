//! Kinds, and the trees that they run.

use super::*;

/// An action's node in one kind's tree.
pub struct Site<'a> {
    pub tuning: &'a Tuning,
    pub kind: &'a Kind,
    pub kind_path: &'a str,
    pub node: &'a Node,
    pub node_path: &'a str,
}

impl Site<'_> {
    /// Refuses a kind that lacks what the action needs. `key` is where the kind would have it.
    pub fn require(&self, is_there: bool, key: &str) -> Result<(), Problem> {
        if is_there {
            return Ok(());
        }
        let cause = format!("tree `{}` has a `{}` node", self.kind.tree, self.node.word);
        let fix = format!("give this kind a `{key}`, or another tree");
        Err(Problem::new(cause, fix).at(format!("{}.tree", self.kind_path)))
    }
}

impl Tuning {
    /// Each node of a tree with its subtrees in place, and its tunable path. `None` past the limit,
    /// which a tree that holds itself always is.
    fn unfolded(&self, name: &str) -> Option<Vec<(String, &Node)>> {
        let mut nodes = Vec::new();
        let mut waiting = vec![name];
        while let Some(name) = waiting.pop() {
            let Some(root) = self.trees.get(name) else { continue };
            root.walk(&format!("trees.{name}"), &mut |path, node| {
                nodes.push((path.to_owned(), node));
                waiting.extend(node.subtree());
            });
            (nodes.len() <= MAX_TREE_NODES).then_some(())?;
        }
        Some(nodes)
    }

    fn holds_itself(&self, name: &str) -> bool {
        let mut held = indexmap::IndexSet::new();
        let mut next = Some(name);
        for index in 0.. {
            let Some(tree) = next else { break };
            if let Some(root) = self.trees.get(tree) {
                root.walk("", &mut |_, node| held.extend(node.subtree()));
            }
            next = held.get_index(index).copied();
        }
        held.contains(name)
    }

    pub fn kinds_that_run(&self, query: &str) -> Vec<&String> {
        let runs = |kind: &Kind| {
            self.unfolded(&kind.tree).iter().flatten().any(|(_, node)| node.query() == Some(query))
        };
        self.enemies.iter().filter(|(_, kind)| runs(kind)).map(|(name, _)| name).collect()
    }

    /// The kinds and bots that run a query. A kind that overrides its weights comes with them.
    pub fn users_of(&self, query: &str) -> Vec<String> {
        let kinds = self.kinds_that_run(query).into_iter().map(|name| {
            let kind = &self.enemies[name];
            let own = kind
                .weights
                .get(query)
                .into_iter()
                .flatten()
                .map(|(test, weight)| format!("{test} {weight}"));
            own.reduce(|all, one| format!("{all}, {one}"))
                .map_or(name.clone(), |own| format!("{name} ({own})"))
        });
        let bots = self
            .bots
            .iter()
            .filter(|(_, bot)| [&bot.post, &bot.cover].iter().any(|name| name.as_deref() == Some(query)));
        kinds.chain(bots.map(|(name, _)| name.clone())).collect()
    }
}

impl Checker<'_> {
    pub(super) fn trees(&mut self) {
        let CoreTuning { trees, queries, factions, .. } = &**self.tuning;
        for (name, root) in trees {
            root.walk(&format!("trees.{name}"), &mut |path, node| {
                let query = node.query().map_or(Ok(()), |query| unknown("query", query, names(queries)));
                self.note(format!("{path}.query"), query);
                if let Some(subtree) = node.subtree() {
                    self.note(format!("{path}.tree"), unknown("tree", subtree, names(trees)));
                }
            });
        }
        // A tree that holds a faulty one is faulty too, so only those in a loop or else the first is named.
        let faulty = Vec::from_iter(trees.keys().filter(|name| self.tuning.unfolded(name).is_none()));
        let looped = Vec::from_iter(faulty.iter().filter(|name| self.tuning.holds_itself(name)));
        for name in &looped {
            self.refuse(
                format!("trees.{name}"),
                "it holds itself, by way of its subtrees".into(),
                "take a `subtree` out",
            );
        }
        if let Some(name) = faulty.first().filter(|_| looped.is_empty()) {
            self.refuse(
                format!("trees.{name}"),
                format!("it holds over {MAX_TREE_NODES} nodes with its subtrees"),
                "split the kind in two, or take a branch out",
            );
        }
        for (name, faction) in factions {
            for foe in &faction.fights {
                self.note(format!("factions.{name}.fights"), self.faction(foe));
            }
        }
    }

    pub fn faction(&self, name: &str) -> Result<(), Problem> {
        unknown("faction", name, [PLAYERS].into_iter().chain(names(&self.tuning.factions)))
    }

    pub(super) fn kind(&mut self, path: &str, kind: &Kind) {
        let CoreTuning { trees, frames, patterns, queries, .. } = &**self.tuning;
        self.name(format!("{path}.tree"), "tree", &kind.tree, trees);
        self.name(format!("{path}.frame"), "frame", &kind.frame, frames);
        self.note(format!("{path}.faction"), self.faction(&kind.faction));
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
        if let Some(weapon) = &kind.weapon {
            self.name(format!("{path}.weapon.pattern"), "pattern", &weapon.pattern, patterns);
            let first = weapon.pattern.as_ref().and_then(|name| patterns.get(name));
            let last = std::iter::successors(first, |pattern| patterns.get(pattern.each.as_ref()?))
                .take(MAX_PATTERN_DEPTH)
                .last();
            if weapon.lob > 0.0 && last.is_none_or(|pattern| pattern.gravity == 0.0) {
                self.refuse(
                    format!("{path}.weapon.lob"),
                    "a lob needs a pattern with gravity".into(),
                    "give it one, such as `pattern: shell`, or set `lob` to 0",
                );
            }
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
        self.blackboard_and_nodes(path, kind);
    }

    fn blackboard_and_nodes(&mut self, path: &str, kind: &Kind) {
        let tuning = self.tuning;
        let facts = tuning.facts_of(kind).map(|(_, fact)| fact);
        let keys =
            facts.clone().map(|fact| fact.name).chain(names(&kind.parts)).chain(names(&kind.blackboard));
        for (index, key) in keys.clone().enumerate() {
            if keys.clone().take(index).any(|other| other == key) {
                let section = if kind.blackboard.contains_key(key) { "blackboard" } else { "parts" };
                self.refuse(
                    format!("{path}.{section}.{key}"),
                    format!("`{key}` is on the blackboard already"),
                    "pick another name",
                );
            }
        }
        for (node_path, node) in self.tuning.unfolded(&kind.tree).unwrap_or_default() {
            let whose = format!("blackboard value in {path} named");
            let gate = &node.gate;
            for (section, key) in names(&gate.needs)
                .map(|key| ("needs", key))
                .chain(names(&gate.score).map(|key| ("score", key)))
            {
                self.note(format!("{node_path}.{section}.{key}"), unknown(&whose, key, keys.clone()));
            }
            for (key, Bound { above, below }) in &gate.needs {
                let is_share = kind.parts.contains_key(key)
                    || facts.clone().any(|fact| fact.name == key && fact.is_a_share());
                let problem = match (above, below) {
                    (Some(above), Some(below)) if above >= below => {
                        ("nothing is within these bounds".into(), "keep `above` less than `below`")
                    }
                    _ if is_share && above.iter().chain(below).any(|bound| *bound > 1.0) => {
                        (format!("`{key}` is a share from 0 to 1"), "write 0.3 for 30%")
                    }
                    _ => continue,
                };
                self.refuse(format!("{node_path}.needs.{key}"), problem.0, problem.1);
            }
            let action = tuning.vocabulary.actions.iter().find(|action| action.word == node.word);
            let site = Site { tuning, kind, kind_path: path, node, node_path: &node_path };
            if let Some(Err(problem)) = action.map(|action| (action.check)(&site)) {
                let path = if problem.path.is_empty() { node_path } else { problem.path.clone() };
                self.note(path, Err(problem));
            }
        }
    }
}
