//! Reads the ladder entities of Half-Life and Half-Life 2.

use fragmind_world::{Aabb, Collision, Contents, EntityKeys, Ladder, Vec3};

use super::reader::{EntityReader, MapEntity};

/// A player has hold of a `func_ladder` from this far away.
const BRUSH_LADDER_REACH: Vec3 = Vec3::new(1.0, 1.0, 0.0);

/// The wall behind a ladder is looked for at these shares of its length.
const PROBE_SHARES: [f32; 3] = [0.25, 0.5, 0.75];
const PROBE_DISTANCE: f32 = 64.0;
/// The rungs are this far from the line that the feet follow.
const RUNG_OFFSET: f32 = 16.0;
const RUNG_HALF_DEPTH: f32 = 4.0;
const RUNG_HALF_WIDTH: f32 = 8.0;

impl EntityReader<'_> {
    pub(super) fn ladders(&self, world: &dyn Collision) -> Vec<Ladder> {
        self.entities_in_play()
            .filter_map(|entity| read_ladder(entity, world))
            .collect()
    }
}

fn read_ladder(entity: &MapEntity<'_>, world: &dyn Collision) -> Option<Ladder> {
    match entity.class.as_str() {
        "func_ladder" => Some(Ladder(
            entity.model?.world_bounds().grown(BRUSH_LADDER_REACH),
        )),
        "func_useableladder" => Some(ladder_along(
            entity.keys.vector("point0")?,
            entity.keys.vector("point1")?,
            world,
        )),
        _ => None,
    }
}

/// Half-Life 2 gives the line that the feet follow. The rungs are put beside it, on the side of the
/// nearest wall.
fn ladder_along(start: Vec3, end: Vec3, world: &dyn Collision) -> Ladder {
    let free_space = |direction: Vec3| -> f32 {
        let probe = |share: f32| {
            let point = start.lerp(end, share);
            world
                .sweep(
                    point,
                    point + direction * PROBE_DISTANCE,
                    &Aabb::POINT,
                    Contents::STOPS_PLAYERS,
                )
                .fraction
        };
        PROBE_SHARES.into_iter().map(probe).sum()
    };
    let directions = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].into_iter();
    let to_wall = directions
        .min_by(|&a, &b| free_space(a).total_cmp(&free_space(b)))
        .unwrap_or(Vec3::X);
    let half_size =
        to_wall.abs() * RUNG_HALF_DEPTH + to_wall.cross(Vec3::Z).abs() * RUNG_HALF_WIDTH;
    Ladder(
        Aabb::around([start, end])
            .at(to_wall * RUNG_OFFSET)
            .grown(half_size),
    )
}
