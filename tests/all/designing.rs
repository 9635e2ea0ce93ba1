//! `analyze`, on one design and on several.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// A budget of fixed size, with players who are quick.
const REPEATABLE: [&str; 4] = ["--seed", "1", "--level", "easy"];

#[test]
fn with_no_games_it_claims_nothing() {
    let sandbox = Sandbox::new();
    let args = ["analyze", "gomoku", "--time", "0s"];
    let text = sandbox.ok(&args);
    assert!(text.contains("The time ran out") && text.contains("no map") && !text.contains('%'), "{text}");
    let report = sandbox.json(&args);
    assert_eq!((&report["too_few"], &report["verdict"]), (&json!(true), &json!("too-few")));
    assert_eq!((&report["wins"][0]["high"], &report["openings"]), (&json!(1.0), &json!([])));
}

#[test]
fn a_seed_repeats_everything_and_every_share_has_an_interval() {
    let sandbox = Sandbox::new();
    let args = [&["analyze", "three-player", "--set", "board.size=4x4"], &REPEATABLE[..]].concat();
    let report = sandbox.json(&args);
    assert_eq!(report, sandbox.json(&args));
    assert_eq!(report["openings"].as_array().unwrap().len(), 16);
    for opening in report["openings"].as_array().unwrap() {
        let [low, share, high] = ["low", "share", "high"].map(|field| opening[field].as_f64().unwrap());
        assert!(low < share && share < high && opening["games"].as_u64() >= Some(30), "{opening}");
    }
    let endings =
        report["endings"].as_array().unwrap().iter().map(|ending| ending["share"]["mean"].as_f64().unwrap());
    assert!((endings.sum::<f64>() - 1.0).abs() < 1e-9);
    assert_eq!(
        (&report["choices"]["by_move"][0], &report["swap"]["verdict"]),
        (&json!(16.0), &json!("does-not-apply"))
    );
    assert!(
        report["skill"][0]["against"] == "beginner"
            && report["skill"][0]["share"]["low"].as_f64() > Some(0.34)
    );
}

#[test]
fn designs_are_compared_in_json_csv_and_one_page() {
    let sandbox = Sandbox::new();
    let varied = ["--vary", "board.size=[3,3],4x4", "--vary", "line.length=3,4", "--set", "name==<b>"];
    let files = ["--csv", "designs.csv", "--html", "designs.html", "--json"];
    let outcome = sandbox.run(&[&["analyze", "classic"], &varied[..], &REPEATABLE, &files].concat());
    assert!(outcome.err.contains("board.size=[3,3] line.length=4 is left out"), "{outcome:?}");
    let designs = serde_json::from_str::<Value>(&outcome.out).unwrap()["designs"].as_array().unwrap().clone();
    let found = Vec::from_iter(designs.iter().map(|design| (design["set"].clone(), design["value"].clone())));
    let design =
        |size: Value, length, value| (json!({ "board.size": size, "line.length": length }), json!(value));
    assert_eq!(
        found,
        [design(json!([3, 3]), 3, "draw"), design(json!("4x4"), 3, "win"), design(json!("4x4"), 4, "draw")]
    );

    let csv = std::fs::read_to_string(sandbox.path("designs.csv")).unwrap();
    let rows = Vec::from_iter(csv.lines());
    assert!(rows.len() == 4 && rows[0].starts_with("board.size,line.length,rank,"), "{csv}");
    assert!(rows[1].starts_with(&format!("\"[3,3]\",3,{},", designs[0]["rank"])), "{csv}");
    assert_eq!(rows[2].split(',').count(), rows[0].split(',').count());
    let page = std::fs::read_to_string(sandbox.path("designs.html")).unwrap();
    assert_eq!(page.matches("class=\"plot\"").count(), 1 + 3 * 5);
    assert!(["<b>", "<script", "<link", "src="].iter().all(|foreign| !page.contains(foreign)));
}

#[test]
fn a_mistake_in_vary_is_refused_before_any_game() {
    let sandbox = Sandbox::new();
    for (flags, complaint) in [
        (&["--vary", "line.length"][..], "as in line.length=3,4,5"),
        (&["--vary", "line.lenght=3,4"], "did you mean `length`"),
        (&["--vary", "line.length=3,9"], "in the design line.length=9"),
        (&["--vary", "line.length=2", "--vary", "line.length=3"], "varied twice"),
        (&["--vary", "a=1,2,3,4,5,6", "--vary", "b=1,2,3,4,5,6"], "more than 32 designs"),
        (&["--csv", "--json"], "only one of"),
        (&["--csv", "mine.toml"], "the name of a ruleset"),
        (&["--html", "nowhere/report.html"], "folder does not exist"),
    ] {
        let outcome = sandbox.run(&[&["analyze", "classic"], flags].concat());
        assert!(outcome.code == 2 && outcome.err.contains(complaint), "{outcome:?}");
    }
}

#[test]
fn a_ranking_of_designs_that_are_all_one_sided_says_so() {
    let compared = |level| {
        let args = ["analyze", "classic", "--vary", "line.length=2,3", "--seed", "1", "--level", level];
        Sandbox::new().ok(&args).contains("In each of these designs")
    };
    assert_eq!((compared("hard"), compared("beginner")), (true, false));
}
