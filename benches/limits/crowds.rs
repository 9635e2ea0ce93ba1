//! Many heavy requests at once, and a group with a long history.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::commands::Runner;
use crate::harness::{Client, FIRST_PLAYER_WINS, Server, Table, at_once, database};
use crate::large::at_piece_limit;
use crate::report::{Cost, Report, Run, UNTIMED};
use crate::routes::{SERVER_FLAGS, SERVER_SEARCH, cost_of};
use crate::support::Sandbox;

const GAMES: u32 = 50_000;
const MEMBERS: u32 = 300;
const OPEN_PAGES: usize = 30;
const FOR_EACH_FINISHED_GAME: Cost = Cost { time: Duration::from_secs(1), megabytes: 100 };
/// A burst waits its turn, so it may take long, but it must not take more memory for being larger.
const BURST: Cost = Cost { time: Duration::from_secs(10), megabytes: 300 };
/// Every game is overwritten, which must be done before another program's write gives up waiting.
const ERASING: Cost = Cost { time: Duration::from_secs(2), ..UNTIMED };

pub(crate) fn measure(report: &mut Report) {
    burst("fairness", 16, "fly-100", &at_piece_limit(200, 100, "fly"), report);
    burst("fairness", 16, "fly-2", &at_piece_limit(200, 2, "fly"), report);
    burst("preview", 40, "40000-grids", "board.size = [1, 1, 200, 200]", report);
    long_history(report);
}

/// One member sends a burst, and then each of a class sends one request. Meanwhile someone else
/// plays the computer.
fn burst(route: &str, requests: usize, rules: &str, ruleset: &str, report: &mut Report) {
    for (senders, who) in [(1, "one member"), (requests, "as many members")] {
        let server = Server::start(Sandbox::new(), SERVER_FLAGS);
        let members: Vec<Client> = (0..senders).map(|_| server.join("Sam")).collect();
        let player = server.join("Ada");
        let table = Table::against_computer("gomoku", &player, "hard");
        let send = |index: usize| members[index % senders].post(route, json!({ "toml": ruleset })).status;
        let (cost, (statuses, reply)) = cost_of(&server, || {
            std::thread::scope(|scope| {
                let sending = scope.spawn(|| at_once(requests, send));
                std::thread::sleep(Duration::from_millis(30));
                let started = Instant::now();
                table.try_move(&player, "h8").ok();
                table.wait_for(|state| state["turn"] == 0);
                let reply = started.elapsed();
                (sending.join().unwrap(), reply)
            })
        });
        let was_refused = statuses.iter().all(|&status| status == 429);
        assert!(was_refused || statuses.iter().all(|&status| status == 200), "{statuses:?}");
        let job = format!("{requests} of `POST {route}` at once, from {who}");
        report.add(Run { job, rules: rules.into(), cost, bound: BURST, was_refused });
        report.add(Run {
            job: "The computer's reply at another table, meanwhile".into(),
            rules: format!("{rules} from {who}"),
            cost: Cost { time: reply, ..cost },
            bound: Cost { time: SERVER_SEARCH.time, ..BURST },
            was_refused: false,
        });
    }
}

fn long_history(report: &mut Report) {
    let rules = "50,000 games";
    let mut server = Server::start(Sandbox::new(), SERVER_FLAGS);
    let members: Vec<Client> = (0..MEMBERS).map(|number| server.join(&format!("Player {number}"))).collect();
    let finish_game = || {
        let players = [&members[0], &members[1]];
        Table::start("classic", &players).play(&players, FIRST_PLAYER_WINS)
    };
    finish_game();
    copy_the_first_game(&server.sandbox);

    // What the standings page asks for when it hears of a change.
    let page = |member: &Client| -> Value {
        member.get("group").ok();
        member.get("games").ok();
        member.get(&format!("standings?head_to_head={}", member.id)).ok()
    };
    for _ in 0..5 {
        let (cost, standings) = cost_of(&server, || {
            finish_game();
            at_once(OPEN_PAGES, |index| page(&members[index]))
        });
        assert!(
            standings.iter().all(|standings| standings["rows"].as_array().unwrap().len() == MEMBERS as usize)
        );
        let job = format!("A game ends, with {OPEN_PAGES} standings pages open");
        report.add(Run { job, rules: rules.into(), cost, bound: FOR_EACH_FINISHED_GAME, was_refused: false });
    }
    for route in ["standings", "standings.csv", "games?person=7", "games.csv?excel=true"] {
        let (cost, answer) = cost_of(&server, || members[0].get(route));
        let job = format!("`GET {route}`");
        report.add(Run { job, rules: rules.into(), cost, bound: UNTIMED, was_refused: answer.status != 200 });
    }
    server.kill();
    Runner { sandbox: &server.sandbox, rules, report }.run_all(&[
        ("group list", UNTIMED),
        ("group people", UNTIMED),
        ("group standings --json", UNTIMED),
        ("group games", UNTIMED),
        ("group games --csv", UNTIMED),
        ("group games --json", UNTIMED),
        ("group record 1", UNTIMED),
        ("group void 1", UNTIMED),
        ("group backup copy.sqlite", UNTIMED),
        ("group erase --yes", ERASING),
    ]);
}

/// Each copy is between two members at random, so that most pairs have met.
fn copy_the_first_game(sandbox: &Sandbox) {
    let mut db = database(sandbox);
    let copying = db.transaction().unwrap();
    let game =
        "INSERT INTO games SELECT NULL, group_id, key, rules_name, revision, ended, moves, between_members,
                    void, record FROM games WHERE id = 1";
    let results =
        "INSERT INTO results (game, seat, person, outcome) VALUES (?1, 1, ?2, 'won'), (?1, 2, ?3, 'lost')";
    let mut random = fastrand::Rng::with_seed(1);
    for id in 2..=GAMES {
        let winner = random.u32(..MEMBERS);
        let loser = (winner + random.u32(1..MEMBERS)) % MEMBERS;
        copying.prepare_cached(game).unwrap().execute([]).unwrap();
        copying.prepare_cached(results).unwrap().execute([id, winner + 1, loser + 1]).unwrap();
    }
    copying.commit().unwrap();
}
