//! A variant's rules in words.

use std::time::Duration;

use noughts_core::engine::Sentence;
use noughts_core::text::{counted, length_of_time};
use noughts_core::{Rules, Starter};
use serde::Serialize;

use super::about;
use super::loaded::Variant;

/// More differences in play than this are listed only if they are under half of the rules.
const MOST_DIFFERENCES: usize = 7;

/// The rules in words, ready to lay out as text, Markdown or HTML.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RulesText {
    /// What the game is called.
    pub name: String,
    /// One sentence. It may be empty.
    pub summary: String,
    /// The sections, in order. None is empty.
    pub sections: Vec<Section>,
}

/// A heading and its sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Section {
    /// Such as "How to play".
    pub heading: String,
    /// A sentence or two each.
    pub sentences: Vec<String>,
}

impl Variant {
    /// The full rules, led by the designer's own words and by what differs from the variant that
    /// these extend.
    pub fn explain(&self) -> RulesText {
        let stated = |sentences: Vec<Sentence>| {
            sentences.into_iter().filter(|sentence| !sentence.implied).map(|sentence| sentence.text).collect()
        };
        let rules = self.frozen();
        self.rules_text([
            ("Overview", about::texts(rules, "about.rules")),
            ("What is different", self.differences_in_words()),
            ("How to play", stated(self.game_sentences())),
            ("At the table", stated(self.table_sentences())),
            ("Options", self.option_sentences()),
            ("Tips", about::texts(rules, "about.tips")),
            ("About this game", about::sentences(rules)),
        ])
    }

