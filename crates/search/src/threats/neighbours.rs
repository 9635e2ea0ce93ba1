//! Which cells share a possible line, and where each sees the other.

use noughts_core::engine::{Cell, Topology};
use noughts_core::fingerprint;

use super::outlook::DIRECTIONS;
use super::pattern::Patterns;

/// A cell within reach of another along some direction.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub(super) cell: u16,
    pub(super) direction: u8,
    /// How many steps apart the two are.
    pub(super) distance: u8,
    /// Where this one's arrangement along that direction is kept.
    pub(super) ray: u32,
    /// For each player, the bit that stands for their mark on the other cell in that arrangement.
    pub(super) bits: [u32; 2],
    /// That direction's bits in both players' shapes, if it is one of the first four.
    pub(super) direction_bits: u32,
}

/// What stays the same about a board all game long.
pub(crate) struct Neighbours {
    pub(super) patterns: &'static Patterns,
    /// The room for each cell's arrangements. Any beyond the board's own directions are walled in.
    pub(super) directions: usize,
    /// There are four directions, and no cell sees another twice.
    pub(super) is_flat: bool,
    of_cell: Vec<Box<[Neighbour]>>,
    /// For each cell and direction, the arrangement on an empty board, where only the edges show.
    pub(super) edges: Vec<u32>,
    /// A random number for each cell and player.
    pub(super) codes: Vec<[u128; 2]>,
}

impl Neighbours {
    pub(super) fn new(topology: &Topology, patterns: &'static Patterns) -> Neighbours {
        let directions = topology.directions().len().max(DIRECTIONS);
        let reach = patterns.reach;
        let walled_in = u32::MAX >> (32 - 4 * reach);
        let mut edges = vec![walled_in; topology.cell_count() * directions];
        let mut of_cell = vec![Vec::new(); topology.cell_count()];
        let ways =
            (0..topology.directions().len()).flat_map(|direction| [(direction, false), (direction, true)]);
        for (cell, (direction, backwards)) in
            topology.cells().flat_map(|cell| ways.clone().map(move |way| (cell, way)))
        {
            let seen = topology.ray(cell, direction, backwards).take_while(|&other| other != cell);
            for (other, distance) in seen.zip(1..=reach) {
                let bit = 1 << if backwards { reach - distance } else { reach + distance - 1 };
                let bits = [0, 1].map(|player| patterns.for_player(bit, player));
                let ray = cell.index() * directions + direction;
                edges[ray] ^= bits[0] | bits[1];
                let neighbour = Neighbour {
                    cell: cell.index() as u16,
                    direction: direction as u8,
                    distance: distance as u8,
                    ray: ray as u32,
                    bits,
                    direction_bits: 0x000f_000f << (4 * (direction % DIRECTIONS)),
                };
                of_cell[other.index()].push(neighbour);
            }
        }
        let codes_of = |cell: Cell| [0u8, 1].map(|player| fingerprint(&(cell.index() as u32, player)));
        Neighbours {
            patterns,
            directions,
            is_flat: directions == DIRECTIONS && of_cell.iter().all(|near| are_distinct(near)),
            of_cell: of_cell.into_iter().map(Vec::into_boxed_slice).collect(),
            edges,
            codes: topology.cells().map(codes_of).collect(),
        }
    }

    #[inline]
    pub(super) fn of(&self, cell: usize) -> &[Neighbour] {
        &self.of_cell[cell]
    }

    pub(super) fn cell_count(&self) -> usize {
        self.of_cell.len()
    }

    /// Where the arrangement of `cell` along `direction` is kept.
    #[inline]
    pub(super) fn ray(&self, cell: usize, direction: u8) -> usize {
        cell * self.directions + usize::from(direction)
    }
}

/// A cell's neighbours are listed in order.
fn are_distinct(neighbours: &[Neighbour]) -> bool {
    neighbours.windows(2).all(|pair| pair[0].cell != pair[1].cell)
}
