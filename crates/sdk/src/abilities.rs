//! Lets `export_game!` refuse a game that has an ability which it does not export.
//!
//! A module's exports cannot depend on which traits a type has, so the author must list them. A game that
//! left out `Secrets` would build, and show every secret to everyone.

use std::marker::PhantomData;

use crate::{Chance, Secrets};

/// `Probe::<G>::HAS_CHANCE` finds the constant of `Probe` itself if `G` has the trait, and otherwise falls
/// back on that of [`Lacking`].
pub struct Probe<G>(PhantomData<G>);

impl<G: Chance> Probe<G> {
    pub const HAS_CHANCE: bool = true;
}

impl<G: Secrets> Probe<G> {
    pub const HAS_SECRETS: bool = true;
}

pub trait Lacking {
    const HAS_CHANCE: bool = false;
    const HAS_SECRETS: bool = false;
}

impl<G> Lacking for Probe<G> {}

/// What may follow the game in `export_game!`.
pub enum Ability {
    Chance,
    Secrets,
}

/// Panics, and so stops the build, unless the game's abilities are those that are `listed`.
pub const fn require_listed(has_chance: bool, has_secrets: bool, mut listed: &[Ability]) {
    let mut lists_chance = false;
    let mut lists_secrets = false;
    while let [ability, rest @ ..] = listed {
        match ability {
            Ability::Chance => lists_chance = true,
            Ability::Secrets => lists_secrets = true,
        }
        listed = rest;
    }
    assert!(
        lists_chance || !has_chance,
        "this game implements `Chance`, so add `, Chance` to `export_game!`"
    );
    assert!(
        lists_secrets || !has_secrets,
        "this game implements `Secrets`, so add `, Secrets` to `export_game!`"
    );
    assert!(has_chance || !lists_chance, "`export_game!` lists `Chance`, which this game does not implement");
    assert!(
        has_secrets || !lists_secrets,
        "`export_game!` lists `Secrets`, which this game does not implement"
    );
}
