//! Every agent runs its tree on the world as it stands, and changes only its own mind. Then what they
//! have ordered is committed, in the order of their ids. So no agent's deciding depends on another's.

use super::orders::{Bid, Claiming, Orders};
use super::{Agent, Mind, Repertoire, Surroundings};
use crate::body::Body;
use crate::metrics::Metrics;
use crate::rules::Env;
use crate::traffic::{self, Traffic};
use crate::{Id, Topic, metered};
use glam::Vec3;
use rookery_ai::Arena;
use rookery_ai::eqs::NewClaims;
use rookery_ai::paths::PathQueue;
use std::sync::Arc;

/// All that an action may read, besides its agent's mind.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub bodies: &'a Arena<Body>,
    pub traffic: &'a Traffic,
    pub repertoire: &'a Repertoire,
    pub surroundings: Surroundings<'a>,
}

/// What agents have decided and is yet to be committed. Most have nothing in it on most ticks.
#[derive(Default)]
pub struct Outbox {
    orders: Vec<(Id, Orders)>,
    /// Apart, since every car has one on every tick.
    driving: Vec<(Id, traffic::Order)>,
}

pub fn decide(minds: &mut Arena<Mind>, env: Env, known: Known, outbox: &mut Outbox) {
    let mut orders = Orders::default();
    for (id, mind) in minds.iter_mut() {
        mind.was_in_cover = mind.intent.cover.is_some();
        mind.intent.lapse();
        let Some(body) = known.bodies.get(id) else { continue };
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
            let tree = &env.rules.breeds[mind.kind].tree;
            let mut nodes = std::mem::take(&mut mind.nodes);
            let mut agent = Agent { env: &env, id, mind, body, known: &known, orders: &mut orders };
            mind.watch.took_up = tree.run(env.tick, &mut nodes, &mut agent);
            mind.nodes = nodes;
        }
        mind.is_outbid = false;
        if mind.intent.pace.is_none() && mind.route.goal.is_some() {
            mind.route.clear(body, &mut orders.path);
            orders.drop_the_claim(body);
        }
        if let Some(order) = orders.driving.take() {
            outbox.driving.push((id, order));
        }
        if !orders.is_empty() {
            outbox.orders.push((id, std::mem::take(&mut orders)));
        }
    }
}

/// All that a commit changes, besides the minds.
pub struct Committed<'a> {
    pub bodies: &'a mut Arena<Body>,
    pub paths: &'a mut PathQueue,
    pub metrics: &'a mut Metrics,
    pub traffic: &'a mut Traffic,
}

pub fn commit(minds: &mut Arena<Mind>, env: Env, world: Committed, outbox: &mut Outbox) {
    for (id, order) in outbox.driving.drain(..) {
        if let Some(body) = world.bodies.get(id) {
            world.traffic.carry_out(env, body, order);
        }
    }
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
            world.metrics.count_query(decision);
        }
        world.paths.take_order(id, orders.path);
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
        mind.remember(body.id, &decision);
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
