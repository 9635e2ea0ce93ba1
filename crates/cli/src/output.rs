//! Writing to the terminal, or to a pipe that may close.

use std::fmt::Arguments;
use std::io::{ErrorKind, Write};

use noughts_core::listing::Listing;
use noughts_core::text::{capital, clean};
use noughts_host::RulesText;
use ratatui::crossterm::cursor::MoveTo;
use ratatui::crossterm::terminal::{Clear, ClearType};
use unicode_width::UnicodeWidthStr;

/// Prints a line to standard output.
macro_rules! say {
    () => { say!("") };
    ($($part:tt)*) => { $crate::output::write(format_args!("{}\n", format_args!($($part)*))) };
}

/// Prints a line to standard error.
macro_rules! warn {
    ($($part:tt)*) => { $crate::output::write_error(format_args!($($part)*)) };
}

/// A closed pipe means that the reader has what it wanted, so the program ends quietly.
pub(crate) fn write(text: Arguments<'_>) {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            write_error(format_args!("error: cannot write the output: {error}"));
            std::process::exit(2);
        }
    }
}

/// Wipes the terminal, and what has scrolled off it.
pub(crate) fn clear_screen() {
    write(format_args!("{}{}{}", Clear(ClearType::All), Clear(ClearType::Purge), MoveTo(0, 0)));
}

/// Errors quote paths and arguments, so each line is made safe for a terminal.
pub(crate) fn write_error(text: Arguments<'_>) {
    let lines: Vec<String> = text.to_string().split('\n').map(clean).collect();
    // There is nowhere left to report a failure to report.
    _ = writeln!(std::io::stderr(), "{}", lines.join("\n"));
}

/// Text wrapped to 80 columns, with `first` before its first line and spaces before the rest.
pub(crate) fn wrapped(first: &str, text: &str) -> String {
    let rest = " ".repeat(first.width());
    textwrap::fill(text, textwrap::Options::new(80).initial_indent(first).subsequent_indent(&rest))
}

/// A variant's rules, for reading in a terminal.
pub(crate) fn rules_text(rules: &RulesText) -> String {
    let mut lines = vec![rules.name.clone()];
    lines.extend((!rules.summary.is_empty()).then(|| wrapped("", &rules.summary)));
    for section in &rules.sections {
        lines.push(format!("\n{}", section.heading));
        lines.extend(section.sentences.iter().map(|sentence| wrapped("- ", sentence)));
    }
    lines.join("\n")
}

/// Prints rows under a heading, in columns.
pub(crate) fn print_table<Row: IntoIterator<Item = String>>(
    heading: impl IntoIterator<Item = &'static str>,
    rows: impl IntoIterator<Item = Row>,
) {
    let mut lines: Vec<Vec<String>> = vec![heading.into_iter().map(String::from).collect()];
    lines.extend(rows.into_iter().map(Vec::from_iter));
    let width_of =
        |column: usize| lines.iter().filter_map(|cells| cells.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width_of).collect();
    for cells in &lines {
        let padded =
            |(cell, width): (&String, &usize)| format!("{cell}{}", " ".repeat(width + 2 - cell.width()));
        let line: String = cells.iter().zip(&widths).map(padded).collect();
        say!("{}", clean(line.trim_end()));
    }
}

/// What to say of a listing that stops at the limit.
pub(crate) fn cut_short(listing: &Listing) -> String {
    let count = listing.offers.len();
    format!(
        "there are too many moves to list them all, so only the first {count} are; any other can still be played by name"
    )
}

pub(crate) fn warn_of(notices: &[String]) {
    notices.iter().for_each(|notice| warn!("warning: {notice}"));
}

/// What there is to say about how some moves were read.
pub(crate) fn note_reading(doubt_about_columns: Option<&str>, notices: &[String]) {
    notes_on_reading(doubt_about_columns, notices).iter().for_each(|note| warn!("{note}"));
}

/// The lines that [`note_reading`] prints.
pub(crate) fn notes_on_reading(doubt_about_columns: Option<&str>, notices: &[String]) -> Vec<String> {
    let doubt =
        doubt_about_columns.map(|doubt| format!("warning: {doubt}; if that is wrong, add --columns no-i"));
    let notes = notices.iter().map(|notice| format!("note: {notice}"));
    doubt.into_iter().chain(notes).collect()
}

/// The legal moves, for someone who is to type one.
pub(crate) fn list_of_moves(listing: &Listing) -> String {
    let names: Vec<&str> = listing.offers.iter().map(|offer| offer.name.as_str()).collect();
    let mut text = wrapped("", &names.join(" "));
    if listing.is_cut_short {
        text += &format!("\n{}.", capital(&cut_short(listing)));
    }
    text
}
