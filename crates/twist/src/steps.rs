//! The moves that cost 1 in a metric.

use cubarium_state::Move;
use hashbrown::HashSet;

use crate::notation::Turn;
use crate::{Metric, Puzzle, Role, Step, Study, StudyError, Transformation, limits};

/// A move whose powers a search may use.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub(crate) name: String,
    pub(crate) effect: Transformation,
    /// The named move that it is a power of, if it is no longer sequence.
    turn: Option<Turn>,
    pub(crate) order: i64,
}

impl Generator {
    /// The generators that `listed` names between commas or spaces, or else the metric's own.
    pub(crate) fn all(
        puzzle: &Puzzle,
        listed: Option<&str>,
        metric: Metric,
    ) -> Result<Vec<Self>, StudyError> {
        let is_default = |named: &&crate::NamedMove| {
            if metric == Metric::SliceTurn { named.is_slice } else { named.role == Role::Turn }
        };
        let texts: Vec<&str> = listed.map_or_else(
            || puzzle.moves.iter().filter(is_default).map(|named| named.name.as_str()).collect(),
            split_list,
        );
        match texts[..] {
            [] if listed.is_none() && metric == Metric::SliceTurn => Err(StudyError::NoSlices),
            [] => Err(StudyError::NoMoves),
            _ => texts.into_iter().map(|text| Self::new(puzzle, text)).collect(),
        }
    }

    fn new(puzzle: &Puzzle, text: &str) -> Result<Self, StudyError> {
        let sequence = puzzle
            .parse(text)
            .map_err(|source| StudyError::Notation { text: text.to_owned(), source })?;
        let effect = sequence.effect();
        let order = u32::try_from(effect.order()).ok().filter(|&order| order <= limits::MOVE_ORDER);
        let order = order.ok_or_else(|| StudyError::OrderTooHigh(text.to_owned()))?.into();
        Ok(Self {
            name: text.to_owned(),
            effect,
            turn: sequence.turns.first().copied().filter(|_| sequence.len() == 1),
            order,
        })
    }

    /// The generator of one named move.
    pub(crate) fn of_move(puzzle: &Puzzle, index: usize) -> Self {
        let effect = puzzle.effects()[index].clone();
        Self {
            name: puzzle.moves[index].name.clone(),
            order: i64::try_from(effect.order()).unwrap_or(i64::MAX),
            effect,
            turn: Some(Turn { index, amount: 1 }),
        }
    }

    pub(crate) fn step(&self, puzzle: &Puzzle, amount: i64) -> Step {
        let (name, action) = self.power(puzzle, amount);
        Step {
            name,
            inverse_name: self.power(puzzle, -amount).0,
            family: self.name.clone(),
            action,
        }
    }

    /// The generator done `amount` times, named the short way round.
    fn power(&self, puzzle: &Puzzle, amount: i64) -> (String, Move) {
        let suffixed = |stem: &str, amount: i64, order: i64| {
            let forward = amount.rem_euclid(order);
            let (size, prime) =
                if 2 * forward <= order { (forward, "") } else { (order - forward, "'") };
            let stem = if stem.ends_with('\'') && (size, prime) != (1, "") {
                format!("({stem})")
            } else {
                stem.to_owned()
            };
            if size == 1 { format!("{stem}{prime}") } else { format!("{stem}{size}{prime}") }
        };
        let Some(Turn { index, amount: unit }) = self.turn else {
            let is_bracketed = self.name.starts_with(['(', '['])
                && self.name.ends_with([')', ']'])
                && !self.name[1..].contains(['(', '[']);
            let stem = if is_bracketed { self.name.clone() } else { format!("({})", self.name) };
            return (suffixed(&stem, amount, self.order), Move::new(self.effect.power(amount)));
        };
        let (stem, action) = (&puzzle.moves[index].name, puzzle.power(index, unit * amount));
        let order = i64::try_from(puzzle.effects()[index].order()).unwrap_or(i64::MAX);
        // A file may give the usual name of a power to another move.
        let name = suffixed(stem, unit * amount, order);
        let reads_back =
            puzzle.parse(&name).is_ok_and(|sequence| sequence.effect() == *action.effect());
        (
            if reads_back { name } else { suffixed(&format!("({stem})"), unit * amount, order) },
            action,
        )
    }
}

/// The distinct moves of cost 1.
pub(crate) fn steps(
    puzzle: &Puzzle,
    generators: &[Generator],
    metric: Metric,
) -> Result<Vec<Step>, StudyError> {
    let amounts = |generator: &Generator| {
        let order = generator.order;
        (1..order).filter(move |&amount| match metric {
            Metric::HalfTurn | Metric::SliceTurn => true,
            Metric::QuarterTurn => amount == 1 || amount == order - 1,
            Metric::Clockwise => amount == 1,
        })
    };
    if generators.iter().flat_map(amounts).count().saturating_mul(puzzle.solved.len())
        > limits::MOVE_ENTRIES
    {
        return Err(StudyError::TooManySteps);
    }
    let mut steps: Vec<Step> = generators
        .iter()
        .flat_map(|generator| amounts(generator).map(|amount| generator.step(puzzle, amount)))
        .collect();
    let mut seen = HashSet::new();
    steps.retain(|step| seen.insert(step.action.clone()));
    Ok(steps)
}

/// Splits `U,R2` or `U R2`, but not inside brackets. Angle brackets around the whole are dropped.
fn split_list(list: &str) -> Vec<&str> {
    let split = |is_separator: fn(char) -> bool| {
        let mut depth = 0;
        let parts = list.trim().trim_matches(['<', '>', '⟨', '⟩']).split(|c: char| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            depth == 0 && is_separator(c)
        });
        parts.map(str::trim).collect::<Vec<&str>>()
    };
    let by_commas = split(|c| c == ',');
    let parts = if by_commas.len() > 1 { by_commas } else { split(char::is_whitespace) };
    parts.into_iter().filter(|part| !part.is_empty()).collect()
}

impl Study<'_> {
    /// The steps, and the aliases that turn the other side of their cuts, the narrowest first. `B2`
    /// does what `Fw2` does to a puzzle that may be any way up, and is easier on the hands.
    pub(crate) fn narrowest_steps(&self) -> Vec<Step> {
        let (puzzle, mut all) = (self.puzzle, self.steps.clone());
        let slots = 0..puzzle.solved.len();
        let width = |step: &Step| slots.clone().filter(|&slot| step.action.carries(slot)).count();
        if self.has_usual_moves
            && puzzle.any_way_up
            && all.iter().any(|step| 2 * width(step) > slots.len())
        {
            let is_other_side = |alias: &Move| {
                let is_across =
                    |own: &Move| slots.clone().all(|slot| own.carries(slot) != alias.carries(slot));
                self.steps.iter().any(|step| is_across(&step.action))
            };
            let aliases: Vec<Generator> = (puzzle.moves.iter().enumerate())
                .filter(|&(index, named)| {
                    named.role == Role::Alias && is_other_side(&puzzle.power(index, 1))
                })
                .filter_map(|(_, named)| Generator::new(puzzle, &named.name).ok())
                .collect();
            all.extend(steps(puzzle, &aliases, self.metric).into_iter().flatten());
            all.sort_by_cached_key(width);
        }
        all
    }
}
