//! Blocks, twists, powers, sequences and forbidden pairs, drawn together and written as a file,
//! against a model that does each typed turn on its own.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use cubarium_twist_formats::read;
use cubarium_twist_formats::twist::job::Bytes;
use cubarium_twist_formats::twist::{Job, Metric, Options, Request, Study};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PLACES: usize = 6;
const DEPTH: usize = 4;

/// By place: the piece and its twist.
type State = Vec<(usize, u8)>;
/// A cycle's places, each with the twist that is gained there.
type Cycle = Vec<(usize, u8)>;
/// A plain move by its index, and whether it is undone.
type Turn = (usize, bool);

struct Model {
    twists: u8,
    plain: Vec<Vec<Cycle>>,
    blocks: Vec<[usize; 2]>,
    /// The name and the turns of each move, plain or not.
    moves: Vec<(String, Vec<Turn>)>,
    pairs: Vec<[String; 2]>,
}

impl Model {
    fn draw(rng: &mut ChaCha8Rng) -> Self {
        let twists = rng.random_range(1..=4);
        let mut cycles = || {
            let mut places: Vec<usize> = (0..PLACES).collect();
            places.shuffle(rng);
            let stops: Cycle = places
                .into_iter()
                .map(|place| (place, rng.random_range(0..twists) * u8::from(rng.random_bool(0.4))))
                .collect();
            let (long, rest) = stops.split_at(rng.random_range(2..=4));
            vec![long.to_vec(), rest[..rng.random_range(1..=2)].to_vec()]
        };
        let plain = vec![cycles(), cycles()];
        let mut moves =
            vec![("A".to_owned(), vec![(0, false)]), ("B".to_owned(), vec![(1, false)])];
        if rng.random_bool(0.4) {
            moves.push((
                "C".to_owned(),
                (0..3).map(|_| (rng.random_range(0..2), rng.random())).collect(),
            ));
        }
        let blocks = (0..rng.random_range(0..=2))
            .map(|_| [0; 2].map(|_| rng.random_range(0..PLACES)))
            .collect();
        let mut model = Self { twists, plain, blocks, moves, pairs: Vec::new() };
        let names: Vec<String> =
            model.steps(Metric::HalfTurn).into_iter().map(|step| step.name).collect();
        // A ban goes by what a move does, which a sequence may share with another.
        if model.moves.len() == 2 && rng.random_bool(0.5) {
            model.pairs = (0..rng.random_range(1..4))
                .map(|_| [0; 2].map(|_| names.choose(rng).unwrap().clone()))
                .collect();
        }
        model
    }

    fn text(&self) -> String {
        let place = |place: usize| format!("p{place}");
        let stop = |&(at, gain): &(usize, u8)| {
            place(at) + &if gain == 0 { String::new() } else { format!("+{gain}") }
        };
        let cycle =
            |cycle: &Cycle| format!("({})", cycle.iter().map(stop).collect::<Vec<_>>().join(" "));
        let turn = |&(index, is_undone): &Turn| {
            format!("{}{} ", self.moves[index].0, if is_undone { "'" } else { "" })
        };
        let line =
            |(index, (name, turns)): (usize, &(String, Vec<Turn>))| match self.plain.get(index) {
                Some(cycles) => {
                    format!("{name} = {:?}\n", cycles.iter().map(cycle).collect::<String>())
                }
                None => format!(
                    "{name} = {{ sequence = {:?} }}\n",
                    turns.iter().map(turn).collect::<String>()
                ),
            };
        format!(
            "blocks = {:?}\nforbidden_pairs = {:?}\n[[set]]\nname = 'all'\nplaces = {:?}\ntwists = {}\n[moves]\n{}",
            self.blocks.iter().map(|block| block.map(place)).collect::<Vec<_>>(),
            self.pairs,
            (0..PLACES).map(place).collect::<Vec<_>>(),
            self.twists,
            self.moves.iter().enumerate().map(line).collect::<String>(),
        )
    }

    fn solved() -> State {
        (0..PLACES).map(|piece| (piece, 0)).collect()
    }

