use serde_json::{Value, json};

use crate::hosting::harness::{Server, Table, column, wait_until};
use crate::support::Sandbox;

fn event(sandbox: &Sandbox, words: &str) -> Value {
    sandbox.json(&[&["event"], &words.split(' ').collect::<Vec<_>>()[..]].concat())
}

#[track_caller]
fn refusal(sandbox: &Sandbox, words: &str) -> String {
    let outcome = sandbox.run(&[&["event"], &words.split(' ').collect::<Vec<_>>()[..]].concat());
    assert_eq!((outcome.code, outcome.out.as_str()), (2, ""), "{words}");
    outcome.err.trim().trim_start_matches("error: ").into()
}

#[test]
fn a_round_robin_is_run_on_paper_with_no_server() {
    let sandbox = Sandbox::new();
    let planned = event(&sandbox, "new cup --format round-robin --rules classic --players Ada,Ben,=Cleo");
    assert_eq!((&planned["status"], &planned["pairings"]), (&json!("planned"), &json!([])));
    assert_eq!(sandbox.ok(&["group", "people"]), "Ada\nBen\n=Cleo\n");

    let started = event(&sandbox, "start cup");
    assert_eq!((&started["status"], &started["round"]), (&json!("playing"), &json!(1)));
    assert_eq!(column(&started["pairings"], "players"), json!([["=Cleo", "Ben"], ["Ada"]]));
    assert_eq!(column(&started["pairings"], "result"), json!([null, "bye"]));
    assert_eq!(event(&sandbox, "result cup 1 1-0")["round"], 2);
    event(&sandbox, "pause cup");
    assert_eq!(event(&sandbox, "result cup 1 draw")["round"], 2);
    assert_eq!(event(&sandbox, "resume cup")["round"], 3);
    assert_eq!(event(&sandbox, "result cup 1 1-0")["winners"], json!(["Ada"]));

    let said = sandbox.ok(&["event", "correct", "cup", "1", "0-1", "--round", "1"]);
    assert_eq!(said.lines().next(), Some("Round 1, board 1, =Cleo v Ben: 0-1."));
    assert_eq!(
        sandbox.ok(&["event", "show", "Cup", "--csv"]),
        "rank,name,points,played,won,drawn,lost,head_to_head,sonneborn_berger,wins\n\
         1,Ada,1.5,2,1,1,0,0.5,0.75,1\n1,Ben,1.5,2,1,1,0,0.5,0.75,1\n3,'=Cleo,0,2,0,0,2,0,0,0\n"
    );
    let pairings = sandbox.ok(&["event", "show", "cup", "--csv", "pairings"]);
    assert_eq!(pairings.lines().nth(1), Some("1,1,Classic,'=Cleo,Ben,0-1,false"));
}

#[test]
fn each_round_has_its_rules_as_they_were_when_the_event_was_made() {
    let server = Server::new();
    let sandbox = &server.sandbox;
    sandbox.ok(&["preset", "save", "friday", "--set", "board.size=4x4"]);
    event(sandbox, "new cup --format swiss --rules classic --rules friday --players Ada,Ben --rounds 3");
    sandbox.ok(&["preset", "save", "friday", "--set", "board.size=5x5"]);
    event(sandbox, "start cup");
    let second = event(sandbox, "result cup 1 draw");
    assert_eq!(second["pairings"][0]["rules"], "friday");

    // The server finds the table by itself, and lets the first round's go.
    let table = Table::with_id(&server.host, &second["pairings"][0]["table"]);
    wait_until(|| server.host.get(&table.route).status == 200 && server.host.get("tables/1").status == 404);
    assert_eq!(server.host.get(&format!("{}/rules", table.route)).ok()["keys"]["board.size"], json!([4, 4]));
    assert_eq!(column(&server.host.get("group").ok()["tournaments"], "name"), json!(["cup"]));
    assert_eq!(event(sandbox, "result cup 1 draw")["pairings"][0]["rules"], "Classic");
}

