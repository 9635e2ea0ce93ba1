use crate::Game;

/// A game in which some moves are rolled, and not chosen. Export it with
/// `export_game!(MyGame, Chance)`.
///
/// The game never sees a random number. When a roll is next, [`Game::moves`] lists its outcomes, and
/// noughts draws one and calls [`Game::play`] with it. [`Game::status`] gives the seat that the roll is
/// for, or any seat if it is for nobody. Name an outcome as in `roll=4`: what follows the `=` is shown as
/// the die's face.
pub trait Chance: Game {
    /// Empty if a seat chooses the next move. Otherwise the weight of each outcome, from 1 to 1,000,000,
    /// in the order of [`Game::moves`]. Called only while the game is on.
    fn odds(&self, state: &Self::State) -> Vec<u32>;

    /// A sentence that tells of an outcome, in the state before it is played. With none, noughts has a
    /// plain one.
    fn tell(&self, _state: &Self::State, _outcome: Self::Move) -> Option<String> {
        None
    }
}
