//! The house rules' part in a move: edits, then vetoes, then the goals, then verdicts.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::HouseRules;
use super::interface::{Effect, Verdict};
use super::rule::Play;
use crate::engine::position::End;
use crate::engine::{Action, Cell, Change, Content, Edit, Engine, Finding, Line, Position, Removal, Verb};
use crate::{Fault, Seats};

impl HouseRules {
    /// Follows a step and its effects, or an added move.
    pub(crate) fn finish_move(&self, engine: &Engine, edit: &mut Edit, action: Action) -> Result<(), Fault> {
        // For each rule, the move as it sees it, and whether that fired its trigger.
        let mut told = Vec::with_capacity(self.rules.len());
        let mut moves_again = false;
        let mut to_judge = take_changes(edit);
        for (index, stacked) in self.rules.iter().enumerate() {
            // No rule is told of the choices of an opening.
            let Some(played) = self.as_seen_by(index, engine, edit.position, action) else { break };
            let reacts = stacked.declared.reacts_to.fires(engine.lines(), edit.position, played);
            if reacts && stacked.declared.follows_moves() {
                let effect = stacked.rule.after_move(self.scene(edit.position, index), played)?;
                moves_again |= effect.another_turn;
                let how = if stacked.declared.moves.is_empty() { Removal::Quietly } else { Removal::Cleared };
                self.apply(engine, edit, index, effect, how);
                to_judge.extend(take_changes(edit));
            }
            told.push((played, reacts));
        }
        let position = &mut *edit.position;
        position.turn.moves_left = position.turn.moves_left.saturating_add(moves_again.into());

        // A cell that a rule of the first interface has changed since is not judged.
        to_judge.retain(|&(cell, content)| position.get(cell) == content);
        let changed = Vec::from_iter(to_judge.into_iter().map(|(cell, _)| cell));
        let mut findings = engine.findings_of_move(position, &changed, action.verb() == Verb::PUT);
        let mut lines = lines_of(engine, position, &findings);
        let made = lines.len();
        let mut remark = None;
        let verdict = self.judge(position, &told, &mut lines, &mut remark)?;
        if lines.len() < made {
            keep_only(&lines, &mut findings);
        }

        let end = verdict.map(|verdict| {
            remark = Some(verdict.reason);
            End { winners: verdict.winners, goal: None }
        });
        let house = position.house.get_or_insert_default();
        house.forget_moves();
        house.lines = lines;
        house.remark = remark;
        engine.judge(position, &findings);
        position.end = end.or(position.end);
        Ok(())
    }

    /// Stores the memory of the rule with this index, and makes its edits. `how` is what the picture is
    /// told of the marks that go.
    pub(super) fn apply(&self, engine: &Engine, edit: &mut Edit, rule: usize, effect: Effect, how: Removal) {
        edit.position.house.get_or_insert_default().memories[rule] = effect.memory;
        if self.rules[rule].declared.is_first_interface {
            for (cell, content) in effect.edits {
                note_edit(edit, cell, content, how);
                engine.put(edit.position, cell, content);
            }
            return;
        }
        if effect.edits.is_empty() {
            return;
        }
        let before = Vec::from(edit.position.board.bytes());
        edit_and_settle(engine, edit, &effect.edits, how);
        // A mark that falls into the place of its like has made no new line.
        let after = edit.position.board.bytes();
        edit.changed.retain(|cell| before[cell.index()] != after[cell.index()]);
        edit.changed.sort_unstable();
        edit.changed.dedup();
        if !self.rules[rule].declared.moves.is_empty() {
            judge_beside_emptied_cells(engine, edit, &before);
        }
    }

    /// Why `line.reply` could not be played, if a rule can make or break the lines of whoever is not moving.
    pub(crate) fn clash_with_replies(&self, engine: &Engine) -> Option<String> {
        let is_clash = engine.settings().line.reply.is_some()
            && self.rules.iter().any(|stacked| stacked.declared.edits());
        is_clash.then(|| "`line.reply` cannot be combined with a house rule that changes marks".into())
    }

