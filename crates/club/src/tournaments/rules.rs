//! The rules of an event, which are frozen when it is made.

use std::sync::Arc;

use noughts_core::Rules;
use noughts_core::text::counted;
use noughts_host::{Player, Record, Sitting, Variant, sha256};
use noughts_tournament::{Decider, Format, Settings};

use super::TournamentPlan;
use crate::games::{nameless_record, parse_record};
use crate::{Error, revision_of};

const MOST_RULESETS: usize = 20;

pub(super) struct Ruleset {
    /// Of a game that has no moves yet.
    pub(super) record: Record,
    pub(super) revision: String,
}

pub(super) struct TournamentRules {
    /// Those of the rounds, and then the decider's if it has any.
    rulesets: Vec<Ruleset>,
    for_rounds: usize,
}

impl TournamentRules {
    /// The text to store.
    pub(super) fn unplayed_games(variants: &[Arc<Variant>]) -> Result<String, Error> {
        let mut records = Vec::new();
        for variant in variants {
            let nobody = Player { name: String::new(), level: None };
            let sitting = Sitting::new(variant.clone(), vec![nobody; 2], 0, None)?;
            sitting.game().require_listable()?;
            // Rules that cannot draw their first position would get no table.
            sitting.game().picture()?;
            records.push(nameless_record(&sitting));
        }
        Ok(serde_json::to_string(&records)?)
    }

    pub(super) fn parse(stored: &str, settings: &Settings) -> Result<TournamentRules, Error> {
        let mut rulesets = Vec::new();
        for text in serde_json::from_str::<Vec<String>>(stored)? {
            let record = parse_record(&text)?;
            rulesets.push(Ruleset { revision: revision_of(&record.rules), record });
        }
        let for_decider = usize::from(settings.decider == Some(Decider::OtherRules));
        match rulesets.len().saturating_sub(for_decider) {
            0 => Err(Error::storage("an event has lost its rules")),
            for_rounds => Ok(TournamentRules { rulesets, for_rounds }),
        }
    }

    pub(super) fn all(&self) -> &[Ruleset] {
        &self.rulesets
    }

    pub(super) fn of_game(&self, round: u32, is_deciders: bool) -> &Ruleset {
        let of_round = round.saturating_sub(1) as usize % self.for_rounds;
        &self.rulesets[if is_deciders { self.for_rounds } else { of_round }]
    }

    /// A digest of them all: what a person agrees to on entering.
    pub(super) fn revision(&self) -> String {
        let revisions: String = self.rulesets.iter().map(|rules| rules.revision.as_str()).collect();
        sha256(revisions.as_bytes())
    }
}

/// The plan's rules, with the decider's last.
pub(super) fn load_all(
    plan: &TournamentPlan,
    load: impl Fn(&str) -> Result<Arc<Variant>, Error>,
) -> Result<Vec<Arc<Variant>>, Error> {
    let refuse = |reason: &str| Err(Error::Refused(reason.into()));
    let needs_decider_rules = plan.settings.decider == Some(Decider::OtherRules);
    if !(1..=MOST_RULESETS).contains(&plan.rules.len()) {
        return refuse(&format!("An event needs from 1 to {MOST_RULESETS} sets of rules."));
    }
    if plan.settings.format == Format::Arena && plan.rules.len() > 1 {
        return refuse("An arena has no rounds, so it takes one set of rules.");
    }
    if needs_decider_rules && plan.decider_rules.is_none() {
        return refuse("Say which rules the decider is played under.");
    }
    if !needs_decider_rules && plan.decider_rules.is_some() {
        return refuse("Only a knockout whose decider is other-rules takes rules for it. Leave them out.");
    }
    let names = plan.rules.iter().chain(&plan.decider_rules);
    names.map(|name| load(name).and_then(require_playable)).collect()
}

fn require_playable(variant: Arc<Variant>) -> Result<Arc<Variant>, Error> {
    let name = variant.name();
    let seats = variant.rules().seats();
    if seats != 2 {
        let players = counted(seats, "player");
        return Err(Error::Refused(format!("An event pairs two players, and {name} is for {players}.")));
    }
    if let Some(reason) = variant.ends_at_once()? {
        return Err(Error::Refused(format!("An event cannot use {name}. {reason}")));
    }
    Ok(variant)
}
