//! One stage: what it must reach, and the tables that score a position on the way.

use std::sync::Arc;
use std::time::Duration;

use cubarium_job::{Cancelled, Job};
use cubarium_state::{Mask, Position, Reach, Rules, Space, Transformation, orbits};

use crate::distances::distances;
use crate::features::Features;
use crate::items::{Item, Items};
use crate::keys::{Labelled, Lexicon, Terms, digest};
use crate::leaps::{Leap, leaps};
use crate::limits;
use crate::plan::Plan;
use crate::scorer::{Measure, Reading, Scorer};
use crate::table::Table;

/// The pieces that tell apart positions which the features do not.
const WITNESSES: usize = 12;
const WORTH_STORING: Duration = Duration::from_millis(100);

/// One step towards the goal: some moves make the position one that fewer of them can solve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// The indices of the space's moves that it uses. The inverse of each must be among them.
    pub moves: Vec<usize>,
    /// Those of them that must be able to solve what is left. Without any, it ends at the goal.
    pub subgroup: Vec<usize>,
    /// What it sees of the pieces, if that is not everything.
    pub mask: Option<Mask>,
}

impl Stage {
    /// A stage that sees everything.
    pub fn new(moves: Vec<usize>, subgroup: Vec<usize>) -> Self {
        Self { moves, subgroup, mask: None }
    }

    /// Makes it see the pieces as they look under a mask.
    #[must_use]
    pub fn with_mask(self, mask: Mask) -> Self {
        Self { mask: Some(mask), ..self }
    }
}

/// A stage before its tables are built.
pub(crate) struct Design {
    moves: Vec<usize>,
    /// As indices of its own moves: the subgroup's, and the inverse of each.
    kept: Vec<usize>,
    inverses: Vec<u8>,
    items: Items,
    /// Without its readings.
    measure: Measure,
    /// The parts of each reading, the index of its table, and its weight.
    readings: Vec<(Vec<usize>, usize, f64)>,
    /// For each table: the lists of items that it serves, and about how many keys it has.
    pub(crate) tables: Vec<(Vec<Vec<Terms>>, usize)>,
    /// What its tables are stored under.
    key: Vec<u8>,
}

/// A stage that is ready to be searched.
#[derive(Debug)]
pub(crate) struct Prepared {
    /// Indices of the space's moves.
    pub(crate) moves: Vec<usize>,
    /// The subgroup's moves and the leaps, in indices of those.
    pub(crate) kept: Vec<usize>,
    pub(crate) leaps: Vec<Leap>,
    /// With the stage's moves, and with its leaps.
    pub(crate) stepping: Scorer,
    pub(crate) leaping: Scorer,
    /// What the subgroup reaches, where that can be known.
    reach: Option<Reach>,
}

impl Design {
    /// There is none if the stage is not one of this space, or is past the limits.
    pub(crate) fn new(space: &Space, stage: &Stage) -> Option<Self> {
        let whole = &space.goals()[0];
        let mask = stage.mask.clone().unwrap_or_else(|| Mask::showing_all(whole));
        let moves = stage.moves.iter().map(|&index| space.moves().get(index).cloned());
        let own =
            Space::new(vec![mask.apply(whole)?], moves.collect::<Option<_>>()?, Rules::default())
                .ok()?;
        let effects = own.effects();
        (1..=limits::STAGE_MOVES).contains(&effects.len()).then_some(())?;
        let inverse =
            |effect: &Transformation| effects.iter().position(|other| *other == effect.inverse());
        let inverses =
            effects.iter().map(|effect| Some(inverse(effect)? as u8)).collect::<Option<_>>()?;
        let kept =
            stage.subgroup.iter().map(|index| stage.moves.iter().position(|own| own == index));
        let kept: Vec<usize> = kept.collect::<Option<_>>()?;

        let mut items = Items::new(&own.goals()[0], &mask, effects, &kept);
        let features = Features::new(&mut items, &kept);
        let plan = Plan::new(&items, &features, limits::STAGE_FEATURES)?;
        let (mut lexicon, mut readings) = (Lexicon::default(), Vec::new());
        let mut tables: Vec<(Vec<Vec<Terms>>, usize)> = Vec::new();
        for parts in &plan.tables {
            let members =
                Vec::from_iter(parts.iter().flat_map(|&part| plan.parts[part].members.clone()));
            let mut terms = lexicon.terms(&items, &members);
            terms.sort_by_key(|own| own.own[0]);
            let is_alike = |known: &[Terms]| {
                known.iter().map(|own| own.own[0]).eq(terms.iter().map(|own| own.own[0]))
            };
            let table =
                tables.iter().position(|(users, _)| is_alike(&users[0])).unwrap_or(tables.len());
            if table == tables.len() {
                tables.push((Vec::new(), plan.size(&items, parts).round() as usize));
            }
            tables[table].0.push(terms);
            readings.push((parts.clone(), table, plan.weight(&items, parts)));
        }
        let users = tables.iter().flat_map(|(users, _)| users).flatten();
        let layout = users
            .flat_map(|own| [own.item as u64, own.own[0]])
            .chain(kept.iter().map(|&at| at as u64));
        let key = [b"beam 1", &digest(layout).to_le_bytes()[..], &own.fingerprint()].concat();
        let parts = plan.parts.into_iter().map(|part| part.members).collect();
        let witnesses = witnesses(space, &mut items);
        let measure = Measure { parts, matches: features.matches, witnesses, readings: Vec::new() };
        Some(Self {
            moves: stage.moves.clone(),
            kept,
            inverses,
            items,
            measure,
            readings,
            tables,
            key,
        })
    }

