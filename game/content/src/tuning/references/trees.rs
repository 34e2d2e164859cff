//! Trees, alone and as a kind or a bot runs them.

use super::*;
use indexmap::IndexSet;
use rookery_ai::formula::Formula;
use rookery_ai::tree::{ALWAYS, own_fact, token_fact};

/// An action's node in one kind's tree.
pub struct Site<'a> {
    pub tuning: &'a Tuning,
    pub kind: &'a Kind,
    pub kind_path: &'a str,
    pub node: &'a Node,
    pub node_path: &'a str,
}

pub struct OutlineRow<'a> {
    pub name: &'a str,
    pub node: &'a Node,
    pub depth: usize,
    /// As `TREE.NODE.NODE`.
    pub address: String,
    pub path: String,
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

    pub fn scope(&self) -> Scope<'_> {
        Scope::new(self.tuning, self.kind)
    }

    /// Puts a problem at one of the node's keys, and says whose it is.
    pub fn at<T>(&self, key: &str, verdict: Result<T, Problem>) -> Result<T, Problem> {
        verdict.map_err(|problem| {
            let cause = format!("for {}, {}", self.kind_path, problem.cause);
            Problem::new(cause, problem.fix).at(format!("{}.{key}", self.node_path))
        })
    }

    pub fn subject(&self, key: &str, name: &str) -> Result<Subject, Problem> {
        self.at(key, self.scope().subject(name))
    }

    pub fn formula(&self, key: &str, text: &str) -> Result<(), Problem> {
        let scope = self.scope();
        let formula = self.at(key, scope.formula(text))?;
        for demand in formula.demands(|_| false).0.into_iter().filter(|it| scope.is_a_share(it.key)) {
            let is_a_percentage = [demand.least, demand.most].iter().any(|it| (1.001..f32::MAX).contains(it));
            let name = formula.facts.iter().find(|(_, key)| *key == demand.key).filter(|_| is_a_percentage);
            self.at(key, name.map_or(Ok(()), |(name, _)| Err(no_percentage(name))))?;
        }
        Ok(())
    }

    /// Refuses bounds that nothing is within.
    fn need(&self, name: &str, Bound { above, below }: &Bound) -> Result<(), Problem> {
        let key = self.blackboard_value("needs", name)?;
        let problem = match (above, below) {
            (Some(above), Some(below)) if above >= below => {
                Problem::new("nothing is within these bounds", "keep `above` less than `below`")
            }
            _ if self.scope().is_a_share(key) && above.iter().chain(below).any(|bound| *bound > 1.0) => {
                no_percentage(name)
            }
            _ => return Ok(()),
        };
        Err(problem.at(format!("{}.needs.{name}", self.node_path)))
    }

    fn blackboard_value(&self, section: &str, name: &str) -> Result<Key, Problem> {
        self.scope().key(&own_fact(name)).map_err(|problem| {
            let cause = format!("there is no blackboard value in {} named `{name}`", self.kind_path);
            Problem::new(cause, problem.fix).at(format!("{}.{section}.{name}", self.node_path))
        })
    }

    fn action(&self, doer: Doer) -> Result<(), Problem> {
        let word = &self.node.word;
        let Some(action) = self.tuning.vocabulary.actions.iter().find(|action| action.word == word) else {
            return Ok(());
        };
        let refuse = |cause: String| self.at("type", Err(Problem::new(cause, "give it another tree")));
        match (action.doer, doer) {
            (Doer::Agent, Doer::Bot) => refuse(format!("the player's controls cannot `{word}`")),
            (Doer::Bot, Doer::Agent) => {
                refuse(format!("`{word}` works the player's controls, so only a bot can run it"))
            }
            _ => (action.check)(self),
        }
    }

    /// The marks and facts that its query names must be its own.
    fn query(&self) -> Result<(), Problem> {
        let Some((name, query)) = self.node.query().and_then(|name| self.tuning.queries.get_key_value(name))
        else {
            return Ok(());
        };
        let verdict = queries::require_within(self.scope(), query);
        self.at(
            "query",
            verdict.map_err(|it| Problem::new(format!("in query `{name}`, {}", it.cause), it.fix)),
        )
    }

    fn problems(&self, doer: Doer) -> Vec<Problem> {
        let gate = &self.node.gate;
        let formulas =
            [("when", Some(&gate.when).filter(|it| *it != ALWAYS)), ("worth", gate.worth.as_ref())];
        // One that cannot be read has been refused already, for every kind at once.
        let formulas = formulas
            .into_iter()
            .filter_map(|(key, text)| Some((key, text.filter(|it| Formula::parse(it).is_ok())?)));
        let token =
            gate.token.iter().map(|token| self.at("token", self.scope().key(&token_fact(token))).map(drop));
        formulas
            .map(|(key, text)| self.formula(key, text))
            .chain(gate.needs.iter().map(|(name, bound)| self.need(name, bound)))
            .chain(names(&gate.score).map(|name| self.blackboard_value("score", name).map(drop)))
            .chain(token)
            .chain([self.action(doer), self.query()])
            .filter_map(Result::err)
            .collect()
    }
}

