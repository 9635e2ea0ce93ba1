//! Files that the first release wrote. They are never regenerated: every release must open them.

mod replies;
mod routes;

use serde_json::json;

use super::harness::{Server, column, database};
use crate::support::{Sandbox, repository};

/// The secrets of the group in the fixture, which exists nowhere else.
pub(super) const HOST: &str = "D0V4Y3NR9PM86EJ8F6DD3J1TEN";
const ADA: &str = "R1PD58DSYF3WVP3NXB63FN7H2Q";

/// A home with a copy of a frozen database, as if its tables had just been used.
pub(super) fn copy_of(fixture: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("home/groups.sqlite", std::fs::read(repository("tests/fixtures").join(fixture)).unwrap());
    // The server closes a table that has had no game on for a day, and the fixtures only get older.
    database(&sandbox).execute("UPDATE tables SET touched = unixepoch()", []).unwrap();
    sandbox
}

pub(super) fn serve_copy(fixture: &str, flags: &[&str]) -> Server {
    Server::start(copy_of(fixture), flags)
}

#[test]
fn a_version_1_preset_imports_whole() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["preset", "import", repository("tests/fixtures/v1/roomy.preset").to_str().unwrap()]);
    let shown = sandbox.json(&["preset", "show", "roomy"]);
    assert_eq!(shown["revision"], "40ddee2012588618efa8b87a44a455a7914a668814dc9c764eb202a550bba24b");
    assert_eq!(sandbox.json(&["referee", "roomy", "--moves", "a1 e5 a2"])["status"], "illegal");
}

#[test]
fn a_version_1_database_opens_whole() {
    let server = serve_copy("v1/groups.sqlite", &[]);
    let (host, ada) = (server.client(HOST), server.client(ADA));

    let group = host.get("group").ok();
    assert_eq!((&group["tonight"], &group["join"]["code"]), (&json!("friday"), &json!("05VN-50GQ")));
    assert_eq!(column(&group["people"], "label"), json!(["Ada", "Ben"]));
    assert_eq!(column(&group["presets"], "number"), json!([2, 1]));
    assert_eq!(column(&group["tables"], "phase"), json!(["agreeing", "playing", "over"]));
    assert_eq!(host.get("proposals/1").ok()["name"], "monday");
    assert_eq!(host.get("games/1").ok()["headline"], "Ada (X) wins.");
    assert_eq!(column(&host.get("standings").ok()["rows"], "points"), json!([1.0, 0.0]));
    assert_eq!(column(&host.get("tables/3").ok()["players"], "name"), json!(["Gran", "Computer (easy)"]));

    let table = ada.get("tables/2").ok();
    assert_eq!((&table["moves"], &table["proposal"]["kind"]), (&json!(["a1", "e5"]), &json!("draw")));
    let play = |cell| ada.post("tables/2", json!({ "action": "move", "move": cell, "step": table["step"] }));
    play("a2").refused("illegal");
    play("a3").ok();
}
