//! Between a [`Spec`] and the engine's [`Settings`], which can say more.

use super::spec::{
    AtLimit, BoardSpec, EndSpec, FullBoard, LineResult, LineSpec, Marks, OpeningSpec, Overline, PiecesSpec,
    PlayersSpec, Spec, TurnSpec,
};
use crate::engine::{Settings, settings};

/// Each released value of an enum, beside the engine's.
struct Pairs<Released: 'static, Current: 'static>(&'static [(Released, Current)]);

impl<Released: Copy + PartialEq, Current: Copy + PartialEq> Pairs<Released, Current> {
    fn current(&self, wanted: Released) -> Current {
        self.0.iter().find(|(released, _)| *released == wanted).unwrap_or(&self.0[0]).1
    }

    /// A newer value comes back as the first, so it does not survive a round trip.
    fn released(&self, wanted: Current) -> Released {
        self.0.iter().find(|(_, current)| *current == wanted).unwrap_or(&self.0[0]).0
    }
}

const OVERLINES: Pairs<Overline, settings::Overline> = Pairs(&[
    (Overline::Counts, settings::Overline::Counts),
    (Overline::Ignored, settings::Overline::Ignored),
]);

const LINE_RESULTS: Pairs<LineResult, settings::LineResult> = Pairs(&[
    (LineResult::Win, settings::LineResult::Win),
    (LineResult::Lose, settings::LineResult::Lose),
    (LineResult::FirstWins, settings::LineResult::FirstWins),
    (LineResult::Score, settings::LineResult::Score),
]);

const MARKS: Pairs<Marks, settings::Marks> = Pairs(&[
    (Marks::Own, settings::Marks::Own),
    (Marks::Shared, settings::Marks::Shared),
    (Marks::Choice, settings::Marks::Choice),
]);

const AT_LIMITS: Pairs<AtLimit, settings::AtLimit> = Pairs(&[
    (AtLimit::Vanish, settings::AtLimit::Vanish),
    (AtLimit::Slide, settings::AtLimit::Slide),
    (AtLimit::Fly, settings::AtLimit::Fly),
]);

const FULL_BOARDS: Pairs<FullBoard, settings::FullBoard> = Pairs(&[
    (FullBoard::Draw, settings::FullBoard::Draw),
    (FullBoard::FirstWins, settings::FullBoard::FirstWins),
    (FullBoard::SecondWins, settings::FullBoard::SecondWins),
]);

impl Spec {
    /// Keys that a spec lacks keep their defaults.
    pub(super) fn into_settings(self) -> Settings {
        let Spec { board, line, players, turn, pieces, opening, end } = self;
        let mut settings = Settings::default();
        settings.board.size = board.size;
        settings.board.count = board.count;
        settings.board.wrap = board.wrap.into();
        settings.board.gravity = board.gravity;
        settings.board.blocked = board.blocked;
        settings.line.length = line.length;
        settings.line.diagonals = line.diagonals;
        settings.line.overline = OVERLINES.current(line.overline);
        settings.line.result = LINE_RESULTS.current(line.result);
        settings.line.extra = line.extra;
        settings.line.losing_length = line.losing_length;
        settings.players.count = players.count;
        settings.players.marks = MARKS.current(players.marks);
        settings.turn.placements = turn.placements;
        settings.pieces.limit = pieces.limit;
        settings.pieces.then = AT_LIMITS.current(pieces.then);
        settings.opening.marks = opening.marks;
        settings.opening.banned = opening.banned;
        settings.opening.swap = opening.swap;
        settings.end.full_board = FULL_BOARDS.current(end.full_board);
        settings
    }

    /// The spec that says just what `settings` do, if there is one.
    pub(super) fn describing(settings: &Settings) -> Option<Spec> {
        let spec = Spec::nearest_to(settings.clone());
        (spec.clone().into_settings() == *settings).then_some(spec)
    }

    /// What `settings` become in a spec. They differ in just the keys that no spec can state.
    #[doc(hidden)]
    pub fn round_trip(settings: &Settings) -> Settings {
        Spec::nearest_to(settings.clone()).into_settings()
    }

    fn nearest_to(settings: Settings) -> Spec {
        let Settings { board, line, players, turn, pieces, opening, end, .. } = settings;
        Spec {
            board: BoardSpec {
                size: board.size,
                count: board.count,
                wrap: board.wrap.joins_any(),
                gravity: board.gravity,
                blocked: board.blocked,
            },
            line: LineSpec {
                length: line.length,
                diagonals: line.diagonals,
                overline: OVERLINES.released(line.overline),
                result: LINE_RESULTS.released(line.result),
                extra: line.extra,
                losing_length: line.losing_length,
            },
            players: PlayersSpec { count: players.count, marks: MARKS.released(players.marks) },
            turn: TurnSpec { placements: turn.placements },
            pieces: PiecesSpec { limit: pieces.limit, then: AT_LIMITS.released(pieces.then) },
            opening: OpeningSpec { marks: opening.marks, banned: opening.banned, swap: opening.swap },
            end: EndSpec { full_board: FULL_BOARDS.released(end.full_board) },
        }
    }
}

fn classic() -> Spec {
    Spec::nearest_to(Settings::default())
}

impl Default for BoardSpec {
    fn default() -> Self {
        classic().board
    }
}

impl Default for LineSpec {
    fn default() -> Self {
        classic().line
    }
}

impl Default for PlayersSpec {
    fn default() -> Self {
        classic().players
    }
}

impl Default for TurnSpec {
    fn default() -> Self {
        classic().turn
    }
}

impl Default for AtLimit {
    fn default() -> Self {
        classic().pieces.then
    }
}

impl Default for FullBoard {
    fn default() -> Self {
        classic().end.full_board
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The two enums of a pair must have the same names, since both are read from the same words.
    fn assert_named_alike<Released: std::fmt::Debug, Current: std::fmt::Debug>(
        pairs: &Pairs<Released, Current>,
    ) {
        for (released, current) in pairs.0 {
            assert_eq!(format!("{released:?}"), format!("{current:?}"));
        }
    }

    #[test]
    fn each_released_value_is_paired_with_its_namesake() {
        assert_named_alike(&OVERLINES);
        assert_named_alike(&LINE_RESULTS);
        assert_named_alike(&MARKS);
        assert_named_alike(&AT_LIMITS);
        assert_named_alike(&FULL_BOARDS);
    }

    #[test]
    fn a_spec_with_every_key_changed_comes_back_whole() {
        let cells = |name: &str| vec![name.to_owned()];
        let spec = Spec {
            board: BoardSpec { size: vec![4, 5], count: 2, wrap: true, gravity: true, blocked: cells("a1") },
            line: LineSpec {
                length: 4,
                diagonals: false,
                overline: Overline::Ignored,
                result: LineResult::Score,
                extra: vec![cells("b1")],
                losing_length: Some(2),
            },
            players: PlayersSpec { count: 3, marks: Marks::Choice },
            turn: TurnSpec { placements: vec![1, 2] },
            pieces: PiecesSpec { limit: Some(5), then: AtLimit::Fly },
            opening: OpeningSpec {
                marks: [(crate::Mark::O, cells("c1"))].into(),
                banned: cells("d1"),
                swap: true,
            },
            end: EndSpec { full_board: FullBoard::SecondWins },
        };
        assert_eq!(Spec::describing(&spec.clone().into_settings()), Some(spec));
        assert_eq!(Spec::default().into_settings(), Settings::default());
    }
}
