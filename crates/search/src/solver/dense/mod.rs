//! Games of a few marks that move, solved whole by working back from their ends, at two bytes for
//! each arrangement. Whatever is not won that way can be kept going for ever, and so is a draw.
//!
//! No move is stored. Going forwards, it notes each way in which a move has changed the marks. Going
//! back, it undoes every change that could have led to a solved position, and then plays the moves of
//! what it finds. So a wrong guess at a parent costs time, and never a value.

mod index;

use noughts_core::engine::{Engine, Position};
use noughts_core::{Move, Rules, Seat, Status};
use rustc_hash::FxHashSet;

use self::index::{BYTES_A_SET, Index};
use crate::budget::{Halt, Meter};
use crate::scene::is_sole_winner;

/// With more than these, finding a position's class or its parents would be too slow.
const MOST_CLASSES: usize = 128;
const MOST_CHANGES: usize = 20_000;
/// A position's slot in the list of those that are reached, which may have as much spare room.
const BYTES_A_POSITION: usize = 2 * size_of::<u32>();

/// What is known of a position. Any greater value is a win: twice its moves, plus the winner's index.
const UNREACHED: u16 = 0;
const UNDECIDED: u16 = 1;
/// Undecided, but a move may lead to a position that has just been found lost, or to one found won.
const MAY_BE_LOST: u16 = u16::MAX - 1;
const MAY_BE_WON: u16 = u16::MAX;
/// No longer win is looked for. The solver proves none that is half as long.
const LONGEST_WIN: u16 = 1000;

