//! Reading a file of the corpus.

use noughts_core::Mark;

use super::digest::COLUMNS;

pub(super) struct Ruleset<'a> {
    pub(super) name: &'a str,
    /// Empty for a bundled variant.
    pub(super) toml: String,
    pub(super) terms: &'a str,
    pub(super) games: Vec<PlayedGame<'a>>,
}

pub(super) struct PlayedGame<'a> {
    pub(super) first: Mark,
    pub(super) steps: Vec<Step<'a>>,
}

pub(super) struct Step<'a> {
    /// Its line in the file, from 1.
    pub(super) line: usize,
    /// The move that led here. The first step has none.
    pub(super) played: Option<&'a str>,
    pub(super) columns: Vec<&'a str>,
}

pub(super) fn parse(text: &str) -> Vec<Ruleset<'_>> {
    let mut rulesets = Vec::new();
    for (content, line) in text.lines().zip(1..) {
        let (word, rest) = content.split_once(' ').unwrap_or_else(|| panic!("line {line} is cut short"));
        if word == "ruleset" {
            rulesets.push(Ruleset { name: rest, toml: String::new(), terms: "", games: Vec::new() });
            continue;
        }
        let ruleset = rulesets.last_mut().unwrap();
        match word {
            "|" => ruleset.toml += &format!("{rest}\n"),
            "terms" => ruleset.terms = rest,
            "game" => ruleset.games.push(PlayedGame { first: rest.parse().unwrap(), steps: Vec::new() }),
            _ => {
                let played = (word != "start").then_some(word);
                let columns: Vec<&str> = rest.split(' ').collect();
                assert_eq!(columns.len(), COLUMNS.len(), "the columns of line {line}");
                ruleset.games.last_mut().unwrap().steps.push(Step { line, played, columns });
            }
        }
    }
    rulesets
}
