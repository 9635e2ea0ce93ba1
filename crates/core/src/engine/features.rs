//! The uses of keys that mechanisms name when they say what they need, and what they clash with.

use super::Settings;
use super::settings::{
    AtLimit, BoardShape, Bump, Heading, LineResult, Marks, Neighbour, NoMove, Order, Overline, Picks,
    Protocol, RunResult, Stacking, Tie, Tiling, USUAL_CHIPS, When,
};
use super::steps::script::Word;

/// A use of a key.
#[derive(Clone, Copy)]
pub(crate) struct Feature {
    pub(crate) key: &'static str,
    /// What an error calls it, if the key's name is not enough.
    words: Option<&'static str>,
    pub(crate) is_used: fn(&Settings) -> bool,
}

impl Feature {
    const fn new(key: &'static str, is_used: fn(&Settings) -> bool) -> Feature {
        Feature { key, words: None, is_used }
    }

    const fn called(self, words: &'static str) -> Feature {
        Feature { words: Some(words), ..self }
    }

    pub(crate) fn in_words(&self) -> String {
        self.words.map_or_else(|| format!("`{}`", self.key), String::from)
    }
}

// The board.
pub(crate) const UNBOUNDED: Feature =
    Feature::new("board.size", |keys| keys.board.size.is_empty()).called("an unbounded `board.size`");
pub(crate) const NOT_FLAT: Feature =
    Feature::new("board.size", |keys| ![0, 2].contains(&keys.board.size.len()))
        .called("a `board.size` that is not just columns and rows");
pub(crate) const SEVERAL_BOARDS: Feature =
    Feature::new("board.count", |keys| keys.board.count > 1).called("several boards (`board.count`)");
pub(crate) const WRAP: Feature = Feature::new("board.wrap", |keys| keys.board.wrap.joins_any());
pub(crate) const GRAVITY: Feature = Feature::new("board.gravity", |keys| keys.board.gravity);
pub(crate) const BLOCKED: Feature = Feature::new("board.blocked", |keys| !keys.board.blocked.is_empty());
pub(crate) const HEX_TILING: Feature =
    Feature::new("board.tiling", |keys| keys.board.tiling == Tiling::Hex).called("hexagons (`board.tiling`)");
pub(crate) const SHAPE: Feature = Feature::new("board.shape", |keys| keys.board.shape.is_some());
pub(crate) const HEX_SHAPE: Feature =
    Feature::new("board.shape", |keys| matches!(keys.board.shape, Some(BoardShape::Named(_))))
        .called("a board of hexagons (`board.shape`)");
pub(crate) const PATHS: Feature = Feature::new("board.paths", |keys| !keys.board.paths.is_empty());
pub(crate) const LINKS: Feature = Feature::new("board.links", |keys| !keys.board.links.is_empty());
pub(crate) const BOXES: Feature = Feature::new("board.boxes", |keys| keys.board.boxes.is_some());
pub(crate) const OVERFLOW: Feature = Feature::new("board.overflow", |keys| keys.board.overflow);
pub(crate) const SLIDE_IN: Feature = Feature::new("board.slide_in", |keys| keys.board.slide_in.is_some());

/// Any board but a single one with edges.
pub(crate) const NOT_ONE_BOARD: &[Feature] = &[UNBOUNDED, SEVERAL_BOARDS];
/// Any board but a single flat rectangle of squares.
pub(crate) const NO_RECTANGLE: &[Feature] = &[UNBOUNDED, SEVERAL_BOARDS, NOT_FLAT, HEX_TILING, SHAPE, PATHS];

// Lines.
pub(crate) const NO_DIAGONALS: Feature = Feature::new("line.diagonals", |keys| !keys.line.diagonals);
pub(crate) const NO_STRAIGHT: Feature =
    Feature::new("line.straight", |keys| !keys.line.straight).called("`line.straight = false`");
pub(crate) const EXACT_LENGTH: Feature =
    Feature::new("line.overline", |keys| keys.line.overline == Overline::Ignored)
        .called("`line.overline = \"ignored\"`");
pub(crate) const LINE_DIRECTIONS: Feature =
    Feature::new("line.directions", |keys| !keys.line.directions.is_empty());
