//! RenLib's files: a library, which is a tree of renju moves, and a `.pos`, which is one position.
//!
//! A library is a header of 20 bytes, and then the tree's nodes, each before its children. A node is
//! a byte for its point, a byte of flags, and whatever the flags announce.

use super::collection::Collection;
use super::size::Size;
use super::transcript::Transcript;
use crate::error::{Diagnostic, Error};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_LENGTH: usize = 20;
const LATEST_MAJOR_VERSION: u8 = 3;
const VARIANT: &str = "renju";
const SIDE: usize = 15;
/// No line of a real library is half as long, passes and all.
const LONGEST_LINE: usize = 1000;

const HAS_LATER_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
const IS_ONLY_A_LABEL: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// In the second byte of those.
const HAS_BOARD_TEXT: u8 = 0x01;
/// The point of the root, and of a pass.
const NOWHERE: u8 = 0;

pub(super) fn is_library(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// Each way from the root to a leaf is a game. The first is the main line.
pub(super) fn read_library(name: &str, bytes: &[u8], games: &mut Collection) -> Result<(), Error> {
    let mistake = |message: String, help| Error::from(Diagnostic::new(message, help));
    if bytes.len() < HEADER_LENGTH {
        return Err(mistake(format!("{name} is cut off in its header"), "use another copy of the file"));
    }
    let version = bytes[SIGNATURE.len()];
    if version > LATEST_MAJOR_VERSION {
        let message = format!("{name} is in version {version} of RenLib's format, and noughts reads up to 3");
        return Err(mistake(message, "save it again with RenLib 3"));
    }

    let mut rest = &bytes[HEADER_LENGTH..];
    let mut line = Vec::new();
    // For each node whose sibling is yet to come, the length of the line before it.
    let mut forks = Vec::new();
    let mut is_line_open = true;
    while !rest.is_empty() {
        let at = bytes.len() - rest.len();
        let node = read_node(&mut rest).filter(|_| line.len().max(forks.len()) < LONGEST_LINE);
        let Some((point, flags)) = node else {
            games.damage = Some(damage(name, at, "it is cut off or damaged"));
            break;
        };
        if flags & HAS_LATER_SIBLING != 0 {
            forks.push(line.len());
        }
        let is_root = point == NOWHERE && at == HEADER_LENGTH;
        if !is_root && flags & IS_ONLY_A_LABEL == 0 {
            line.push((point, at));
        }
        is_line_open = flags & IS_LEAF == 0;
        if !is_line_open {
            games.add(|| game(name, line.iter().map(|&(point, at)| (library_point(point), at))));
            let Some(fork) = forks.pop() else {
                games.damage = (!rest.trim_ascii().is_empty())
                    .then(|| damage(name, at, "more follows the end of its tree"));
                break;
            };
            line.truncate(fork);
        }
    }
    // A library of one position stops with no leaf.
    if is_line_open {
        games.add(|| game(name, line.iter().map(|&(point, at)| (library_point(point), at))));
    } else if !forks.is_empty() && games.damage.is_none() {
        games.damage = Some(damage(name, bytes.len(), "it is cut off"));
    }
    Ok(())
}

/// A node's point and flags. Its texts are skipped.
fn read_node(rest: &mut &[u8]) -> Option<(u8, u8)> {
    let [point, flags] = read_pair(rest)?;
    let [_, more_flags] = if flags & HAS_MORE_FLAGS != 0 { read_pair(rest)? } else { [0, 0] };
    // Texts come in pairs of bytes, and the pair that ends one may be padded with anything.
    if flags & HAS_OLD_COMMENT != 0 {
        while read_pair(rest)?.is_ascii() {}
    } else if flags & HAS_COMMENT != 0 {
        while !read_pair(rest)?.contains(&0) {}
    }
    if more_flags & HAS_BOARD_TEXT != 0 {
        while !read_pair(rest)?.contains(&0) {}
    }
    Some((point, flags))
}

fn read_pair(rest: &mut &[u8]) -> Option<[u8; 2]> {
    let (&pair, after) = rest.split_first_chunk()?;
    *rest = after;
    Some(pair)
}

/// The high half is the row, from 0 at the top. The low half is the column, from 1.
fn library_point(point: u8) -> Option<String> {
    Size(SIDE, SIDE).cell(usize::from(point & 0x0f).checked_sub(1)?, usize::from(point >> 4))
}

/// A position is a byte that counts the moves, and then one for each.
pub(super) fn is_position(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|&count| bytes.len() == usize::from(count) + 1)
}

/// A move's byte counts cells from the top left.
pub(super) fn read_position(name: &str, bytes: &[u8]) -> Transcript {
    let count = bytes.first().map_or(0, |&count| usize::from(count));
    let cell = |point: u8| Size(SIDE, SIDE).cell(usize::from(point) % SIDE, usize::from(point) / SIDE);
    let mut game =
        game(name, bytes.iter().zip(0..).skip(1).take(count).map(|(&point, at)| (cell(point), at)));
    if !is_position(bytes) && game.damage.is_none() {
        let cause = format!("its length does not fit its first byte, which counts {count} moves");
        game.damage = Some(damage(name, bytes.len().min(count + 1), &cause));
    }
    game
}

/// `cells` has each move's cell, if it has one, and its offset.
fn game(name: &str, cells: impl Iterator<Item = (Option<String>, usize)>) -> Transcript {
    let mut game =
        Transcript { size: Some(Size(SIDE, SIDE)), rules: Some(VARIANT.into()), ..Transcript::default() };
    for (cell, at) in cells {
        let Some(cell) = cell else {
            let cause = format!(
                "move {} is a pass, which noughts does not have, or is off the board",
                game.moves.len() + 1
            );
            game.damage = Some(damage(name, at, &cause));
            break;
        };
        game.moves.push((cell, None));
    }
    game
}

fn damage(name: &str, at: usize, cause: &str) -> Error {
    Diagnostic::new(format!("in {name}, at byte {at}, {cause}"), "the moves before this place are kept")
        .into()
}