    /// Builds its tables and leaps, or takes them from the job's store. There are none if a table is too large.
    pub(crate) fn prepare(self, job: &Job) -> Result<Option<Prepared>, Cancelled> {
        type Stored<'a> = (Vec<&'a [u8]>, Vec<Leap>);
        let Self { moves, kept, inverses, items, mut measure, .. } = self;
        let (watch, bytes) = (job.stopwatch(), job.store().and_then(|store| store.get(&self.key)));
        let stored: Option<Stored<'_>> =
            bytes.as_ref().and_then(|bytes| postcard::from_bytes((**bytes).as_ref()).ok());
        let (known, known_leaps) = stored.unzip();
        let mut tables =
            Vec::from_iter(known.into_iter().flatten().map(|own| Arc::new(Table(own.to_vec()))));
        for (users, keys) in self.tables.iter().skip(tables.len()) {
            let Some(table) = distances(&items, users, &kept, *keys, job) else {
                return job.check().map(|()| None);
            };
            tables.push(Arc::new(table));
        }
        let reading = |(parts, table, weight): (Vec<usize>, usize, f64)| Reading {
            parts,
            table: tables[table].clone(),
            weight,
        };
        measure.readings = self.readings.into_iter().map(reading).collect();
        let stepping = Scorer::new(items, &measure);
        let leaps = match known_leaps {
            Some(leaps) => leaps,
            // One table leads straight to the goal.
            None if measure.readings.len() <= 1 => Vec::new(),
            None => leaps(&stepping, &inverses, &kept, job)?,
        };
        if let Some(store) = job.store().filter(|_| bytes.is_none() && watch.is_past(WORTH_STORING))
        {
            let all = (Vec::from_iter(tables.iter().map(|table| &table.0[..])), &leaps);
            let write = |out: &mut dyn std::io::Write| {
                postcard::to_io(&all, out).map(drop).map_err(std::io::Error::other)
            };
            store.put(
                &self.key,
                &format!("a stage from {} moves to {}", moves.len(), kept.len()),
                &write,
            );
        }

        let Items { goal, effects, .. } = &stepping.items;
        let product = |leap: &Leap| {
            leap.iter()
                .fold(effects[0].identity(), |all, &own| all.then(&effects[usize::from(own)]))
        };
        let leaping =
            Scorer::new(stepping.items.under(leaps.iter().map(product).collect()), &measure);
        let subgroup = kept.iter().map(|&at| effects[at].clone()).chain([effects[0].identity()]);
        let reach = Reach::new(goal, &Vec::from_iter(subgroup)).ok().flatten();
        Ok(Some(Prepared { moves, kept, leaps, stepping, leaping, reach }))
    }
}

impl Prepared {
    /// Whether the stage is over at a position whose features are right. Those may miss some fact of the subgroup.
    pub(crate) fn is_over(&self, position: &Position) -> bool {
        let looks = |reach: &Reach| {
            self.stepping.items.mask.apply(position).is_some_and(|seen| reach.contains(&seen))
        };
        self.reach.iter().all(looks)
    }
}

/// Adds items for some pieces that the moves change: those with the fewest twins, each with all of them.
fn witnesses(space: &Space, items: &mut Items) -> Vec<Labelled> {
    let pieces = space.goals()[0].pieces();
    let orbits = orbits(pieces.len(), &space.effects());
    let is_changed =
        |&slot: &usize| items.orbits[items.seats[slot].0].len() > 1 || pieces[slot].twists > 1;
    let copies = |id: u16| pieces.iter().filter(|own| own.id == id).count();
    let mut kinds = Vec::from_iter(
        (0..pieces.len()).filter(is_changed).map(|slot| (pieces[slot].id, pieces[slot].twists)),
    );
    kinds.sort_by_cached_key(|&(id, _)| (copies(id), digest([id.into()])));
    kinds.dedup();
    let mut all = Vec::new();
    for (id, twists) in kinds {
        if all.len() >= WITNESSES {
            break;
        }
        let own = orbits.iter().filter(|orbit| orbit.iter().any(|&slot| pieces[slot].id == id));
        let mut slots = Vec::from_iter(own.flatten().copied());
        slots.sort_unstable();
        let range =
            items.ranges.iter().position(|known| *known == slots).unwrap_or(items.ranges.len());
        items.ranges.extend((range == items.ranges.len()).then_some(slots));
        let witness = |copy: usize| Item::Witness { id, copy, range, twists: twists.into() };
        all.extend((0..copies(id)).map(|copy| (items.add(witness(copy)), id.into())));
    }
    all
}
