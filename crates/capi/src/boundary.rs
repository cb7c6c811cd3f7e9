//! Crossing from C: statuses, messages, pointers and panics.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Every call returns one of these. After an error, `fm_last_error` says what went wrong.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FmStatus {
    FmOk = 0,
    /// A pointer that is needed is NULL.
    FmErrorNull = 1,
    /// A handle stands for nothing, or for another kind of thing.
    FmErrorStale = 2,
    /// A figure is out of range or not a number, a `size` is wrong, or the call does not fit.
    FmErrorInvalid = 3,
    /// A map or a game file cannot be used.
    FmErrorFile = 4,
    /// Another call is using the object.
    FmErrorBusy = 5,
    /// A bug in fragmind. The object can only be freed.
    FmErrorInternal = 6,
}

/// A position, a velocity or a direction, in the game's own units and axes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<FmVec3> for fragmind::Vec3 {
    fn from(FmVec3 { x, y, z }: FmVec3) -> Self {
        [x, y, z]
    }
}

impl From<fragmind::Vec3> for FmVec3 {
    fn from([x, y, z]: fragmind::Vec3) -> Self {
        Self { x, y, z }
    }
}

/// A unit quaternion, in the game's own axes. All zeroes stand for no rotation too.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct FmRotation {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

impl From<FmRotation> for fragmind::Rotation {
    fn from(given: FmRotation) -> Self {
        let is_unset = given == FmRotation::default();
        let w = if is_unset { 1.0 } else { given.w };
        [given.x, given.y, given.z, w]
    }
}

pub(crate) struct Failure(pub FmStatus, pub String);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl From<fragmind::Error> for Failure {
    fn from(error: fragmind::Error) -> Self {
        let status = match error {
            fragmind::Error::Stale(_) => FmStatus::FmErrorStale,
            fragmind::Error::File(_) => FmStatus::FmErrorFile,
            _ => FmStatus::FmErrorInvalid,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
    static LENT: RefCell<CString> = RefCell::default();
}

/// Returns the message of the last call that failed on this thread. It lasts until the next one
/// fails.
#[unsafe(no_mangle)]
pub extern "C" fn fm_last_error() -> *const c_char {
    LAST_ERROR
        .try_with(|message| message.borrow().as_ptr())
        .unwrap_or(c"".as_ptr())
}

/// Runs the body of a call, and turns its error or its panic into a status and a message.
pub(crate) fn guard(call: impl FnOnce() -> Result) -> FmStatus {
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(Failure(
            FmStatus::FmErrorInternal,
            format!("a bug in fragmind: {}", message.unwrap_or("no message")),
        ))
    });
    let Err(Failure(status, message)) = outcome else {
        return FmStatus::FmOk;
    };
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// Returns a string that lasts until the next one is lent on this thread.
pub(crate) fn lend(text: &str) -> *const c_char {
    LENT.with_borrow_mut(|lent| {
        *lent = c_string(text);
        lent.as_ptr()
    })
}

pub(crate) fn null(name: &str) -> Failure {
    Failure(FmStatus::FmErrorNull, format!("{name} is NULL"))
}

/// Returns the choice that a constant stands for.
pub(crate) fn choose<T: Copy>(name: &str, number: u32, choices: &[T]) -> Result<T> {
    let unknown = || {
        Failure(
            FmStatus::FmErrorInvalid,
            format!("{name} is {number}, which stands for nothing"),
        )
    };
    choices.get(number as usize).copied().ok_or_else(unknown)
}

/// Returns `None` for a field that has been left at 0.
pub(crate) fn unless_zero(value: f32) -> Option<f32> {
    (value != 0.0).then_some(value)
}

/// Returns the place for a result, which is checked before anything is changed.
pub(crate) unsafe fn out<'a, T>(pointer: *mut T) -> Result<&'a mut std::mem::MaybeUninit<T>> {
    // SAFETY: the pointer is null or valid, and nothing is read through it.
    unsafe { pointer.cast::<std::mem::MaybeUninit<T>>().as_mut() }
        .ok_or_else(|| null("the pointer for the result"))
}

pub(crate) unsafe fn text(name: &str, pointer: *const c_char) -> Result<String> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: a pointer that is not null is to a string that ends.
    Ok(unsafe { CStr::from_ptr(pointer) }
        .to_string_lossy()
        .into_owned())
}

pub(crate) unsafe fn list<'a, T>(name: &str, pointer: *const T, count: usize) -> Result<&'a [T]> {
    /// A count beyond this is taken for a mistake, such as a negative number.
    const MAX_COUNT: usize = 1 << 30;
    if pointer.is_null() {
        return Err(null(name));
    }
    if count >= MAX_COUNT {
        return Err(Failure(
            FmStatus::FmErrorInvalid,
            format!("{count} is too many for {name}"),
        ));
    }
    // SAFETY: the caller has said that there are so many.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// Writes up to `capacity` of the values into `list`, and how many there are into `count`.
pub(crate) unsafe fn fill<T>(
    values: impl Iterator<Item = T>,
    list: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Result {
    let count = unsafe { out(count) }?.write(0);
    for value in values {
        if *count < capacity {
            if list.is_null() {
                return Err(null("the pointer for the result"));
            }
            // SAFETY: the caller has said that there is room for `capacity`.
            unsafe { list.add(*count).write(value) };
        }
        *count += 1;
    }
    Ok(())
}

/// A host's own pointer, which is only handed back to it.
#[derive(Clone, Copy)]
pub(crate) struct User(pub *mut std::ffi::c_void);

// SAFETY: callbacks run on other threads only if the host has asked for that with
// `fm_level_use_threads`.
unsafe impl Send for User {}
unsafe impl Sync for User {}
