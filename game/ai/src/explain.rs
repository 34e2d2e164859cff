//! The code that decides also says why, but only to a witness, and there is one only when a tick is
//! played again to be explained.

use crate::Id;
use serde::{Deserialize, Serialize};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// In the order in which an explanation tells them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    State,
    Sight,
    Tree,
    Attack,
}

pub struct Witness {
    agent: Id,
    heard: Mutex<Vec<(Topic, u64, String)>>,
}

impl Witness {
    pub fn of(agent: Id) -> Self {
        Self { agent, heard: Mutex::default() }
    }

    fn heard(&self) -> MutexGuard<'_, Vec<(Topic, u64, String)>> {
        self.heard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn watches(&self, agent: Id) -> bool {
        self.agent == agent
    }

    pub(crate) fn hear(&self, topic: Topic, tick: u64, words: String) {
        let mut heard = self.heard();
        heard.retain(|(other, when, _)| *other != topic || *when == tick);
        // What follows from the last line stands under it.
        let above = heard.iter().rfind(|(other, ..)| *other == topic).filter(|_| words.starts_with('→'));
        let indent = above.map_or(0, |(.., line)| {
            line.len() - line.trim_start().len() + 2 * usize::from(!line.contains('→'))
        });
        let words = " ".repeat(indent) + &words;
        heard.push((topic, tick, words));
    }

    /// What was said of a topic on the latest tick that touched it.
    pub fn on(&self, topic: Topic) -> Vec<String> {
        self.heard().iter().filter(|it| it.0 == topic).map(|it| it.2.clone()).collect()
    }
}
