//! Checking a draft as a whole, which makes it a [`Variant`].

use std::sync::Arc;

use noughts_core::grid::{Grid, Problem, Spec};
use noughts_core::text::{excerpt, list};
use serde_json::{Map, Value, json};

use super::draft::{Draft, PluginSource, PluginUse};
use super::file::Entry;
use super::frozen::Frozen;
use super::keys::{KEYS, Scope, key};
use crate::error::{Diagnostic, Error, MOST_SHOWN, nearest};
use crate::library::Library;
use crate::plugin::{Chosen, Plugin, PluginKind};
use crate::variant::{Engine, Variant};

/// `mistakes` are those already found in the draft's files; more are added, to report all at once.
pub(crate) fn build(
    library: &Library,
    draft: &Draft,
    mut mistakes: Vec<Diagnostic>,
) -> Result<Variant, Error> {
    let grid = match &draft.plugin {
        Some(plugin) => {
            mistakes.extend(grid_keys_beside_plugin(draft, plugin));
            None
        }
        None => check_grid(draft, &mut mistakes),
    };
    sort_for_reading(&mut mistakes);
    let mut load = |used: &PluginUse, kind| match load_plugin(library, used, kind) {
        Ok(plugin) => Ok(Some(choose_options(plugin, used, draft, &mut mistakes))),
        Err(shortage @ Error::Unavailable(_)) => Err(shortage),
        Err(error) => {
            let placed = |mistake: Diagnostic| mistake.at(used.place.clone());
            mistakes.extend(error.into_diagnostics().into_iter().map(placed));
            Ok(None)
        }
    };
    let game = draft.plugin.as_ref().map(|used| load(used, PluginKind::Game)).transpose()?;
    let house_rules: Vec<Option<Chosen>> =
        draft.house_rules.iter().map(|used| load(used, PluginKind::HouseRule)).collect::<Result<_, _>>()?;
    if let Some(plugins) =
        game.iter().chain(&house_rules).map(Option::as_ref).collect::<Option<Vec<&Chosen>>>()
    {
        mistakes.extend(draft.options().filter_map(|option| unknown_option(option, &plugins)));
    }
    let engine = match (game.flatten(), grid) {
        (Some(game), _) if mistakes.is_empty() => Engine::Plugin(game),
        (None, Some(grid)) if mistakes.is_empty() => {
            Engine::Grid(Box::new(grid), house_rules.into_iter().flatten().collect())
        }
        _ => return Err(Error::Invalid(mistakes)),
    };
    let base = match draft.base.as_ref().map(|base| build(library, base, Vec::new())) {
        Some(Err(shortage @ Error::Unavailable(_))) => return Err(shortage),
        // A parent need not be playable by itself; then there is nothing to compare with.
        built => built.and_then(Result::ok),
    };
    let mut variant = Variant::new(freeze(draft, &engine, base.as_ref()), engine, base)?;
    variant.is_preset = draft.is_preset;
    Ok(variant)
}

/// File by file, as they were first mentioned, and from top to bottom within each.
fn sort_for_reading(mistakes: &mut [Diagnostic]) {
    let mut files = Vec::new();
    mistakes.sort_by_cached_key(|mistake| {
        let file = mistake.place.as_ref().map(|place| Arc::as_ptr(&place.source));
        if !files.contains(&file) {
            files.push(file);
        }
        (files.iter().position(|&other| other == file), mistake.place.as_ref().map(|place| place.span.start))
    });
}

fn freeze(draft: &Draft, engine: &Engine, base: Option<&Variant>) -> Frozen {
    let set =
        KEYS.iter().map(|key| (key, draft.value(key.name))).filter(|(key, value)| **value != key.default);
    let (plugin, house_rules) = match engine {
        Engine::Plugin(game) => (Some(game.stamp()), Vec::new()),
        Engine::Grid(_, rules) => (None, rules.iter().map(Chosen::stamp).collect()),
    };
    Frozen {
        name: draft.name.clone(),
        keys: set
            .map(|(key, value)| {
                (key.name.into(), if value.is_null() { json!("none") } else { value.clone() })
            })
            .collect(),
        plugin,
        house_rules,
        base: base.map(|base| Box::new(base.frozen().clone())),
    }
}

fn grid_keys_beside_plugin(draft: &Draft, plugin: &PluginUse) -> Vec<Diagnostic> {
    let is_grid_key = |entry: &&Entry| {
        key(&entry.key).is_some_and(|key| key.scope == Scope::Grid) && !entry.value.is_null()
    };
    let grid_keys = draft.entries.iter().filter(is_grid_key).map(|entry| (entry.key.as_str(), &entry.place));
    let house_rules = draft.house_rules.first().map(|rule| ("house_rules", &rule.place));
    let clash = |(name, place): (&str, &Option<_>)| {
        let help =
            "a plugin supplies the whole game; remove one of the two, or set the plugin's own [options]";
        Diagnostic::new(format!("`plugin` cannot be combined with `{name}`"), help)
            .at(place.clone().or(plugin.place.clone()))
            .about(name)
    };
    grid_keys.chain(house_rules).map(clash).collect()
}

