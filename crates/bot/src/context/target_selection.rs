//! Choosing whom or what to fire at.

use fragmind_world::{PlayerId, Vec3};

use super::BotContext;
use crate::memory::{Contact, KnownMissile};

/// For this long after a target has left sight, it still goes before any enemy who is in sight.
const TARGET_LOYALTY_SECONDS: f32 = 0.5;

/// These are added to an enemy's distance and toughness, so that neither alone decides when it is
/// near zero.
const BASE_DISTANCE: f32 = 200.0;
const BASE_TOUGHNESS: f32 = 50.0;
/// An enemy to the side takes this many times the effort of one straight ahead.
const SIDEWAYS_EFFORT: f32 = 2.0;

/// Snarks and mines are shot within this range.
const SNARK_RANGE: f32 = 1000.0;
/// Within this range a snark goes before any enemy, and a mine is too near to set off.
const URGENT_SNARK_RANGE: f32 = 256.0;

impl BotContext<'_> {
    /// Keeps the target until it has been out of sight for `seconds` or another enemy shows, and
    /// returns it.
    pub fn keep_or_find_target(&mut self, seconds: f32) -> Option<PlayerId> {
        self.intent.target = self
            .target_seen_within(seconds.min(TARGET_LOYALTY_SECONDS))
            .or_else(|| self.best_enemy())
            .or_else(|| self.target_seen_within(seconds));
        self.intent.target
    }

    /// Makes the enemy who is at an objective's place the target. Returns whether one is in sight.
    pub fn aim_at_carrier(&mut self, place: Vec3) -> bool {
        const TOLERANCE: f32 = 48.0;

        let carrier = self
            .enemies_in_sight()
            .find(|enemy| enemy.position.distance(place) < TOLERANCE)
            .map(|enemy| enemy.id);
        self.intent.target = carrier.or(self.intent.target);
        carrier.is_some()
    }

    fn target_seen_within(&self, seconds: f32) -> Option<PlayerId> {
        let target = self.memory.contact(self.intent.target?)?;
        (target.seconds_unseen(self.time) < seconds).then_some(target.id)
    }

    /// Returns the enemies who are in sight, and whom the bot has had time to notice.
    pub fn enemies_in_sight(&self) -> impl Iterator<Item = &Contact> {
        self.memory
            .contacts
            .iter()
            .filter(|contact| contact.is_enemy && contact.is_noticed(self.time, self.abilities))
    }

    /// Returns the enemy in sight who is the easiest to kill: near, weak, and straight ahead.
    pub fn best_enemy(&self) -> Option<PlayerId> {
        let forward = self.status.body.view.forward();
        let effort = |enemy: &Contact| {
            let (direction, distance) = (enemy.position - self.origin()).normalize_and_length();
            let turn_effort = SIDEWAYS_EFFORT - direction.dot(forward);
            (distance + BASE_DISTANCE) * (enemy.toughness + BASE_TOUGHNESS) * turn_effort
        };
        let easiest = self
            .enemies_in_sight()
            .min_by(|a, b| effort(a).total_cmp(&effort(b)))?;
        Some(easiest.id)
    }

    /// Returns the nearest missile that is worth shooting, such as a snark or a mine.
    pub fn shootable_missile(&self) -> Option<Vec3> {
        let missiles = self
            .memory
            .missiles
            .iter()
            .filter(|known| self.is_worth_shooting(known));
        let positions = missiles.map(|known| known.position_at(self.time));
        positions.min_by_key(|position| position.distance(self.origin()) as u32)
    }

    fn is_worth_shooting(&self, known: &KnownMissile) -> bool {
        let weapon = &self.venue.game.weapons[known.missile.weapon];
        let distance = known.missile.origin.distance(self.origin());
        let has_target = self.intent.target.is_some();
        let is_good_moment = if weapon.mine().is_some() {
            distance > URGENT_SNARK_RANGE.max(weapon.splash_radius()) && !has_target
        } else {
            distance < URGENT_SNARK_RANGE || !has_target
        };
        let has_reacted = self.time - known.first_seen_at >= f64::from(self.abilities.reaction);
        weapon.has_shootable_projectile() && distance < SNARK_RANGE && is_good_moment && has_reacted
    }
}
