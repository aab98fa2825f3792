//! What tells whether a position is within a subgroup's reach.
//!
//! Its moves keep some pieces among some slots, keep some pairs of pieces together, keep some parities,
//! and make only some of the patterns of a small orbit. Each such fact is a *feature*.

use cubarium_state::{Mask, Piece};
use hashbrown::HashMap;

use crate::items::{Item, Items};
use crate::keys::{self, Labelled, Lexicon, digest};
use crate::ties::{Ends, free_orbits, ties};

/// The most patterns of an orbit that is a feature as a whole.
const MOST_PATTERNS: f64 = 5040.0;
/// The most ways to twist an orbit whose twists are a feature, and the most patterns of two orbits that are compared.
const MOST_LISTED: f64 = 20_000.0;
/// The most pieces of a class whose order is looked at.
const MOST_ORDERED: usize = 3;
/// The most pairs in a [`Match`]. The bits of their second slots lie so far above those of the first.
pub(crate) const MATCH_BITS: usize = 32;

/// Some items, whose places must be as the subgroup's moves could make them.
#[derive(Clone, Debug)]
pub(crate) struct Feature {
    pub(crate) members: Vec<Labelled>,
    /// The orbit whose slots it shares with other features, if they never follow one piece twice.
    pub(crate) shared: Option<usize>,
}

/// Pieces of one colour that must lie in pairs of tied slots: each item, with a bit for each of its places.
/// They have too many patterns for a table, so the pieces without a partner are counted.
pub(crate) type Match = Vec<(usize, Vec<u64>)>;

#[derive(Debug, Default)]
pub(crate) struct Features {
    pub(crate) all: Vec<Feature>,
    pub(crate) matches: Vec<Match>,
    /// Pairs of features that the subgroup does not change freely of each other.
    pub(crate) bound: Vec<[usize; 2]>,
    /// The number of features that are of pairs.
    pub(crate) ties: usize,
}

/// The sorts of label, so that no two sorts are confused.
#[derive(Clone, Copy)]
enum Sort {
    Class,
    Order,
    Twist,
    Pattern,
    Tie,
    Signs,
}

impl Sort {
    fn label(self, number: usize) -> u64 {
        digest([self as u64, number as u64])
    }
}

/// A small orbit as a whole.
struct Pattern {
    members: Vec<Labelled>,
    /// The number of its patterns that the subgroup makes, and whether its other features allow more.
    made: f64,
    is_telling: bool,
    is_distinct: bool,
}

impl Features {
    /// Finds them, and adds their items. `kept` are the indices of the subgroup's moves.
    pub(crate) fn new(items: &mut Items, kept: &[usize]) -> Self {
        let mask = Mask::kept_by(&items.goal, kept.iter().map(|&index| &items.effects[index]));
        let orbits = free_orbits(items);
        let mut features = Self::default();
        orbits.iter().for_each(|&orbit| features.add_classes(items, orbit, &mask, kept));
        features.add_patterns(items, &orbits, &mask, kept);

        let (distinct, mut coloured): (Vec<usize>, Vec<usize>) =
            orbits.iter().partition(|&&orbit| items.is_distinct(orbit));
        for pairs in ties(items, &distinct, kept) {
            let pair = |ends: Ends| {
                let [a, b] = ends.map(|(home, zero)| items.add(items.whole(home, zero)));
                (items.add(Item::Pair(a, b)), Sort::Tie.label(features.ties))
            };
            let members = pairs.into_iter().map(pair).collect();
            features.add(members);
            features.ties += 1;
        }
        coloured.retain(|&orbit| {
            arrangements(pieces(items, orbit).map(|(_, piece)| piece)) > MOST_PATTERNS
        });
        ties(items, &[coloured, distinct].concat(), kept)
            .iter()
            .for_each(|pairs| features.add_matches(items, pairs));

        let signs = items.add(Item::Signs);
        if items.tracks[items.starts[signs].0].places > 1 && !kept.is_empty() {
            features.add(vec![(signs, Sort::Signs.label(0))]);
        }
        features
    }

