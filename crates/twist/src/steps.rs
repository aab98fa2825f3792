//! The moves that cost 1 in a metric.

use std::cmp::Ordering;

use cubarium_state::Move;
use hashbrown::HashSet;

use crate::notation::Turn;
use crate::{Action, Metric, Puzzle, Role, Step, StudyError, Transformation, limits};

/// A move whose powers a search may use.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub(crate) name: String,
    action: Move,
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
        let action = puzzle.chain(&sequence.turns).ok_or(StudyError::TooManySteps)?;
        let order = u32::try_from(action.effect().order()).ok();
        let order = order.filter(|&order| order <= limits::MOVE_ORDER);
        Ok(Self {
            name: text.to_owned(),
            action,
            turn: sequence.turns.first().copied().filter(|_| sequence.len() == 1),
            order: order.ok_or_else(|| StudyError::OrderTooHigh(text.to_owned()))?.into(),
        })
    }

    /// The generator of one named move.
    pub(crate) fn of_move(puzzle: &Puzzle, index: usize) -> Self {
        Self {
            name: puzzle.moves[index].name.clone(),
            action: puzzle.power(index, 1),
            turn: Some(Turn { index, amount: 1 }),
            order: order_of(&puzzle.effects()[index]),
        }
    }

    pub(crate) fn effect(&self) -> &Transformation {
        self.action.effect()
    }

    /// Whether a block may stop a power one way round and not the other, as it may a sequence's.
    fn has_direction(&self, puzzle: &Puzzle) -> bool {
        !self.action.has_cuts_of(&self.action.inverse(), puzzle.glued_slots())
            || self.action.turns().len() > 1
    }

    pub(crate) fn step(&self, puzzle: &Puzzle, amount: i64) -> Step {
        let (name, action) = self.power(puzzle, amount);
        let turn_over = (self.turn.and_then(|turn| overleaf(puzzle, turn.index)))
            .filter(|(rotation, _)| name.split(' ').next() == Some(rotation))
            .map(|(rotation, _)| rotation.to_owned());
        Step {
            name,
            inverse_name: self.power(puzzle, -amount).0,
            family: self.name.clone(),
            action,
            turn_over,
        }
    }

    /// The generator done `amount` times, the short way round.
    fn power(&self, puzzle: &Puzzle, amount: i64) -> (String, Move) {
        let short_way = |amount: i64, order: i64| {
            let forward = amount.rem_euclid(order);
            let is_back = match forward.cmp(&(order - forward)) {
                Ordering::Equal => amount < 0 && self.has_direction(puzzle),
                order => order.is_gt(),
            };
            if is_back { forward - order } else { forward }
        };
        let Some(Turn { index, amount: unit }) = self.turn else {
            let is_bracketed = self.name.starts_with(['(', '['])
                && self.name.ends_with([')', ']'])
                && !self.name[1..].contains(['(', '[']);
            let stem = if is_bracketed { self.name.clone() } else { format!("({})", self.name) };
            let amount = short_way(amount, self.order);
            return (suffixed(&stem, amount), puzzle.repeated(&self.action, amount));
        };
        let amount = short_way(unit * amount, order_of(&puzzle.effects()[index]));
        let stem = &puzzle.moves[index].name;
        let action = puzzle.power(index, amount);
        // A file may give the usual name of a power to another move.
        let name = power_name(puzzle, index, amount);
        let reads_back = puzzle.parse(&name).is_ok_and(|sequence| {
            let read = puzzle.chain(&sequence.turns);
            read.is_some_and(|read| {
                read.effect() == action.effect() && read.has_cuts_of(&action, puzzle.glued_slots())
            })
        });
        (if reads_back { name } else { suffixed(&format!("({stem})"), amount) }, action)
    }
}

fn order_of(effect: &Transformation) -> i64 {
    i64::try_from(effect.order()).unwrap_or(i64::MAX)
}

/// If a named move is another one with the puzzle turned over: the rotation, and that other one.
fn overleaf(puzzle: &Puzzle, index: usize) -> Option<(&str, Turn)> {
    let rotation = puzzle.notation.turn_over.as_deref()?;
    let Action::Sequence(text) = &puzzle.moves[index].action else { return None };
    let is_rotation = |turn: Turn| puzzle.moves[turn.index].name == rotation && turn.amount == 1;
    match puzzle.parse(text).ok()?.turns[..] {
        [over, inner, back] if is_rotation(over) && is_rotation(back) => Some((rotation, inner)),
        _ => None,
    }
}

