//! Places spawn points in a mesh that has none. They are spread over one connected floor, and not
//! over roofs or the hollow insides of walls.

use std::collections::BTreeMap;

use fragmind_world::{Aabb, Brush, Brushes, Collision, Contents, TriangleMesh, Vec2, Vec3};

use super::object::Triangle;

const MAX_SPAWN_POINTS: usize = 8;
const MIN_SPAWN_DISTANCE: f32 = 96.0;
const MIN_SAMPLE_SPACING: f32 = 24.0;
const MAX_SAMPLES_ACROSS: f32 = 128.0;
/// Only a mesh with thousands of floors on top of each other takes this many.
const MAX_TESTED_POINTS: usize = 100_000_000;
const MAX_FLOORS_IN_COLUMN: usize = 32;
/// Two surfaces of a column that are nearer than this are one floor.
const SAME_FLOOR_HEIGHT: f32 = 1.0;
const MIN_FLOOR_NORMAL_Z: f32 = 0.7;
/// This is relative to the feet, and clears the floor by a step.
const BODY: Aabb = Aabb::new(Vec3::new(-16.0, -16.0, 18.0), Vec3::new(16.0, 16.0, 72.0));
/// A surface that faces down is most likely the inside of a solid, and counts this much.
const BACK_FACE_WEIGHT: f32 = 0.1;
/// Floor under a ceiling counts this many times, which makes a room win over its own roof.
const COVERED_WEIGHT: f32 = 2.0;
const CEILING_SEARCH_HEIGHT: f32 = 4096.0;
const NEIGHBOURS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

type Column = (i32, i32);

#[derive(Clone, Copy)]
struct Sample {
    feet: Vec3,
    faces_up: bool,
}

/// Points on the level surfaces of a mesh, on a grid.
pub(super) struct FloorSamples {
    spacing: f32,
    columns: BTreeMap<Column, Vec<Sample>>,
    tested_points: usize,
}

impl FloorSamples {
    pub fn of(triangles: &[Triangle]) -> Self {
        let size = Aabb::around(triangles.iter().flatten().copied()).size();
        let mut samples = Self {
            spacing: (size.truncate().max_element() / MAX_SAMPLES_ACROSS).max(MIN_SAMPLE_SPACING),
            columns: BTreeMap::new(),
            tested_points: 0,
        };
        for &triangle in triangles {
            if samples.tested_points > MAX_TESTED_POINTS {
                break;
            }
            samples.add_triangle(triangle);
        }
        samples
    }

    /// Returns where the feet of the spawning players go. The floor that has the most `items` is
    /// taken, and else the largest.
    pub fn spawn_markers(
        mut self,
        mesh: &TriangleMesh,
        volumes: &[Brush],
        items: &[Vec3],
    ) -> Vec<Vec3> {
        let volumes = Brushes::new(volumes);
        let has_room = |sample: &Sample| {
            !mesh.overlaps(sample.feet, &BODY, Contents::all())
                && !volumes.overlaps(sample.feet, &BODY, Contents::all())
        };
        for column in self.columns.values_mut() {
            column.retain(has_room);
        }

        let item_floors: Vec<Vec3> = items
            .iter()
            .filter_map(|&item| self.nearest(item))
            .collect();
        let rating = |floor: &Vec<Sample>| {
            let item_count = floor
                .iter()
                .filter(|sample| item_floors.contains(&sample.feet))
                .count();
            let weighted_area: f32 = floor.iter().map(|sample| weight(sample, mesh)).sum();
            (item_count, weighted_area.round() as u32)
        };
        let floors = std::iter::from_fn(|| self.take_connected_floor(mesh));
        floors
            .max_by_key(rating)
            .map_or(Vec::new(), |floor| spread_over(&floor))
    }

