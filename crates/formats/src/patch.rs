//! Quake III's curved surfaces, as the coarse flat facets that the game collides with.

use fragmind_world::{Brush, Contents, Plane, Surface, Vec3};

use crate::error::Parsed;

/// A span counts as straight if its middle is nearer than this to its chord's.
const FLATNESS: f32 = 16.0;
/// The game's own limit on either side of the grid, before and after subdividing.
const MOST_POINTS: usize = 129;

type Grid = Vec<Vec<Vec3>>;

/// `columns` holds the control points of a grid of quadratic Bézier patches.
pub(crate) fn facets(columns: Grid, contents: Contents, surface: Surface) -> Parsed<Vec<Brush>> {
    let height = columns.first().map_or(0, Vec::len);
    let is_valid = |side: usize| (3..=MOST_POINTS).contains(&side) && side % 2 == 1;
    if !is_valid(columns.len()) || !is_valid(height) || columns.iter().any(|column| column.len() != height) {
        return Err(format!("a patch must be a grid with an odd number of points, 3 to {MOST_POINTS}, on each side"));
    }
    let rows = flattened(transposed(&flattened(columns)?))?;
    let mut facets = Vec::new();
    for (near, far) in rows.iter().zip(&rows[1..]) {
        for at in 1..near.len() {
            let quad @ [a, b, c, d] = [near[at - 1], far[at - 1], far[at], near[at]];
            let polygons: &[&[Vec3]] = if is_flat_and_convex(quad) { &[&quad] } else { &[&[a, b, c], &[c, d, a]] };
            facets.extend(polygons.iter().filter_map(|corners| Brush::facet(corners, contents, surface)));
        }
    }
    Ok(facets)
}

/// Replaces the curves that run across `lines` by straight pieces.
fn flattened(mut lines: Grid) -> Parsed<Grid> {
    let between = |a: &[Vec3], b: &[Vec3]| a.iter().zip(b).map(|(a, b)| a.midpoint(*b)).collect::<Vec<_>>();
    let mut at = 0;
    while let [start, control, end, ..] = &lines[at..] {
        let (before, after) = (between(start, control), between(control, end));
        let on_curve = between(&before, &after);
        if on_curve.iter().zip(between(start, end)).all(|(curve, chord)| curve.distance(chord) < FLATNESS) {
            lines.remove(at + 1);
            at += 1;
        } else if lines.len() + 2 > MOST_POINTS {
            return Err("a patch is too large and curved; split it".into());
        } else {
            lines.splice(at + 1..at + 2, [before, on_curve, after]);
        }
    }
    lines.dedup_by(|a, b| a.iter().zip(b).all(|(a, b)| a.abs_diff_eq(*b, 0.1)));
    Ok(lines)
}

fn transposed(lines: &Grid) -> Grid {
    (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at]).collect()).collect()
}

fn is_flat_and_convex([a, b, c, d]: [Vec3; 4]) -> bool {
    let Some(plane) = Plane::through([a, b, c]) else { return false };
    let turns_alike = |corner| Plane::through(corner).is_some_and(|other| other.normal.dot(plane.normal) > 0.9);
    plane.height_of(d).abs() < 0.1 && [[b, c, d], [c, d, a], [d, a, b]].into_iter().all(turns_alike)
}
