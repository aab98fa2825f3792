//! Groups: pieces that need not come apart from each other, such as the halves of a frame.

use crate::{KindId, Kit, PoseId};

/// Whether the pieces each have one group, and the same.
pub(crate) fn are_one_group(kit: &Kit, poses: impl Iterator<Item = PoseId>) -> bool {
    let mut numbers = poses.map(|pose| match kit.kind(pose).groups[..] {
        [only] if !kit.kind(pose).is_mixed => Some(only.number),
        _ => None,
    });
    numbers.next().flatten().is_some_and(|first| numbers.all(|number| number == Some(first)))
}

/// Whether each of the locked parts can be given a group that has room for all its pieces.
/// It is `None` if `tries` run out first.
pub(crate) fn can_stay(kit: &Kit, parts: &[Vec<KindId>], mut tries: u64) -> Option<bool> {
    share_out(kit, parts, &mut Vec::new(), &mut tries)
}

fn share_out(
    kit: &Kit,
    parts: &[Vec<KindId>],
    used: &mut Vec<(KindId, u32)>,
    tries: &mut u64,
) -> Option<bool> {
    let Some((part, rest)) = parts.split_first() else { return Some(true) };
    let groups = |kind: KindId| &kit.kinds[kind.0 as usize].groups;
    for number in part.iter().take(1).flat_map(|&kind| groups(kind)).map(|group| group.number) {
        *tries = tries.checked_sub(1)?;
        used.extend(part.iter().map(|&kind| (kind, number)));
        let has_room = |&kind: &KindId| {
            let copies = used.iter().filter(|&&taken| taken == (kind, number)).count();
            groups(kind)
                .iter()
                .any(|group| group.number == number && group.copies as usize >= copies)
        };
        if part.iter().all(has_room) && share_out(kit, rest, used, tries)? {
            return Some(true);
        }
        used.truncate(used.len() - part.len());
    }
    Some(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Group;

    #[test]
    fn a_group_that_was_tried_in_vain_is_free_for_a_later_part() {
        let group = |number| Group { number, copies: 1 };
        let mut kit = Kit::new();
        let either = kit.add_kind([group(1), group(2)]);
        let [first, second] = [1, 2].map(|number| kit.add_kind([group(number)]));
        let parts = [vec![either], vec![either, first]];
        assert_eq!(can_stay(&kit, &parts, 100), Some(true));
        assert_eq!(
            can_stay(&kit, &[&parts[..], &[vec![second, either]]].concat(), 100),
            Some(false)
        );
        assert_eq!(can_stay(&kit, &parts, 1), None);
    }
}
