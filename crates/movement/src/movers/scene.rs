//! Collision against a level at one moment: its fixed geometry, its movers and its players.

use fragmind_game::MovementProfile;
use fragmind_world::{
    Aabb, Collider, Collision, Contents, Hit, Level, Mover, MoverId, PlayerId, PointGrid, Sweep,
    Vec3,
};

use super::Pose;
use crate::Body;

/// A level's fixed geometry, its movers where they are, and perhaps the players.
#[derive(Clone, Copy)]
pub struct CollisionWorld<'a> {
    level: &'a Level,
    poses: &'a [Pose],
    players: Option<Players<'a>>,
    boxes: &'a [Aabb],
}

#[derive(Clone, Copy)]
struct Players<'a> {
    bodies: &'a [Body],
    profile: &'a MovementProfile,
    ignored: Option<PlayerId>,
    index: Option<PlayerIndex<'a>>,
}

/// Where the players were a moment ago.
#[derive(Clone, Copy)]
struct PlayerIndex<'a> {
    origins: &'a PointGrid,
    /// No player has moved further than this since.
    max_drift: f32,
}

impl<'a> CollisionWorld<'a> {
    /// Creates the collision without players. `poses` has one entry for each of the level's movers.
    pub fn new(level: &'a Level, poses: &'a [Pose]) -> Self {
        Self {
            level,
            poses,
            players: None,
            boxes: &[],
        }
    }

    /// Adds the players, indexed by their ids. `ignored` is the one who is moving or shooting.
    pub fn with_players(
        self,
        bodies: &'a [Body],
        profile: &'a MovementProfile,
        ignored: Option<PlayerId>,
    ) -> Self {
        Self {
            players: Some(Players {
                bodies,
                profile,
                ignored,
                index: None,
            }),
            ..self
        }
    }

    /// Adds solid boxes, such as buildings. A body that is inside one can walk out of it.
    pub fn with_boxes(self, boxes: &'a [Aabb]) -> Self {
        Self { boxes, ..self }
    }

    /// Speeds up the search for players with an index of their `origins`, from which none has moved
    /// by more than `max_drift`.
    pub fn with_player_index(mut self, origins: &'a PointGrid, max_drift: f32) -> Self {
        if let Some(players) = &mut self.players {
            players.index = Some(PlayerIndex { origins, max_drift });
        }
        self
    }

    fn movers_in(&self, region: Aabb) -> impl Iterator<Item = (MoverId, &'a Mover, &'a Pose)> {
        let level = self.level;
        let overlapping = self
            .poses
            .iter()
            .enumerate()
            .filter(move |(_, pose)| pose.bounds.overlaps(&region));
        overlapping.map(|(index, pose)| (index as MoverId, &level.movers[index], pose))
    }
}

impl Players<'_> {
    /// Shortens `nearest` to the first player in `region` whom the hull meets.
    #[inline]
    fn sweep(&self, from: Vec3, to: Vec3, hull: &Aabb, region: Aabb, nearest: &mut Sweep) {
        let origin_region = region.touched_by(&self.profile.standing);
        if let Some(PlayerIndex { origins, max_drift }) = self.index {
            for index in origins.within(origin_region.grown(Vec3::splat(max_drift))) {
                if origin_region.contains(self.bodies[index].origin) {
                    self.sweep_player(index, from, to, hull, nearest);
                }
            }
        } else {
            for (index, body) in self.bodies.iter().enumerate() {
                if origin_region.contains(body.origin) {
                    self.sweep_player(index, from, to, hull, nearest);
                }
            }
        }
    }

    #[inline]
    fn sweep_player(&self, index: usize, from: Vec3, to: Vec3, hull: &Aabb, nearest: &mut Sweep) {
        let player = index as PlayerId;
        let body = &self.bodies[index];
        if !body.solid || Some(player) == self.ignored {
            return;
        }
        let sweep = sweep_point_against_box(body.bounds(self.profile).touched_by(hull), from, to);
        nearest.keep_nearer(Sweep {
            hit: Some(Hit::Player(player)),
            ..sweep
        });
    }
}

impl Collision for CollisionWorld<'_> {
    fn bounds(&self) -> Aabb {
        self.level.collision.bounds()
    }

    /// Players meet each other as boxes, whatever their shape.
    fn sweep_collider(&self, from: Vec3, to: Vec3, collider: &Collider, mask: Contents) -> Sweep {
        let hull = &collider.bounds;
        let mut nearest = self
            .level
            .collision
            .sweep_collider(from, to, collider, mask);
        let region = hull.at(from).union(hull.at(nearest.end)).grown(Vec3::ONE);
        for (id, mover, pose) in self.movers_in(region) {
            let sweep = pose.sweep(mover, from, to, collider, mask);
            nearest.keep_nearer(Sweep {
                hit: Some(Hit::Mover(id)),
                ..sweep
            });
        }
        for solid in self.boxes {
            let sweep = sweep_point_against_box(solid.touched_by(hull), from, to);
            if !sweep.starts_solid {
                nearest.keep_nearer(Sweep {
                    hit: Some(Hit::World),
                    ..sweep
                });
            }
        }
        if let Some(players) = &self.players
            && mask.contains(Contents::BODY)
        {
            players.sweep(from, to, hull, region, &mut nearest);
        }
        nearest
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        let mut contents = self.level.collision.contents(point, mask);
        for (_, mover, pose) in self.movers_in(Aabb::POINT.at(point)) {
            contents |= mover.shape.contents(pose.to_local(point), mask);
        }
        contents
    }

    fn ladder_at(&self, body: &Aabb) -> Option<Vec3> {
        // Where ladders are stacked, the side of the upper one counts before the top of the lower.
        let normals = self
            .level
            .ladders
            .iter()
            .filter_map(|ladder| ladder.contact_normal(body));
        normals.min_by_key(|&normal| normal == Vec3::Z)
    }

    fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        if !self.level.collision.line_of_sight(from, to) {
            return false;
        }
        let mut movers = self.movers_in(Aabb::around([from, to]));
        movers.all(|(_, mover, pose)| {
            mover
                .shape
                .line_of_sight(pose.to_local(from), pose.to_local(to))
        })
    }
}

/// Sweeps a point against a box. A point that starts inside moves freely, so that players who
/// overlap can part.
fn sweep_point_against_box(solid: Aabb, from: Vec3, to: Vec3) -> Sweep {
    if solid.contains(from) {
        return Sweep {
            starts_solid: true,
            ..Sweep::clear(to)
        };
    }
    match solid.entry(from, to) {
        Some((entry_fraction, normal)) if normal != Vec3::ZERO => {
            let skin_fraction = Sweep::SKIN / normal.dot(from - to);
            let fraction = (entry_fraction - skin_fraction).max(0.0);
            Sweep {
                fraction,
                normal,
                ..Sweep::clear(from + (to - from) * fraction)
            }
        }
        _ => Sweep::clear(to),
    }
}
