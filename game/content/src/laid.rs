//! The values that the latest files gave, by their content. Most loads lay the same files again.

use crate::Bundle;
use crate::assets::is_a_preset;
use crate::tuning::Vocabulary;
use serde_json::Value;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use xxhash_rust::xxh3::Xxh3;

const MOST_KEPT: usize = 10;

/// The latest first.
static KEPT: Mutex<VecDeque<(Key, Arc<Value>)>> = Mutex::new(VecDeque::new());

/// A hash of all that some values were made from.
#[derive(Clone, Copy, PartialEq)]
pub struct Key(u128);

fn kept() -> MutexGuard<'static, VecDeque<(Key, Arc<Value>)>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Key {
    pub fn of(vocabulary: &'static Vocabulary) -> Self {
        Self(std::ptr::from_ref(vocabulary).addr() as u128)
    }

    /// For all of a bundle's files at once, so that none has to be parsed.
    pub fn of_files(vocabulary: &'static Vocabulary, bundle: &Bundle) -> Self {
        let key = bundle.sources().fold(Self::of(vocabulary), |key, source| key.with(source.text.as_bytes()));
        let used = bundle.assets.files.iter().filter(|(name, _)| is_a_preset(name));
        used.fold(key, |key, (name, asset)| key.with(name.as_bytes()).with(&asset.hash.to_le_bytes()))
    }

    pub fn with(self, bytes: &[u8]) -> Self {
        let mut hash = Xxh3::new();
        hash.update(&self.0.to_le_bytes());
        hash.update(bytes);
        Self(hash.digest128())
    }

    pub fn kept(self) -> Option<Arc<Value>> {
        let found = kept().iter().find(|(key, _)| *key == self).map(|(_, values)| values.clone());
        found.inspect(|values| self.keep(values))
    }

    pub fn keep(self, values: &Arc<Value>) {
        let mut kept = kept();
        kept.retain(|(key, _)| *key != self);
        kept.push_front((self, values.clone()));
        kept.truncate(MOST_KEPT);
    }
}
