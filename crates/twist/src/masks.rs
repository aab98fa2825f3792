//! Hiding what does not matter about some pieces.

use cubarium_state::Mask;
use hashbrown::HashMap;

use crate::{Panel, Piece, Puzzle, StudyError};

impl Puzzle {
    /// The mask that hides the twists of the pieces that belong in `twists`, and lets those that belong
    /// in one of `groups` take each other's places, within their sets. Groups that share a slot are
    /// one. A slot that the puzzle lacks hides nothing.
    ///
    /// It is an error if no mask can hide just that: a mask goes by how a piece looks, so it treats
    /// identical pieces alike, and lets only those trade places that show as many twists.
    pub fn mask(&self, twists: &[usize], groups: &[Vec<usize>]) -> Result<Mask, StudyError> {
        self.mask_with_faces(twists, groups, &[])
    }

    /// The same, where some groups were [named](Self::slots) by these `faces`, such as `F*` or `edges:F*`.
    /// Their pieces count as untwisted when they show that face's colour on it.
    pub fn mask_with_faces(
        &self,
        twists: &[usize],
        groups: &[Vec<usize>],
        faces: &[&str],
    ) -> Result<Mask, StudyError> {
        let slots = self.solved.len();
        let name = |slot: usize| self.places().nth(slot).unwrap_or_default().to_owned();
        let partly =
            |named, twin| StudyError::PartlyIgnored { named: name(named), twin: name(twin) };
        let mut mask = Mask::showing_all(self.solved());
        let mut is_free = vec![false; slots];
        let mut freed: HashMap<u16, usize> = HashMap::new();
        for &slot in twists.iter().filter(|&&slot| slot < slots && self.solved[slot].twists > 1) {
            is_free[slot] = true;
            freed.insert(self.solved[slot].id, slot);
            mask.hide_twist(self.solved[slot]);
        }
        for twin in (0..slots).filter(|&slot| !is_free[slot]) {
            freed.get(&self.solved[twin].id).map_or(Ok(()), |&named| Err(partly(named, twin)))?;
        }

        let leaders = self.leaders(groups);
        let panels: Vec<&Panel> = faces.iter().filter_map(|name| self.face_named(name)).collect();
        let lies_on = |panel: &Panel, leader: usize| {
            let mut led = (0..slots).filter(|&slot| leaders[slot] == leader);
            led.all(|slot| self.sticker_on(panel, slot).is_some())
        };
        for (slot, &leader) in leaders.iter().enumerate() {
            let panel = panels.iter().find(|panel| leader != slot && lies_on(panel, leader));
            let [a, b] = [leader, slot].map(|slot| {
                let piece = self.solved[slot];
                let sticker = panel.and_then(|panel| self.sticker_on(panel, slot)).unwrap_or(0);
                let back = sticker % usize::from(piece.twists);
                Piece { twist: (piece.twists - back as u8) % piece.twists, ..piece }
            });
            if mask.look(a).twists != mask.look(b).twists {
                return Err(StudyError::UnlikeTwists(name(leader), name(slot)));
            }
            mask.merge(a, b);
        }
        // Pieces of several kinds that now look alike must all have been named together.
        let is_mixed = |slot: &usize| self.solved[*slot].id != self.solved[leaders[*slot]].id;
        let mixed: Vec<usize> = (0..slots).filter(is_mixed).map(|slot| leaders[slot]).collect();
        let mixed: HashMap<u16, usize> =
            mixed.into_iter().map(|leader| (mask.look(self.solved[leader]).id, leader)).collect();
        for twin in 0..slots {
            let leader =
                mixed.get(&mask.look(self.solved[twin]).id).filter(|&&own| own != leaders[twin]);
            let is_alike = |&slot: &usize| self.solved[slot].id == self.solved[twin].id;
            let named = leader
                .and_then(|&own| (0..slots).filter(is_alike).find(|&slot| leaders[slot] == own));
            named.map_or(Ok(()), |named| Err(partly(named, twin)))?;
        }
        Ok(mask)
    }

    /// By slot: the first of those that the groups let it trade pieces with.
    fn leaders(&self, groups: &[Vec<usize>]) -> Vec<usize> {
        let set_of: Vec<usize> = self
            .slots_by_set()
            .enumerate()
            .flat_map(|(set, (_, slots))| slots.map(move |_| set))
            .collect();
        let mut leaders: Vec<usize> = (0..set_of.len()).collect();
        for group in groups {
            let mut joined: Vec<usize> =
                group.iter().filter_map(|&slot| leaders.get(slot).copied()).collect();
            joined.sort_unstable();
            let mut firsts: HashMap<usize, usize> = HashMap::new();
            joined.iter().for_each(|&leader| _ = firsts.entry(set_of[leader]).or_insert(leader));
            for leader in leaders.iter_mut().filter(|leader| joined.binary_search(leader).is_ok()) {
                *leader = firsts[&set_of[*leader]];
            }
        }
        leaders
    }

    /// Whether a mask confuses a piece that a rule names with another.
    pub(crate) fn hides_ruled_piece(&self, mask: &Mask) -> bool {
        let look = |id: u16| mask.look(Piece::plain(id)).id;
        let mut alike: HashMap<u16, Vec<u16>> = HashMap::new();
        for piece in &self.solved {
            let ids = alike.entry(look(piece.id)).or_default();
            if ids.len() < 2 && !ids.contains(&piece.id) {
                ids.push(piece.id);
            }
        }
        self.ruled_pieces().any(|id| alike.get(&look(id)).is_some_and(|ids| ids != &[id]))
    }
}
