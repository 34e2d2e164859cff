//! Every agent runs its tree on the world as it stands, and changes only its own mind. Then what they
//! have ordered is committed, in the order of their ids. So no agent's deciding depends on another's.

use super::orders::{Bid, Claiming, Deed, Orders};
use super::squads::TokenUse;
use super::{Agent, Known, Mind, Squads};
use crate::body::Body;
use crate::metrics::{Metrics, TreeTallies};
use crate::rules::Env;
use crate::traffic::{self, Traffic};
use crate::{Id, Topic, metered};
use glam::Vec3;

use rookery_ai::eqs::{Decision, NewClaims};
use rookery_ai::paths::PathQueue;
use rookery_ai::{Arena, prefetch};
use rookery_content::tuning::Key;
use std::sync::Arc;

/// What agents have decided and is yet to be committed. Most have nothing in it on most ticks.
#[derive(Default)]
pub struct Outbox {
    orders: Vec<(Id, Orders)>,
    /// Apart, since every car has one on every tick.
    driving: Vec<(Id, traffic::Order)>,
    tokens: Vec<(Id, TokenUse)>,
    /// What the commit has let through, for the world to carry out.
    pub deeds: Vec<(Id, Deed)>,
    trays: Vec<Tray>,
}

/// What one share of the agents has decided.
#[derive(Default)]
struct Tray {
    orders: Vec<(Id, Orders)>,
    driving: Vec<(Id, traffic::Order)>,
    tallies: TreeTallies,
}

/// One tick of one tree.
#[inline]
fn think(
    mind: &mut Mind,
    body: &Body,
    env: &Env,
    known: &Known,
    tallies: &mut TreeTallies,
    orders: &mut Orders,
) {
    let id = body.id;
    mind.was_in_cover = mind.intent.cover.is_some();
    mind.intent.lapse();
    if body.is_helpless() {
        let how = if body.is_frozen { "frozen" } else { "held or thrown" };
        for topic in [Topic::State, Topic::Tree] {
            env.explain(id, topic, || format!("It is {how}, so its tree does not run."));
        }
    } else if !mind.is_free(env.scene) {
        env.explain(id, Topic::Tree, || {
            "It is stunned, charging or latched on, so its tree does not run.".into()
        });
    } else {
        mind.brood.retain(|child| known.bodies.get(*child).is_some());
        mind.fill_contexts(env, known, body);
        let tree = &env.rules.breeds[mind.kind].tree;
        let ran = tallies.count_a_tick(mind.kind, tree.nodes.len());
        let mut nodes = std::mem::take(&mut mind.nodes);
        mind.watch.took_up =
            tree.run(env.tick, &mut nodes, &mut Agent { env, id, mind, body, known, orders, ran });
        mind.nodes = nodes;
    }
    mind.is_outbid = false;
    if mind.intent.pace.is_none() && mind.route.goal.is_some() {
        mind.route.clear(body, &mut orders.path);
        orders.drop_the_claim(body);
    }
}

/// A bot decides before the agents do, so nothing clashes with it. Gives its claim.
pub fn think_alone(
    mind: &mut Mind,
    body: &Body,
    env: &Env,
    known: &Known,
    tallies: &mut TreeTallies,
    paths: &mut PathQueue,
) -> Option<Vec3> {
    let mut orders = Orders::default();
    think(mind, body, env, known, tallies, &mut orders);
    let claim = orders.claim(body);
    paths.take_order(body.id, orders.path);
    claim
}

/// What the tree of one who has just died does last, if it asks whether it is `dying`.
pub fn last_act(
    mind: &mut Mind,
    body: &Body,
    env: &Env,
    known: &Known,
    tallies: &mut TreeTallies,
) -> Vec<Deed> {
    let facts = &env.rules.tuning.vocabulary.facts;
    let is_dying = |key| matches!(key, Key::Fact(index) if facts[index].name == super::facts::DYING);
    if !env.rules.breeds[mind.kind].tree.facts().any(|(_, key)| is_dying(key)) {
        return Vec::new();
    }
    mind.nodes.clear();
    mind.stop_attacking();
    mind.stunned_until = 0;
    let mut orders = Orders::default();
    think(mind, body, env, known, tallies, &mut orders);
    orders.deeds.into_iter().map(|(_, deed)| deed).collect()
}

