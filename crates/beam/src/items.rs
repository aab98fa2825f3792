//! The small things whose places a stage follows: pieces, pairs of pieces, and parities.

use cubarium_state::{Mask, Position, Transformation, orbits};
use hashbrown::HashMap;

/// The most parities that are followed together.
const MOST_SIGNS: usize = 6;

/// Where an item is, among the places of its track.
pub(crate) type Place = u16;

/// A track, and a place on it.
pub(crate) type Spot = (usize, Place);

/// The places that an item can be in.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub(crate) places: usize,
    /// By place, then by move: where that takes it.
    pub(crate) moved: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    /// The piece of a slot, with so many twists, of which it has `zero` at home.
    Piece { home: usize, twists: usize, zero: usize },
    /// Two earlier items.
    Pair(usize, usize),
    /// Which orbits are in an odd order, as far as the subgroup cannot change that.
    Signs,
    /// One of the pieces with this number and so many twists, even if the stage does not tell it from others.
    Witness { id: u16, copy: usize, range: usize, twists: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Witness { range: usize, twists: usize },
    Piece { orbit: usize, twists: usize },
    Pair(usize, usize),
    Signs,
}

/// Some items of a puzzle, under a stage's moves.
#[derive(Clone, Debug)]
pub(crate) struct Items {
    pub(crate) mask: Mask,
    /// As it looks under the mask.
    pub(crate) goal: Position,
    pub(crate) effects: Vec<Transformation>,
    pub(crate) orbits: Vec<Vec<usize>>,
    /// The sets of slots that witnesses can be in, each in order.
    pub(crate) ranges: Vec<Vec<usize>>,
    /// By slot: its orbit, and where it is in that.
    pub(crate) seats: Vec<(usize, usize)>,
    /// By orbit: the slots, in the order of their pieces in the goal.
    homes: Vec<Vec<usize>>,
    /// Each is some orbits, of which each move of the subgroup leaves an even number in an odd order.
    signs: Vec<Vec<usize>>,
    pub(crate) tracks: Vec<Track>,
    kinds: HashMap<Kind, usize>,
    pub(crate) all: Vec<Item>,
    /// By item: its track, and its place in the goal.
    pub(crate) starts: Vec<Spot>,
}

impl Items {
    /// No items yet. `goal` is masked, and `kept` are the indices of the effects that the subgroup has.
    pub(crate) fn new(
        goal: &Position,
        mask: &Mask,
        effects: Vec<Transformation>,
        kept: &[usize],
    ) -> Self {
        let orbits = orbits(goal.pieces().len(), &effects);
        let mut seats = vec![(0, 0); goal.pieces().len()];
        for (orbit, slots) in orbits.iter().enumerate() {
            slots.iter().enumerate().for_each(|(at, &slot)| seats[slot] = (orbit, at));
        }
        let homes = orbits.iter().map(|slots| by_piece(slots, goal)).collect();
        let mut items = Self {
            mask: mask.clone(),
            goal: goal.clone(),
            effects,
            orbits,
            seats,
            homes,
            ranges: Vec::new(),
            signs: Vec::new(),
            tracks: Vec::new(),
            kinds: HashMap::new(),
            all: Vec::new(),
            starts: Vec::new(),
        };
        items.signs = items.lasting_signs(kept);
        items
    }

    /// The same items under other moves, which are products of these.
    pub(crate) fn under(&self, effects: Vec<Transformation>) -> Self {
        let mut kinds = Vec::from_iter(self.kinds.iter().map(|(&kind, &track)| (track, kind)));
        kinds.sort_by_key(|&(track, _)| track);
        let mut other = Self { effects, tracks: Vec::new(), ..self.clone() };
        kinds.into_iter().for_each(|(_, kind)| other.tracks.push(other.track(kind)));
        other
    }

    /// Each item's place in the goal.
    pub(crate) fn home(&self) -> Vec<Place> {
        self.starts.iter().map(|&(_, place)| place).collect()
    }

    /// The item of a slot's piece, with all the twists that it shows.
    pub(crate) fn whole(&self, home: usize, zero: usize) -> Item {
        Item::Piece { home, twists: self.goal.pieces()[home].twists.into(), zero }
    }

