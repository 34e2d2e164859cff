//! A bot as the invader. It makes for what the HUD advises, smashes whatever is in the way, and turns on
//! the helicopters when they have stung it enough.

use super::actions::{Grab, Hurl, Smash};
use super::{Bot, Helm};
use crate::agent::Cockpit;
use crate::body::Body;
use crate::frame::Reach;
use crate::math::{Heading, degrees_between};

use crate::{DT, Input, Topic, ticks};
use glam::Vec3;

use rookery_ai::perception::Belief;
use rookery_content::tuning::{self, Gait};

const ON_TARGET: f32 = 4.0;
/// It stops at this share of its reach from what it means to hit.
const ARMS_LENGTH: f32 = 0.55;
const THROW_RANGE: f32 = 110.0;
/// It forgets a grudge that it has not settled in this long.
const SULK_SECONDS: f32 = 7.0;

/// What it could strike back at, and what it could pick up.
#[derive(Clone, Copy)]
pub struct Openings {
    pest: Option<Belief>,
    in_hand: Option<Belief>,
}

impl Bot {
    pub(super) fn size_up(
        &mut self,
        Helm { env, body, known, .. }: Helm,
        reach: &Reach,
        style: &tuning::Bot,
        cockpit: &mut Cockpit,
    ) -> Openings {
        let bodies = known.bodies;
        let arm = env.rules.tuning.shared.invader.hands.reach;
        let head = reach.head;
        let closest = |within: f32, counts: &dyn Fn(&Body) -> bool| {
            let known = self.mind.senses.beliefs.iter().filter(|it| {
                it.position.distance(head) <= within && bodies.get(it.target).is_some_and(counts)
            });
            known.min_by_key(|it| it.position.distance_squared(head).to_bits()).copied()
        };
        let is_a_flyer = |it: &Body| it.gait == Gait::Fly && !it.is_loose && body.faction.fights(it.faction);
        let is_a_missile = |it: &Body| it.is_inert() || it.gait == Gait::Drive;
        if self.stings >= style.temper {
            self.angry_since.get_or_insert(env.tick);
        }
        if self.angry_since.take_if(|since| env.has_passed(*since, SULK_SECONDS)).is_some() {
            self.stings = 0;
        }
        let pest = closest(THROW_RANGE, &is_a_flyer).filter(|_| self.angry_since.is_some() && style.fires);
        let in_hand = closest(arm, &is_a_flyer)
            .or(pest.and_then(|_| closest(arm, &is_a_missile)))
            .filter(|_| style.fires);
        cockpit.is_holding = reach.holds.iter().any(|holds| *holds);
        cockpit.can_grab = in_hand.is_some();
        cockpit.is_angry = self.angry_since.is_some();
        Openings { pest, in_hand }
    }

    pub(super) fn rampage(
        &mut self,
        Helm { env, body, hud, .. }: Helm,
        reach: &Reach,
        style: &tuning::Bot,
        openings: Openings,
    ) -> Input {
        let mut input = Input { aim: hud.aim, weapon: hud.weapon.index, ..Input::default() };
        let arm = env.rules.tuning.shared.invader.hands.reach;
        let head = reach.head;
        let goal = hud.guide.errand.as_ref().and_then(|errand| errand.at);
        let at = |belief: Belief| belief.position;
        let pest = openings.pest;
        let is_holding = self.wishes::<Hurl>();
        let in_hand = openings.in_hand.filter(|_| self.wishes::<Grab>());
        let (look, doing) = match (is_holding, in_hand, goal.filter(|_| self.wishes::<Smash>())) {
            (true, ..) => (pest.map(at).or(goal), "It throws what it holds"),
            (_, Some(thing), _) => (Some(at(thing)), "It reaches for something to throw"),
            (_, None, Some(goal)) => {
                let (way, distance) = (goal - body.position).with_y(0.0).normalize_and_length();
                let hip = body.position + body.support + Vec3::Y * (body.radius + 0.5);
                let met = env.geometry.without_rubble().sweep_to_piece(
                    hip,
                    way,
                    body.radius,
                    (arm * ARMS_LENGTH).min(distance),
                );
                let breaks = |piece: &Option<usize>| {
                    piece.is_some_and(|block| env.level.geometry[block].health.is_some())
                };
                let wall = met
                    .filter(|it| breaks(&it.1))
                    .map(|(hit, _)| hip + way * hit.distance - hit.normal * body.radius);
                // What will not break, it goes round.
                let way = met.filter(|it| !breaks(&it.1)).map_or(way, |(hit, _)| {
                    way.reject_from_normalized(hit.normal).with_y(0.0).normalize_or(way.cross(Vec3::Y))
                });
                let is_close = wall.is_some() || distance < arm * ARMS_LENGTH;
                let walks = wall.unwrap_or(goal).distance(head) > arm * 0.85 || !is_close;
                let level = Heading { pitch: 0.0, ..hud.aim };
                input.thrust = Vec3::new(way.dot(level.right()), 0.0, way.dot(level.forward()))
                    * style.throttle
                    * f32::from(walks);
                let target = wall.unwrap_or(goal);
                let is_aimed = style.fires && degrees_between(hud.aim.forward(), target - head) < ON_TARGET;
                input.fire = is_aimed && target.distance(head) < arm;
                // The second hand follows the first.
                input.dodge = input.fire && reach.is_busy[1];
                input.dash = is_aimed && hud.weapon.count > 0 && target.distance(head) < hud.weapon.range;
                (
                    Some(target),
                    if wall.is_some() {
                        "It smashes what stands in its way"
                    } else {
                        "It makes for what the HUD advises"
                    },
                )
            }
            _ => (None, "It has nothing left to wreck"),
        };
        if let Some(point) = look.filter(|_| style.throttle > 0.0) {
            input.aim = hud.aim.turned_towards(Heading::of(point - head), style.turn_rate * DT);
        }
        let is_aimed =
            look.is_none_or(|point| degrees_between(input.aim.forward(), point - head) < ON_TARGET);
        if is_holding {
            let lets_go = is_aimed && env.is_turn_of(body.id, ticks(style.reaction)) || self.has_let_go;
            input.fire = !lets_go && reach.holds[1];
            input.dodge = !lets_go && reach.holds[0];
            self.has_let_go = lets_go;
        } else if std::mem::take(&mut self.has_let_go) {
            self.stings = 0;
            self.angry_since = None;
        } else if let Some(thing) = in_hand.filter(|_| is_aimed) {
            input.fire = reach.thing.is_some();
            self.mind.senses.beliefs.retain(|it| input.fire || it.target != thing.target);
        }
        if hud.weapon.charge < 1.0 && env.is_turn_of(body.id, ticks(1.0 + style.reaction)) {
            input.weapon = (hud.weapon.index + 1) % hud.weapon.count.max(1);
        }
        env.explain(body.id, Topic::State, || {
            let aim = look.map(|at| format!(", at {at:.0}")).unwrap_or_default();
            format!(
                "{doing}{aim}. It has taken {} hits since it last struck back, and its `temper` is {}.",
                self.stings, style.temper
            )
        });
        input
    }
}
