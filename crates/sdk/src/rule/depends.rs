use serde::Serialize;

use crate::Seat;

/// What a rule depends on. The host asks it nothing else, and `noughts check` tests that nothing is missed.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Depends {
    forbid: When,
    forbid_within: Option<usize>,
    after_move: When,
    forgets: bool,
}

impl Depends {
    /// It forbids no other moves than these.
    pub fn forbid(self, when: When) -> Depends {
        Depends { forbid: when, ..self }
    }

    /// Whether it forbids a move depends only on its memory, and on the cells at most this many steps
    /// from the move's. It is then asked again only once one of those has changed.
    pub fn forbid_within(self, steps: usize) -> Depends {
        Depends { forbid_within: Some(steps), ..self }
    }

    /// After any other move than these, it does nothing, and decides nothing unless there is a new line.
    pub fn after_move(self, when: When) -> Depends {
        Depends { after_move: when, ..self }
    }

    /// Only its own moves change its memory.
    pub fn forgets(self) -> Depends {
        Depends { forgets: true, ..self }
    }
}

/// The moves that pass every test that is given. With none, that is all of them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct When {
    seats: Vec<Seat>,
    rows: Vec<String>,
    own_marks: Option<Crowd>,
    no_exact_line: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Crowd {
    count: usize,
    reach: usize,
}

impl When {
    /// The move is this seat's. With several, any of them will do.
    pub fn seat(mut self, seat: Seat) -> When {
        self.seats.push(seat);
        self
    }

    /// It fills a cell, and the cells beyond that read so along some line: `m` is a mark of the mover's,
    /// `e` another, `.` an empty cell and `?` any cell. With several, any of them will do.
    pub fn row(mut self, row: &str) -> When {
        self.rows.push(row.into());
        self
    }

    /// It fills a cell that has at least `count` of the mover's marks on its lines, within `reach` steps.
    pub fn own_marks(self, count: usize, reach: usize) -> When {
        When { own_marks: Some(Crowd { count, reach }), ..self }
    }

    /// It makes no straight run of exactly `line.length`. If a rule never forbids such a run, the
    /// solver need not ask whether a threat can be carried out.
    pub fn no_exact_line(self) -> When {
        When { no_exact_line: true, ..self }
    }
}
