use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Collision, Contents, Hit, Level, Mover, MoverId, Neighbours, PlayerId, Sweep, Vec3};

use crate::{Body, Pose};

/// A level at one moment: its fixed geometry, its movers where they are, and perhaps the players.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    level: &'a Level,
    poses: &'a [Pose],
    players: Option<Players<'a>>,
}

#[derive(Clone, Copy)]
struct Players<'a> {
    bodies: &'a [Body],
    profile: &'a MovementProfile,
    except: Option<PlayerId>,
    /// Where they were a moment ago, and how far from there any can be now.
    index: Option<(&'a Neighbours, f32)>,
}

impl<'a> Scene<'a> {
    /// `poses` has one entry for each of the level's movers.
    pub fn new(level: &'a Level, poses: &'a [Pose]) -> Self {
        Self { level, poses, players: None }
    }

    /// Adds the players, indexed by their ids, without the one who is moving or shooting.
    pub fn with_players(self, bodies: &'a [Body], profile: &'a MovementProfile, except: Option<PlayerId>) -> Self {
        Self { players: Some(Players { bodies, profile, except, index: None }), ..self }
    }

    /// Finds those players by `index`, from whose places none has moved by more than `slack`.
    pub fn indexed(self, index: &'a Neighbours, slack: f32) -> Self {
        Self { players: self.players.map(|players| Players { index: Some((index, slack)), ..players }), ..self }
    }

    fn movers_in(&self, region: Aabb) -> impl Iterator<Item = (MoverId, &'a Mover, &'a Pose)> {
        let level = self.level;
        let near = self.poses.iter().enumerate().filter(move |(_, pose)| pose.bounds.overlaps(&region));
        near.map(|(id, pose)| (id as MoverId, &level.movers[id], pose))
    }
}

impl Collision for Scene<'_> {
    fn bounds(&self) -> Aabb {
        self.level.collision.bounds()
    }

    fn sweep(&self, from: Vec3, to: Vec3, hull: &Aabb, mask: Contents) -> Sweep {
        let mut nearest = self.level.collision.sweep(from, to, hull, mask);
        let region = hull.at(from).union(hull.at(nearest.end)).grown(Vec3::ONE);
        let mut consider = |sweep: Sweep, hit: Hit| nearest.keep_nearer(Sweep { hit: Some(hit), ..sweep });
        for (id, mover, pose) in self.movers_in(region) {
            consider(pose.sweep(mover, from, to, hull, mask), Hit::Mover(id));
        }
        if let Some(Players { bodies, profile, except, index }) = self.players.filter(|_| mask.contains(Contents::BODY))
        {
            let origins = region.touched_by(&profile.standing);
            let mut meet = |at: usize| {
                let (id, body) = (at as PlayerId, &bodies[at]);
                if origins.contains(body.origin) && body.solid && Some(id) != except {
                    consider(sweep_box(body.bounds(profile).touched_by(hull), from, to), Hit::Player(id));
                }
            };
            match index {
                Some((index, slack)) => index.within(origins.grown(Vec3::splat(slack))).for_each(meet),
                None => (0..bodies.len()).for_each(&mut meet),
            }
        }
        nearest
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        let in_movers = self.movers_in(Aabb::POINT.at(point));
        in_movers.fold(self.level.collision.contents(point, mask), |found, (_, mover, pose)| {
            found | mover.shape.contents(pose.to_local(point), mask)
        })
    }

    fn ladder_at(&self, body: &Aabb) -> Option<Vec3> {
        // Where ladders are stacked, the side of the upper one counts before the top of the lower.
        self.level.ladders.iter().filter_map(|ladder| ladder.grip(body)).min_by_key(|&normal| normal == Vec3::Z)
    }

    fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.level.collision.line_of_sight(from, to)
            && (self.movers_in(Aabb::around([from, to])))
                .all(|(_, mover, pose)| mover.shape.line_of_sight(pose.to_local(from), pose.to_local(to)))
    }
}

/// Sweeps a point against a box. One that starts inside moves freely, so that overlapping players can part.
fn sweep_box(solid: Aabb, from: Vec3, to: Vec3) -> Sweep {
    if solid.contains(from) {
        return Sweep { starts_solid: true, ..Sweep::clear(to) };
    }
    match solid.entry(from, to) {
        Some((entry, normal)) if normal != Vec3::ZERO => {
            let fraction = (entry - Sweep::SKIN / normal.dot(from - to)).max(0.0);
            Sweep { fraction, normal, ..Sweep::clear(from + (to - from) * fraction) }
        }
        _ => Sweep::clear(to),
    }
}
