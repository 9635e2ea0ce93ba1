//! The vocabulary of noughts, and its engine.
//!
//! [`Rules`] is the one trait that every variant implements. A [`Game`] adds history, and a
//! [`Series`] adds a score. Nothing here does I/O.
//!
//! The stable way in to the engine is [`grid::Grid`], and the stable way to draw is a [`View`]. The
//! project's own crates use the hidden modules behind them: `engine`, `picture` and `matches`.
//!
//! ```
//! use std::sync::Arc;
//! use noughts_core::grid::{Grid, Spec};
//! use noughts_core::{DrawRules, Game};
//!
//! let classic = Grid::new(Spec::default()).expect("the defaults are valid");
//! let mut game = Game::new(Arc::new(classic), DrawRules::default())?;
//! for name in ["a1", "b1", "b2", "c1", "c3"] {
//!     game.play_named(name)?;
//! }
//! assert_eq!(game.verdict()?, "X wins. X made three in a row: a1, b2 and c3.");
//! # Ok::<(), noughts_core::MoveError>(())
//! ```

#[doc(hidden)]
pub mod engine;
mod fingerprint;
mod game;
pub mod grid;
mod level;
#[doc(hidden)]
pub mod listing;
#[doc(hidden)]
pub mod matches;
pub mod notation;
#[doc(hidden)]
pub mod picture;
mod rules;
mod seat;
mod series;
pub mod text;
#[doc(hidden)]
pub mod uncertainty;
pub mod view;

pub use fingerprint::fingerprint;
#[doc(hidden)]
pub use game::Sighting;
pub use game::{DrawRules, Game, Played, Stop};
pub use level::Level;
pub use rules::{Fault, Move, MoveError, Offer, Pick, Rules, Status, Tally, perft, playouts_move_by_move};
#[doc(hidden)]
pub use rules::{playouts_move_by_move_in_time, random_move};
pub use seat::{MAX_SEATS, Mark, Seat, Seats};
pub use series::{Series, SeriesRules, Starter};
#[doc(inline)]
pub use uncertainty::Secrecy;
pub use view::View;
