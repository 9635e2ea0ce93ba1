//! Codes that are typed in the wrong box, the cookie, and requests that are sent twice.

use serde_json::json;

use super::harness::{Server, at_once, column};

const JSON: (&str, &str) = ("content-type", "application/json");

#[test]
fn nothing_that_lets_someone_in_can_become_a_name() {
    let server = Server::new();
    let ada = server.join("Ada");
    let pass = ada.post("people/1/pass", json!({})).ok()["code"].as_str().unwrap().to_lowercase();
    for secret in [&pass, &ada.secret, &server.host.secret, &server.join_code()] {
        ada.post("people/1", json!({ "name": secret })).refused("illegal");
        server.host.post("people", json!({ "name": secret })).refused("illegal");
        ada.post("tables", json!({ "rules": "classic", "players": [{ "guest": secret }] }))
            .refused("illegal");
    }
    let check = || server.client("").post("join/check", json!({ "code": pass }));
    assert_eq!(check().ok()["kind"], "pass");
    assert_eq!(server.ask_to_join(&server.join_key(), &pass).ok()["person"]["name"], "Ada");
    check().refused("forbidden");
}

#[test]
fn checking_codes_is_rationed_as_joining_is() {
    let server = Server::new();
    let guess = || server.client("").post("join/check", json!({ "code": "AAAA-AAAA" })).status;
    assert!((0..200).any(|_| guess() == 429));
}

#[test]
fn the_cookie_gives_back_the_secrets_that_still_work_and_lets_nothing_else_in() {
    let server = Server::new();
    let (ada, ben, nobody) = (server.join("Ada"), server.join("Ben"), server.client(""));
    let account = |secret: &str| json!({ "secret": secret, "group": "", "id": null, "label": "", "is_host": false, "plays_here": true });
    let mut accounts = vec![account(&ben.secret), account(&ada.secret), account(&server.host.secret)];
    accounts.resize(100, account(&"0".repeat(26)));
    let answer = nobody.post("device", json!({ "accounts": accounts }));
    let set = answer.headers["set-cookie"].to_str().unwrap();
    assert!(set.len() < 4096);
    for attribute in ["HttpOnly", "SameSite=Strict", "Path=/api/device", "Max-Age=34560000"] {
        assert!(set.contains(attribute), "{set}");
    }
    let cookie = ("cookie", set.split(';').next().unwrap());
    server.host.delete("people/2").ok();
    let recalled = nobody.send("GET", "/api/device", &[cookie], "").ok()["accounts"].clone();
    assert_eq!(
        (column(&recalled, "label"), &recalled[0]["secret"]),
        (json!(["Ada", "Host"]), &json!(ada.secret))
    );

    nobody.send("GET", "/api/group", &[cookie], "").refused("unknown-secret");
    for foreign in [("origin", "http://example.org"), ("sec-fetch-site", "same-site")] {
        nobody.send("GET", "/api/device", &[cookie, foreign], "").refused("forbidden");
        nobody.send("POST", "/api/device", &[JSON, foreign], r#"{"accounts": []}"#).refused("forbidden");
    }
    let damaged = format!("{}!", cookie.1);
    assert_eq!(nobody.send("GET", "/api/device", &[("cookie", &damaged)], "").ok()["accounts"], json!([]));
}

#[test]
fn a_request_with_a_key_is_done_once_for_each_caller() {
    let server = Server::new();
    let (ada, ben) = (server.join("Ada"), server.join("Ben"));
    let headers = [JSON, ("idempotency-key", "1")];
    ada.send("POST", "/api/tables", &headers, r#"{"rules": "no such game"}"#).refused("invalid");
    let body = r#"{"rules": "classic"}"#;
    assert_eq!(at_once(4, |_| ada.send("POST", "/api/tables", &headers, body).ok()["id"].clone()), [1; 4]);
    assert_eq!(ben.send("POST", "/api/tables", &headers, body).ok()["id"], 2);

    let join = |code: &str| {
        server.client("").send(
            "POST",
            "/api/join",
            &headers,
            &json!({ "code": code, "name": "Cy" }).to_string(),
        )
    };
    join(&server.join_code()).ok();
    join("AAAA-AAAA").refused("forbidden");
}
