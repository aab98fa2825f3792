//! Drawing positions uniformly, and writing sequences that make them.

mod walk;

use std::ops::ControlFlow;

use cubarium_state::{Group, Reach};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::steps::Generator;
use crate::{
    Effort, FastSolver, Job, Move, Options, Position, Request, Solver, Study, StudyError,
    TableError, limits,
};

/// After this many draws in a row that were too near, positions are picked from the whole table.
const MOST_REFUSALS: usize = 5000;
/// The positions that one pass through the table picks.
const PICKS: usize = 1024;
/// Without stages, a sequence is searched for among up to this many bits of positions.
const SEARCHABLE_BITS: u64 = 48;

/// A position that a [`Scrambler`] drew.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// The position, without any tips.
    pub position: Position,
    /// A sequence that makes it, unless none could be written.
    pub sequence: Option<String>,
    /// Whether each position had the same chance. If not, it is the end of some random moves.
    pub is_random_state: bool,
}

/// Where positions come from.
#[derive(Debug)]
enum Source {
    /// The group of the moves.
    Group(Group),
    /// The shapes of the fast solver, and their group.
    Shapes,
    /// The whole table, with those that have been picked from it already.
    Table(Vec<Scramble>),
    /// Random moves.
    Walk,
}

/// Draws each position that is far enough from the goal with the same chance, if the puzzle can be solved.
#[derive(Debug)]
pub struct Scrambler {
    study: Study,
    /// It is made when it is first needed.
    solver: Option<Solver>,
    fast: Option<FastSolver>,
    source: Source,
    min_depth: usize,
    /// Whether that is the puzzle's own, which gives way if no position is so far.
    is_own_depth: bool,
    /// What a position must not block.
    free: Option<Move>,
    rng: ChaCha8Rng,
}

impl Study {
    /// Draws positions that need at least `min_depth` moves. If that is 0, they need 1, or with the
    /// default options what [the puzzle asks](crate::Scrambling). One `seed` always gives the same ones.
    pub fn scrambler(
        &self,
        seed: u64,
        min_depth: usize,
        job: &Job,
    ) -> Result<Scrambler, TableError> {
        let puzzle = &self.puzzle;
        let own = Some(&puzzle.scrambling).filter(|_| self.options == Options::default());
        let free = own.and_then(|own| puzzle.parse(own.leaves_free.as_ref()?).ok());
        let mut scrambler = Scrambler {
            study: self.clone(),
            solver: None,
            fast: None,
            source: Source::Walk,
            min_depth: match min_depth {
                0 => own.map_or(0, |own| own.least_depth).max(1),
                given => given,
            },
            is_own_depth: min_depth == 0,
            free: free.and_then(|free| puzzle.chain(&free.turns)),
            rng: ChaCha8Rng::seed_from_u64(seed),
        };
        scrambler.source = scrambler.choose_source(job)?;
        Ok(scrambler)
    }
}

impl Scrambler {
    fn choose_source(&mut self, job: &Job) -> Result<Source, TableError> {
        if self.study.solved.pieces().len() > limits::RANDOM_STATE_PLACES {
            return Ok(Source::Walk);
        } else if !self.study.puzzle.rules.is_empty() {
            self.fast = self.study.fast_solver(job)?.filter(|fast| fast.groupoid().is_some());
            return Ok(if self.fast.is_some() {
                Source::Shapes
            } else {
                Source::Table(Vec::new())
            });
        }
        let solver = self.solver.insert(self.study.solver(job)?);
        let space = &solver.routes[0].0.space;
        let effects = space.effects();
        let reach = Reach::new(&space.goals()[0], &effects)?;
        let is_one_orbit =
            space.goals()[1..].iter().all(|goal| reach.iter().any(|reach| reach.contains(goal)));
        if !space.rules().is_empty() || !is_one_orbit || effects.is_empty() {
            return Ok(Source::Table(Vec::new()));
        } else if solver.table().is_none() {
            self.fast = self.study.fast_solver(job)?;
        }
        let is_searchable = reach.is_some_and(|reach| reach.count().bits() <= SEARCHABLE_BITS);
        Ok(match is_searchable || self.fast.is_some() {
            true => Source::Group(Group::new(&effects)?),
            false => Source::Walk,
        })
    }