    /// The pairs of places that some moves take two items to, if the first one's place tells the second's.
    pub(crate) fn follows(&self, [a, b]: [Spot; 2], moves: &[usize]) -> Option<Vec<[Place; 2]>> {
        let mut partners = vec![None; self.tracks[a.0].places];
        partners[usize::from(a.1)] = Some(b.1);
        let (mut pairs, mut next) = (vec![[a.1, b.1]], 0);
        while let Some(&[here, there]) = pairs.get(next) {
            for &index in moves {
                let pair = [self.after(a.0, here, index), self.after(b.0, there, index)];
                match partners[usize::from(pair[0])].replace(pair[1]) {
                    Some(known) if known != pair[1] => return None,
                    Some(_) => {}
                    None => pairs.push(pair),
                }
            }
            next += 1;
        }
        Some(pairs)
    }

    /// The indices of all the moves.
    pub(crate) fn moves(&self) -> Vec<usize> {
        (0..self.effects.len()).collect()
    }

    /// The number of places that the moves take an item to.
    pub(crate) fn reached(&self, spot: Spot) -> usize {
        self.follows([spot; 2], &self.moves()).map_or(0, |places| places.len())
    }

    /// The places of all items after a move.
    #[inline]
    pub(crate) fn all_after(&self, places: &[Place], index: usize) -> impl Iterator<Item = Place> {
        places
            .iter()
            .zip(&self.starts)
            .map(move |(&from, &(track, _))| self.after(track, from, index))
    }

    /// The orbits of an item's pieces.
    pub(crate) fn orbits_of(&self, item: usize) -> Vec<usize> {
        match self.all[item] {
            Item::Piece { home, .. } => vec![self.seats[home].0],
            Item::Pair(a, b) => [self.orbits_of(a), self.orbits_of(b)].concat(),
            Item::Signs | Item::Witness { .. } => Vec::new(),
        }
    }

    /// Whether no two pieces of an orbit look alike.
    pub(crate) fn is_distinct(&self, orbit: usize) -> bool {
        let pieces = self.goal.pieces();
        self.homes[orbit].windows(2).all(|pair| pieces[pair[0]].id != pieces[pair[1]].id)
    }

    /// Whether some effect leaves the orbits of a sign, together, in an odd order.
    fn is_odd(&self, sign: &[usize], from: impl Fn(usize) -> usize) -> bool {
        let swaps = |&orbit: &usize| {
            let mut order =
                Vec::from_iter(self.orbits[orbit].iter().map(|&slot| self.seats[from(slot)].1));
            let mut swaps = 0;
            for at in 0..order.len() {
                while order[at] != at {
                    let other = order[at];
                    order.swap(at, other);
                    swaps += 1;
                }
            }
            swaps
        };
        sign.iter().map(swaps).sum::<usize>() % 2 == 1
    }

    /// By Gaussian elimination, with the kept moves first: the signs that those leave, and others change.
    fn lasting_signs(&self, kept: &[usize]) -> Vec<Vec<usize>> {
        let distinct = (0..self.orbits.len()).filter(|&orbit| self.is_distinct(orbit));
        let mut open = Vec::from_iter(distinct.map(|orbit| vec![orbit]));
        let mut lasting = Vec::new();
        for (turn, index) in kept.iter().copied().chain(0..self.effects.len()).enumerate() {
            let from = |slot: usize| usize::from(self.effects[index].arrivals()[slot].from);
            let Some(at) = open.iter().position(|sign| self.is_odd(sign, from)) else { continue };
            let pivot = open.remove(at);
            for sign in open.iter_mut().filter(|sign| self.is_odd(sign, from)) {
                let both = [&sign[..], &pivot].concat();
                let is_once = |orbit: &usize| both.iter().filter(|&own| own == orbit).count() == 1;
                *sign = both.iter().copied().filter(is_once).collect();
            }
            lasting.extend((turn >= kept.len()).then_some(pivot));
        }
        lasting.truncate(MOST_SIGNS);
        lasting
    }

    fn signs(&self, from: impl Fn(usize) -> usize) -> usize {
        self.signs.iter().fold(0, |all, sign| all * 2 + usize::from(self.is_odd(sign, &from)))
    }

    /// The index of an item, which is added if it is new. Its track must have at most 2¹⁶ places.
    pub(crate) fn add(&mut self, item: Item) -> usize {
        if let Some(known) = self.all.iter().position(|&own| own == item) {
            return known;
        }
        let start = self.locate(item);
        self.all.push(item);
        self.starts.push(start);
        self.all.len() - 1
    }

