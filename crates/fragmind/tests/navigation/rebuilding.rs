//! Barriers and geometry that change in play.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use fragmind::*;

use crate::harness::*;

fn geometry(triangles: &[Triangle]) -> Geometry {
    Geometry::from_triangles(Space::METRES_Y_UP, triangles).unwrap()
}

#[test]
fn a_turned_barrier_blocks_where_it_stands_and_not_all_of_its_bounds() {
    let mut host = Host::new(floor(), WEST);
    let mut wall = Barrier::new(
        [[-0.1, 0.0, -12.0], [0.1, 4.0, 12.0]],
        BarrierState::Blocked,
    );
    let (sin, cos) = (45.0_f32.to_radians() / 2.0).sin_cos();
    wall.rotation = [0.0, sin, 0.0, cos];
    host.bots.add_barrier(&wall).unwrap();
    assert!(host.reaches([2.0, 0.0, 4.0]));
    assert!(!host.reaches([-2.0, 0.0, -4.0]));
}

#[test]
fn a_low_barrier_is_stepped_on_or_jumped_over() {
    for height in [0.2, 0.8] {
        let mut host = Host::new(floor(), WEST);
        let bar = Barrier::new(
            [[-1.0, 0.0, -7.0], [1.0, height, 7.0]],
            BarrierState::Blocked,
        );
        host.bots.add_barrier(&bar).unwrap();
        assert!(host.reaches([0.0, height, 0.0]), "{height}");
        assert!(host.reaches(EAST), "{height}");
    }
}

#[test]
fn a_wall_that_is_added_and_destroyed_closes_and_opens_the_way() {
    let mut host = Host::new(floor(), WEST);
    host.tick();
    let wall = geometry(&cuboid([-0.2, 0.0, -12.0], [0.2, 4.0, 12.0]));
    let id = host.bots.add_geometry(&wall).unwrap();
    assert!(!host.reaches(EAST));
    host.bots.remove_geometry(id).unwrap();
    assert!(host.reaches(EAST));
}

#[test]
fn a_streamed_tile_extends_the_level() {
    let on_tile = [28.0, 0.0, 0.0];
    let mut host = Host::new(floor(), WEST);
    assert!(!host.reaches(on_tile));
    let tile = geometry(&cuboid([10.0, -1.0, -6.0], [30.0, 0.0, 6.0]));
    let id = host.bots.add_geometry(&tile).unwrap();
    assert!(host.reaches(on_tile));
    assert!(host.reaches(WEST));

    host.bots.remove_geometry(id).unwrap();
    host.bots.finish_rebuilding();
    assert!(!host.reaches(on_tile));
    assert!(host.state.position[1].abs() < 0.1, "it has fallen");
}

#[test]
fn a_bot_goes_on_to_its_goal_round_a_wall_that_appears() {
    let mut host = Host::new(floor(), WEST);
    host.set_off_for(EAST);
    for _ in 0..20 {
        host.tick();
    }
    let wall = Barrier::new([[2.0, 0.0, -12.0], [2.4, 4.0, 3.0]], BarrierState::Blocked);
    host.bots.add_barrier(&wall).unwrap();
    assert_eq!(host.finish_journey(), Progress::Arrived);
    assert!(host.journey_seconds() < 5.0, "{}", host.journey_seconds());
}

/// A floor of the host's own that is 60 m square, and may have a pit at its middle.
#[derive(Clone, Default)]
struct Field {
    has_pit: Arc<AtomicBool>,
    sweep_count: Arc<AtomicU32>,
}

impl Collision for Field {
    fn sweep(&self, from: Vec3, to: Vec3, half_size: Vec3) -> Option<Hit> {
        self.sweep_count.fetch_add(1, Relaxed);
        let from_middle = to[0].abs().max(to[2].abs());
        let is_over_pit = self.has_pit.load(Relaxed) && from_middle < 2.0;
        let [start, end] = [from, to].map(|centre| centre[1] - half_size[1]);
        if from_middle > 30.0 || is_over_pit || end >= 0.0 {
            None
        } else if start < 0.0 {
            Some(Hit::Inside)
        } else {
            Some(Hit::Surface {
                fraction: start / (start - end),
                normal: [0.0, 1.0, 0.0],
            })
        }
    }
}

#[test]
fn a_change_is_rebuilt_only_where_it_is_and_a_slice_at_a_time() {
    const BUDGET: u32 = 300;

    let field = Field::default();
    let corners = [[-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]];
    let level = Level::from_collision(field.clone(), corners).with_spawns([WEST]);
    let venue = Venue::build(&game(), &level).unwrap();
    let mut bots = Bots::new(&venue, 1);
    bots.set_rebuild_budget(BUDGET).unwrap();
    bots.think(TICK_SECONDS).unwrap();
    let sweeps_to_build = field.sweep_count.swap(0, Relaxed);

    field.has_pit.store(true, Relaxed);
    bots.collision_changed([[-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]])
        .unwrap();
    let mut sweeps_by_tick = Vec::new();
    while bots.is_rebuilding() {
        bots.think(TICK_SECONDS).unwrap();
        sweeps_by_tick.push(field.sweep_count.swap(0, Relaxed));
    }
    let total: u32 = sweeps_by_tick.iter().sum();
    assert!(
        total > BUDGET && total < sweeps_to_build / 4,
        "{total} of {sweeps_to_build}"
    );
    assert!(
        sweeps_by_tick.iter().all(|&sweeps| sweeps < 4 * BUDGET),
        "{sweeps_by_tick:?}"
    );

    let mut host = Host::in_venue(&venue);
    host.bot = bots.add_bot(Skill::Expert).unwrap();
    host.bots = bots;
    assert!(host.reaches(EAST));
    assert!(!host.has_been(|[_, y, _]| y < -0.1));
}
