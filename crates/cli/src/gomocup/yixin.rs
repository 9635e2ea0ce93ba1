//! The commands that Yixin-Board adds. It takes any line for a move, unless that begins with a word that it knows.

use std::time::Instant;

use noughts_core::notation::square_name;
use noughts_search::lines::{JudgedMove, Wanted};
use noughts_search::{Budget, Value};

use super::playing::{Playing, no_move_left};
use super::stones::Point;
use super::swap2::Decision;
use super::{Answer, Brain, Expecting, Purpose};

/// These are followed by a file's path.
const WITH_PATH: [&str; 6] =
    ["yxhashdump", "yxhashload", "yxsetdatabase", "yxdbtopos", "yxdbtotxt", "yxtxttodb"];
/// The board sends these unasked, and expects nothing. We keep no database, block no points, and have no table to clear.
const NEEDLESS: [&str; 6] = [
    "yxshowinfo",
    "yxhashclear",
    "yxquerydatabaseall",
    "yxquerydatabaseone",
    "yxblockreset",
    "yxblockpathreset",
];
const MOST_LINES: usize = 32;
/// So many moves are compared to find an even one.
const MOVES_TO_BALANCE: usize = 16;

impl Brain {
    pub(super) fn obey_yixin(&mut self, command: &str, rest: &str) -> Answer {
        self.info.is_yixin = true;
        match command {
            "yxboard" => self.expect_stones(Purpose::Position),
            "yxshowforbid" => Ok(vec![self.forbidden_points()?]),
            // Any search has stopped by now, and answered.
            "yxstop" => Ok(Vec::new()),
            "yxnbest" => self.best_of_several(rest.parse().unwrap_or(1), |_| true),
            "yxsearchdefend" => self.best_of_several(MOST_LINES, |judged| judged.value != Value::Loss),
            "yxbalanceone" => self.balancing_move(),
            "yxswap2step1" => {
                self.stones_mut()?.clear();
                self.swap2_messages()
            }
            "yxswap2step2" | "yxswap2step3" => self.swap2_messages(),
            _ if command.starts_with("yxsoosorv") => {
                self.expecting = Expecting::IgnoredPoints;
                Ok(vec!["UNKNOWN noughts does not play the Soosyrv opening here; choose another rule".into()])
            }
            _ if NEEDLESS.contains(&command) => {
                self.expecting = Expecting::IgnoredPoints;
                Ok(Vec::new())
            }
            _ => {
                let answer = self.unknown(command);
                if WITH_PATH.contains(&command) {
                    self.expecting = Expecting::IgnoredLine;
                }
                answer
            }
        }
    }

    /// Before the opponent's move is added: if the last stone is theirs too, the owners were the wrong way round.
    pub(super) fn settle_owners(&mut self) -> Result<(), String> {
        let may_be_reversed = std::mem::take(&mut self.may_be_reversed);
        let stones = &mut self.stones_mut()?.all;
        if may_be_reversed && stones.last().is_some_and(|last| !last.is_ours) {
            stones.iter_mut().for_each(|stone| stone.is_ours = !stone.is_ours);
        }
        Ok(())
    }

    /// The empty points that Black may not play. The board needs the space and the full stop even if there are none.
    fn forbidden_points(&mut self) -> Result<String, String> {
        let stones = self.stones()?;
        let is_black_ours = stones.all.first().is_none_or(|first| first.is_ours);
        let [black, white] = [is_black_ours, !is_black_ours].map(|is_ours| stones.squares(is_ours));
        let Playing { game, .. } = self.set_out(&black, &white, None)?;
        let stones = self.stones()?;
        let mut line = String::from("FORBID ");
        for point in stones.points().filter(|_| game.status().turn().is_some()) {
            let is_empty = || stones.all.iter().all(|stone| stone.point != point);
            if game.parse(&stones.square(point)).is_err() && is_empty() {
                line += &format!("{:02}{:02}", point.x, point.y);
            }
        }
        Ok(line + ".")
    }

    fn compare(&mut self, wanted: Wanted) -> Result<(Playing, Vec<JudgedMove>), String> {
        let started = Instant::now();
        let playing = self.playing()?;
        let compare = move |Playing { game, computer }, budget: &Budget, seed| {
            computer.compare_moves(&game, wanted, budget, seed)
        };
        let comparison = self.search(&playing, self.budget_left(started)?, compare)?;
        Ok((playing, comparison.ok_or_else(no_move_left)?.moves))
    }

    /// A message about each of the best moves that `is_shown`, and then the best.
    fn best_of_several(&mut self, count: usize, is_shown: fn(&&JudgedMove) -> bool) -> Answer {
        let count = count.clamp(1, MOST_LINES);
        let (playing, moves) = self.compare(Wanted { values: count, lines: count })?;
        let mut lines = Vec::new();
        for (judged, number) in moves.iter().take(count).filter(is_shown).zip(1..) {
            let stones = self.stones()?;
            // As the board labels them. Our x is its row, from the top.
            let label = |point: Point| square_name(point.y, stones.width - 1 - point.x);
            let points = judged.line.iter().filter_map(|name| stones.point(name)).map(label);
            lines.push(format!(
                "MESSAGE {number}. {}: {}",
                judged.value_in_words(),
                Vec::from_iter(points).join(" ")
            ));
        }
        lines.push(self.play_ours(playing, &moves.first().ok_or_else(no_move_left)?.name)?);
        Ok(lines)
    }

    fn balancing_move(&mut self) -> Answer {
        let (playing, moves) = self.compare(Wanted { values: MOVES_TO_BALANCE, lines: 0 })?;
        let lead = |judged: &JudgedMove| (judged.share - 0.5).abs();
        let most_even = moves.iter().min_by(|one, other| lead(one).total_cmp(&lead(other)));
        Ok(vec![self.play_ours(playing, &most_even.ok_or_else(no_move_left)?.name)?])
    }

    /// The board asks for the next move itself, once the colours are settled.
    fn swap2_messages(&mut self) -> Answer {
        let before = self.stones()?.all.len();
        let choice = if before == 3 { "SWAP1" } else { "SWAP2" };
        Ok(match self.decide_swap2(1.0)? {
            Decision::TakeBlack => vec![format!("MESSAGE SWAP2 {choice} YES")],
            Decision::TakeWhite => vec![format!("MESSAGE SWAP2 {choice} NO")],
            Decision::Place(points) => {
                let numbered = points.iter().zip(before + 1..);
                numbered
                    .map(|(point, number)| format!("MESSAGE SWAP2 MOVE{number} {} {}", point.x, point.y))
                    .collect()
            }
        })
    }
}
