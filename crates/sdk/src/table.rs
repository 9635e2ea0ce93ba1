use crate::game::{legal_moves, parse};
use crate::{Game, Settings, Status, View};

/// A game played natively, by the names of its moves. For tests.
pub struct Table<G: Game> {
    /// The rules.
    pub game: G,
    /// The position now.
    pub state: G::State,
    last: Option<G::Move>,
}

impl<G: Game> Table<G> {
    /// A new game, or the reason why it cannot be played with these settings.
    pub fn new(settings: &Settings) -> Result<Self, String> {
        let game = G::new(settings)?;
        Ok(Table { state: game.start(), game, last: None })
    }

    /// The game after `moves`, with the default options.
    ///
    /// # Panics
    ///
    /// If a move is refused.
    #[track_caller]
    pub fn after(moves: &str) -> Self {
        let mut table = Table::new(&Settings::defaults(&G::about())).expect("the default options");
        table.play(moves).expect("legal moves");
        table
    }

    /// Plays moves separated by spaces, and stops at the first refusal.
    pub fn play(&mut self, moves: &str) -> Result<(), String> {
        for text in moves.split_whitespace() {
            let played = parse(&self.game, &self.state, text)?;
            self.game.play(&mut self.state, played);
            self.last = Some(played);
        }
        Ok(())
    }

    /// Who moves next, or how the game ended.
    pub fn status(&self) -> Status {
        self.game.status(&self.state)
    }

    /// The names of the legal moves.
    pub fn legal(&self) -> Vec<String> {
        let moves = legal_moves(&self.game, &self.state);
        moves.into_iter().map(|legal| self.game.name(&self.state, legal)).collect()
    }

    /// What would be drawn.
    pub fn view(&self) -> View {
        self.game.view(&self.state, self.last)
    }
}
