//! Dealings with the operating system. Where a request only improves matters, a
//! refusal is ignored.

use std::env;
use std::io::{self, IoSlice};

use socket2::SockRef;
use tokio::net::TcpStream;

/// Every thread costs memory, whose bound must hold on a host of any size.
const MOST_THREADS: usize = 8;

/// How many threads to give one kind of work: the cores that this process may use, within any
/// container's limit, up to [`MOST_THREADS`].
pub fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS))
}

/// Lets the threads that serve requests go ahead of the calling one. It keeps
/// about a fifth of a contested core: enough to notice a deadline promptly.
pub fn lower_thread_priority() {
    // Elsewhere, `nice` would lower the whole process.
    #[cfg(target_os = "linux")]
    // SAFETY: a system call that takes no pointers.
    unsafe {
        libc::nice(6);
    }
}

/// Raises the soft limit on open files, often 1024, to the hard one.
pub fn raise_open_file_limit() {
    #[cfg(unix)]
    // SAFETY: both calls get a pointer to a live `rlimit`, and neither keeps it.
    unsafe {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        if libc::getrlimit(libc::RLIMIT_NOFILE, &raw mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max;
            libc::setrlimit(libc::RLIMIT_NOFILE, &raw const limit);
        }
    }
}

/// Gives back the free pages in the middle of glibc's heaps, which it would keep.
pub fn return_free_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `malloc_trim` takes no pointers and does its own locking.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Makes freed bodies and answers go back to the system. Left alone, glibc
/// learns to keep blocks of up to 32 MiB, in a heap for each thread, up to
/// eight heaps a core.
pub fn return_large_blocks_when_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes no pointers, and is called before any thread starts.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_ARENA_MAX, MOST_THREADS as libc::c_int);
    }
}

/// Unsets each variable whose name starts with `prefix` and whose value is blank.
///
/// # Safety
///
/// No other thread may be running, since it might be reading the environment.
pub unsafe fn unset_blank_variables(prefix: &str) {
    for (name, value) in env::vars_os() {
        if name.to_string_lossy().starts_with(prefix) && value.to_string_lossy().trim().is_empty() {
            // SAFETY: this is the only thread.
            unsafe { env::remove_var(name) };
        }
    }
}

/// Has writes wait while the kernel holds this many bytes that it could not send
/// yet. Unlike a small send buffer, that does not slow a distant reader.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn limit_unsent_bytes(stream: &TcpStream, bytes: u32) {
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(stream).set_tcp_notsent_lowat(bytes);
}

/// Sends `slices` as a record of their own. Linux would otherwise add later
/// writes to it, up to 64 KiB, with no regard to [`limit_unsent_bytes`].
pub fn send_apart(stream: &TcpStream, slices: &[IoSlice]) -> io::Result<usize> {
    let flags = cfg_select! {
        target_os = "linux" => libc::MSG_EOR | libc::MSG_NOSIGNAL,
        _ => 0,
    };
    SockRef::from(stream).send_vectored_with_flags(slices, flags)
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables, unused_mut))]
pub fn has_unsent_bytes(stream: &TcpStream) -> bool {
    let mut bytes: libc::c_int = 0;
    #[cfg(target_os = "linux")]
    // SAFETY: the descriptor is open, and this request writes one `int` to the pointer.
    unsafe {
        use std::os::fd::AsRawFd;
        libc::ioctl(stream.as_raw_fd(), libc::SIOCOUTQNSD as _, &raw mut bytes);
    }
    bytes > 0
}
