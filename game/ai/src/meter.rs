//! Lets a host time the parts of a tick. The AI only says where it is, and reads no clock itself.

pub trait Meter: Send + Sync {
    /// Spans nest, and each is left before the one that holds it.
    fn enter(&self, name: &str);
    fn leave(&self);
}

#[inline]
pub fn metered<T>(meter: Option<&dyn Meter>, name: &str, work: impl FnOnce() -> T) -> T {
    if let Some(meter) = &meter {
        meter.enter(name);
    }
    let done = work();
    if let Some(meter) = &meter {
        meter.leave();
    }
    done
}
