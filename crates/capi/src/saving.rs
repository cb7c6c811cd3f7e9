//! Saving a match's bots as bytes, and restoring them.

use std::ffi::{c_char, c_void};

use fragmind::{Behaviour, Restored};

use crate::FmStatus;
use crate::behaviour::{CBehaviour, FmBehaviour};
use crate::boundary::{c_string, fill, list, out};
use crate::objects::{FmBots, on_bots};
use crate::tagged::Tagged;

/// Saves the bots, the people and the things of the match. It writes up to `capacity` bytes, and how
/// many there are into `count`; if that is more, call it again. With a capacity of 0, `bytes` may be
/// NULL. A rebuild that is under way is finished first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_save(
    bots: FmBots,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> FmStatus {
    on_bots(bots, |bots| {
        let saved = bots.save();
        unsafe { fill(saved.into_iter(), bytes, capacity, count) }
    })
}

/// Replaces the match by one that was saved on this level. Saved handles are valid again.
///
/// `make` is called for each behaviour of your own, with its name and what its `save` wrote. It fills
/// `behaviour` in and returns true, or else that behaviour ends. `is_exact` is false if the save is from
/// another version or other rules, so that the bots start afresh. `make` and `is_exact` may be NULL.
///
/// Fails with FM_ERROR_FILE if the bytes are damaged, for another level, or from a later version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_restore(
    bots: FmBots,
    bytes: *const u8,
    count: usize,
    make: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            name: *const c_char,
            bytes: *const u8,
            count: usize,
            behaviour: *mut FmBehaviour,
        ) -> bool,
    >,
    user: *mut c_void,
    is_exact: *mut bool,
) -> FmStatus {
    let make_behaviour = |name: &str, state: &[u8]| -> Option<Box<dyn Behaviour>> {
        let make = make?;
        let name = c_string(name);
        let mut behaviour = FmBehaviour {
            size: FmBehaviour::SIZE,
            name: name.as_ptr(),
            ..FmBehaviour::default()
        };
        // SAFETY: the host has given this function, and the arguments outlast the call.
        let is_made = unsafe {
            make(
                user,
                name.as_ptr(),
                state.as_ptr(),
                state.len(),
                &raw mut behaviour,
            )
        };
        if !is_made {
            return None;
        }
        let made = unsafe { CBehaviour::new(&raw const behaviour) }.ok()?;
        Some(Box::new(made))
    };
    on_bots(bots, |bots| {
        let bytes = unsafe { list("bytes", bytes, count) }?;
        let restored = bots.restore_with(bytes, make_behaviour)?;
        if let Ok(is_exact) = unsafe { out(is_exact) } {
            is_exact.write(restored == Restored::Exactly);
        }
        Ok(())
    })
}
