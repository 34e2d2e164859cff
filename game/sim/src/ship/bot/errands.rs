//! Working the context menu as a player who follows the HUD's advice does.

use crate::interact::{Errand, Icon, Way};
use crate::rules::Env;
use crate::ticks;
use crate::view::Hud;
use rookery_content::tuning::Bot;

/// How far over an errand's place it stops.
pub const HOVER: f32 = 4.0;

/// The advised offer of the menu at the errand's place, or else the way back to where one is.
pub fn choose(env: Env, errand: &Errand, hud: &Hud, style: &Bot) -> Option<Way> {
    // The key must come up between two presses.
    let is_due = env.tick.is_multiple_of(ticks(style.reaction).max(2));
    let menu = hud.guide.menu.as_ref().filter(|menu| is_due && Some(menu.at) == errand.at)?;
    let offers =
        || Way::ALL.into_iter().zip(&menu.offers).filter_map(|(way, offer)| Some((way, offer.as_ref()?)));
    let back = || {
        offers().find(|(_, offer)| matches!(offer.icon, Icon::Back | Icon::More) && hud.guide.beam.is_none())
    };
    offers().find(|(_, offer)| offer.is_advised).or_else(back).map(|(way, _)| way)
}
