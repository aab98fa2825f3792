//! Moves with their names, and sequences of them.

use std::fmt;

use cubarium_state::Move;

/// A move as people name it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) name: String,
    pub(crate) inverse_name: String,
    pub(crate) family: String,
    pub(crate) action: Move,
    /// The rotation that its name begins and ends with, if it is done with the puzzle turned over.
    pub(crate) turn_over: Option<String>,
}

impl Step {
    /// What people type, such as `R'`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the step that undoes it.
    pub fn inverse_name(&self) -> &str {
        &self.inverse_name
    }

    /// The name of the move that it is a power of, such as `R`.
    pub fn family(&self) -> &str {
        &self.family
    }

    /// What it does.
    pub fn action(&self) -> &Move {
        &self.action
    }

    /// The step that undoes it.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self {
            name: self.inverse_name.clone(),
            inverse_name: self.name.clone(),
            family: self.family.clone(),
            action: self.action.inverse(),
            turn_over: self.turn_over.clone(),
        }
    }
}

/// A sequence of steps. `Display` writes it as cubers do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution(pub(crate) Vec<Step>);

impl Solution {
    /// The steps.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// The number of steps.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no step.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The sequence that undoes it.
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.0.iter().rev().map(Step::inverse).collect()
    }
}

impl FromIterator<Step> for Solution {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words: Vec<&str> = Vec::new();
        for step in &self.0 {
            match step.turn_over.as_deref() {
                // Turning the puzzle back and over again comes to nothing.
                Some(rotation) if words.pop_if(|last| *last == rotation).is_some() => {
                    words.extend(step.name.split(' ').skip(1));
                }
                _ => words.extend(step.name.split(' ')),
            }
        }
        f.write_str(&words.join(" "))
    }
}
