//! The computer, with what it has learned about a variant.

use noughts_host::{AnyRules, Library, Variant};
use noughts_search::{Computer, Weights};

/// Also returns what the user should be told of any weights that could not be used.
pub(crate) fn computer_with_notices(
    library: &Library,
    variant: &Variant,
) -> (Computer<AnyRules>, Vec<String>) {
    let mut files = library.weights_files(variant);
    let weights = files.best(Weights::from_bytes, Weights::fit_any_size);
    (Computer::new(weights), files.notices)
}
