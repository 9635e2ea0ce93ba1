//! A game as SGF, for other five-in-a-row programs.

use noughts_core::text::{excerpt, list};
use noughts_core::{Rules, Seat, Stop};

use super::sgf::{LETTERS, RULE_NAMES};
use crate::error::Error;
use crate::library::{Library, plain_name};
use crate::sitting::Sitting;
use crate::start::Start;
use crate::variant::Variant;

/// SGF has its own way to say these.
const KEPT_KEYS: [&str; 2] = ["board.size", "opening.marks"];

/// The game as SGF, in which the first side is Black. SGF has room only for two players who place
/// marks on one flat board, and it keeps only the name of the rules.
pub fn write_sgf(sitting: &Sitting) -> Result<String, Error> {
    write(sitting, rules_name(sitting.variant()))
}

/// As [`write_sgf`], with a warning if that name would not bring back the same rules. It then names
/// no rules that another program knows.
#[doc(hidden)]
pub fn export_sgf(sitting: &Sitting, library: &Library) -> Result<(String, Option<String>), Error> {
    let variant = sitting.variant();
    let name = variant.name();
    let advice = "Keep the saved game, or read the SGF with --variant and --set";
    let Ok(bundled) = library.load_bundled(name, &[]) else {
        let warning =
            format!("SGF keeps only the name of the rules, and `{name}` means nothing elsewhere. {advice}");
        return Ok((write(sitting, name)?, Some(warning)));
    };
    let mut lost = variant.frozen().differences_in_play(bundled.frozen());
    lost.retain(|key| !KEPT_KEYS.contains(key));
    if lost.is_empty() {
        return Ok((write_sgf(sitting)?, None));
    }
    let warning = format!("SGF cannot say that this game changes {} of {name}. {advice}", list(lost, "and"));
    Ok((write(sitting, &format!("{name} with other rules"))?, Some(warning)))
}

fn rules_name(variant: &Variant) -> &str {
    let known = RULE_NAMES.iter().find(|(ours, _)| plain_name(ours) == plain_name(variant.name()));
    known.map_or(variant.name(), |(_, theirs)| theirs[0])
}

fn write(sitting: &Sitting, rules: &str) -> Result<String, Error> {
    let game = sitting.game();
    let refusal = |why: &str| {
        Error::Unavailable(format!("SGF cannot hold this game: {why}; the saved game keeps it all"))
    };
    let first_mover = game.rules().status(game.start()).turn().unwrap_or(Seat::FIRST);
    let start = game.rewound(0)?.picture()?.to_view();
    let start = start.ok_or_else(|| refusal("its board is not a rectangle of squares"))?;
    let grid = match &start.grids[..] {
        _ if game.rules().seats() != 2 => return Err(refusal("it has more than two players")),
        _ if game.rules().engine().is_none() => return Err(refusal("its rules are a plugin's own")),
        [grid] if !grid.unbounded && grid.width.max(grid.height) as usize <= LETTERS.len() => grid,
        _ => return Err(refusal("its board is not one flat grid of at most 52 cells each way")),
    };
    let point = |name: &str| {
        let spot = start
            .locate(name)
            .ok_or_else(|| refusal(&format!("the move {} is not a cell", excerpt(name))))?;
        let letter = |index: i64| char::from(LETTERS.as_bytes()[index as usize]);
        Ok::<_, Error>(format!("[{}{}]", letter(spot.x), letter(i64::from(grid.height) - 1 - spot.y)))
    };
    let black = if let Some(Start::Marks { side, .. }) = sitting.start() { *side } else { Seat::FIRST };
    let colour = |seat: Seat| if seat == black { 'B' } else { 'W' };

    let size = if grid.width == grid.height {
        grid.width.to_string()
    } else {
        format!("{}:{}", grid.width, grid.height)
    };
    let result = game.status().winners().map(|winners| match (winners.iter().next(), game.stopped()) {
        (Some(winner), Some(Stop::Resigned(_))) => format!("{}+R", colour(winner)),
        (Some(winner), Some(Stop::OutOfTime(_))) => format!("{}+T", colour(winner)),
        (Some(winner), _) => format!("{}+", colour(winner)),
        (None, _) => "0".into(),
    });
    let about = [
        ("SZ", size.as_str()),
        ("RU", rules),
        ("DT", sitting.started.split('T').next().unwrap_or_default()),
        ("PB", &sitting.player(black).name),
        ("PW", &sitting.player(black.other()).name),
        ("PL", if first_mover == black { "" } else { "W" }),
        ("RE", result.as_deref().unwrap_or_default()),
    ];
    let mut text = format!("(;GM[4]FF[4]CA[UTF-8]AP[noughts:{}]", env!("CARGO_PKG_VERSION"));
    for (name, value) in about.into_iter().filter(|(_, value)| !value.is_empty()) {
        text += &format!("{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"));
    }
    for seat in Seat::all(2) {
        let own =
            start.cells.iter().filter(|(_, cell)| cell.pieces.iter().any(|piece| piece.seat == Some(seat)));
        let points = own.map(|(name, _)| point(name)).collect::<Result<String, _>>()?;
        if !points.is_empty() {
            text += &format!("A{}{points}", colour(seat));
        }
    }
    // In some openings one player puts down the marks of both sides, but those still take turns.
    let alternates = game.rules().engine().is_some_and(|engine| engine.properties().alternates);
    for (index, played) in game.history().iter().enumerate() {
        let owner =
            if alternates { Seat::from_index((first_mover.index() + index) % 2) } else { played.seat };
        let gap = if index % 10 == 0 { "\n" } else { "" };
        text += &format!("{gap};{}{}", colour(owner), point(&played.name)?);
    }
    Ok(text + ")\n")
}
