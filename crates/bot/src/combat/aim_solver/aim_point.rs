//! Which part of a target to aim at: the feet, the middle, the head, or a wall beside it.

use fragmind_world::{Aabb, Collision, Contents, Vec3};

use super::AimSolver;

/// A weapon with a wider splash than this is aimed at floors and walls too.
const WIDE_SPLASH_RADIUS: f32 = 64.0;
/// The feet and the head are this far inside the bottom and the top of the hull.
const FEET_INSET: f32 = 2.0;
const HEAD_INSET: f32 = 6.0;
/// The feet are aimed at only from at least this far above them, and with floor this near below.
const MIN_HEIGHT_ABOVE_FEET: f32 = 24.0;
const MAX_FLOOR_DISTANCE: f32 = 24.0;

/// A wall is looked for this far beside the target, and as far again beyond, in splash radii.
const WALL_SEARCH_RADII: f32 = 0.4;
/// A wall that is further from the target than this, in splash radii, is not worth hitting.
const MAX_WALL_DISTANCE_RADII: f32 = 0.6;

impl AimSolver<'_> {
    /// Returns the best point to aim at for a player at `origin`. It is the first in sight of: the
    /// floor at their feet, their middle, their head, and a wall beside them. Floors and walls
    /// count only for a weapon with a wide splash. A weapon that rewards headshots tries the head
    /// or the chest before the middle. Returns `None` if none of them is in sight.
    pub(super) fn aim_point(&self, origin: Vec3, is_crouched: bool) -> Option<Vec3> {
        let hull = self.venue.game.movement.hull(is_crouched).at(origin);
        let feet = origin.with_z(hull.min.z + FEET_INSET);
        let middle = hull.centre();
        let head = origin.with_z(hull.max.z - HEAD_INSET);
        let has_wide_splash = self.weapon().splash_radius() > WIDE_SPLASH_RADIUS;
        let is_in_sight = |point: Vec3| self.scene.line_of_sight(self.shot_origin, point);

        if has_wide_splash && self.can_splash_floor_at(feet) && is_in_sight(feet) {
            return Some(feet);
        }
        if self.weapon().headshot > 1.0 {
            let high_point = self.headshot_point(middle, head);
            if is_in_sight(high_point) {
                return Some(high_point);
            }
        }
        if is_in_sight(middle) {
            return Some(middle);
        }
        if is_in_sight(head) {
            return Some(head);
        }
        if has_wide_splash {
            self.wall_beside(middle)
        } else {
            None
        }
    }

    /// Returns the head if the bot's aim is good enough to hit it at that range, and else the chest.
    fn headshot_point(&self, middle: Vec3, head: Vec3) -> Vec3 {
        /// The chest is this share of the way from the middle to the head.
        const CHEST_SHARE: f32 = 0.4;

        let typical_miss = head.distance(self.shot_origin) * self.abilities.aim_error.to_radians();
        if typical_miss < HEAD_INSET {
            head
        } else {
            middle.lerp(head, CHEST_SHARE)
        }
    }

    fn can_splash_floor_at(&self, feet: Vec3) -> bool {
        let is_from_above = self.shot_origin.z > feet.z + MIN_HEIGHT_ABOVE_FEET;
        is_from_above
            && !self
                .scene
                .line_of_sight(feet, feet - Vec3::Z * MAX_FLOOR_DISTANCE)
    }

    /// Returns a point on a wall that the bot can hit, and from which the splash reaches `target`.
    fn wall_beside(&self, target: Vec3) -> Option<Vec3> {
        let right = (target - self.shot_origin)
            .cross(Vec3::Z)
            .normalize_or_zero();
        self.wall_on_side(target, right)
            .or_else(|| self.wall_on_side(target, -right))
    }

    fn wall_on_side(&self, target: Vec3, side: Vec3) -> Option<Vec3> {
        let radius = self.weapon().splash_radius();
        let beside = target + side * WALL_SEARCH_RADII * radius;
        let beyond =
            beside + (beside - self.shot_origin).normalize_or_zero() * WALL_SEARCH_RADII * radius;
        let shot = self
            .scene
            .sweep(self.shot_origin, beyond, &Aabb::POINT, Contents::SOLID);
        let splashes_target = shot.hit.is_some()
            && shot.end.distance(target) < MAX_WALL_DISTANCE_RADII * radius
            && self.scene.line_of_sight(shot.end, target);
        splashes_target.then_some(shot.end)
    }
}
