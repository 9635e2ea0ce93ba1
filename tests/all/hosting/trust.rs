//! Who may do what.

use serde_json::json;

use super::harness::{FIRST_PLAYER_WINS, Server, Table, after, at_once, column, stored_text};
use crate::support::{Sandbox, repository};

#[test]
fn nobody_moves_for_another_seat() {
    let server = Server::new();
    let (ada, ben, table) = server.game("classic");
    assert_eq!(table.try_move(&ben, "a1").refused("forbidden"), "It is not your turn. Ada (X) to move.");
    table.propose(&ada, "draw").ok();
    let revision = table.state()["rules"]["revision"].clone();
    for outsider in [&server.join("Ada"), &server.host] {
        for action in ["move", "resign", "propose", "agree", "decline", "accept", "leave"] {
            let action = json!({ "action": action, "move": "a1", "kind": "draw", "revision": revision });
            table.act(outsider, action).refused("forbidden");
        }
    }
    table.act(&ada, json!({ "action": "seat", "player": 1, "place": { "guest": "Me" } })).refused("illegal");
    ada.delete(&table.route).refused("forbidden");
    assert_eq!((&table.state()["moves"], &table.state()["phase"]), (&json!([]), &json!("playing")));
}

#[test]
fn nobody_sees_or_changes_another_group() {
    let server = Server::new();
    server.save_preset(json!({ "name": "secret-sauce" }));
    let (ada, ben, table) = server.game("secret-sauce");
    table.play(&[&ada, &ben], FIRST_PLAYER_WINS);
    ada.post("presets", json!({ "ruleset": { "name": "mine" } })).ok();

    let links = server.sandbox.ok(&["group", "new", "next door"]);
    let their_host = server.client(&after(&links, "#host=").unwrap());
    let zed = server.join_with(&after(&links, "#join=").unwrap(), "Zed");
    let body = json!({ "name": "x", "void": true, "action": "retry" });
    let routes = "GET tables/1, GET tables/1/events, GET tables/1/rules, POST tables/1, POST tables/1/hint, \
        DELETE tables/1, GET games/1, GET games/1/record, POST games/1, POST people/1, POST people/1/pass, \
        POST people/1/secret, DELETE people/1, GET proposals/1, POST proposals/1/approve, DELETE proposals/1, \
        DELETE presets/secret-sauce";
    for (method, route) in routes.split(", ").filter_map(|route| route.split_once(' ')) {
        their_host.ask(method, route, body.clone()).refused("not-found");
    }
    zed.post("tables", json!({ "rules": "classic", "players": [{ "person": ada.id }] })).refused("not-found");
    zed.get("rules/secret-sauce").refused("invalid");
    for route in ["group", "variants", "standings", "games", "games.csv", "standings.csv"] {
        let (ours, theirs) = (ada.get(route).text, zed.get(route).text);
        let leaks = |text: &str| text.contains("Ada") || text.contains("secret-sauce");
        assert!(leaks(&ours) && !leaks(&theirs), "{route}: {theirs}");
    }
}

#[test]
fn nobody_acts_as_host_without_its_secret() {
    let server = Server::new();
    let (ada, ..) = server.game("classic");
    ada.post("presets", json!({ "ruleset": { "name": "mine" } })).ok();
    let cy = server.join("Cy");
    let body = json!({ "name": "x", "void": true, "joining": false });
    let routes = "POST group, DELETE group, POST group/join-code, POST group/host-secret, POST people/1, \
        POST people/1/pass, POST people/1/secret, DELETE people/1, POST proposals/1/approve, DELETE proposals/1, \
        DELETE presets/mine, POST games/1, DELETE tables/1";
    for (method, route) in routes.split(", ").filter_map(|route| route.split_once(' ')) {
        cy.ask(method, route, body.clone()).refused("forbidden");
        for secret in ["", "WRONG", &server.join_key()] {
            server.client(secret).ask(method, route, body.clone()).refused("unknown-secret");
        }
    }
}