#[test]
fn the_host_seeds_adds_withdraws_and_forfeits() {
    let sandbox = Sandbox::new();
    event(
        &sandbox,
        "new cup --format knockout --rules classic --players Ada,Ben,Cleo --decider second-player",
    );
    assert_eq!(column(&event(&sandbox, "seed cup cleo")["standings"], "name"), json!(["Cleo", "Ada", "Ben"]));
    event(&sandbox, "start cup");
    assert_eq!(event(&sandbox, "add cup Dev")["pairings"][0]["players"], json!(["Cleo", "Dev"]));
    event(&sandbox, "forfeit cup Cleo");
    assert_eq!(event(&sandbox, "result cup 2 draw")["pairings"][0]["players"], json!(["Ada", "Dev"]));
    let finished = event(&sandbox, "withdraw cup Ada");
    assert_eq!(column(&finished["standings"], "name"), json!(["Dev", "Ada", "Cleo", "Ben"]));
    assert_eq!(column(&finished["standings"], "rank"), json!([1, 2, 3, 3]));
    event(&sandbox, "remove cup --yes");
    assert_eq!(event(&sandbox, "list"), json!([]));
}

#[test]
fn a_mistake_is_named_with_its_remedy_and_changes_nothing() {
    let sandbox = Sandbox::new();
    event(&sandbox, "new cup --format swiss --rules classic --players Ada");
    let mut said = Vec::new();
    for words in [
        "new Cup --format swiss --rules classic --players Zed",
        "new two --format swiss --rules classic --players Zed,zed",
        "new two --format swiss --rules three-player",
        "new two --format arena --rules classic --rounds 3",
        "new two --format swiss --rules classic --rounds 0",
        "new two --format knockout --rules classic --decider other-rules",
        "show two",
        "start cup",
        "result cup 1 draw",
    ] {
        said.push(refusal(&sandbox, words));
    }
    assert_eq!(sandbox.ok(&["group", "people"]), "Ada\n");
    for words in ["add cup Ben,Cleo,Dev,Esme", "start cup", "result cup 1 draw"] {
        event(&sandbox, words);
    }
    for words in [
        "start cup",
        "result cup 1 1-0",
        "result cup 3 1-0",
        "result cup 9 1-0",
        "correct cup 2 1-0",
        "forfeit cup Ada",
        "remove cup",
    ] {
        said.push(refusal(&sandbox, words));
    }
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn results_that_are_entered_at_once_pair_the_next_round_once() {
    let sandbox = Sandbox::new();
    event(&sandbox, "new cup --format swiss --rules classic --players A,B,C,D,E,F,G,H");
    event(&sandbox, "start cup");
    crate::hosting::harness::at_once(4, |board| event(&sandbox, &format!("result cup {} 1-0", board + 1)));
    let shown = event(&sandbox, "show cup --all");
    assert_eq!(column(&shown["earlier"], "result"), json!(["1-0", "1-0", "1-0", "1-0"]));
    assert_eq!(column(&shown["pairings"], "round"), json!([2, 2, 2, 2]));
}

#[test]
fn a_backup_holds_an_event_with_its_tables() {
    let sandbox = Sandbox::new();
    event(&sandbox, "new cup --format swiss --rules classic --players Ada,Ben,Cleo,Dev");
    event(&sandbox, "start cup");
    event(&sandbox, "result cup 1 1-0");
    let restored = Sandbox::new();
    std::fs::create_dir(restored.home()).unwrap();
    sandbox.ok(&["group", "backup", restored.path("home/groups.sqlite").to_str().unwrap()]);
    assert_eq!(restored.ok(&["event", "show", "cup"]), sandbox.ok(&["event", "show", "cup"]));
    let server = Server::start(restored, &[]);
    assert_eq!(server.host.get("tables/2").ok()["tournament"]["board"], 2);
}
