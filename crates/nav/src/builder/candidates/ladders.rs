//! Ladders: a candidate from each floor beside one to each other floor, found by climbing.

use fragmind_world::{Aabb, Quat, Vec3, flat};

use super::LinkCandidate;
use crate::builder::level_query::LevelQuery;
use crate::builder::plan::Plan;
use crate::graph::LinkKind;
use crate::grid::{CELL_SIZE, CellFlags, Direction, Grid, SAME_FLOOR_HEIGHT};
use crate::ids::CellId;
use crate::parallel::flat_map_in_order;
use crate::traversal::Action;

/// One side of a ladder, on which a player can climb.
struct LadderFace<'a> {
    query: &'a LevelQuery<'a>,
    grid: &'a Grid,
    normal: Vec3,
    /// The line on which a climber's origin moves, from the lowest place to the highest.
    line: Aabb,
}

/// A place to get off a ladder.
#[derive(Clone, Copy)]
struct Exit {
    /// The height at which to let go.
    height: f32,
    landing: Vec3,
}

/// A technique for getting off a ladder.
#[derive(Clone, Copy)]
struct Dismount {
    extra_height: f32,
    crouch: bool,
    jump: bool,
}

const DISMOUNTS: [Dismount; 5] = [
    Dismount {
        extra_height: 0.0,
        crouch: false,
        jump: false,
    },
    Dismount {
        extra_height: 16.0,
        crouch: false,
        jump: false,
    },
    Dismount {
        extra_height: 0.0,
        crouch: true,
        jump: false,
    },
    Dismount {
        extra_height: 16.0,
        crouch: false,
        jump: true,
    },
    Dismount {
        extra_height: 40.0,
        crouch: false,
        jump: true,
    },
];

/// Returns the candidates that start by mounting a ladder from `new_cells`.
pub(super) fn find(
    query: &LevelQuery<'_>,
    grid: &Grid,
    new_cells: &[CellId],
) -> Vec<LinkCandidate> {
    let mut faces = Vec::new();
    for ladder in &query.level.ladders {
        let normals = Direction::ALL.into_iter().map(Direction::heading);
        faces.extend(normals.filter_map(|normal| LadderFace::new(query, grid, ladder.0, normal)));
    }
    flat_map_in_order(query.level, &faces, 1, |face| face.candidates(new_cells))
}

impl<'a> LadderFace<'a> {
    /// Returns the side of a ladder that faces `normal`, if it is broad and has room for a climber.
    fn new(query: &'a LevelQuery<'a>, grid: &'a Grid, ladder: Aabb, normal: Vec3) -> Option<Self> {
        /// Seen from a broad side, the ladder is at most this much thicker than at its thinnest.
        const MAX_EXTRA_THICKNESS: f32 = 2.0 * CELL_SIZE;
        /// A climber gets as deep into the ladder as the wall behind it and its rungs allow.
        const MIN_DEPTH: f32 = 0.5;
        const DEPTHS: [f32; 3] = [MIN_DEPTH, 2.0, 6.0];
        const MAX_DEPTH_FRACTION: f32 = 0.75;
        const MIN_FREE_HEIGHTS: usize = 3;

        let thickness = ladder.size().dot(normal.abs());
        if thickness > ladder.size().truncate().min_element() + MAX_EXTRA_THICKNESS {
            return None;
        }
        let tracer = query.crouched_tracer(None);
        let touching = query.touching_origins(ladder);
        let face_centre = touching.centre() + normal * touching.size() / 2.0;
        let count_free_heights = |position: &Vec3| {
            heights(touching.min.z, touching.max.z, CELL_SIZE)
                .filter(|&z| tracer.fits(position.with_z(z)))
                .count()
        };
        let position = DEPTHS
            .into_iter()
            .filter(|&depth| depth == MIN_DEPTH || depth < MAX_DEPTH_FRACTION * thickness)
            .map(|depth| face_centre - normal * depth)
            .max_by_key(count_free_heights)
            .filter(|position| count_free_heights(position) >= MIN_FREE_HEIGHTS)?;
        let line = Aabb::new(
            position.with_z(touching.min.z),
            position.with_z(touching.max.z),
        );
        Some(Self {
            query,
            grid,
            normal,
            line,
        })
    }

