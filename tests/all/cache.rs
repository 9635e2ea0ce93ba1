//! The cache of compiled plugins, and a machine that is short of memory.

use std::path::PathBuf;

use crate::support::Sandbox;

fn cached_files(sandbox: &Sandbox) -> Vec<PathBuf> {
    let folder = std::fs::read_dir(sandbox.home().join("cache/compiled")).unwrap();
    folder.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_damaged_entry_is_compiled_again() {
    let sandbox = Sandbox::new();
    sandbox.write("game.wasm", crate::support::plugin_with("play", ""));
    let referee = || sandbox.json(&["referee", "game.wasm", "--moves", "a1 a1 a1"]);
    let verdict = referee();
    let [entry] = &cached_files(&sandbox)[..] else { panic!("one plugin should leave one file") };
    let sound = std::fs::read(entry).unwrap();

    let mut random = fastrand::Rng::with_seed(1);
    let mut damaged = vec![Vec::new(), sound[..7].to_vec(), sound[..sound.len() / 2].to_vec()];
    for _ in 0..20 {
        let mut flipped = sound.clone();
        flipped[random.usize(..sound.len())] ^= 1 << random.u8(..8);
        damaged.push(flipped);
    }
    for bytes in damaged {
        std::fs::write(entry, bytes).unwrap();
        assert_eq!(referee(), verdict);
        assert!(std::fs::read(entry).unwrap() == sound, "the entry was not mended");
    }
}

#[test]
fn a_sound_entry_is_used_and_only_for_its_own_plugin() {
    let sandbox = Sandbox::new();
    let verdict = sandbox.json(&["referee", "ultimate"]);
    let entry = cached_files(&sandbox).remove(0);
    let written = || entry.metadata().unwrap().modified().unwrap();
    let first_written = written();
    sandbox.ok(&["referee", "ultimate"]);
    assert_eq!(written(), first_written);

    sandbox.ok(&["referee", "sos"]);
    let other = cached_files(&sandbox).into_iter().find(|file| *file != entry).unwrap();
    std::fs::copy(other, &entry).unwrap();
    assert_eq!(sandbox.json(&["referee", "ultimate"]), verdict);
}

#[cfg(target_os = "linux")]
#[test]
fn plugins_run_in_little_address_space_and_are_not_blamed_when_it_runs_out() {
    let sandbox = Sandbox::new();
    let two_gigabytes = "ulimit -v 2000000";
    let outcome = sandbox.run_after(two_gigabytes, &["referee", "renju", "--moves", "h8"]);
    assert_eq!(outcome.code, 0, "{outcome:?}");

    for command in ["referee", "check"] {
        let outcome = sandbox.run_after(two_gigabytes, &[command, "renju", "--plugin-memory", "4000"]);
        assert_eq!(outcome.code, 2, "{outcome:?}");
        assert!(outcome.err.contains("the plugin is not at fault"), "{outcome:?}");
        assert!(!outcome.err.contains("malformed") && !outcome.err.contains("failed in"), "{outcome:?}");
    }
}