    fn after(&self, state: &State, turns: &[Turn], blocks: &[[usize; 2]]) -> Option<State> {
        turns.iter().try_fold(state.clone(), |state, &(index, is_undone)| {
            let is_carried = |piece: usize| {
                self.plain[index].iter().flatten().any(|&(place, _)| state[place].0 == piece)
            };
            blocks.iter().all(|&[a, b]| is_carried(a) == is_carried(b)).then_some(())?;
            let mut after = state.clone();
            for cycle in &self.plain[index] {
                for (&(from, _), &(to, gain)) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                    let (from, to, gain) =
                        if is_undone { (to, from, self.twists - gain) } else { (from, to, gain) };
                    after[to] = (state[from].0, (state[from].1 + gain) % self.twists);
                }
            }
            Some(after)
        })
    }

    /// The moves that cost 1: each power, done the short way round.
    fn steps(&self, metric: Metric) -> Vec<Step> {
        let mut steps = Vec::new();
        for (family, (name, turns)) in self.moves.iter().enumerate() {
            let order = (1..)
                .find(|&order| {
                    self.after(&Self::solved(), &turns.repeat(order), &[]) == Some(Self::solved())
                })
                .unwrap();
            let undone: Vec<Turn> =
                turns.iter().rev().map(|&(index, is_undone)| (index, !is_undone)).collect();
            for power in (1..=order / 2).filter(|&power| power == 1 || metric == Metric::HalfTurn) {
                let name = if power == 1 { name.clone() } else { format!("{name}{power}") };
                steps.push(Step { family, name: name.clone(), turns: turns.repeat(power) });
                if 2 * power < order || turns.len() > 1 {
                    steps.push(Step { family, name: name + "'", turns: undone.repeat(power) });
                }
            }
        }
        steps
    }

    fn may_follow(&self, steps: &[Step], first: &Step, second: &Step) -> bool {
        let effect = |turns: &[Turn]| self.after(&Self::solved(), turns, &[]);
        let both = effect(&[&first.turns[..], &second.turns].concat());
        let is_one_move =
            both == Some(Self::solved()) || steps.iter().any(|step| effect(&step.turns) == both);
        self.pairs.is_empty()
            || !(self.pairs.contains(&[first.name.clone(), second.name.clone()])
                || (first.family == second.family && is_one_move))
    }

    fn distances(&self, steps: &[Step]) -> BTreeMap<State, usize> {
        let mut distances = BTreeMap::from([(Self::solved(), 0)]);
        // Each state with the first step of a solution.
        let mut level: BTreeSet<(State, Option<usize>)> = BTreeSet::from([(Self::solved(), None)]);
        let follows: Vec<Vec<bool>> = steps
            .iter()
            .map(|a| steps.iter().map(|b| self.may_follow(steps, a, b)).collect())
            .collect();
        for depth in 1..=DEPTH {
            let mut next = BTreeSet::new();
            for ((state, then), (index, step)) in
                level.iter().flat_map(|own| steps.iter().enumerate().map(move |step| (own, step)))
            {
                let undone: Vec<Turn> = step
                    .turns
                    .iter()
                    .rev()
                    .map(|&(index, is_undone)| (index, !is_undone))
                    .collect();
                if let Some(before) = self
                    .after(state, &undone, &self.blocks)
                    .filter(|_| then.is_none_or(|then| follows[index][then]))
                {
                    distances.entry(before.clone()).or_insert(depth);
                    next.insert((before, Some(index).filter(|_| !self.pairs.is_empty())));
                }
            }
            level = next;
        }
        distances
    }
}

struct Step {
    family: usize,
    name: String,
    turns: Vec<Turn>,
}