    /// The next position.
    pub fn draw(&mut self, job: &Job) -> Result<Scramble, StudyError> {
        let mut refusals = 0;
        loop {
            job.check().map_err(TableError::from)?;
            let drawn = self.attempt(job)?.filter(|drawn| {
                let rules = &self.study.puzzle.rules;
                self.free.iter().all(|free| rules.apply(&drawn.position, free).is_some())
            });
            match (drawn, &self.source) {
                (Some(drawn), _) => return Ok(self.finished(drawn)),
                _ if refusals < MOST_REFUSALS => refusals += 1,
                (None, Source::Table(_) | Source::Walk) => return Err(StudyError::NoScramble),
                (None, _) => (self.source, refusals) = (Source::Table(Vec::new()), 0),
            }
        }
    }

    /// A position, unless the one that is drawn is too near.
    fn attempt(&mut self, job: &Job) -> Result<Option<Scramble>, StudyError> {
        let Self { study, solver, fast, rng, .. } = self;
        let nearer = self.min_depth - 1;
        let (position, route, moves) = match (&mut self.source, fast, solver) {
            (Source::Group(group), fast, Some(solver)) => {
                let (route, engine) = &mut solver.routes[0];
                let element = group.random(|bound| rng.random_range(0..bound));
                let position = route.space.goals()[0].after(&element);
                if engine.solve(&position, Some(nearer), job)?.is_some() {
                    return Ok(None);
                }
                let moves = match fast {
                    Some(fast) => match fast.reduced(&position, Effort::LIGHT, job)? {
                        Some(solution) => {
                            let text =
                                format!("{} {}", study.goals[0].sequence, solution.inverse());
                            let sequence = Some(text.trim().to_owned());
                            return Ok(Some(Scramble {
                                position,
                                sequence,
                                is_random_state: true,
                            }));
                        }
                        None => fast.routes[0].1.solve(&position, None, Effort::LIGHT, job)?,
                    },
                    None => engine.solve(&position, None, job)?,
                };
                (position, &*route, moves)
            }
            (Source::Shapes, Some(fast), _) => {
                let moves = fast.routes[0].0.space.moves();
                let free =
                    Vec::from_iter(moves.iter().position(|own| Some(own) == self.free.as_ref()));
                let groupoid = fast.groupoid().ok_or(StudyError::NoScramble)?;
                let drawn = groupoid.random(&free, |bound| rng.random_range(0..bound));
                let position = drawn.ok_or(StudyError::NoScramble)?;
                if groupoid.shortest(&position, nearer, job)?.is_some() {
                    return Ok(None);
                }
                let (route, engine) = &mut fast.routes[0];
                let moves = engine.solve(&position, None, Effort::LIGHT, job)?;
                (position, &*route, moves)
            }
            (Source::Table(picked), ..) => {
                if picked.is_empty() {
                    match pick(study, self.min_depth, rng, job) {
                        Err(StudyError::Table(TableError::TooLarge { .. })) => {
                            self.source = Source::Walk
                        }
                        Err(StudyError::NoneSoFar(1..)) if self.is_own_depth => self.min_depth = 1,
                        all => self.source = Source::Table(all?),
                    }
                    return self.attempt(job);
                }
                return Ok(picked.pop());
            }
            (_, _, solver) => {
                let (moves, position) = study.walk(rng);
                let is_near = match nearer {
                    0 | 1 => study.is_within_a_move(&position, nearer == 1),
                    _ => {
                        let own = solver.take().map_or_else(|| study.solver(job), Ok)?;
                        solver.insert(own).solve(&position, Some(nearer), job)?.is_some()
                    }
                };
                let sequence = Some(moves.to_string());
                return Ok((!is_near).then_some(Scramble {
                    position,
                    sequence,
                    is_random_state: false,
                }));
            }
        };
        let sequence = moves.and_then(|moves| route.scramble(&position, &moves, None));
        Ok(Some(Scramble { position, sequence, is_random_state: true }))
    }

