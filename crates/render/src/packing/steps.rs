//! The steps that build a solution, which are its slides undone, and the words for them.

use cubarium_polycube::{Cell, Face};

use super::{Slide, SlideError};

/// What the parts of a step do. An offset leads from where they end to where they come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Motion {
    /// They are the first of an assembly.
    Start,
    /// They join it from afar.
    Arrive(Cell),
    /// They move within it.
    Shift(Cell),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) motion: Motion,
    pub(super) moved: Vec<usize>,
    /// The assembly that is worked on, unless it is the one that the step before left.
    pub(super) assembly: Option<Vec<usize>>,
}

/// The steps that undo `slides`. A group that leaves is built on its own, and then joins the rest.
pub(super) fn of_slides(parts: usize, slides: &[Slide]) -> Result<Vec<Step>, SlideError> {
    // Slide i works on the group `worked[i]`; if its parts leave, they become the group i + 1.
    let mut groups = vec![0; parts];
    let mut worked = Vec::new();
    for (index, slide) in slides.iter().enumerate() {
        let group = slide.parts.first().and_then(|&part| groups.get(part)).copied();
        let is_together = slide.parts.iter().all(|&part| groups.get(part).copied() == group);
        worked.push(group.filter(|_| is_together).ok_or(SlideError(index))?);
        if slide.leaves {
            slide.parts.iter().for_each(|&part| groups[part] = index + 1);
        }
    }
    let members = |groups: &[usize], group: usize| -> Vec<usize> {
        (0..parts).filter(|&part| groups[part] == group).collect()
    };
    let start = |moved| Step { motion: Motion::Start, moved, assembly: Some(Vec::new()) };
    if slides.is_empty() {
        return Ok(vec![start(members(&groups, 0))]);
    }
    let mut steps = Vec::new();
    let mut is_begun = vec![false; slides.len() + 1];
    let mut in_hand = None;
    for (slide, &group) in slides.iter().zip(&worked).rev() {
        let mut assembly = (in_hand.replace(group) != Some(group)).then(|| members(&groups, group));
        if !std::mem::replace(&mut is_begun[group], true) {
            steps.extend(assembly.take_if(|first| !first.is_empty()).map(start));
        }
        let motion = if slide.leaves { Motion::Arrive } else { Motion::Shift }(slide.offset);
        steps.push(Step { motion, moved: slide.parts.clone(), assembly });
        slide.parts.iter().for_each(|&part| groups[part] = group);
    }
    Ok(steps)
}

/// The faces that an offset leads out of, each with the number of cells.
fn ways(offset: Cell) -> impl Iterator<Item = (Face, i32)> {
    Face::ALL.into_iter().filter_map(move |face| {
        let cells = offset.along(face.axis()).saturating_mul(face.normal()[face.axis() as usize]);
        (cells > 0).then_some((face, cells))
    })
}

fn towards(face: Face) -> String {
    match face {
        Face::Up => "up".to_owned(),
        Face::Down => "down".to_owned(),
        _ => format!("to the {face}"),
    }
}

fn slide(offset: Cell) -> String {
    let leg = |(face, cells): (Face, i32)| {
        format!("{} by {cells} cell{}", towards(face), if cells == 1 { "" } else { "s" })
    };
    let legs: Vec<String> = ways(offset).map(leg).collect();
    if legs.is_empty() { "Hold %.".to_owned() } else { format!("Slide % {}.", legs.join(" and ")) }
}

impl Motion {
    pub(super) fn offset(self) -> Cell {
        match self {
            Self::Start => Cell::default(),
            Self::Arrive(offset) | Self::Shift(offset) => offset,
        }
    }

    /// What to do in building, and in taking apart, with `%` for the names of the parts.
    pub(super) fn sentences(self) -> [String; 2] {
        match (self, ways(self.offset()).next()) {
            (Self::Start, _) => ["Start with %.", "Put % aside."].map(String::from),
            (Self::Shift(offset), _) => [slide(Cell::default() - offset), slide(offset)],
            (_, None) => {
                ["Fit % in; it cannot go straight in alone.", "Take % out."].map(String::from)
            }
            (_, Some((Face::Up, _))) => ["Lower % in from above.", "Lift % out."].map(String::from),
            (_, Some((Face::Down, _))) => {
                ["Slide % in from below.", "Slide % out downwards."].map(String::from)
            }
            (_, Some((face, _))) => {
                [format!("Slide % in from the {face}."), format!("Slide % out to the {face}.")]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_that_leaves_is_built_on_its_own() {
        let slides = [
            Slide::new([0], [2, 0, 0]),
            Slide::new([2, 3], [0, 0, -1]).leaving(),
            Slide::new([3], [0, 1, 0]).leaving(),
            Slide::new([1], [-1, 0, 0]).leaving(),
        ];
        let said = |step: Step| {
            let [words, _] = step.motion.sentences();
            (words.replace('%', &format!("{:?}", step.moved)), step.assembly)
        };
        let expected = [
            ("Start with [0].", Some(vec![])),
            ("Slide [1] in from the left.", None),
            ("Start with [2].", Some(vec![])),
            ("Slide [3] in from the front.", None),
            ("Lower [2, 3] in from above.", Some(vec![0, 1])),
            ("Slide [0] to the left by 2 cells.", None),
        ];
        assert_eq!(
            of_slides(4, &slides).unwrap().into_iter().map(said).collect::<Vec<_>>(),
            expected.map(|(words, assembly)| (words.to_owned(), assembly))
        );
    }

    #[test]
    fn slides_must_move_parts_of_one_assembly() {
        let out = Slide::new([1], [1, 0, 0]).leaving();
        for bad in [vec![], vec![3], vec![0, 3], vec![0, 1]] {
            assert_eq!(
                of_slides(3, &[out.clone(), Slide::new(bad, [1, 0, 0])]),
                Err(SlideError(1))
            );
        }
    }
}
