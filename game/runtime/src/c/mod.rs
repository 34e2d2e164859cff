//! The C interface. `include/rookery.h` is generated from this folder.
//!
//! Each pointer must be null, or good for its type for the length of the call. That is all that makes these safe.
#![allow(unsafe_code, clippy::missing_safety_doc)]

mod output;
mod setup;
mod world;

use crate::{Error, Id, Result};
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// In place of an id.
pub const ROOKERY_NOBODY: u32 = 0xFFFF_FFFF;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's last failed call failed. It lasts until the next one does.
#[unsafe(no_mangle)]
pub extern "C" fn rookery_error() -> *const c_char {
    LAST_ERROR.with_borrow(|error| error.as_ptr())
}

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// No panic gets past this.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Option<T> {
    let result = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = rookery_host::panic_text(&*panic).unwrap_or_default();
        Err(Error::of(format!("Rookery has a fault: {cause}")))
    });
    result.map_err(|error| LAST_ERROR.set(c_text(&error.to_string()))).ok()
}

fn null(name: &str) -> Error {
    Error::of(format!("`{name}` is NULL"))
}

unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    if pointer.is_null() {
        return Err(null(name));
    }
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| Error::of(format!("`{name}` is not UTF-8")))
}

unsafe fn floats<const N: usize>(name: &str, pointer: *const f32) -> Result<[f32; N]> {
    unsafe { pointer.cast::<[f32; N]>().as_ref() }.copied().ok_or_else(|| null(name))
}

/// `T` is made of floats.
unsafe fn list<'a, T>(name: &str, pointer: *const f32, count: usize) -> Result<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(name)),
        _ if count > rookery_space::import::MAX_TRIANGLES => {
            Err(Error::of(format!("{count} {name} are too many")))
        }
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer.cast(), count) }),
    }
}

fn someone(id: u32) -> Option<Id> {
    (id != ROOKERY_NOBODY).then_some(Id(id))
}

unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        guarded(|| {
            drop(unsafe { Box::from_raw(pointer) });
            Ok(())
        });
    }
}

#[test]
fn a_panic_becomes_an_error() {
    assert_eq!(guarded::<()>(|| panic!("boom")), None);
    assert_eq!(unsafe { text("error", rookery_error()) }, Ok("Rookery has a fault: boom"));
}