    /// The scramble as a competition would print it: in the narrowest turns, without a last rotation,
    /// and with random turns of any tips.
    fn finished(&mut self, mut drawn: Scramble) -> Scramble {
        let (study, whole) = (&self.study, self.study.puzzle.whole());
        let Some(mut text) = drawn.sequence.take() else { return drawn };
        if study.options == Options::default() {
            // Respelling compares every two moves, which takes minutes on the largest cubes.
            let may_respell = whole.any_way_up && drawn.is_random_state;
            if let Some(sequence) = study.puzzle.parse(&text).ok().filter(|_| may_respell) {
                text = study.narrowest(&sequence.spell(study.metric()).0).to_string();
            }
            if let Some(rotation) = &whole.notation.turn_over
                && let Ok(turned) = study.puzzle.parse(rotation)
                && study.is_goal(&study.solved.after(&turned.effect()))
            {
                text.truncate(text.strip_suffix(&format!(" {rotation}")).unwrap_or(&text).len());
            }
            for tip in whole.tips() {
                let generator = Generator::of_move(whole, tip.turn);
                let amount = self.rng.random_range(0..generator.order);
                text.extend(
                    (amount > 0).then(|| format!(" {}", generator.step(whole, amount).name)),
                );
            }
        }
        // The sequence may leave the puzzle another way up than tables hold it.
        let made = study.puzzle.parse(&text).ok().and_then(|own| study.scrambled(&own).ok());
        Scramble { position: made.unwrap_or(drawn.position), sequence: Some(text), ..drawn }
    }
}

impl Study {
    /// Whether a position is a goal or, if `or_one` is set, one step from a goal.
    fn is_within_a_move(&self, position: &Position, or_one: bool) -> bool {
        let steps = self.steps.iter().filter(|_| or_one);
        let mut ends = steps.filter_map(|step| self.puzzle.rules.apply(position, &step.action));
        self.is_goal(position) || ends.any(|end| self.is_goal(&end))
    }
}

/// Some positions of the whole table that are at least so deep.
fn pick(
    study: &Study,
    min_depth: usize,
    rng: &mut ChaCha8Rng,
    job: &Job,
) -> Result<Vec<Scramble>, StudyError> {
    let depths = study.table(&Request::new(), job)?.depths().to_vec();
    if min_depth >= depths.len() {
        return Err(StudyError::NoneSoFar(depths.len() - 1));
    }
    let far = depths[..min_depth].iter().sum::<u64>()..depths.iter().sum();
    let mut wanted: Vec<(u64, usize)> =
        (0..PICKS).map(|turn| (rng.random_range(far.clone()), turn)).collect();
    wanted.sort_unstable_by(|a, b| b.cmp(a));
    let mut number = 0;
    let mut found = Vec::new();
    study.for_each_position(None, job, |listed| {
        while let Some((_, turn)) = wanted.pop_if(|(own, _)| *own == number) {
            let mut sequence = String::new();
            listed.write_scramble(&mut sequence);
            let position = listed.position().clone();
            found.push((
                turn,
                Scramble { position, sequence: Some(sequence), is_random_state: true },
            ));
        }
        number += 1;
        if wanted.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    if found.is_empty() {
        return Err(StudyError::NoScramble);
    }
    found.sort_unstable_by_key(|&(turn, _)| turn);
    Ok(found.into_iter().map(|(_, scramble)| scramble).collect())
}
