//! How a mode tells a bot at the wheel where to go.

use crate::body::Body;
use crate::frame::Hud;
use crate::interact::{Icon, Prop};
use crate::rules::Env;
use glam::Vec3;

/// Like the bot, it may know only what a player in its place would.
pub trait Navigator: Send + Sync {
    fn look(&mut self, env: Env, body: &Body, props: &[Prop], hud: &Hud);

    /// Asked on every tick. With none, the bot waits.
    fn task(&mut self, env: Env, body: &Body, hud: &Hud) -> Option<Task>;

    /// How close to its task the bot must be to take the offer there.
    fn reach(&self, env: Env) -> f32;

    /// Whether it trusts a link of the level's map.
    fn is_open(&self, env: Env, link: usize) -> bool;

    fn boxed_clone(&self) -> Box<dyn Navigator>;
}

#[derive(Clone, Copy, PartialEq)]
pub struct Task {
    pub at: Vec3,
    /// The offer that it takes from the menu there. With none, it is going to look.
    pub offer: Option<Icon>,
    /// For `why`, such as "to mend a bridge".
    pub purpose: &'static str,
}

impl Clone for Box<dyn Navigator> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
