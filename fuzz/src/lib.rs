//! What the fuzz targets share: a library, variants of each shape, and checks on a game.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use noughts_core::listing::MOST_MOVES;
use noughts_core::{Game, Rules, Seat};
use noughts_host::{
    AnyRules, Contents, Error, Home, Import, Library, SandboxOptions, Transcript, Variant, svg,
    svg_of_picture,
};

/// Between them, these use every form of move.
const SHAPES: [&str; 30] = [
    "",
    "board.size = [7, 6]\nboard.gravity = true\nline.length = 4",
    "board.size = [3, 3, 3]",
    "board.size = [3, 3, 3, 3]",
    "board.size = 'unbounded'\nline.length = 5",
    "board.count = 3\nplayers.marks = 'shared'\nline.result = 'lose'",
    "players.marks = 'choice'",
    "pieces.limit = 3",
    "pieces.limit = 3\npieces.then = 'slide'",
    "board.size = [4, 4]\nboard.wrap = true\nboard.blocked = ['b2']\nopening.swap = true",
    "board.size = [5, 5]\nplayers.count = 3\nline.result = 'score'",
    "board.size = [6, 6]\nline.length = 4\nline.overline = 'ignored'\nturn.placements = [1, 2]",
    "board = { size = [6, 6], boxes = '3x3' }\nline.length = 5\nturn.steps = ['place', 'rotate']",
    "board.size = [5, 5]\nline = { length = 5, both = 'mover-loses' }\nturn.steps = ['insert']",
    "board.size = [4, 4]\npieces.traits = ['height', 'fill']\nturn.steps = ['place', 'give']",
    "board = { paths = ['a1..c1', 'a3..c3', 'b1..b3'], links = ['a1 a3'] }\nline.result = 'take'\n\
     pieces = { supply = 3, moves = ['step'] }",
    "board = { size = [5, 5], shape = 'hexagon' }\neffects = { captures = 'any', pushes = true }",
    "board = { size = [4, 4], gravity = true }\nturn.steps = ['place or pop or pass']",
    "board = { size = [4, 2], gravity = true, overflow = true }",
    "pieces = { sizes = 3, supply = 2, moves = ['fly'] }\nturn.steps = ['place or move']",
    "board.size = [4, 4]\npieces.letters = ['S', 'O']\nline = { words = ['SOS'], result = 'score' }",
    "board = { size = [4, 4], slide_in = 'until-stopped' }\npieces.neutral = true",
    "board.size = [7, 7]\nline.length = 5\nopening.protocol = 'swap2'",
    "board.size = [9, 9]\nline.length = 5\nopening.protocol = 'soosyrv-8'",
    "turn.order = 'random'\nchance.miss_percent = 25",
    "board.size = [4, 4]\nchance = { picks = 'column', blocked = 1, marks = 1 }",
    "turn = { order = 'bids', chips = 3 }\nhidden.marks = true",
    "board.size = [4, 4]\nplayers.count = 3\nturn.order = 'together'",
    "hidden = { marks = true, bump = 'loses-turn' }",
    "board = { size = [4, 3], gravity = true }\nhidden.marks = true",
];

/// A library with no plugins, and a home that holds nothing.
pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let bundled: [(&Path, &[u8]); 2] = [
        (Path::new("classic.toml"), include_bytes!("../../rulesets/classic.toml")),
        (Path::new("gomoku.toml"), include_bytes!("../../rulesets/gomoku.toml")),
    ];
    let home = std::env::temp_dir().join(format!("noughts-fuzz-{}", std::process::id()));
    Library::new(Home::at(home), bundled, SandboxOptions::default())
});

static VARIANTS: LazyLock<[Variant; SHAPES.len()]> = LazyLock::new(|| {
    SHAPES.map(|text| LIBRARY.load_text("shape", text.as_bytes()).expect("the shapes are valid"))
});

/// The variant that the first byte picks, and the rest as text.
pub fn variant_and_text(data: &[u8]) -> Option<(&'static Variant, &str)> {
    let (&pick, rest) = data.split_first()?;
    Some((&VARIANTS[usize::from(pick) % VARIANTS.len()], str::from_utf8(rest).ok()?))
}

/// A message must render, and hold nothing that steers a terminal.
pub fn check_message(message: &impl ToString) {
    let text = message.to_string();
    assert!(!text.is_empty() && !text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

/// Any game can be put in words and drawn, and has moves exactly while it is on.
pub fn check_game(game: &Game<AnyRules>) {
    check_message(&game.verdict().expect("a grid has no faults"));
    let any_move = game.random_move(&mut fastrand::Rng::with_seed(0));
    assert_eq!(any_move.is_some(), game.status().turn().is_some());
    if game.require_listable().is_ok() {
        let moves = game.moves();
        assert!(moves.len() <= MOST_MOVES);
        assert!(any_move.map_or(moves.is_empty(), |legal| moves.contains(&legal)));
    }
    let picture = svg(&game.view().expect("a grid has no faults"), &BTreeMap::new());
    assert!(picture.ends_with("</svg>"));
    if game.has_secrets() {
        check_viewers(game);
    }
}

/// Each seat and a spectator have a picture of their own, and only the seat to move is offered anything.
fn check_viewers(game: &Game<AnyRules>) {
    for viewer in Seat::all(game.rules().seats()).map(Some).chain([None]) {
        let picture = game.picture_for(viewer).expect("a grid has no faults");
        assert!(svg_of_picture(&picture, &BTreeMap::new()).ends_with("</svg>"));
        let offers = game.listing_for(viewer).expect("a grid has no faults").offers;
        assert_eq!(offers.is_empty(), viewer.is_none() || viewer != game.chooser());
        let sightings = game.sightings(viewer).expect("a grid has no faults");
        assert_eq!(sightings.len(), game.moves_seen_by(viewer).len());
    }
}

/// An imported game plays through to its end, unless it says why not.
pub fn check_import(read: Result<Transcript, Error>) {
    let played = read.and_then(|transcript| {
        transcript.damage.iter().for_each(check_message);
        let (sitting, refusal) = transcript.play(&LIBRARY, None, &[])?;
        assert_eq!(sitting.game().history().len() == transcript.moves.len(), refusal.is_none());
        refusal.iter().for_each(check_message);
        check_game(sitting.game());
        Ok(())
    });
    played.err().iter().for_each(check_message);
}

/// Whatever a file is taken for, its first games are refused in words or play through.
pub fn check_file(name: &str, bytes: &[u8]) {
    let games = match Contents::read(name, bytes, 1) {
        Ok(Contents::Imported(games)) => games,
        Ok(Contents::Saved(..)) => return,
        Err(error) => return check_message(&error),
    };
    assert!(games.wanted().is_some() && games.count >= games.first.len());
    games.damage.iter().for_each(check_message);
    for game in games.first.iter().take(3) {
        game.damage.iter().for_each(check_message);
        // The library has no plugins, and so no renju or pente.
        match game.import(&LIBRARY, Import { variant: Some("gomoku"), ..Import::default() }) {
            Ok(imported) => {
                imported.refusal.iter().for_each(|refusal| check_message(&refusal.reason));
                imported.notices.iter().chain(&imported.result).for_each(check_message);
                check_game(imported.sitting.game());
            }
            Err(error) => check_message(&error),
        }
    }
}
