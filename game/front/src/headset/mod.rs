//! The invader in a headset, above the device: poses in; a seat's input, pulses and a sign out.

mod script;
mod sign;
mod wearer;

pub use script::Script;
pub(crate) use wearer::Wearer;

use crate::input::{Devices, START};
use crate::menu::Screen;
use crate::{Front, Stage};
use glam::{Affine3A, Vec2, Vec3, Vec4Swizzles};
use rookery_content::tuning::Model;
use rookery_sim::player::play_space;
use rookery_sim::{EventKind, Limb};

/// One drawn frame from a headset and its controllers, in metres in its own room. The left hand is first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tracking {
    /// `None` while it is not tracked, as are the hands.
    pub head: Option<Limb>,
    pub hands: [Option<Limb>; 2],
    /// From 0 when open to 1.
    pub squeezes: [f32; 2],
    pub sticks: [Vec2; 2],
    pub uses_power: bool,
    pub next_power: bool,
    pub menu: bool,
    /// The headset shows something else, such as its runtime's own menu, or its session has ended.
    pub is_away: bool,
    /// The wearer has asked the runtime to recentre.
    pub recentres: bool,
}

/// A buzz in one hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pulse {
    /// From 0 to 1.
    pub strength: f32,
    pub seconds: f32,
}

const GRAB: Pulse = Pulse { strength: 0.6, seconds: 0.06 };
const RELEASE: Pulse = Pulse { strength: 0.25, seconds: 0.03 };
const POWER: Pulse = Pulse { strength: 0.8, seconds: 0.25 };
const STUNG: Pulse = Pulse { strength: 0.12, seconds: 0.02 };
const THUD_SECONDS: f32 = 0.12;
/// A blow of this much damage is felt in full.
const HARDEST_THUD: f32 = 200.0;

impl Front {
    /// Before [`Self::update`]. The controllers also work the menus, as a gamepad.
    pub fn wear(&mut self, tracking: Tracking, devices: &mut Devices) {
        let is_in_a_menu = self.is_in_a_menu();
        // A headset that is not yet on counts as taken off, so the game waits for it.
        self.was_focused |= self.wearer.is_none();
        let wearer = self.wearer.get_or_insert_default();
        if tracking.recentres {
            wearer.recentre();
        }
        let before = wearer.track(tracking, &mut self.aim.yaw, !is_in_a_menu);
        devices.pressed.extend((tracking.menu && !before.menu).then(|| START.into()));
        // Nobody can see which window has the keyboard.
        devices.is_focused = !tracking.is_away;
        if is_in_a_menu {
            devices.left_stick += tracking.sticks[0] + tracking.sticks[1];
            devices.pressed.extend((tracking.uses_power && !before.uses_power).then(|| "PadA".into()));
        }
    }

    pub fn is_worn(&self) -> bool {
        self.wearer.is_some()
    }

    pub fn offer_the_desktop(&mut self, why: &str, stage: &Stage) {
        let text = format!(
            "{why}.\n\nThe invader also plays with keyboard and mouse, or a gamepad. H lists the keys."
        );
        self.open(Screen::Notice { title: "No headset", text }, stage);
    }

    /// From the headset's room to the world, at the giant's scale. `None` while there is no body.
    pub fn room(&self, stage: &Stage) -> Option<Affine3A> {
        let (wearer, body) = self.wearer.as_ref().zip(stage.ship())?;
        Some(
            play_space(&stage.tuning().shared.invader, body.position + body.support, self.aim.yaw)
                * wearer.footing(),
        )
    }

    /// As last tracked, in the headset's room.
    pub fn head(&self) -> Option<Limb> {
        self.wearer.as_ref()?.head()
    }

    /// Draws the giant's own head and hands where they are now, and not where the simulation last had them.
    pub fn pose_the_giant(&self, stage: &mut Stage) -> Option<()> {
        let limbs = self.wearer.as_ref()?.limbs()?;
        let id = stage.hud().ship;
        let giant = stage.ship().filter(|it| it.look.model == Model::Giant && !stage.is_flown_for_us())?;
        let invader = &stage.tuning().shared.invader;
        let space = play_space(invader, giant.support, self.aim.yaw);
        let reach = invader.hands.reach;
        let head = space.transform_point3(limbs.head.position);
        let hands = [0, 1].map(|side| {
            let arm = (space.transform_point3(limbs.hands[side].position) - head).clamp_length_max(reach);
            (head + arm).extend(limbs.grips[side].into())
        });
        stage.bodies.iter_mut().find(|body| body.id == id)?.joints =
            vec![head.extend(0.0), hands[0], hands[1]];
        Some(())
    }

    /// What each hand should feel of this picture. Ask once for each.
    pub fn pulses(&mut self, stage: &Stage) -> [Option<Pulse>; 2] {
        let (Some(wearer), Some(reach), Some(giant)) = (&mut self.wearer, &stage.hud().reach, stage.ship())
        else {
            return [None; 2];
        };
        let held = std::mem::replace(&mut wearer.holds, reach.holds);
        let near = stage.tuning().shared.invader.hands.radius * 3.0;
        [0, 1].map(|side| {
            let hand = giant.position + giant.joints.get(side + 1).map_or(Vec3::ZERO, |joint| joint.xyz());
            let felt = stage.fresh_events().iter().filter_map(|event| match event.kind {
                EventKind::Thud { damage } if event.position.distance(hand) < near => {
                    Some(Pulse { strength: (damage / HARDEST_THUD).clamp(0.3, 1.0), seconds: THUD_SECONDS })
                }
                EventKind::Fire { by, .. } if by == giant.id => Some(POWER),
                EventKind::Hit { target, .. } if target == giant.id => Some(STUNG),
                _ => None,
            });
            let grasp = (held[side] != reach.holds[side]).then_some(if held[side] { RELEASE } else { GRAB });
            felt.chain(grasp).max_by(|a, b| a.strength.total_cmp(&b.strength))
        })
    }
}
