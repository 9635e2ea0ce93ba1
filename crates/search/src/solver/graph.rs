//! Games in which positions repeat, solved whole by working back from their ends. Whatever is not
//! won for either seat that way can be kept going for ever, and so is a draw by repetition.

use std::collections::VecDeque;

use noughts_core::{Rules, Seat, Status};
use rustc_hash::FxHashMap;

use crate::budget::{Halt, Meter};
use crate::scene::{Scene, is_sole_winner};

/// Bytes for one position, with its share of the map, the queue and their spare room.
const BYTES_A_POSITION: usize = 256;
const BYTES_A_MOVE: usize = 8;

struct Vertex {
    mover: Seat,
    /// The moves not yet known to lose.
    hopes: u32,
    parents: Vec<u32>,
    /// Who wins, and in how many moves with best play.
    result: Option<(Seat, u32)>,
}

pub(crate) struct Graph {
    index: FxHashMap<u128, u32>,
    vertices: Vec<Vertex>,
}

impl Graph {
    /// Every position that can follow the scene's. `None` if they do not fit in `memory`.
    pub(crate) fn solve<R: Rules>(
        scene: &Scene<'_, R>,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Option<Graph>, Halt> {
        let vertex = |mover, result| Vertex { mover, hopes: 0, parents: Vec::new(), result };
        // Vertices 0 and 1 stand for every game that those seats have won.
        let mut vertices: Vec<Vertex> = Seat::all(2)
            .map(|seat| vertex(seat, Some((seat, 0))))
            .chain([vertex(scene.seat, None)])
            .collect();
        let mut index = FxHashMap::from_iter([(scene.key(scene.position), 2)]);
        let mut frontier = VecDeque::from([(2, scene.position.clone())]);
        // The queue can have as much spare room as it has entries.
        let queued_bytes = |position: &R::Position| scene.bytes(position) + size_of::<R::Position>();
        let mut frontier_bytes = queued_bytes(scene.position);
        let mut edges = 0;
        while let Some((parent, position)) = frontier.pop_front() {
            frontier_bytes -= queued_bytes(&position);
            for chosen in scene.legal(&position, meter)? {
                vertices[parent as usize].hopes += 1;
                let child = scene.after(&position, chosen, meter)?;
                let number = match scene.status(&child) {
                    Status::Turn(mover) => *index.entry(scene.key(&child)).or_insert_with(|| {
                        vertices.push(vertex(mover, None));
                        frontier_bytes += queued_bytes(&child);
                        frontier.push_back((vertices.len() as u32 - 1, child));
                        vertices.len() as u32 - 1
                    }),
                    over => match Seat::all(2).find(|&seat| is_sole_winner(over, seat)) {
                        Some(winner) => winner.index() as u32,
                        None => continue,
                    },
                };
                vertices[number as usize].parents.push(parent);
                edges += 1;
                if vertices.len() * BYTES_A_POSITION + edges * BYTES_A_MOVE + frontier_bytes > memory {
                    return Ok(None);
                }
            }
        }

        // Breadth first, so a winner's first way found is the shortest, and a loser's last is the longest.
        let mut solved = VecDeque::from([(0, Seat::FIRST, 0), (1, Seat::SECOND, 0)]);
        while let Some((number, winner, moves)) = solved.pop_front() {
            for parent in std::mem::take(&mut vertices[number].parents) {
                let vertex = &mut vertices[parent as usize];
                vertex.hopes -= 1;
                if vertex.result.is_none() && (vertex.mover == winner || vertex.hopes == 0) {
                    vertex.result = Some((winner, moves + 1));
                    solved.push_back((parent as usize, winner, moves + 1));
                }
            }
        }
        Ok(Some(Graph { index, vertices }))
    }

    /// Who wins from the position with this key, and in how many moves. `None` is a draw.
    pub(crate) fn result(&self, key: u128) -> Option<(Seat, u32)> {
        self.vertices[*self.index.get(&key)? as usize].result
    }
}
