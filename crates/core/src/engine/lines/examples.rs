//! Lines to show in a picture of the rules.

use super::Lines;
use super::shapes::Shape;
use crate::engine::{Cell, Direction};

impl Lines {
    /// One line in each direction in which there is one.
    pub fn example_runs(&self) -> impl Iterator<Item = Vec<Cell>> {
        self.topology.directions().iter().filter_map(|&direction| {
            let origin = Cell::at(0, 0).filter(|_| self.topology.is_unbounded());
            self.topology.cells().chain(origin).find_map(|start| self.open_line(start, direction))
        })
    }

    /// The extra shapes.
    pub fn example_shapes(&self) -> impl Iterator<Item = Vec<Cell>> {
        self.shapes.all().map(Shape::to_vec)
    }

    fn open_line(&self, start: Cell, direction: Direction) -> Option<Vec<Cell>> {
        let length = self.length as i64;
        // The far end rules out most starts.
        self.topology.offset(start, direction, length - 1)?;
        let cell_at = |steps| {
            let cell = self.topology.offset(start, direction, steps)?;
            let has_come_round = steps > 0 && cell == start;
            (!has_come_round && !self.walls.contains(&cell)).then_some(cell)
        };
        (0..length).map(cell_at).collect()
    }
}
