//! Every route that takes a ruleset, or works on a table or a game under one.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::harness::{Answer, Client, Server};
use crate::report::{Cost, Report, Run, UNTIMED, reset_peak};
use crate::rulesets::Ruleset;
use crate::support::peak_megabytes;

pub(crate) const SERVER_FLAGS: &[&str] = &["--think-time", "100ms"];
const THINK_TIME: Duration = Duration::from_millis(100);
/// The default of `--search-memory`, which is 128 MiB.
pub(crate) const SERVER_SEARCH: Cost = Cost::allowed(100, 134);

/// These refuse rules with chance or secrets.
const STUDIES_OF_CERTAIN_GAMES: [&str; 2] = ["puzzles", "study/review"];

/// Does `work`, and returns its time with the server's peak memory meanwhile.
pub(crate) fn cost_of<T>(server: &Server, work: impl FnOnce() -> T) -> (Cost, T) {
    reset_peak(server.process_id());
    let started = Instant::now();
    let done = work();
    let time = started.elapsed();
    (Cost { time, megabytes: peak_megabytes(server.process_id()).unwrap_or(0) }, done)
}

/// The little of a table that is needed here. Reading all of it would take longer than sending it.
#[derive(Deserialize)]
struct Table {
    id: i64,
    step: u64,
    turn: Option<usize>,
    rules: Value,
    offers: Vec<Offer>,
}

#[derive(Deserialize)]
struct Offer {
    name: String,
}

impl Table {
    fn of(answer: &Answer) -> Table {
        serde_json::from_str(&answer.text).unwrap()
    }
}

struct Visit<'a> {
    server: Server,
    member: Client,
    rules: &'a str,
    /// The rules have chance or secrets.
    is_uncertain: bool,
    report: &'a mut Report,
}

