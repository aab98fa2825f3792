//! Solving any permutation puzzle, however large. Solutions are found at once, and are not short.
//!
//! A [`WordSolver`] looks for a 3-cycle on each orbit whose pieces can be put in any even order. A
//! stabiliser chain with short words solves the other orbits and every parity, and then the 3-cycles,
//! with moves that set them up, solve one orbit after another. Pieces may be identical, and twists hidden.
//!
//! ```
//! use cubarium_job::Job;
//! use cubarium_state::{Move, Piece, Position, Rules, Space, Transformation};
//! use cubarium_words::WordSolver;
//!
//! // Twenty beads on a ring, and a turntable that reverses four of them.
//! let shift = Transformation::from_sources((1..20).chain([0]))?;
//! let reverse = Transformation::from_sources((0..4).rev().chain(4..20))?;
//! let moves = [shift.inverse(), shift, reverse].map(Move::new).to_vec();
//! let space = Space::new(vec![Position::new((0..20).map(Piece::plain))?], moves, Rules::default())?;
//!
//! let solver = WordSolver::new(&space, &Job::new())?.expect("it has one goal and no rules");
//! let backwards = Position::new((0..20).rev().map(Piece::plain))?;
//! let solution = solver.solve(&backwards, &Job::new())?.expect("every order can be reached");
//! assert!(space.is_solution(&backwards, &solution));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chain;
mod commutators;
mod cycles;
mod gauge;
pub mod limits;
mod loose;
mod shrinking;
mod solver;
mod sorting;
mod table;
mod word;

pub use solver::WordSolver;
