//! Results as CSV.

use crate::{Error, GameFilter, Group};

impl Group {
    /// The standings under the rules with this name, or under all.
    pub fn standings_csv(&self, rules: Option<&str>) -> Result<String, Error> {
        let rows = self.standings(rules)?.rows.into_iter().map(|row| {
            let [played, won, drawn, lost] =
                [row.played, row.score.won, row.score.drawn, row.score.lost].map(|games| games.to_string());
            [row.name, played, won, drawn, lost, row.points.to_string()]
        });
        write(["name", "played", "won", "drawn", "lost", "points"], rows)
    }

    /// The games that match, oldest first, with a row for each player.
    pub fn games_csv(&self, filter: &GameFilter) -> Result<String, Error> {
        let games = self.games(filter, u32::MAX)?;
        let rows = games.iter().rev().flat_map(|game| {
            game.players.iter().map(|player| {
                [
                    game.id.to_string(),
                    game.ended.clone(),
                    game.rules.clone(),
                    game.revision.clone(),
                    game.moves.to_string(),
                    game.void.to_string(),
                    player.seat.to_string(),
                    player.name.clone(),
                    player.result.word().into(),
                ]
            })
        });
        write(["game", "ended", "rules", "revision", "moves", "void", "seat", "name", "result"], rows)
    }
}

fn write<const N: usize>(
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Result<String, Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [heading.map(String::from)].into_iter().chain(rows) {
        writer.write_record(row.map(|cell| never_a_formula(&cell))).map_err(Error::storage)?;
    }
    String::from_utf8(writer.into_inner().map_err(Error::storage)?).map_err(Error::storage)
}

/// Puts an apostrophe wherever a spreadsheet could start a formula: at the start of the cell,
/// and after a semicolon, where it splits cells in much of Europe.
fn never_a_formula(cell: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '\t', '\r']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    cell.split_inclusive(';').map(guarded).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_becomes_a_formula() {
        let cells = ["=1+1", " +1", "-1", "@SUM(A1)", "Ada;=1", "Anne-Marie"].map(never_a_formula);
        assert_eq!(cells, ["'=1+1", "' +1", "'-1", "'@SUM(A1)", "Ada;'=1", "Anne-Marie"]);
    }
}
