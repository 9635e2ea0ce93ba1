//! From each version of the database to the newest.

use rusqlite::Connection;
use serde_json::json;

use super::compatibility::{copy_of, serve_copy};
use super::harness::{at_once, column, database, wait_until};
use crate::support::Sandbox;

/// See `tests/fixtures/v1/corpus/README.md`.
const RESULTS: &str = "v1/corpus/results.sqlite";
const HOST: &str = "Z3RE8Z4EZZ9MJ85SNATNPCN3TH";
const ADA: &str = "16ET0Z1SR9DFCREHKXA61V71C8";
/// Games 1, 4 and 5. The release also counted 2, with a guest, and 3, with the computer.
const STANDINGS: &str = "name,played,won,drawn,lost,points\nAda,3,2,0,1,2\nCleo,1,1,0,0,1\nBen,3,0,0,3,0\n";

fn version(db: &Connection) -> u32 {
    db.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

#[track_caller]
fn assert_is_corrected(sandbox: &Sandbox) {
    assert_eq!(sandbox.ok(&["group", "standings", "--csv"]), STANDINGS);
    let games = sandbox.ok(&["group", "games", "--excel"]);
    let kinds =
        games.lines().filter_map(|line| Some(line.splitn(8, ',').last()?).filter(|_| !line.contains("Ada")));
    let expected = [
        "name,result,kind,counted",
        "Ben,lost,member,true",
        "Ben,lost,member,false",
        "Gran,lost,guest,false",
        "Ben,lost,member,false",
        "Computer (easy),won,computer,false",
        "Ben,lost,member,true",
        "Cleo,won,member,true",
        "Ben,lost,member,true",
        "Someone,lost,member,true",
        "Gran,lost,guest,false",
    ];
    assert_eq!(Vec::from_iter(kinds), expected);
}

#[test]
fn stored_games_with_a_guest_or_the_computer_stop_counting() {
    let sandbox = copy_of(RESULTS);
    assert_eq!(version(&database(&sandbox)), 1);
    assert_is_corrected(&sandbox);
    assert_eq!(version(&database(&sandbox)), 4);
}

#[test]
fn a_version_2_database_opens_whole() {
    assert_is_corrected(&copy_of("v2/groups.sqlite"));
    let server = serve_copy("v2/groups.sqlite", &[]);
    let ada = server.client(ADA);
    assert_eq!(column(&ada.get("group").ok()["presets"], "name"), json!(["friday"]));
    assert_eq!(ada.get("games/3").ok()["headline"], "Computer (easy) (Y) wins.");
    let table = ada.post("tables/7", json!({ "action": "move", "move": "c3", "step": 3 })).ok();
    assert_eq!(table["moves"], json!(["b2", "a1", "c3"]));
}

#[test]
fn a_version_3_database_opens_whole() {
    let server = serve_copy("v3/groups.sqlite", &[]);
    let ada = server.client(ADA);
    let group = ada.get("group").ok();
    assert_eq!(column(&group["people"], "label"), json!(["Ben (2)", "Ben", "Cleo"]));
    assert_eq!(column(&group["decisions"], "status"), json!(["sent-back"]));
    assert_eq!(ada.get("proposals/2/review").ok()["note"], "Too plain.");
    assert_eq!(ada.get("proposals/1/review").ok()["comparison"]["merging"]["kind"], "merged");
    let table = ada.get("tables/8").ok();
    assert_eq!((&table["phase"], &table["clock_is_running"]), (&json!("playing"), &json!(false)));
}

#[test]
fn a_version_4_database_opens_whole() {
    let server = serve_copy("v4/groups.sqlite", &[]);
    let host = server.client("0531RK2V72TYNR8NH0FP7FJHV1");
    let group = host.get("group").ok();
    assert_eq!(column(&group["tournaments"], "format"), json!(["arena", "round-robin", "knockout", "swiss"]));
    assert_eq!(group["ratings"], false);
    assert_eq!(host.get("tournaments/4").ok()["seconds_left"], 300);
    assert_eq!(column(&host.get("tournaments/3").ok()["standings"], "points"), json!([1.0, 0.5, 0.5, 0.0]));

    let cup = server.client("QKKMCPYYJ05DVE0MDG5ZQX8Q4F").get("projector").ok()["tournament"].clone();
    let decider = host.get(&format!("tables/{}", cup["pairings"][1]["table"])).ok();
    assert_eq!(
        (&decider["rules"]["name"], &decider["players"][0]["name"]),
        (&json!("Gomoku"), &json!("Cleo"))
    );

    let swiss = host.get("tournaments/1").ok();
    assert_eq!(column(&swiss["pairings"], "forfeit"), json!([false, true, false]));
    assert_eq!(host.get("rules/tournaments%2F1%2F1").ok()["keys"]["table.increment_seconds"], 2);
    host.post("tournaments/1", json!({ "action": "result", "pairing": 2, "game": 2, "result": "draw" })).ok();
    let resumed = host.post("tournaments/1", json!({ "action": "resume" })).ok();
    assert_eq!(
        column(&resumed["pairings"], "rules"),
        json!(["Connect four", "Connect four", "Connect four"])
    );
}

#[test]
fn a_proposal_from_version_1_still_waits_and_can_be_approved() {
    let server = serve_copy("v1/groups.sqlite", &[]);
    let host = server.client(super::compatibility::HOST);
    let review = host.get("proposals/1/review").ok();
    assert_eq!((&review["status"], &review["can_be_approved"]), (&json!("waiting"), &json!(true)));
    let saved = host.post("proposals/1/approve", json!({ "base": review["comparison"]["base"] })).ok();
    assert_eq!(saved["saved"]["name"], "monday");
}

#[test]
fn a_migration_that_is_killed_half_way_leaves_the_old_version_whole_and_runs_again() {
    let sandbox = copy_of(RESULTS);
    // The last part of the migration sets this off. It spills the changes so far into the log, and hangs.
    let trap = "CREATE TABLE ballast (bytes BLOB);
        CREATE VIEW endless AS WITH RECURSIVE counting (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counting)
            SELECT max(n) FROM counting;
        CREATE TRIGGER trap AFTER UPDATE ON results BEGIN
            INSERT INTO ballast VALUES (randomblob(20000000));
            SELECT * FROM endless;
        END";
    database(&sandbox).execute_batch(trap).unwrap();
    let mut migrating = sandbox.command(&["group", "standings"]).spawn().unwrap();
    wait_until(|| sandbox.path("home/groups.sqlite-wal").metadata().is_ok_and(|log| log.len() > 10_000_000));
    migrating.kill().unwrap();
    migrating.wait().unwrap();

    let db = database(&sandbox);
    assert_eq!(version(&db), 1);
    assert_eq!(db.query_row("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
    assert_eq!(db.query_row("SELECT sum(between_members) FROM games", [], |row| row.get(0)), Ok(5));
    db.execute_batch("DROP TRIGGER trap").unwrap();
    assert_is_corrected(&sandbox);
}

#[test]
fn programs_that_open_an_old_database_at_once_migrate_it_once() {
    let sandbox = copy_of(RESULTS);
    for standings in at_once(6, |_| sandbox.ok(&["group", "standings", "--csv"])) {
        assert_eq!(standings, STANDINGS);
    }
}

#[test]
fn two_who_both_lost_have_not_drawn_with_each_other() {
    let server = serve_copy(RESULTS, &[]);
    let records = server.client(ADA).get("standings?head_to_head=2").ok()["head_to_head"].clone();
    let against =
        |opponent, lost| json!({ "person": 2, "opponent": opponent, "won": 0, "drawn": 0, "lost": lost });
    assert_eq!(records, json!([against(1, 2), against(3, 1)]));
}

#[test]
fn erasing_whoever_opened_a_table_for_others_leaves_their_game_on() {
    let mut server = serve_copy(RESULTS, &[]);
    server.client(HOST).delete("people/3").ok();
    let ada = server.client(ADA);
    ada.post("tables/7", json!({ "action": "move", "move": "c3", "step": 3 })).ok();
    assert_eq!(ada.get("tables/7").ok()["opener"], json!(null));
    server.kill();
    server.start_again();
    assert_eq!(ada.get("tables/7").ok()["moves"], json!(["b2", "a1", "c3"]));
}
