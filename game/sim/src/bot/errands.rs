//! Working the context menu as a player who follows the HUD's advice does.

use crate::frame::Hud;
use crate::interact::{Errand, Icon, Offer, Way};
use crate::ticks;
use glam::Vec3;
use rookery_ai::Scene;
use rookery_content::tuning::Bot;

/// How far over an errand's place it stops.
const HOVER: f32 = 4.0;

/// Where it stops, which is higher if the place has a chimney or a roof.
pub fn over(scene: Scene, place: Vec3, radius: f32) -> Vec3 {
    let mut heights = (2..6).map(|step| place + Vec3::Y * HOVER * step as f32 / 2.0);
    let fixtures = &scene.geometry.fixtures;
    heights.find(|at| fixtures.clearance(*at, radius * 2.0) > radius * 1.5).unwrap_or(place + Vec3::Y * HOVER)
}

/// The offers of the open menu, on the ticks on which it may press a key. That must come up between presses.
fn offers<'a>(scene: Scene, hud: &'a Hud, style: &Bot) -> impl Iterator<Item = (Way, &'a Offer)> + use<'a> {
    let menu = hud.guide.menu.as_ref().filter(|_| scene.tick.is_multiple_of(ticks(style.reaction).max(2)));
    menu.into_iter()
        .flat_map(|menu| Way::ALL.into_iter().zip(&menu.offers))
        .filter_map(|(way, offer)| Some((way, offer.as_ref()?)))
}

/// An open offer with this icon.
pub fn with_icon(scene: Scene, hud: &Hud, style: &Bot, icon: Icon) -> Option<Way> {
    offers(scene, hud, style)
        .find(|(_, offer)| offer.icon == icon && offer.refusal.is_none())
        .map(|(way, _)| way)
}

pub fn advised(scene: Scene, hud: &Hud, style: &Bot) -> Option<Way> {
    offers(scene, hud, style).find(|(_, offer)| offer.is_advised).map(|(way, _)| way)
}

/// The advised offer of the menu at the errand's place, or else the way back to where one is.
pub fn choose(scene: Scene, errand: &Errand, hud: &Hud, style: &Bot) -> Option<Way> {
    hud.guide.menu.as_ref().filter(|menu| Some(menu.at) == errand.at)?;
    let leads_back = |(_, offer): &(Way, &Offer)| {
        matches!(offer.icon, Icon::Back | Icon::More) && hud.guide.beam.is_none()
    };
    advised(scene, hud, style).or_else(|| offers(scene, hud, style).find(leads_back).map(|(way, _)| way))
}
