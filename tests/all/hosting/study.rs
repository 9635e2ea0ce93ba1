//! The routes of the analysis board, and of puzzles.

use serde_json::{Value, json};

use super::harness::{Server, Table, column};

/// X's third move forks, and nothing else wins.
const FORK: &str = "a1 b2 c3 a3 c1 b1 c2";

#[test]
fn any_position_can_be_shown_and_a_bad_one_is_refused_in_words() {
    let server = Server::new();
    let ada = server.join("Ada");
    let show = |position| ada.post("study/position", position);
    let shown = show(json!({ "rules": "connect-four", "moves": ["4", "d"] })).ok();
    assert_eq!(
        (&shown["moves"], &shown["marks"]),
        (&json!(["d1", "d2"]), &json!({ "X": ["d1"], "O": ["d2"] }))
    );
    assert_eq!(show(json!({ "rules": "ultimate" })).ok()["marks"], json!({}));
    assert!(
        show(json!({ "rules": "classic", "moves": ["a1", "a1", "b2"] }))
            .refused("illegal")
            .contains("Move 2")
    );
    show(json!({ "rules": "classic", "game": 1 })).refused("malformed");
    show(json!({ "rules": "classic", "set": ["house_rules=['./rule.wasm']"] })).refused("invalid");
    show(json!({ "rules": "classic", "moves": vec!["a1"; 2001] })).refused("limit");

    let set_up = |rules, marks| show(json!({ "rules": rules, "start": { "marks": marks, "side": 2 } }));
    let free = set_up("pente-tournament", json!({ "X": ["a1", "a2", "a3"] })).ok();
    assert_eq!((&free["headline"], free["offers"].as_array().unwrap().len()), (&json!("O to move."), 358));
    for (rules, marks, complaint) in [
        ("connect-four", json!({ "X": ["d2"] }), "floating"),
        ("classic", json!({ "X": ["a1", "a2", "a3"] }), "would have counted"),
        ("pente", json!({ "X": ["h8", "h9", "h10", "h11", "h12"] }), "would have counted"),
        ("classic", json!({ "X": ["a1"], "O": ["a1"] }), "has a mark already"),
        ("classic", json!({ "Y": ["a1"] }), "Nobody plays Y"),
        ("tapatan", json!({ "X": ["a1", "a2", "b1", "c2"] }), "only three marks"),
        ("quarto", json!({}), "Give the moves"),
    ] {
        assert!(set_up(rules, marks).refused("invalid").contains(complaint), "{complaint}");
    }
}

#[test]
fn a_past_game_is_reviewed_with_the_mark_that_opened_it() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    table.act(&ada, json!({ "action": "resign" })).ok();
    table.propose(&ada, "rematch").ok();
    table.agree(&ben, "rematch").ok();
    table.play(&[&ben, &ada], FORK);

    let position = |moves: &str| json!({ "game": 2, "moves": Vec::from_iter(moves.split(' ')) });
    let review = ada.post("study/review", position(FORK)).ok();
    assert_eq!(column(&review["chances"], "share"), json!([0.5, 0.5, 0.5, 0.5, 1.0, 1.0, 1.0, 1.0]));
    assert_eq!(column(&review["notes"], "index"), json!([3]));
    assert!(review["summary"].as_str().unwrap().contains("a loss for X"), "{review}");
    let values = ada.post("study/values", position("a1 b2 c3 a3")).ok();
    assert_eq!(values["moves"][0]["line"][0], "c1");
    assert_eq!(column(&values["moves"], "value"), json!(["win", "loss", "loss", "loss", "loss"]));
    assert_eq!(ada.post("study/values", position(FORK)).ok(), json!({ "hint": null, "moves": [] }));
}

