//! The missiles that outlast their flight: mines that wait, and snarks that hunt.

use fragmind_game::{Hunter, Mine, Playfield, Projectile, Trip};
use fragmind_world::{Aabb, Collision, Contents, Hit, PlayerId, flat};

use crate::Match;
use crate::damage::Blow;
use crate::missiles::Flying;

const LONGEST_BEAM: f32 = 2048.0;
/// Of a hunter's hop: the least upward speed, and its whole speed while there is no prey.
const HOP_LIFT: f32 = 90.0;
const PROWLING_SPEED: f32 = 120.0;

impl Match {
    fn is_prey(&self, flying: &Flying, id: PlayerId) -> bool {
        self.is_alive(id) && !flying.missile.owner.is_some_and(|owner| owner == id || self.are_teammates(owner, id))
    }

    pub(crate) fn is_tripped(&self, flying: &Flying, projectile: &Projectile, mine: Mine) -> bool {
        let origin = flying.missile.origin;
        match mine.trip {
            Trip::Near => self.ids().any(|id| {
                self.is_prey(flying, id) && self.bodies[usize::from(id)].origin.distance(origin) < projectile.radius
            }),
            Trip::Beam => {
                let beam = self.scene(None).sweep(
                    origin,
                    origin + flying.facing * LONGEST_BEAM,
                    &Aabb::POINT,
                    Contents::STOPS_SHOTS,
                );
                matches!(beam.hit, Some(Hit::Player(_)))
            }
            Trip::Remote => false,
        }
    }

    /// At the nearest prey in sight, or else any way.
    pub(crate) fn hop(&mut self, flying: &mut Flying, hunter: Hunter) {
        let origin = flying.missile.origin;
        let places = self.ids().filter(|&id| self.is_prey(flying, id)).map(|id| self.bodies[usize::from(id)].origin);
        let in_sight = places
            .filter(|&place| place.distance(origin) < hunter.sight && self.scene(None).line_of_sight(origin, place));
        let velocity = match in_sight.min_by_key(|place| place.distance(origin) as u32) {
            Some(prey) => (prey - origin).normalize_or_zero() * hunter.speed,
            None => {
                (flat(flying.missile.velocity).normalize_or_zero() + self.random.heading()).normalize_or_zero()
                    * PROWLING_SPEED
            }
        };
        flying.missile.velocity = velocity.with_z(velocity.z.max(HOP_LIFT));
        flying.next_hop = self.time + f64::from(hunter.interval);
    }

    /// Each bite makes its last burst stronger.
    pub(crate) fn bite(&mut self, playfield: &Playfield, flying: &mut Flying, victim: PlayerId) {
        let hunter =
            playfield.game.weapons[flying.missile.weapon].projectile.as_ref().and_then(|projectile| projectile.hunter);
        if let Some(hunter) = hunter.filter(|_| self.time >= flying.next_bite && self.is_prey(flying, victim)) {
            (flying.next_bite, flying.strength) = (self.time + f64::from(hunter.bite_interval), flying.strength + 1.0);
            self.hurt(victim, Blow { direction: flying.missile.velocity.try_normalize(), ..flying.blow });
        }
    }
}