fn check_grid(draft: &Draft, mistakes: &mut Vec<Diagnostic>) -> Option<Grid> {
    let mut nested = json!({});
    for entry in draft.entries.iter().filter(|entry| !entry.value.is_null()) {
        if let Some((section, name)) = entry.key.split_once('.') {
            nested[section][name] = if entry.key == "board.size" && entry.value.is_string() {
                json!([])
            } else {
                entry.value.clone()
            };
        }
    }
    let spec: Spec = serde_json::from_value(nested)
        .map_err(|cause| mistakes.push(Diagnostic::new(cause.to_string(), "")))
        .ok()?;
    if let Some(rule) = draft.house_rules.first().filter(|_| spec.board.size.is_empty()) {
        let message = "`house_rules` cannot be combined with an unbounded `board.size`";
        mistakes.push(
            Diagnostic::new(message, "house rules see the whole board, so give it a size")
                .at(rule.place.clone())
                .about("house_rules"),
        );
    }
    let problems = match Grid::new(spec) {
        Ok(grid) => return Some(grid),
        Err(problems) => problems,
    };
    // A key that could not be read fell back to another value; what follows from that is noise.
    let unread: Vec<String> = mistakes.iter().filter_map(|mistake| mistake.key.clone()).collect();
    let is_real =
        |problem: &&Problem| problem.keys.iter().all(|key| !unread.iter().any(|unread| unread == key));
    for (index, problem) in problems.iter().filter(is_real).enumerate() {
        mistakes.push(place_problem(problem, draft, index < MOST_SHOWN));
    }
    None
}

/// Points at the file that brought the keys together, and in it at the likeliest culprit.
fn place_problem(problem: &Problem, draft: &Draft, is_shown: bool) -> Diagnostic {
    let source = |entry: &Entry| entry.place.as_ref().map(|place| Arc::as_ptr(&place.source));
    let newest = draft.entries.iter().rfind(|entry| problem.keys.contains(&entry.key.as_str()));
    let involved = problem.keys.iter().filter_map(|key| draft.get(key));
    let culprit = involved
        .into_iter()
        .find(|entry| problem.item.is_some() || Some(source(entry)) == newest.map(source));
    // Finding an item means searching its list, so those of thousands that are only counted get no place.
    let place = culprit.filter(|_| is_shown).and_then(|entry| match &problem.item {
        Some(item) => entry.place_of(item),
        None => entry.place.clone(),
    });
    Diagnostic::new(&problem.message, &problem.help)
        .at(place)
        .about(culprit.map_or(problem.keys[0], |entry| &entry.key))
}

/// `Unavailable` here means that this machine cannot run the plugin, which is no mistake in any file.
pub(crate) fn load_plugin(
    library: &Library,
    used: &PluginUse,
    kind: PluginKind,
) -> Result<Arc<Plugin>, Error> {
    let file = match &used.source {
        PluginSource::File(location) => {
            location.read_plugin().map_err(|unread| Error::Invalid(unread.into_diagnostics()))?
        }
        PluginSource::Loaded(file) => file.clone(),
    };
    let plugin = library.sandbox.load(&file)?;
    let (is, key) = match plugin.kind() {
        actual if actual == kind => return Ok(plugin),
        PluginKind::Game => ("a whole game, not a house rule", "plugin"),
        PluginKind::HouseRule => ("a house rule, not a whole game", "house_rules"),
    };
    Err(Diagnostic::new(
        format!("the plugin {} is {is}", plugin.about.name),
        format!("name it in `{key}` instead"),
    )
    .into())
}

/// The defaults, then the options given with the plugin, then those of `[options]`.
fn choose_options(
    plugin: Arc<Plugin>,
    used: &PluginUse,
    draft: &Draft,
    mistakes: &mut Vec<Diagnostic>,
) -> Chosen {
    let mut options = Map::new();
    for declared in &plugin.about.options {
        let path = format!("options.{}", declared.name);
        let given = draft.get(&path).or_else(|| used.options.iter().find(|entry| entry.key == path));
        let value = match given.map(|entry| (entry, entry.read_as(&declared.kind, &declared.default))) {
            Some((_, Ok(value))) => value,
            Some((entry, Err(mistake))) if !super::kind::is_none(&entry.value) => {
                mistakes.push(*mistake);
                Value::Null
            }
            _ => declared.default.clone(),
        };
        options.insert(declared.name.clone(), value);
    }
    let chosen = Chosen { plugin, options, place: used.place.clone() };
    mistakes.extend(used.options.iter().filter_map(|option| unknown_option(option, &[&chosen])));
    chosen
}

fn unknown_option(option: &Entry, plugins: &[&Chosen]) -> Option<Diagnostic> {
    let name = option.key.strip_prefix("options.")?;
    let known: Vec<&str> =
        plugins.iter().flat_map(|chosen| chosen.options.keys()).map(String::as_str).collect();
    let help = match nearest(name, known.iter().copied()) {
        _ if known.contains(&name) => return None,
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "no plugin here takes options; remove it".into(),
        None => format!("the options are {}", list(known, "and")),
    };
    Some(
        Diagnostic::new(format!("there is no option `{}`", excerpt(name)), help)
            .at(option.place.clone())
            .about(&option.key),
    )
}
