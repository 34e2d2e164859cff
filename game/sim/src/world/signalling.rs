//! Brings the last tick's signals to those who hear them.

use super::State;
use crate::agent::Mind;
use crate::body::Body;

use crate::rules::Env;
use crate::signals::{Audience, SPOTTED, Sending};

pub fn deliver(State { signals, minds, bodies, squads, scenery, lights, metrics, .. }: &mut State, env: Env) {
    for Sending { mut signal, audience, word } in signals.on_their_way.drain(..) {
        signal.tick = env.tick;
        *metrics.signals.entry(signal.text.clone()).or_default() += 1;
        let sender = signal.from.and_then(|id| bodies.get(id));
        // One that is sent over and over is logged once.
        let is_news = signals.heard.latest(signal.name).is_none_or(|last| env.has_passed(last.tick, 1.0));
        if audience == Audience::Level && is_news && *signal.text != *SPOTTED {
            tracing::info!(tick = env.tick, agent = signal.from.map(|id| id.0), "signal {}", signal.text);
        }
        let squad = signal.from.and_then(|id| minds.get(id)?.squad);
        let hears = |mind: &Mind, body: &Body| {
            let Some(sender) = sender.filter(|sender| sender.faction == body.faction) else { return false };
            match audience {
                Audience::Level => true,
                Audience::Squad => body.id == sender.id || squad.is_some() && mind.squad == squad,
                Audience::Near(range) => body.position.distance(sender.position) <= range,
            }
        };
        let is_for_each = word.is_some() || audience != Audience::Level;
        for (id, mind) in minds.iter_mut().take_while(|_| is_for_each) {
            if bodies.get(id).is_some_and(|body| hears(mind, body)) {
                mind.board.heard.note(&signal);
                word.filter(|_| Some(id) != signal.from)
                    .into_iter()
                    .for_each(|(target, place)| mind.tell(env, target, place));
            }
        }
        match audience {
            Audience::Level => {
                signals.heard.note(&signal);
                scenery.doors.hear(env.level, &signal.text);
                lights.hear(env.rules, bodies, &signal.text);
            }
            // So that those who join later know of it.
            Audience::Squad => squad
                .and_then(|it| squads.get_mut(it))
                .into_iter()
                .for_each(|it| it.board.heard.note(&signal)),
            Audience::Near(_) => {}
        }
    }
}
