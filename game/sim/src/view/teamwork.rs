//! An agent's choice of target, squad, tokens, signals and timed changes, in sentences.

use crate::agent::{Mind, Reader, Squad};
use crate::{Id, World, seconds};
use rookery_ai::tree::Status;
use rookery_content::tuning::Subject;

/// A signal is mentioned for this long.
const LATELY: f32 = 30.0;

fn ids(all: impl IntoIterator<Item = Id>) -> String {
    Vec::from_iter(all.into_iter().map(|id| format!("#{id}"))).join(", ")
}

impl World {
    /// Why it acts on the target that it does.
    pub fn tell_target(&self, id: Id) -> Vec<String> {
        let Some(mind) = self.state.mind_of(id) else { return Vec::new() };
        let who = |id: Id| format!("{} #{id}", self.kind_of(id).unwrap_or("agent"));
        let Some(choice) = &mind.choice else {
            return Vec::from_iter(
                mind.focus.map(|belief| format!("It knows only of {}.", who(belief.target))),
            );
        };
        let decision = &choice.decision;
        let rankings = decision.rankings();
        let chosen = decision.agent.map_or("none of them".into(), who);
        let ago = seconds(self.tick() - decision.tick);
        let heading = format!(
            "Of the {} that it knows of, query `{}` chose {chosen} {ago:.1} s ago.",
            mind.senses.beliefs.len(),
            decision.plan.name
        );
        let rows = rankings.iter().map(|(id, total, scores)| {
            let terms = scores
                .iter()
                .filter(|it| it.score != 0.0)
                .map(|it| format!("{} {:.2}", it.test, it.score * it.weight));
            format!("  {}: {total:.2} = {}", who(*id), Vec::from_iter(terms).join(" + "))
        });
        let passed_over =
            mind.senses.beliefs.iter().map(|it| it.target).filter(|id| rankings.iter().all(|it| it.0 != *id));
        let passed_over = Some(ids(passed_over)).filter(|it| !it.is_empty());
        let rest = passed_over
            .map(|all| format!("  {all}: dropped by a filter, or not among the eight most pressing"));
        [heading].into_iter().chain(rows).chain(rest).collect()
    }

    /// The leaves of its tree that are at work.
    pub fn tell_running(&self, id: Id) -> Option<String> {
        let mind = self.state.mind_of(id)?;
        let tree = &self.rules.breeds[mind.kind].tree;
        let leaves = tree.running_leaves(self.tick(), &mind.nodes).map(|leaf| &tree.nodes[leaf]);
        let names = leaves
            .map(|node| format!("`{}`", node.path.replacen("trees.", "", 1).replace(".children.", ".")));
        names
            .reduce(|all, one| format!("{all} and {one}"))
            .map(|all| format!("runs {all}; `trace` shows why"))
    }

    /// Its squad, its role and the tokens that it holds or lacks.
    pub fn tell_squad(&self, id: Id) -> Vec<String> {
        let Some((mind, squad)) =
            self.state.minds.get(id).and_then(|mind| Some((mind, self.state.squads.get(mind.squad?)?)))
        else {
            return Vec::new();
        };
        let (name, written) =
            self.rules.tuning.squads.get_index(squad.kind).expect("a squad is of the tuning");
        let others = ids(squad.members.iter().copied().filter(|other| *other != id));
        let company = if others.is_empty() { "alone".into() } else { format!("with {others}") };
        let role = squad
            .role_of(id)
            .map(|role| format!(", as its {}", written.roles.keys()[role]))
            .unwrap_or_default();
        let tokens = written
            .tokens
            .keys()
            .enumerate()
            .map(|(token, name)| self.tell_token(id, mind, squad, (token, name)));
        [format!("in squad `{name}` {company}{role}")].into_iter().chain(tokens).collect()
    }

