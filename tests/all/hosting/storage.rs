//! Whether what is said of erasing, durability and damage is true.

use rusqlite::Connection;
use serde_json::json;

use super::harness::{Server, database, stored_text, wait_until};
use crate::support::Sandbox;

/// Another program, in the middle of reading the database as it is now.
fn reader(sandbox: &Sandbox) -> Connection {
    let db = database(sandbox);
    db.execute_batch("BEGIN").unwrap();
    db.query_row("SELECT count(*) FROM people", [], |_| Ok(())).unwrap();
    db
}

/// A group in which Ada has beaten Zebedee, and which has a preset.
fn with_a_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["preset", "save", "friday"]);
    let play = ["play", "classic", "--players", "human:Ada,human:Zebedee", "--count"];
    assert_eq!(sandbox.run_with_input(&play, "a1\nb1\na2\nb2\na3\n").code, 0);
    sandbox
}

#[test]
fn erasing_is_not_called_done_while_a_reader_keeps_the_name_in_the_files() {
    let sandbox = with_a_game();
    let reader = reader(&sandbox);
    let outcome = sandbox.run(&["group", "erase", "--person", "Zebedee", "--yes"]);
    assert!(
        outcome.code == 2 && outcome.err.contains("not yet wiped") && outcome.out.is_empty(),
        "{outcome:?}"
    );
    assert!(!sandbox.ok(&["group", "people"]).contains("Zebedee"));
    assert!(sandbox.run(&["group", "list"]).err.contains("not yet wiped"));

    reader.execute_batch("COMMIT").unwrap();
    assert_eq!(sandbox.run(&["group", "list"]).err, "");
    assert!(!stored_text(&sandbox).contains("Zebedee"));
}

#[test]
fn the_server_warns_of_a_reader_and_wipes_the_name_once_it_has_gone() {
    let server = Server::new();
    let leaver = server.join("Zebedee");
    let reader = reader(&server.sandbox);
    let reply = server.host.delete(&format!("people/{}", leaver.id)).ok();
    assert!(reply["warning"].as_str().unwrap().contains("not yet from the server's files"), "{reply}");

    reader.execute_batch("COMMIT").unwrap();
    wait_until(|| !stored_text(&server.sandbox).contains("Zebedee"));
    assert_eq!(server.host.delete(&format!("people/{}", server.join("Ada").id)).ok(), json!({}));
}

#[test]
fn only_a_damaged_database_is_called_damaged() {
    let sandbox = with_a_game();
    sandbox.write("home/groups.sqlite", "rubbish ".repeat(1000));
    let outcome = sandbox.run(&["group", "standings"]);
    assert!(outcome.code == 2 && outcome.err.contains("it is damaged"), "{outcome:?}");
    assert!(outcome.err.contains("keep a copy of it"), "{outcome:?}");
}

