//! What has been learned about a game. As bytes, it is a [`Stored`] in the postcard format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::network::Network;
use crate::threats::model::Model;

/// No model has more.
const MOST_TABLES: usize = 12;
/// Numbers are stored as whole multiples of one over this.
const SCALE: f32 = 512.0;

/// Which search the weights are for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Kind {
    Threats,
    Network,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    kind: Kind,
    /// How many games of self-play they come from.
    games: u64,
    tables: Vec<Vec<i16>>,
}

enum Player {
    Threats(Model),
    Network(Network),
}

/// What the computer has learned about a game. It guides the search, and never decides a value.
#[derive(Clone)]
pub struct Weights(Arc<(Stored, Player)>);

impl Weights {
    /// `None` if the tables are not of this kind.
    pub(super) fn new(kind: Kind, games: u64, tables: &[Vec<f32>]) -> Option<Weights> {
        let whole = |table: &Vec<f32>| crate::vectors::rounded::<1>(table, SCALE).into_flattened();
        Weights::from_stored(Stored { kind, games, tables: tables.iter().map(whole).collect() })
    }

    fn from_stored(stored: Stored) -> Option<Weights> {
        let tables = stored.exact_tables();
        let player = match stored.kind {
            Kind::Threats => Player::Threats(Model::new(&tables)?),
            Kind::Network => Player::Network(Network::new(&tables)?),
        };
        Some(Weights(Arc::new((stored, player))))
    }

    /// `None` if the bytes are not weights. Whatever numbers they have can do no more harm than bad moves.
    pub fn from_bytes(bytes: &[u8]) -> Option<Weights> {
        // An empty table takes one byte of a file and far more of memory, so they are counted first.
        let ((_, _, tables), _) = postcard::take_from_bytes::<(Kind, u64, usize)>(bytes).ok()?;
        if tables > MOST_TABLES {
            return None;
        }
        Weights::from_stored(postcard::from_bytes(bytes).ok()?)
    }

    /// What [`from_bytes`](Self::from_bytes) reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(&self.0.0).expect("a list can always grow")
    }

    /// How many games of self-play they come from.
    pub fn games(&self) -> u64 {
        self.0.0.games
    }

    /// Whether they suit the same rules on a board of another size.
    pub fn fit_any_size(&self) -> bool {
        self.for_threats().is_some()
    }

    pub(super) fn tables(&self) -> Vec<Vec<f32>> {
        self.0.0.exact_tables()
    }

    pub(crate) fn for_threats(&self) -> Option<&Model> {
        if let Player::Threats(model) = &self.0.1 { Some(model) } else { None }
    }

    pub(crate) fn network(&self) -> Option<&Network> {
        if let Player::Network(network) = &self.0.1 { Some(network) } else { None }
    }
}

impl Stored {
    fn exact_tables(&self) -> Vec<Vec<f32>> {
        let exact = |table: &Vec<i16>| table.iter().map(|&number| f32::from(number) / SCALE).collect();
        self.tables.iter().map(exact).collect()
    }
}
