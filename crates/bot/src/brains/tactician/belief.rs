//! Where an unseen enemy may be: a handful of guesses, each of which runs for a pickup as a player would. A guess that
//! the bot looks at and finds wrong is dropped for a variation on another.

use fragmind_nav::AreaId;
use fragmind_world::{PlayerId, Vec3};

use crate::context::Bot;
use crate::venue::MANY_PICKUPS;

const GUESSES: usize = 10;
/// Seconds between updates.
const INTERVAL: f32 = 0.2;
/// Pickups that are weighed for each guess's goal.
const CHOICES: usize = 4;
/// An enemy who may be further off than this is not looked out for.
const WATCH_RANGE: f32 = 1400.0;
/// Steps that are followed from a guess to find where it would come into sight.
const LOOK_AHEAD: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guess {
    pub place: Vec3,
    area: AreaId,
    pub goal: Option<usize>,
    /// When it is at `place`.
    at: f64,
}

#[derive(Debug, Default)]
pub(super) struct Belief {
    /// Whom it is about; `None` for whoever will spawn next.
    pub subject: Option<PlayerId>,
    pub guesses: Vec<Guess>,
    /// When the subject was last sensed, or died.
    pub since: f64,
    next_update: f64,
    /// Where the likeliest of them would come into sight.
    pub doorway: Option<Vec3>,
}

impl Belief {
    pub fn update(&mut self, bot: &mut Bot<'_>) {
        if bot.time < self.next_update {
            return;
        }
        self.next_update = bot.after(INTERVAL);
        // A near enemy is more pressing than a fresher one far away.
        let enemies = bot.memory.contacts.iter().filter(|contact| contact.is_enemy);
        let urgency = |sensed_at: f64, place: Vec3| sensed_at - f64::from(place.distance(bot.origin()) / 300.0);
        let latest =
            enemies.max_by(|a, b| urgency(a.sensed_at, a.position).total_cmp(&urgency(b.sensed_at, b.position)));
        match latest.map(|contact| (contact.id, contact.sensed_at, contact.position)) {
            Some((id, sensed_at, place)) if self.subject != Some(id) || sensed_at > self.since => {
                (self.subject, self.since) = (Some(id), sensed_at);
                self.guesses.clear();
                self.guesses.extend(
                    bot.venue
                        .nav
                        .area_near(place)
                        .into_iter()
                        .flat_map(|area| [Guess { place, area, goal: None, at: sensed_at }; GUESSES]),
                );
            }
            None if self.subject.take().is_some() || self.guesses.is_empty() => self.start_at_spawns(bot),
            _ => {}
        }
        self.guesses.iter_mut().for_each(|guess| guess.advance(bot));
        self.clear_by_looking(bot);
        self.doorway = self
            .nearest(bot.origin())
            .filter(|guess| guess.place.distance(bot.origin()) < WATCH_RANGE)
            .map(|guess| guess.doorway(bot));
    }

    fn start_at_spawns(&mut self, bot: &mut Bot<'_>) {
        let (venue, at) = (bot.venue, bot.after(bot.venue.game.player.respawn_after.earliest));
        self.since = bot.time;
        self.guesses.clear();
        for _ in 0..GUESSES {
            let spawn = bot.random.below(venue.level.spawns.len());
            let is_theirs = venue.level.spawns[spawn].team.is_none_or(|team| Some(team) != bot.me.team);
            self.guesses.extend(venue.nav.spawn_area(spawn).filter(|_| is_theirs).map(|area| Guess {
                place: venue.level.spawns[spawn].origin,
                area,
                goal: None,
                at,
            }));
        }
    }

    fn clear_by_looking(&mut self, bot: &mut Bot<'_>) {
        let (forward, cosine) = (bot.me.body.view.forward(), libm::cosf(0.5 * bot.abilities.view_cone.to_radians()));
        let is_refuted = |guess: &Guess| {
            guess.at < bot.after(0.5)
                && (guess.place - bot.origin()).normalize_or_zero().dot(forward) > cosine
                && bot.has_clear_line_to(guess.place)
        };
        self.guesses.retain(|guess| !is_refuted(guess));
        while let Some(&survivor) = bot.random.pick(&self.guesses).filter(|_| self.guesses.len() < GUESSES) {
            self.guesses.push(Guess { goal: None, ..survivor });
        }
    }

    pub fn nearest(&self, place: Vec3) -> Option<&Guess> {
        self.guesses.iter().min_by_key(|guess| guess.place.distance_squared(place) as u32)
    }

    /// The share of the guesses that are within `range` of `place`.
    pub fn share_near(&self, place: Vec3, range: f32) -> f32 {
        self.guesses.iter().filter(|guess| guess.place.distance_squared(place) < range * range).count() as f32
            / GUESSES as f32
    }

    /// The guess that has the most others around it.
    pub fn likeliest(&self) -> Option<&Guess> {
        self.guesses.iter().max_by_key(|guess| (100.0 * self.share_near(guess.place, 400.0)) as u32)
    }
}

impl Guess {
    fn advance(&mut self, bot: &mut Bot<'_>) {
        let nav = &bot.venue.nav;
        for _ in 0..LOOK_AHEAD {
            if self.at >= bot.time {
                return;
            }
            self.goal = self.goal.or_else(|| self.choose_goal(bot));
            match self.goal.and_then(|goal| nav.step_towards(goal, self.area, self.place)) {
                Some((area, place, seconds)) => {
                    (self.area, self.place, self.at) = (area, place, self.at + f64::from(seconds))
                }
                None => (self.goal, self.at) = (None, self.at + 0.3),
            }
        }
    }

    fn choose_goal(&self, bot: &mut Bot<'_>) -> Option<usize> {
        let (near, all) = (bot.venue.pickups_for(self.place), bot.venue.level.pickups.len());
        let count = if all > MANY_PICKUPS { near.clone().count() } else { all };
        let pickups = [(); CHOICES]
            .map(|()| bot.random.below(count))
            .map(|nth| if count < all { near.clone().nth(nth) } else { (nth < all).then_some(nth) });
        let appeal = |pickup: usize| {
            let seconds = bot.venue.nav.seconds_to(pickup, self.area, self.place).filter(|&seconds| seconds > 0.3)?;
            let is_there = bot.memory.pickups[pickup] < self.at + f64::from(seconds) + 2.0;
            Some((
                (100.0 * super::economy::worth_to_anyone(bot.venue, pickup) * if is_there { 1.0 } else { 0.2 }
                    / (seconds + 2.0)) as u32,
                pickup,
            ))
        };
        pickups.into_iter().flatten().filter_map(appeal).max().map(|(_, pickup)| pickup)
    }

    /// The first place that the bot can see on the way from here to the pickup nearest to the bot, or else this place.
    fn doorway(&self, bot: &Bot<'_>) -> Vec3 {
        let pickups = bot
            .venue
            .pickup_places
            .around(bot.origin(), 768.0)
            .filter(|&pickup| bot.venue.nav.obstacle(pickup).is_none());
        let landmark =
            pickups.min_by_key(|&pickup| bot.venue.level.pickups[pickup].origin.distance_squared(bot.origin()) as u32);
        let onwards = |&(area, place): &(AreaId, Vec3)| {
            bot.venue.nav.step_towards(landmark?, area, place).map(|(area, place, _)| (area, place))
        };
        let mut way =
            std::iter::successors(Some((self.area, self.place)), onwards).take(LOOK_AHEAD).map(|(_, place)| place);
        way.find(|&place| bot.has_clear_line_to(place))
            .filter(|place| place.distance(bot.origin()) > 96.0)
            .unwrap_or(self.place)
    }
}