fn no_percentage(name: &str) -> Problem {
    Problem::new(format!("`{name}` is a share from 0 to 1"), "write 0.3 for 30%")
}

impl Tuning {
    /// Each node of a tree with its subtrees in place, and its tunable path. `None` past the limit,
    /// which a tree that holds itself always is.
    pub fn unfolded(&self, name: &str) -> Option<Vec<(String, &Node)>> {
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

    /// The nodes that are written in one tree, depth first.
    pub fn outline_of<'a>(&'a self, tree: &str) -> Vec<OutlineRow<'a>> {
        let root = self.trees.get_key_value(tree).map(|(name, node)| OutlineRow {
            name,
            node,
            depth: 0,
            address: name.clone(),
            path: format!("trees.{name}"),
        });
        let mut waiting = Vec::from_iter(root);
        let mut rows = Vec::new();
        while let Some(row) = waiting.pop() {
            let children = row.node.children.iter().filter(|_| row.node.word != "subtree");
            waiting.extend(children.rev().map(|(name, node)| OutlineRow {
                name,
                node,
                depth: row.depth + 1,
                address: format!("{}.{name}", row.address),
                path: format!("{}.children.{name}", row.path),
            }));
            rows.push(row);
        }
        rows
    }

    /// The kinds and bots whose trees hold this one.
    pub fn users_of_tree(&self, tree: &str) -> Vec<&str> {
        let holds = |root: &String| {
            root == tree
                || self.unfolded(root).iter().flatten().any(|(_, node)| node.text("tree") == Some(tree))
        };
        let kinds = self.enemies.iter().map(|(name, kind)| (name, &kind.tree));
        let all = kinds.chain(self.bots.iter().map(|(name, bot)| (name, &bot.tree)));
        all.filter(|(_, root)| holds(root)).map(|(name, _)| name.as_str()).collect()
    }

    fn holds_itself(&self, name: &str) -> bool {
        let mut held = IndexSet::new();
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

    fn runs(&self, tree: &str, query: &str) -> bool {
        self.unfolded(tree).iter().flatten().any(|(_, node)| node.query() == Some(query))
    }

    pub fn kinds_that_run(&self, query: &str) -> Vec<&String> {
        let runs = |kind: &Kind| kind.targets_by == query || self.runs(&kind.tree, query);
        self.enemies.iter().filter(|(_, kind)| runs(kind)).map(|(name, _)| name).collect()
    }

    /// The kinds and bots that run a query. A kind that overrides its weights comes with them.
    pub fn users_of(&self, query: &str) -> Vec<String> {
        let kinds = self.kinds_that_run(query).into_iter().map(|name| {
            let own = self.enemies[name].weights.get(query).into_iter().flatten();
            own.map(|(test, weight)| format!("{test} {weight}"))
                .reduce(|all, one| format!("{all}, {one}"))
                .map_or(name.clone(), |own| format!("{name} ({own})"))
        });
        let runs = |bot: &Bot| {
            bot.post.as_deref() == Some(query) || bot.targets_by == query || self.runs(&bot.tree, query)
        };
        kinds.chain(self.bots.iter().filter(|(_, bot)| runs(bot)).map(|(name, _)| name.clone())).collect()
    }

    /// These kinds, and all that their trees bring in. In any action, the key `kind` names one.
    pub fn with_their_summons<'a>(
        &'a self,
        kinds: impl IntoIterator<Item = &'a String>,
    ) -> IndexSet<&'a str> {
        let mut all = IndexSet::<&str>::from_iter(kinds.into_iter().map(String::as_str));
        for index in 0.. {
            let Some(name) = all.get_index(index) else { break };
            let nodes = self.enemies.get(*name).and_then(|kind| self.unfolded(&kind.tree));
            all.extend(nodes.into_iter().flatten().filter_map(|(_, node)| node.text("kind")));
        }
        all
    }
}

