//! What needs everyone's consent: a takeback, a draw, or the next game.

use super::{ComputerDraws, Event, Match, Refusal};
use crate::{Rules, Stop};

/// What can be proposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Take back the proposer's last move, and every move since.
    Takeback,
    /// End the game as a draw.
    Draw,
    /// Play the next game.
    Rematch,
}

/// A question that awaits an answer. It lapses when the game changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    /// What is asked.
    pub question: Question,
    /// The player who asks.
    pub from: usize,
    /// The players who have said yes, in order.
    pub agreed: Vec<usize>,
}

impl<R: Rules> Match<R> {
    /// The question that awaits an answer.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    /// Puts back a proposal that was stored with the game.
    pub fn restore_proposal(&mut self, proposal: Option<Proposal>) {
        self.proposal = proposal;
    }

    /// The players whose answer the proposal awaits.
    pub fn yet_to_agree(&self) -> Vec<usize> {
        let Some(proposal) = &self.proposal else { return Vec::new() };
        (0..self.levels.len()).filter(|player| !proposal.agreed.contains(player)).collect()
    }

    pub(super) fn check_proposal(&self, who: &[usize], question: Question) -> Result<usize, Refusal> {
        match question {
            Question::Takeback => self.check_takeback(who)?,
            Question::Draw => self.check_draw()?,
            Question::Rematch if self.is_over() => {}
            Question::Rematch => return Err(Refusal::GameOn),
        }
        let from = self.last_to_move(who).unwrap_or(who[0]);
        if self.is_already_asked(question, from) {
            self.check_agreement(who, question)?;
        }
        Ok(from)
    }

    fn check_draw(&self) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        if self.policy.computer_draws == ComputerDraws::Never && !self.computers().is_empty() {
            return Err(Refusal::ComputerPlaysOn);
        }
        Ok(())
    }

    pub(super) fn check_agreement(&self, who: &[usize], question: Question) -> Result<usize, Refusal> {
        let proposal = self.proposal().filter(|proposal| proposal.question == question);
        let agreed = &proposal.ok_or(Refusal::NotProposed)?.agreed;
        who.iter().copied().find(|player| !agreed.contains(player)).ok_or(Refusal::AlreadyAgreed)
    }

    /// Two who want a draw want the same thing. Two who want a takeback do not.
    fn is_already_asked(&self, question: Question, from: usize) -> bool {
        let Some(proposal) = &self.proposal else { return false };
        proposal.question == question && (question != Question::Takeback || proposal.from == from)
    }

    pub(super) fn propose(
        &mut self,
        who: &[usize],
        from: usize,
        question: Question,
    ) -> Result<Vec<Event>, Refusal> {
        if self.is_already_asked(question, from) {
            return self.agree(who);
        }
        // The computer agrees at once to anything but a draw.
        let agreed = if question == Question::Draw { Vec::new() } else { self.computers() };
        let mut events = vec![Event::Proposed { question, from }];
        events.extend(self.add_consent(Proposal { question, from, agreed }, who)?);
        Ok(events)
    }

    pub(super) fn agree(&mut self, who: &[usize]) -> Result<Vec<Event>, Refusal> {
        let proposal = self.proposal.clone().ok_or(Refusal::NotProposed)?;
        let mut events = vec![Event::Agreed];
        events.extend(self.add_consent(proposal, who)?);
        Ok(events)
    }

    /// Carries the proposal out if `who` were the last to agree, and otherwise leaves it open.
    fn add_consent(&mut self, mut proposal: Proposal, who: &[usize]) -> Result<Option<Event>, Refusal> {
        proposal.agreed.extend(who);
        proposal.agreed.sort_unstable();
        proposal.agreed.dedup();
        if proposal.agreed.len() < self.levels.len() {
            self.proposal = Some(proposal);
            return Ok(None);
        }
        match proposal.question {
            Question::Takeback => self.take_back(&[proposal.from]).map(Some),
            Question::Rematch => self.begin_next_game().map(Some),
            Question::Draw => {
                self.stop(Stop::Agreed);
                Ok(None)
            }
        }
    }

    pub(super) fn decline(&mut self, who: &[usize]) -> Option<Event> {
        let event = self.event_of_declining(who);
        self.proposal = None;
        event
    }

    /// What a no from `who` would mean, if there is a proposal.
    pub(super) fn event_of_declining(&self, who: &[usize]) -> Option<Event> {
        let &Proposal { question, from, .. } = self.proposal()?;
        if who.contains(&from) {
            return Some(Event::Withdrawn);
        }
        Some(Event::Declined { question, from, by: who[0] })
    }
}
