//! Short solutions of large permutation puzzles, by beam search down a chain of subgroups.
//!
//! Each [`Stage`] makes the position one that fewer moves can solve. A [`BeamSolver`] works out from the moves
//! what tells such positions, builds small tables of distances for that, and keeps at each length the positions
//! that seem nearest. Many ends of one stage go on into the next.
//!
//! ```
//! use cubarium_beam::{BeamSolver, Stage};
//! use cubarium_job::Job;
//! use cubarium_state::{Move, Piece, Position, Rules, Space, Transformation};
//!
//! // Nine pancakes, of which the top few can be flipped. First the bottom four are done.
//! let flip = |top: u16| Transformation::from_sources((0..top).rev().chain(top..9)).map(Move::new);
//! let sorted = Position::new((0..9).map(Piece::plain))?;
//! let space = Space::new(vec![sorted], (2..=9).map(flip).collect::<Result<_, _>>()?, Rules::default())?;
//! let stages = [Stage::new((0..8).collect(), (0..4).collect()), Stage::new((0..4).collect(), Vec::new())];
//!
//! let solver = BeamSolver::new(&space, &stages, &Job::new())?.expect("the stages are small");
//! let pile = [Position::new([4, 8, 1, 6, 0, 3, 7, 2, 5].map(Piece::plain))?];
//! let (_, flips) = solver.solve(&pile, 100, &Job::new())?.expect("every pile can be sorted");
//! assert!(space.is_solution(&pile[0], &flips));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chain;
mod distances;
mod features;
mod items;
mod keys;
mod leaps;
pub mod limits;
mod nearby;
mod plan;
mod scorer;
mod search;
mod solver;
mod stage;
mod table;
mod ties;

pub use nearby::nearby;
pub use solver::{BeamError, BeamSolver};
pub use stage::Stage;
