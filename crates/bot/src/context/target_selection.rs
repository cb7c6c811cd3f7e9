//! Choosing whom or what to fire at.

use fragmind_world::PlayerId;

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

    /// Has the bot fire at the nearest missile within `max_range` that can be shot, such as a snark
    /// or a mine. Within `close_range` a snark goes before any enemy, and a mine is too near to set
    /// off.
    pub fn aim_at_shootable_missile(&mut self, max_range: f32, close_range: f32) {
        let positions = self
            .memory
            .missiles
            .iter()
            .filter(|known| self.is_worth_shooting(known, max_range, close_range))
            .map(|known| known.position_at(self.time));
        self.intent.shoot_at =
            positions.min_by_key(|position| position.distance(self.origin()) as u32);
    }

    fn is_worth_shooting(&self, known: &KnownMissile, max_range: f32, close_range: f32) -> bool {
        let weapon = &self.venue.game.weapons[known.missile.weapon];
        let distance = known.missile.origin.distance(self.origin());
        let has_target = self.intent.target.is_some();
        let is_good_moment = if weapon.mine().is_some() {
            distance > close_range.max(weapon.splash_radius()) && !has_target
        } else {
            distance < close_range || !has_target
        };
        let has_reacted = self.time - known.first_seen_at >= f64::from(self.abilities.reaction);
        weapon.has_shootable_projectile() && distance < max_range && is_good_moment && has_reacted
    }
}