pub(crate) const SHAPES: Feature = Feature::new("line.shapes", |keys| !keys.line.shapes.is_empty());
pub(crate) const WORDS: Feature = Feature::new("line.words", |keys| !keys.line.words.is_empty());
pub(crate) const NEVER_ON: Feature = Feature::new("line.never_on", |keys| !keys.line.never_on.is_empty());
pub(crate) const NOT_ALL_IN: Feature =
    Feature::new("line.not_all_in", |keys| !keys.line.not_all_in.is_empty());
pub(crate) const OPEN_END: Feature = Feature::new("line.needs_open_end", |keys| keys.line.needs_open_end);
pub(crate) const IN_BOXES: Feature = Feature::new("line.in_boxes", |keys| keys.line.in_boxes);
pub(crate) const BY_SEAT: Feature = Feature::new("line.by_seat", |keys| !keys.line.by_seat.is_empty());
pub(crate) const SEAT_SHAPES: Feature =
    Feature::new("line.by_seat", |keys| keys.line.by_seat.iter().any(|seat| seat.shapes.is_some()))
        .called("a seat's `shapes` (`line.by_seat`)");
pub(crate) const SEAT_DIRECTIONS: Feature =
    Feature::new("line.by_seat", |keys| keys.line.by_seat.iter().any(|seat| seat.directions.is_some()))
        .called("a seat's `directions` (`line.by_seat`)");
pub(crate) const WHEN_MOVING: Feature = Feature::new("line.when", |keys| keys.line.when != When::Always);
pub(crate) const FREEZES: Feature = Feature::new("line.freezes", |keys| keys.line.freezes);
pub(crate) const BY_LEAVING: Feature = Feature::new("line.by_leaving", |keys| keys.line.by_leaving);

/// Whatever makes a line more than some equal marks.
pub(crate) const MATCHED_LINES: &[Feature] =
    &[WORDS, NEVER_ON, NOT_ALL_IN, OPEN_END, BY_SEAT, LETTERS, TRAITS, SIZES, NEUTRAL];

// Goals.
pub(crate) const LINE_WINS: Feature =
    Feature::new("line.result", |keys| keys.line.result == LineResult::Win).called("`line.result = \"win\"`");
pub(crate) const SCORING: Feature = Feature::new("line.result", |keys| keys.line.result == LineResult::Score)
    .called("scoring (`line.result`)");
pub(crate) const MILLS: Feature = Feature::new("line.result", |keys| keys.line.result == LineResult::Take)
    .called("`line.result = \"take\"`");
pub(crate) const AGAIN: Feature = Feature::new("line.again", |keys| keys.line.again);
pub(crate) const TIE_RULE: Feature = Feature::new("line.both", |keys| keys.line.both != Tie::Draw);
pub(crate) const SEVERAL_LINES: Feature = Feature::new("line.needed", |keys| keys.line.needed != 1);
pub(crate) const REPLY: Feature = Feature::new("line.reply", |keys| keys.line.reply.is_some());
pub(crate) const LOSING_RUN: Feature =
    Feature::new("line.losing_length", |keys| keys.line.losing_length.is_some());
pub(crate) const RUNS: Feature = Feature::new("line.runs", |keys| !keys.line.runs.is_empty());
pub(crate) const ILLEGAL_RUNS: Feature =
    Feature::new("line.runs", |keys| keys.line.runs.iter().any(|run| run.result == RunResult::Illegal))
        .called("an illegal run (`line.runs`)");
pub(crate) const UNLESS_WINNING: Feature =
    Feature::new("line.runs", |keys| keys.line.runs.iter().any(|run| run.unless_winning))
        .called("`unless_winning` (`line.runs`)");
pub(crate) const WINS_AT_CAPTURED: Feature =
    Feature::new("end.wins_at.captured", |keys| keys.end.wins_at.captured.is_some());
pub(crate) const WINS_AT_ON_BOARD: Feature =
    Feature::new("end.wins_at.on_board", |keys| keys.end.wins_at.on_board.is_some());
pub(crate) const LOSES_AT: Feature = Feature::new("end.loses_at", |keys| keys.end.loses_at.is_some());
pub(crate) const STUCK_PASSES: Feature =
    Feature::new("end.no_move", |keys| keys.end.no_move == NoMove::Pass).called("`end.no_move = \"pass\"`");

// Players and pieces.
pub(crate) const CROWD: Feature = Feature::new("players.count", |keys| keys.players.count > 2)
    .called("more than two players (`players.count`)");
pub(crate) const COMMON_MARKS: Feature =
    Feature::new("players.marks", |keys| keys.players.marks != Marks::Own)
        .called("shared or chosen marks (`players.marks`)");