    fn add_triangle(&mut self, [a, b, c]: Triangle) {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        if normal.z.abs() < MIN_FLOOR_NORMAL_Z {
            return;
        }
        let is_over = |point: Vec2| {
            let side =
                |(from, to): (Vec3, Vec3)| (to - from).truncate().perp_dot(point - from.truncate());
            [(a, b), (b, c), (c, a)]
                .into_iter()
                .all(|edge| side(edge) * normal.z >= 0.0)
        };
        let bounds = Aabb::around([a, b, c]);
        let first = (bounds.min / self.spacing).ceil().as_ivec3();
        let last = (bounds.max / self.spacing).floor().as_ivec3();
        for x in first.x..=last.x {
            for y in first.y..=last.y {
                let point = Vec2::new(x as f32, y as f32) * self.spacing;
                self.tested_points += 1;
                if is_over(point) {
                    let height = a.z - normal.truncate().dot(point - a.truncate()) / normal.z;
                    self.add_sample((x, y), point.extend(height), normal.z > 0.0);
                }
            }
        }
    }

    fn add_sample(&mut self, column: Column, feet: Vec3, faces_up: bool) {
        let samples = self.columns.entry(column).or_default();
        let is_same_floor =
            |sample: &&mut Sample| (sample.feet.z - feet.z).abs() < SAME_FLOOR_HEIGHT;
        if let Some(sample) = samples.iter_mut().find(is_same_floor) {
            sample.faces_up |= faces_up;
        } else if samples.len() < MAX_FLOORS_IN_COLUMN {
            samples.push(Sample { feet, faces_up });
        }
    }

    fn nearest(&self, point: Vec3) -> Option<Vec3> {
        let all_feet = self.columns.values().flatten().map(|sample| sample.feet);
        all_feet.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }

    fn pop_any_sample(&mut self) -> Option<(Column, Sample)> {
        loop {
            let mut column = self.columns.first_entry()?;
            if let Some(sample) = column.get_mut().pop() {
                return Some((*column.key(), sample));
            }
            column.remove();
        }
    }

    /// Takes out any one sample, with all that can be walked to from it.
    fn take_connected_floor(&mut self, mesh: &TriangleMesh) -> Option<Vec<Sample>> {
        let mut unvisited = vec![self.pop_any_sample()?];
        let mut floor = Vec::new();
        while let Some(((x, y), sample)) = unvisited.pop() {
            floor.push(sample);
            let can_walk_to = |other: &mut Sample| {
                let rise = (other.feet.z - sample.feet.z).abs();
                rise <= self.spacing
                    && mesh
                        .sweep(sample.feet, other.feet, &BODY, Contents::all())
                        .hit
                        .is_none()
            };
            for column in NEIGHBOURS.map(|(east, north)| (x + east, y + north)) {
                if let Some(others) = self.columns.get_mut(&column) {
                    unvisited.extend(
                        others
                            .extract_if(.., can_walk_to)
                            .map(|other| (column, other)),
                    );
                }
            }
        }
        Some(floor)
    }
}

fn weight(sample: &Sample, mesh: &TriangleMesh) -> f32 {
    let high_above = sample.feet + Vec3::Z * CEILING_SEARCH_HEIGHT;
    if !sample.faces_up {
        BACK_FACE_WEIGHT
    } else if mesh
        .sweep(sample.feet, high_above, &BODY, Contents::all())
        .hit
        .is_some()
    {
        COVERED_WEIGHT
    } else {
        1.0
    }
}

/// Picks points of a floor that are far from each other, and not on its very rim.
fn spread_over(floor: &[Sample]) -> Vec<Vec3> {
    /// Each point is drawn this share of the way to the middle of the floor.
    const PULL_TO_MIDDLE: f32 = 0.25;

    let all_feet = || floor.iter().map(|sample| sample.feet);
    let middle = Aabb::around(all_feet()).centre();
    let mut extremes = vec![middle];
    let mut markers: Vec<Vec3> = Vec::new();
    for _ in 0..MAX_SPAWN_POINTS {
        let clearance = |feet: &Vec3| {
            extremes
                .iter()
                .map(|extreme| extreme.distance(*feet))
                .fold(f32::INFINITY, f32::min)
        };
        let extreme = all_feet()
            .max_by(|a, b| clearance(a).total_cmp(&clearance(b)))
            .unwrap_or(middle);
        extremes.push(extreme);

        let wanted = extreme.lerp(middle, PULL_TO_MIDDLE);
        let free_places = all_feet().filter(|feet| {
            markers
                .iter()
                .all(|marker| marker.distance(*feet) >= MIN_SPAWN_DISTANCE)
        });
        let marker = free_places.min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)));
        markers.extend(marker);
    }
    markers
}
