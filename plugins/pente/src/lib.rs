//! Pente's captures, on any grid and for any number of players.

#[cfg(test)]
mod tests;

use noughts_sdk::{About, Board, Cell, Content, HouseRule, Placement, Power, Seat, Settings, Turn, Verdict};

struct Pente {
    pairs_to_win: u16,
    /// Each seat's letter.
    marks: Vec<String>,
}

/// The pairs that each seat has captured.
type Captures = [u16; 4];

impl HouseRule for Pente {
    type Memory = Captures;
    const POWERS: &[Power] = &[Power::Edit, Power::Decide];

    fn about() -> About {
        let about =
            About::new("pente", "1.0.0", "Capture two opposing marks by trapping them between yours.");
        about.integer("pairs", 5, 1..=100, "How many captured pairs win the game.")
    }

    fn new(settings: &Settings) -> Result<Self, String> {
        if settings.key("players.marks") != "own" {
            return Err("Captures need a mark for each player (players.marks = \"own\").".into());
        }
        if settings.key("board.gravity") == true {
            return Err("Captures would leave marks in mid-air (set board.gravity = false).".into());
        }
        let players = settings.key("players.count").as_u64().unwrap_or(2) as usize;
        let marks = (0..players).map(|index| settings.mark(Seat::from_index(index)).into()).collect();
        Ok(Pente { pairs_to_win: settings.integer("pairs") as u16, marks })
    }

    fn rules(&self) -> Vec<String> {
        let mut rules = vec![
            "Trap exactly two opposing marks in a straight line between your new mark and another of yours, \
             and you capture them: they leave the board."
                .into(),
            "It is safe to move into a trap yourself.".into(),
            format!("You also win by capturing {}.", pairs(self.pairs_to_win)),
        ];
        if self.marks.len() > 2 {
            rules.insert(1, "The two marks may belong to different opponents.".into());
        }
        rules
    }

    fn easy_rules(&self) -> Vec<String> {
        vec![
            "Trap two marks between two of yours to catch them.".into(),
            format!("Catching {} wins, too!", pairs(self.pairs_to_win)),
        ]
    }

    fn after_move(&self, board: &mut Board, captures: &mut Captures, played: Placement) -> Turn {
        // All pairs are found before any is lifted: on a small torus, two can share a mark.
        for pair in trapped_pairs(board, played) {
            pair.into_iter().for_each(|cell| board.set(cell, Content::Empty));
            captures[played.seat.index()] += 1;
        }
        Turn::Usual
    }

    fn decide(&self, _: &Board, captures: &Captures, played: Placement, _: &[Vec<Cell>]) -> Option<Verdict> {
        let captured = captures[played.seat.index()];
        (captured >= self.pairs_to_win).then(|| Verdict {
            winners: vec![played.seat],
            reason: format!("{} has captured {}.", self.marks[played.seat.index()], pairs(captured)),
        })
    }

    fn counters(&self, captures: &Captures) -> Vec<(String, String)> {
        let counter =
            |(mark, count)| (format!("Pairs for {mark}"), format!("{count} of {}", self.pairs_to_win));
        self.marks.iter().zip(captures).map(counter).collect()
    }
}

fn trapped_pairs(board: &Board, played: Placement) -> Vec<[Cell; 2]> {
    let opposes = |&cell: &Cell| matches!(board.get(cell), Content::Mark(mark) if mark != played.mark);
    // Round a ring of three, the far end is the new mark itself, and one mark traps nothing.
    let closes = |&cell: &Cell| cell != played.cell && board.get(cell) == Content::Mark(played.mark);
    let trapped = |(direction, sign): (_, i32)| {
        let step = |steps| board.step(played.cell, direction, sign * steps);
        let pair = [step(1).filter(opposes)?, step(2).filter(opposes)?];
        step(3).filter(closes).map(|_| pair)
    };
    let mut pairs: Vec<_> = board.ways().filter_map(trapped).collect();
    // Round an axis of one or two cells, several directions lead to the same pair.
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn pairs(count: u16) -> String {
    if count == 1 { "a pair".into() } else { format!("{count} pairs") }
}

noughts_sdk::export_house_rule!(Pente);
