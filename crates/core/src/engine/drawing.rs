//! A position as a [`Picture`]. The parts each add what they show.

use super::{Cell, Engine, Position, Topology};
use crate::picture::{Contents, Picture, Piece};
use crate::{Fault, Mark};

/// A picture that is being drawn.
pub(crate) struct Drawing<'a> {
    topology: &'a Topology,
    pub(crate) picture: Picture,
    /// The cell that the last move filled, if that is known.
    pub(crate) last: Option<Cell>,
    /// The lines to strike through.
    pub(crate) lines: Vec<Vec<Cell>>,
    sentences: Vec<String>,
}

impl Drawing<'_> {
    /// What `cell` shows, to be changed.
    pub(crate) fn contents(&mut self, cell: Cell) -> &mut Contents {
        self.picture.contents_mut(self.topology.place(cell))
    }

    /// Adds to the status under the board.
    pub(crate) fn say(&mut self, sentence: impl Into<String>) {
        self.sentences.push(sentence.into());
    }

    /// Says why something that looks like a line did not count, if there is any such thing.
    pub(crate) fn say_near_miss(&mut self, engine: &Engine, position: &Position) {
        let sentence = house_remark(position).or_else(|| engine.lines().near_miss(position, self.last));
        self.sentences.extend(sentence);
    }

    fn finish(self) -> Picture {
        let places = |line: &Vec<Cell>| line.iter().map(|&cell| self.topology.place(cell)).collect();
        Picture {
            lines: self.lines.iter().map(places).collect(),
            status: self.sentences.join(" "),
            ..self.picture
        }
    }
}

fn house_remark(position: &Position) -> Option<String> {
    position.house.as_ref()?.remark.clone()
}

impl Engine {
    pub(crate) fn draw(&self, position: &Position, last: Option<Cell>) -> Result<Picture, Fault> {
        let mut drawing = Drawing {
            topology: self.topology(),
            picture: self.topology().layout().blank_picture(),
            last,
            lines: self.lines_of_move(position, last),
            sentences: Vec::new(),
        };
        for (cell, content) in position.filled() {
            match content.mark() {
                Some(mark) => drawing.contents(cell).pieces.push(self.piece(position, mark)),
                None => drawing.contents(cell).blocked = true,
            }
        }
        if let Some(cell) = last {
            drawing.contents(cell).last = true;
        }

        match position.end.map(|end| end.goal) {
            Some(Some(goal)) => self.parts.goals[usize::from(goal)].draw_ending(self, position, &mut drawing),
            Some(None) => drawing.sentences.extend(house_remark(position)),
            None => {}
        }
        for part in &self.parts.all {
            part.draw(self, position, &mut drawing);
        }
        self.house.draw(self, position, &mut drawing)?;
        if position.end.is_none() {
            drawing.say_near_miss(self, position);
            // A later step is the more unusual, and so the more worth a word.
            let instruction =
                self.steps_now(position).rev().find_map(|step| step.instruction(self, position));
            drawing.sentences.extend(instruction);
        }
        Ok(drawing.finish())
    }

    /// How a mark looks, and whose it is.
    pub(crate) fn piece(&self, position: &Position, mark: Mark) -> Piece {
        Piece::of_mark(mark, self.pieces.owner_of(mark).map(|side| position.exchange(side)))
    }

    /// The lines that count of those that the last move made, which filled the cell `last`.
    pub(crate) fn lines_of_move(&self, position: &Position, last: Option<Cell>) -> Vec<Vec<Cell>> {
        match (&position.house, last) {
            (Some(house), _) => house.lines.clone(),
            (None, Some(cell)) if position.get(cell).mark().is_some() => self.lines().through(position, cell),
            (None, _) => Vec::new(),
        }
    }
}
