//! The rulesets that `--vary` asks for.

use std::str::FromStr;

use anyhow::{Context as _, bail, ensure};
use noughts_core::text::{clean, excerpt};
use noughts_core::{Game, Mark};
use noughts_host::{AnyRules, Variant};

use crate::Context;
use crate::flags::VariantArgs;

/// With more than this, none would get games enough.
const MOST_DESIGNS: usize = 32;

/// A key, and the values to try for it.
#[derive(Clone)]
pub(super) struct Choices {
    key: String,
    values: Vec<String>,
}

impl FromStr for Choices {
    type Err = String;

    fn from_str(text: &str) -> Result<Choices, String> {
        let advice = || "write a key and its values, as in line.length=3,4,5".to_owned();
        let (key, values) = text.split_once('=').ok_or_else(advice)?;
        let mut choices = Choices { key: key.trim().into(), values: Vec::new() };
        for value in split_values(values).into_iter().map(str::trim).filter(|value| !value.is_empty()) {
            if choices.values.iter().all(|earlier| earlier != value) {
                choices.values.push(value.into());
            }
        }
        if choices.key.is_empty() || choices.values.is_empty() { Err(advice()) } else { Ok(choices) }
    }
}

/// Splits at the commas that are in no list, table or quotation.
fn split_values(text: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let mut quote = None;
    let is_divider = |sign: char| {
        match (quote, sign) {
            (Some(open), _) if open == sign => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(sign),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            (None, _) => return sign == ',' && depth == 0,
        }
        false
    };
    text.split(is_divider).collect()
}

/// One ruleset to assess.
pub(super) struct Design {
    /// Each key that varies, and its value here as it was typed.
    pub(super) settings: Vec<(String, String)>,
    pub(super) variant: Variant,
    pub(super) game: Game<AnyRules>,
}

impl Design {
    /// What sets it apart from the others, or else its name.
    pub(super) fn label(&self) -> String {
        if self.settings.is_empty() {
            self.variant.name().into()
        } else {
            clean(&assignments(&self.settings).join(" "))
        }
    }
}

fn assignments(settings: &[(String, String)]) -> Vec<String> {
    settings.iter().map(|(key, value)| format!("{key}={value}")).collect()
}

/// Every combination of the choices that makes a game. One that does not is left out with a warning,
/// but a value that makes none at all is a mistake.
pub(super) fn load(base: &VariantArgs, varied: &[Choices], context: &Context) -> anyhow::Result<Vec<Design>> {
    if varied.is_empty() {
        let variant = base.load(context)?;
        return Ok(vec![Design { settings: Vec::new(), game: variant.game(Mark::X)?, variant }]);
    }
    let mut designs = Vec::new();
    let mut failures = Vec::new();
    for settings in combinations(varied)? {
        match load_one(base, &settings, context) {
            Ok((variant, game)) => designs.push(Design { settings, variant, game }),
            Err(error) => failures.push((settings, error)),
        }
    }
    for (settings, error) in failures {
        let label = assignments(&settings).join(" ");
        let is_used = |setting| designs.iter().any(|design| design.settings.contains(setting));
        if !settings.iter().all(is_used) {
            return Err(error).with_context(|| format!("in the design {label}"));
        }
        let cause = error.to_string();
        warn!("warning: {label} is left out: {}", cause.lines().next().unwrap_or_default());
    }
    Ok(designs)
}

fn load_one(
    base: &VariantArgs,
    settings: &[(String, String)],
    context: &Context,
) -> anyhow::Result<(Variant, Game<AnyRules>)> {
    let all = [base.set.assignments.clone(), assignments(settings)].concat();
    let variant = context.library.load(&base.variant, &all)?;
    crate::output::warn_of(variant.notices());
    let game = variant.game(Mark::X)?;
    game.require_listable()?;
    Ok((variant, game))
}

fn combinations(varied: &[Choices]) -> anyhow::Result<Vec<Vec<(String, String)>>> {
    let mut combinations = vec![Vec::new()];
    for (index, Choices { key, values }) in varied.iter().enumerate() {
        if varied[..index].iter().any(|earlier| earlier.key == *key) {
            bail!("{} is varied twice; give all its values to one --vary", excerpt(key));
        }
        ensure!(
            combinations.len() * values.len() <= MOST_DESIGNS,
            "that makes more than {MOST_DESIGNS} designs; vary fewer keys or values"
        );
        let with_each_value = |earlier: &Vec<(String, String)>| {
            Vec::from_iter(
                values.iter().map(|value| [&earlier[..], &[(key.clone(), value.clone())]].concat()),
            )
        };
        combinations = combinations.iter().flat_map(with_each_value).collect();
    }
    Ok(combinations)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_inside_a_value_divides_nothing() {
        let choices: Choices = "key = [4, 4], 5x5,{ X = ['a1', 'b,2'] },\"a,b\",5x5,".parse().unwrap();
        assert_eq!(choices.key, "key");
        assert_eq!(choices.values, ["[4, 4]", "5x5", "{ X = ['a1', 'b,2'] }", "\"a,b\""]);
    }
}