impl Visit<'_> {
    /// The answer, unless it was a refusal at a limit.
    fn measure(&mut self, job: &str, bound: Cost, ask: impl FnOnce(&Client) -> Answer) -> Option<Answer> {
        let (cost, answer) = cost_of(&self.server, || ask(&self.member));
        let does_not_apply = answer.status == 422
            && self.is_uncertain
            && STUDIES_OF_CERTAIN_GAMES.iter().any(|route| job.contains(route));
        assert!(
            [200, 429].contains(&answer.status) || does_not_apply,
            "{job} on {}: {}",
            self.rules,
            answer.text
        );
        let was_refused = answer.status != 200;
        self.report.add(Run { job: job.into(), rules: self.rules.into(), cost, bound, was_refused });
        Some(answer).filter(|_| !was_refused)
    }

    fn get(&mut self, job: &str, route: &str) {
        self.measure(job, UNTIMED, |member| member.get(route));
    }

    fn rules(&mut self) {
        let draft = json!({ "ruleset": { "name": "monday", "extends": "friday" } });
        self.get("`GET variants`", "variants");
        self.get("`GET rules/NAME`", "rules/friday");
        self.get("`GET rules/NAME/sheet`", "rules/friday/sheet");
        self.measure("`POST preview`", UNTIMED, |member| member.post("preview", draft.clone()));
        self.measure("`POST fairness`", SERVER_SEARCH, |member| member.post("fairness", draft.clone()));
        self.measure("`POST compare`", UNTIMED, |member| member.post("compare", draft.clone()));
        self.measure("`POST presets`", UNTIMED, |member| member.post("presets", draft));
        self.get("`GET presets/NAME`", "presets/friday");
        self.get("`GET proposals/ID`", "proposals/1");
        self.get("`GET proposals/ID/review`", "proposals/1/review");
        let host = self.server.host.clone();
        self.measure("`POST proposals/ID/approve`", UNTIMED, |_| {
            host.post("proposals/1/approve", json!({ "base": "" }))
        });
        self.measure("`POST presets/NAME/restore`", UNTIMED, |_| {
            host.post("presets/friday/restore", json!({ "number": 1 }))
        });
        self.get("`GET group`", "group");
    }

    fn study(&mut self) {
        let position = json!({ "rules": "friday" });
        let thinking =
            |times: u32| Cost { time: SERVER_SEARCH.time + (times - 1) * THINK_TIME, ..SERVER_SEARCH };
        for (route, bound) in [
            ("study/position", UNTIMED),
            ("study/values", thinking(1)),
            ("study/review", thinking(3)),
            ("puzzles", thinking(4)),
        ] {
            self.measure(&format!("`POST {route}`"), bound, |member| member.post(route, position.clone()));
        }
        let Some(shown) =
            Some(self.member.post("study/position", position)).filter(|shown| shown.status == 200)
        else {
            return;
        };
        let first = shown.text.split_once(r#""offers":[{"name":""#).unwrap().1.split('"').next().unwrap();
        let puzzle = json!({ "moves": [first], "task": "", "solution": "" });
        for (route, bound, body) in [
            ("study/paste", UNTIMED, json!({ "subject": { "rules": "friday" }, "text": first })),
            ("puzzles/attempt", thinking(3), json!({ "rules": "friday", "moves": [first], "plies": 4 })),
            ("puzzles/sheet", UNTIMED, json!({ "rules": "friday", "puzzles": vec![puzzle; 24] })),
        ] {
            self.measure(&format!("`POST {route}`"), bound, |member| member.post(route, body));
        }
        self.measure("`GET puzzles/today`", thinking(4), |member| member.get("puzzles/today"));
    }

    /// Opens a table against the computer, and plays a move each. `None` if it is refused.
    fn game(&mut self) -> Option<()> {
        let seats = self.member.get("rules/friday").ok()["seats"].as_u64().unwrap() as usize;
        let mut players = vec![json!({ "person": self.member.id }), json!({ "computer": "hard" })];
        players.resize(seats, json!({ "guest": "Gran" }));
        let plan = json!({ "rules": "friday", "players": players });
        let table = Table::of(&self.measure("`POST tables`", UNTIMED, |member| member.post("tables", plan))?);
        let route = format!("tables/{}", table.id);

        self.act(&route, json!({ "action": "rules", "rules": "friday" }));
        self.act(&route, json!({ "action": "accept", "revision": table.rules["revision"] }));
        let table = self.after_the_computer(&route);
        self.get("`GET tables/ID`", &route);
        self.get("`GET tables/ID/rules`", &format!("{route}/rules"));
        let hint = format!("{route}/hint");
        self.measure("`POST tables/ID/hint`", SERVER_SEARCH, |member| member.post(&hint, json!({})));
        let moved =
            self.act(&route, json!({ "action": "move", "move": table.offers[0].name, "step": table.step }));
        if moved.turn == Some(1) {
            // After its search, the computer's move is made and shown as a person's is.
            let bound = Cost { time: SERVER_SEARCH.time + UNTIMED.time, ..UNTIMED };
            let reply = |member: &Client| {
                loop {
                    std::thread::sleep(Duration::from_millis(25));
                    let answer = member.get(&route);
                    if !answer.text.contains(&format!(r#""step":{},"#, moved.step)) {
                        return answer;
                    }
                }
            };
            self.measure("The computer's reply", bound, reply);
        }
        self.restart();

        let answered = self.after_the_computer(&route);
        // On a crowded board, one move can have ended the game.
        if answered.turn.is_some() {
            self.act(&route, json!({ "action": "resign", "step": answered.step }));
        }
        self.get("`GET games/ID`", "games/1");
        self.get("`GET games/ID/record`", "games/1/record");
        Some(())
    }

    /// The table once it is not the computer's turn. A coin can give it the first, or several running.
    fn after_the_computer(&self, route: &str) -> Table {
        loop {
            let table = Table::of(&self.member.get(route));
            if table.turn != Some(1) {
                return table;
            }
            std::thread::sleep(THINK_TIME);
        }
    }

    fn event(&mut self) {
        if self.member.get("rules/friday").ok()["seats"] != 2 {
            return;
        }
        let host = self.server.host.clone();
        let plan = json!({ "name": "cup", "format": "swiss", "rules": ["friday"], "names": ["Ada", "Ben"] });
        if self.measure("`POST tournaments`", UNTIMED, |_| host.post("tournaments", plan)).is_some() {
            let start = json!({ "action": "start" });
            self.measure("`POST tournaments/ID`, to start", UNTIMED, |_| host.post("tournaments/1", start));
        }
    }

    fn act(&mut self, route: &str, action: Value) -> Table {
        let job = format!("`POST tables/ID`, to {}", action["action"].as_str().unwrap());
        Table::of(&self.measure(&job, UNTIMED, |member| member.post(route, action)).unwrap())
    }

    fn restart(&mut self) {
        self.server.kill();
        let started = Instant::now();
        self.server.start_again_with(SERVER_FLAGS);
        self.member.get("group").ok();
        let megabytes = peak_megabytes(self.server.process_id()).unwrap_or(0);
        let cost = Cost { time: started.elapsed(), megabytes };
        let job = "`serve`, with a stored table".into();
        self.report.add(Run { job, rules: self.rules.into(), cost, bound: UNTIMED, was_refused: false });
    }
}

pub(crate) fn measure(rulesets: &[Ruleset], report: &mut Report) {
    for ruleset in rulesets.iter().filter(|ruleset| ruleset.is_valid) {
        let sandbox = ruleset.set_up();
        sandbox.ok(&["preset", "save", "friday", "--from", "rules.toml"]);
        let server = Server::start(sandbox, SERVER_FLAGS);
        let member = server.join("Ada");
        let rules = member.get("rules/friday").ok();
        let is_uncertain = rules["has_chance"] == true || rules["has_secrets"] == true;
        let mut visit = Visit { server, member, rules: ruleset.name, is_uncertain, report };
        visit.rules();
        visit.game();
        visit.study();
        visit.event();
    }
}
