//! Edges that join up: `board.wrap`.

use serde::{Deserialize, Serialize};

use super::plane::UNBOUNDED;
use crate::engine::builder::{Builder, Clash, Feature, Mechanism};
use crate::engine::{Engine, Part, Properties, Symmetry, Topic, Words};

/// Which opposite edges are joined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wrap(bool);

impl From<bool> for Wrap {
    /// Every pair of edges, or none.
    fn from(joins_all: bool) -> Wrap {
        Wrap(joins_all)
    }
}

impl Wrap {
    /// Whether the two ends of the axis with this index are joined.
    pub(crate) fn joins(&self, _axis: usize) -> bool {
        self.0
    }

    pub(crate) fn joins_any(&self) -> bool {
        self.0
    }
}

const WRAP: Feature =
    Feature { key: "board.wrap", words: "`board.wrap`", is_used: |settings| settings.board.wrap.joins_any() };

pub(crate) const MECHANISM: Mechanism =
    Mechanism::new(add).with_clashes(&[Clash(WRAP, UNBOUNDED, "there are no edges to join")]);

fn add(builder: &mut Builder) {
    let wrap = &builder.settings.board.wrap;
    if wrap.joins_any() {
        builder.add_part(wrap.clone());
    } else {
        builder.leave_out("Lines stop at the edges.");
    }
}

impl Part for Wrap {
    fn properties(&self) -> Properties {
        Properties::CLASSIC
    }

    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    fn explain(&self, _engine: &Engine, words: &mut Words) {
        words.state("The edges join up: a line can run off one side and carry on from the opposite side.");
        words.simply(Topic::Extras, "A row can go off one side and come back on the other.");
    }
}