    fn candidates(&self, new_cells: &[CellId]) -> Vec<LinkCandidate> {
        let entrances_by_floor = self.entrances_by_floor(new_cells);
        if entrances_by_floor.is_empty() {
            return Vec::new();
        }
        let exits_by_floor = self.exits_by_floor();
        let mut candidates = Vec::new();
        for entrances in &entrances_by_floor {
            for exits in &exits_by_floor {
                let rise = exits[0].landing.z - self.grid[entrances[0]].origin.z;
                if rise.abs() > SAME_FLOOR_HEIGHT
                    && let Some(candidate) = self.climb_between(entrances, exits, rise > 0.0)
                {
                    candidates.push(candidate);
                }
            }
        }
        candidates
    }

    /// Returns the best cells to get on from: squarely in front, and not yet touching the ladder.
    fn entrances_by_floor(&self, new_cells: &[CellId]) -> Vec<Vec<CellId>> {
        const MAX_PER_FLOOR: usize = 4;
        const SEARCH_RADIUS: f32 = 72.0;
        const MAX_HEIGHT_ABOVE_TOP: f32 = 48.0;
        const TOUCHING_PENALTY: f32 = 64.0;

        let grid = self.grid;
        let jump_reach = self.query.profile.jump_height() + self.query.profile.ledge_allowance();
        let region = Aabb::new(
            self.line.min - Vec3::new(SEARCH_RADIUS, SEARCH_RADIUS, jump_reach),
            self.line.max + Vec3::new(SEARCH_RADIUS, SEARCH_RADIUS, MAX_HEIGHT_ABOVE_TOP),
        );
        let penalty = |cell: CellId| {
            let offset = flat(grid[cell].origin - self.line.min);
            let sideways_distance = offset.reject_from_normalized(self.normal).length();
            let touching_penalty = if grid[cell].flags.contains(CellFlags::AVOID) {
                TOUCHING_PENALTY
            } else {
                0.0
            };
            offset.length() + sideways_distance + touching_penalty
        };
        let is_suitable = |&cell: &CellId| {
            new_cells.binary_search(&cell).is_ok() && grid[cell].is_safe_to_wait_in()
        };
        let mut cells: Vec<CellId> = grid.cells_within(region).filter(is_suitable).collect();
        cells.sort_by(|&a, &b| penalty(a).total_cmp(&penalty(b)));
        group_by_floor(cells, MAX_PER_FLOOR, |&cell| grid[cell].origin)
    }

    fn exits_by_floor(&self) -> Vec<Vec<Exit>> {
        const MAX_PER_FLOOR: usize = 6;
        const RUNG_SPACING: f32 = 8.0;
        /// A climber who comes off the top is carried this much higher.
        const OVERSHOOT: f32 = 32.0;
        const DISTANCES: [f32; 2] = [40.0, 80.0];
        /// These are measured from straight ahead over the top, and the likeliest is first.
        const TURNS_RADIANS: [f32; 8] = [0.0, 1.57, -1.57, 0.79, -0.79, 3.1, 2.36, -2.36];
        const MIN_FREE_FRACTION: f32 = 0.4;

        let tracer = self.query.crouched_tracer(None);
        let rungs: Vec<Vec3> = heights(self.line.min.z, self.line.max.z + OVERSHOOT, RUNG_SPACING)
            .map(|z| self.line.min.with_z(z))
            .filter(|&rung| tracer.fits(rung))
            .collect();
        let mut exits = Vec::new();
        for distance in DISTANCES {
            for turn in TURNS_RADIANS {
                let offset = Quat::from_rotation_z(turn) * -self.normal * distance;
                for &rung in &rungs {
                    let out = tracer.sweep_by(rung, offset);
                    if out.fraction > MIN_FREE_FRACTION
                        && let Some(landing) = self.query.fall(&tracer, out.end).landing()
                        && rung.z - landing.z < distance
                    {
                        exits.push(Exit {
                            height: rung.z,
                            landing,
                        });
                    }
                }
            }
        }
        group_by_floor(exits, MAX_PER_FLOOR, |exit| exit.landing)
    }