/// The positions that differ only in where their marks stand.
struct Class {
    /// Any one of them.
    position: Position,
    mover: Seat,
    counts: [usize; 2],
    /// The number of its first position, among those of all the classes.
    start: usize,
    values: Box<[u16]>,
    /// The ways in which moves have led into it.
    changes: FxHashSet<Change>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Change {
    /// The class before the move.
    class: usize,
    /// The cells that each kind of mark came to, and those that it left.
    filled: [u64; 2],
    left: [u64; 2],
}

/// A class, and a number within it.
type Slot = (usize, usize);

pub(super) struct Dense {
    engine: Engine,
    index: Index,
    classes: Vec<Class>,
    /// The bytes that are left.
    room: usize,
    moves: Vec<Move>,
}

impl Dense {
    /// Every position that can follow `root`. `None` if they are not of this kind, or do not fit in `memory`.
    pub(super) fn solve(
        engine: &Engine,
        root: &Position,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halt> {
        // Under gravity, most arrangements cannot happen.
        if !engine.fits_two_sets() || !engine.properties().fills_in_any_order {
            return Ok(None);
        }
        let symmetries = if engine.is_always_symmetric() { engine.symmetries() } else { &[] };
        let index = Index::new(engine.topology().cell_count(), symmetries);
        let mut dense =
            Dense { engine: engine.clone(), index, classes: Vec::new(), room: memory, moves: Vec::new() };
        let Some(ends) = dense.go_forwards(root, meter)? else { return Ok(None) };
        Ok(dense.go_back(ends, meter)?.then_some(dense))
    }

    /// Who wins from a position that follows the root, and in how many moves. `None` is a draw.
    pub(super) fn result(&self, position: &Position) -> Option<(Seat, u32)> {
        let (class, number) = self.slot(self.class_of(position)?, position.mark_sets());
        let value = Some(self.classes[class].values[number])
            .filter(|value| (UNDECIDED + 1..MAY_BE_LOST).contains(value))?;
        Some((Seat::from_index(usize::from(value % 2)), u32::from(value / 2)))
    }

    #[inline]
    fn class_of(&self, position: &Position) -> Option<usize> {
        let counts = position.mark_sets().map(|set| set.count_ones() as usize);
        // The latest classes are the largest.
        self.classes
            .iter()
            .rposition(|class| class.counts == counts && class.position.is_alike_but_for_cells(position))
    }

    #[inline]
    fn slot(&self, class: usize, sets: [u64; 2]) -> Slot {
        (class, self.index.number(self.classes[class].counts, sets))
    }

    #[inline]
    fn value(&mut self, (class, number): Slot) -> &mut u16 {
        &mut self.classes[class].values[number]
    }

    /// A slot in four bytes.
    fn pack(&self, (class, number): Slot) -> u32 {
        (self.classes[class].start + number) as u32
    }

    fn unpack(&self, packed: u32) -> Slot {
        let class = self.classes.partition_point(|class| class.start <= packed as usize) - 1;
        (class, packed as usize - self.classes[class].start)
    }

    fn position(&self, (class, number): Slot) -> Position {
        let class = &self.classes[class];
        let mut position = class.position.clone();
        self.engine.arrange(&mut position, self.index.sets(class.counts, number));
        position
    }

    /// Takes so many bytes, and says whether there were that many.
    fn take_room(&mut self, bytes: usize) -> bool {
        self.room.checked_sub(bytes).inspect(|&left| self.room = left).is_some()
    }

    /// `None` if there is no room for it.
    fn add_class(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<usize>, Halt> {
        let counts = position.mark_sets().map(|set| set.count_ones() as usize);
        let Status::Turn(mover) = self.engine.status(position) else { return Ok(None) };
        if self.classes.len() == MOST_CLASSES || position.remembers_cells() {
            return Ok(None);
        }
        for count in counts {
            let unlisted = self.index.unlisted(count);
            if !self.take_room((unlisted as usize).saturating_mul(2 * BYTES_A_SET)) {
                return Ok(None);
            }
            for _ in 0..unlisted {
                meter.spend(4)?;
                self.index.list_next(count);
            }
        }
        let size = self.index.size(counts);
        let start = self.classes.last().map_or(0, |last| last.start + last.values.len());
        if start.saturating_add(size) > u32::MAX as usize || !self.take_room(size * size_of::<u16>()) {
            return Ok(None);
        }
        let Ok(values) = bytemuck::try_zeroed_slice_box(size) else { return Ok(None) };
        self.classes.push(Class {
            position: position.clone(),
            mover,
            counts,
            start,
            values,
            changes: FxHashSet::default(),
        });
        Ok(Some(self.classes.len() - 1))
    }

    /// Reaches every position, and returns those that are won or lost in one move.
    fn go_forwards(&mut self, root: &Position, meter: &mut Meter) -> Result<Option<Vec<u32>>, Halt> {
        let Some(class) = self.add_class(root, meter)? else { return Ok(None) };
        let root = self.slot(class, root.mark_sets());
        *self.value(root) = UNDECIDED;
        let mut unexplored = vec![self.pack(root)];
        let mut ends = Vec::new();
        let mut moves = Vec::new();
        let mut children = Vec::new();
        let mut changes = 0;
        while let Some(packed) = unexplored.pop() {
            let slot = self.unpack(packed);
            let position = self.position(slot);
            self.engine.moves(&position, &mut moves);
            meter.spend(moves.len() as u64)?;
            children.clear();
            let mover = self.classes[slot.0].mover;
            let mut wins_at_once = false;
            let mut losing_moves = 0;
            for &chosen in &moves {
                let mut child = position.clone();
                self.engine.play(&mut child, chosen)?;
                if let over @ Status::Over(_) = self.engine.status(&child) {
                    wins_at_once |= is_sole_winner(over, mover);
                    losing_moves += usize::from(is_sole_winner(over, mover.other()));
                    continue;
                }
                let known = self.class_of(&child).filter(|_| !child.remembers_cells());
                let Some(class) =
                    known.map_or_else(|| self.add_class(&child, meter), |known| Ok(Some(known)))?
                else {
                    return Ok(None);
                };
                changes += self.note_change(slot.0, position.mark_sets(), class, child.mark_sets());
                children.push(self.slot(class, child.mark_sets()));
            }
            if wins_at_once || losing_moves == moves.len() {
                *self.value(slot) = win_for(if wins_at_once { mover } else { mover.other() }, 1);
                ends.push(packed);
            }
            // Apart from the playing, so that the waits for memory overlap.
            for &child in &children {
                if *self.value(child) == UNREACHED {
                    *self.value(child) = UNDECIDED;
                    unexplored.push(self.pack(child));
                }
            }
            if changes > MOST_CHANGES || !self.take_room(BYTES_A_POSITION) {
                return Ok(None);
            }
        }
        Ok(Some(ends))
    }

    /// Notes a change and its mirror images, and returns how many are new.
    #[inline]
    fn note_change(&mut self, from: usize, before: [u64; 2], to: usize, after: [u64; 2]) -> usize {
        let filled = [0, 1].map(|kind| after[kind] & !before[kind]);
        let left = [0, 1].map(|kind| before[kind] & !after[kind]);
        let changes = &mut self.classes[to].changes;
        if changes.contains(&Change { class: from, filled, left }) {
            return 0;
        }
        let images =
            |sets: [u64; 2]| self.index.images(sets[0]).zip(self.index.images(sets[1])).map(<[u64; 2]>::from);
        let images =
            images(filled).zip(images(left)).map(|(filled, left)| Change { class: from, filled, left });
        images.filter(|&image| changes.insert(image)).count()
    }

    /// From the positions that are `solved` in one move, finds those in two, and so on. False if some take too long.
    fn go_back(&mut self, mut solved: Vec<u32>, meter: &mut Meter) -> Result<bool, Halt> {
        let changes =
            Vec::from_iter(self.classes.iter().map(|class| Vec::from_iter(class.changes.iter().copied())));
        for moves in 2..=LONGEST_WIN {
            let mut waiting = Vec::new();
            for packed in std::mem::take(&mut solved) {
                let slot = self.unpack(packed);
                meter.spend(1 + changes[slot.0].len() as u64 / 32)?;
                self.add_parents(slot, &changes[slot.0], &mut waiting);
            }
            for packed in waiting {
                let slot = self.unpack(packed);
                let winner = self.winner_within(slot, moves, meter)?;
                *self.value(slot) = winner.map_or(UNDECIDED, |winner| win_for(winner, moves));
                solved.extend(winner.map(|_| packed));
            }
            if solved.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds to `waiting` the undecided positions from which one of the `changes` leads to a solved one.
    fn add_parents(&mut self, (class, number): Slot, changes: &[Change], waiting: &mut Vec<u32>) {
        let sets = self.index.sets(self.classes[class].counts, number);
        let winner = usize::from(self.classes[class].values[number] % 2);
        for change in changes {
            let Some(before) = change.undone(sets) else { continue };
            let parent = self.slot(change.class, before);
            let suspicion =
                if self.classes[change.class].mover.index() == winner { MAY_BE_WON } else { MAY_BE_LOST };
            let value = *self.value(parent);
            if value == UNDECIDED {
                waiting.push(self.pack(parent));
            }
            if value == UNDECIDED || value == MAY_BE_LOST {
                *self.value(parent) = suspicion;
            }
        }
    }

    /// Who can force a win from a waiting position within so many moves, given all the shorter wins.
    fn winner_within(&mut self, slot: Slot, moves: u16, meter: &mut Meter) -> Result<Option<Seat>, Halt> {
        let position = self.position(slot);
        let mover = self.classes[slot.0].mover;
        let may_be_won = *self.value(slot) == MAY_BE_WON;
        self.engine.moves(&position, &mut self.moves);
        let mut is_lost = true;
        for &chosen in &self.moves {
            meter.spend(1)?;
            let mut child = position.clone();
            self.engine.play(&mut child, chosen)?;
            let winner = match self.engine.status(&child) {
                Status::Turn(_) => {
                    self.result(&child).filter(|&(_, rest)| rest < moves.into()).map(|(winner, _)| winner)
                }
                over => Seat::all(2).find(|&seat| is_sole_winner(over, seat)),
            };
            is_lost &= winner == Some(mover.other());
            if winner == Some(mover) || !(is_lost || may_be_won) {
                return Ok(winner);
            }
        }
        Ok(is_lost.then_some(mover.other()))
    }
}

fn win_for(winner: Seat, moves: u16) -> u16 {
    2 * moves + winner.index() as u16
}

impl Change {
    /// The marks before this change, if it can have led to these.
    #[inline]
    fn undone(&self, after: [u64; 2]) -> Option<[u64; 2]> {
        let misfits = |kind: usize| self.filled[kind] & !after[kind] | self.left[kind] & after[kind];
        let before = [0, 1].map(|kind| after[kind] ^ self.filled[kind] ^ self.left[kind]);
        (misfits(0) | misfits(1) | before[0] & before[1] == 0).then_some(before)
    }
}