pub fn decide(
    minds: &mut Arena<Mind>,
    env: Env,
    known: &Known,
    tallies: &mut TreeTallies,
    outbox: &mut Outbox,
) {
    let trays = env.crew.share(minds, &mut outbox.trays, |mut minds, tray| {
        let mut orders = Orders::default();
        while let Some((id, mind)) = minds.next() {
            Mind::prefetch_thinkers(&minds);
            // Ids are mostly in a row.
            known.bodies.get(Id(id.0 + 2)).inspect(|later| prefetch(*later));
            known.traffic.prefetch(Id(id.0 + 2));
            // One that is dead already has only its last act left.
            let Some(body) = known.bodies.get(id).filter(|body| body.health > 0.0) else { continue };
            think(mind, body, &env, known, &mut tray.tallies, &mut orders);
            if let Some(order) = orders.driving.take() {
                tray.driving.push((id, order));
            }
            if !orders.is_empty() {
                tray.orders.push((id, std::mem::take(&mut orders)));
            }
        }
    });
    for tray in trays {
        outbox.orders.append(&mut tray.orders);
        outbox.driving.append(&mut tray.driving);
        tallies.take_from(&mut tray.tallies);
    }
}

fn log_query(id: Id, Decision { plan, tick, winner, .. }: &Decision) {
    match winner {
        Some(point) => {
            tracing::trace!(target: super::LOG, tick, agent = id.0, "query {} chose {point:.0}", plan.name)
        }
        None => tracing::debug!(target: super::LOG, tick, agent = id.0, "query {} left no point", plan.name),
    }
}

/// All that a commit changes, besides the minds.
pub struct Committed<'a> {
    pub bodies: &'a mut Arena<Body>,
    pub paths: &'a mut PathQueue,
    pub squads: &'a mut Squads,
    pub metrics: &'a mut Metrics,
    pub traffic: &'a mut Traffic,
}

pub fn commit(minds: &mut Arena<Mind>, env: Env, world: Committed, outbox: &mut Outbox) {
    for (id, order) in outbox.driving.drain(..) {
        if let Some(body) = world.bodies.get(id) {
            world.traffic.carry_out(env, body, order);
        }
    }
    outbox.tokens.clear();
    outbox
        .tokens
        .extend(outbox.orders.iter().map(|(id, orders)| (*id, orders.tokens)).filter(|(_, it)| it.used != 0));
    world.squads.deal(env, minds, &mut outbox.tokens);
    let mut new_claims = NewClaims::default();
    for (id, mut orders) in outbox.orders.drain(..) {
        let (Some(mind), Some(body)) = (minds.get_mut(id), world.bodies.get_mut(id)) else { continue };
        match std::mem::take(&mut orders.claiming) {
            Claiming::Keeps => {}
            Claiming::Drops => body.claim = None,
            Claiming::Bids(bid) => {
                body.claim = settle(mind, body, env, bid, &new_claims, &mut orders);
                new_claims.add(body);
            }
        }
        for decision in &orders.queries {
            log_query(id, decision);
            world.metrics.count_query(decision);
        }
        world.paths.take_order(id, orders.path);
        let granted = outbox
            .tokens
            .binary_search_by_key(&id, |(id, _)| *id)
            .map_or(0, |index| outbox.tokens[index].1.used);
        if granted != orders.tokens.used {
            env.explain(id, Topic::Tree, || {
                "An ally that has been without it for longer takes the token first.".into()
            });
        }
        let allowed = orders.deeds.into_iter().filter(|(tokens, _)| tokens & !granted == 0);
        outbox.deeds.extend(allowed.map(|(_, deed)| (id, deed)));
    }
}

/// The point that an agent ends up with. If an ally has just taken its winner, it takes the best that is left.
fn settle(
    mind: &mut Mind,
    body: &Body,
    env: Env,
    bid: Bid,
    taken: &NewClaims,
    orders: &mut Orders,
) -> Option<Vec3> {
    let Bid { mut decision, shortlist } = bid;
    if decision.clashes_with(taken.of_allies(body)) {
        let wanted = decision.winner;
        // So that it is changed in place, and not copied.
        mind.decision.take_if(|last| Arc::ptr_eq(last, &decision));
        let label = &env.rules.queries[mind.claimed_by].label;
        metered(env.meter, label, || Arc::make_mut(&mut decision).give_way(taken.of_allies(body), shortlist));
        env.explain(body.id, Topic::Tree, || {
            let instead = decision.winner.map_or("no point".into(), |point| format!("{point:.1}"));
            format!("An ally took that point first, so query `{}` chooses {instead}.", decision.plan.name)
        });
        mind.remember(&decision);
        if mind.route.goal == wanted {
            mind.route.clear(body, &mut orders.path);
            match decision.winner {
                Some(winner) => mind.route.seek(env.scene, body, winner, &mut orders.path),
                None => mind.is_outbid = true,
            }
        }
    }
    let winner = decision.winner;
    orders.queries.push(decision);
    winner
}