    /// An item's track, and its place in the goal.
    pub(crate) fn locate(&mut self, item: Item) -> Spot {
        let (kind, place) = match item {
            Item::Piece { home, twists, zero } => {
                let (orbit, seat) = self.seats[home];
                (Kind::Piece { orbit, twists }, seat * twists + zero)
            }
            Item::Pair(a, b) => {
                let [(first, here), (second, there)] = [a, b].map(|item| self.starts[item]);
                let place = usize::from(here) * self.tracks[second].places + usize::from(there);
                (Kind::Pair(first, second), place)
            }
            Item::Signs => (Kind::Signs, 0),
            Item::Witness { range, twists, .. } => (Kind::Witness { range, twists }, 0),
        };
        if !self.kinds.contains_key(&kind) {
            self.kinds.insert(kind, self.tracks.len());
            self.tracks.push(self.track(kind));
        }
        (self.kinds[&kind], place as Place)
    }

    fn track(&self, kind: Kind) -> Track {
        let moves = self.effects.len();
        let places = match kind {
            Kind::Piece { orbit, twists } => self.orbits[orbit].len() * twists,
            Kind::Pair(a, b) => self.tracks[a].places * self.tracks[b].places,
            Kind::Signs => 1 << self.signs.len(),
            Kind::Witness { range, twists } => self.ranges[range].len() * twists,
        };
        let mut moved = vec![0; places * moves];
        for (index, effect) in self.effects.iter().enumerate() {
            let mut set = |from: usize, to: usize| moved[from * moves + index] = to as Place;
            let mut among = |slots: &[usize], twists: usize| {
                for to in 0..places {
                    let arrival = effect.arrivals()[slots[to / twists]];
                    let from = slots.partition_point(|&slot| slot < arrival.from.into());
                    set(
                        from * twists
                            + (to + twists - usize::from(arrival.twist) % twists) % twists,
                        to,
                    );
                }
            };
            match kind {
                Kind::Piece { orbit, twists } => among(&self.orbits[orbit], twists),
                Kind::Witness { range, twists } => among(&self.ranges[range], twists),
                Kind::Pair(a, b) => {
                    let after = |track: usize, at: usize| {
                        usize::from(self.tracks[track].moved[at * moves + index])
                    };
                    let inner = self.tracks[b].places;
                    (0..places).for_each(|at| {
                        set(at, after(a, at / inner) * inner + after(b, at % inner))
                    });
                }
                Kind::Signs => {
                    let change = self.signs(|slot| effect.arrivals()[slot].from.into());
                    (0..places).for_each(|at| set(at, at ^ change));
                }
            }
        }
        Track { places, moved }
    }

    /// Where a move takes the item of a track.
    #[inline]
    pub(crate) fn after(&self, track: usize, place: Place, index: usize) -> Place {
        self.tracks[track].moved[usize::from(place) * self.effects.len() + index]
    }

    /// Each item's place in a position, unless some piece is outside its orbit.
    pub(crate) fn read(&self, whole: &Position) -> Option<Vec<Place>> {
        let position = &self.mask.apply(whole)?;
        let (pieces, goal) = (position.pieces(), self.goal.pieces());
        let mut slots = vec![0; goal.len()];
        for (orbit, homes) in self.orbits.iter().zip(&self.homes) {
            for (slot, &home) in by_piece(orbit, position).into_iter().zip(homes) {
                slots[home] = (pieces[slot].id == goal[home].id).then_some(slot)?;
            }
        }
        let mut places: Vec<Place> = Vec::with_capacity(self.all.len());
        for &item in &self.all {
            let place = match item {
                Item::Piece { home, twists, zero } => {
                    let gain = pieces[slots[home]].twist + goal[home].twists - goal[home].twist;
                    self.seats[slots[home]].1 * twists + (usize::from(gain) + zero) % twists
                }
                Item::Pair(a, b) => {
                    let inner = self.tracks[self.starts[b].0].places;
                    usize::from(places[a]) * inner + usize::from(places[b])
                }
                Item::Signs => self.signs(|home| slots[home]),
                Item::Witness { id, copy, range, twists } => {
                    let all =
                        self.ranges[range].iter().map(|&slot| whole.pieces()[slot]).enumerate();
                    let (seat, piece) = all.filter(|(_, own)| own.id == id).nth(copy)?;
                    seat * twists + usize::from(piece.twist)
                }
            };
            places.push(place as Place);
        }
        Some(places)
    }
}

/// Some slots, in the order of the pieces that a position has in them.
fn by_piece(slots: &[usize], position: &Position) -> Vec<usize> {
    let mut slots = slots.to_vec();
    slots.sort_by_key(|&slot| position.pieces()[slot].id);
    slots
}
