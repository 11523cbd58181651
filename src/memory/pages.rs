//! Huge pages, on the Linux systems that give them only on request.

/// Asks that a large, untouched allocation get huge pages, which spare page faults and misses of
/// the address cache.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn prefer_huge_pages<T>(memory: &Vec<T>) {
    use rustix::mm::{Advice, madvise};
    const PAGE: usize = 4 << 10;
    /// Below this, a last huge page that is barely used would waste too large a share.
    const MIN_BYTES: usize = 16 << 20;
    let bytes = memory.capacity() * size_of::<T>();
    if bytes >= MIN_BYTES {
        // Whole pages, rounded outward: a mapping split by advice could no longer grow in place.
        let before = memory.as_ptr().addr() % PAGE;
        let start = memory.as_ptr().wrapping_byte_sub(before).cast_mut();
        // SAFETY: this advice changes no memory's contents or protection, and may be refused.
        _ = unsafe { madvise(start.cast(), before + bytes, Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_memory: &Vec<T>) {}
