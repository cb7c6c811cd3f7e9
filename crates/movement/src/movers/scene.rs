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

    /// Drops all the movers if none is in `region`, and likewise the boxes and the players. The
    /// result is quicker to query, but is right only within `region`.
    pub(crate) fn narrowed_to(mut self, region: Aabb) -> Self {
        if self.movers_in(region).next().is_none() {
            self.poses = &[];
        }
        if !self.boxes.iter().any(|solid| solid.overlaps(&region)) {
            self.boxes = &[];
        }
        self.players
            .take_if(|players| !players.is_anyone_in(region));
        self
    }

    /// Returns whether there is nothing but the level's fixed geometry.
    #[inline]
    pub(crate) fn is_fixed(&self) -> bool {
        self.poses.is_empty() && self.boxes.is_empty() && self.players.is_none()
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
    /// Calls `visit` with the index of each player who can be hit, and whose body may be in `region`.
    #[inline]
    fn visit_in(&self, region: Aabb, mut visit: impl FnMut(usize)) {
        let origin_region = region.touched_by(&self.profile.standing);
        let mut visit_if_inside = |index: usize| {
            if origin_region.contains(self.bodies[index].origin) && self.can_be_hit(index) {
                visit(index);
            }
        };
        match self.index {
            Some(PlayerIndex { origins, max_drift }) => origins
                .within(origin_region.grown(Vec3::splat(max_drift)))
                .for_each(&mut visit_if_inside),
            None => (0..self.bodies.len()).for_each(visit_if_inside),
        }
    }

    #[inline]
    fn can_be_hit(&self, index: usize) -> bool {
        self.bodies[index].solid && Some(index as PlayerId) != self.ignored
    }

    fn is_anyone_in(&self, region: Aabb) -> bool {
        let mut is_anyone_in = false;
        self.visit_in(region, |_| is_anyone_in = true);
        is_anyone_in
    }

    #[inline]
    fn sweep_player(&self, index: usize, from: Vec3, to: Vec3, hull: &Aabb, nearest: &mut Sweep) {
        let body = &self.bodies[index];
        let sweep = sweep_point_against_box(body.bounds(self.profile).touched_by(hull), from, to);
        nearest.keep_nearer(Sweep {
            hit: Some(Hit::Player(index as PlayerId)),
            ..sweep
        });
    }
}

impl CollisionWorld<'_> {
    /// Shortens a sweep through the fixed geometry to the first mover, box or player that it meets.
    fn add_moving_parts(
        &self,
        from: Vec3,
        to: Vec3,
        collider: &Collider,
        mask: Contents,
        nearest: &mut Sweep,
    ) {
        let hull = &collider.bounds;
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
            players.visit_in(region, |index| {
                players.sweep_player(index, from, to, hull, nearest)
            });
        }
    }
}

impl Collision for CollisionWorld<'_> {
    fn bounds(&self) -> Aabb {
        self.level.collision.bounds()
    }

    /// Players meet each other as boxes, whatever their shape.
    #[inline]
    fn sweep_collider(&self, from: Vec3, to: Vec3, collider: &Collider, mask: Contents) -> Sweep {
        let mut nearest = self
            .level
            .collision
            .sweep_collider(from, to, collider, mask);
        if !self.is_fixed() {
            self.add_moving_parts(from, to, collider, mask, &mut nearest);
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

    fn has_line_to_either(&self, from: Vec3, points: [Vec3; 2]) -> bool {
        let [first, second] = points;
        if !self.level.collision.has_line_to_either(from, points) {
            return false;
        }
        let mut movers = self.movers_in(Aabb::around([from, first, second]));
        let is_in_the_way = |(_, _, pose): (_, _, &Pose)| {
            points
                .into_iter()
                .any(|to| pose.bounds.entry(from, to).is_some())
        };
        !movers.any(is_in_the_way) || points.into_iter().any(|to| self.line_of_sight(from, to))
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
