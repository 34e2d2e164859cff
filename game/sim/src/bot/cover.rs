//! A bot on foot under fire: it sees shots coming, goes to cover, and ducks and peeks there.

use super::{Bot, REPLAN_TICKS};
use crate::Topic;
use crate::body::Body;
use crate::frame::Hud;
use crate::math::in_cone;
use crate::rules::Env;
use glam::Vec3;
use rookery_ai::cover::firing_place;
use rookery_ai::eqs::Situation;
use rookery_ai::paths::PathQueue;
use rookery_ai::perception::Belief;
use rookery_content::tuning;

/// A shot is coming at it if it will pass this close, this soon.
const NEAR_MISS: f32 = 1.0;
const SOON: f32 = 1.0;
/// Fire has stopped when no shot has been coming for this long.
const LULL: f32 = 0.3;
/// It stays down for at most the first, and then up for at least the second, or it might never fire back.
const LONGEST_DUCK: f32 = 1.2;
const SHORTEST_PEEK: f32 = 1.2;
/// With no sign of its target for this long, it leaves its cover to look.
const WAITS_FOR: f32 = 4.0;
const AT_ITS_PLACE: f32 = 0.2;
const DUCKS_WITHIN: f32 = 1.6;

#[derive(Clone, Default)]
pub struct Shelter {
    /// The first and the latest tick of the fire that it has seen coming, and where the latest shot was.
    fire: Option<(u64, u64, Vec3)>,
    place: Option<Vec3>,
    chosen_at: Option<u64>,
    ducked_at: Option<u64>,
    rose_at: u64,
}

impl Bot {
    /// It sees those that the window would show a player in its place.
    pub fn watch_shots(&mut self, env: Env, body: &Body, positions: &[Vec3], velocities: &[Vec3]) {
        let view = &env.rules.tuning.player.view;
        let is_coming = |(at, velocity): &(&Vec3, &Vec3)| {
            let offset = body.position - **at;
            let seconds = offset.dot(**velocity) / velocity.length_squared();
            (0.0..SOON).contains(&seconds)
                && body.distance_to(**at + **velocity * seconds) < NEAR_MISS
                && body.distance_to(**at) > NEAR_MISS
                && offset.length() <= view.range
                && in_cone(body.facing, view.cone, **at - body.eye())
                && env.geometry.is_line_clear(body.eye(), **at)
        };
        let fire = &mut self.shelter.fire;
        fire.take_if(|(_, latest, _)| env.has_passed(*latest, LULL));
        if let Some((at, _)) = positions.iter().zip(velocities).find(is_coming) {
            *fire = Some((fire.map_or(env.tick, |(first, ..)| first), env.tick, *at));
        }
    }

    /// Where the fire is, once it has had time to react to it.
    pub(super) fn incoming(&self, env: Env, style: &tuning::Bot) -> Option<Vec3> {
        self.shelter.fire.filter(|(first, ..)| env.has_passed(*first, style.reaction)).map(|(.., at)| at)
    }

    fn choose_cover(&mut self, env: Env, body: &Body, target: &Belief, query: usize) -> Option<Vec3> {
        let plan = &env.rules.queries[query];
        if self.shelter.chosen_at.is_none_or(|tick| env.has_passed(tick, plan.query.interval)) {
            let mut situation = Situation::alone(body, body.radius, self.luck);
            situation.note_target(Some(target));
            situation.held = self.shelter.place;
            self.shelter.place = env.run_query(plan, situation).0.winner;
            self.shelter.chosen_at = Some(env.tick);
        }
        self.shelter.place
    }

    fn ducks(&mut self, env: Env, is_threatened: bool) -> bool {
        let shelter = &mut self.shelter;
        if shelter.ducked_at.take_if(|tick| !is_threatened || env.has_passed(*tick, LONGEST_DUCK)).is_some() {
            shelter.rose_at = env.tick;
        } else if is_threatened && env.has_passed(shelter.rose_at, SHORTEST_PEEK) {
            shelter.ducked_at.get_or_insert(env.tick);
        }
        shelter.ducked_at.is_some()
    }

    /// The way to go, and whether to duck. `None` with no cover to fight from.
    pub(super) fn fight_from_cover(
        &mut self,
        env: Env,
        body: &Body,
        (target, hud): (&Belief, &Hud),
        style: &tuning::Bot,
        paths: &mut PathQueue,
    ) -> Option<(Vec3, bool)> {
        let query = env.rules.tuning.queries.get_index_of(style.cover.as_ref()?)?;
        let is_fresh = target.seen_at > 0 && !env.has_passed(target.seen_at, WAITS_FOR);
        let cover = is_fresh.then(|| self.choose_cover(env, body, target, query))??;
        let is_warned = self.is_attentive(env, style)
            && hud.threats.iter().any(|threat| threat.elapsed >= style.reaction);
        let is_threatened = is_warned || self.incoming(env, style).is_some();
        let is_there = cover.distance(body.station()) < DUCKS_WITHIN;
        let ducks = is_there && self.ducks(env, is_threatened);
        let peek = (is_there && !ducks)
            .then(|| firing_place(env.geometry, env.space, body.traveller(), cover, target.eye()));
        let goal = peek.flatten().unwrap_or(cover);
        if self.route.goal != Some(goal) || env.is_turn_of(body.id, REPLAN_TICKS) {
            self.route.seek(env.scene, body, goal, paths);
        }
        env.explain(body.id, Topic::Tree, || {
            let doing = if ducks {
                "ducks in"
            } else if is_there {
                "peeks from"
            } else {
                "makes for"
            };
            format!("Bot `{}` {doing} cover at {cover:.1}.", self.name)
        });
        let leg = self.route.follow(env.scene, body).filter(|_| !self.route.has_arrived(body, AT_ITS_PLACE));
        Some((leg.map_or(Vec3::ZERO, |leg| (leg.to - body.position).with_y(0.0).normalize_or_zero()), ducks))
    }
}
