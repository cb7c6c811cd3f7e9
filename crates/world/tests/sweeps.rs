//! Sweeps boxes, capsules and points against brushes and triangles.

use fragmind_world::{
    Aabb, BodyShape, Brush, Brushes, Collider, Collision, Contents, Face, Plane, Surface, Sweep,
    TriangleMesh, Vec3,
};
use proptest::prelude::*;

const PLAYER: Aabb = Aabb::new(Vec3::new(-15.0, -15.0, -24.0), Vec3::new(15.0, 15.0, 32.0));

fn block(min: [f32; 3], max: [f32; 3], contents: Contents) -> Brush {
    Brush::cuboid(Aabb::new(min.into(), max.into()), contents)
}

fn face(normal: Vec3, distance: f32) -> Face {
    Face {
        plane: Plane { normal, distance },
        surface: Surface::empty(),
    }
}

#[test]
fn a_box_stops_a_skin_short_of_a_floor() {
    let world = Brushes::new(&[block(
        [-64.0, -64.0, -16.0],
        [64.0, 64.0, 0.0],
        Contents::SOLID,
    )]);
    let sweep = world.sweep(Vec3::Z * 100.0, Vec3::Z * -100.0, &PLAYER, Contents::SOLID);
    assert!((sweep.end.z - 24.125).abs() < 1e-3);
    assert_eq!(sweep.normal, Vec3::Z);
}

#[test]
fn player_clip_stops_players_but_neither_shots_nor_sight() {
    let world = Brushes::new(&[block([-8.0; 3], [8.0; 3], Contents::PLAYER_CLIP)]);
    let from = Vec3::X * -100.0;
    let to = Vec3::X * 100.0;
    assert!(
        world
            .sweep(from, to, &PLAYER, Contents::STOPS_PLAYERS)
            .hit
            .is_some()
    );
    assert!(
        world
            .sweep(from, to, &Aabb::POINT, Contents::STOPS_SHOTS)
            .hit
            .is_none()
    );
    assert!(world.line_of_sight(from, to));
}

#[test]
fn liquids_are_detected_but_stop_nothing() {
    let world = Brushes::new(&[block([-64.0; 3], [64.0; 3], Contents::LAVA)]);
    assert_eq!(world.contents(Vec3::ZERO, Contents::LIQUID), Contents::LAVA);
    assert_eq!(
        world.contents(Vec3::Z * 65.0, Contents::LIQUID),
        Contents::empty()
    );
    assert!(
        world
            .sweep(
                Vec3::Z * 200.0,
                Vec3::ZERO,
                &PLAYER,
                Contents::STOPS_PLAYERS
            )
            .hit
            .is_none()
    );
}

#[test]
fn a_box_passes_close_over_a_sharp_edge() {
    let faces = [
        face(Vec3::new(1.0, 0.0, 0.2).normalize(), 0.0),
        face(Vec3::new(-1.0, 0.0, 0.2).normalize(), 0.0),
        face(Vec3::Y, 64.0),
        face(Vec3::NEG_Y, 64.0),
        face(Vec3::NEG_Z, 64.0),
    ];
    let wedge = Brushes::new(&[Brush::new(&faces, Contents::SOLID).unwrap()]);
    let hit_at_height = |z: f32| {
        wedge
            .sweep(
                Vec3::new(-99.0, 0.0, z),
                Vec3::new(99.0, 0.0, z),
                &PLAYER,
                Contents::SOLID,
            )
            .hit
    };
    assert!(hit_at_height(25.0).is_none());
    assert!(hit_at_height(23.0).is_some());
}

#[test]
fn a_facet_is_solid_from_its_front_only() {
    let corners = [[-64.0, -64.0], [-64.0, 64.0], [64.0, 64.0], [64.0, -64.0]]
        .map(|[x, y]| Vec3::new(x, y, 0.0));
    let facet = Brushes::new(&[Brush::facet(&corners, Contents::SOLID, Surface::empty()).unwrap()]);
    let above = Vec3::Z * 100.0;
    let below = Vec3::Z * -100.0;
    assert!(
        facet
            .sweep(above, below, &PLAYER, Contents::SOLID)
            .hit
            .is_some()
    );
    assert!(
        facet
            .sweep(below, above, &PLAYER, Contents::SOLID)
            .hit
            .is_none()
    );
}

fn point_within(reach: f32) -> impl Strategy<Value = Vec3> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(Vec3::from)
}

fn cube_at(centre: Vec3) -> Brush {
    Brush::cuboid(
        Aabb::POINT.at(centre).grown(Vec3::splat(30.0)),
        Contents::SOLID,
    )
}

/// Returns the fraction at which a player first touches any of `cubes`, each grown by `margin`.
fn first_entry(cubes: &[Brush], from: Vec3, to: Vec3, margin: f32) -> f32 {
    let blocked_origins = cubes
        .iter()
        .map(|cube| cube.bounds().touched_by(&PLAYER).grown(Vec3::splat(margin)));
    blocked_origins
        .filter_map(|bounds| bounds.entry(from, to))
        .map(|(fraction, _)| fraction)
        .fold(1.0, f32::min)
}

