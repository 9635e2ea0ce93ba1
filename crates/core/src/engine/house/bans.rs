//! Asking the house rules which moves they forbid.

use super::interface::Objection;
use super::rule::Play;
use super::{HouseRules, Stacked};
use crate::engine::{Action, Engine, Position};
use crate::{Fault, Move};

/// The most moves that are put before a rule that forbids.
const MOST_CANDIDATES: usize = 1_000_000;

impl HouseRules {
    /// The rules that might forbid a move of the side whose turn it is, with their indices.
    #[inline]
    fn forbidding(&self, position: &Position) -> impl Iterator<Item = (usize, &Stacked)> {
        let side = position.turn.side;
        let might_forbid = move |stacked: &Stacked| {
            stacked.declared.powers.forbid && stacked.declared.forbids.concerns(side)
        };
        self.rules.iter().enumerate().filter(move |(_, stacked)| might_forbid(stacked))
    }

    /// The moves that are forbidden now, in order, each with the first rule's reason.
    pub(super) fn bans(&self, engine: &Engine, position: &Position) -> Result<Vec<(Move, String)>, Fault> {
        let mut bans = Vec::new();
        if self.forbidding(position).next().is_none() {
            return Ok(bans);
        }
        let mut moves = Vec::new();
        engine.list_candidates(position, MOST_CANDIDATES + 1, &mut moves);
        if moves.len() > MOST_CANDIDATES {
            return Err(Fault::new(format!(
                "this position has over {MOST_CANDIDATES} moves, which is the limit for a house rule that \
                 forbids moves; use a smaller board or fewer marks"
            )));
        }
        for (index, stacked) in self.forbidding(position) {
            let suspect = |&legal: &Move| Some((legal, self.suspect(engine, position, index, legal.into())?));
            let suspects = Vec::from_iter(moves.iter().filter_map(suspect));
            let scene = self.scene(position, index);
            let ask = |suspects: &[(Move, Play)]| -> Result<Vec<(Move, String)>, Fault> {
                if suspects.is_empty() {
                    return Ok(Vec::new());
                }
                let candidates = Vec::from_iter(suspects.iter().map(|&(_, play)| play));
                let ban = |objection: Objection| (suspects[objection.index].0, objection.reason);
                Ok(stacked.rule.forbid(scene, &candidates)?.into_iter().map(ban).collect())
            };
            // Another thread may be using what is known, and asking is always right.
            bans.extend(match stacked.known_bans.as_ref().and_then(|known| known.try_lock().ok()) {
                Some(mut known) => known.bans(engine.topology(), scene, &suspects, ask)?,
                None => ask(&suspects)?,
            });
        }
        bans.sort_by_key(|(banned, _)| *banned);
        bans.dedup_by_key(|(banned, _)| *banned);
        Ok(bans)
    }

    /// Whether any rule might forbid this one move.
    #[inline]
    pub(super) fn must_be_asked(&self, engine: &Engine, position: &Position, action: Action) -> bool {
        self.forbidding(position).any(|(index, _)| self.suspect(engine, position, index, action).is_some())
    }

    /// Whether any does.
    pub(super) fn forbids(
        &self,
        engine: &Engine,
        position: &Position,
        action: Action,
    ) -> Result<bool, Fault> {
        for (index, stacked) in self.forbidding(position) {
            if let Some(play) = self.suspect(engine, position, index, action)
                && !stacked.rule.forbid(self.scene(position, index), &[play])?.is_empty()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The move as the rule with this index sees it, if that rule might forbid it.
    #[inline]
    fn suspect(&self, engine: &Engine, position: &Position, rule: usize, action: Action) -> Option<Play> {
        let play = self.as_seen_by(rule, engine, position, action)?;
        self.rules[rule].declared.forbids.fires(engine.lines(), position, play).then_some(play)
    }
}