#[test]
fn a_backup_goes_to_the_file_that_is_named_whatever_sqlite_makes_of_the_name() {
    let sandbox = with_a_game();
    let mut names = vec!["100% #1.sqlite"];
    if cfg!(unix) {
        names.extend(["file:b2.sqlite", ":memory:", "b2.sqlite?mode=memory"]);
    }
    for name in names {
        sandbox.ok(&["group", "backup", name]);
        let restored = Sandbox::new();
        restored.write("home/groups.sqlite", std::fs::read(sandbox.path(name)).unwrap());
        assert!(restored.ok(&["group", "standings"]).contains("Zebedee"), "{name}");
    }
    assert!(!sandbox.path("b2.sqlite").exists());
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;
    use std::process::Command;

    use super::super::harness::Table;
    use super::*;
    use crate::support::{Outcome, repository};

    /// This stands in for a full disk: no file may grow.
    const NO_ROOM: &str = "trap '' XFSZ; ulimit -f 0";

    #[track_caller]
    fn assert_reads_but_does_not_write(run: impl Fn(&[&str]) -> Outcome) {
        let standings = run(&["group", "standings"]);
        assert!(standings.code == 0 && standings.out.contains("Ada"), "{standings:?}");
        assert_eq!(run(&["referee", "friday", "--moves", "a1"]).code, 0);
        let refusal = run(&["group", "rename", "Ada", "Adelaide"]);
        assert!(refusal.code == 2 && refusal.err.contains("cannot write"), "{refusal:?}");
        assert!(!refusal.err.contains("damaged") && !refusal.err.contains("backup"), "{refusal:?}");
    }

    #[test]
    fn on_a_full_disk_the_database_is_read_and_not_called_damaged() {
        let sandbox = with_a_game();
        assert_reads_but_does_not_write(|args| sandbox.run_after(NO_ROOM, args));
        sandbox.ok(&["group", "rename", "Ada", "Adelaide"]);
    }

    #[test]
    fn on_a_full_disk_a_database_of_the_first_release_is_read_and_left_as_it_is() {
        let sandbox = Sandbox::new();
        let released = std::fs::read(repository("tests/fixtures/v1/groups.sqlite")).unwrap();
        let path = sandbox.write("home/groups.sqlite", &released);
        assert_reads_but_does_not_write(|args| sandbox.run_after(NO_ROOM, args));
        assert!(std::fs::read(path).unwrap() == released);
    }

    #[test]
    fn on_a_full_disk_the_changes_that_a_crash_left_in_the_log_are_read() {
        let mut server = Server::start(with_a_game(), &[]);
        let _keeps_them_in_the_log = reader(&server.sandbox);
        server.join("Latecomer");
        server.kill();
        let copy = Sandbox::new();
        for name in ["home/groups.sqlite", "home/groups.sqlite-wal"] {
            copy.write(name, std::fs::read(server.sandbox.path(name)).unwrap());
        }
        let people = copy.run_after(NO_ROOM, &["group", "people"]);
        assert!(people.out.contains("Latecomer"), "{people:?}");
    }

    /// Makes `path` read-only for a while, which must leave nothing in the way of later writes.
    #[track_caller]
    fn assert_is_read_while_read_only(sandbox: &Sandbox, path: &Path) {
        let chmod = |mode| Command::new("chmod").args(["-R", mode]).arg(path).status().unwrap();
        // Root may write anywhere, until it gives up that power.
        let is_root = path.metadata().unwrap().uid() == 0;
        let set_up = if is_root { r#"set -- setpriv --bounding-set=-dac_override "$@""# } else { ":" };
        assert!(chmod("a-w").success());
        assert_reads_but_does_not_write(|args| sandbox.run_after(set_up, args));
        assert!(chmod("u+w").success());
        let renamed = sandbox.run_after(set_up, &["group", "rename", "Ada", "Adelaide"]);
        assert_eq!(renamed.code, 0, "{renamed:?}");
    }

    #[test]
    fn in_a_read_only_folder_the_database_is_read_and_not_called_damaged() {
        let sandbox = with_a_game();
        assert_is_read_while_read_only(&sandbox, &sandbox.home());
    }

    #[test]
    fn a_read_only_database_is_read_and_not_called_damaged() {
        let sandbox = with_a_game();
        assert_is_read_while_read_only(&sandbox, &sandbox.path("home/groups.sqlite"));
    }

    #[test]
    fn on_a_full_disk_no_empty_file_is_left_in_the_way_of_the_next_try() {
        let sandbox = with_a_game();
        for args in [
            &["preset", "export", "friday", "friday.preset"][..],
            &["new", "ruleset", "mine"],
            &["new", "plugin", "ours"],
            &["group", "backup", "copy.sqlite"],
        ] {
            let refusal = sandbox.run_after(NO_ROOM, args);
            assert!(refusal.code == 2 && !refusal.err.contains("another name"), "{refusal:?}");
            sandbox.ok(args);
        }
    }

    #[test]
    fn on_a_full_disk_an_export_leaves_the_earlier_one_whole() {
        let sandbox = with_a_game();
        sandbox.write("game.sgf", "(;GM[4]SZ[15];B[hh];W[hi])");
        for (file, args) in [
            ("friday.preset", &["preset", "export", "friday", "friday.preset"][..]),
            ("board.svg", &["analyze", "classic", "--svg", "board.svg"]),
            ("copy.sgf", &["replay", "game.sgf", "--sgf", "copy.sgf"]),
        ] {
            sandbox.ok(args);
            let earlier = std::fs::read(sandbox.path(file)).unwrap();
            let refusal = sandbox.run_after(NO_ROOM, args);
            assert!(refusal.code == 2 && refusal.err.contains("cannot write"), "{refusal:?}");
            assert_eq!(std::fs::read(sandbox.path(file)).ok(), Some(earlier), "{file}");
            sandbox.ok(args);
        }
    }

    /// A library for `LD_PRELOAD` that adds a byte to the file `syncs` whenever anything is synced.
    const SYNC_COUNTER: &str = r#"
        #include <fcntl.h>
        #include <sys/syscall.h>
        #include <unistd.h>
        int fsync(int file) {
            int count = open("syncs", O_WRONLY | O_APPEND | O_CREAT, 0600);
            write(count, ".", 1);
            close(count);
            return syscall(SYS_fsync, file);
        }
        int fdatasync(int file) { return fsync(file); }"#;

    #[test]
    fn with_a_reader_open_changes_still_reach_the_disk() {
        let mut sandbox = with_a_game();
        let source = sandbox.write("counter.c", SYNC_COUNTER);
        let counter = sandbox.path("counter.so");
        let built =
            Command::new("cc").args(["-shared", "-fPIC", "-w", "-o"]).args([&counter, &source]).status();
        assert!(built.unwrap().success());
        sandbox.set_variable("LD_PRELOAD", counter);
        let count = sandbox.path("syncs");
        let mut server = Server::start(sandbox, &[]);
        let syncs = || count.metadata().map_or(0, |file| file.len());
        let (ada, ben) = (server.join("Ann"), server.join("Ben"));
        let table = Table::start("classic", &[&ada, &ben]);
        let _reader = reader(&server.sandbox);

        // Once a checkpoint has caught up with the reader, it has nothing to sync.
        for (player, cell) in [(&ada, "a1"), (&ben, "b2"), (&ada, "c3")] {
            let before = syncs();
            table.try_move(player, cell).ok();
            wait_until(|| syncs() > before);
        }
        server.kill();
        let before = syncs();
        server.sandbox.ok(&["group", "rename", "Ada", "Adelaide"]);
        assert!(syncs() > before);
    }
}