proptest! {
    #[test]
    fn a_sweep_through_many_brushes_ends_where_the_first_of_them_stops_it(
        centres in prop::collection::vec(point_within(400.0), 1..80),
        from in point_within(500.0),
        to in point_within(500.0),
    ) {
        let cubes: Vec<Brush> = centres.into_iter().map(cube_at).collect();
        let world = Brushes::new(&cubes);
        prop_assume!(!world.overlaps(from, &PLAYER, Contents::SOLID));

        let sweep = world.sweep(from, to, &PLAYER, Contents::SOLID);
        let tolerance = Sweep::SKIN + 0.01;
        prop_assert!(sweep.fraction >= first_entry(&cubes, from, to, tolerance));
        prop_assert!(sweep.fraction <= first_entry(&cubes, from, to, -tolerance));
        prop_assert!(!world.overlaps(sweep.end, &PLAYER, Contents::SOLID));
    }

    #[test]
    fn a_line_to_either_of_two_points_agrees_with_two_single_lines(
        centres in prop::collection::vec(point_within(200.0), 1..80),
        from in point_within(300.0),
        first in point_within(300.0),
        offset in point_within(60.0),
    ) {
        let cubes: Vec<Brush> = centres.into_iter().map(cube_at).collect();
        let world = Brushes::new(&cubes);
        let second = first + offset;

        let expected = world.line_of_sight(from, first) || world.line_of_sight(from, second);
        prop_assert_eq!(world.has_line_to_either(from, [first, second]), expected);
    }
}

const CAPSULE: Collider = Collider {
    shape: BodyShape::Capsule,
    bounds: PLAYER,
};

/// Returns the distance from a cube to the surface of the capsule at `origin`.
fn capsule_gap(cube: &Brush, origin: Vec3) -> f32 {
    let axis = Aabb::new(origin - Vec3::Z * 9.0, origin + Vec3::Z * 17.0);
    let on_axis = axis.nearest(cube.bounds().centre());
    cube.bounds().nearest(on_axis).distance(on_axis) - 15.0
}

fn triangles_of(solid: &Brushes) -> TriangleMesh {
    let polygons = solid.polygons();
    TriangleMesh::new(polygons.iter().flat_map(|face| face.triangles()).collect())
}

#[test]
fn a_capsule_slides_over_the_seams_of_a_floor() {
    let tiles: Vec<Brush> = (0..8_u8)
        .map(|index| cube_at(Vec3::new(f32::from(index) * 60.0, 0.0, -30.0)))
        .collect();
    let floor = Brushes::new(&tiles);
    let resting = floor.sweep_collider(Vec3::Z * 50.0, Vec3::ZERO, &CAPSULE, Contents::SOLID);
    assert!((resting.end.z - 24.125).abs() < 1e-3);
    let end = resting.end + Vec3::new(400.0, 9.0, 0.0);
    let slide = floor.sweep_collider(resting.end, end, &CAPSULE, Contents::SOLID);
    assert_eq!(slide.hit, None);
}

#[test]
fn a_capsule_deep_inside_a_brush_has_no_room() {
    let rock = Brushes::new(&[block([-200.0; 3], [200.0; 3], Contents::SOLID)]);
    assert!(!rock.has_room_for(Vec3::ZERO, &CAPSULE));
}

#[test]
fn no_ray_slips_through_a_large_mesh() {
    let corner = |x: u8, y: u8| {
        let height = f32::from(x.wrapping_mul(31) ^ y.wrapping_mul(17)) / 16.0;
        Vec3::new(f32::from(x) * 40.0, f32::from(y) * 40.0, height)
    };
    let squares = (0..60).flat_map(|x| (0..60).map(move |y| (x, y)));
    let triangles = squares.clone().flat_map(|(x, y)| {
        [
            [corner(x, y), corner(x + 1, y), corner(x, y + 1)],
            [corner(x + 1, y + 1), corner(x + 1, y), corner(x, y + 1)],
        ]
    });
    let terrain = TriangleMesh::new(triangles.collect());
    for (x, y) in squares {
        let seam = corner(x + 1, y).midpoint(corner(x, y + 1));
        for point in [corner(x, y), seam] {
            let above = point + Vec3::Z * 99.0;
            let ray = terrain.sweep(above, point - Vec3::Z * 99.0, &Aabb::POINT, Contents::SOLID);
            assert!(ray.end.distance(point) < 0.5, "{point}: {ray:?}");
        }
    }
}

proptest! {
    #[test]
    fn a_capsule_stops_just_short_of_the_first_cube(
        centres in prop::collection::vec(point_within(200.0), 1..20),
        from in point_within(300.0),
        to in point_within(300.0),
    ) {
        let cubes: Vec<Brush> = centres.into_iter().map(cube_at).collect();
        let gap_at = |origin: Vec3| {
            cubes.iter().map(|cube| capsule_gap(cube, origin)).fold(f32::INFINITY, f32::min)
        };
        prop_assume!(gap_at(from) > Sweep::SKIN);

        let sweep = Brushes::new(&cubes).sweep_collider(from, to, &CAPSULE, Contents::SOLID);
        for step in 0..=200_u8 {
            prop_assert!(gap_at(from.lerp(sweep.end, f32::from(step) / 200.0)) > 0.0);
        }
        prop_assert!(sweep.hit.is_none() || gap_at(sweep.end) < 2.0 * Sweep::SKIN);
    }

    #[test]
    fn a_box_meets_the_triangles_of_cubes_where_it_meets_the_cubes(
        centres in prop::collection::vec(point_within(200.0), 1..20),
        from in point_within(300.0),
        to in point_within(300.0),
    ) {
        let cubes: Vec<Brush> = centres.into_iter().map(cube_at).collect();
        prop_assume!(first_entry(&cubes, from, from, 1.0) > 0.0);

        let sweep = triangles_of(&Brushes::new(&cubes)).sweep(from, to, &PLAYER, Contents::SOLID);
        prop_assert!(sweep.fraction >= first_entry(&cubes, from, to, 2.0 * Sweep::SKIN));
        prop_assert!(sweep.fraction <= first_entry(&cubes, from, to, 0.0));
    }
}
