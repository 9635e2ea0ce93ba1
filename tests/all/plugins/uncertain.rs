//! Games with rolls and secrets, through interface 1.2. The plugins are the frozen examples.

use serde_json::{Value, json};

use super::referee;
use crate::support::{Sandbox, component_in_world, repository, wat_with, wit};

fn frozen(name: &str) -> String {
    repository(&format!("tests/fixtures/interface-1.2/{name}.toml")).to_str().unwrap().into()
}

#[test]
fn both_examples_pass_the_check() {
    let report = Sandbox::new().ok(&["check", &frozen("long-shot"), &frozen("booby-trap"), "--games", "30"]);
    assert_eq!(report.matches("Its 2 examples hold.").count(), 2, "{report}");
}

#[test]
fn a_roll_is_nobodys_turn_and_its_outcomes_are_the_legal_moves() {
    let sandbox = Sandbox::new();
    let rolling = referee(&sandbox, &frozen("long-shot"), &[], "b2");
    assert_eq!(rolling.get("turn"), Some(&Value::Null));
    assert_eq!(rolling["chance"], true);
    assert_eq!(rolling["legal"], json!(["roll=hit", "roll=miss"]));

    let rolled = referee(&sandbox, &frozen("long-shot"), &[], "b2 roll=miss");
    assert_eq!(rolled["turn"], 2);
    assert_ne!(rolled["chance"], true);
}

#[test]
fn a_move_cannot_stand_for_a_roll_nor_a_roll_for_a_move() {
    let sandbox = Sandbox::new();
    assert_eq!(referee(&sandbox, &frozen("long-shot"), &[], "b2 a1")["index"], 2);
    assert_eq!(referee(&sandbox, &frozen("long-shot"), &[], "roll=hit")["index"], 1);
}

#[test]
fn the_solver_weighs_each_outcome() {
    // O X O    X must aim at c1, which makes a line for whoever gets it.
    // O O X    Four shots in six hit a corner.
    // X X .
    let shots = ["a1", "a2", "b1", "b2", "c2", "a3", "b3", "c3"].map(|square| format!("{square} roll=hit"));
    let solved = Sandbox::new().json(&["solve", &frozen("long-shot"), "--moves", &shots.join(" ")]);
    for (result, expected) in [("win", 4.0 / 6.0), ("draw", 0.0), ("loss", 2.0 / 6.0)] {
        let chance = solved["chances"][result].as_f64().unwrap_or_else(|| panic!("{solved}"));
        assert!((chance - expected).abs() < 0.001, "{result}: {solved}");
    }
}

#[test]
fn the_solver_refuses_a_game_with_secrets() {
    let refused = Sandbox::new().run(&["solve", &frozen("booby-trap"), "--moves", "trap=a1 trap=c3"]);
    assert_ne!(refused.code, 0, "{refused:?}");
    assert!(refused.err.contains("secret"), "{refused:?}");
}

#[test]
fn a_hint_is_the_same_in_games_that_the_mover_cannot_tell_apart() {
    // X has a1 and b1, and would win at c1 unless O's trap is there.
    let games = [
        "trap=a3 trap=c1 a1 c3 b1 a2",
        "trap=a3 trap=b3 a1 c3 b1 a2",
        "trap=a3 trap=b3 a1 c3 b1 shift=c1 a2",
    ];
    let sandbox = Sandbox::new();
    for seed in ["1", "2"] {
        let hint = |moves| sandbox.json(&["hint", &frozen("booby-trap"), "--moves", moves, "--seed", seed]);
        let [first, others @ ..] = games.map(hint);
        assert!(first["move"].is_string(), "{first}");
        for other in others {
            assert_eq!(other["move"], first["move"]);
        }
    }
}

#[test]
fn a_player_is_shown_their_own_trap_and_never_the_computers() {
    let sandbox = Sandbox::new();
    for seed in ["1", "2", "3"] {
        let command = ["play", &frozen("booby-trap"), "--players", "human,cpu:easy", "--seed", seed];
        // One turn each cannot end the game, which would show everything.
        let played = sandbox.run_with_input(&command, "b2\n");
        let shown = played.out + &played.err;
        assert!(shown.contains("X's trap"), "{shown}");
        for secret in ["O's trap", "shift="] {
            assert!(!shown.contains(secret), "{shown}");
        }
        assert!(shown.matches("trap=").count() <= 1, "{shown}");
    }
}

/// The game of `counting.wat` with a second move, `b1`, and a secret: which move came first.
struct Hiding {
    /// Whether the second seat's moves are listed the other way round if `b1` came first.
    order_tells: bool,
    /// Whether the second seat is told that the first move was made.
    is_noticed: bool,
    /// If there are any, the first move is a roll.
    weights: &'static [u32],
}

impl Hiding {
    const SOUND: Hiding = Hiding { order_tells: false, is_noticed: true, weights: &[] };

    #[track_caller]
    fn assert_check_blames(&self, call: &str) {
        let sandbox = Sandbox::new();
        sandbox.write("bad.wasm", self.wasm());
        let checked = sandbox.run(&["check", "bad.wasm"]);
        assert!(checked.code == 1 && checked.err.contains(call), "{call}: {checked:?}");
    }

    fn wasm(&self) -> Vec<u8> {
        let mut wat = wat_with("data", &self.additions());
        for (function, code) in self.changes() {
            wat = wat.replace(&format!("(; {function} ;)"), &code);
        }
        let [pictures, uncertainty] = ["wit-1.1", "wit-1.2"].map(|folder| {
            std::fs::read_to_string(repository(&format!("crates/sdk/{folder}/noughts.wit"))).unwrap()
        });
        component_in_world(&wat, &[&wit(), &pictures, &uncertainty], "game-plugin-with-chance-and-secrets")
    }

