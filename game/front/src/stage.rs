//! The running game at the moment that is drawn: the latest picture, placed between two ticks.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4Swizzles, vec2};
use rookery_content::Tuning;
use rookery_content::profile::Options;
use rookery_content::tuning::{Chassis, Gait, Model, Player};
use rookery_host::live::Picture;
use rookery_link::Camera;
use rookery_sim::view::{BodyView, Hud};
use rookery_sim::{DT, Event, Id, seconds, ticks};
use rookery_space::Geometry;

/// The longest that an event has any effect.
const ECHO_SECONDS: f32 = 2.5;
const MOST_ECHOES: usize = 400;

pub struct Stage {
    pub has_link: bool,
    pub picture: Picture,
    /// The frame's bodies, moved back towards the earlier frame to where they are drawn.
    pub bodies: Vec<BodyView>,
    /// How far the drawn moment is behind the frame, in seconds of play.
    pub lag: f32,
    /// As the frame has it.
    pub geometry: Geometry,
    pub comfort: Comfort,
    echoes: Vec<Event>,
    /// How many of the last echoes came with this picture, while playing.
    fresh: usize,
}

/// Every effect that flashes or shakes asks here, so that the two options hold everywhere.
#[derive(Clone, Copy)]
pub struct Comfort {
    flashes: bool,
    shakes: bool,
}

impl Comfort {
    pub fn of(options: &Options) -> Self {
        Self { flashes: options.flashing, shakes: options.shake }
    }

    pub fn flash(self, strength: f32) -> f32 {
        if self.flashes { strength } else { 0.0 }
    }

    /// From 0 to 1 and back once in each turn, or steady.
    pub fn flicker(self, turns: f32) -> f32 {
        0.5 + self.flash(0.5) * (turns * std::f32::consts::TAU).sin()
    }

    pub fn shake(self, strength: f32) -> f32 {
        if self.shakes { strength } else { 0.0 }
    }
}

impl Stage {
    pub fn new(picture: Picture, has_link: bool) -> Self {
        let geometry = picture.stack.level().shape.clone();
        let bodies = picture.frame.bodies.clone();
        let comfort = Comfort { flashes: false, shakes: false };
        Self { has_link, picture, bodies, lag: 0.0, geometry, comfort, echoes: Vec::new(), fresh: 0 }
    }

    pub fn show(&mut self, picture: Picture) {
        let frame = &picture.frame;
        let earlier = &picture.earlier;
        let blend = picture.blend();
        let placed = frame.bodies.iter().map(|body| {
            let before = earlier.body(body.id).unwrap_or(body);
            let facing = before.facing.lerp(body.facing, blend).normalize_or(body.facing);
            let joints = body.joints.iter().enumerate();
            let joints = joints
                .map(|(index, now)| before.joints.get(index).unwrap_or(now).lerp(*now, blend))
                .collect();
            let support = before.support.lerp(body.support, blend);
            BodyView {
                position: before.position.lerp(body.position, blend),
                support,
                facing,
                joints,
                ..body.clone()
            }
        });
        self.bodies = placed.collect();
        self.lag = frame.tick.saturating_sub(earlier.tick) as f32 * DT * (1.0 - blend);
        self.geometry = rookery_sim::view::solids(&picture.stack, frame, &frame.bodies);

        let has_gone_back = frame.tick < self.picture.frame.tick;
        self.echoes.retain(|event| !has_gone_back && event.tick + ticks(ECHO_SECONDS) > frame.tick);
        self.echoes.drain(..self.echoes.len().saturating_sub(MOST_ECHOES));
        let known = self.echoes.len();
        let last = self.echoes.last().map_or(0, |event| event.number);
        self.echoes.extend(frame.events.iter().filter(|event| event.number > last));
        self.fresh = if has_gone_back || picture.settings.paused { 0 } else { self.echoes.len() - known };
        self.picture = picture;
    }

    /// Recent events, each with its age in seconds. Effects placed by age alone pause, step and slow
    /// down with the game.
    pub fn echoes(&self) -> impl DoubleEndedIterator<Item = (&Event, f32)> {
        self.echoes.iter().map(|event| (event, (self.now() - seconds(event.tick)).max(0.0)))
    }

