//! An agent's place in the queue for attack tokens.

use crate::Id;
use crate::rules::Env;
use rookery_ai::Scene;
use rookery_ai::aim::Hold;

/// One enemy's place in the queue.
#[derive(Clone, Copy, Default)]
pub struct Turn {
    /// Of its latest attack, or of the one that it is waiting to make.
    pub target: Option<Id>,
    pub waiting_since: u64,
    asked_at: Option<u64>,
    pub granted_at: Option<u64>,
    pub began_unseen: bool,
}

impl Turn {
    /// Whether an attack may begin now. If not, the enemy joins the queue or keeps its place.
    pub fn ask(&mut self, env: Env, target: Id) -> bool {
        let is_granted = self.granted_at == Some(env.tick) && self.target == Some(target);
        if !self.is_waiting(env.tick - 1) && !self.is_waiting(env.tick) {
            self.waiting_since = env.tick;
        }
        let may_begin = is_granted || !env.rules.tuning.director.tokens.enabled;
        self.target = Some(target);
        self.asked_at = (!may_begin).then_some(env.tick);
        may_begin
    }

    pub fn hold(&self, scene: Scene) -> Option<Hold> {
        self.is_waiting(scene.tick).then_some(Hold::NoToken)
    }

    pub fn is_waiting(&self, tick: u64) -> bool {
        self.asked_at == Some(tick)
    }
}