    /// What to run at the start of the game's own functions. A state's first byte is the count, and its
    /// second is the first move, until the next is made.
    fn changes(&self) -> [(&'static str, String); 4] {
        let start = "(return (call $position (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 2)))";
        let replies_to_b1 = if self.order_tells { 176 } else { 40 };
        let play = format!(
            "(local.set $count (i32.and (local.get $count) (i32.const 255)))
             (if (i32.and (i32.eq (local.get $count) (i32.const 1)) (i32.wrap_i64 (local.get 2)))
               (then
                 (drop (call $position (i32.const 257) (i32.const 0) (i32.const 2) (i32.const 2)))
                 (i32.store (i32.const 20) (i32.const {replies_to_b1}))
                 (return (i32.const 0))))
             (if (i32.lt_u (local.get $count) (i32.const 3))
               (then (return (call $position
                 (local.get $count) (i32.const 0) (i32.sub (i32.const 3) (local.get $count)) (i32.const 2)))))"
        );
        let describe = "(if (i32.wrap_i64 (local.get 2)) (then
              (call $text (i32.const 0) (i32.const 136))
              (i32.store (i32.const 8) (i32.const 112))
              (i32.store (i32.const 12) (i32.const 1))
              (return (i32.const 0))))";
        let parse = "(if (i32.and
              (i32.eq (local.get $length) (i32.const 2))
              (i32.eq (i32.load16_u (local.get $text)) (i32.load16_u (i32.const 136))))
            (then (i64.store (i32.const 8) (i64.const 1)) (return (i32.const 0))))";
        [("start", start.into()), ("play", play), ("describe", describe.into()), ("parse", parse.into())]
    }

    /// The second move, and the interfaces that `counting.wat` lacks.
    fn additions(&self) -> String {
        let weights = self.weights.iter().flat_map(|weight| weight.to_le_bytes());
        let weights: String = weights.map(|byte| format!("\\{byte:02x}")).collect();
        let weight_count = self.weights.len();
        let is_noticed = u32::from(self.is_noticed);
        format!(
            r#"(data (i32.const 48) "\01") ;; the second move, after the first at 40
            (data (i32.const 112) "\78\00\00\00\01\00\00\00") ;; one gesture, at 120, of one pick
            (data (i32.const 120) "\01\00\00\00\88\00\00\00\02\00\00\00") ;; the button named at 136
            (data (i32.const 136) "b1")
            (data (i32.const 160) "{weights}")
            (data (i32.const 176) "\01") ;; both moves, the other way round

            (func $is_first (param $state i32) (result i32) (i32.eqz (i32.load (local.get $state))))

            (func (export "noughts:plugin/pictures@1.1.0#picture") (param i32 i32 i32 i64 i32 i32 i32) (result i32)
              (call $text (i32.const 0) (i32.const 768))
              (i32.const 0))

            (func (export "noughts:plugin/chance@1.2.0#odds") (param $state i32) (param i32) (result i32)
              (i32.store (i32.const 0) (i32.const 160))
              (i32.store (i32.const 4) (i32.mul (call $is_first (local.get $state)) (i32.const {weight_count})))
              (i32.const 0))

            (func (export "noughts:plugin/chance@1.2.0#tell") (param i32 i32 i64) (result i32)
              (i64.store (i32.const 0) (i64.const 0))
              (i32.const 0))

            ;; Everyone knows the count, and no more.
            (func (export "noughts:plugin/secrets@1.2.0#known") (param $state i32) (param i32 i32 i32) (result i32)
              (i32.store (i32.const 32) (i32.load8_u (local.get $state)))
              (i32.store (i32.const 0) (i32.const 32))
              (i32.store (i32.const 4) (i32.const 4))
              (i32.const 0))

            ;; The first move has no witnesses.
            (func (export "noughts:plugin/secrets@1.2.0#secrecy") (param $state i32) (param i32 i64) (result i32)
              (i32.store (i32.const 0) (call $is_first (local.get $state)))
              (i64.store (i32.const 4) (i64.const 0))
              (i32.store (i32.const 12) (i32.const {is_noticed}))
              (i32.const 0))"#
        )
    }
}

#[test]
fn the_plugins_that_the_faults_start_from_are_sound() {
    let sandbox = Sandbox::new();
    sandbox.write("chosen.wasm", Hiding::SOUND.wasm());
    sandbox.write("rolled.wasm", Hiding { weights: &[1, 1_000_000], ..Hiding::SOUND }.wasm());
    sandbox.ok(&["check", "chosen.wasm", "rolled.wasm"]);
}

#[test]
fn check_finds_weights_that_do_not_suit_the_outcomes() {
    let faults: [&[u32]; 4] = [&[1], &[1, 1, 1], &[0, 1], &[1, 1_000_001]];
    for weights in faults {
        Hiding { weights, ..Hiding::SOUND }.assert_check_blames("`odds`");
    }
}

#[test]
fn check_finds_a_list_of_moves_that_gives_a_secret_away() {
    Hiding { order_tells: true, ..Hiding::SOUND }.assert_check_blames("`known`");
}

#[test]
fn check_finds_an_unnoticed_move_that_passes_the_turn() {
    Hiding { is_noticed: false, ..Hiding::SOUND }.assert_check_blames("`secrecy`");
}

#[test]
fn such_a_move_is_a_fault_in_a_game_too() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.wasm", Hiding { is_noticed: false, ..Hiding::SOUND }.wasm());
    let played = sandbox.run(&["referee", "bad.wasm", "--moves", "b1"]);
    assert!(played.code != 0 && played.err.contains("`secrecy` calls a move unnoticed"), "{played:?}");
}
