//! Runs every agent's tree.

use super::{Agent, Mind, Repertoire, Surroundings};
use crate::Topic;
use crate::body::Body;
use crate::metrics::Metrics;
use crate::rules::Env;
use crate::traffic::Traffic;
use rookery_ai::Arena;
use rookery_ai::paths::PathQueue;

/// All that an action may read or change, besides its agent's mind.
pub struct Thinking<'a> {
    pub bodies: &'a mut Arena<Body>,
    pub paths: &'a mut PathQueue,
    pub metrics: &'a mut Metrics,
    pub traffic: &'a mut Traffic,
    pub repertoire: &'a Repertoire,
    pub surroundings: Surroundings<'a>,
}

pub fn think(minds: &mut Arena<Mind>, env: Env, world: Thinking) {
    let Thinking { bodies, paths, metrics, traffic, repertoire, mut surroundings } = world;
    surroundings.claims.clear();
    for (id, mind) in minds.iter_mut() {
        mind.intent.lapse();
        let Some(index) = bodies.index_of(id) else { continue };
        let body = &bodies.values()[index];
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
            let mut agent = Agent {
                env,
                id,
                mind,
                index,
                repertoire,
                bodies,
                paths,
                metrics,
                traffic,
                surroundings: surroundings.reborrow(),
            };
            mind.watch.took_up = tree.run(env.tick, &mut nodes, &mut agent);
            mind.nodes = nodes;
        }
        let has_dropped_its_route = mind.intent.pace.is_none() && mind.route.goal.is_some();
        if has_dropped_its_route && let Some(body) = bodies.get_mut(id) {
            mind.route.clear(body, paths);
            body.claim = None;
        }
        surroundings.claims.update(bodies, id);
    }
}