#[test]
fn a_paste_brings_its_own_rules_or_is_played_on_the_board_that_is_open() {
    let server = Server::new();
    let ada = server.join("Ada");
    let ask =
        |rules, text: &str| ada.post("study/paste", json!({ "subject": { "rules": rules }, "text": text }));
    let paste = |rules, text: &str| {
        let pasted = ask(rules, text).ok();
        let mut position = pasted["subject"].clone();
        position["moves"] = pasted["moves"].clone();
        (ada.post("study/position", position).ok()["name"].clone(), pasted)
    };
    let (name, digits) = paste("connect-four", "44538");
    assert_eq!((name, &digits["moves"]), (json!("Connect four"), &json!(["d1", "d2", "e1", "c1"])));
    assert!(digits["problem"].as_str().unwrap().starts_with("Move 5, 8,"), "{digits}");
    let (name, tagged) = paste("classic", "[Player 1 Name \"Ada\"]\n1. K10 J9\n2. ?!?x");
    assert_eq!(
        (name, &tagged["moves"], &tagged["names"]),
        (json!("Pente"), &json!(["j10", "i9"]), &json!(["Ada", ""]))
    );
    assert!(tagged["problem"].as_str().unwrap().starts_with("In line 3,"), "{tagged}");
    assert!(paste("pente", "k10 l9").1["doubt_about_columns"].is_string());
    assert_eq!(paste("classic", "(;GM[4]SZ[9]AB[ee];W[aa])").1["subject"]["start"]["side"], 2);
    let (name, two) = paste("classic", "[Black \"Ada\"]\n1. a1 b2 1-0\n1. b2 a1 0-1");
    assert_eq!(
        (name, &two["games"], &two["names"][0], &two["result"]),
        (json!("Classic"), &json!(2), &json!("Ada"), &json!("Black won."))
    );
    ask("classic", "Dear Ben").refused("invalid");

    let (ada, ben, table) = server.game("misere");
    table.act(&ada, json!({ "action": "resign" })).ok();
    table.propose(&ada, "rematch").ok();
    table.agree(&ben, "rematch").ok();
    table.play(&[&ben, &ada], FORK);
    let (name, saved) = paste("classic", &ada.get("games/2/record").text);
    assert_eq!((name, saved["moves"].as_array().unwrap().len()), (json!("Misère"), 7));
    assert_eq!((&saved["subject"]["first"], &saved["names"][0]), (&json!("O"), &json!("Ben")));
}

#[test]
fn a_player_gets_no_help_with_anything_while_their_game_has_hints_off() {
    let server = Server::new();
    server.save_preset(json!({ "name": "strict", "extends": "classic", "table": { "hints": false } }));
    let (ada, ben, table) = server.game("strict");
    let cleo = server.join("Cleo");
    let _with_hints = Table::against_computer("classic", &cleo, "easy");
    let position = json!({ "rules": "classic", "moves": ["a1"], "plies": 4, "count": 1, "depth": 1 });
    let routes = ["study/values", "study/review", "puzzles", "puzzles/attempt"];
    for route in routes {
        assert!(ben.post(route, position.clone()).refused("forbidden").contains("strict with hints off"));
        cleo.post(route, position.clone()).ok();
    }
    ben.get("puzzles/today").refused("forbidden");
    ben.post("study/position", position.clone()).ok();
    table.act(&ada, json!({ "action": "resign" })).ok();
    routes.into_iter().for_each(|route| drop(ben.post(route, position.clone()).ok()));
}

#[test]
fn puzzles_are_made_defended_and_printed() {
    let server = Server::new();
    let ada = server.join("Ada");
    let made = ada.post("puzzles", json!({ "rules": "classic", "count": 2, "depth": 2, "seed": 1 })).ok();
    let puzzle = &made["puzzles"][0];
    let mut moves = puzzle["moves"].as_array().unwrap().clone();
    let mut attempt = |name: &Value, plies| {
        moves.push(name.clone());
        let reply =
            ada.post("puzzles/attempt", json!({ "rules": "classic", "moves": moves, "plies": plies })).ok();
        moves.extend(reply["replies"].as_array().unwrap().clone());
        reply["progress"].clone()
    };
    assert_eq!([attempt(&puzzle["answer"], 2), attempt(&puzzle["line"][2], 0)], ["right", "solved"]);

    let sheet = ada.post("puzzles/sheet", json!({ "rules": "classic", "puzzles": made["puzzles"] })).text;
    assert!(sheet.matches("<svg").count() == 2 && sheet.contains(puzzle["solution"].as_str().unwrap()));
    ada.post("puzzles", json!({ "rules": "classic", "count": 25 })).refused("limit");
    ada.post("puzzles", json!({ "rules": "classic", "depth": 0 })).refused("malformed");
}

#[test]
fn the_days_puzzle_comes_from_the_groups_games_once_one_has_any_and_then_stays() {
    let mut server = Server::new();
    let (ada, ben, table) = server.game("classic");
    let made_up = ada.get("puzzles/today").ok();
    assert_eq!((&made_up["from"], &made_up["puzzle"]["depth"]), (&Value::Null, &json!(2)));
    table.play(&[&ada, &ben], FORK);
    let own = ben.get("puzzles/today").ok();
    assert_eq!((&own["subject"], &own["puzzle"]["answer"]), (&json!({ "game": 1 }), &json!("c1")));
    assert_eq!(column(&own["from"]["players"], "name"), json!(["Ada", "Ben"]));

    Table::start("classic", &[&ben, &ada]).play(&[&ben, &ada], "c1 b2 a3 a1 c3 c2 b3");
    server.kill();
    server.start_again();
    let later = ada.get("puzzles/today").ok();
    assert!(later == own || later["date"] != own["date"], "{later}");
}