    /// Takes the vetoed lines out of `lines`, and returns the last verdict.
    fn judge(
        &self,
        position: &Position,
        told: &[(Play, bool)],
        lines: &mut Vec<Line>,
        remark: &mut Option<String>,
    ) -> Result<Option<Verdict>, Fault> {
        let mut verdict = None;
        for (index, (stacked, &(played, reacts))) in self.rules.iter().zip(told).enumerate() {
            let powers = stacked.declared.powers;
            let has_a_say =
                if lines.is_empty() { powers.decide && reacts } else { powers.decide || powers.veto };
            if !has_a_say {
                continue;
            }
            let judgement = stacked.rule.judge(self.scene(position, index), played, lines)?;
            for veto in judgement.vetoes {
                lines[veto.index].cells.clear();
                *remark = Some(veto.reason);
            }
            lines.retain(|line| !line.cells.is_empty());
            verdict = judgement.verdict.or(verdict);
        }
        Ok(verdict)
    }
}

/// Makes a rule's edits, and then lets marks fall.
pub(super) fn edit_and_settle(engine: &Engine, edit: &mut Edit, edits: &[(Cell, Content)], how: Removal) {
    for &(cell, content) in edits {
        note_edit(edit, cell, content, how);
        edit.update(engine, cell, content);
    }
    if let Some(placing) = engine.step_for(Verb::PUT) {
        placing.settle(engine, edit, &Vec::from_iter(edits.iter().map(|&(cell, _)| cell)));
    }
}

/// Taking a mark away can leave a line beside it, as when six become exactly five. Where lines may
/// stand without ending the game, they have had their due already.
fn judge_beside_emptied_cells(engine: &Engine, edit: &mut Edit, before: &[u8]) {
    if !engine.shared.properties.ends_at_first_line {
        return;
    }
    let topology = engine.topology();
    let position = &*edit.position;
    let is_emptied =
        |cell: &Cell| Content(before[cell.index()]).is_piece() && !position.get(*cell).is_piece();
    let beside = topology.cells().filter(is_emptied).flat_map(|cell| topology.neighbours(cell));
    let marks = beside.filter(|&cell| position.get(cell).is_piece());
    edit.changed = BTreeSet::from_iter(edit.changed.iter().copied().chain(marks)).into_iter().collect();
}

/// Tells the picture what is about to become of the mark on `cell`.
fn note_edit(edit: &mut Edit, cell: Cell, becomes: Content, how: Removal) {
    let content = edit.position.get(cell);
    if content.is_piece() && content != becomes {
        edit.note(match becomes.is_piece() {
            true => Change::Replaced { cell },
            false => Change::Removed { cell, content, how },
        });
    }
}

/// The cells that have been changed since this was last asked, with what they hold.
fn take_changes(edit: &mut Edit) -> Vec<(Cell, Content)> {
    edit.changed.drain(..).map(|cell| (cell, edit.position.get(cell))).collect()
}

/// The lines through the cells of the `findings`. One that runs through several of them comes once.
fn lines_of(engine: &Engine, position: &Position, findings: &[Finding]) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut done = FxHashSet::default();
    for finding in findings.iter().filter(|finding| finding.is_line()) {
        let is_new = |line: &Line| !line.cells.iter().any(|cell| done.contains(cell));
        lines.extend(engine.lines_through(position, finding.cell).into_iter().filter(is_new));
        done.insert(finding.cell);
    }
    lines
}

/// Has the `findings` tell of no other lines than these.
fn keep_only(lines: &[Line], findings: &mut [Finding]) {
    let in_lines: FxHashSet<_> =
        lines.iter().flat_map(|line| line.cells.iter().map(|&cell| (cell, line.side))).collect();
    for finding in findings {
        let makers = finding.makers.iter().filter(|&side| in_lines.contains(&(finding.cell, side)));
        finding.makers = Seats::from_iter(makers);
    }
}
