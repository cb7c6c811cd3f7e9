//! Places to go for a bot that wants nothing in particular, or only to get away.

use fragmind_nav::{Goal, Progress};

use fragmind_world::Vec3;

use crate::context::Bot;

const TRIES: usize = 10;
/// A spot should be at least this far off, and a walkabout's end twice as far.
const SHORTEST_ROAM: f32 = 200.0;

/// Random places that are weighed as refuges, beside the pickups.
const REFUGES: usize = 12;
/// A refuge is at least this much further from the enemy than the bot is.
const LEAST_GAIN: f32 = 128.0;

impl Bot<'_> {
    /// `refuge`, until the bot is there or what it went for is gone, and then a new one.
    pub fn keep_or_find_refuge(&mut self, refuge: Option<Goal>, enemy: Vec3) -> Option<Goal> {
        let is_spent = |goal: Goal| {
            let is_gone = matches!(goal, Goal::Pickup(pickup) if self.prospect(pickup, 0.0).is_none());
            is_gone || self.path_follower.progress_to(goal) == Progress::Arrived
        };
        refuge.filter(|&goal| !is_spent(goal)).or_else(|| self.refuge(enemy))
    }

    /// A place further from the enemy that the bot gets to first: with something useful there, if possible.
    fn refuge(&mut self, enemy: Vec3) -> Option<Goal> {
        let (venue, origin) = (self.venue, self.origin());
        let gain = |place: Vec3| place.distance(enemy) - origin.distance(enemy);
        let enemy_area = venue.nav.area_near(enemy);
        let stocked = venue.pickups_for(origin).filter_map(|pickup| {
            let prospect = self.prospect(pickup, 0.0)?;
            let for_enemy =
                enemy_area.and_then(|area| venue.nav.seconds_to(pickup, area, enemy)).unwrap_or(f32::INFINITY);
            let is_away = prospect.seconds < for_enemy && gain(venue.level.pickups[pickup].origin) > 0.0;
            is_away.then_some((prospect.weight / (prospect.seconds + 1.0), Goal::Pickup(pickup)))
        });
        if let Some((_, goal)) = stocked.max_by(|a, b| a.0.total_cmp(&b.0)) {
            return Some(goal);
        }
        let places = [(); REFUGES].map(|()| venue.nav.walk_towards(origin, origin + self.random.heading() * 900.0));
        let away =
            places.into_iter().filter(|&place| gain(place) > LEAST_GAIN && (place - origin).dot(enemy - origin) < 0.0);
        away.max_by(|a, b| gain(*a).total_cmp(&gain(*b))).map(Goal::Place)
    }
    /// Some open floor a good way off. Where a mapper has put waypoints or pickups the players are, so that comes first.
    pub fn walkabout_place(&mut self) -> Vec3 {
        let (nav, level) = (&self.venue.nav, &self.venue.level);
        let authored = |bot: &mut Self| {
            let point = (!level.waypoints.is_empty()).then(|| bot.random.pick(level.waypoints.points()))??;
            nav.floor_near(point.origin).filter(|_| point.is_live())
        };
        let by_pickup = |bot: &mut Self| {
            let pickup = Some(bot.random.below(level.pickups.len())).filter(|_| !level.pickups.is_empty())?;
            nav.seconds_to(pickup, bot.area()?, bot.origin())?;
            Some(nav.area(nav.area_after(pickup)?)).filter(|area| area.is_plain()).map(|area| area.centre)
        };
        let anywhere =
            |bot: &mut Self| bot.random.pick(nav.areas()).filter(|area| area.is_plain()).map(|area| area.centre);
        let found = (0..3 * TRIES).find_map(|attempt| {
            let place = match attempt / TRIES {
                0 => authored(self),
                1 => by_pickup(self),
                _ => anywhere(self),
            };
            place.filter(|&place| place.distance(self.origin()) > 2.0 * SHORTEST_ROAM && self.is_worth_going_to(place))
        });
        found.unwrap_or_else(|| self.roam_place())
    }

    /// The furthest of several random spots that the bot can walk straight to.
    pub fn roam_place(&mut self) -> Vec3 {
        let origin = self.origin();
        let spots = [(); TRIES].map(|()| {
            let offset = self.random.heading() * self.random.between(SHORTEST_ROAM, 900.0);
            self.venue.nav.walk_towards(origin, origin + offset)
        });
        spots.into_iter().max_by(|a, b| a.distance(origin).total_cmp(&b.distance(origin))).unwrap_or(origin)
    }
}