pub(crate) const LIMIT: Feature = Feature::new("pieces.limit", |keys| keys.pieces.limit.is_some());
pub(crate) const MOVING_AT_LIMIT: Feature =
    Feature::new("pieces.then", |keys| keys.pieces.limit.is_some() && keys.pieces.then != AtLimit::Vanish)
        .called("sliding or flying (`pieces.then`)");
pub(crate) const SUPPLY: Feature = Feature::new("pieces.supply", |keys| keys.pieces.supply.is_some());
pub(crate) const MOVES: Feature = Feature::new("pieces.moves", |keys| !keys.pieces.moves.is_empty());
pub(crate) const PIECE_DIRECTIONS: Feature =
    Feature::new("pieces.directions", |keys| !keys.pieces.directions.is_empty());
pub(crate) const FORWARD: Feature = Feature::new("pieces.directions", |keys| {
    keys.pieces.directions.iter().any(|&way| Heading::is_forward(way))
})
.called("going forward (`pieces.directions`)");
pub(crate) const FLY_AT: Feature = Feature::new("pieces.fly_at", |keys| keys.pieces.fly_at.is_some());
pub(crate) const FLY_FROM: Feature = Feature::new("pieces.fly_from", |keys| !keys.pieces.fly_from.is_empty());
pub(crate) const LETTERS: Feature = Feature::new("pieces.letters", |keys| !keys.pieces.letters.is_empty());
pub(crate) const TRAITS: Feature = Feature::new("pieces.traits", |keys| !keys.pieces.traits.is_empty());
pub(crate) const SIZES: Feature = Feature::new("pieces.sizes", |keys| keys.pieces.sizes.is_some());
pub(crate) const NESTING: Feature =
    Feature::new("pieces.stack", |keys| keys.pieces.sizes.is_some() && keys.pieces.stack == Stacking::Nest)
        .called("nesting (`pieces.stack`)");
pub(crate) const LARGEST_FIRST: Feature =
    Feature::new("pieces.largest_first", |keys| keys.pieces.largest_first);
pub(crate) const COVERS_FROM_HAND: Feature =
    Feature::new("pieces.covers_from_hand", |keys| keys.pieces.covers_from_hand.is_some());
pub(crate) const NEUTRAL: Feature = Feature::new("pieces.neutral", |keys| keys.pieces.neutral);

/// The sets of pieces that are not just marks.
pub(crate) const PIECE_SETS: &[Feature] = &[LETTERS, TRAITS, SIZES, NEUTRAL];
/// Pieces that belong to no player.
pub(crate) const NOBODYS_PIECES: &[Feature] = &[COMMON_MARKS, LETTERS, TRAITS];
/// Whatever leaves a player with no one mark of their own.
pub(crate) const NO_OWN_MARK: &[Feature] = &[COMMON_MARKS, LETTERS, TRAITS, SIZES];

// Turns.
pub(crate) const STEPS: Feature = Feature::new("turn.steps", |keys| !keys.turn.has_usual_steps());
pub(crate) const PLACEMENTS: Feature =
    Feature::new("turn.placements", |keys| keys.turn.placements.iter().any(|&count| count != 1));
pub(crate) const MOVE_STEP: Feature =
    Feature::new("turn.steps", |keys| keys.turn.has(Word::Move)).called("`move` in `turn.steps`");
pub(crate) const POP: Feature =
    Feature::new("turn.steps", |keys| keys.turn.has(Word::Pop)).called("`pop` in `turn.steps`");
pub(crate) const INSERT: Feature =
    Feature::new("turn.steps", |keys| keys.turn.has(Word::Insert) || keys.turn.has(Word::InsertAny))
        .called("`insert` in `turn.steps`");
pub(crate) const ROTATE: Feature =
    Feature::new("turn.steps", |keys| keys.turn.has(Word::Rotate)).called("`rotate` in `turn.steps`");
pub(crate) const GIVE: Feature =
    Feature::new("turn.steps", |keys| keys.turn.has(Word::Give)).called("`give` in `turn.steps`");
pub(crate) const TAKE_STEP: Feature =
    Feature::new("turn.steps", |keys| keys.turn.has(Word::Take)).called("`take` in `turn.steps`");
