//! A checked ruleset, and the games that it starts.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use noughts_core::engine::MAX_CELLS;
use noughts_core::{DrawRules, Game, MAX_SEATS, Mark, Rules, Seat, SeriesRules};
use serde_json::Value;

use super::any_rules::AnyRules;
use super::settings::{self, TableRules};
use super::source::RulesSource;
use crate::error::Error;
use crate::plugin::{Chosen, Trust, Words};
use crate::ruleset::entry::Entry;
use crate::ruleset::frozen::Frozen;
use crate::ruleset::ranges::ranges_in;

/// A checked ruleset, ready to play.
pub struct Variant {
    frozen: Frozen,
    source: RulesSource,
    /// The rules with X moving first.
    usual: Arc<AnyRules>,
    /// The rules with each other mark moving first, made when first needed.
    rotated: [OnceLock<Result<Arc<AnyRules>, Error>>; MAX_SEATS - 1],
    /// What each plugin says, in order.
    pub(crate) words: Vec<Words>,
    pub(crate) base: Option<Box<Variant>>,
    notices: Vec<String>,
    pub(crate) is_preset: bool,
    /// The `examples` of its own file.
    pub(crate) examples: Option<Entry>,
}

impl Variant {
    pub(crate) fn new(frozen: Frozen, source: RulesSource, base: Option<Variant>) -> Result<Variant, Error> {
        let (rules, words) = source.start(&frozen, Mark::ALL, Trust::AsDeclared)?;
        Ok(Variant {
            frozen,
            source,
            usual: Arc::new(rules),
            rotated: Default::default(),
            words,
            base: base.map(Box::new),
            notices: Vec::new(),
            is_preset: false,
            examples: None,
        })
    }

    pub(crate) fn with_notices(self, notices: Vec<String>) -> Variant {
        Variant { notices, ..self }
    }

    /// What the game is called.
    pub fn name(&self) -> &str {
        &self.frozen.name
    }

    /// The resolved rules, in the form that saved games and presets store.
    pub fn frozen(&self) -> &Frozen {
        &self.frozen
    }

    /// Warnings from loading, such as a clash of names. Front ends should show them.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The squares of each range and region in the rules, up to as many as the largest board has.
    #[doc(hidden)]
    pub fn ranges(&self) -> BTreeMap<String, Vec<String>> {
        let mut ranges = BTreeMap::new();
        let Some(engine) = self.rules().engine() else { return ranges };
        let mut squares = 0;
        for (entry, cells) in self.frozen.keys.iter().flat_map(|(name, value)| ranges_in(name, value, engine))
        {
            squares += cells.len();
            if squares > MAX_CELLS {
                break;
            }
            ranges.insert(entry.into(), cells.into_iter().map(|cell| engine.topology().name(cell)).collect());
        }
        ranges
    }

    /// Whether it was loaded as a group's preset.
    pub fn is_preset(&self) -> bool {
        self.is_preset
    }

    /// The rules, with X moving first.
    pub fn rules(&self) -> &AnyRules {
        &self.usual
    }

    /// The rules, with `first` moving first.
    pub fn rules_opened_by(&self, first: Mark) -> Result<Arc<AnyRules>, Error> {
        let seats = self.usual.seats();
        let mark = |index| {
            if index < seats { first.of_seat(Seat::from_index(index), seats) } else { Mark::ALL[index] }
        };
        let start = || self.start_rules(std::array::from_fn(mark), Trust::AsDeclared);
        match first.index() {
            0 => Ok(self.usual.clone()),
            index if index < seats => self.rotated[index - 1].get_or_init(start).clone(),
            _ => Err(Error::Unavailable(format!("nobody plays {first} in a game for {seats}"))),
        }
    }

    /// `marks` has the mark of each seat.
    fn start_rules(&self, marks: [Mark; MAX_SEATS], trust: Trust) -> Result<Arc<AnyRules>, Error> {
        let (rules, _words) = self.source.start(&self.frozen, marks, trust)?;
        Ok(Arc::new(rules))
    }

    /// A new game that `first` opens.
    pub fn game(&self, first: Mark) -> Result<Game<AnyRules>, Error> {
        Ok(Game::new(self.rules_opened_by(first)?, self.draw_rules())?)
    }

    /// Whether a game has any roll. Rules that cannot even start are taken to have none.
    #[doc(hidden)]
    pub fn has_chance(&self) -> bool {
        self.usual.start().is_ok_and(|start| self.usual.has_chance(&start))
    }

    /// Why the game is over before anyone has moved, if it is.
    #[doc(hidden)]
    pub fn ends_at_once(&self) -> Result<Option<String>, Error> {
        let game = self.game(Mark::X)?;
        if game.status().turn().is_some() {
            return Ok(None);
        }
        let warning = format!("The game is over before anyone has moved. {}", game.view()?.status);
        Ok(Some(warning.trim_end().into()))
    }

    /// A new game on plugin instances that nothing else has used.
    pub(crate) fn fresh_game(&self, trust: Trust) -> Result<Game<AnyRules>, Error> {
        Ok(Game::new(self.start_rules(Mark::ALL, trust)?, self.draw_rules())?)
    }

    /// The same rules, but for one option of the plugin with this index.
    pub(super) fn with_option(&self, plugin: usize, name: &str, value: &Value) -> Result<Variant, Error> {
        let mut source = self.source.clone();
        source.plugins_mut()[plugin].options.insert(name.into(), value.clone());
        Variant::new(self.frozen.clone(), source, None)
    }

    /// The `end.repetitions` and `end.move_limit` keys.
    pub fn draw_rules(&self) -> DrawRules {
        settings::draw_rules(&self.frozen)
    }

    /// The `series` keys.
    pub fn series_rules(&self) -> SeriesRules {
        settings::series_rules(&self.frozen)
    }

    /// Whether the first seat starts. Nobody does where a coin picks who moves, or all move at once.
    #[doc(hidden)]
    pub fn has_starter(&self) -> bool {
        settings::has_starter(&self.frozen)
    }

    /// The `table` keys. A game with secrets has no takebacks, since what was seen cannot be unseen.
    pub fn table_rules(&self) -> TableRules {
        let table = settings::table_rules(&self.frozen);
        TableRules { takebacks: table.takebacks && !self.usual.has_secrets(), ..table }
    }

    /// What each turn adds to the clock on the whole game, if there is one.
    pub(crate) fn increment(&self) -> Option<Duration> {
        settings::increment(&self.frozen)
    }

    pub(crate) fn plugins(&self) -> &[Chosen] {
        self.source.plugins()
    }

    /// The SHA-256 and the bytes of each plugin that [`frozen`](Self::frozen) names.
    pub fn plugin_files(&self) -> Vec<(&str, &[u8])> {
        let plugins = self.plugins().iter().chain(self.base.iter().flat_map(|base| base.plugins()));
        let mut files: Vec<_> = plugins
            .map(|chosen| &chosen.plugin.code.file)
            .map(|file| (&*file.digest, &*file.bytes))
            .collect();
        files.sort_by_key(|(digest, _)| *digest);
        files.dedup_by_key(|(digest, _)| *digest);
        files
    }

    /// The most fuel that one call to any plugin has used so far, and the limit.
    pub(crate) fn fuel(&self) -> Option<(u64, u64)> {
        let codes = self.plugins().iter().map(|chosen| &chosen.plugin.code);
        codes.map(|code| (code.most_fuel.load(Ordering::Relaxed), code.options.fuel)).max()
    }
}
