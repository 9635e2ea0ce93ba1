use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use noughts_core::grid::{Grid, HouseRule};
use noughts_core::{DrawRules, Game, MAX_SEATS, Mark, Rules, Seat, SeriesRules};
use serde_json::Value;

use crate::any_rules::Either;
use crate::error::Error;
use crate::plugin::{Chosen, PluginGame, PluginRule, Words};
use crate::ruleset::keys::{KEYS, Scope};
use crate::{AnyRules, Frozen};

/// What plays the game.
pub(crate) enum Engine {
    Grid(Box<Grid>, Vec<Chosen>),
    Plugin(Chosen),
}

/// What is allowed at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRules {
    /// Moves may be taken back.
    pub takebacks: bool,
    /// Players may ask for hints.
    pub hints: bool,
    /// The time for each move.
    pub move_time: Option<Duration>,
    /// The time for all of a player's moves.
    pub game_time: Option<Duration>,
}

/// A checked ruleset, ready to play.
pub struct Variant {
    frozen: Frozen,
    engine: Engine,
    /// The rules with X moving first.
    usual: Arc<AnyRules>,
    /// The rules with each other mark moving first, made when first needed.
    rotated: [OnceLock<Result<Arc<AnyRules>, Error>>; MAX_SEATS - 1],
    /// What each plugin says, in order.
    pub(crate) words: Vec<Words>,
    pub(crate) base: Option<Box<Variant>>,
    notices: Vec<String>,
    pub(crate) is_preset: bool,
}

impl Variant {
    pub(crate) fn new(frozen: Frozen, engine: Engine, base: Option<Variant>) -> Result<Variant, Error> {
        let (rules, words) = engine.start(&frozen, Mark::ALL)?;
        let (usual, base) = (Arc::new(rules), base.map(Box::new));
        Ok(Variant {
            frozen,
            engine,
            usual,
            rotated: Default::default(),
            words,
            base,
            notices: Vec::new(),
            is_preset: false,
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
        let start = || Ok(Arc::new(self.engine.start(&self.frozen, std::array::from_fn(mark))?.0));
        match first.index() {
            0 => Ok(self.usual.clone()),
            index if index < seats => self.rotated[index - 1].get_or_init(start).clone(),
            _ => Err(Error::Unavailable(format!("nobody plays {first} in a game for {seats}"))),
        }
    }

    /// A new game that `first` opens.
    pub fn game(&self, first: Mark) -> Result<Game<AnyRules>, Error> {
        Ok(Game::new(self.rules_opened_by(first)?, self.draw_rules())?)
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
    pub(crate) fn fresh_game(&self) -> Result<Game<AnyRules>, Error> {
        Ok(Game::new(Arc::new(self.engine.start(&self.frozen, Mark::ALL)?.0), self.draw_rules())?)
    }

    /// The `end.repetitions` and `end.move_limit` keys.
    pub fn draw_rules(&self) -> DrawRules {
        DrawRules { repetitions: self.number("end.repetitions"), move_limit: self.number("end.move_limit") }
    }

    /// The `series` keys.
    pub fn series_rules(&self) -> SeriesRules {
        SeriesRules {
            first: serde_json::from_value(self.frozen.value("series.first").clone()).unwrap_or_default(),
            keep_marks: self.frozen.value("series.keep_marks") == true,
            first_to: self.number("series.first_to"),
        }
    }

    /// The `table` keys.
    pub fn table_rules(&self) -> TableRules {
        let time = |key| self.number(key).map(|seconds| Duration::from_secs(seconds.into()));
        TableRules {
            takebacks: self.frozen.value("table.takebacks") == true,
            hints: self.frozen.value("table.hints") == true,
            move_time: time("table.move_seconds"),
            game_time: time("table.game_seconds"),
        }
    }

    fn number(&self, key: &str) -> Option<u32> {
        self.frozen.value(key).as_u64()?.try_into().ok()
    }

    pub(crate) fn plugins(&self) -> &[Chosen] {
        match &self.engine {
            Engine::Grid(_, house_rules) => house_rules,
            Engine::Plugin(game) => std::slice::from_ref(game),
        }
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

impl Engine {
    fn start(&self, frozen: &Frozen, marks: [Mark; MAX_SEATS]) -> Result<(AnyRules, Vec<Words>), Error> {
        match self {
            Engine::Plugin(chosen) => {
                let game = PluginGame::new(chosen, marks)?;
                let words = vec![game.words.clone()];
                Ok((AnyRules(Either::Plugin(game)), words))
            }
            Engine::Grid(grid, chosen) => {
                let told = KEYS
                    .iter()
                    .filter(|key| !chosen.is_empty() && matches!(key.scope, Scope::Grid | Scope::Table));
                let keys: serde_json::Map<String, Value> =
                    told.map(|key| (key.name.into(), frozen.value(key.name).clone())).collect();
                let (mut house_rules, mut all_words) = (Vec::<Arc<dyn HouseRule>>::new(), Vec::new());
                for chosen in chosen {
                    let (rule, words) = PluginRule::new(chosen, grid, &keys, marks)?;
                    house_rules.push(Arc::new(rule));
                    all_words.push(words);
                }
                Ok((
                    AnyRules(Either::Grid(
                        grid.clone().starting_with(marks[0]).with_house_rules(house_rules),
                    )),
                    all_words,
                ))
            }
        }
    }
}
