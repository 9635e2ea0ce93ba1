//! What the commands that ask about a position have in common.

use noughts_core::Game;
use noughts_host::{AnyRules, Variant};
use serde_json::Value;

use super::board::{Board, likeliest, read_board};
use super::referee::Judgement;
use crate::flags::PositionArgs;
use crate::{Answer, Context};

/// Loads the variant, sets up the position, and hands both to `answer`. An illegal move or an
/// impossible board is refused as `referee` refuses it.
pub(super) fn answer_at(
    position: &PositionArgs,
    is_json: bool,
    context: &Context,
    answer: impl FnOnce(&Variant, Game<AnyRules>) -> anyhow::Result<Answer>,
) -> anyhow::Result<Answer> {
    let variant = position.variant.load(context)?;
    if let Some(rows) = &position.start.board {
        return match read_board(&variant, rows, position.first)? {
            Board::Possible(readings) => answer(&variant, likeliest(readings, position.first).game),
            Board::Impossible(reason) => Judgement::impossible(reason).print(is_json),
        };
    }
    let followed = position.follow_moves(&variant)?;
    match followed.refusal {
        Some(refusal) => Judgement::refused(refusal).print(is_json),
        None => answer(&variant, followed.game),
    }
}

/// Says that there is no answer, since the game is over or a roll is next. In JSON, the reason is added to `reply`.
pub(super) fn refuse_with_no_mover(
    game: &Game<AnyRules>,
    is_json: bool,
    mut reply: Value,
) -> anyhow::Result<Answer> {
    let reason = match game.moves().first() {
        Some(&outcome) => {
            format!("A roll is next. Add its outcome to the moves, like {}.", game.name(outcome)?)
        }
        None => format!("The game is over. {}", game.verdict()?),
    };
    if is_json {
        reply["reason"] = reason.into();
        say!("{reply}");
    } else {
        say!("{reason}");
    }
    Ok(Answer::No)
}
