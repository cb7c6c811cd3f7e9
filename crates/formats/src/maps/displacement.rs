//! Turns Source's terrain into facets. A displacement is a four-sided face with a grid of points,
//! each of which is moved by an offset.

use std::ops::RangeInclusive;

use fragmind_world::{Brush, Contents, Surface, Vec3};

use crate::error::ShapeError;
use crate::limits;

const ACCEPTED_POWERS: RangeInclusive<i32> = 1..=4;

pub(super) fn points_per_side(power: i32) -> Result<usize, ShapeError> {
    if !ACCEPTED_POWERS.contains(&power) {
        return Err(ShapeError::DisplacementPower { power });
    }
    Ok((1 << power) + 1)
}

/// Returns two triangles for each cell of the grid. The face's `corners` run clockwise, and the
/// rows of `offsets` begin at the corner that is nearest to `start`.
pub(super) fn facets(
    corners: &[Vec3],
    start: Vec3,
    offsets: &[Vec3],
    contents: Contents,
) -> Result<Vec<Brush>, ShapeError> {
    let mut corners: [Vec3; 4] =
        corners
            .try_into()
            .map_err(|_| ShapeError::DisplacementCorners {
                count: corners.len(),
            })?;
    if !offsets.iter().copied().all(limits::is_within_map) {
        return Err(ShapeError::DisplacementOutOfRange);
    }
    let distances = corners.map(|corner| corner.distance(start));
    let first_corner = (0..corners.len()).min_by(|&a, &b| distances[a].total_cmp(&distances[b]));
    corners.rotate_left(first_corner.unwrap_or(0));

    let points_per_side = offsets.len().isqrt();
    let cells_per_side = points_per_side - 1;
    let point = |row: usize, column: usize| {
        let row_share = row as f32 / cells_per_side as f32;
        let column_share = column as f32 / cells_per_side as f32;
        let row_start = corners[0].lerp(corners[1], row_share);
        let row_end = corners[3].lerp(corners[2], row_share);
        row_start.lerp(row_end, column_share) + offsets[row * points_per_side + column]
    };

    let mut facets = Vec::new();
    for row in 0..cells_per_side {
        for column in 0..cells_per_side {
            let a = point(row, column);
            let b = point(row + 1, column);
            let c = point(row + 1, column + 1);
            let d = point(row, column + 1);
            // The diagonals alternate from cell to cell.
            let triangles = if (row + column) % 2 == 0 {
                [[a, b, c], [a, c, d]]
            } else {
                [[a, b, d], [b, c, d]]
            };
            for triangle in triangles {
                facets.extend(Brush::facet(&triangle, contents, Surface::empty()));
            }
        }
    }
    Ok(facets)
}
