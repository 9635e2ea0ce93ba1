//! Every command, timed from the start of the program to its end.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::large::lineless_cells;
use crate::meter;
use crate::report::{Cost, Report, Run, SEARCH_MEGABYTES, UNTIMED};
use crate::rulesets::Ruleset;
use crate::support::{Sandbox, peak_megabytes};

const SEARCH: Cost = Cost::allowed(100, SEARCH_MEGABYTES);
/// The 200 ms that a job has beyond its search go on loading the rules, which are here loaded twice.
const TWO_DESIGNS: Cost = Cost { time: SEARCH.time.saturating_add(Duration::from_millis(200)), ..SEARCH };
/// `check` gives itself three seconds.
const CHECK: Cost = Cost::allowed(3000, SEARCH_MEGABYTES);
/// The file, and two copies of it as text.
const LARGEST_FILE: Cost = Cost::allowed(3000, 3 * 135);
/// A longer command is cut to this in the report.
const LONGEST_SHOWN: usize = 70;

/// These load the file, or refuse it.
const LOADING: &[(&str, Cost)] = &[
    ("rules rules.toml", UNTIMED),
    ("rules rules.toml --html", UNTIMED),
    ("referee rules.toml", UNTIMED),
    ("referee rules.toml --json", UNTIMED),
    ("hint rules.toml --time 100ms", SEARCH),
    ("hint rules.toml --time 100ms --level medium", SEARCH),
    ("hint rules.toml --time 100ms --level beginner", SEARCH),
    ("hint rules.toml --time 100ms --lines 5", SEARCH),
    ("puzzles rules.toml --time 100ms --json", SEARCH),
    ("solve rules.toml --time 100ms --memory 16 --all --json", Cost::allowed(100, 16)),
    ("solve rules.toml --time 1s --memory 16", Cost::allowed(1000, 16)),
    ("analyze rules.toml --time 100ms", SEARCH),
    ("analyze rules.toml --time 100ms --json --svg openings.svg", SEARCH),
    ("analyze rules.toml --time 100ms --vary table.hints=true,false --csv", TWO_DESIGNS),
    ("train rules.toml --time 1s --memory 16", Cost::allowed(1000, SEARCH_MEGABYTES)),
    ("perft rules.toml 1", UNTIMED),
    ("bench rules.toml --time 100ms", SEARCH),
    ("check rules.toml", CHECK),
    ("new ruleset child --from rules.toml", UNTIMED),
];

/// These follow a game that has been saved.
const REPLAYING: &[(&str, Cost)] = &[
    ("replay --time 100ms", SEARCH),
    ("replay --json", UNTIMED),
    ("replay --numbers --svg game.svg", UNTIMED),
    ("resume --time 100ms", SEARCH),
];

/// Each uses what the one before it has stored.
const STORING: &[(&str, Cost)] = &[
    ("install rules.toml", CHECK),
    ("list", UNTIMED),
    ("remove rules", UNTIMED),
    ("preset save friday --from rules.toml", UNTIMED),
    ("preset list", UNTIMED),
    ("preset show friday", UNTIMED),
    ("preset diff friday classic", UNTIMED),
    ("preset tonight friday --html", UNTIMED),
    ("preset export friday friday.preset", UNTIMED),
    ("preset import friday.preset --as monday", UNTIMED),
    ("preset remove monday", UNTIMED),
];

/// Runs commands in one folder, and reports them under one name.
pub(crate) struct Runner<'a> {
    pub(crate) sandbox: &'a Sandbox,
    pub(crate) rules: &'a str,
    pub(crate) report: &'a mut Report,
}

impl Runner<'_> {
    fn run(&mut self, line: &str, typed: &str, bound: Cost) {
        let command = self.sandbox.command(&Vec::from_iter(line.split(' ')));
        let input = File::open(self.sandbox.write("typed.txt", typed)).unwrap();
        let error_file = File::create(self.sandbox.path("errors.txt")).unwrap();
        let (cost, code) = meter::measure(&command, input, error_file);

        let errors = std::fs::read_to_string(self.sandbox.path("errors.txt")).unwrap();
        let is_sound = matches!(code, Some(0..=2)) && !errors.contains("Usage:");
        assert!(is_sound, "`{line}` on {}: {errors}", self.rules);
        let was_refused = code != Some(0);
        self.report.add(Run {
            job: format!("`{line:.LONGEST_SHOWN$}`"),
            rules: self.rules.into(),
            cost,
            bound,
            was_refused,
        });
    }

    pub(crate) fn run_all(&mut self, jobs: &[(&str, Cost)]) {
        for &(line, bound) in jobs {
            self.run(line, "", bound);
        }
    }
}

