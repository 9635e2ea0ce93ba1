//! Keeps a picture's JSON short.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::{Contents, Place};

/// Cells that show the same thing. A full board has thousands of cells, and only a few of these.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct AlikeCells<'a> {
    shows: &'a Contents,
    places: Vec<Place>,
}

pub(super) fn group_alike<S: Serializer>(
    contents: &BTreeMap<Place, Contents>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut groups: Vec<AlikeCells<'_>> = Vec::new();
    let mut group_of = FxHashMap::default();
    for (&place, shows) in contents {
        let group = *group_of.entry(shows).or_insert(groups.len());
        if group == groups.len() {
            groups.push(AlikeCells { shows, places: Vec::new() });
        }
        groups[group].places.push(place);
    }
    groups.serialize(serializer)
}

impl From<Place> for (usize, i64, i64) {
    fn from(place: Place) -> (usize, i64, i64) {
        (place.board, place.x, place.y)
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
