//! What went wrong, where, and what to do about it.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use noughts_core::Fault;
use noughts_core::text::clean;

/// More mistakes than this are counted and not shown.
pub(crate) const MOST_SHOWN: usize = 30;

/// Why something could not be loaded or stored.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// A file was read, and has mistakes.
    #[error("{}", render(.0))]
    Invalid(Vec<Diagnostic>),
    /// What was asked for is not there, or the disk refused.
    #[error("{0}")]
    Unavailable(String),
    /// A plugin broke down.
    #[error(transparent)]
    Fault(Fault),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        if fault.is_shortage() { Error::Unavailable(fault.to_string()) } else { Error::Fault(fault) }
    }
}

impl Error {
    pub(crate) fn io(action: &str, path: &Path, cause: impl fmt::Display) -> Error {
        Error::Unavailable(clean(&format!("cannot {action} {}: {cause}", path.display())))
    }

    /// The error as a list of mistakes, whatever its kind.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        match self {
            Error::Invalid(diagnostics) => diagnostics,
            other => vec![Diagnostic::new(other.to_string(), "")],
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error::Invalid(vec![diagnostic])
    }
}

/// A text that mistakes can point into.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// Part of a [`Source`].
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) source: Arc<Source>,
    pub(crate) span: Range<usize>,
}

impl Place {
    /// The span of the line on which this place starts.
    pub(crate) fn line(&self) -> Range<usize> {
        let text = &self.source.text;
        let at = text.floor_char_boundary(self.span.start);
        text[..at].rfind('\n').map_or(0, |end| end + 1)
            ..text[at..].find('\n').map_or(text.len(), |end| at + end)
    }

    pub(crate) fn line_number(&self) -> usize {
        self.source.text[..self.line().start].matches('\n').count() + 1
    }
}

/// One mistake: where it is, what is wrong, and what to do.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// What to do about it. It may be empty.
    pub help: String,
    /// The ruleset key at fault, if there is one.
    pub key: Option<String>,
    pub(crate) place: Option<Place>,
}

impl Diagnostic {
    pub(crate) fn new(message: impl AsRef<str>, help: impl AsRef<str>) -> Diagnostic {
        Diagnostic { message: clean(message.as_ref()), help: clean(help.as_ref()), key: None, place: None }
    }

    pub(crate) fn at(self, place: impl Into<Option<Place>>) -> Diagnostic {
        Diagnostic { place: place.into(), ..self }
    }

    /// The line of its file that it points at, from 1.
    #[doc(hidden)]
    pub fn line_number(&self) -> Option<usize> {
        self.place.as_ref().map(Place::line_number)
    }

    pub(crate) fn about(self, key: &str) -> Diagnostic {
        Diagnostic { key: Some(clean(key)), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group = Group::with_title(Level::ERROR.primary_title(&self.message));
        if let Some(place) = &self.place {
            let line = place.line();
            let text = &place.source.text[line.clone()];
            let within = |at: usize| text.floor_char_boundary(at.saturating_sub(line.start));
            let marked = AnnotationKind::Primary.span(within(place.span.start)..within(place.span.end));
            let snippet =
                Snippet::source(text).line_start(place.line_number()).path(clean(&place.source.name));
            group = group.element(snippet.annotation(marked));
        }
        if !self.help.is_empty() {
            group = group.element(Level::HELP.message(&self.help));
        }
        let rendered = Renderer::plain().render(&[group]);
        f.write_str(&rendered.lines().map(clean).collect::<Vec<_>>().join("\n"))
    }
}

/// Whoever prints an error puts `error: ` before it, so the first heading is left to them.
fn render(diagnostics: &[Diagnostic]) -> String {
    let mut shown: Vec<String> = diagnostics.iter().take(MOST_SHOWN).map(Diagnostic::to_string).collect();
    if diagnostics.len() > MOST_SHOWN {
        shown.push(format!("There are {} more mistakes.", diagnostics.len() - MOST_SHOWN));
    }
    shown.join("\n\n").replacen("error: ", "", 1)
}

/// The candidate that `wrong` is most likely a slip for.
pub(crate) fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong: String = wrong.to_lowercase().chars().take(64).collect();
    let likeness = |candidate: &str| {
        let candidate: String = candidate.to_lowercase().chars().take(64).collect();
        let begins = wrong.len() > 2 && candidate.starts_with(&wrong);
        strsim::normalized_damerau_levenshtein(&wrong, &candidate).max(if begins { 0.6 } else { 0.0 })
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate), candidate));
    scored
        .filter(|(score, _)| *score >= 0.5)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|best| best.1)
}
