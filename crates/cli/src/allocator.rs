//! The program's allocator. In glibc's, a busy server spends a fifth of its time, and holds a
//! quarter more memory.

use std::ffi::c_long;

use libmimalloc_sys::{mi_option_set, mi_option_t};

/// `mi_option_purge_delay` in `mimalloc.h`, which the bindings do not name.
const PURGE_DELAY: mi_option_t = 15;
const AT_ONCE: c_long = 0;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Freed memory is usually kept a while for reuse, which would take a search past its `--memory`.
/// Call this before any thread is started.
pub(crate) fn return_freed_memory_at_once() {
    #[expect(unsafe_code, reason = "mimalloc's options are set through its C interface")]
    // SAFETY: it sets a number, which no other thread is reading.
    unsafe {
        mi_option_set(PURGE_DELAY, AT_ONCE);
    }
}