    /// A few short sentences to read aloud to a small child. They are the whole game, so what differs
    /// from another is not said a second time.
    pub fn explain_simply(&self) -> RulesText {
        let own = self.rules().engine().into_iter().flat_map(|engine| engine.easy_sentences());
        let mut sentences: Vec<String> = Vec::new();
        for sentence in own.chain(self.words.iter().flat_map(|words| words.easy.clone())) {
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        RulesText { summary: String::new(), ..self.rules_text([("How to play", sentences)]) }
    }

    /// What [`explain`](Self::explain) says of how to play, and of the options.
    #[doc(hidden)]
    pub fn sentences_of_play(&self) -> Vec<String> {
        let stated = self.game_sentences().into_iter().filter(|sentence| !sentence.implied);
        stated.map(|sentence| sentence.text).chain(self.option_sentences()).collect()
    }

    fn rules_text<const N: usize>(&self, sections: [(&str, Vec<String>); N]) -> RulesText {
        let sections = sections.into_iter().filter(|(_, sentences)| !sentences.is_empty());
        RulesText {
            name: self.name().into(),
            summary: self.frozen().summary().into(),
            sections: sections
                .map(|(heading, sentences)| Section { heading: heading.into(), sentences })
                .collect(),
        }
    }

    /// The sentences that are true here and not in the base. They are compared as text, so
    /// whatever changes the wording of the rules shows up as a difference.
    fn differences_in_words(&self) -> Vec<String> {
        let Some(base) = &self.base else { return Vec::new() };
        let mut different = new_sentences(self.game_sentences(), &base.game_sentences());
        let stated = self.game_sentences().iter().filter(|sentence| !sentence.implied).count();
        // A long list that is most of the rules would only be the rules twice over.
        let is_another_game = different.len() > MOST_DIFFERENCES && 2 * different.len() > stated;
        if is_another_game {
            different =
                vec![format!("Much of the play differs from {}, so read all the rules.", base.name())];
        }
        different.extend(new_sentences(self.table_sentences(), &base.table_sentences()));
        let is_kept = |name: &String| self.frozen().house_rules.iter().any(|rule| rule.name == *name);
        let dropped = base.frozen().house_rules.iter().map(|rule| &rule.name).filter(|name| !is_kept(name));
        different.extend(dropped.map(|name| format!("The house rule {name} does not apply.")));
        if !different.is_empty() && !is_another_game {
            different.push(format!("Everything else follows the usual rules of {}.", base.name()));
        }
        different
    }

    fn game_sentences(&self) -> Vec<Sentence> {
        let mut sentences = self.rules().engine().map(|engine| engine.sentences()).unwrap_or_default();
        sentences.extend(self.words.iter().flat_map(|words| &words.rules).map(Sentence::stated));
        let draws = self.draw_rules();
        let unaided =
            if self.rules().can_repeat() && self.has_chance() { " with no roll between" } else { "" };
        let repetition = match draws.repetitions {
            Some(2) => format!("If the same position comes up twice{unaided}, it is a draw."),
            Some(times) => {
                format!(
                    "If the same position comes up {}{unaided}, it is a draw.",
                    counted(times as usize, "time")
                )
            }
            None => "A position may come up any number of times.".into(),
        };
        sentences.push(Sentence { text: repetition, implied: !self.rules().can_repeat() });
        let limit = draws
            .move_limit
            .map(|moves| format!("After {} with no result, it is a draw.", counted(moves as usize, "move")));
        sentences.push(Sentence::either(limit, "There is no limit to the number of moves."));
        sentences
    }

    fn option_sentences(&self) -> Vec<String> {
        let declared = self
            .plugins()
            .iter()
            .flat_map(|chosen| chosen.plugin.about.options.iter().map(move |option| (chosen, option)));
        declared
            .map(|(chosen, option)| {
                format!("options.{} = {}: {}", option.name, chosen.options[&option.name], option.help)
            })
            .collect()
    }

    fn table_sentences(&self) -> Vec<Sentence> {
        let (series, table) = (self.series_rules(), self.table_rules());
        let unless = |allowed: bool, text: &str| (!allowed).then(|| text.to_owned());
        let clock = |time: Option<Duration>, what: &str| {
            Some(format!("You have {} for {what}. Whoever runs out of time loses.", length_of_time(time?)))
        };
        let whole_game = match self.increment() {
            Some(increment) => {
                format!("all your moves, and get {} more after each turn", length_of_time(increment))
            }
            None => "all your moves".into(),
        };
        let next_starter = match series.first {
            Starter::Alternate => "From game to game, take turns to start.",
            Starter::Loser => "The loser starts the next game. After a draw, the start passes on.",
            Starter::Winner => "The winner starts the next game. After a draw, the start passes on.",
            Starter::Fixed => "The same player starts every game.",
        };
        let who_is_x = if self.has_starter() { "Whoever starts is X." } else { "Whoever has seat 1 is X." };
        vec![
            Sentence { text: next_starter.into(), implied: !self.has_starter() },
            Sentence::either(
                unless(series.keep_marks, who_is_x),
                "Everyone keeps their mark from game to game.",
            ),
            Sentence::either(
                series
                    .first_to
                    .map(|wins| format!("The first to {} takes the series.", counted(wins as usize, "win"))),
                "Play as many games as you like.",
            ),
            Sentence::either(
                unless(table.takebacks, "No move may be taken back."),
                "Moves may be taken back.",
            ),
            Sentence::either(unless(table.hints, "No hints are allowed."), "Hints are allowed."),
            Sentence::either(clock(table.move_time, "each move"), "A move may take as long as you like."),
            Sentence::either(clock(table.game_time, &whole_game), "There is no clock on the whole game."),
        ]
    }
}

fn new_sentences(sentences: Vec<Sentence>, usual: &[Sentence]) -> Vec<String> {
    let is_new = |sentence: &Sentence| usual.iter().all(|other| other.text != sentence.text);
    sentences.into_iter().filter(is_new).map(|sentence| sentence.text).collect()
}

impl RulesText {
    /// The rules as Markdown, with authors' text kept as text.
    pub fn to_markdown(&self) -> String {
        let escaped = |text: &str| -> String {
            let escape = |c| "\\`*_[]<>&#|!~".contains(c).then_some('\\').into_iter().chain([c]);
            text.chars().flat_map(escape).collect()
        };
        let mut text = format!("# {}\n", escaped(&self.name));
        if !self.summary.is_empty() {
            text += &format!("\n{}\n", escaped(&self.summary));
        }
        for section in &self.sections {
            text += &format!("\n## {}\n\n", section.heading);
            text.extend(section.sentences.iter().map(|sentence| format!("- {}\n", escaped(sentence))));
        }
        text
    }
}
