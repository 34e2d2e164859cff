//! Turns tracked poses into the limbs of a person who stands at the origin, whatever the tracking does.

use super::Tracking;
use glam::{Affine3A, Quat, Vec3, vec3};
use rookery_sim::math::{Heading, wrap};
use rookery_sim::{Input, Limb, Limbs, PERSON_HEIGHT};

const SNAP_DEGREES: f32 = 30.0;
/// A stick or a grip comes on past the second, and off under the first.
const LATCH: [f32; 2] = [0.35, 0.65];
const DEAD_ZONE: f32 = 0.15;
/// Of the right hand, until it is first tracked.
const AT_REST: Vec3 = vec3(0.3, 1.1, -0.3);
/// The sign follows the head only when that has turned further than this.
const SIGN_SLACK: f32 = 40.0;

#[derive(Default)]
pub struct Wearer {
    /// From the room to the person. It is set when the head is first tracked, and by recentring,
    /// so that anyone, seated or standing, is the giant's height.
    footing: Option<Affine3A>,
    is_centred: bool,
    /// In the room, as last tracked.
    head: Option<Limb>,
    /// On the person. A hand that is lost stays where it was, and as closed as it was.
    hands: [Option<Limb>; 2],
    grips: [bool; 2],
    cuts: u8,
    is_turning: bool,
    /// A trigger that was pulled in a menu fires nothing.
    is_armed: bool,
    switches: i32,
    last: Tracking,
    pub sign_yaw: f32,
    pub holds: [bool; 2],
}

fn latched(was_on: bool, value: f32) -> bool {
    value > LATCH[usize::from(!was_on)]
}

fn yaw_of(limb: Limb) -> f32 {
    Heading::of(limb.rotation * Vec3::NEG_Z).yaw
}

fn turn(degrees: f32) -> Affine3A {
    Affine3A::from_rotation_y(degrees.to_radians())
}

impl Wearer {
    /// Gives the frame before. `yaw` is that of the play space.
    pub fn track(&mut self, mut tracking: Tracking, yaw: &mut f32, is_playing: bool) -> Tracking {
        let is_sound = |limb: &Limb| limb.position.is_finite() && limb.rotation.is_finite();
        tracking.head = tracking.head.filter(is_sound);
        tracking.hands = tracking.hands.map(|hand| hand.filter(|it| is_sound(it) && tracking.head.is_some()));
        let before = std::mem::replace(&mut self.last, tracking);
        let Some(head) = tracking.head else { return before };
        self.head = Some(head);
        if !std::mem::replace(&mut self.is_centred, true) {
            self.cuts = self.cuts.wrapping_add(1);
            let stand = Affine3A::from_translation(Vec3::Y * PERSON_HEIGHT) * turn(-yaw_of(head));
            self.footing = Some(stand * Affine3A::from_translation(-head.position));
            self.sign_yaw = yaw_of(head);
        }
        let gap = wrap(yaw_of(head) - self.sign_yaw);
        self.sign_yaw = wrap(self.sign_yaw + gap - gap.clamp(-SIGN_SLACK, SIGN_SLACK));
        self.is_armed = is_playing && (self.is_armed || !tracking.uses_power);
        self.switches += i32::from(is_playing && tracking.next_power && !before.next_power);

        let was_turning = self.is_turning;
        let stick = tracking.sticks[1].x;
        self.is_turning = latched(was_turning, stick.abs());
        if self.is_turning && !was_turning && is_playing {
            self.snap(head, yaw, -SNAP_DEGREES * stick.signum());
        }
        for side in 0..2 {
            let Some(hand) = tracking.hands[side] else { continue };
            self.cuts = self.cuts.wrapping_add(before.hands[side].is_none().into());
            self.hands[side] = Some(self.on_the_person(hand));
            self.grips[side] = latched(self.grips[side], tracking.squeezes[side]);
        }
        before
    }

    /// The next pose of the head becomes the giant's, facing ahead.
    pub fn recentre(&mut self) {
        self.is_centred = false;
    }

    /// About the head, which then stays where it is in the world.
    fn snap(&mut self, head: Limb, yaw: &mut f32, degrees: f32) {
        let at = self.on_the_person(head).position;
        let shift = Affine3A::from_translation(turn(-degrees).transform_point3(at) - at);
        self.footing = Some(shift * self.footing());
        self.cuts = self.cuts.wrapping_add(1);
        *yaw = wrap(*yaw + degrees);
    }

    pub fn footing(&self) -> Affine3A {
        self.footing.unwrap_or_default()
    }

    fn on_the_person(&self, limb: Limb) -> Limb {
        let (_, rotation, _) = self.footing().to_scale_rotation_translation();
        Limb { position: self.footing().transform_point3(limb.position), rotation: rotation * limb.rotation }
    }

    pub fn head(&self) -> Option<Limb> {
        self.head
    }

    pub fn limbs(&self) -> Option<Limbs> {
        let at_rest = |side: f32| Limb { position: AT_REST * vec3(side, 1.0, 1.0), rotation: Quat::IDENTITY };
        Some(Limbs {
            head: self.on_the_person(self.head?),
            hands: [self.hands[0].unwrap_or(at_rest(-1.0)), self.hands[1].unwrap_or(at_rest(1.0))],
            grips: self.grips,
            cuts: self.cuts,
        })
    }

    /// Places along the list of powers, since it was last asked.
    pub fn take_switches(&mut self) -> i32 {
        std::mem::take(&mut self.switches)
    }

    /// The stick walks the way that the head looks.
    pub fn input(&self, yaw: f32, weapon: u8, is_playing: bool) -> Option<Input> {
        let limbs = self.limbs()?;
        let stick = self.last.sticks[0];
        let walks = is_playing && self.last.head.is_some() && stick.length() > DEAD_ZONE;
        let way = turn(yaw_of(limbs.head)).transform_vector3(vec3(stick.x, 0.0, -stick.y)) * f32::from(walks);
        Some(Input {
            thrust: vec3(way.x, 0.0, -way.z),
            aim: Heading { yaw, pitch: 0.0 },
            dash: self.is_armed && self.last.uses_power && self.last.head.is_some(),
            weapon,
            limbs: Some(limbs),
            ..Input::default()
        })
    }
}
