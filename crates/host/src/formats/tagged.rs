//! What a tagged or numbered list means: pente.org's files, PlayOK's, and anyone's typing.

use noughts_core::text::{clean, excerpt};

use super::collection::Collection;
use super::columns::Columns;
use super::move_text::{self, Word, WrittenGame, could_be_move};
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

/// Whether the text begins with a tag, or with a move's number and a move.
pub(super) fn is_marked_list(text: &str) -> bool {
    let begins_so = text.starts_with(|c: char| c == '[' || c.is_ascii_digit());
    let is_move =
        |word: &Word<'_>| matches!(word, Word::Move(text, _) if could_be_move(text) || text.len() == 1);
    let is_game = |game: WrittenGame<'_>| game.is_marked && game.words.first().is_none_or(is_move);
    begins_so && move_text::games(text).next().is_some_and(is_game)
}

/// Whether the text is moves, and nothing that could not be one.
pub(super) fn is_bare_list(text: &str) -> bool {
    let is_sound = |word: &Word<'_>| !matches!(word, Word::Move(text, _) if !could_be_move(text));
    move_text::games(text).next().is_some_and(|game| game.damage.is_none() && game.words.iter().all(is_sound))
}

pub(super) fn read(text: &Text, games: &mut Collection) {
    for game in move_text::games(text.content()) {
        games.add(|| {
            let mut transcript = transcript(&game);
            let is_broken = |word: &&Word<'_>| matches!(word, Word::Move(text, _) if !could_be_move(text) && text.len() > 1);
            let sound = game.words.iter().take_while(|word| !is_broken(word));
            let sound_moves = sound.filter(|word| matches!(word, Word::Move(..))).count();
            if let Some(&Word::Move(word, at)) = game.words.iter().find(is_broken) {
                transcript.moves.truncate(sound_moves);
                let message = format!("move {} should be a cell such as h8, not `{}`", sound_moves + 1, excerpt(word));
                transcript.damage = Some(text.damage(at, &message));
            } else if let Some((at, message)) = game.damage {
                transcript.damage = Some(text.damage(at, message));
            }
            transcript
        });
    }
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
        }
        Source::Anyone => transcript.rules = named_game.map(excerpt),
    }

    let mut score = game.tag(&["Result"]).and_then(Score::parse).or(game.score);
    // Tags and results name the players as they sat down.
    if add_words(&mut transcript, &game.words, source) {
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

/// Says whether the players changed colours. They write a word each in turn, marks or not, so that
/// shows in who wrote the last mark.
fn add_words(transcript: &mut Transcript, words: &[Word<'_>], source: Source) -> bool {
    let mut has_swapped = false;
    for (index, &word) in words.iter().enumerate() {
        match word {
            Word::Move(text, _) if source == Source::PlayOk && text.eq_ignore_ascii_case("swap") => {}
            Word::Move(text, _) => {
                has_swapped = index % 2 != transcript.moves.len() % 2;
                transcript.moves.push((text.into(), None));
            }
            Word::Picks(colour) => transcript.picked_colour = Some((transcript.moves.len(), colour)),
            Word::Blank => {}
        }
    }
    has_swapped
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
