//! Wins in which every move is a threat: a four, a three, or the makings of a sequence of fours.
//!
//! A win is found with only the defences that the shapes suggest. It is then proved by a second
//! search, which follows the first, tries every reply, and asks the house rules about every move.

use rustc_hash::FxHashMap;

use super::board::Cells;
use super::model::{APPEAL_SCALE, Model, Nearness};
use super::outlook::Threat;
use super::pattern::Shape;
use super::referee::{Referee, Urgency};
use super::search::DECISIVE;
use super::table::ScoreTable;
use crate::budget::{Halt, Meter};
use crate::proof_numbers::{Child, Expansion, Problem, ProofGraph};

/// The most fours for one quick look at a win.
const QUICK_EFFORT: u32 = 40;
/// An attack's weight is its odds against the likeliest move, to this power.
const CAUTION: f32 = 0.4;
/// A four has only one answer, so it would always look nearly proved. Its weight is this much greater.
const FOUR_WEIGHT: f32 = 1.65;
/// A position is taken to be e times harder to win for each `HARDER` that its score is below `EASY`.
const EASY: i32 = 600;
const HARDER: f32 = 143.0;
/// How much harder an attack is taken to be than one that is known to win.
const UNGUIDED: u16 = 200;
/// The most positions of earlier wins that are remembered.
const MOST_GUIDED: usize = 1 << 16;

/// The winning cell in positions that have been won, by their hashes. It only says what to try first.
pub(crate) type Guide = FxHashMap<u128, usize>;

/// The weakest threat that the attacker may make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attacks {
    Fours,
    Threes,
    /// Any move after which they could win by fours.
    Quiet,
}

pub(super) struct Forcing<'a, 'e> {
    referee: &'a mut Referee<'e>,
    model: &'a Model,
    guide: &'a mut Guide,
    /// What the main search has found, if it has run.
    scores: Option<&'a ScoreTable>,
    attacks: Attacks,
    attacker: usize,
    /// The hash of the position that is asked about.
    root: u128,
    nearness: Nearness,
}

impl<'a, 'e> Forcing<'a, 'e> {
    pub(super) fn new(
        referee: &'a mut Referee<'e>,
        model: &'a Model,
        guide: &'a mut Guide,
        attacks: Attacks,
    ) -> Self {
        let attacker = referee.board.mover;
        let root = referee.board.hash;
        Forcing {
            referee,
            model,
            guide,
            scores: None,
            attacks,
            attacker,
            root,
            nearness: Nearness::default(),
        }
    }

    /// It then tries first the moves with which the main search has won.
    pub(super) fn following(self, scores: Option<&'a ScoreTable>) -> Self {
        Forcing { scores, ..self }
    }

    /// The first cell of what seems to be a win.
    pub(super) fn find(&mut self, meter: &mut Meter) -> Result<Option<usize>, Halt> {
        Ok(self.search(false, meter)?.map(|(cell, _)| cell))
    }

    /// The first cell of a win that holds against every reply, and the most moves that it takes.
    pub(super) fn prove(&mut self, meter: &mut Meter) -> Result<Option<(usize, u32)>, Halt> {
        self.search(true, meter)
    }

    fn search(&mut self, is_thorough: bool, meter: &mut Meter) -> Result<Option<(usize, u32)>, Halt> {
        let root = self.root;
        let depth = self.referee.board.depth();
        if self.guide.len() > MOST_GUIDED {
            self.guide.clear();
        }
        self.referee.is_thorough = is_thorough;
        let mut graph = ProofGraph::new(meter.memory / 2);
        let moves = graph.prove(self, meter);
        self.referee.is_thorough = false;
        self.referee.undo_to(depth);
        let Some(moves) = moves? else { return Ok(None) };
        self.guide.extend(graph.wins().filter_map(|(key, _, cell)| Some((key, cell?))));
        Ok(self.guide.get(&root).map(|&cell| (cell, moves)))
    }

