//! Loaded ahead of the C library, this has a process believe that it may use 64 cores.

/// # Safety
///
/// As for the system call that it stands in for: `mask` points to `bytes` of memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sched_getaffinity(_process: i32, bytes: usize, mask: *mut u8) -> i32 {
    // SAFETY: the caller's promise.
    let mask = unsafe { std::slice::from_raw_parts_mut(mask, bytes) };
    mask.fill(0);
    mask[..bytes.min(8)].fill(u8::MAX);
    0
}
