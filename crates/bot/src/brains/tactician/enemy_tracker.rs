//! Where an unseen enemy may be. This is a small particle filter: each guess runs for a pickup as a
//! player would, and one that the bot looks at and finds wrong is replaced by a copy of another.

use fragmind_world::{PlayerId, Vec3};
use serde::{Deserialize, Serialize};

use super::guess::Guess;
use crate::context::BotContext;
use crate::memory::Contact;

const GUESS_COUNT: usize = 10;
/// In a brawl a trail is soon replaced, so fewer guesses do.
const GUESS_COUNT_IN_A_BRAWL: usize = 3;
const UPDATE_INTERVAL_SECONDS: f32 = 0.2;
/// In a brawl the guesses stay put until the trail is this old, since most trails are replaced sooner.
const SPREADING_DELAY_SECONDS: f64 = 0.2;
/// A near enemy is more pressing than a fresher one far away. This distance offsets one second.
const DISTANCE_PER_SECOND_OF_AGE: f32 = 300.0;
/// An enemy who may be further off than this is not looked out for.
const WATCH_RANGE: f32 = 1400.0;
/// An empty place refutes a guess only if the enemy would be there within this time.
const REFUTATION_LEAD_SECONDS: f32 = 0.5;
/// Guesses within this distance of each other count as a cluster.
const CLUSTER_RADIUS: f32 = 400.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct EnemyTracker {
    /// The enemy who is being tracked. `None` stands for whoever will spawn next.
    pub enemy: Option<PlayerId>,
    pub guesses: Vec<Guess>,
    /// The enemy was last sensed, or died, at this time.
    pub trail_time: f64,
    /// Where the enemy was last sensed, unless they have died since.
    pub trail_start: Option<Vec3>,
    /// The nearest guess would come into sight here.
    pub expected_at: Option<Vec3>,
    /// The distance from the bot to the nearest guess. It is infinite if none is in `WATCH_RANGE`.
    pub nearest_distance: f32,
    /// An enemy at that guess could come into sight after this long. It is infinite if not soon.
    pub seconds_until_seen: f32,
    next_update: f64,
}

impl EnemyTracker {
    pub fn update(&mut self, bot: &mut BotContext<'_>) {
        if bot.time < self.next_update {
            return;
        }
        self.next_update = bot.next_thought_after(UPDATE_INTERVAL_SECONDS);
        match most_pressing_enemy(bot) {
            Some(contact)
                if self.enemy != Some(contact.id) || contact.sensed_at > self.trail_time =>
            {
                self.start_at_contact(bot, contact);
            }
            None if self.enemy.is_some() || self.guesses.is_empty() => self.start_at_spawns(bot),
            Some(_) | None => {}
        }
        // A sound that no known enemy could have made is of one who has spawned or teleported.
        if let Some(noise) = bot.memory.last_noise(bot.time)
            && noise.time > self.trail_time
            && !noise.is_hit
        {
            self.start_at(bot, noise.position, noise.time);
        }
        if !bot.is_in_a_brawl() || bot.time - self.trail_time > SPREADING_DELAY_SECONDS {
            for guess in &mut self.guesses {
                guess.advance(bot);
            }
        }
        self.drop_guesses_in_view(bot);
        self.resample(bot);
        let nearest = self
            .nearest(bot.origin())
            .filter(|guess| guess.place.distance(bot.origin()) < WATCH_RANGE)
            .copied();
        self.nearest_distance =
            nearest.map_or(f32::INFINITY, |guess| guess.place.distance(bot.origin()));
        self.expected_at = nearest.map(|guess| guess.place);
        self.seconds_until_seen = f32::INFINITY;
        if let Some(appearance) = nearest.and_then(|guess| guess.appearance(bot)) {
            self.expected_at = Some(appearance.place);
            self.seconds_until_seen = appearance.seconds;
        }
    }

    /// Returns the share of the guesses that are within `range` of `place`.
    pub fn share_near(&self, place: Vec3, range: f32) -> f32 {
        self.count_near(place, range) as f32 / self.guesses.len().max(1) as f32
    }