pub(crate) const WHERE: Feature = Feature::new("turn.where", |keys| !keys.turn.r#where.is_empty());
pub(crate) const NEXT_TO_A_PLAYER: Feature = Feature::new("turn.where", |keys| {
    keys.turn.r#where.iter().any(|rule| matches!(rule.next_to, Some(Neighbour::Own | Neighbour::Opponent)))
})
.called("being next to a player's marks (`turn.where`)");
pub(crate) const NEXT_TO_NEUTRAL: Feature = Feature::new("turn.where", |keys| {
    keys.turn.r#where.iter().any(|rule| rule.next_to == Some(Neighbour::Neutral))
})
.called("being next to a neutral mark (`turn.where`)");
pub(crate) const SENDS: Feature = Feature::new("turn.sends_to_box", |keys| keys.turn.sends_to_box);
pub(crate) const OTHER_ORDER: Feature =
    Feature::new("turn.order", |keys| keys.turn.order != Order::Alternate).called("this `turn.order`");
pub(crate) const BIDS: Feature =
    Feature::new("turn.order", |keys| keys.turn.order == Order::Bids).called("`turn.order = \"bids\"`");
pub(crate) const CHIPS: Feature = Feature::new("turn.chips", |keys| keys.turn.chips != USUAL_CHIPS);
pub(crate) const TOGETHER: Feature = Feature::new("turn.order", |keys| keys.turn.order == Order::Together)
    .called("`turn.order = \"together\"`");

// Chance, and hidden marks.
pub(crate) const DIE: Feature = Feature::new("chance.picks", |keys| keys.chance.picks.is_some());
pub(crate) const DIE_FOR_A_LINE: Feature =
    Feature::new("chance.picks", |keys| matches!(keys.chance.picks, Some(Picks::Row | Picks::Column)))
        .called("a die for a row or a column (`chance.picks`)");
pub(crate) const MISSES: Feature =
    Feature::new("chance.miss_percent", |keys| keys.chance.miss_percent > Some(0));
pub(crate) const DEALT_BLOCKS: Feature = Feature::new("chance.blocked", |keys| keys.chance.blocked > Some(0));
pub(crate) const DEALT_MARKS: Feature = Feature::new("chance.marks", |keys| keys.chance.marks > Some(0));
pub(crate) const HIDDEN_MARKS: Feature = Feature::new("hidden.marks", |keys| keys.hidden.marks);
pub(crate) const HIDDEN_DROPS: Feature =
    Feature::new("hidden.marks", |keys| keys.hidden.marks && keys.board.gravity)
        .called("`hidden.marks` under gravity");
pub(crate) const COSTLY_BUMP: Feature = Feature::new("hidden.bump", |keys| keys.hidden.bump != Bump::Again);

// Effects.
pub(crate) const CAPTURES: Feature = Feature::new("effects.captures", |keys| keys.effects.captures.is_some());
pub(crate) const CORNERS: Feature = Feature::new("effects.corners", |keys| keys.effects.corners);
pub(crate) const FLIPS: Feature = Feature::new("effects.flips", |keys| keys.effects.flips.is_some());
pub(crate) const PUSHES: Feature = Feature::new("effects.pushes", |keys| keys.effects.pushes);

pub(crate) const EFFECTS: &[Feature] = &[CAPTURES, FLIPS, PUSHES];
/// Whatever moves, changes or removes a piece that is on the board, but for `pieces.limit`.
pub(crate) const DISTURBANCES: &[Feature] =
    &[MOVES, POP, INSERT, ROTATE, TAKE_STEP, MILLS, OVERFLOW, CAPTURES, FLIPS, PUSHES];

// The opening.
pub(crate) const STARTING_MARKS: Feature =
    Feature::new("opening.marks", |keys| keys.opening.marks.values().any(|cells| !cells.is_empty()));
pub(crate) const OPENING_BAN: Feature =
    Feature::new("opening.banned", |keys| !keys.opening.banned.is_empty());
pub(crate) const SWAP_RULE: Feature = Feature::new("opening.swap", |keys| keys.opening.swap);
pub(crate) const PROTOCOL: Feature = Feature::new("opening.protocol", |keys| keys.opening.protocol.is_some());
pub(crate) const SIDE_PICKING: Feature = Feature::new("opening.protocol", |keys| {
    keys.opening.protocol.is_some_and(|protocol| !matches!(protocol, Protocol::Pro | Protocol::LongPro))
})
.called("this `opening.protocol`");

/// Whether any of `features` is used.
pub(crate) fn uses_any(settings: &Settings, features: &[Feature]) -> bool {
    features.iter().any(|feature| (feature.is_used)(settings))
}
