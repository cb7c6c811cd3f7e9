//! Asking for memory before it is needed.

const CACHE_LINE_BYTES: usize = 64;
/// This is `branches`' number for the processor's first-level cache.
const NEAREST_CACHE: i32 = 0;

/// Starts to bring all of a value into the processor's cache, and does not wait for it.
#[inline]
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let start_in_line = start.addr() % CACHE_LINE_BYTES;
    let first_line = start.wrapping_sub(start_in_line);
    for offset in (0..start_in_line + size_of_val(value)).step_by(CACHE_LINE_BYTES) {
        branches::prefetch_read_data::<_, NEAREST_CACHE>(first_line.wrapping_add(offset));
    }
}
