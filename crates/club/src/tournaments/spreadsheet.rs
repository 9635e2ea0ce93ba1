//! An event's results as CSV.

use super::TournamentReport;
use crate::{Csv, CsvStyle, Error};

impl TournamentReport {
    /// A row for each player, best first.
    pub fn standings_csv(&self, style: CsvStyle) -> Result<String, Error> {
        let mut csv = Csv::new(style);
        let columns = ["rank", "name", "points", "played", "won", "drawn", "lost"].map(String::from);
        let tie_breaks = self.tie_breaks.iter().map(|each| each.name.to_lowercase().replace([' ', '-'], "_"));
        csv.row(columns.into_iter().chain(tie_breaks))?;
        for row in &self.standings {
            let score = &row.score;
            let mut cells = vec![score.rank.to_string(), row.name.clone(), score.points.to_string()];
            cells.extend([score.played, score.won, score.drawn, score.lost].map(|count| count.to_string()));
            cells.extend(score.tie_breaks.iter().map(f64::to_string));
            csv.row(cells)?;
        }
        csv.finish()
    }

    /// A row for each pairing in the report, by round and board.
    pub fn pairings_csv(&self, style: CsvStyle) -> Result<String, Error> {
        let mut csv = Csv::new(style);
        csv.row(["round", "board", "rules", "first", "second", "result", "forfeit"])?;
        let mut pairings: Vec<_> = self.earlier.iter().chain(&self.pairings).collect();
        pairings.sort_by_key(|pairing| (pairing.round, pairing.board));
        for pairing in pairings {
            let result = pairing.result.map_or("", |result| result.0);
            // A spreadsheet may take digits with a hyphen between them for a date.
            let result = if style == CsvStyle::Excel { result.replace('-', "–") } else { result.into() };
            csv.row([
                pairing.round.to_string(),
                pairing.board.to_string(),
                pairing.rules.clone(),
                pairing.players[0].clone(),
                pairing.players.get(1).cloned().unwrap_or_default(),
                result,
                pairing.forfeit.to_string(),
            ])?;
        }
        csv.finish()
    }
}