    pub fn fresh_events(&self) -> &[Event] {
        &self.echoes[self.echoes.len() - self.fresh..]
    }

    pub fn tuning(&self) -> &Tuning {
        self.picture.stack.tuning()
    }

    /// Before any part is fitted.
    pub fn player(&self) -> &Player {
        &self.tuning().player
    }

    pub fn hud(&self) -> &Hud {
        &self.picture.frame.huds[0]
    }

    /// A bot or a replay has the ship.
    pub fn is_flown_for_us(&self) -> bool {
        self.hud().bot.is_some() || self.picture.playback.is_replaying
    }

    /// Paused, or counting down to a takeover.
    pub fn is_still(&self) -> bool {
        self.picture.settings.paused || self.picture.playback.countdown.is_some()
    }

    pub fn is_chasing(&self) -> bool {
        matches!(self.picture.settings.camera, Camera::Chase | Camera::First)
    }

    pub fn body(&self, id: Id) -> Option<&BodyView> {
        self.bodies.binary_search_by_key(&id, |body| body.id).ok().map(|index| &self.bodies[index])
    }

    pub fn ship(&self) -> Option<&BodyView> {
        self.body(self.hud().ship)
    }

    /// The model of seat 0's body, even while that is gone.
    pub fn model(&self) -> Model {
        self.ship().map_or(self.player().look.model, |ship| ship.look.model)
    }

    pub fn has_a_core(&self) -> bool {
        self.hud().guide.core.is_some()
    }

    pub fn is_a_match(&self) -> bool {
        self.hud().guide.score.is_some()
    }

    pub fn is_on_foot(&self) -> bool {
        self.player().body == Chassis::Runner && !self.is_a_match() && self.model() != Model::Giant
    }

    pub fn is_unarmed_on_foot(&self) -> bool {
        self.is_on_foot() && !self.player().runner.armed
    }

    pub fn is_driving(&self) -> bool {
        self.ship().is_some_and(|ship| ship.gait == Gait::Drive)
    }

    /// Where seat 0 aims from.
    pub fn eyes(&self) -> Option<Vec3> {
        let ship = self.ship()?;
        Some(
            ship.eye()
                + ship
                    .joints
                    .first()
                    .filter(|_| ship.look.model == Model::Giant)
                    .map_or(Vec3::ZERO, |head| head.xyz()),
        )
    }

    pub fn foes(&self) -> impl Iterator<Item = &BodyView> {
        self.bodies.iter().filter(|body| body.is_enemy && body.fights_players)
    }

    /// Whether the scanner has it on show.
    pub fn is_revealed(&self, point: Vec3) -> bool {
        self.hud().pulse.is_some_and(|pulse| pulse.shows(point))
    }

    /// The selected agent, when someone is looking into it: from a console or with an overlay.
    pub fn selected(&self) -> Option<&BodyView> {
        let settings = &self.picture.settings;
        self.body(settings.selected.filter(|_| self.has_link || !settings.overlays.is_empty())?)
    }

    /// The drawn moment, in seconds of play. It stands still while the game does.
    pub fn now(&self) -> f32 {
        seconds(self.picture.frame.tick) - self.lag
    }
}

/// Where the world is seen and heard from.
#[derive(Clone, Copy)]
pub struct Lens {
    pub position: Vec3,
    pub rotation: Quat,
    pub clip_from_view: Mat4,
    /// The body whose eyes these are.
    pub inside: Option<Id>,
}

impl Lens {
    /// Right, up and back from the eye.
    pub fn local(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position)
    }

    /// From (0, 0) at the top left to (1, 1) at the bottom right. `None` behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_view * self.local(point).extend(1.0);
        (clip.w > 0.1).then(|| 0.5 + clip.xy() / clip.w * vec2(0.5, -0.5))
    }

    /// The share of the view's height that a length takes at a distance.
    pub fn share(&self, length: f32, distance: f32) -> f32 {
        length / distance.max(0.1) * self.clip_from_view.y_axis.y * 0.5
    }
}
