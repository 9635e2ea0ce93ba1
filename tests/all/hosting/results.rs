//! Standings, past games, and the host's powers over them.

use serde_json::json;

use super::harness::{FIRST_PLAYER_WINS, Server, Table, column, stored_text};

#[test]
fn standings_are_kept_for_the_group_for_each_preset_and_head_to_head() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    table.play(&[&ada, &ben], FIRST_PLAYER_WINS);
    table.propose(&ada, "rematch").ok();
    table.agree(&ben, "rematch").ok();
    table.play(&[&ben, &ada], "b2 a1 a3 c1 b1 b3 c2 a2 c3");
    Table::start("misere", &[&ben, &ada]).play(&[&ben, &ada], FIRST_PLAYER_WINS);
    Table::against_computer("classic", &ben, "easy").act(&ben, json!({ "action": "resign" })).ok();

    let heading = "name,played,won,drawn,lost,points\n";
    assert_eq!(ben.get("standings.csv").text, format!("{heading}Ada,3,2,1,0,2.5\nBen,3,0,1,2,0.5\n"));
    assert_eq!(
        ben.get("standings.csv?rules=misere").text,
        format!("{heading}Ada,1,1,0,0,1\nBen,1,0,0,1,0\n")
    );
    let expected = json!({ "person": ada.id, "opponent": ben.id, "won": 2, "drawn": 1, "lost": 0 });
    assert_eq!(ben.get("standings").ok()["head_to_head"][0], expected);
    assert_eq!(
        column(&ben.get(&format!("games?person={}&before=3", ada.id)).ok()["games"], "id"),
        json!([2, 1])
    );

    server.host.post("games/1", json!({ "void": true })).ok();
    assert_eq!(column(&server.sandbox.json(&["group", "standings"])["rows"], "points"), json!([1.5, 0.5]));
    server.sandbox.write("game.toml", ada.get("games/2/record").text);
    assert_eq!(server.sandbox.json(&["replay", "game.toml"])["status"], "draw");
}

#[test]
fn two_people_may_have_one_name_and_a_rename_reaches_tables_and_past_games() {
    let server = Server::new();
    let (first, second) = (server.join("Sam"), server.join(" sam "));
    let table = Table::start("classic", &[&second, &first]);
    assert_eq!(table.play(&[&second, &first], FIRST_PLAYER_WINS)["headline"], "sam (2) (X) wins.");
    server.sandbox.ok(&["group", "rename", "Sam (2)", "Samira"]);
    table.wait_for(|state| state["headline"] == "Samira (X) wins.");
    assert_eq!(first.get("games/1").ok()["headline"], "Samira (X) wins.");
}

#[test]
fn an_erased_person_leaves_no_trace_and_their_opponents_results_stand() {
    let server = Server::new();
    let (ada, leaver) = (server.join("Ada"), server.join("Zebedee"));
    let table = Table::start("classic", &[&ada, &leaver]);
    table.play(&[&ada, &leaver], FIRST_PLAYER_WINS);
    assert!(stored_text(&server.sandbox).contains("Zebedee"));
    server.host.delete(&format!("people/{}", leaver.id)).ok();

    leaver.get("group").refused("unknown-secret");
    ada.get(&table.route).refused("not-found");
    assert_eq!(column(&ada.get("games/1").ok()["game"]["players"], "name"), json!(["Ada", "Someone"]));
    assert_eq!(column(&ada.get("standings").ok()["rows"], "won"), json!([1]));
    assert!(!stored_text(&server.sandbox).contains("Zebedee"));
}

#[test]
fn erasing_a_group_needs_a_yes_and_spares_the_others() {
    let server = Server::new();
    let (ada, _, table) = server.game("classic");
    server.sandbox.ok(&["preset", "save", "theirs", "--group", "next-door"]);
    let seen = table.events(&ada);
    assert_eq!(server.sandbox.run(&["group", "erase"]).code, 2);
    ada.get("group").ok();
    server.sandbox.ok(&["group", "erase", "--yes"]);
    ada.get("group").refused("unknown-secret");
    assert_eq!(seen.filter(|(name, _)| name == "table").count(), 1);
    assert_eq!(
        server.sandbox.json(&["group", "list"]),
        json!([{ "name": "next-door", "people": 0, "presets": 1 }])
    );
}

#[test]
fn a_game_at_the_terminal_counts_for_the_members_with_those_names() {
    let server = Server::new();
    let ada = server.join("Ada");
    let mut news = ada.events("events");
    news.next();
    let play = ["play", "classic", "--players", "human:ada,human:Gran", "--count"];
    let outcome = server.sandbox.run_with_input(&play, FIRST_PLAYER_WINS.replace(' ', "\n") + "\n");
    assert_eq!(outcome.code, 0, "{outcome:?}");
    assert_eq!(news.next().unwrap().0, "changed");
    let rows = ada.get("standings").ok()["rows"].clone();
    assert_eq!((column(&rows, "name"), &rows[0]["person"]), (json!(["Ada", "Gran"]), &json!(ada.id)));
}