/// A power of a named move, in the puzzle's notation.
fn power_name(puzzle: &Puzzle, index: usize, amount: i64) -> String {
    let stem = &puzzle.moves[index].name;
    if let Some((rotation, inner)) = overleaf(puzzle, index) {
        let inner = power_name(puzzle, inner.index, inner.amount.saturating_mul(amount));
        return format!("{rotation} {inner} {rotation}");
    }
    match (puzzle.pair(), stem.strip_suffix('+').filter(|_| puzzle.notation.is_signed)) {
        (Some([top, _]), _) if top == index => format!("({amount},0)"),
        (Some([_, bottom]), _) if bottom == index => format!("(0,{amount})"),
        (_, Some(family)) => {
            format!("{family}{}{}", amount.unsigned_abs(), if amount < 0 { '-' } else { '+' })
        }
        _ => suffixed(stem, amount),
    }
}

impl Puzzle {
    /// The named moves that are written as a [pair](crate::Notation::pair).
    pub(crate) fn pair(&self) -> Option<[usize; 2]> {
        self.notation.pair.as_ref().and(self.names.pair)
    }
}

impl Step {
    /// `(3,0)` and `(0,-1)` as the one step `(3,-1)`, if these two are such.
    pub(crate) fn paired(&self, bottom: &Self) -> Option<Self> {
        let name = |top: &str, bottom: &str| {
            Some(format!("{},{}", top.strip_suffix(",0)")?, bottom.strip_prefix("(0,")?))
        };
        Some(Self {
            name: name(&self.name, &bottom.name)?,
            inverse_name: name(&self.inverse_name, &bottom.inverse_name)?,
            family: format!("{} {}", self.family, bottom.family),
            action: self.action.then(&bottom.action),
            turn_over: None,
        })
    }
}

/// The name of a power.
fn suffixed(stem: &str, amount: i64) -> String {
    let stem =
        if stem.ends_with('\'') && amount != 1 { format!("({stem})") } else { stem.to_owned() };
    let prime = if amount < 0 { "'" } else { "" };
    match amount.abs() {
        1 => format!("{stem}{prime}"),
        size => format!("{stem}{size}{prime}"),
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
        let half_back = (order % 2 == 0 && generator.has_direction(puzzle)).then_some(-order / 2);
        (1..order).chain(half_back).filter(move |&amount| match metric {
            Metric::HalfTurn | Metric::SliceTurn => true,
            Metric::QuarterTurn => amount.abs() == 1 || amount == order - 1,
            Metric::Clockwise => amount == 1,
        })
    };
    let turns = |generator: &Generator| match generator.has_direction(puzzle) {
        true => {
            let repeats = |amount: i64| amount.abs().min(generator.order - amount.abs()) as usize;
            amounts(generator).map(repeats).sum::<usize>() * generator.action.turns().len()
        }
        false => amounts(generator).count(),
    };
    let pair = puzzle.pair().filter(|_| metric == Metric::HalfTurn);
    let powers_of = |index: usize| {
        let own = generators.iter().filter(|own| own.turn.is_some_and(|turn| turn.index == index));
        own.map(turns).sum::<usize>()
    };
    let paired = pair.map_or(0, |[top, bottom]| powers_of(top).saturating_mul(powers_of(bottom)));
    let entries = (generators.iter().map(turns).fold(paired, usize::saturating_add))
        .saturating_mul(puzzle.solved.len());
    if entries > limits::MOVE_ENTRIES {
        return Err(StudyError::TooManySteps);
    }
    let mut steps: Vec<Step> = generators
        .iter()
        .flat_map(|generator| amounts(generator).map(|amount| generator.step(puzzle, amount)))
        .collect();
    if pair.is_some() {
        let with_each = |top: &Step| steps.iter().filter_map(|own| top.paired(own)).collect();
        steps.extend(steps.iter().map(with_each).collect::<Vec<Vec<Step>>>().concat());
    }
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