#[test]
fn a_stale_or_repeated_move_is_never_applied_twice() {
    let server = Server::new();
    // Ada moves twice running here, so only the step tells a repeat from her second move.
    server.save_preset(json!({ "name": "double", "turn": { "placements": [2] } }));
    let (ada, _, table) = server.game("double");
    let step = table.state()["step"].clone();
    let send = |index: usize| {
        let cell = ["a1", "b2", "c3"][index % 3];
        table.act(&ada, json!({ "action": "move", "move": cell, "step": step })).status
    };
    let mut statuses = at_once(6, send);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409, 409, 409]);
    assert_eq!(table.state()["moves"].as_array().unwrap().len(), 1);
}

#[test]
fn secrets_are_random_stored_hashed_and_never_logged() {
    let mut server = Server::new();
    let (ada, twin) = (server.join("Ada"), server.join("Ada"));
    let pass = ada.post(&format!("people/{}/pass", ada.id), json!({})).ok()["code"]
        .as_str()
        .unwrap()
        .replace('-', "");
    assert!(
        ada.secret.len() >= 26
            && ada.secret != twin.secret
            && server.host.secret != Server::new().host.secret
    );
    ada.post("tables/99", json!({ "action": "nonsense" })).refused("malformed");
    let (log, stored) = (server.kill(), stored_text(&server.sandbox));
    server.start_again();
    assert!(stored.contains("Ada"));
    for secret in [&ada.secret, &server.host.secret, &pass] {
        assert!(![&log, &stored, &server.banner].iter().any(|text| text.contains(secret)));
    }
}

#[test]
fn each_secret_can_be_replaced_and_the_old_one_loses_its_streams() {
    let server = Server::new();
    let (ada, _, table) = server.game("classic");
    let (mut ada_sees, mut host_sees) = (table.events(&ada), table.events(&server.host));
    assert!(ada_sees.next().is_some() && host_sees.next().is_some());

    let secret = server.host.post(&format!("people/{}/secret", ada.id), json!({})).ok()["secret"].clone();
    assert_eq!(ada_sees.next(), None);
    ada.get("group").refused("unknown-secret");
    assert_eq!(server.client(secret.as_str().unwrap()).get("group").ok()["me"]["id"], ada.id);

    let host = server.client(&after(&server.sandbox.ok(&["group", "host-link"]), "#host=").unwrap());
    server.host.get("group").refused("unknown-secret");
    assert_eq!(host_sees.next(), None);

    host.post("group/join-code", json!({})).ok();
    server.ask_to_join(&server.join_key(), "Cy").refused("forbidden");
    server.ask_to_join(&server.join_code(), "Cy").refused("forbidden");
    server.join_with(host.get("group").ok()["join"]["code"].as_str().unwrap(), "Cy");
}

#[test]
fn a_pass_brings_an_identity_to_another_device_once_even_when_joining_is_closed() {
    let server = Server::new();
    let ada = server.join("Ada");
    let pass =
        ada.post(&format!("people/{}/pass", ada.id), json!({})).ok()["code"].as_str().unwrap().to_lowercase();
    server.host.post("group", json!({ "joining": false })).ok();
    assert_eq!(
        server.ask_to_join(&server.join_key(), "Ben").refused("forbidden"),
        "Joining is closed. Ask the host to open it."
    );
    assert_eq!(server.join_with(&pass, "").id, ada.id);
    server.ask_to_join(&pass, "").refused("forbidden");
    ada.get("group").ok();
}

