//! Locks, and work that must not run on the threads that answer requests.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::refusal::{Refusal, Reply};

/// Nothing that is kept under a lock here can be left half changed by a panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs work that may take long on a thread where it holds up nobody else.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Reply<T> + Send + 'static,
) -> Reply<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::fault("The server could not do that."))?
}
