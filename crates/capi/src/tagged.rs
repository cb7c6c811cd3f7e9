//! Reading and writing the structs that start with their own size.
//!
//! A program keeps the layout of the header that it was compiled with, so its struct may be shorter
//! or longer than the library's. The library therefore never forms a reference to one. It copies
//! the fields that both sides have.

use std::ops::{Range, RangeInclusive};

use crate::FmStatus;
use crate::boundary::{Failure, Result, null};

/// A struct holds at least its `size` field. A size above this range is taken for one that was
/// never set.
const PLAUSIBLE_SIZES: RangeInclusive<usize> = size_of::<u32>()..=4095;

/// A C struct whose first field, `size`, says how many bytes of it the caller has.
///
/// # Adding a field
/// - A released field never moves, and never changes its type.
/// - A new field starts at or after the `sizeof` of the last release. Old programs have garbage in their padding, and
///   their `size` covers it, so a field placed there would seem to be present. To clear the tail padding, make the
///   first new field as strictly aligned as the struct: a `u64` or an `f64` always is, and a `u32` or an `f32` is if the
///   struct has no pointer and no 64-bit field.
/// - An input field's zero keeps the earlier behaviour, because both an old program and `FM_NEW` leave it at zero. Only
///   a struct that the caller first has the library fill in, such as `FmMovement`, may have other defaults.
///
/// `tests/compatibility.rs` checks the first two rules against the header of each release.
///
/// # Safety
/// The struct is `repr(C)` and starts with `size: u32`, and each range in `FIELDS` is exactly one
/// of its other fields. Implement the trait with [`impl_tagged`], which works the ranges out.
pub(crate) unsafe trait Tagged: Copy + Default {
    /// The struct has this name in the header.
    const NAME: &'static str;
    /// Each field after `size` occupies one of these ranges of bytes.
    const FIELDS: &'static [Range<usize>];
    /// The library's own version of the struct has this many bytes.
    const SIZE: u32 = size_of::<Self>() as u32;
}

/// Implements [`Tagged`] from a struct's name and its fields after `size`. It does not compile if a
/// field is left out.
macro_rules! impl_tagged {
    ($name:ident: $($field:ident),+) => {
        const _: () = assert!(std::mem::offset_of!($name, size) == 0);
        const _: fn($name) -> u32 = |$name { size, $($field: _),+ }| size;

        // SAFETY: The items above prove that `size` is a leading `u32`, and the compiler supplies
        // each range.
        unsafe impl $crate::tagged::Tagged for $name {
            const NAME: &'static str = stringify!($name);
            const FIELDS: &'static [std::ops::Range<usize>] = &[$(
                $crate::tagged::field_bytes(std::mem::offset_of!($name, $field), |value: &$name| &value.$field)
            ),+];
        }
    };
}
pub(crate) use impl_tagged;

/// Returns the bytes that a field at `offset` occupies. The accessor serves only to name the
/// field's type.
pub(crate) const fn field_bytes<T, Field>(
    offset: usize,
    _accessor: fn(&T) -> &Field,
) -> Range<usize> {
    offset..offset + size_of::<Field>()
}

/// Copies the caller's struct. The fields that it lacks are zero, false or NULL.
///
/// # Errors
/// The call fails if the pointer is null or the size is implausible.
pub(crate) unsafe fn read<T: Tagged>(pointer: *const T) -> Result<T> {
    unsafe { read_over(pointer, T::default()) }
}

/// Copies the caller's struct. The fields that it lacks come from `defaults`.
///
/// # Errors
/// The call fails if the pointer is null or the size is implausible.
pub(crate) unsafe fn read_over<T: Tagged>(pointer: *const T, defaults: T) -> Result<T> {
    let caller_size = unsafe { checked_size(pointer) }?;
    let mut value = defaults;
    // SAFETY: The caller's struct has `caller_size` bytes, and `value` is a whole local one.
    unsafe { copy_fields(pointer, &raw mut value, caller_size) };
    Ok(value)
}

/// A struct of the caller's that is to be filled in. Only its `size` is read, so the rest may be
/// uninitialised.
///
/// Checking and writing are separate steps, so that a call can refuse a bad struct before it
/// changes anything.
pub(crate) struct Output<T> {
    pointer: *mut T,
    caller_size: usize,
}

impl<T: Tagged> Output<T> {
    /// Checks the caller's struct, which must stay valid until it is written.
    ///
    /// # Errors
    /// The call fails if the pointer is null or the size is implausible.
    pub(crate) unsafe fn new(pointer: *mut T) -> Result<Self> {
        let caller_size = unsafe { checked_size(pointer) }?;
        Ok(Self {
            pointer,
            caller_size,
        })
    }

    /// Writes the fields that the caller has room for. Its `size`, its padding and any later fields
    /// stay as they are.
    pub(crate) fn write(self, value: T) {
        // SAFETY: `new` was given a struct of `caller_size` bytes, and `value` is a whole local
        // one.
        unsafe { copy_fields(&raw const value, self.pointer, self.caller_size) };
    }
}

unsafe fn checked_size<T: Tagged>(pointer: *const T) -> Result<usize> {
    let name = T::NAME;
    if pointer.is_null() {
        return Err(null(&format!("the {name}")));
    }
    // SAFETY: Every version of the struct starts with its size.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    if !PLAUSIBLE_SIZES.contains(&size) {
        let message = format!("the {name}'s size is {size}; set it to sizeof({name})");
        return Err(Failure(FmStatus::FmErrorInvalid, message));
    }
    Ok(size)
}

/// Copies each field that lies wholly within `caller_size`, so that half of a pointer is never
/// taken for a pointer.
///
/// The copy goes by bytes, because an older struct may be less strictly aligned than the library's.
unsafe fn copy_fields<T: Tagged>(source: *const T, destination: *mut T, caller_size: usize) {
    let shared_fields = T::FIELDS.iter().filter(|field| field.end <= caller_size);
    for field in shared_fields {
        // SAFETY: The field lies within both structs, and one of them is a local copy, so they do
        // not overlap.
        unsafe {
            let from = source.cast::<u8>().add(field.start);
            let to = destination.cast::<u8>().add(field.start);
            std::ptr::copy_nonoverlapping(from, to, field.len());
        }
    }
}