#[test]
fn a_game_for_three_counts_only_if_all_three_are_members() {
    let server = Server::new();
    let (ada, ben, cleo) = (server.join("Ada"), server.join("Ben"), server.join("Cleo"));
    for third in [json!({ "guest": "Gran" }), json!({ "computer": "easy" })] {
        let table =
            Table::open(&ada, "three-player", json!([{ "person": ada.id }, { "person": ben.id }, third]));
        table.accept(&ada);
        table.accept(&ben);
        assert_eq!(table.act(&ben, json!({ "action": "resign" })).ok()["phase"], "over");
    }
    assert_eq!(ada.get("standings").ok()["rows"], json!([]));

    Table::start("three-player", &[&ada, &ben, &cleo]).act(&ben, json!({ "action": "resign" })).ok();
    let standings = ada.get(&format!("standings?head_to_head={}", ada.id)).ok();
    assert_eq!(column(&standings["rows"], "name"), json!(["Ada", "Cleo", "Ben"]));
    // Ada and Cleo both won, which is no draw between them.
    assert_eq!(column(&standings["head_to_head"], "won"), json!([1, 0]));
    assert_eq!(column(&standings["head_to_head"], "drawn"), json!([0, 0]));
}

#[test]
fn the_standings_follow_every_change_whichever_program_makes_it() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    let names = || column(&ada.get("standings").ok()["rows"], "name");
    assert_eq!(names(), json!([]));
    table.play(&[&ada, &ben], FIRST_PLAYER_WINS);
    assert_eq!(names(), json!(["Ada", "Ben"]));
    server.sandbox.ok(&["group", "rename", "Ben", "Benjy"]);
    assert_eq!(names(), json!(["Ada", "Benjy"]));
    server.sandbox.ok(&["group", "void", "1"]);
    assert_eq!(names(), json!([]));
    server.host.post("games/1", json!({ "void": false })).ok();
    assert_eq!(names(), json!(["Ada", "Benjy"]));
    server.sandbox.ok(&["group", "erase", "--person", "Benjy", "--yes"]);
    assert_eq!(names(), json!(["Ada"]));
}

#[test]
fn the_games_csv_takes_the_lists_filter_and_for_excel_says_what_counted() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    table.play(&[&ada, &ben], FIRST_PLAYER_WINS);
    let zoe = server.join("Zoë");
    let table = Table::open(&zoe, "classic", json!([{ "person": zoe.id }, { "guest": "Computer (easy)" }]));
    table.accept(&zoe);
    table.play(&[&zoe], FIRST_PLAYER_WINS);
    let last_columns =
        |csv: &str| Vec::from_iter(csv.lines().map(|line| line.splitn(8, ',').last().unwrap().to_owned()));

    let plain = ada.get(&format!("games.csv?person={}", zoe.id)).text;
    assert!(plain.starts_with("game,ended,rules,revision,moves,void,seat,name,result\n2,"), "{plain}");
    assert_eq!(last_columns(&plain), ["name,result", "Zoë,won", "Computer (easy),lost"]);
    assert_eq!(server.sandbox.ok(&["group", "games", "--csv", "--person", "Zoë"]), plain);

    let excel = ada.get("games.csv?excel=true").text;
    assert!(excel.starts_with("\u{feff}game,"), "{excel}");
    let rows = [
        "Ada,won,member,true",
        "Ben,lost,member,true",
        "Zoë,won,member,false",
        "Computer (easy),lost,guest,false",
    ];
    assert_eq!(last_columns(&excel)[1..], rows);
    assert!(ada.get("standings.csv?excel=true").text.starts_with("\u{feff}name,"));
}

#[test]
fn a_name_must_have_something_to_see() {
    let server = Server::new();
    let ada = server.join("Ada");
    for name in ["\u{200b}", "\u{200d} \u{feff}", "\u{3164}", "\u{2800}", "\u{fe0f}", "\u{ad}"] {
        assert!(
            server.ask_to_join(&server.join_key(), name).refused("illegal").contains("needs a name"),
            "{name:?}"
        );
        ada.post(&format!("people/{}", ada.id), json!({ "name": name })).refused("illegal");
        ada.post("tables", json!({ "rules": "classic", "players": [{ "guest": name }] })).refused("illegal");
    }
    for name in ["👩\u{200d}🔬", "李", "می\u{200c}نا"] {
        server.join(name);
    }
}