    fn tell_token(&self, id: Id, mind: &Mind, squad: &Squad, (token, name): (usize, &str)) -> String {
        let holders = &squad.tokens[token].holders;
        if holders.contains(&id) {
            return format!("holds token `{name}`");
        }
        let nodes = mind.nodes.iter().zip(&self.rules.breeds[mind.kind].tree.nodes);
        let mut refused =
            nodes.filter(|(state, _)| state.status == Status::NoToken && state.ran_on(self.tick()));
        let Some((_, node)) =
            refused.find(|(_, node)| node.token == Some(rookery_content::tuning::Key::Token(token)))
        else {
            let with = if holders.is_empty() {
                "free".into()
            } else {
                format!("with {}", ids(holders.iter().copied()))
            };
            return format!("token `{name}` is {with}");
        };
        let reason = match squad.resting(self.env(), token).reduce(f32::min) {
            _ if !holders.is_empty() => format!("{} has it", ids(holders.iter().copied())),
            Some(left) => format!("it rests for {left:.1} s more"),
            None => "none was free".into(),
        };
        format!("`{}` lacks token `{name}`: {reason}", node.name)
    }

    /// Those that it has heard lately, and those that it awaits.
    pub fn tell_signals(&self, id: Id) -> Vec<String> {
        let Some(mind) = self.state.minds.get(id) else { return Vec::new() };
        let breed = &self.rules.breeds[mind.kind];
        let awaited = |node: usize| breed.actions[breed.tree.nodes[node].action()?].node.text("signal");
        let is_of_interest = |name| {
            breed.tree.facts().any(|(_, key)| key.subject() == Some(Subject::Signal(name)))
                || (0..breed.tree.nodes.len())
                    .filter_map(awaited)
                    .any(|it| rookery_content::tuning::Name::of(it) == name)
        };
        let of_the_level = self.state.signals.heard.0.iter().filter(|signal| {
            is_of_interest(signal.name)
                && mind.board.heard.latest(signal.name).is_none_or(|own| own.tick < signal.tick)
        });
        let heard = mind
            .board
            .heard
            .0
            .iter()
            .chain(of_the_level)
            .filter(|signal| !self.env().has_passed(signal.tick, LATELY));
        let heard = heard.map(|signal| {
            let from = signal.from.map_or("the level".into(), |id| format!("#{id}"));
            format!(
                "heard `{}` from {from} {:.1} s ago, about {:.0}",
                signal.text,
                self.env().since(signal.tick),
                signal.place
            )
        });
        let awaits = breed
            .tree
            .running_leaves(self.tick(), &mind.nodes)
            .filter_map(awaited)
            .map(|name| format!("awaits `{name}`"));
        heard.chain(awaits).collect()
    }

    /// What lasts only for a while: a call, a line, a shield, timed changes, and what its marks hold.
    pub(super) fn tell_passing(&self, reader: Reader) -> Vec<String> {
        let Reader { mind, body, env, .. } = reader;
        let kind = mind.tuning(&self.rules);
        let call = mind.call.as_ref().map(|call| {
            format!(
                "calling its allies, {:.1} s into {} s",
                env.since(call.began),
                kind.perception.alerts.delay
            )
        });
        let line = mind.saying(env.tick).map(|line| format!("saying: {line}"));
        let shield =
            Some(body.shield_at(env.tick)).filter(|it| *it > 0.0).map(|it| format!("shield {it:.0}"));
        let changes = mind.changes.iter().flat_map(|it| &it.active).map(|(tweaks, until)| {
            let span = if *until == u64::MAX {
                "good".into()
            } else {
                format!("{:.1} s more", seconds(until.saturating_sub(env.tick)))
            };
            format!("changed for {span}: {}", Vec::from_iter(tweaks.iter().map(|it| &*it.text)).join(", "))
        });
        let own = kind.marks.iter().enumerate().map(|(index, name)| (name.clone(), Subject::Mark(index)));
        let shared =
            self.rules.scope(mind.kind).squad().into_iter().flat_map(|squad| squad.marks.iter().enumerate());
        let marks =
            own.chain(shared.map(|(index, name)| (format!("squad.{name}"), Subject::SquadMark(index))));
        let marks = marks.filter_map(|(name, subject)| {
            let mark = reader.first(subject)?;
            Some(format!(
                "{name} is {}{:.1}",
                mark.who.id().map(|id| format!("#{id}, at ")).unwrap_or_default(),
                mark.pose.position
            ))
        });
        [call, line, shield].into_iter().flatten().chain(changes).chain(marks).collect()
    }

    /// The share of its agents' time for which each node has run, by its tunable path.
    pub fn node_shares(&self) -> std::collections::BTreeMap<String, f32> {
        let shares = self.state.metrics.trees.shares(&self.rules, |_, _, path| path.to_owned());
        shares.into_iter().map(|(path, share)| (path, share.value() as f32)).collect()
    }
}