#[test]
fn tables_and_solutions_agree_with_doing_each_turn() {
    let job = Job::new();
    let (mut blocked, mut lengthened) = (0, 0);
    for seed in 0..200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut model = Model::draw(rng);
        let mut options = Options::default();
        options.metric = *[Metric::HalfTurn, Metric::QuarterTurn].choose(rng).unwrap();
        let steps = model.steps(options.metric);
        if steps.len() > 14 {
            continue;
        }
        let about = format!("seed {seed}, {:?}:\n{}", options.metric, model.text());
        let puzzle = read(&model.text()).unwrap();
        let study = Study::new(&puzzle, &options, &job).unwrap();
        let distances = model.distances(&steps);
        let count = |depth: usize| distances.values().filter(|&&own| own == depth).count() as u64;
        let depths: Vec<u64> = (0..=DEPTH).map(count).filter(|&count| count > 0).collect();
        assert_eq!(
            study.table(&Request::new().with_max_depth(DEPTH), &job).unwrap().depths(),
            depths,
            "{about}"
        );
        let mut rows = 0;
        let listing = study.for_each_position(Some(DEPTH), &job, |listed| {
            let state: State = listed
                .position()
                .pieces()
                .iter()
                .map(|piece| (piece.id.into(), piece.twist))
                .collect();
            assert_eq!(
                (distances.get(&state), listed.solution().len()),
                (Some(&listed.depth()), listed.depth()),
                "{about}"
            );
            rows += 1;
            ControlFlow::Continue(())
        });
        assert_eq!((listing, rows), (Ok(()), distances.len()), "{about}");

        // Some are solved from a table, and the others by search.
        let job = job.clone().with_memory(Bytes(*[30_000, 1_000_000].choose(rng).unwrap()));
        let mut solver = study.solver(&job).unwrap();
        for _ in 0..8 {
            let scramble: Vec<&Step> = (0..3).map(|_| steps.choose(rng).unwrap()).collect();
            let text: String = scramble.iter().map(|step| format!("{} ", step.name)).collect();
            let state = scramble
                .iter()
                .try_fold(Model::solved(), |at, step| model.after(&at, &step.turns, &model.blocks));
            let position = puzzle.parse(&text).unwrap().position().ok();
            assert_eq!(position.is_some(), state.is_some(), "{about}{text}");
            let Some((position, state)) = position.zip(state) else {
                blocked += 1;
                continue;
            };
            let solution = solver.solve(&position, Some(DEPTH), &job).unwrap();
            assert_eq!(
                solution.as_ref().map(|own| own.len()),
                distances.get(&state).copied(),
                "{about}{text}"
            );
            let named = solution
                .iter()
                .flat_map(|own| own.steps())
                .map(|own| steps.iter().find(|step| step.name == own.name()));
            let solution: Vec<&Step> =
                named.collect::<Option<_>>().unwrap_or_else(|| panic!("{about}{text}"));
            let end = solution
                .iter()
                .try_fold(state.clone(), |at, step| model.after(&at, &step.turns, &model.blocks));
            assert_eq!(
                end == Some(Model::solved()),
                distances.contains_key(&state),
                "{about}{text}"
            );
            assert!(
                solution.windows(2).all(|pair| !model
                    .pairs
                    .contains(&[pair[0].name.clone(), pair[1].name.clone()])),
                "{about}{text}"
            );
        }
        if !std::mem::take(&mut model.pairs).is_empty() {
            lengthened += usize::from(model.distances(&steps) != distances);
        }
    }
    assert!(blocked > 100 && lengthened > 10, "{blocked} {lengthened}");
}

#[test]
fn any_way_up_is_meaning_just_where_the_moves_turn_the_whole_puzzle() {
    let changes = |text: &str| {
        let puzzle = cubarium_twist_formats::read(text).unwrap();
        let written = cubarium_twist_formats::write(&puzzle, cubarium_twist_formats::Format::Tws);
        written.unwrap().losses.iter().any(|loss| loss.changes_puzzle)
    };
    assert!(changes("cuboid = '2x2x2'\n[moves]\nA = {sequence = 'R'}\nB = {sequence = 'L'}"));
    for size in ["2x2x2", "3x3x3", "1x3x3", "2x2x3", "2x3x3", "2x3x4", "4x4x4", "5x5x5"] {
        assert!(!changes(&format!("cuboid = '{size}'")), "{size}");
    }
}