    fn add(&mut self, members: Vec<Labelled>) {
        self.all.push(Feature { members, shared: None });
    }

    /// Adds a feature for each class of an orbit's pieces. If they all show twists, those may be one more.
    fn add_classes(&mut self, items: &mut Items, orbit: usize, mask: &Mask, kept: &[usize]) {
        let mut looks =
            Vec::from_iter(pieces(items, orbit).map(|(slot, piece)| (slot, mask.look(piece))));
        let ways = |&(home, look): &(usize, Piece)| {
            let spot = items.locate(Item::Piece { home, twists: look.twists.into(), zero: 0 });
            (items.reached(spot) / looks.len()) as f64
        };
        let twistings: f64 = looks.iter().map(ways).product();
        let is_even = looks.iter().all(|(_, look)| look.twists == looks[0].1.twists);
        // A twist that follows from its place can still tell identical pieces apart.
        let is_small = twistings <= MOST_LISTED && is_even;
        let may_part = if twistings == 1.0 { items.is_distinct(orbit) } else { is_small };
        if may_part {
            if twistings > 1.0 {
                let alike = looks.iter().map(|&(slot, look)| (slot, Piece { id: 0, ..look }));
                self.add(groups(items, alike.collect(), Sort::Twist).concat());
            }
            looks.iter_mut().for_each(|(_, look)| *look = Piece::plain(look.id));
        }
        for mut members in groups(items, looks, Sort::Class) {
            // The kept moves may leave a few distinct pieces in their cyclic order.
            if items.is_distinct(orbit) && (2..=MOST_ORDERED).contains(&members.len()) {
                let each = Vec::from_iter(
                    members.iter().map(|&(item, _)| (item, Sort::Order.label(item))),
                );
                let made = |own: &[Labelled]| {
                    keys::orbit(items, &Lexicon::default().terms(items, own), kept).len()
                };
                if made(&each) < made(&members) * (1..=members.len()).product::<usize>() {
                    members = each;
                }
            }
            self.all.push(Feature { members, shared: Some(orbit) });
        }
    }

    /// Adds each small orbit as a whole, if the kept moves make few of the patterns that its classes
    /// allow, alone or with another such orbit.
    fn add_patterns(&mut self, items: &mut Items, orbits: &[usize], mask: &Mask, kept: &[usize]) {
        let mut lexicon = Lexicon::default();
        let mut made = |items: &Items, members: &[Labelled]| {
            keys::orbit(items, &lexicon.terms(items, members), kept).len() as f64
        };
        let mut found = Vec::new();
        for &own in orbits {
            let looks = Vec::from_iter(
                pieces(items, own).map(|(slot, piece)| (slot, Piece::plain(piece.id))),
            );
            let all = arrangements(looks.iter().map(|&(_, look)| look));
            let allowed =
                (all / arrangements(looks.iter().map(|&(_, look)| mask.look(look)))).round();
            if all <= MOST_PATTERNS && allowed > 1.0 {
                let members = groups(items, looks, Sort::Pattern).concat();
                let (made, is_distinct) = (made(items, &members), items.is_distinct(own));
                // The parities of distinct pieces are among the signs.
                let is_telling = made * if is_distinct { 2.0 } else { 1.0 } < allowed;
                found.push(Pattern { members, made, is_telling, is_distinct });
            }
        }
        let is_bound = |&[a, b]: &[usize; 2]| {
            let (a, b) = (&found[a], &found[b]);
            !(a.is_distinct && b.is_distinct)
                && a.made * b.made <= MOST_LISTED
                && made(items, &[&a.members[..], &b.members].concat()) < a.made * b.made
        };
        let bound = Vec::from_iter(
            (0..found.len()).flat_map(|b| (0..b).map(move |a| [a, b])).filter(is_bound),
        );
        let mut numbers = Vec::new();
        for (at, pattern) in found.into_iter().enumerate() {
            numbers.push(self.all.len());
            if pattern.is_telling || bound.as_flattened().contains(&at) {
                self.add(pattern.members);
            }
        }
        self.bound.extend(bound.into_iter().map(|pair| pair.map(|at| numbers[at])));
    }

