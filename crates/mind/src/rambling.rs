//! Places to go for a bot that wants nothing in particular.

use fragmind_world::Vec3;

use crate::bot::Bot;

const TRIES: usize = 10;
/// A spot should be at least this far off, and a walkabout's end twice as far.
const SHORTEST_ROAM: f32 = 200.0;

impl Bot<'_> {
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
