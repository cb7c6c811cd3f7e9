//! Checks the grid of points against a look at every point.

use fragmind_world::{Aabb, PointGrid, Vec3};
use proptest::prelude::*;

fn ground_point() -> impl Strategy<Value = Vec3> {
    (-4000.0_f32..4000.0, -900.0_f32..900.0).prop_map(|(x, y)| Vec3::new(x, y, 0.0))
}

proptest! {
    #[test]
    fn a_grid_finds_exactly_the_points_in_a_region(
        points in prop::collection::vec(ground_point(), 0..300),
        centre_x in -5000.0_f32..5000.0,
        range in 0.0_f32..3000.0,
    ) {
        let centre = Vec3::X * centre_x;
        let grid = PointGrid::new(points.iter().copied());
        let mut found: Vec<usize> = grid.around(centre, range).collect();
        found.sort_unstable();

        let region = Aabb::new(centre - range, centre + range);
        let expected = (0..points.len()).filter(|&index| region.contains(points[index]));
        prop_assert_eq!(found, Vec::from_iter(expected));
    }
}
