//! What can be known of a puzzle without searching it.

use cubarium_job::Bytes;
use cubarium_state::{Group, Reach, Symmetry};
use hashbrown::HashSet;
use num_bigint::BigUint;

use crate::frame::Frame;
use crate::route::Route;
use crate::{Study, Table, TableError, Transformation};

/// Up to this many parallel layers, every choice of their directions is tried.
const MOST_LAYERS: usize = 10;

/// The result of [`Study::info`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The order of the group that the moves make, as if nothing blocked them and every piece and
    /// twist showed.
    pub group_order: BigUint,
    /// The number of positions in the whole table, where that can be known.
    pub positions: Option<BigUint>,
    /// The number of ways, mirror images included, to rename the places so that the moves and the
    /// solved puzzle look the same. Those that permute the moves alike count once. It is `None` for
    /// a puzzle with rules, or if finding them would take long.
    pub symmetries: Option<BigUint>,
    /// The memory that the whole table would take, if it is known and below 2⁶³ positions.
    pub memory: Option<Bytes>,
    /// Whether the moves can turn the whole puzzle, so that a table counts a position many times.
    pub turns_whole_puzzle: bool,
}

impl Study {
    /// Works out the facts, by Schreier–Sims and a search for symmetries.
    pub fn info(&self) -> Result<Info, TableError> {
        let effects = self.generator_effects();
        let group = Group::new(&effects)?;
        let space = Route::for_counting(self)?.space;
        let solved = &self.goals[0].position;
        let is_free = space.rules().is_empty();
        let shows_all = solved
            .pieces()
            .iter()
            .zip(self.puzzle.identity().arrivals())
            .all(|(piece, slot)| piece.twists == slot.twists)
            && solved.pieces().iter().map(|piece| piece.id).collect::<HashSet<u16>>().len()
                == solved.pieces().len();
        let positions = match &self.frame {
            // Other goals may lie outside the group's reach from the first.
            _ if !is_free || (self.goals.len() > 1 && space.goals().len() > 1) => None,
            Frame::Fixed if shows_all => Some(group.order()),
            Frame::Compared(rotations) => shows_all.then(|| {
                group.order() / rotations.iter().filter(|turn| group.contains(turn)).count()
            }),
            _ => Reach::new(&space.goals()[0], &space.effects())?.map(|reach| reach.count()),
        };
        Ok(Info {
            group_order: group.order(),
            memory: positions
                .as_ref()
                .filter(|positions| positions.bits() < 64 && self.frame.equivalences().is_empty())
                .and_then(|_| Table::memory_needed(&space)),
            positions,
            symmetries: is_free.then(|| Symmetry::count(solved, &effects)).flatten(),
            turns_whole_puzzle: self.turns_whole(&effects, &group),
        })
    }

    /// Just [`Info::turns_whole_puzzle`].
    pub fn turns_whole_puzzle(&self) -> bool {
        let effects = self.generator_effects();
        self.ways_up.len() == 1
            && Group::new(&effects).is_ok_and(|group| self.turns_whole(&effects, &group))
    }

    fn generator_effects(&self) -> Vec<Transformation> {
        self.generators.iter().map(|generator| generator.effect().clone()).collect()
    }

    fn turns_whole(&self, effects: &[Transformation], group: &Group) -> bool {
        let is_open = self.ways_up.len() == 1 && self.puzzle.rules.is_empty();
        is_open
            && match self.puzzle.rotations() {
                Ok([_, rotations @ ..]) if !rotations.is_empty() => {
                    rotations.iter().any(|rotation| group.contains(&rotation.effect))
                }
                _ => layers_turn_whole(effects),
            }
    }
}

/// Whether some moves that share no slot, done together, take the moves onto each other as only a
/// rotation would.
fn layers_turn_whole(generators: &[Transformation]) -> bool {
    let known: HashSet<Transformation> =
        generators.iter().flat_map(|generator| [generator.clone(), generator.inverse()]).collect();
    let is_rotation = |turn: &Transformation| {
        let undo = turn.inverse();
        let images = || generators.iter().map(|generator| undo.then(generator).then(turn));
        images().all(|image| known.contains(&image)) && !images().eq(generators.iter().cloned())
    };
    let changed = |generator: &Transformation| -> Vec<bool> {
        generator
            .arrivals()
            .iter()
            .enumerate()
            .map(|(slot, arrival)| usize::from(arrival.from) != slot || arrival.twist != 0)
            .collect()
    };
    let changes: Vec<Vec<bool>> = generators.iter().map(changed).collect();
    let moving =
        (0..changes[0].len()).filter(|&slot| changes.iter().any(|change| change[slot])).count();
    (0..generators.len()).any(|first| {
        let mut layers = Vec::new();
        let mut taken = vec![false; changes[0].len()];
        for index in (first..generators.len()).chain(0..first) {
            if changes[index].iter().zip(&taken).all(|(changes, taken)| !(*changes && *taken)) {
                taken
                    .iter_mut()
                    .zip(&changes[index])
                    .for_each(|(taken, changes)| *taken |= changes);
                layers.push(&generators[index]);
            }
        }
        // Only centres on the axis can stay as they are in a turn of the whole.
        let is_whole =
            layers.len() > 1 && taken.iter().filter(|&&taken| taken).count() + 2 >= moving;
        is_whole
            && (layers.len() > MOST_LAYERS
                || (0..1usize << (layers.len() - 1)).any(|signs| {
                    let directed = layers
                        .iter()
                        .enumerate()
                        .map(|(at, &layer)| layer.power(if signs >> at & 1 == 1 { -1 } else { 1 }));
                    directed
                        .reduce(|turn, layer| turn.then(&layer))
                        .is_some_and(|turn| is_rotation(&turn))
                }))
    })
}