    fn attack(&mut self, children: &mut Vec<Child>, meter: &mut Meter) -> Result<Expansion, Halt> {
        let hash = self.referee.board.hash;
        let quick = self.referee.quick_win(QUICK_EFFORT, meter)?;
        let won = if self.referee.is_thorough { self.referee.sure_win(meter)? } else { quick };
        if let Some((cell, moves)) = won {
            // Any other position's win is quickly found again.
            if hash == self.root {
                self.guide.insert(hash, cell);
            }
            return Ok(Expansion::Won(moves));
        }
        let searched =
            || self.scores?.probe(hash).filter(|entry| entry.is_floor && entry.score > DECISIVE)?.best;
        let guided = self
            .guide
            .get(&hash)
            .copied()
            .or_else(searched)
            .filter(|&cell| self.referee.board.is_empty(cell));
        let favourite = quick.map(|(cell, _)| cell).or(guided);
        let tries_all = self.hangs_on_a_ban();
        let cells = match self.referee.urgency(meter)? {
            _ if tries_all => self.referee.board.empty_cells().collect(),
            Urgency::Loses => return Ok(Expansion::Failed),
            Urgency::MustBlock(block) => Cells::from_slice(&[block]),
            Urgency::Wins(..) | Urgency::Free => self.attacking_cells(),
        };

        let judgement = self.model.judge(&mut self.referee.board);
        let board = &self.referee.board;
        let cells = Vec::from_iter(cells.into_iter().map(|cell| board.as_lively(cell)));
        let mut ranked = Vec::new();
        self.model.rank(board, &judgement, &cells, &mut self.nearness, &mut ranked);
        let likeliest = ranked.iter().max().map_or(0, |ranked| ranked.appeal());
        ranked.sort_unstable_by_key(|each| -each.appeal());
        let difficulty = if favourite.is_some() { UNGUIDED } else { difficulty_of(judgement.score) };
        for each in ranked {
            let cell = each.cell();
            if !self.referee.allows(cell, self.attacker, meter)? {
                continue;
            }
            let is_four = self.referee.board.threat(cell, self.attacker) >= Threat::Four;
            children.push(match favourite == Some(cell) {
                true => Child::new(cell, 1),
                false => Child::weighted(cell, difficulty, weight_of(likeliest - each.appeal(), is_four)),
            });
        }
        Ok(Expansion::Attack)
    }

    fn attacking_cells(&self) -> Cells {
        let board = &self.referee.board;
        match self.attacks {
            Attacks::Fours => board.cells_with(self.attacker, Threat::Four),
            Attacks::Threes => board.cells_with(self.attacker, Threat::Three),
            Attacks::Quiet => board
                .empty_cells()
                .filter(|&cell| board.best_shape(cell, self.attacker) >= Shape::OpenTwo)
                .collect(),
        }
    }

    /// The replies after which the quick look finds no win by fours. `None` if it finds none now.
    fn defences_to_fours(&mut self, meter: &mut Meter) -> Result<Option<Cells>, Halt> {
        self.referee.board.pass();
        let threat = self.referee.quick_win(QUICK_EFFORT, meter)?;
        self.referee.undo();
        if threat.is_none() {
            return Ok(None);
        }
        let board = &self.referee.board;
        // A reply must take away a cell that the attacker could use, or give the defender a four.
        let matters = |&cell: &usize| (0..2).any(|player| board.best_shape(cell, player) >= Shape::OpenTwo);
        let mut defences = Cells::new();
        for reply in Vec::from_iter(board.empty_cells().filter(matters)) {
            meter.spend(1)?;
            self.referee.play(reply);
            if self.referee.quick_win(QUICK_EFFORT, meter)?.is_none() {
                defences.push(reply);
            }
            self.referee.undo();
        }
        Ok(Some(defences))
    }

