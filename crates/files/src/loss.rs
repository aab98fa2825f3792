//! What a conversion leaves out.

/// Something that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// What is left out.
    pub what: String,
    /// Whether the written puzzle has other solutions because of it.
    pub changes_puzzle: bool,
}

/// Collects a writer's losses, each once.
#[derive(Clone, Debug, Default)]
pub struct Losses(Vec<Loss>);

impl Losses {
    /// Notes, if it `applies`, a loss that leaves the solutions as they are.
    pub fn of_detail(&mut self, applies: bool, what: &str) {
        self.add(applies, what, false);
    }

    /// Notes, if it `applies`, a loss that makes another puzzle.
    pub fn of_meaning(&mut self, applies: bool, what: &str) {
        self.add(applies, what, true);
    }

    /// The losses, in the order that they were noted.
    pub fn into_vec(self) -> Vec<Loss> {
        self.0
    }

    fn add(&mut self, applies: bool, what: &str, changes_puzzle: bool) {
        let loss = Loss { what: what.to_owned(), changes_puzzle };
        if applies && !self.0.contains(&loss) {
            self.0.push(loss);
        }
    }
}