pub(crate) fn measure(rulesets: &[Ruleset], report: &mut Report) {
    let sandbox = Sandbox::new();
    let plain = [("schema", UNTIMED), ("completions bash", UNTIMED), ("new plugin mine", UNTIMED)];
    Runner { sandbox: &sandbox, rules: "no rules", report }.run_all(&plain);
    long_game(report);
    impossible_rows(report);
    large_collections(report);
    brain(report);
    for ruleset in rulesets {
        let sandbox = ruleset.set_up();
        let mut runner = Runner { sandbox: &sandbox, rules: ruleset.name, report };
        runner.run_all(LOADING);
        if ruleset.is_valid {
            short_game(&mut runner);
            runner.run_all(STORING);
        }
    }
}

/// One move against the computer, and one between people.
fn short_game(runner: &mut Runner<'_>) {
    let verdict = runner.sandbox.ok(&["referee", "rules.toml", "--json"]);
    let first_move = verdict.split_once(r#""legal":[""#).unwrap().1.split('"').next().unwrap();
    let typed = format!("{first_move}\n");
    runner.run("play rules.toml --players human,cpu:hard --time 100ms", &typed, SEARCH);
    runner.run("play rules.toml --players human,human", &typed, UNTIMED);
    runner.run_all(REPLAYING);
}

fn long_game(report: &mut Report) {
    const MOVES: usize = 4000;
    let sandbox = Sandbox::new();
    let [crosses, noughts] = lineless_cells(200);
    let moves: Vec<String> =
        crosses.into_iter().zip(noughts).flat_map(<[String; 2]>::from).take(MOVES).collect();
    let play = ["play", "gomoku", "--set", "board.size=200x200", "--players", "human,human"];
    let mut player = sandbox.command(&play);
    player.stdin(File::open(sandbox.write("moves.txt", moves.join("\n") + "\n")).unwrap());
    player.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert_eq!(sandbox.json(&["replay"])["moves"].as_array().unwrap().len(), MOVES);
    Runner { sandbox: &sandbox, rules: "4000-moves", report }.run_all(REPLAYING);
}

/// A full board on which both players have thousands of lines.
fn impossible_rows(report: &mut Report) {
    let rows = "X".repeat(20_000) + &"O".repeat(20_000);
    let line = format!("referee gomoku --set board.size=200x200 --json --board {rows}");
    Runner { sandbox: &Sandbox::new(), rules: "impossible-rows", report }.run(&line, "", UNTIMED);
}

/// The last game of files of each kind, at the limit of their size.
fn large_collections(report: &mut Report) {
    let moves = "h8 h9 i8 i9 j8 a1 k8 a3 g8";
    let rif_game =
        format!("<game rule=\"1\" black=\"1\" white=\"2\" bresult=\"1\"><move>{moves}</move></game>\n");
    let tagged_game = format!("[Black \"Ada\"]\n1. {moves} 1-0\n");
    let library_header = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    let files: [(&str, usize, [&[u8]; 3]); 4] = [
        ("games.rif", 128, [b"<database>", rif_game.as_bytes(), b"</database>"]),
        ("games.lib", 128, [library_header, b"\x78\x80\x68\x40", b"\x78\x40"]),
        ("games.pgn", 16, [b"", tagged_game.as_bytes(), b""]),
        ("games.sgf", 16, [b"", b"(;GM[4]PB[Ada];B[hh];W[hg];B[ih];W[ig])\n", b""]),
    ];
    for (name, mebibytes, [start, game, end]) in files {
        let games = ((mebibytes << 20) - start.len() - end.len()) / game.len();
        let sandbox = Sandbox::new();
        sandbox.write(name, [start, &game.repeat(games), end].concat());
        let line = format!("replay {name} --json --game {games}");
        Runner { sandbox: &sandbox, rules: name, report }.run(&line, "", LARGEST_FILE);
    }
}

/// The first move on the largest board, with an empty cache. `START` is off the clock.
fn brain(report: &mut Report) {
    for rule in [0, 1, 4, 8, 9] {
        let sandbox = Sandbox::new();
        let mut brain =
            sandbox.command(&["brain"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = brain.stdin.take().unwrap();
        let mut replies = BufReader::new(brain.stdout.take().unwrap()).lines();
        writeln!(input, "START 100").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), "OK");

        let started = Instant::now();
        writeln!(input, "INFO rule {rule}\nINFO timeout_turn 100\nINFO max_memory 64000000\nTURN 50,50")
            .unwrap();
        let reply = replies.next().unwrap().unwrap();
        let cost = Cost { time: started.elapsed(), megabytes: peak_megabytes(brain.id()).unwrap_or(0) };
        drop(input);
        brain.wait().unwrap();
        report.add(Run {
            job: "`brain`, with `timeout_turn 100`".into(),
            rules: format!("rule {rule}"),
            cost,
            bound: Cost::allowed(100, 64),
            was_refused: reply.starts_with("ERROR"),
        });
    }
}
