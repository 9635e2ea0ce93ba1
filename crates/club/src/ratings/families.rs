//! Which games are rated together.

use std::cell::OnceCell;
use std::collections::HashMap;

use noughts_core::text::{capital, clean};
use noughts_host::{Frozen, Library, plain_name};

pub(super) struct Families<'a> {
    library: &'a Library,
    /// The family of each of the library's games. Listing them takes a while, and is seldom needed.
    by_game: OnceCell<HashMap<String, String>>,
}

impl<'a> Families<'a> {
    pub(super) fn new(library: &'a Library) -> Families<'a> {
        Families { library, by_game: OnceCell::new() }
    }

    /// The `about.family` of the rules, or of the game that they change. Rules that were stored
    /// without one take it from the library's game of that name, or else are a family of their own.
    pub(super) fn of(&self, rules: &Frozen) -> String {
        let game = rules.base.as_deref().unwrap_or(rules);
        let stated = stated_family(rules).or_else(|| stated_family(game));
        let family = stated.or_else(|| self.in_library(&game.name)).unwrap_or(&game.name);
        capital(&clean(family).to_lowercase())
    }

    fn in_library(&self, name: &str) -> Option<&str> {
        let by_game = self.by_game.get_or_init(|| {
            let (games, _unreadable) = self.library.without_presets().list_with_facts();
            games
                .into_iter()
                .filter_map(|game| Some((plain_name(&game.listing.name), game.facts.family?)))
                .collect()
        });
        by_game.get(&plain_name(name)).map(String::as_str)
    }
}

fn stated_family(rules: &Frozen) -> Option<&str> {
    rules.value("about.family").as_str().filter(|family| !family.is_empty())
}
