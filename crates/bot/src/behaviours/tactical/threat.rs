//! The enemy whom a bot is most concerned with, seen or not.

use fragmind_world::Vec3;

use crate::context::BotContext;
use crate::memory::Contact;

/// An enemy matters for this long after they were last sensed.
const MAX_AGE_SECONDS: f32 = 8.0;
/// An enemy who is only known of by a sound or a callout matters within this distance.
const MAX_UNSEEN_DISTANCE: f32 = 1400.0;
/// An enemy counts as this much further away for each second since they were sensed.
const DISTANCE_PER_SECOND_OF_AGE: f32 = 200.0;
/// An enemy whom the bot has seen itself counts as this much nearer.
const SEEN_BONUS_DISTANCE: f32 = 600.0;

/// An enemy who was sensed within this time is taken to be still on the move.
const COMING_SECONDS: f32 = 2.5;
/// An enemy who moves within this distance is expected to come into sight soon.
const COMING_DISTANCE: f32 = 1400.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    /// The enemy was last sensed here.
    pub position: Vec3,
    /// The enemy was last sensed this many seconds ago.
    pub age: f32,
    /// The bot itself last saw the enemy at this place. This is `None` without a recent sighting.
    pub seen_at: Option<Vec3>,
    /// The bot itself last saw the enemy this many seconds ago. This is infinite if it never has.
    pub seconds_unseen: f32,
    /// The bot knows of the enemy only because it was hit from about `position`.
    pub is_unseen_attacker: bool,
}

impl Threat {
    pub fn most_pressing(bot: &BotContext<'_>) -> Option<Self> {
        let settled_until = bot.memory.firefight.settled_until;
        let enemies = bot
            .memory
            .contacts
            .iter()
            .filter(|contact| contact.is_enemy && contact.sensed_at > settled_until);
        let is_relevant = |threat: &Self| {
            let is_near = threat.position.distance(bot.origin()) < MAX_UNSEEN_DISTANCE;
            threat.age < MAX_AGE_SECONDS && (is_near || threat.seen_at.is_some())
        };
        enemies
            .map(|contact| Self::of_contact(bot, contact))
            .chain(Self::of_noise(bot))
            .filter(is_relevant)
            .min_by(|a, b| {
                a.effective_distance(bot)
                    .total_cmp(&b.effective_distance(bot))
            })
    }

    /// Returns the place at which the enemy would first come into sight, on their way to the bot.
    pub fn entrance(&self, bot: &BotContext<'_>) -> Vec3 {
        let terrain = bot.venue.terrain();
        let Some(route) = terrain.route(self.position, bot.origin()) else {
            return self.position;
        };
        let world = bot.world();
        let mut points = route.points.into_iter();
        points
            .find(|&point| terrain.has_sight(&world, bot.origin(), point))
            .unwrap_or(self.position)
    }

    /// Tells whether the enemy is on the move close by, and the bot has no objective to hurry to.
    pub fn is_worth_waiting_for(&self, bot: &BotContext<'_>) -> bool {
        let is_coming =
            self.age < COMING_SECONDS && self.position.distance(bot.origin()) < COMING_DISTANCE;
        is_coming && bot.memory.objectives.all().is_empty()
    }

    fn of_contact(bot: &BotContext<'_>, contact: &Contact) -> Self {
        let seconds_unseen = contact.seconds_unseen(bot.time);
        let sighting = contact
            .last_sighting()
            .filter(|_| seconds_unseen < MAX_AGE_SECONDS);
        Self {
            position: contact.position,
            age: (bot.time - contact.sensed_at) as f32,
            seen_at: sighting.map(|sighting| sighting.player.origin),
            seconds_unseen,
            is_unseen_attacker: false,
        }
    }

    fn of_noise(bot: &BotContext<'_>) -> Option<Self> {
        let noise = bot.memory.last_noise(bot.time)?;
        let is_new = noise.time > bot.memory.firefight.settled_until;
        is_new.then_some(Self {
            position: noise.position,
            age: (bot.time - noise.time) as f32,
            seen_at: None,
            seconds_unseen: f32::INFINITY,
            is_unseen_attacker: noise.is_hit,
        })
    }

    /// Returns the distance to the enemy, adjusted for age and for a sighting. The lowest is the most pressing.
    fn effective_distance(&self, bot: &BotContext<'_>) -> f32 {
        let bonus = if self.seen_at.is_some() {
            SEEN_BONUS_DISTANCE
        } else {
            0.0
        };
        self.position.distance(bot.origin()) + DISTANCE_PER_SECOND_OF_AGE * self.age - bonus
    }
}
