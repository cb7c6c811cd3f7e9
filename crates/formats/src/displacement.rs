//! Source's terrain: a four-sided face whose grid of points has been pushed out of shape.

use fragmind_world::{Brush, Contents, Surface, Vec3};

use crate::LARGEST_COORDINATE;
use crate::error::Parsed;

/// The points along one side of the grid.
pub(crate) fn side(power: i32) -> Parsed<usize> {
    if (1..=4).contains(&power) {
        Ok((1 << power) + 1)
    } else {
        Err(format!("a displacement has power {power}, but must have 2 to 4"))
    }
}

/// `corners` run clockwise, and the rows of `offsets` begin at the one that is nearest to `start`.
pub(crate) fn facets(corners: &[Vec3], start: Vec3, offsets: &[Vec3], contents: Contents) -> Parsed<Vec<Brush>> {
    let mut corners: [Vec3; 4] =
        corners.try_into().map_err(|_| format!("a displacement has {} corners, not 4", corners.len()))?;
    if !offsets.iter().all(|offset| offset.abs().cmple(Vec3::splat(LARGEST_COORDINATE)).all()) {
        return Err("a displacement reaches out of the map".into());
    }
    let first = (0..4).min_by(|&a, &b| corners[a].distance(start).total_cmp(&corners[b].distance(start)));
    corners.rotate_left(first.unwrap_or(0));
    let side = offsets.len().isqrt();
    let point = |row: usize, column: usize| {
        let [down, across] = [row, column].map(|at| at as f32 / (side - 1) as f32);
        corners[0].lerp(corners[1], down).lerp(corners[3].lerp(corners[2], down), across) + offsets[row * side + column]
    };
    let square = |(row, column): (usize, usize)| {
        let [a, b, c, d] =
            [point(row, column), point(row + 1, column), point(row + 1, column + 1), point(row, column + 1)];
        // The diagonals alternate.
        if (row + column) % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    };
    let squares = (0..side - 1).flat_map(|row| (0..side - 1).map(move |column| (row, column)));
    Ok(squares.flat_map(square).filter_map(|triangle| Brush::facet(&triangle, contents, Surface::empty())).collect())
}
