//! The convex hull of some of a box's corners.

use std::sync::LazyLock;

/// The faces of the hull of each set of corners. Corner `i` has bit `a` of `i` as its coordinate on
/// axis `a`. A face goes round anticlockwise as seen from outside, and a flat set has none.
pub(super) static HULLS: LazyLock<Vec<Vec<Vec<usize>>>> =
    LazyLock::new(|| (0..=u8::MAX).map(faces).collect());

type Vector = [i32; 3];

fn from_to(from: usize, to: usize) -> Vector {
    [0, 1, 2].map(|axis| (to >> axis & 1) as i32 - (from >> axis & 1) as i32)
}

/// Six times the volume of a tetrahedron: positive if `a`, `b` and `c` go round anticlockwise as
/// seen from `d`.
fn volume(a: usize, b: usize, c: usize, d: usize) -> i32 {
    let [u, v, w] = [b, c, d].map(|corner| from_to(a, corner));
    (0..3).map(|i| (u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]) * w[i]).sum()
}

fn faces(set: u8) -> Vec<Vec<usize>> {
    let corners = || (0..8).filter(move |corner| set >> corner & 1 == 1);
    let mut faces = Vec::new();
    // Each face is found once: from its least corner, with that corner's two neighbours.
    for a in corners() {
        for (b, c) in corners().flat_map(|b| corners().map(move |c| (b, c))) {
            let sides = || corners().map(|d| volume(a, b, c, d));
            if b < a || c < a || sides().any(|side| side > 0) || sides().all(|side| side == 0) {
                continue;
            }
            // Four corners in a plane make a rectangle, whose opposite corners have equal sums.
            match corners().find(|&d| ![a, b, c].contains(&d) && volume(a, b, c, d) == 0) {
                None => faces.push(vec![a, b, c]),
                Some(d) if d > a && from_to(a, b) == from_to(c, d) => faces.push(vec![a, b, d, c]),
                Some(_) => {}
            }
        }
    }
    faces
}
