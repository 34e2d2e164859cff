//! What a bot's tree knows of its seat. All of it is on the player's screen.

use crate::Id;
use glam::Vec3;

#[derive(Clone, Default)]
pub struct Cockpit {
    pub is_driving: bool,
    pub is_a_giant: bool,
    /// Its style, its guns and its passengers all let it fight.
    pub fights: bool,
    /// Of the guns that it uses.
    pub gun_range: f32,
    pub can_move: bool,
    pub has_a_post: bool,
    pub has_an_errand: bool,
    pub has_a_course: bool,
    /// It has noticed a warning, or shots that are coming at it.
    pub is_threatened: bool,
    /// The highest suspicion that is shown over an enemy.
    pub noticed: f32,
    pub latched: Option<Id>,
    pub objective: Option<Vec3>,
    /// Of the invader.
    pub is_holding: bool,
    pub can_grab: bool,
    pub is_angry: bool,
}
