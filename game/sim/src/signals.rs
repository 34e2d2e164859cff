//! Named news that trees, triggers, waves, doors, lights and objectives all send and await.
//! One that is sent on a tick is heard at the start of the next.

use crate::Id;
use glam::Vec3;
use rookery_content::tuning::Name;
use std::sync::Arc;

/// Sent to the level whenever an enemy's suspicion of the player becomes full.
pub const SPOTTED: &str = "spotted";
/// Heard by an agent, and its squad, when it finds an ally's body.
pub const BODY_FOUND: &str = "body_found";

#[derive(Clone)]
pub struct Signal {
    pub name: Name,
    pub text: Arc<str>,
    pub place: Vec3,
    /// An agent that sent it.
    pub from: Option<Id>,
    /// When it was heard.
    pub tick: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Level,
    /// The sender, and its squad if it has one.
    Squad,
    /// The sender's allies within this distance.
    Near(f32),
}

#[derive(Clone)]
pub struct Sending {
    pub signal: Signal,
    pub audience: Audience,
    /// A target, and where the sender believes it to be.
    pub word: Option<(Id, Vec3)>,
}

/// The latest of each name.
#[derive(Clone, Default)]
pub struct Heard(pub Vec<Signal>);

#[derive(Clone, Default)]
pub struct Signals {
    pub on_their_way: Vec<Sending>,
    /// By the whole level.
    pub heard: Heard,
}

impl Signal {
    pub fn new(text: &str, place: Vec3, from: Option<Id>) -> Self {
        Self { name: Name::of(text), text: text.into(), place, from, tick: 0 }
    }
}

impl Heard {
    pub fn latest(&self, name: Name) -> Option<&Signal> {
        self.0.iter().find(|signal| signal.name == name)
    }

    /// Of a key that may name a signal.
    pub fn has(&self, name: &Option<String>) -> bool {
        name.as_ref().is_some_and(|name| self.latest(Name::of(name)).is_some())
    }

    pub fn note(&mut self, signal: &Signal) {
        self.0.retain(|old| old.name != signal.name);
        self.0.push(signal.clone());
    }
}

impl Signals {
    /// To the whole level, if there is a name.
    pub fn send(&mut self, name: Option<&str>, place: Vec3, from: Option<Id>) {
        let signal = name.map(|name| Signal::new(name, place, from));
        self.on_their_way.extend(signal.map(|signal| Sending {
            signal,
            audience: Audience::Level,
            word: None,
        }));
    }
}
