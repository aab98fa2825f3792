//! Turning the whole puzzle, and telling which way up it is.

use std::sync::Arc;

use cubarium_state::{Group, Mask, orbits};
use hashbrown::HashMap;

use crate::rotation::{Rotation, Rotations};
use crate::steps::Generator;
use crate::{
    Piece, Position, Puzzle, Role, Solution, Step, Study, StudyError, Transformation, limits,
};

impl Rotations {
    pub(crate) fn of(puzzle: &Puzzle) -> Option<Self> {
        let named = (0..puzzle.moves.len()).filter(|&at| puzzle.moves[at].role == Role::Rotation);
        let generators: Vec<Generator> = named.map(|at| Generator::of_move(puzzle, at)).collect();
        let mut all = vec![Rotation::identity(puzzle.identity().clone())];
        let mut indices = HashMap::from([(puzzle.identity().clone(), 0)]);
        let mut next = 0;
        while next < all.len() {
            for generator in &generators {
                let effect = all[next].effect.then(generator.effect());
                if *indices.entry(effect.clone()).or_insert(all.len()) == all.len() {
                    all.push(Rotation { index: all.len(), effect, moves: Solution::default() });
                }
            }
            if all.len() > limits::ROTATIONS {
                return None;
            }
            next += 1;
        }
        let powers =
            |generator: &Generator| [1, -1, 2].map(|amount| generator.step(puzzle, amount));
        let steps: Vec<Step> = generators.iter().flat_map(powers).collect();
        Self::spell(&mut all, &indices, &steps);
        Some(Self { all: all.into(), indices })
    }

    /// Finds each rotation's moves, by a breadth-first search.
    fn spell(all: &mut [Rotation], indices: &HashMap<Transformation, usize>, steps: &[Step]) {
        let mut found = vec![0];
        let mut next = 0;
        while let Some(&from) = found.get(next) {
            for step in steps {
                let to = indices[&all[from].effect.then(step.action.effect())];
                if to != 0 && all[to].moves.is_empty() {
                    let moves = all[from].moves.steps().iter().chain([step]).cloned().collect();
                    all[to].moves = moves;
                    found.push(to);
                }
            }
            next += 1;
        }
    }
}

/// Gives each piece the name that it would have if a rotation of a goal were that goal itself.
/// Moves do to the renamed position what they do to the real one.
pub(crate) struct Renaming(HashMap<u16, (Piece, Piece)>);

impl Renaming {
    /// There is none if the goal looks otherwise from that side, as when it ignores one layer.
    pub(crate) fn new(goal: &Position, rotation: &Transformation) -> Option<Self> {
        let turned = goal.after(rotation);
        let pairs = turned.pieces().iter().copied().zip(goal.pieces().iter().copied());
        let is_even = pairs.clone().all(|(old, new)| old.twists == new.twists);
        let renaming = Self(pairs.map(|pair| (pair.0.id, pair)).collect());
        (is_even && renaming.apply(&turned).as_ref() == Some(goal)).then_some(renaming)
    }

    pub(crate) fn apply(&self, position: &Position) -> Option<Position> {
        let renamed = |piece: &Piece| {
            let (old, new) = self.0.get(&piece.id)?;
            Some(new.twisted((piece.twist + old.twists - old.twist) % old.twists))
        };
        Position::new(position.pieces().iter().map(renamed).collect::<Option<Vec<Piece>>>()?).ok()
    }
}

impl Study {
    /// What a [masked](Self::masked) position's scramble makes of the solved puzzle, if `turn` is undone
    /// before it. That is not known where the turn mixes pieces that the goal shows with ignored ones.
    pub fn after_first_undoing(
        &self,
        turn: &Transformation,
        position: &Position,
    ) -> Option<Position> {
        Renaming::new(self.solved(), Some(turn).filter(|turn| self.solved().suits(turn))?)?
            .apply(position)
    }
}

impl Puzzle {
    /// Every way to turn the whole puzzle, the identity first.
    pub fn rotations(&self) -> Result<&[Rotation], StudyError> {
        Ok(&self.rotation_group().ok_or(StudyError::TooManyRotations)?.all)
    }

    /// The rotations after which a solved puzzle is still solved, the identity first.
    pub(crate) fn ways_up(&self) -> &Arc<[Rotation]> {
        let group = self.any_way_up.then(|| self.rotation_group()).flatten();
        group.map_or(self.upright(), |group| &group.all)
    }

