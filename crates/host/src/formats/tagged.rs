//! What a tagged or numbered list means: pente.org's files, PlayOK's, and anyone's typing.

use noughts_core::text::{clean, excerpt};

use super::collection::Collection;
use super::columns::Columns;
use super::move_string::not_a_cell;
use super::move_text::{WrittenGame, could_be_move};
use super::scanner;
use super::size::Size;
use super::text::Text;
use super::transcript::{Colour, Score, Transcript};

/// pente.org's games, and our variants that play the same once the opening is over.
const PENTE_ORG_GAMES: [(&str, &[&str]); 4] = [
    ("pente", &["pente", "d-pente", "g-pente", "swap2-pente"]),
    ("keryo-pente", &["keryo-pente", "dk-pente", "swap2-keryo"]),
    ("gomoku-standard", &["gomoku"]),
    ("connect6", &["connect6"]),
];
/// These say only how fast a game was played.
const PENTE_ORG_PACES: [&str; 2] = ["speed ", "turn-based "];
const PENTE_ORG_SIZE: Size = Size(19, 19);
const PLAYOK_VARIANT: &str = "gomoku-standard";
/// How the `GameType` of its gomoku begins.
const PLAYOK_GOMOKU: [&str; 2] = ["60,", "61,"];

/// Whose file this is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    PenteOrg,
    PlayOk,
    Anyone,
}

impl Source {
    fn of(game: &WrittenGame<'_>) -> Source {
        let site = game.tag(&["Site"]).unwrap_or_default().to_lowercase();
        if site.contains("pente.org") || game.tag(&["Player 1 Name", "Player 2 Name"]).is_some() {
            Source::PenteOrg
        } else if site.contains("playok") || site.contains("kurnik") || playok_size(game).is_some() {
            Source::PlayOk
        } else {
            Source::Anyone
        }
    }
}

/// A lone letter may be a column.
fn is_damage(word: &str) -> bool {
    !could_be_move(word) && word.len() > 1
}

/// Whether the text begins with a tag, or with a move's number and a move.
pub(super) fn is_marked_list(text: &str) -> bool {
    let begins_so = text.starts_with(|c: char| c == '[' || c.is_ascii_digit());
    let is_game = |game: WrittenGame<'_>| {
        game.is_marked && !game.moves.first().is_some_and(|(word, _)| is_damage(word))
    };
    begins_so && scanner::games(text).next().is_some_and(is_game)
}

/// Whether the text is moves, and nothing that could not be one.
pub(super) fn is_bare_list(text: &str) -> bool {
    let is_sound = |game: WrittenGame<'_>| {
        !game.moves.is_empty() && game.moves.iter().all(|(word, _)| could_be_move(word))
    };
    scanner::games(text).next().is_some_and(is_sound)
}

pub(super) fn read(text: &Text, games: &mut Collection) {
    for game in scanner::games(text.content()) {
        games.add(|| up_to_damage(&game, text));
    }
}

fn up_to_damage(game: &WrittenGame<'_>, text: &Text) -> Transcript {
    let mut transcript = transcript(game);
    if let Some(index) = game.moves.iter().position(|(word, _)| is_damage(word)) {
        let (word, at) = game.moves[index];
        transcript.moves.truncate(index);
        transcript.damage = Some(text.damage(at, &not_a_cell(index + 1, word)));
    } else if let Some((at, message)) = &game.damage {
        transcript.damage = Some(text.damage(*at, message));
    }
    transcript
}

/// Every word that may be a move is kept as one, for the rules to judge.
pub(super) fn transcript(game: &WrittenGame<'_>) -> Transcript {
    let source = Source::of(game);
    let names = match source {
        Source::PenteOrg => [["Player 1 Name", "White"], ["Player 2 Name", "Black"]],
        Source::PlayOk | Source::Anyone => [["Black", "Player 1"], ["White", "Player 2"]],
    };
    let mut transcript = Transcript {
        names: names.map(|tags| clean(game.tag(&tags).unwrap_or_default())),
        moves: game.moves.iter().map(|&(word, _)| (word.into(), None)).collect(),
        picked_colour: game.pick,
        uneven_number: game.uneven_number(),
        is_typed: true,
        ..Transcript::default()
    };
    let named_game = game.tag(&["Game", "Variant"]);
    match source {
        Source::PenteOrg => {
            transcript.rules =
                Some(pente_org_variant(named_game.or(game.tag(&["GameType"])).unwrap_or("pente")));
            transcript.size = Some(PENTE_ORG_SIZE);
            transcript.columns = Some(Columns::NoI);
        }
        Source::PlayOk => {
            transcript.rules = Some(PLAYOK_VARIANT.into());
            transcript.size = playok_size(game);
            transcript.columns = Some(Columns::All);
            let kind = game.tag(&["GameType"]).unwrap_or_default().replace(' ', "");
            if !PLAYOK_GOMOKU.iter().any(|start| kind.starts_with(start)) {
                transcript
                    .notices
                    .push("its tags do not say that this is gomoku, and PlayOK has other games too".into());
            }
        }
        Source::Anyone => transcript.rules = named_game.map(excerpt),
    }

    let tagged_score = game.tag(&["Result"]).and_then(Score::parse);
    if tagged_score.zip(game.score).is_some_and(|(tagged, written)| tagged != written) {
        transcript
            .notices
            .push("the result after the moves differs from the tag's, which is the one given".into());
    }
    let mut score = tagged_score.or(game.score);
    // Tags and results name the players as they sat down.
    if transcript.has_swapped() {
        transcript.names.reverse();
        score = score.map(Score::reversed);
    }
    transcript.result = score.map(|score| match (source, score.winner()) {
        (Source::PenteOrg, Some(Colour::Black)) => "the first player won".into(),
        (Source::PenteOrg, Some(Colour::White)) => "the second player won".into(),
        _ => score.in_words(),
    });
    transcript
}

/// From a tag such as `[GameType "61,15"]`.
fn playok_size(game: &WrittenGame<'_>) -> Option<Size> {
    let mut fields = game.tag(&["GameType"])?.split(',');
    fields.next()?.trim().parse::<u16>().ok()?;
    let side = fields.next()?;
    Size::parse(side, side)
}

fn pente_org_variant(game: &str) -> String {
    let game = excerpt(game).to_lowercase();
    let game = PENTE_ORG_PACES.iter().find_map(|pace| game.strip_prefix(pace)).unwrap_or(&game);
    let known = PENTE_ORG_GAMES.iter().find(|(_, theirs)| theirs.contains(&game));
    known.map_or(game, |(ours, _)| ours).into()
}
