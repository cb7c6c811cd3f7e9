//! What a body or a shot can hit: the level, its movers and the players.

use fragmind::native::Vec3;
use fragmind_movement::CollisionWorld;
use fragmind_world::{Aabb, Collision, Contents, Level, PlayerId, Sweep};

use super::Match;

/// More bodies than this are found through a spatial index.
const MAX_UNINDEXED_BODIES: usize = 32;
/// The index assumes that no body has moved further than this since it was built.
const MAX_DISTANCE_SINCE_INDEXED: f32 = 96.0;

/// The collision around more bodies than this does not stay in a processor's own cache.
const MAX_BODIES_IN_CACHE: usize = 256;
const BODIES_PER_PREFETCH: usize = 32;

const TYPICAL_SHOT_LENGTH: f32 = 1024.0;

impl Match {
    /// Returns everything that can be hit, except for one player.
    pub(super) fn scene(&self, ignored: Option<PlayerId>) -> CollisionWorld<'_> {
        self.scene_in(&self.playfield.level, ignored)
    }

    /// Does the same as [`Self::scene`] in one team's level, which may have walls of its own.
    pub(super) fn scene_in<'a>(
        &'a self,
        level: &'a Level,
        ignored: Option<PlayerId>,
    ) -> CollisionWorld<'a> {
        let scene = self.machinery.scene(level).with_players(
            &self.bodies,
            &self.playfield.game.movement,
            ignored,
        );
        if self.bodies.len() > MAX_UNINDEXED_BODIES {
            scene.with_player_index(&self.body_index, MAX_DISTANCE_SINCE_INDEXED)
        } else {
            scene
        }
    }

    pub(super) fn scene_without_players(&self) -> CollisionWorld<'_> {
        self.machinery.scene(&self.playfield.level)
    }

    /// Traces a line to the first thing that stops a shot, passing through one player.
    pub(super) fn trace_shot(&self, start: Vec3, end: Vec3, ignored: Option<PlayerId>) -> Sweep {
        let scene = self.scene(ignored);
        let trace_to = |end: Vec3| scene.sweep(start, end, &Aabb::POINT, Contents::STOPS_SHOTS);
        // Most shots end near by, and a short line meets far less on its way through the tree.
        let near_share = (TYPICAL_SHOT_LENGTH / start.distance(end)).min(1.0);
        if near_share < 1.0 {
            let near = trace_to(start.lerp(end, near_share));
            if near.hit.is_some() {
                return Sweep {
                    fraction: near.fraction * near_share,
                    ..near
                };
            }
        }
        trace_to(end)
    }

    /// If `id` starts a batch of bodies in a crowd, prefetches the level around all of them.
    pub(super) fn prefetch_collision_for_batch(&self, id: PlayerId) {
        let first = usize::from(id);
        if self.bodies.len() <= MAX_BODIES_IN_CACHE || !first.is_multiple_of(BODIES_PER_PREFETCH) {
            return;
        }
        for body in self.bodies[first..].iter().take(BODIES_PER_PREFETCH) {
            self.playfield.level.collision.prefetch(body.origin);
        }
    }

    /// Rebuilds the index. This must be done whenever a body may have moved by more than
    /// [`MAX_DISTANCE_SINCE_INDEXED`].
    pub(super) fn index_bodies(&mut self) {
        if self.bodies.len() > MAX_UNINDEXED_BODIES {
            self.body_index
                .refill(self.bodies.iter().map(|body| body.origin));
            self.displaced_since_indexed.clear();
        }
    }

    /// Keeps [`Self::players_touching`] right after a player has spawned or teleported.
    pub(super) fn note_displaced(&mut self, id: PlayerId) {
        if !self.displaced_since_indexed.contains(&id) {
            self.displaced_since_indexed.push(id);
        }
        if self.displaced_since_indexed.len() > MAX_UNINDEXED_BODIES {
            self.index_bodies();
        }
    }

    /// Lists the players, living or dead, whose bodies overlap a box. One may come twice.
    pub(super) fn players_touching(&self, bounds: Aabb) -> impl Iterator<Item = PlayerId> {
        let movement = &self.playfield.game.movement;
        let region = bounds
            .touched_by(&movement.standing)
            .grown(Vec3::splat(MAX_DISTANCE_SINCE_INDEXED));
        // Until the index is first built, everyone who has ever spawned counts as displaced.
        let indexed = self
            .body_index
            .within(region)
            .map(|index| index as PlayerId);
        indexed
            .chain(self.displaced_since_indexed.iter().copied())
            .filter(move |&id| self.body(id).bounds(movement).overlaps(&bounds))
    }
}