impl Checker<'_> {
    pub(super) fn trees(&mut self) {
        let CoreTuning { trees, queries, .. } = &**self.tuning;
        for (name, root) in trees {
            root.walk(&format!("trees.{name}"), &mut |path, node| {
                if let Some(query) = node.query() {
                    self.note(format!("{path}.query"), unknown("query", query, names(queries)));
                }
                if let Some(subtree) = node.subtree() {
                    self.note(format!("{path}.tree"), unknown("tree", subtree, names(trees)));
                }
                for (key, text) in [("when", Some(&node.gate.when)), ("worth", node.gate.worth.as_ref())] {
                    if let Some(Err(problem)) = text.map(|text| Formula::parse(text)) {
                        self.note(format!("{path}.{key}"), Err(problem));
                    }
                }
            });
        }
        // A tree that holds a faulty one is faulty too, so only those in a loop or else the first is named.
        let faulty = Vec::from_iter(trees.keys().filter(|name| self.tuning.unfolded(name).is_none()));
        let looped = Vec::from_iter(faulty.iter().filter(|name| self.tuning.holds_itself(name)));
        for name in &looped {
            let cause = "it holds itself, by way of its subtrees".into();
            self.refuse(format!("trees.{name}"), cause, "take a `subtree` out");
        }
        if let Some(name) = faulty.first().filter(|_| looped.is_empty()) {
            let cause = format!("it holds over {MAX_TREE_NODES} nodes with its subtrees");
            self.refuse(format!("trees.{name}"), cause, "split the kind in two, or take a branch out");
        }
    }

    /// All that a kind and a bot have alike: a blackboard, a choice of target and a tree.
    pub(super) fn mind(&mut self, path: &str, kind: &Kind, doer: Doer) {
        let tuning = self.tuning;
        let scope = Scope::new(tuning, kind);
        self.name(format!("{path}.tree"), "tree", &kind.tree, &tuning.trees);
        let mut keys = IndexSet::new();
        for (key, _) in scope.own_keys().filter(|(key, _)| !keys.insert(*key)) {
            let section = if kind.blackboard.contains_key(key) { "blackboard" } else { "parts" };
            self.refuse(
                format!("{path}.{section}.{key}"),
                format!("`{key}` is on the blackboard already"),
                "pick another name",
            );
        }
        self.marks(path, &kind.marks, keys);
        self.name(format!("{path}.targets_by"), "query", &kind.targets_by, &tuning.queries);
        if let Some(query) = tuning.queries.get(&kind.targets_by) {
            self.note(
                format!("{path}.targets_by"),
                queries::require_of_targets(query).and(queries::require_within(scope, query)),
            );
        }
        for (node_path, node) in tuning.unfolded(&kind.tree).unwrap_or_default() {
            for problem in
                (Site { tuning, kind, kind_path: path, node, node_path: &node_path }).problems(doer)
            {
                let path = if problem.path.is_empty() { node_path.clone() } else { problem.path.clone() };
                self.note(path, Err(problem));
            }
        }
    }

    /// `taken` are the other names on the same blackboard.
    pub(super) fn marks<'a>(&mut self, path: &str, marks: &'a [String], mut taken: IndexSet<&'a str>) {
        for mark in marks {
            self.note(format!("{path}.marks"), require_name(mark));
            if facts::is_a_word_of_formulas(mark) || Context::WORDS.contains(&&**mark) || !taken.insert(mark)
            {
                self.refuse(
                    format!("{path}.marks"),
                    format!("`{mark}` means something else already"),
                    "pick another name",
                );
            }
        }
    }
}