    /// Returns the guess that has the most others around it.
    pub fn likeliest(&self) -> Option<&Guess> {
        self.guesses
            .iter()
            .max_by_key(|guess| self.count_near(guess.place, CLUSTER_RADIUS))
    }

    fn count_near(&self, place: Vec3, range: f32) -> usize {
        self.guesses
            .iter()
            .filter(|guess| guess.place.distance_squared(place) < range * range)
            .count()
    }

    fn nearest(&self, place: Vec3) -> Option<&Guess> {
        self.guesses
            .iter()
            .min_by_key(|guess| guess.place.distance_squared(place) as u32)
    }

    fn start_at_contact(&mut self, bot: &BotContext<'_>, contact: &Contact) {
        self.enemy = Some(contact.id);
        self.start_at(bot, contact.position, contact.sensed_at);
    }

    fn start_at(&mut self, bot: &BotContext<'_>, place: Vec3, time: f64) {
        self.trail_time = time;
        self.trail_start = Some(place);
        self.guesses.clear();
        if let Some(area) = bot.venue.nav.area_near(place) {
            self.guesses
                .resize(guess_count(bot), Guess::new(place, area, time));
        }
    }

    fn start_at_spawns(&mut self, bot: &mut BotContext<'_>) {
        let venue = bot.venue;
        let respawn_time = bot.time_after(venue.game.player.respawn_after.earliest);
        self.enemy = None;
        self.trail_time = bot.time;
        self.trail_start = None;
        self.guesses.clear();
        for _ in 0..guess_count(bot) {
            let index = bot.random.below(venue.level.spawns.len());
            let spawn = &venue.level.spawns[index];
            let is_open_to_enemy = spawn.team.is_none_or(|team| Some(team) != bot.status.team);
            if is_open_to_enemy && let Some(area) = venue.nav.spawn_area(index) {
                self.guesses
                    .push(Guess::new(spawn.origin, area, respawn_time));
            }
        }
    }

    fn drop_guesses_in_view(&mut self, bot: &BotContext<'_>) {
        let forward = bot.status.body.view.forward();
        let min_cosine = libm::cosf(0.5 * bot.abilities.view_cone.to_radians());
        // Copies of a guess stand in one place, and share one sight line.
        let mut last_sight_line: Option<(Vec3, bool)> = None;
        self.guesses.retain(|guess| {
            let direction = (guess.place - bot.origin()).normalize_or_zero();
            let would_be_seen = guess.arrival_time < bot.time_after(REFUTATION_LEAD_SECONDS)
                && direction.dot(forward) > min_cosine;
            if !would_be_seen {
                return true;
            }
            let is_in_view = match last_sight_line {
                Some((place, is_in_view)) if place == guess.place => is_in_view,
                _ => bot.has_clear_line_to(guess.place),
            };
            last_sight_line = Some((guess.place, is_in_view));
            !is_in_view
        });
    }

    /// Makes up the number with copies of the guesses that are left. Each picks a goal of its own.
    fn resample(&mut self, bot: &mut BotContext<'_>) {
        loop {
            let picked = bot.random.pick(&self.guesses).copied();
            let Some(mut copy) = picked else { return };
            if self.guesses.len() >= guess_count(bot) {
                return;
            }
            copy.goal = None;
            self.guesses.push(copy);
        }
    }
}

fn guess_count(bot: &BotContext<'_>) -> usize {
    if bot.is_in_a_brawl() {
        GUESS_COUNT_IN_A_BRAWL
    } else {
        GUESS_COUNT
    }
}

fn most_pressing_enemy<'a>(bot: &'a BotContext<'_>) -> Option<&'a Contact> {
    let urgency = |contact: &Contact| {
        let distance = contact.position.distance(bot.origin());
        contact.sensed_at - f64::from(distance / DISTANCE_PER_SECOND_OF_AGE)
    };
    let enemies = bot
        .memory
        .contacts
        .iter()
        .filter(|contact| contact.is_enemy);
    enemies.max_by(|a, b| urgency(a).total_cmp(&urgency(b)))
}
