//! How cells and lists of moves are written.

/// The letters of a column, from 0: `a` to `z`, then `aa`.
pub(crate) fn column_name(column: usize) -> String {
    let mut name = String::new();
    let mut rest = column + 1;
    while rest > 0 {
        name.insert(0, char::from(b'a' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    name
}

/// The column, from 0, that these letters name.
pub(crate) fn parse_column(letters: &str) -> Option<usize> {
    let digit = |column: usize, letter: u8| {
        let value = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a' + 1)?;
        column.checked_mul(26)?.checked_add(value.into())
    };
    letters.bytes().try_fold(0, digit)?.checked_sub(1)
}

/// The name of a cell on a flat grid, from its column and row counted from 0.
pub fn square_name(column: usize, row: usize) -> String {
    column_name(column) + &(row + 1).to_string()
}

/// The column and row of a name such as `b2`. Row 0 comes back as -1: off the board, not a typo.
pub(crate) fn parse_square(name: &str) -> Option<(i64, i64)> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    Some((parse_column(letters)?.try_into().ok()?, i64::from(digits.parse::<u32>().ok()?) - 1))
}

/// The coordinates of a name such as `-3,2`.
pub(crate) fn parse_point(name: &str) -> Option<(i64, i64)> {
    let (x, y) = name.trim_start_matches('(').trim_end_matches(')').split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// Splits a list of moves at white space, and at commas unless they join coordinates, as they do
/// on an unbounded board.
pub fn split_moves(list: &str, unbounded: bool) -> Vec<&str> {
    let moves = list.split(|c: char| c.is_whitespace() || c == '\u{feff}' || (c == ',' && !unbounded));
    moves.map(|name| name.trim_matches(',')).filter(|name| !name.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_z_comes_aa() {
        for (column, name) in [(0, "a"), (8, "i"), (25, "z"), (26, "aa"), (701, "zz"), (702, "aaa")] {
            assert_eq!(column_name(column), name);
            assert_eq!(parse_column(&name.to_uppercase()), Some(column));
        }
        assert_eq!(parse_column(""), None);
        assert_eq!(parse_column(&"z".repeat(99)), None);
    }

    #[test]
    fn commas_separate_moves_unless_they_join_coordinates() {
        assert_eq!(split_moves("a1,b2, c3\r\n4,4", false), ["a1", "b2", "c3", "4", "4"]);
        assert_eq!(split_moves("0,0, -3,2 1,1", true), ["0,0", "-3,2", "1,1"]);
    }
}
