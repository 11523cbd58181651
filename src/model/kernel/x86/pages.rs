//! Huge pages, on the Linux systems that give them only on request.

use std::ffi::c_int;

const PAGE: usize = 4 << 10;
/// Below this, a last huge page that is barely used would waste too large a share.
const LEAST_BYTES: usize = 16 << 20;
const MADV_HUGEPAGE: c_int = 14;

unsafe extern "C" {
    fn madvise(address: usize, bytes: usize, advice: c_int) -> c_int;
}

pub fn prefer_huge(address: usize, bytes: usize) {
    if bytes >= LEAST_BYTES {
        // Whole pages, rounded outward: a mapping split by advice could no longer grow in place.
        let start = address - address % PAGE;
        // SAFETY: this advice changes no memory's contents or protection, and may be refused.
        unsafe { madvise(start, address + bytes - start, MADV_HUGEPAGE) };
    }
}