    /// Returns the first climb from one floor to another that works.
    fn climb_between(
        &self,
        entrances: &[CellId],
        exits: &[Exit],
        is_up: bool,
    ) -> Option<LinkCandidate> {
        const MAX_MOUNTS: usize = 3;

        let mounts = entrances
            .iter()
            .flat_map(|&cell| self.mount_plans(cell, is_up))
            .filter(|plan| plan.run(self.query, self.grid).is_some())
            .take(MAX_MOUNTS);
        for mount in mounts {
            for &exit in exits {
                for dismount in DISMOUNTS {
                    let plan = self.with_climb(&mount, exit, dismount, is_up);
                    if let Some(candidate) = LinkCandidate::simulate(self.query, self.grid, plan)
                        && (candidate.end.z - exit.landing.z).abs() <= SAME_FLOOR_HEIGHT
                    {
                        return Some(LinkCandidate {
                            is_essential: true,
                            ..candidate
                        });
                    }
                }
            }
        }
        None
    }

    /// Returns plans to get onto the ladder upright, crouched, and by a jump.
    fn mount_plans(&self, cell: CellId, is_up: bool) -> [Plan; 3] {
        const DESCENT_SPEED_FRACTION: f32 = 0.4;

        let origin = self.grid[cell].origin;
        let grip = self.line.nearest(if is_up {
            origin
        } else {
            origin - Vec3::Z * CELL_SIZE
        });
        let speed_fraction = if is_up { 1.0 } else { DESCENT_SPEED_FRACTION };
        let mount = Action::MountLadder {
            normal: self.normal,
        }
        .with_target(grip)
        .with_speed_fraction(speed_fraction);
        let jump = Action::Jump {
            heading: flat(grip - origin).normalize_or(-self.normal),
        }
        .with_target(origin);
        [
            vec![mount],
            vec![mount.with_crouch(true)],
            vec![jump, mount],
        ]
        .map(|steps| Plan::new(LinkKind::Ladder, cell, steps))
    }

    /// Returns `mount`, followed by the steps that climb to an exit and get off.
    fn with_climb(&self, mount: &Plan, exit: Exit, dismount: Dismount, is_up: bool) -> Plan {
        /// The take-off point lies this far behind the climber, so that the jump comes at once.
        const TAKE_OFF_SETBACK: f32 = 64.0;

        let normal = self.normal;
        let release_point = self.line.min.with_z(exit.height + dismount.extra_height);
        let climb = Action::ClimbLadder { normal }.with_target(release_point);
        let mut plan = mount.then(climb.with_rising(is_up).with_crouch(dismount.crouch));
        if dismount.jump {
            plan.steps.push(
                Action::Jump { heading: -normal }
                    .with_target(release_point + normal * TAKE_OFF_SETBACK),
            );
        }
        plan.steps.push(
            Action::Land
                .with_target(exit.landing)
                .with_crouch(dismount.crouch),
        );
        plan
    }
}

/// Returns heights `spacing` apart, from `bottom` to just below `top`.
fn heights(bottom: f32, top: f32, spacing: f32) -> impl Iterator<Item = f32> {
    (0_u16..)
        .map(move |index| bottom + f32::from(index) * spacing)
        .take_while(move |&z| z < top)
}

/// Groups places by their height, in their order. A place is dropped if its floor is full, or has
/// one within a cell of it.
fn group_by_floor<T>(
    places: Vec<T>,
    max_per_floor: usize,
    position_of: impl Fn(&T) -> Vec3,
) -> Vec<Vec<T>> {
    let mut floors: Vec<Vec<T>> = Vec::new();
    for place in places {
        let position = position_of(&place);
        let is_same_floor = |floor: &&mut Vec<T>| {
            (position_of(&floor[0]).z - position.z).abs() <= SAME_FLOOR_HEIGHT
        };
        let Some(floor) = floors.iter_mut().find(is_same_floor) else {
            floors.push(vec![place]);
            continue;
        };
        if floor.len() < max_per_floor
            && floor
                .iter()
                .all(|other| position_of(other).distance(position) > CELL_SIZE)
        {
            floor.push(place);
        }
    }
    floors
}
