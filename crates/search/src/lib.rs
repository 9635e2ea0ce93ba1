//! The solver, computer opponent and coach of noughts
