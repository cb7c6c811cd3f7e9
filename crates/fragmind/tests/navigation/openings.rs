//! A capsule gets through whatever it fits, wherever that stands and whichever way it faces.

use fragmind::*;
use fragmind_support::Random;

use crate::harness::*;

const PLACEMENT_COUNT: u64 = 40;
const SLACK: f32 = 0.1;
const START: Vec3 = [-4.5, 0.0, 1.5];

/// A turn about the vertical, and then a shift.
#[derive(Clone, Copy, Debug)]
struct Placement {
    degrees: f32,
    shift: [f32; 2],
}

impl Placement {
    /// The first few are at the angles that people build at.
    fn from_seed(seed: u64) -> Self {
        const ROUND_ANGLES: [f32; 6] = [0.0, 0.0, 30.0, 45.0, 45.0, 90.0];

        let mut random = Random::new(seed, 0);
        let any_angle = random.between(0.0, 360.0);
        Self {
            degrees: *ROUND_ANGLES.get(seed as usize).unwrap_or(&any_angle),
            shift: [random.between(-1.0, 1.0), random.between(-1.0, 1.0)],
        }
    }

    fn apply(self, [x, y, z]: Vec3) -> Vec3 {
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        [
            x * cos - z * sin + self.shift[0],
            y,
            x * sin + z * cos + self.shift[1],
        ]
    }
}

fn opening_width() -> f32 {
    2.0 * game().movement().radius + SLACK
}

/// Returns a floor with a wall across it, whose opening is this wide.
fn wall_with_opening(width: f32, depth: f32) -> Vec<Triangle> {
    [
        cuboid([-6.0, -1.0, -3.0], [6.0, 0.0, 3.0]),
        cuboid([-depth / 2.0, 0.0, -9.0], [depth / 2.0, 7.0, -width / 2.0]),
        cuboid([-depth / 2.0, 0.0, width / 2.0], [depth / 2.0, 7.0, 9.0]),
    ]
    .concat()
}

/// Returns the placements of a level in which a bot does not get to `goal` and back.
fn failures(triangles: &[Triangle], goal: Vec3) -> Vec<Placement> {
    let is_crossed = |placement: Placement| {
        let place = |triangle: &Triangle| triangle.map(|corner| placement.apply(corner));
        let start = placement.apply(START);
        let mut host = Host::new(triangles.iter().map(place).collect(), start);
        host.reaches(placement.apply(goal)) && host.reaches(start)
    };
    (0..PLACEMENT_COUNT)
        .map(Placement::from_seed)
        .filter(|&placement| !is_crossed(placement))
        .collect()
}

#[track_caller]
fn assert_always_crossed(triangles: &[Triangle], goal: Vec3) {
    let failures = failures(triangles, goal);
    assert!(failures.is_empty(), "{} fail: {failures:?}", failures.len());
}

#[test]
fn a_doorway_10_cm_wider_than_the_capsule_is_passed() {
    assert_always_crossed(&wall_with_opening(opening_width(), 0.2), [4.5, 0.0, -1.5]);
}

#[test]
fn a_corridor_10_cm_wider_than_the_capsule_is_passed() {
    assert_always_crossed(&wall_with_opening(opening_width(), 6.0), [4.5, 0.0, -1.5]);
}

#[test]
fn a_doorway_narrower_than_the_capsule_is_never_passed() {
    let triangles = wall_with_opening(opening_width() - 1.5 * SLACK, 0.2);
    let failures = failures(&triangles, [4.5, 0.0, -1.5]);
    assert_eq!(failures.len() as u64, PLACEMENT_COUNT);
}

#[test]
fn stairs_10_cm_wider_than_the_capsule_are_climbed() {
    const STEP_COUNT: u8 = 16;
    const RISE: f32 = 0.18;
    const TREAD: f32 = 0.28;

    let depth = f32::from(STEP_COUNT) * TREAD;
    let mut triangles = wall_with_opening(opening_width(), depth);
    for step in (0..STEP_COUNT).map(f32::from) {
        let front = step * TREAD - depth / 2.0;
        triangles.extend(cuboid(
            [front, step * RISE, -3.0],
            [6.0, (step + 1.0) * RISE, 3.0],
        ));
    }
    assert_always_crossed(&triangles, [4.5, f32::from(STEP_COUNT) * RISE, -1.5]);
}

#[test]
fn a_ledge_as_wide_as_the_capsule_is_walked() {
    let triangles = [
        cuboid([-12.0, -1.0, -3.0], [-4.0, 0.0, 3.0]),
        cuboid([4.0, -1.0, -3.0], [8.0, 0.0, 3.0]),
        cuboid(
            [-4.0, -1.0, -1.0],
            [4.0, 0.0, opening_width() - SLACK - 1.0],
        ),
        cuboid([-4.0, -1.0, -3.0], [4.0, 7.0, -1.0]),
    ];
    assert_always_crossed(&triangles.concat(), [6.0, 0.0, 1.5]);
}

#[test]
fn a_spawn_point_on_a_slope_is_accepted() {
    for shape in [Shape::Capsule, Shape::Box] {
        for degrees in [5.0_f32, 20.0, 40.0] {
            let on_slope = |x: f32, z: f32| [x, x * degrees.to_radians().tan(), z];
            let [a, b, c, d] =
                [(-6.0, -6.0), (6.0, -6.0), (6.0, 6.0), (-6.0, 6.0)].map(|(x, z)| on_slope(x, z));
            let mut game = game();
            let mut movement = game.movement();
            movement.shape = shape;
            game.set_movement(movement).unwrap();
            let level = level(vec![[a, b, c], [a, c, d]], on_slope(-3.0, 0.0));
            let mut host = Host::in_venue(&Venue::build(&game, &level).unwrap());
            assert!(host.reaches(on_slope(3.0, 2.0)), "{shape:?} on {degrees}");
        }
    }
}

#[test]
fn a_gap_is_jumped_wherever_it_is() {
    const GAP: f32 = 2.5;

    let platforms = [
        cuboid([-6.0, -1.0, -2.0], [0.0, 0.0, 2.0]),
        cuboid([GAP, -1.0, -2.0], [7.0, 0.0, 2.0]),
    ]
    .concat();
    assert_always_crossed(&platforms, [5.0, 0.0, 0.0]);
}
