//! How much address space an instance reserves.
//!
//! With 4 GiB each, which is wasmtime's default, no access to memory needs a check, and plugins run
//! up to a third faster. So they have that much wherever there is plenty.

use wasmtime::{Config, Engine, Memory, MemoryType, Store};

/// Room for 4,096 instances of 4 GiB.
const PLENTY: u64 = 16 << 40;
/// The unmapped bytes after a small reservation, which spare most accesses a second check.
const GUARD: u64 = 64 << 10;

/// Where address space is short, has each instance reserve no more than its `memory_limit`.
pub(super) fn fit_to_machine(config: &mut Config, memory_limit: usize) {
    if !can_reserve(PLENTY) {
        config.memory_reservation(memory_limit as u64).memory_guard_size(GUARD).memory_may_move(false);
    }
}

/// The only sure way to know is to try. A reservation uses no memory, and is given back at once.
fn can_reserve(bytes: u64) -> bool {
    let reserve = || {
        let engine = Engine::new(Config::new().memory_reservation(bytes))?;
        Memory::new(Store::new(&engine, ()), MemoryType::new(1, None))
    };
    reserve().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_megabyte_can_be_reserved_and_more_than_any_machine_has_cannot() {
        assert!(can_reserve(1 << 20));
        assert!(!can_reserve(1 << 62));
    }
}