    /// Adds a match for each colour of a tie, if the piece at one end tells the colour at the other.
    fn add_matches(&mut self, items: &mut Items, pairs: &[Ends]) {
        let ids = Vec::from_iter(
            pairs.iter().map(|ends| ends.map(|(slot, _)| items.goal.pieces()[slot].id)),
        );
        let is_distinct = pairs[0].map(|(slot, _)| items.is_distinct(items.seats[slot].0));
        let tells = |side: usize| {
            is_distinct[side]
                || ids
                    .iter()
                    .all(|a| ids.iter().all(|b| a[side] != b[side] || a[1 - side] == b[1 - side]))
        };
        let is_whole = pairs[0].into_iter().all(|(home, zero)| {
            let spot = items.locate(items.whole(home, zero));
            items.reached(spot) == pairs.len()
        });
        let is_fit = |side: usize| {
            !is_distinct[side] && tells(1 - side) && (is_distinct[1 - side] || tells(side))
        };
        let Some(side) = (0..2).find(|&side| is_fit(side) && is_whole && pairs.len() <= MATCH_BITS)
        else {
            return;
        };
        let mut colours = Vec::from_iter(ids.iter().map(|ids| ids[side]));
        colours.sort_by_cached_key(|&colour| {
            (ids.iter().filter(|ids| ids[side] == colour).count(), colour)
        });
        colours.dedup();
        // Of two colours, one is matched once the other is.
        let needless = usize::from(colours.len() <= 2);
        for colour in colours.into_iter().rev().skip(needless) {
            let own = pairs.iter().zip(&ids).filter(|(_, ids)| ids[side] == colour);
            let member = |(end, (home, zero)): (usize, (usize, usize))| {
                let item = items.add(items.whole(home, zero));
                let mut bits = vec![0; items.tracks[items.starts[item].0].places];
                for (at, (home, zero)) in pairs.iter().map(|ends| ends[end]).enumerate() {
                    let (_, place) = items.locate(items.whole(home, zero));
                    bits.get_mut(usize::from(place))
                        .into_iter()
                        .for_each(|bit| *bit = 1 << (MATCH_BITS * end + at));
                }
                (item, bits)
            };
            self.matches.push(
                own.flat_map(|(ends, _)| ends.iter().copied().enumerate()).map(member).collect(),
            );
        }
    }
}

/// The slots of an orbit, each with the goal's piece.
fn pieces(items: &Items, orbit: usize) -> impl Iterator<Item = (usize, Piece)> {
    items.orbits[orbit].iter().map(|&slot| (slot, items.goal.pieces()[slot]))
}

/// The number of orders of some pieces, of which identical ones can trade places unseen.
fn arrangements(pieces: impl Iterator<Item = Piece>) -> f64 {
    let mut copies: HashMap<u16, f64> = HashMap::new();
    pieces.zip(1..).fold(1.0, |all, (piece, count)| {
        let copies = copies.entry(piece.id).or_default();
        *copies += 1.0;
        all * f64::from(count) / *copies
    })
}

/// The items of slots that look alike, group by group, but for the largest group that shows no twist.
fn groups(items: &mut Items, mut looks: Vec<(usize, Piece)>, sort: Sort) -> Vec<Vec<Labelled>> {
    looks.sort_by_key(|(_, look)| look.id);
    let mut groups = Vec::from_iter(looks.chunk_by(|a, b| a.1.id == b.1.id));
    let plain = (0..groups.len()).filter(|&at| groups[at][0].1.twists == 1);
    if let Some(largest) = plain.max_by_key(|&at| groups[at].len()) {
        groups.remove(largest);
    }
    let mut member = |&(home, look): &(usize, Piece)| {
        let item = Item::Piece { home, twists: look.twists.into(), zero: look.twist.into() };
        (items.add(item), sort.label(look.id.into()))
    };
    groups.into_iter().map(|group| group.iter().map(&mut member).collect()).collect()
}
