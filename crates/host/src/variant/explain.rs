//! A variant's rules in words.

use std::time::Duration;

use noughts_core::engine::Sentence;
use noughts_core::text::{counted, list};
use noughts_core::{Rules, Starter};
use serde::Serialize;
use serde_json::Value;

use super::loaded::Variant;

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
    /// The full rules, led by what differs from the variant that these extend.
    pub fn explain(&self) -> RulesText {
        let stated = |sentences: Vec<Sentence>| {
            sentences.into_iter().filter(|sentence| !sentence.implied).map(|sentence| sentence.text).collect()
        };
        let texts = |key| {
            self.frozen()
                .value(key)
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .map(String::from)
        };
        // Numbers and ranges such as "5-10" take a unit; other text brings its own.
        let ages = match self.frozen().value("about.ages") {
            Value::Number(age) => Some(format!("{age} and up")),
            other => other.as_str().map(String::from),
        };
        let time = match self.frozen().value("about.minutes") {
            Value::Number(minutes) => {
                Some(format!("{minutes} minute{}", if minutes.as_u64() == Some(1) { "" } else { "s" }))
            }
            Value::String(range) if range.ends_with(|c: char| c.is_ascii_digit()) => {
                Some(format!("{range} minutes"))
            }
            other => other.as_str().map(String::from),
        };
        let has_own_and = texts("about.practises").any(|skill| skill.contains(" and "));
        let skills = list(texts("about.practises"), if has_own_and { "as well as" } else { "and" });
        let about = [
            ages.map(|ages| format!("For ages {ages}.")),
            time.map(|time| format!("A game takes about {time}.")),
            (!skills.is_empty()).then(|| format!("It practises {skills}.")),
        ];
        self.rules_text([
            (
                "What is different",
                self.differences(|variant| [variant.game_sentences(), variant.table_sentences()].concat()),
            ),
            ("How to play", stated(self.game_sentences())),
            ("At the table", stated(self.table_sentences())),
            ("Options", self.option_sentences()),
            ("Tips", texts("about.tips").collect()),
            ("About this game", about.into_iter().flatten().collect()),
        ])
    }

    /// A few short sentences to read aloud to a small child.
    pub fn explain_simply(&self) -> RulesText {
        let easy = |variant: &Variant| -> Vec<String> {
            let own = variant.rules().engine().into_iter().flat_map(|engine| engine.easy_sentences());
            own.chain(variant.words.iter().flat_map(|words| words.easy.clone())).collect()
        };
        let mut different =
            self.differences(|variant| easy(variant).into_iter().map(Sentence::stated).collect());
        let leaves_some_out = different.len() < self.differences(Variant::game_sentences).len();
        if let Some(closing) = different.last_mut().filter(|_| leaves_some_out) {
            *closing = "The full rules have the other differences.".into();
        }
        RulesText {
            summary: String::new(),
            ..self.rules_text([("What is different", different), ("How to play", easy(self))])
        }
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
    fn differences(&self, sentences: impl Fn(&Variant) -> Vec<Sentence>) -> Vec<String> {
        let Some(base) = &self.base else { return Vec::new() };
        let usual = sentences(base);
        let is_new = |sentence: &Sentence| usual.iter().all(|other| other.text != sentence.text);
        let mut different: Vec<String> =
            sentences(self).into_iter().filter(is_new).map(|sentence| sentence.text).collect();
        let is_kept = |name: &String| self.frozen().house_rules.iter().any(|rule| rule.name == *name);
        let dropped = base.frozen().house_rules.iter().map(|rule| &rule.name).filter(|name| !is_kept(name));
        different.extend(dropped.map(|name| format!("The house rule {name} does not apply.")));
        if !different.is_empty() {
            different.push(format!("Everything else follows the usual rules of {}.", base.name()));
        }
        different
    }

    fn game_sentences(&self) -> Vec<Sentence> {
        let mut sentences = self.rules().engine().map(|engine| engine.sentences()).unwrap_or_default();
        sentences.extend(self.words.iter().flat_map(|words| &words.rules).map(Sentence::stated));
        let draws = self.draw_rules();
        let repetition = match draws.repetitions {
            Some(2) => "If the same position comes up twice, it is a draw.".into(),
            Some(times) => {
                format!("If the same position comes up {}, it is a draw.", counted(times as usize, "time"))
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
            let seconds = time?.as_secs() as usize;
            let time = if seconds.is_multiple_of(60) {
                counted(seconds / 60, "minute")
            } else {
                counted(seconds, "second")
            };
            Some(format!("You have {time} for {what}. Whoever runs out of time loses."))
        };
        vec![
            Sentence::stated(match series.first {
                Starter::Alternate => "From game to game, take turns to start.",
                Starter::Loser => "The loser starts the next game. After a draw, the start passes on.",
                Starter::Winner => "The winner starts the next game. After a draw, the start passes on.",
                Starter::Fixed => "The same player starts every game.",
            }),
            Sentence::either(
                unless(series.keep_marks, "Whoever starts is X."),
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
            Sentence::either(
                clock(table.game_time, "all your moves"),
                "There is no clock on the whole game.",
            ),
        ]
    }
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
