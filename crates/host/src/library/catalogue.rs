//! The list of games as people browse it: under headings, filtered and searched.

use std::collections::HashSet;

use noughts_core::text::capital;

pub use super::facts::Facts;
pub use super::listing::ListedGame;
use super::listing::Origin;
use super::lookup::plain_name;
pub use super::versions::PluginVersion;

/// The families of the bundled games, in the order in which they are shown.
pub const FAMILIES: [&str; 10] = [
    "noughts and crosses",
    "bigger boards",
    "five in a row",
    "drop games",
    "moving marks",
    "morris",
    "push and turn",
    "special pieces",
    "cubes and hexagons",
    "dice and secrets",
];

/// How many games a beginner is shown first.
const STARTERS: usize = 5;
/// The number of players that a plugin's game is taken to have.
const USUAL_PLAYERS: u64 = 2;

/// What a game is listed under. Headings are shown in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Heading {
    /// Every preset, whatever its family.
    Presets,
    /// The user's files that name no family.
    Yours,
    /// A family that is none of [`FAMILIES`], as a title.
    OwnFamily(String),
    /// An index into [`FAMILIES`].
    Family(usize),
    /// Bundled files that name no family.
    Others,
}

impl Heading {
    /// What to show.
    pub fn title(&self) -> String {
        match self {
            Heading::Presets => "Presets".into(),
            Heading::Yours => "Yours".into(),
            Heading::OwnFamily(title) => title.clone(),
            Heading::Family(index) => capital(FAMILIES[*index]),
            Heading::Others => "Other games".into(),
        }
    }
}

/// Which games are wanted. A game that does not state its age or its length passes no limit on that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Exactly this many play.
    pub players: Option<u64>,
    /// It suits someone of this age.
    pub age: Option<u64>,
    /// It takes no longer than this.
    pub minutes: Option<u64>,
}

impl Filter {
    /// Whether a game is wanted.
    pub fn passes(&self, game: &ListedGame) -> bool {
        let is_within = |stated: Option<u64>, limit: Option<u64>| {
            limit.is_none_or(|limit| stated.is_some_and(|stated| stated <= limit))
        };
        self.players.is_none_or(|players| players == game.players())
            && is_within(game.facts.age, self.age)
            && is_within(game.facts.minutes, self.minutes)
    }
}

impl ListedGame {
    /// What it is listed under.
    pub fn heading(&self) -> Heading {
        match (&self.listing.origin, &self.facts.family) {
            (Origin::Preset, _) => Heading::Presets,
            (Origin::User(_), None) => Heading::Yours,
            (Origin::Bundled, None) => Heading::Others,
            (_, Some(family)) => {
                let known = FAMILIES.iter().position(|known| known.eq_ignore_ascii_case(family));
                known.map_or_else(|| Heading::OwnFamily(capital(family)), Heading::Family)
            }
        }
    }

    /// How many play, as far as that can be told.
    pub fn players(&self) -> u64 {
        self.facts.players.unwrap_or(USUAL_PLAYERS)
    }

    /// Lower is simpler: for younger players, then with fewer rules, then shorter.
    fn difficulty(&self) -> (u64, usize, u64) {
        let facts = &self.facts;
        (facts.age.unwrap_or(u64::MAX), facts.rule_count, facts.minutes.unwrap_or(u64::MAX))
    }

    /// Lower is better: one of its names, a part of its own, a part of an alias, then what is said of it.
    fn relevance(&self, wanted: &str) -> Option<usize> {
        let listing = &self.listing;
        let own_names = [&listing.name, &listing.title].map(|name| plain_name(name));
        let aliases = Vec::from_iter(listing.aliases.iter().map(|alias| plain_name(alias)));
        let tests = [
            own_names.iter().chain(&aliases).any(|name| name == wanted),
            own_names.iter().any(|name| name.contains(wanted)),
            aliases.iter().any(|name| name.contains(wanted)),
            self.facts.family.as_ref().is_some_and(|family| plain_name(family).contains(wanted)),
            plain_name(&listing.summary).contains(wanted),
        ];
        tests.iter().position(|&passed| passed)
    }
}

/// The games under each heading: people's own by title, then the bundled ones, simplest first.
pub fn by_heading<'a>(
    games: impl IntoIterator<Item = &'a ListedGame>,
) -> Vec<(Heading, Vec<&'a ListedGame>)> {
    let mut games: Vec<&ListedGame> = games.into_iter().collect();
    games.sort_by_cached_key(|game| {
        let difficulty = (game.listing.origin == Origin::Bundled).then(|| game.difficulty());
        (game.heading(), difficulty, plain_name(&game.listing.title))
    });
    let groups = games.chunk_by(|one, other| one.heading() == other.heading());
    groups.map(|group| (group[0].heading(), group.to_vec())).collect()
}

/// A handful of the simplest bundled games, simplest first. No two are of one family.
pub fn starters(games: &[ListedGame]) -> Vec<&ListedGame> {
    let mut bundled: Vec<&ListedGame> =
        games.iter().filter(|game| game.listing.origin == Origin::Bundled).collect();
    bundled.sort_by_key(|game| game.difficulty());
    let mut families = HashSet::new();
    bundled.retain(|game| game.players() == USUAL_PLAYERS && families.insert(&game.facts.family));
    bundled.truncate(STARTERS);
    bundled
}

/// The games that some words find, the best match first.
pub fn search<'a>(games: impl IntoIterator<Item = &'a ListedGame>, words: &str) -> Vec<&'a ListedGame> {
    let wanted = plain_name(words);
    let ranked = games.into_iter().filter_map(|game| Some((game.relevance(&wanted)?, game)));
    let mut found: Vec<(usize, &ListedGame)> = ranked.collect();
    found.sort_by_key(|(relevance, game)| {
        (*relevance, game.listing.origin == Origin::Bundled, game.difficulty())
    });
    found.into_iter().map(|(_, game)| game).collect()
}
