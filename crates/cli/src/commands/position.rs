//! What the commands that ask about a position have in common.

use noughts_core::Game;
use noughts_host::{AnyRules, Variant};
use serde_json::Value;

use super::referee::Judgement;
use crate::flags::PositionArgs;
use crate::{Answer, Context};

/// Loads the variant, plays the moves, and hands both to `answer`. An illegal move is refused
/// as `referee` refuses it.
pub(super) fn answer_at(
    position: &PositionArgs,
    is_json: bool,
    context: &Context,
    answer: impl FnOnce(&Variant, Game<AnyRules>) -> anyhow::Result<Answer>,
) -> anyhow::Result<Answer> {
    let variant = position.variant.load(context)?;
    match position.play(&variant)? {
        (_, Some(refusal)) => Judgement::refused(refusal).print(is_json),
        (game, None) => answer(&variant, game),
    }
}

/// Says that there is no answer, since the game is over. In JSON, the reason is added to `reply`.
pub(super) fn refuse_finished(
    game: &Game<AnyRules>,
    is_json: bool,
    mut reply: Value,
) -> anyhow::Result<Answer> {
    let reason = format!("The game is over. {}", game.verdict()?);
    if is_json {
        reply["reason"] = reason.into();
        say!("{reply}");
    } else {
        say!("{reason}");
    }
    Ok(Answer::No)
}
