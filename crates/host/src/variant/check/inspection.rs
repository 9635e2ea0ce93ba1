//! Looking closely at one position: its picture, and the names and gestures of its moves.

use std::collections::HashMap;

use noughts_core::listing::Listing;
use noughts_core::{Fault, Game, Move, MoveError, Offer, Pick, Rules, Seat, View};

use super::games::Checker;
use crate::variant::AnyRules;

/// Moves whose names are read back, in each position inspected.
const SAMPLE: usize = 12;

impl Checker<'_> {
    pub(super) fn inspect(&mut self, game: &Game<AnyRules>) -> Result<(), Fault> {
        let view = game.view()?;
        let moves = game.moves();
        if !self.variant.plugins().is_empty() {
            game.picture()?;
        }
        if game.has_secrets() {
            for viewer in Seat::all(game.rules().seats()).map(Some).chain([None]) {
                game.picture_for(viewer)?;
            }
        }
        let describe =
            |legal| self.has_time().then(|| game.rules().offer(game.position(), legal)).transpose();
        let listing = match moves.is_empty() {
            true => Listing::default(),
            false => Listing::of(game.rules(), game.position(), describe)?,
        };
        let offers = listing.offers;
        self.effort += moves.len() + view.cells.len() / 4;
        let mut by_name: HashMap<String, Move> = HashMap::new();
        for (offer, &legal) in offers.iter().zip(&moves) {
            if by_name.insert(offer.name.to_lowercase(), legal).is_some() {
                return Err(
                    self.complaint("describe", &format!("two moves are both called `{}`", offer.name))
                );
            }
        }
        // Nobody has to click on the outcome of a roll.
        if !game.is_roll_next() {
            self.inspect_gestures(&view, &offers)?;
        }
        // Without every name, there is no telling what `parse` should refuse.
        if moves.is_empty() || listing.is_cut_short {
            return Ok(());
        }
        let legal = self.random.choose_multiple(offers.iter().map(|offer| offer.name.clone()), SAMPLE);
        let elsewhere = self.random.choose_multiple(self.names.iter().take(500).cloned(), SAMPLE / 3);
        for name in legal
            .iter()
            .map(String::as_str)
            .chain(elsewhere.iter().map(String::as_str))
            .chain(["", "zz99", "é?"])
        {
            if !self.has_time() {
                break;
            }
            self.tried = Some(name.to_owned()).filter(|name| !name.is_empty());
            let cause = match (game.parse(name), by_name.get(&name.to_lowercase())) {
                (Err(MoveError::Fault(fault)), _) => return Err(fault),
                (Ok(parsed), Some(&listed)) if parsed != listed => {
                    format!("`{name}` reads back as another move")
                }
                (Err(MoveError::Illegal(reason)), Some(_)) => {
                    format!("the listed move `{name}` is refused: {reason}")
                }
                (Ok(_), None) if game.rules().engine().is_none() && !self.names.contains(name) => {
                    format!("it accepts `{name}`, which names no move")
                }
                (Ok(parsed), None) if game.rules().lists_every_move() && !moves.contains(&parsed) => {
                    format!("it accepts the unlisted move `{name}`")
                }
                _ => continue,
            };
            return Err(self.complaint("parse", &cause));
        }
        self.tried = None;
        self.names.extend(legal);
        Ok(())
    }

    fn inspect_gestures(&self, view: &View, offers: &[Offer]) -> Result<(), Fault> {
        let mut gestures: HashMap<&[Pick], &str> = HashMap::new();
        for offer in offers {
            let is_outside = |pick: &&Pick| matches!(pick, Pick::Cell(name) if view.locate(name).is_none());
            if let Some(Pick::Cell(name)) = offer.gestures.iter().flatten().find(is_outside) {
                return Err(self.complaint(
                    "describe",
                    &format!("`{}` picks the cell `{name}`, which is out of range", offer.name),
                ));
            }
            if offer.gestures.is_empty() {
                return Err(self.complaint(
                    "describe",
                    &format!("`{}` has no gesture, so nobody could click it", offer.name),
                ));
            }
            gestures.extend(offer.gestures.iter().map(|picks| (&picks[..], &*offer.name)));
        }
        for offer in offers {
            let beginnings =
                offer.gestures.iter().flat_map(|picks| (1..=picks.len()).map(|length| &picks[..length]));
            if let Some(other) =
                beginnings.filter_map(|picks| gestures.get(picks)).find(|other| **other != offer.name)
            {
                return Err(self.complaint(
                    "describe",
                    &format!("the clicks for `{}` would make `{other}` first", offer.name),
                ));
            }
        }
        Ok(())
    }
}
