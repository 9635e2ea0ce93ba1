//! A position as a [`Picture`]. The parts each add what they show.

use super::{Action, Cell, Content, Engine, Line, Position, Restriction, Topology, Verb};
use crate::picture::{Contents, Picture, Piece};
use crate::text::capital;
use crate::{Fault, Mark};

/// A picture that is being drawn.
pub(crate) struct Drawing<'a> {
    topology: &'a Topology,
    pub(crate) picture: Picture,
    /// The cell that the last move filled, if that is known.
    pub(crate) last: Option<Cell>,
    /// The lines to strike through.
    pub(crate) lines: Vec<Line>,
    sentences: Vec<String>,
}

impl Drawing<'_> {
    /// What `cell` shows, to be changed.
    pub(crate) fn contents(&mut self, cell: Cell) -> &mut Contents {
        self.picture.contents_mut(self.topology.place(cell))
    }

    /// Strikes through some cells that need be no line of the ruleset's.
    pub(crate) fn strike_through(&mut self, cells: &[Cell]) {
        self.picture.lines.push(cells.iter().map(|&cell| self.topology.place(cell)).collect());
    }

    /// Adds to the status under the board.
    pub(crate) fn say(&mut self, sentence: impl Into<String>) {
        self.sentences.push(sentence.into());
    }

    /// Says why something that looks like a line did not count, if there is any such thing.
    pub(crate) fn say_near_miss(&mut self, engine: &Engine, position: &Position) {
        // Where lines come and go all game, what is not one is not worth a word.
        let are_lines_rare = engine.step_for(Verb::TAKE).is_none();
        let near_miss = || engine.lines().near_miss(position, self.last).filter(|_| are_lines_rare);
        let sentence = house_remark(position).or_else(near_miss);
        self.sentences.extend(sentence);
    }

    /// Shows as out of play the empty cells on which `restriction` lets the side to move place nothing.
    pub(crate) fn shade_barred_cells(
        &mut self,
        engine: &Engine,
        position: &Position,
        restriction: &dyn Restriction,
    ) {
        if !engine.is_only_placing(position) {
            return;
        }
        let hand = engine.hand(position);
        for cell in position.board.holding(Content::EMPTY) {
            if hand.pieces().all(|piece| restriction.forbids(engine, position, Action::Put { cell, piece })) {
                self.contents(cell).closed = true;
            }
        }
    }

    fn finish(mut self) -> Picture {
        for line in std::mem::take(&mut self.lines) {
            self.strike_through(&line.cells);
        }
        Picture { status: self.sentences.join(" "), ..self.picture }
    }
}

fn house_remark(position: &Position) -> Option<String> {
    position.house.as_ref()?.remark.clone()
}

impl Engine {
    pub(crate) fn draw(&self, position: &Position, last: Option<Cell>) -> Result<Picture, Fault> {
        let mut drawing = Drawing {
            topology: self.topology(),
            picture: self.topology().blank_picture(),
            last,
            lines: self.lines_of_move(position, last),
            sentences: Vec::new(),
        };
        for (cell, content) in position.filled() {
            match content.is_piece() {
                true => drawing.contents(cell).pieces = self.pieces_in(position, content),
                false => drawing.contents(cell).blocked = true,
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
            drawing.sentences.extend(self.instruction(position));
        }
        Ok(drawing.finish())
    }

    /// How a mark looks, and whose it is.
    pub(crate) fn piece(&self, position: &Position, mark: Mark) -> Piece {
        Piece::of_mark(mark, self.pieces.owner_of(mark).map(|side| position.exchange(side)))
    }

    /// How what a cell holds looks, from the bottom up.
    pub(crate) fn pieces_in(&self, position: &Position, content: Content) -> Vec<Piece> {
        match &self.parts.piece_set {
            Some(set) => set.looks(self, position, content),
            None => Vec::from_iter(content.mark().map(|mark| self.piece(position, mark))),
        }
    }

    /// What the player must be told to do now, if anything.
    fn instruction(&self, position: &Position) -> Option<String> {
        if let Some(interlude) = self.interlude(position) {
            return Some(self.topology().layout().in_own_words(interlude.instruction(self, position)));
        }
        // A later step is the more unusual, and so the more worth a word.
        let is_usual = self.settings().turn.has_usual_steps() && !position.turn.owes_take;
        if is_usual
            || self.steps_now(position).any(|step| step.verb() == Verb::SWAP && step.has_move(self, position))
        {
            return self.steps_now(position).rev().find_map(|step| step.instruction(self, position));
        }
        let tasks =
            self.steps_now(position).filter(|step| step.has_move(self, position)).map(|step| step.task(self));
        Some(
            self.topology()
                .layout()
                .in_own_words(format!("{}.", capital(&Vec::from_iter(tasks).join(", or ")))),
        )
    }
}
