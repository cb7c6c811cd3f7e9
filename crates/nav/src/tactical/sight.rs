//! Who can see whom, between places at which players stand or crouch.

use fragmind_world::{Collision, Vec3, flat};

use super::Terrain;

/// To fire round a corner, a player tries these sideways steps in order.
const PEEK_STEPS: [f32; 4] = [32.0, -32.0, 64.0, -64.0];

impl Terrain<'_> {
    /// Tells whether two standing players could see each other's eyes.
    pub fn has_sight(self, world: &dyn Collision, from: Vec3, to: Vec3) -> bool {
        world.line_of_sight(self.movement.eye(from, false), self.movement.eye(to, false))
    }

    /// Tells whether a player at `place` shows neither head nor shoulders to a standing enemy.
    pub fn is_hidden(
        self,
        world: &dyn Collision,
        place: Vec3,
        is_crouched: bool,
        enemy: Vec3,
    ) -> bool {
        let enemy_eye = self.movement.eye(enemy, false);
        let eye = self.movement.eye(place, is_crouched);
        let half_width = self.movement.standing.max.x;
        let shoulder = flat(place - enemy).normalize_or_zero().cross(Vec3::Z) * half_width;
        [eye, eye + shoulder, eye - shoulder]
            .into_iter()
            .all(|point| !world.line_of_sight(enemy_eye, point))
    }

    /// Returns the place itself if a player can fire at `target` from there, or else one a step aside.
    pub fn firing_position(self, world: &dyn Collision, place: Vec3, target: Vec3) -> Option<Vec3> {
        let aside = flat(target - place).normalize_or_zero().cross(Vec3::Z);
        let steps = PEEK_STEPS
            .into_iter()
            .map(|step| self.nav.walk_towards(place, place + aside * step));
        std::iter::once(place)
            .chain(steps)
            .find(|&position| self.has_sight(world, position, target))
    }
}
