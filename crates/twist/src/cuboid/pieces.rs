//! A cuboid's sets, places, twists and stickers.

use cubarium_faces::{Face, Symmetry};
use hashbrown::HashMap;

use super::Cuboid;
use crate::panels::{Point, face_cells};
use crate::{Arrival, Definition, Panel, Piece, Set};

/// The usual colours, in the order of [`Face::ALL`].
const COLOURS: [&str; 6] = ["white", "yellow", "green", "blue", "red", "orange"];

/// A cell with some of its stickers in an order. A slot is a cell's untwisted pose, and its twists
/// are the other poses that rotations make of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Pose {
    point: Point,
    faces: Vec<Face>,
}

impl Pose {
    fn turned(&self, rotation: Symmetry) -> Self {
        Self {
            point: rotation.vector(self.point),
            faces: self.faces.iter().map(|&face| rotation.face(face)).collect(),
        }
    }

    /// The cell and its set of stickers, whatever their order.
    fn spot(&self) -> (Point, Option<Face>) {
        (self.point, self.faces.iter().min().copied())
    }
}

/// Each slot's poses, by twist.
type Slot = Vec<Pose>;

pub(super) struct Pieces {
    sets: Vec<Vec<Slot>>,
    /// For each pose, its slot and its twist.
    index: HashMap<Pose, (u16, u8)>,
}

impl Pieces {
    pub(super) fn of(cuboid: Cuboid) -> Self {
        let along = |side: i32| (1 - side..side).step_by(2);
        let [wide, deep, high] = cuboid.sides;
        let points = along(high).flat_map(|z| {
            along(deep).rev().flat_map(move |y| along(wide).rev().map(move |x| [x, y, z]))
        });
        // The rotations that keep a cell at the very middle need not be powers of one, so each of its
        // stickers is a piece.
        let poses = |point: Point| match cuboid.faces(point) {
            faces if point == [0; 3] || faces.is_empty() => {
                faces.into_iter().map(|face| Pose { point, faces: vec![face] }).collect()
            }
            faces => vec![Pose { point, faces }],
        };
        let mut all: Vec<Pose> = points.flat_map(poses).collect();
        all.sort_by_key(|pose| std::cmp::Reverse(pose.faces.len()));
        let order: HashMap<(Point, Option<Face>), usize> =
            all.iter().map(Pose::spot).zip(0..).collect();

        let mut pieces = Self { sets: Vec::new(), index: HashMap::new() };
        let mut is_done = vec![false; all.len()];
        for (first, base) in all.iter().enumerate() {
            if is_done[first] {
                continue;
            }
            let twisting = clockwise_twists(cuboid, base);
            // A slot is untwisted when its U or D sticker comes first, or failing that its F or B.
            let mut frames: Vec<Symmetry> = cuboid.rotations().collect();
            frames.sort_by_key(|&frame| {
                (order[&base.turned(frame).spot()], frame.face(base.faces[0]))
            });
            frames.retain(|&frame| {
                !std::mem::replace(&mut is_done[order[&base.turned(frame).spot()]], true)
            });
            pieces.sets.push(
                frames
                    .iter()
                    .map(|&frame| {
                        twisting.iter().map(|&twist| base.turned(twist.then(frame))).collect()
                    })
                    .collect(),
            );
        }
        for (slot, poses) in pieces.sets.iter().flatten().enumerate() {
            pieces.index.extend(poses.iter().cloned().zip((0..).map(|twist| (slot as u16, twist))));
        }
        pieces
    }

    fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.sets.iter().flatten()
    }

    /// What a rotation of the cells that `is_turned` picks does, and those cells' slots.
    pub(super) fn turning(
        &self,
        rotation: Symmetry,
        is_turned: impl Fn(Point) -> bool,
    ) -> (Vec<Arrival>, Vec<usize>) {
        let still =
            |(poses, from): (&Slot, u16)| Arrival { from, twist: 0, twists: poses.len() as u8 };
        let mut arrivals: Vec<Arrival> = self.slots().zip(0..).map(still).collect();
        let mut carried = Vec::new();
        for (from, poses) in self.slots().enumerate().filter(|(_, poses)| is_turned(poses[0].point))
        {
            let (to, twist) = self.index[&poses[0].turned(rotation)];
            arrivals[usize::from(to)] =
                Arrival { from: from as u16, twist, twists: poses.len() as u8 };
            carried.push(from);
        }
        (arrivals, carried)
    }

    /// The definition without its moves.
    pub(super) fn definition(&self, cuboid: Cuboid) -> Definition {
        let mut places =
            numbered(self.slots().map(|poses| place_name(&poses[0])).collect()).into_iter();
        let names =
            numbered(self.sets.iter().map(|set| set_name(cuboid, &set[0][0]).to_owned()).collect());
        let set = |(set, name): (&Vec<Slot>, String)| {
            Set::new(name, places.by_ref().take(set.len()).collect(), set[0].len() as u8)
        };
        let mut definition = Definition::new(self.sets.iter().zip(names).map(set).collect());
        definition.stickers = self
            .slots()
            .map(|poses| {
                sticker_order(poses).map(|face| COLOURS[face as usize].to_owned()).collect()
            })
            .collect();

        let stickers = self.slots().zip(0..).flat_map(|(poses, slot)| {
            poses[0].faces.iter().map(move |&face| ((poses[0].point, face), slot))
        });
        let slots: HashMap<(Point, Face), usize> = stickers.collect();
        let panel = |face: Face| {
            let row =
                |row: Vec<Point>| row.into_iter().map(|point| slots[&(point, face)]).collect();
            Panel::new(
                face.letter(),
                COLOURS[face as usize],
                face_cells(cuboid.sides, face).into_iter().map(row).collect(),
            )
        };
        definition.faces = [Face::Up, Face::Right, Face::Front, Face::Down, Face::Left, Face::Back]
            .map(panel)
            .into();

        // Two pieces look alike if each sticker of one, in some twist, is on the face of the other's.
        let mut slot = 0;
        for set in self.sets.iter().filter(|_| !cuboid.has_distinct_centres) {
            let mut firsts: HashMap<&[Face], u16> = HashMap::new();
            for poses in set {
                match poses
                    .iter()
                    .zip(0..)
                    .find_map(|(pose, twist)| Some((*firsts.get(&pose.faces[..])?, twist)))
                {
                    Some((id, twist)) => {
                        definition.solved[slot] = Piece { id, twist, ..definition.solved[slot] }
                    }
                    None => drop(firsts.insert(&poses[0].faces, slot as u16)),
                }
                slot += 1;
            }
        }
        definition
    }
}

/// The rotations that keep a cell and move its stickers differently, as powers of a clockwise one.
fn clockwise_twists(cuboid: Cuboid, pose: &Pose) -> Vec<Symmetry> {
    let keepers =
        cuboid.rotations().filter(|&rotation| pose.turned(rotation).spot() == pose.spot());
    let powers = |twist: Symmetry| -> Vec<Symmetry> {
        std::iter::successors(Some(Symmetry::IDENTITY), |power| {
            Some(power.then(twist)).filter(|&next| pose.turned(next) != *pose)
        })
        .collect()
    };
    // Round a corner, clockwise, the third face is a quarter turn about the first from the second.
    let is_clockwise = |twist: Symmetry| {
        let (first, second) = (pose.faces[0], twist.face(pose.faces[0]));
        Symmetry::quarter_turn(first).face(second) == twist.face(second)
    };
    keepers
        .map(|twist| (powers(twist), is_clockwise(twist)))
        .max_by_key(|(powers, is_clockwise)| (powers.len(), *is_clockwise))
        .unwrap_or_default()
        .0
}

/// A slot's faces in runs that a twist moves along. A sticker that twisting leaves in place fills a run.
fn sticker_order(poses: &Slot) -> impl Iterator<Item = Face> {
    let mut order: Vec<Face> = Vec::new();
    for sticker in 0..poses[0].faces.len() {
        if !order.contains(&poses[0].faces[sticker]) {
            order.extend(poses.iter().map(|pose| pose.faces[sticker]));
        }
    }
    order.into_iter()
}

/// The letters of a place's faces, without opposite ones if there are others; a corner's go clockwise.
fn place_name(pose: &Pose) -> String {
    let mut faces: Vec<Face> =
        pose.faces.iter().copied().filter(|face| !pose.faces.contains(&face.opposite())).collect();
    if faces.is_empty() {
        faces.clone_from(&pose.faces);
    }
    faces.sort_unstable();
    if faces.len() == 3 && Symmetry::quarter_turn(faces[0]).face(faces[1]) != faces[2] {
        faces.swap(1, 2);
    }
    faces.into_iter().map(Face::letter).collect()
}

fn set_name(cuboid: Cuboid, pose: &Pose) -> &'static str {
    let thick = cuboid.sides.iter().filter(|&&side| side > 1).count();
    match place_name(pose).len() {
        _ if pose.faces.len() == 1
            || pose.faces.iter().all(|face| pose.faces.contains(&face.opposite())) =>
        {
            "centres"
        }
        letters if letters == thick => "corners",
        _ => "edges",
    }
}

/// Adds a number to each name that is not alone.
fn numbered(names: Vec<String>) -> Vec<String> {
    let mut counts: HashMap<String, (usize, usize)> = HashMap::new();
    names.iter().for_each(|name| counts.entry_ref(name.as_str()).or_default().0 += 1);
    let number = |name: String| match counts.get_mut(&name) {
        Some((2.., used)) => {
            *used += 1;
            format!("{name}{used}")
        }
        _ => name,
    };
    names.into_iter().map(number).collect()
}
