//! What an agent's tree wants on this tick. It lapses unless it is said again.

use glam::Vec3;
use rookery_ai::eqs::Decision;
use rookery_ai::perception::Belief;
use std::any::TypeId;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Intent {
    /// The share of top speed at which to follow the route. `None` drops the route.
    pub pace: Option<f32>,
    /// It means to touch its target, so it keeps no gap from it.
    pub ram: bool,
    /// Degrees a second to turn on the spot.
    pub scan: Option<f32>,
    /// The way to look while it stands and knows of nobody.
    pub gaze: Option<Vec3>,
    pub crouch: bool,
    /// The place in cover that it holds.
    pub cover: Option<Vec3>,
    /// A place that it keeps its eyes on, whatever it knows of.
    pub watch: Option<Vec3>,
    /// The ally that it is mending.
    pub beam: Option<Vec3>,
    /// A bit for each gun.
    pub(super) reload: u8,
    pub(super) shoot: u8,
    /// For the guns that have been given something other than its target.
    pub(super) aims: Vec<(usize, Belief)>,
    pub melee: bool,
    pub latch: bool,
    pub charge: bool,
    /// Of another game.
    pub requests: Vec<crate::outside::Request>,
    wishes: Vec<(TypeId, Wish)>,
}

/// What a mode's action leaves for that mode to act on.
#[derive(Clone, Default)]
pub struct Wish {
    /// One of the action's own choices.
    pub option: usize,
    /// The query that says where.
    pub decision: Option<Arc<Decision>>,
}

impl Intent {
    pub fn fires(&self, gun: usize) -> bool {
        self.shoot & 1 << gun != 0
    }

    pub fn reloads(&self, gun: usize) -> bool {
        self.reload & 1 << gun != 0
    }

    pub fn aim_of(&self, gun: usize) -> Option<&Belief> {
        self.aims.iter().find(|(other, _)| *other == gun).map(|(_, belief)| belief)
    }

    /// `A` is the action.
    pub fn wish<A: 'static>(&mut self, wish: Wish) {
        self.wishes.push((TypeId::of::<A>(), wish));
    }

    pub fn wish_of<A: 'static>(&self) -> Option<&Wish> {
        self.wishes.iter().rfind(|(action, _)| *action == TypeId::of::<A>()).map(|(_, wish)| wish)
    }

    pub(super) fn lapse(&mut self) {
        self.wishes.clear();
        self.aims.clear();
        self.requests.clear();
        *self = Self {
            wishes: std::mem::take(&mut self.wishes),
            aims: std::mem::take(&mut self.aims),
            requests: std::mem::take(&mut self.requests),
            ..Self::default()
        };
    }
}
