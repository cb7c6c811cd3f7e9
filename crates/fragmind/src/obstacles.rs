//! A level's collision with what the host has added in play: barriers and pieces of geometry.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use fragmind_world::{Aabb, Collider, Collision, Contents, Polygon, Sweep, Vec3};

/// A sweep may stop this far short of an obstacle.
const BOUNDS_MARGIN: Vec3 = Vec3::splat(2.0 * Sweep::SKIN);

#[derive(Clone)]
pub(crate) struct Obstacle {
    pub shape: Arc<dyn Collision>,
    pub bounds: Aabb,
    pub kind: ObstacleKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ObstacleKind {
    Geometry,
    BlockedBarrier,
    ShutDoor,
}

#[derive(Clone)]
struct ObstacleList {
    obstacles: Vec<Obstacle>,
    /// These hold the level and all of the obstacles.
    bounds: Aabb,
}

/// The obstacles of a match. Its collisions share the list, which changes only between ticks.
#[derive(Clone)]
pub(crate) struct Obstacles {
    level: Arc<dyn Collision>,
    list: Arc<RwLock<ObstacleList>>,
}

impl Obstacles {
    pub fn new(level: &Arc<dyn Collision>) -> Self {
        let list = ObstacleList {
            obstacles: Vec::new(),
            bounds: level.bounds(),
        };
        Self {
            level: Arc::clone(level),
            list: Arc::new(RwLock::new(list)),
        }
    }

    pub fn replace(&self, obstacles: impl Iterator<Item = Obstacle>) {
        let mut list = self.list.write().unwrap_or_else(PoisonError::into_inner);
        list.obstacles.clear();
        for obstacle in obstacles {
            list.bounds = list.bounds.union(obstacle.bounds);
            list.obstacles.push(obstacle);
        }
    }

    /// Makes room for geometry that has appeared in the host's own collision.
    pub fn cover(&self, region: Aabb) {
        let mut list = self.list.write().unwrap_or_else(PoisonError::into_inner);
        list.bounds = list.bounds.union(region);
    }

    pub fn bounds(&self) -> Aabb {
        self.read().bounds
    }

    pub fn collision(&self, purpose: Purpose) -> Arc<dyn Collision> {
        let obstacles = match purpose {
            Purpose::Moving | Purpose::Planning => self.clone(),
            Purpose::NavBuild => {
                let mut snapshot = self.read().clone();
                snapshot
                    .obstacles
                    .retain(|obstacle| obstacle.kind != ObstacleKind::ShutDoor);
                Self {
                    level: Arc::clone(&self.level),
                    list: Arc::new(RwLock::new(snapshot)),
                }
            }
        };
        Arc::new(ObstacleCollision { obstacles, purpose })
    }

    fn read(&self) -> RwLockReadGuard<'_, ObstacleList> {
        self.list.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a collision is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Shut doors stop players. Whoever is inside a barrier can walk out.
    Moving,
    /// Bots plan as if a shut door were open, but do not see or shoot through it.
    Planning,
    /// Navigation is built from a snapshot of the obstacles, in which shut doors count as open.
    NavBuild,
}

struct ObstacleCollision {
    obstacles: Obstacles,
    purpose: Purpose,
}

impl Collision for ObstacleCollision {
    fn bounds(&self) -> Aabb {
        self.obstacles.bounds()
    }

    fn sweeps_capsules(&self) -> bool {
        self.obstacles.level.sweeps_capsules()
    }

    fn sweep_collider(&self, from: Vec3, to: Vec3, collider: &Collider, mask: Contents) -> Sweep {
        let mut nearest = self
            .obstacles
            .level
            .sweep_collider(from, to, collider, mask);
        let hull = collider.bounds;
        let is_stopped_by_doors = match self.purpose {
            Purpose::Moving => true,
            // A door stops a sight line or a shot, which sweeps a point, but not a body.
            Purpose::Planning => hull == Aabb::POINT,
            Purpose::NavBuild => false,
        };
        let region = hull
            .at(from)
            .union(hull.at(nearest.end))
            .grown(BOUNDS_MARGIN);
        for obstacle in &self.obstacles.read().obstacles {
            let is_open = obstacle.kind == ObstacleKind::ShutDoor && !is_stopped_by_doors;
            if is_open || !obstacle.bounds.overlaps(&region) {
                continue;
            }
            let sweep = obstacle.shape.sweep_collider(from, to, collider, mask);
            let may_walk_out = sweep.starts_solid
                && obstacle.kind != ObstacleKind::Geometry
                && self.purpose != Purpose::NavBuild;
            if !may_walk_out {
                nearest.keep_nearer(sweep);
            }
        }
        nearest
    }

    fn contents(&self, point: Vec3, mask: Contents) -> Contents {
        self.obstacles.level.contents(point, mask)
    }

    fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        let region = Aabb::around([from, to]);
        let is_in_the_way = |obstacle: &Obstacle| {
            obstacle.bounds.overlaps(&region) && !obstacle.shape.line_of_sight(from, to)
        };
        !self.obstacles.read().obstacles.iter().any(is_in_the_way)
            && self.obstacles.level.line_of_sight(from, to)
    }

    fn player_boxes(&self) -> Option<[Vec3; 2]> {
        self.obstacles.level.player_boxes()
    }

    fn polygons(&self) -> Vec<Polygon> {
        let mut polygons = self.obstacles.level.polygons();
        for obstacle in &self.obstacles.read().obstacles {
            if obstacle.kind == ObstacleKind::Geometry {
                polygons.extend(obstacle.shape.polygons());
            }
        }
        polygons
    }
}