    /// The replies that the shapes suggest. `None` if there is no threat, or the defender is quicker.
    fn likely_defences(&mut self, meter: &mut Meter) -> Result<Option<Cells>, Halt> {
        let dangers = match self.referee.urgency(meter)? {
            Urgency::Wins(..) => return Ok(None),
            Urgency::Loses => return Ok(Some(Cells::new())),
            Urgency::MustBlock(block) => return Ok(Some(Cells::from_slice(&[block]))),
            Urgency::Free if self.attacks == Attacks::Fours => return Ok(None),
            Urgency::Free => self.referee.allowed_cells(self.attacker, Threat::Unstoppable, meter)?,
        };
        let is_no_attack = dangers.is_empty() && self.attacks == Attacks::Threes;
        if is_no_attack || self.referee.quick_win(QUICK_EFFORT, meter)?.is_some() {
            return Ok(None);
        } else if dangers.is_empty() {
            return self.defences_to_fours(meter);
        }
        Ok(Some(self.referee.board.defences(&dangers)))
    }

    fn defence(&mut self, children: &mut Vec<Child>, meter: &mut Meter) -> Result<Expansion, Halt> {
        let defender = self.attacker ^ 1;
        let likely = self.likely_defences(meter)?;
        let replies = if self.referee.is_thorough {
            if !self.referee.allowed_cells(defender, Threat::Line, meter)?.is_empty() {
                return Ok(Expansion::Failed);
            }
            // A line that cannot be forbidden leaves no other reply than the block, and two leave none.
            match self.referee.sure_lines(self.attacker)[..] {
                [] => return self.every_defence(likely.is_some(), children, meter),
                [block] => Some(Cells::from_slice(&[block])),
                _ => Some(Cells::new()),
            }
        } else {
            likely
        };
        let Some(replies) = replies else { return Ok(Expansion::Failed) };
        for reply in replies {
            if self.referee.allows(reply, defender, meter)? {
                children.push(Child::new(reply, 1));
            }
        }
        Ok(Expansion::Defence { others: 2 })
    }

    /// Tries every reply. Without a threat, the attack can still win at once, if each reply lifts a
    /// ban on a line.
    fn every_defence(
        &mut self,
        is_threatened: bool,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<Expansion, Halt> {
        if !is_threatened && !self.referee.board.has(self.attacker, Threat::Line) {
            return Ok(Expansion::Failed);
        }
        let mut others = 2;
        for reply in Vec::from_iter(self.referee.board.empty_cells()) {
            meter.spend(2)?;
            self.referee.play(reply);
            let win = self.referee.sure_win(meter)?;
            self.referee.undo();
            match win {
                Some((_, moves)) => others = others.max(moves + 1),
                None if !self.referee.allows(reply, self.attacker ^ 1, meter)? => {}
                None if is_threatened => children.push(Child::new(reply, 1)),
                None => return Ok(Expansion::Failed),
            }
        }
        Ok(Expansion::Defence { others })
    }

    /// Whether any move might win in two, by changing which lines are forbidden.
    fn hangs_on_a_ban(&self) -> bool {
        let referee = &self.referee;
        let is_in_doubt =
            |player| referee.sure_lines(player).len() < referee.board.cells_with(player, Threat::Line).len();
        referee.is_thorough && referee.board.hash == self.root && (0..2).any(is_in_doubt)
    }
}

/// How hard an attack is taken to be, in a position with this score.
fn difficulty_of(score: i32) -> u16 {
    let shortfall = (EASY - score).max(0) as f32;
    (shortfall / HARDER).exp() as u16
}

/// The weight of an attack whose appeal is `gap` below the likeliest move's.
fn weight_of(gap: i32, is_four: bool) -> u16 {
    let by_odds = (CAUTION * gap as f32 / APPEAL_SCALE).exp();
    let weight = if is_four { by_odds * FOUR_WEIGHT } else { by_odds };
    weight.round() as u16
}

impl Problem for Forcing<'_, '_> {
    fn expand(&mut self, children: &mut Vec<Child>, meter: &mut Meter) -> Result<Expansion, Halt> {
        if self.referee.board.mover == self.attacker {
            self.attack(children, meter)
        } else {
            self.defence(children, meter)
        }
    }

    fn key(&self) -> u128 {
        self.referee.board.hash
    }

    fn play(&mut self, cell: usize) {
        self.referee.play(cell);
    }

    fn undo(&mut self) {
        self.referee.undo();
    }
}