    /// Whether it is solved any way up, and its own moves single out one piece to hold still, as
    /// those of a 2×2×2 must. That piece is no part of any question.
    pub fn holds_a_piece(&self) -> bool {
        let own = self.own_effects();
        let is_own =
            |effect: &Transformation| own.contains(effect) || own.contains(&effect.inverse());
        let generators = self.ways_up().iter().filter(|rotation| rotation.moves.len() == 1);
        let seen_from = |rotation: &Rotation| -> Vec<Transformation> {
            let back = rotation.effect.inverse();
            own.iter().map(|effect| back.then(effect).then(&rotation.effect)).collect()
        };
        let others: Vec<Transformation> =
            generators.flat_map(seen_from).filter(|seen| !is_own(seen)).collect();
        let is_own_but_turned = |seen: &Transformation| {
            self.ways_up().iter().any(|way| is_own(&seen.then(&way.effect)))
        };
        !others.is_empty() && others.iter().all(is_own_but_turned)
    }

    /// Whether it is solved any way up, and its own moves can turn it whole. They then reach each
    /// position in several ways up, which count as one.
    pub fn merges_ways_up(&self) -> bool {
        let own = self.own_effects();
        let keeps = |effect: &Transformation, slot: usize| {
            effect.arrivals()[slot] == self.identity().arrivals()[slot]
        };
        let stays = |effect: &Transformation, slot: usize| {
            usize::from(effect.arrivals()[slot].from) == slot
        };
        // Most puzzles leave a piece in its place, which settles it without the group.
        let may_be_made = |way: &&Rotation| {
            (0..self.solved.len()).all(|slot| {
                (stays(&way.effect, slot) || !own.iter().all(|effect| stays(effect, slot)))
                    && (keeps(&way.effect, slot) || !own.iter().all(|effect| keeps(effect, slot)))
            })
        };
        let ways: Vec<&Rotation> = self.ways_up()[1..].iter().filter(may_be_made).collect();
        let is_made = |group: Group| ways.iter().any(|way| group.contains(&way.effect));
        !ways.is_empty() && Group::new(&own).is_ok_and(is_made)
    }

    /// The slots of the fixed centres: the pieces that its own moves never part from each other. The
    /// two middle pieces of a 1×2×3 are none: each is flipped with one half of the puzzle.
    pub(crate) fn find_core(&self) -> Vec<usize> {
        let own = self.own_effects();
        let rotations = || self.ways_up().iter().map(Rotation::effect);
        let is_rigid = |orbit: &Vec<usize>| {
            let agree = |a: &Transformation, b: &Transformation| {
                orbit.iter().all(|&slot| a.arrivals()[slot].from == b.arrivals()[slot].from)
            };
            own.iter().all(|effect| rotations().any(|rotation| agree(effect, rotation)))
        };
        let orbits = orbits(self.solved.len(), own.iter().chain(rotations()));
        let flips = |orbit: &Vec<usize>| self.solved[orbit[0]].twists > 1 && self.holds_a_piece();
        orbits.into_iter().filter(|orbit| is_rigid(orbit) && !flips(orbit)).flatten().collect()
    }

    /// Counts the pieces that lie where, or as, the puzzle's own moves never put them.
    pub(crate) fn stray_counter(&self, goal: &Position) -> impl Fn(&Position) -> usize + use<> {
        let mask = Mask::kept_by(goal, &self.own_effects());
        let goal = goal.clone();
        move |position| {
            let slots = goal.pieces().iter().zip(position.pieces());
            slots.filter(|&(&home, &piece)| mask.look(home) != mask.look(piece)).count()
        }
    }

    /// The same puzzle in the same hands, with its pieces renamed so that the way it is held is the
    /// right way up. Moves do to it what they do to `position`.
    pub fn as_held(&self, position: &Position) -> Position {
        let may_rename = self.rules.is_empty() && position.suits(self.identity());
        let rotations = if may_rename { &self.ways_up()[..] } else { &[] };
        let renamed =
            |rotation: &Rotation| Renaming::new(self.solved(), &rotation.effect)?.apply(position);
        let strays = self.stray_counter(self.solved());
        rotations.iter().filter_map(renamed).min_by_key(strays).unwrap_or_else(|| position.clone())
    }
}

impl Puzzle {
    /// Its rotations, unless they are too many.
    pub(crate) fn rotation_group(&self) -> Option<&Rotations> {
        self.rotations.get_or_init(|| Rotations::of(self)).as_ref()
    }

    /// The slots of its fixed centres.
    pub(crate) fn core(&self) -> &[usize] {
        self.core.get_or_init(|| self.find_core())
    }
}
