//! Working memory that a tick reuses, so that it need not allocate.

use serde::{Serialize, Serializer};

/// A list that lives on the stack while it is as short as it is in an ordinary fight.
pub(crate) type Few<T> = smallvec::SmallVec<[T; 32]>;

/// Nothing in it carries over from one tick to the next, so a snapshot neither copies nor hashes it.
#[derive(Default)]
pub(crate) struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Serialize for Scratch<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}