#[test]
fn guesses_at_the_join_code_are_rationed_and_the_link_still_works() {
    let server = Server::new();
    let answered =
        (0..200).take_while(|guess| server.ask_to_join(&format!("{guess:08}"), "Eve").status == 403).count();
    assert!((60..100).contains(&answered), "{answered}");
    let spoofed = [("content-type", "application/json"), ("x-forwarded-for", "192.0.2.1")];
    let guess = || server.client("").send("POST", "/api/join", &spoofed, r#"{"code": "00000000"}"#).status;
    assert!([guess(), guess(), guess()].contains(&429));
    server.join("Ada");
}

#[test]
fn requests_from_other_sites_are_refused() {
    let server = Server::new();
    let close_joining = |header: (&str, &str)| {
        server.host.send(
            "POST",
            "/api/group",
            &[("content-type", "application/json"), header],
            r#"{"joining": false}"#,
        )
    };
    for origin in ["https://example.org", "null", "http://127.0.0.1:1"] {
        close_joining(("origin", origin)).refused("forbidden");
    }
    close_joining(("sec-fetch-site", "cross-site")).refused("forbidden");
    close_joining(("host", "rebound.example.org")).refused("forbidden");
    server
        .host
        .send("POST", "/api/group", &[("content-type", "text/plain")], r#"{"joining": false}"#)
        .refused("malformed");
    assert_eq!(server.host.get("group").ok()["joining"], true);
    assert!(!close_joining(("origin", &server.url)).headers.contains_key("access-control-allow-origin"));
    assert_eq!(server.host.get("group").ok()["joining"], false);
}

#[test]
fn behind_a_proxy_links_use_its_address_and_its_origin_is_ours() {
    let server = Server::start(Sandbox::new(), &["--url", "https://games.example.org/"]);
    let headers = [("host", "games.example.org"), ("origin", "https://games.example.org")];
    let group = server.host.send("GET", "/api/group", &headers, "").ok();
    assert_eq!(group["join"]["link"], format!("https://games.example.org/#join={}", server.join_key()));
}

#[test]
fn a_browser_can_name_no_path_and_upload_no_plugin() {
    let server = Server::new();
    server.sandbox.write("mine.toml", "summary = \"Private\"");
    for (name, fixture) in [("game.wasm", "notakto"), ("rule.wasm", "elbow-room")] {
        std::fs::copy(
            repository(&format!("tests/fixtures/plugins/{fixture}.wasm")),
            server.sandbox.path(name),
        )
        .unwrap();
    }
    let whole_path = server.sandbox.path("mine.toml");
    let drafts = [
        json!({ "extends": "mine.toml" }),
        json!({ "extends": whole_path }),
        json!({ "plugin": "game.wasm" }),
        json!({ "house_rules": ["rule.wasm"] }),
        json!({ "house_rules": [{ "plugin": "./rule.wasm" }] }),
    ];
    for draft in drafts {
        for route in ["preview", "fairness", "presets"] {
            let refusal = server.host.post(route, json!({ "ruleset": draft })).refused("invalid");
            assert!(refusal.contains("path"), "{draft}: {refusal}");
        }
    }
    server.host.post("tables", json!({ "rules": whole_path })).refused("invalid");
    server.host.get("rules/game.wasm").refused("invalid");

    server.sandbox.ok(&["preset", "save", "theirs", "--from", "game.wasm"]);
    let exported = server.sandbox.ok(&["preset", "export", "theirs"]);
    let upload: String = exported.lines().map(|line| format!("{line:.100}\n")).collect();
    server.host.post("presets", json!({ "toml": upload })).refused("invalid");
}

#[test]
fn names_stay_text_in_pages_terminals_sql_and_csv() {
    let server = Server::new();
    let names = ["=HYPERLINK(\"x\")", "<b>'); DROP TABLE people;\u{1b}[2J"];
    let (ada, ben) = (server.join(names[0]), server.join(names[1]));
    server.save_preset(json!({ "name": "@<script>" }));
    Table::start("script", &[&ada, &ben]).play(&[&ada, &ben], FIRST_PLAYER_WINS);
    assert_eq!(
        column(&ada.get("group").ok()["people"], "name"),
        json!([names[0], names[1].replace('\u{1b}', "")])
    );
    assert!(ada.get("standings.csv").text.contains("\n\"'=HYPERLINK(\"\"x\"\")\",1,1,0,0,1\n"));
    assert!(ada.get("games.csv").text.contains(",'@<script>,"));
    let sheet = ada.get("rules/script/sheet").text;
    assert!(sheet.contains("&lt;script&gt;") && !sheet.contains("<script>"));
    let printed = server.sandbox.ok(&["group", "standings"]);
    assert!(printed.contains("DROP TABLE") && !printed.contains('\u{1b}'));
}

#[test]
fn every_answer_has_a_strict_content_security_policy() {
    let server = Server::new();
    for (path, status) in
        [("/", 200), ("/api/rules/classic/sheet", 200), ("/nowhere", 404), ("/api/games/x", 400)]
    {
        let answer = server.host.send("GET", path, &[], "");
        let policy = answer.headers["content-security-policy"].to_str().unwrap();
        assert_eq!(answer.status, status);
        assert!(policy.starts_with("default-src 'none'; script-src 'self';") && !policy.contains("unsafe"));
        assert_eq!(answer.headers["x-content-type-options"], "nosniff");
    }
}
