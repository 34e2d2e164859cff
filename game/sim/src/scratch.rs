//! Working memory that a tick reuses, so that it need not allocate.

/// Nothing in it carries over from one tick to the next, so a snapshot does not copy it.
#[derive(Default)]
pub struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
