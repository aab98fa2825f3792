//! The 3×3×3 has the kinds of pruning table that only a wide and deep puzzle gets.

use std::ops::ControlFlow;

use cubarium_state::{AutomatonState, Move, MoveAutomaton, Rules, Space};
use cubarium_tables::Solver;
use cubarium_twist::job::Bytes;
use cubarium_twist::{Cuboid, Job, Puzzle};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

#[test]
fn no_tables_lose_a_planted_solution() {
    let cube = Puzzle::new("3x3x3".parse::<Cuboid>().unwrap().definition()).unwrap();
    let turns = cube.own_effects().into_iter();
    let powers = turns.flat_map(|turn| [turn.clone(), turn.then(&turn), turn.inverse()]);
    let moves = powers.map(Move::new).collect();
    let space = &Space::new(vec![cube.solved().clone()], moves, Rules::default()).unwrap();
    let automaton = MoveAutomaton::new(space);
    // These have one bit an entry and one table behind, a third table between those, and four bits.
    for memory in [3, 6, 16] {
        let job = Job::new().with_memory(Bytes(memory << 20));
        let mut solver = Solver::searching(space).unwrap();
        solver.prepare(&job).unwrap();
        let rng = &mut ChaCha8Rng::seed_from_u64(memory);
        for length in (1..=12).cycle().take(120) {
            let mut ending = AutomatonState::default();
            let planted = Vec::from_iter((0..length).map(|_| {
                let &(index, next) = automaton.after(ending).choose(rng).unwrap();
                ending = next;
                index
            }));
            let undone = planted.iter().rev().map(|&index| space.effects()[index].inverse());
            let start = undone.fold(space.goals()[0].clone(), |own, back| own.after(&back));
            let seek = |solution: &[usize]| {
                assert!(space.is_solution(&start, solution), "{solution:?} for {planted:?}");
                if solution == planted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let flow = solver.solutions(&start, length, &job, seek).unwrap();
            assert!(flow.is_break(), "{planted:?} in {memory} MiB");
        }
    }
}
