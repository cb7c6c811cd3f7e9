//! Turns Quake III's curved surfaces into the coarse flat facets that the game collides with.

use fragmind_world::{Brush, Plane, Vec3};

use super::materials::Material;
use crate::error::ShapeError;

/// A curve counts as straight if its middle is nearer than this to the middle of its chord.
const SUBDIVISION_DISTANCE: f32 = 16.0;
const MIN_POINTS_PER_SIDE: usize = 3;
/// This is the game's limit, both before and after subdividing.
const MAX_POINTS_PER_SIDE: usize = 129;
/// Points count as the same if no coordinate differs by more than this.
const POINT_EPSILON: f32 = 0.1;
/// A quad is flat if its fourth corner is nearer than this to the plane of the others.
const PLANE_EPSILON: f32 = 0.1;
/// A quad is convex if the normals at its corners have a larger dot product than this.
const MIN_NORMAL_AGREEMENT: f32 = 0.9;

/// A grid of points, as a list of its columns or of its rows.
type Grid = Vec<Vec<Vec3>>;

/// Returns the facets of a grid of quadratic Bézier patches, given their control points.
pub(super) fn facets(columns: Grid, material: Material) -> Result<Vec<Brush>, ShapeError> {
    check_size(&columns)?;
    let columns = subdivide(columns)?;
    let rows = subdivide(transpose(&columns))?;

    let facet = |corners: &[Vec3]| Brush::facet(corners, material.contents, material.surface);
    let mut facets = Vec::new();
    for (row, next_row) in rows.iter().zip(&rows[1..]) {
        for column in 1..row.len() {
            let quad = [
                row[column - 1],
                next_row[column - 1],
                next_row[column],
                row[column],
            ];
            if is_flat_and_convex(quad) {
                facets.extend(facet(&quad));
            } else {
                let [a, b, c, d] = quad;
                facets.extend(facet(&[a, b, c]));
                facets.extend(facet(&[c, d, a]));
            }
        }
    }
    Ok(facets)
}

fn check_size(columns: &Grid) -> Result<(), ShapeError> {
    let is_valid_side = |points: usize| {
        (MIN_POINTS_PER_SIDE..=MAX_POINTS_PER_SIDE).contains(&points) && points % 2 == 1
    };
    let height = columns.first().map_or(0, Vec::len);
    let is_rectangular = columns.iter().all(|column| column.len() == height);
    if is_rectangular && is_valid_side(columns.len()) && is_valid_side(height) {
        Ok(())
    } else {
        Err(ShapeError::PatchSize {
            limit: MAX_POINTS_PER_SIDE,
        })
    }
}

/// Replaces the curves that run across `lines` with straight pieces.
fn subdivide(mut lines: Grid) -> Result<Grid, ShapeError> {
    let mut index = 0;
    while let [start, control, end, ..] = &lines[index..] {
        let first_control = midpoints(start, control);
        let second_control = midpoints(control, end);
        let curve_middles = midpoints(&first_control, &second_control);
        let chord_middles = midpoints(start, end);
        let is_straight = curve_middles
            .iter()
            .zip(chord_middles)
            .all(|(curve, chord)| curve.distance(chord) < SUBDIVISION_DISTANCE);
        if is_straight {
            lines.remove(index + 1);
            index += 1;
        } else if lines.len() + 2 > MAX_POINTS_PER_SIDE {
            return Err(ShapeError::PatchTooCurved);
        } else {
            lines.splice(
                index + 1..index + 2,
                [first_control, curve_middles, second_control],
            );
        }
    }
    lines.dedup_by(|line, previous| {
        line.iter()
            .zip(previous)
            .all(|(a, b)| a.abs_diff_eq(*b, POINT_EPSILON))
    });
    Ok(lines)
}

fn midpoints(first: &[Vec3], second: &[Vec3]) -> Vec<Vec3> {
    first
        .iter()
        .zip(second)
        .map(|(a, b)| a.midpoint(*b))
        .collect()
}

fn transpose(lines: &Grid) -> Grid {
    (0..lines[0].len())
        .map(|index| lines.iter().map(|line| line[index]).collect())
        .collect()
}

fn is_flat_and_convex([a, b, c, d]: [Vec3; 4]) -> bool {
    let Some(plane) = Plane::through([a, b, c]) else {
        return false;
    };
    let is_flat = plane.height_of(d).abs() < PLANE_EPSILON;
    let has_same_normal = |triangle| {
        Plane::through(triangle)
            .is_some_and(|other| other.normal.dot(plane.normal) > MIN_NORMAL_AGREEMENT)
    };
    is_flat
        && [[b, c, d], [c, d, a], [d, a, b]]
            .into_iter()
            .all(has_same_normal)
}
