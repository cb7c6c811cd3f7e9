use fragmind_world::{Aabb, Brush, Brushes, Collision, Contents, Face, Plane, Surface, Sweep, Vec3};
use proptest::prelude::*;

const PLAYER: Aabb = Aabb::new(Vec3::new(-15.0, -15.0, -24.0), Vec3::new(15.0, 15.0, 32.0));

fn block(min: [f32; 3], max: [f32; 3], contents: Contents) -> Brush {
    Brush::cuboid(Aabb::new(min.into(), max.into()), contents)
}

fn point(reach: f32) -> impl Strategy<Value = Vec3> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(Vec3::from)
}

#[test]
fn a_box_stops_a_skin_short_of_a_floor() {
    let world = Brushes::new(&[block([-64.0, -64.0, -16.0], [64.0, 64.0, 0.0], Contents::SOLID)]);
    let sweep = world.sweep(Vec3::Z * 100.0, Vec3::Z * -100.0, &PLAYER, Contents::SOLID);
    assert!((sweep.end.z - 24.125).abs() < 1e-3);
    assert_eq!(sweep.normal, Vec3::Z);
}

#[test]
fn player_clip_stops_players_but_neither_shots_nor_sight() {
    let world = Brushes::new(&[block([-8.0; 3], [8.0; 3], Contents::PLAYER_CLIP)]);
    let (from, to) = (Vec3::X * -100.0, Vec3::X * 100.0);
    assert!(world.sweep(from, to, &PLAYER, Contents::STOPS_PLAYERS).hit.is_some());
    assert!(world.sweep(from, to, &Aabb::POINT, Contents::STOPS_SHOTS).hit.is_none());
    assert!(world.line_of_sight(from, to));
}

#[test]
fn liquids_are_felt_but_stop_nothing() {
    let world = Brushes::new(&[block([-64.0; 3], [64.0; 3], Contents::LAVA)]);
    assert_eq!(world.contents(Vec3::ZERO, Contents::LIQUID), Contents::LAVA);
    assert_eq!(world.contents(Vec3::Z * 65.0, Contents::LIQUID), Contents::empty());
    assert!(world.sweep(Vec3::Z * 200.0, Vec3::ZERO, &PLAYER, Contents::STOPS_PLAYERS).hit.is_none());
}

#[test]
fn a_box_passes_close_over_a_sharp_edge() {
    let normals = [Vec3::new(1.0, 0.0, 0.2), Vec3::new(-1.0, 0.0, 0.2)].map(|normal| (normal.normalize(), 0.0));
    let planes = normals.into_iter().chain([Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z].map(|normal| (normal, 64.0)));
    let faces = planes.map(|(normal, distance)| Face { plane: Plane { normal, distance }, surface: Surface::empty() });
    let blade = Brushes::new(&[Brush::new(&faces.collect::<Vec<_>>(), Contents::SOLID).unwrap()]);
    let pass = |z: f32| blade.sweep(Vec3::new(-99.0, 0.0, z), Vec3::new(99.0, 0.0, z), &PLAYER, Contents::SOLID).hit;
    assert!(pass(25.0).is_none());
    assert!(pass(23.0).is_some());
}

#[test]
fn a_facet_is_solid_from_its_front_only() {
    let corners = [[-64.0, -64.0], [-64.0, 64.0], [64.0, 64.0], [64.0, -64.0]].map(|[x, y]| Vec3::new(x, y, 0.0));
    let sheet = Brushes::new(&[Brush::facet(&corners, Contents::SOLID, Surface::empty()).unwrap()]);
    let (above, below) = (Vec3::Z * 100.0, Vec3::Z * -100.0);
    assert!(sheet.sweep(above, below, &PLAYER, Contents::SOLID).hit.is_some());
    assert!(sheet.sweep(below, above, &PLAYER, Contents::SOLID).hit.is_none());
}

proptest! {
    #[test]
    fn a_sweep_through_many_brushes_ends_where_the_first_of_them_stops_it(
        centres in prop::collection::vec(point(400.0), 1..80),
        from in point(500.0),
        to in point(500.0),
    ) {
        let cube = |&centre: &Vec3| Brush::cuboid(Aabb::POINT.at(centre).grown(Vec3::splat(30.0)), Contents::SOLID);
        let brushes: Vec<Brush> = centres.iter().map(cube).collect();
        let world = Brushes::new(&brushes);
        prop_assume!(!world.overlaps(from, &PLAYER, Contents::SOLID));
        let sweep = world.sweep(from, to, &PLAYER, Contents::SOLID);
        let first_entry = |margin: f32| {
            let solids = brushes.iter().map(|brush| brush.bounds().touched_by(&PLAYER).grown(Vec3::splat(margin)));
            solids.filter_map(|solid| solid.entry(from, to)).map(|(share, _)| share).fold(1.0, f32::min)
        };
        prop_assert!(sweep.fraction >= first_entry(Sweep::SKIN + 0.01) && sweep.fraction <= first_entry(-Sweep::SKIN - 0.01));
        prop_assert!(!world.overlaps(sweep.end, &PLAYER, Contents::SOLID));
    }
}

proptest! {
    #[test]
    fn an_index_finds_exactly_the_points_in_a_region(points in prop::collection::vec((-4000.0_f32..4000.0, -900.0_f32..900.0), 0..300), x in -5000.0_f32..5000.0, range in 0.0_f32..3000.0) {
        let points: Vec<Vec3> = points.into_iter().map(|(x, y)| Vec3::new(x, y, 0.0)).collect();
        let mut found: Vec<usize> = fragmind_world::Neighbours::of(points.iter().copied()).around(Vec3::X * x, range).collect();
        found.sort_unstable();
        prop_assert_eq!(found, Vec::from_iter((0..points.len()).filter(|&at| Aabb::new(Vec3::X * x - range, Vec3::X * x + range).contains(points[at]))));
    }
}
