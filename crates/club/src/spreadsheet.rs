//! Results as CSV.

use rusqlite::params_from_iter;

use crate::games::past_name;
use crate::{Error, GameFilter, Group, PersonId, Standings};

/// Without this, Excel reads a file in its machine's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const GAME_COLUMNS: [&str; 9] =
    ["game", "ended", "rules", "revision", "moves", "void", "seat", "name", "result"];

/// Whom a CSV file is for.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CsvStyle {
    /// Scripts, whose columns never change.
    Plain,
    /// People: it has a byte-order mark, and every column that there is.
    Excel,
}

impl Standings {
    /// A row for each member.
    #[doc(hidden)]
    pub fn to_csv(&self, style: CsvStyle) -> Result<String, Error> {
        let mut csv = Csv::new(style);
        csv.row(["name", "played", "won", "drawn", "lost", "points"])?;
        for row in &self.rows {
            let [played, won, drawn, lost] =
                [row.played, row.score.won, row.score.drawn, row.score.lost].map(|games| games.to_string());
            csv.row([row.name.clone(), played, won, drawn, lost, row.points.to_string()])?;
        }
        csv.finish()
    }
}

impl Group {
    /// The standings under the rules with this name, or under all.
    pub fn standings_csv(&self, rules: Option<&str>) -> Result<String, Error> {
        self.standings(rules)?.to_csv(CsvStyle::Plain)
    }

    /// The games that match, oldest first, with a row for each player.
    pub fn games_csv(&self, filter: &GameFilter) -> Result<String, Error> {
        self.games_csv_in(CsvStyle::Plain, filter)
    }

    /// As [`games_csv`](Self::games_csv). For Excel, it also says what kind of player each was, and
    /// whether the game is in the standings.
    #[doc(hidden)]
    pub fn games_csv_in(&self, style: CsvStyle, filter: &GameFilter) -> Result<String, Error> {
        let people = self.people()?;
        let (condition, values) = filter.to_sql(self.id);
        let sql = format!(
            "SELECT id, ended, rules_name, revision, moves, void, seat, person, name, outcome,
                 CASE WHEN is_computer THEN 'computer' WHEN name NOT NULL THEN 'guest' ELSE 'member' END AS kind,
                 between_members AND NOT void AS counted
             FROM games CROSS JOIN results ON game = id WHERE {condition} ORDER BY id, seat"
        );
        let added_columns = if style == CsvStyle::Excel { &["kind", "counted"][..] } else { &[] };
        let mut csv = Csv::new(style);
        csv.row(GAME_COLUMNS.iter().chain(added_columns))?;
        self.club.read(|db| {
            let mut query = db.prepare_cached(&sql)?;
            let mut rows = query.query(params_from_iter(values))?;
            while let Some(row) = rows.next()? {
                let number = |column| row.get(column).map(|number: i64| number.to_string());
                let truth = |column| row.get(column).map(|truth: bool| truth.to_string());
                let person: Option<PersonId> = row.get("person")?;
                let cells = [
                    number("id")?,
                    row.get("ended")?,
                    row.get("rules_name")?,
                    row.get("revision")?,
                    number("moves")?,
                    truth("void")?,
                    number("seat")?,
                    past_name(&people, person, row.get("name")?),
                    row.get("outcome")?,
                    row.get("kind")?,
                    truth("counted")?,
                ];
                csv.row(&cells[..GAME_COLUMNS.len() + added_columns.len()])?;
            }
            Ok(())
        })?;
        csv.finish()
    }
}

/// Writes a table in which no cell can be taken for a formula.
#[doc(hidden)]
pub struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    /// One with no rows.
    pub fn new(style: CsvStyle) -> Csv {
        let start = if style == CsvStyle::Excel { BYTE_ORDER_MARK } else { "" };
        Csv(csv::Writer::from_writer(start.into()))
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Error> {
        let cells = cells.into_iter().map(|cell| never_a_formula(cell.as_ref()));
        self.0.write_record(cells).map_err(Error::storage)
    }

    /// The text of the file.
    pub fn finish(self) -> Result<String, Error> {
        String::from_utf8(self.0.into_inner().map_err(Error::storage)?).map_err(Error::storage)
    }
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
