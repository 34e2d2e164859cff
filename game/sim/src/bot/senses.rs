//! What a bot takes in from the player's view, hearing and HUD.

use super::{ARRIVED_WITHIN, Bot, Helm};
use crate::agent::Cockpit;
use crate::blow::Blow;
use crate::body::Body;
use crate::frame::Hud;
use crate::interact::Prop;
use crate::math::{chance_at, in_cone};
use crate::player::Rig;
use crate::rules::Env;
use glam::Vec3;
use rookery_ai::perception::{Noise, Sense, Sounds};
use rookery_ai::{Few, Scene};
use rookery_content::tuning;

/// It is attentive, or not, for this long at a time.
const ATTENTION_TICKS: u64 = 120;
/// A shot is coming at it if it will pass this close, this soon.
const NEAR_MISS: f32 = 1.0;
const SOON: f32 = 1.0;
/// Fire has stopped when no shot has been coming for this long.
const LULL: f32 = 0.3;

/// Shots that it has seen coming.
#[derive(Clone, Copy)]
pub struct Incoming {
    first: u64,
    latest: u64,
    from: Vec3,
}

impl Bot {
    pub fn take_hit(&mut self, scene: Scene, blow: &Blow) {
        self.stings += 1;
        self.mind.feel(scene, blow);
    }

    /// It takes in only those that the window would show a player in its place.
    pub fn look_at(&mut self, env: Env, body: &Body, props: &[Prop], hud: &Hud) {
        self.course.look(env, body, props);
        if let Some(navigator) = &mut self.navigator {
            navigator.look(env, body, props, hud);
        }
    }

    /// Likewise.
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
        self.fire.take_if(|fire| env.has_passed(fire.latest, LULL));
        if let Some((&from, _)) = positions.iter().zip(velocities).find(is_coming) {
            self.fire = Some(Incoming {
                first: self.fire.map_or(env.tick, |fire| fire.first),
                latest: env.tick,
                from,
            });
        }
    }

    /// Where the fire is, once it has had time to react to it.
    pub(super) fn incoming(&self, env: Env, style: &tuning::Bot) -> Option<Vec3> {
        self.fire.filter(|fire| env.has_passed(fire.first, style.reaction)).map(|fire| fire.from)
    }

    pub(super) fn is_attentive(&self, env: Env, style: &tuning::Bot) -> bool {
        chance_at(Vec3::splat((env.tick / ATTENTION_TICKS) as f32), self.luck) >= style.lapses
    }

    pub(super) fn perceive(&mut self, Helm { env, body, pawn, hud, known }: Helm, noises: &[Noise]) {
        // Bystanders and rubble matter only to hands, and only close by.
        let arm = hud.reach.as_ref().map_or(0.0, |_| env.rules.tuning.shared.invader.hands.reach * 1.5);
        let matters = |other: &&Body| match other.is_inert() || env.rules.is_civilian(other) {
            true => other.position.distance_squared(body.position) < arm * arm,
            false => body.faction.fights(other.faction),
        };
        let hostiles = &Few::from_iter(known.bodies.values().iter().filter(matters));
        let perception = &env.rules.kind(self.mind.kind).perception;
        let senses = &mut self.mind.senses;
        // Rubble would hide its own centre.
        let cleared = hud.reach.as_ref().map(|_| env.geometry.without_rubble());
        let scene = rookery_ai::Scene { geometry: cleared.as_ref().unwrap_or(env.geometry), ..env.scene };
        let mut sounds = Sounds::new(env.scene, noises);
        sounds.come_round_corners = !matches!(pawn.rig, Rig::Truck(_));
        senses.update(scene, perception, body, hostiles, &mut sounds);
        if let Some(pulse) = hud.pulse {
            let shown = hostiles.iter().filter(|it| pulse.shows(it.position));
            senses.alert_to_all(env.scene, body, shown.map(|it| (it.id, it.position)), Sense::Told);
        }
        senses.alert_to_all(
            env.scene,
            body,
            hud.threats.iter().map(|it| (it.id, it.position)),
            Sense::Hearing,
        );
        self.give_up_on_an_empty_place(env, body);
    }

    fn give_up_on_an_empty_place(&mut self, env: Env, body: &Body) {
        let Some(target) = self.mind.focus.and_then(|belief| self.mind.senses.of(belief.target)).copied()
        else {
            return;
        };
        let is_found_empty = target.in_sight_since.is_none()
            && env.has_passed(target.sensed_at, 1.0)
            && target.position.distance(body.position) < ARRIVED_WITHIN * 2.0
            && (body.height.is_none() || self.mind.route.has_arrived(body, ARRIVED_WITHIN / 2.0));
        self.mind.senses.beliefs.retain(|belief| !is_found_empty || belief.target != target.target);
    }

    pub(super) fn cockpit(
        &self,
        Helm { env, body, pawn, hud, .. }: Helm,
        style: &tuning::Bot,
        has_a_course: bool,
    ) -> Cockpit {
        let is_warned = self.is_attentive(env, style)
            && hud.threats.iter().any(|threat| threat.elapsed >= style.reaction);
        let is_a_giant = hud.reach.is_some();
        let has_an_errand = hud.guide.errand.as_ref().is_some_and(|errand| errand.at.is_some());
        let guns = &pawn.spec.weapons;
        let liked =
            style.weapons.iter().filter_map(|(name, within)| Some(guns.get(name)?.range.min(*within)));
        Cockpit {
            gun_range: liked.chain(guns.first().map(|(_, gun)| gun.range)).fold(0.0, f32::max),
            is_driving: matches!(pawn.rig, Rig::Truck(_)),
            is_a_giant,
            fights: style.fires && body.passengers == 0 && !pawn.spec.weapons.is_empty(),
            can_move: style.throttle > 0.0,
            has_a_post: style.post.is_some(),
            has_an_errand: has_an_errand && (style.fires || is_a_giant),
            has_a_course,
            is_threatened: is_warned || self.incoming(env, style).is_some(),
            noticed: hud.stealth.map_or(0.0, |stealth| stealth.noticed),
            latched: hud.threats.iter().find(|threat| threat.is_latched).map(|threat| threat.id),
            objective: hud.objective,
            ..Cockpit::default()
        }
    }
}
