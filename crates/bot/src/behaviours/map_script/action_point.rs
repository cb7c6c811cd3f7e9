//! Going from one action point to the next.

use fragmind_nav::{Goal, Progress};
use fragmind_world::{SiteKind, Vec3};

use super::Act;
use crate::behaviours::engineer::Ride;
use crate::behaviours::enum_stack::Transition;
use crate::context::{Bot, Movement};

/// Seconds without a route after which a point is passed over, and without any progress after which it is too.
const PATIENCE: [f32; 2] = [12.0, 120.0];
/// A waiting bot that is this far out of range has been teleported.
const SPIRITED_AWAY: f32 = 256.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Visit {
    /// The site that it is for.
    point: Option<usize>,
    since: f64,
    /// When there last seemed to be a way there.
    hopeful_at: f64,
    /// Set on arriving.
    stays_until: Option<f64>,
    next_look: f64,
    /// The floor that is nearest to the point.
    floor: Vec3,
    /// The point lies beyond the edge of that, and the bot has got there.
    is_plunging: bool,
}

#[derive(Clone, Copy)]
struct Point {
    site: usize,
    place: Vec3,
    /// From the bot.
    distance: f32,
    range: f32,
    stay: f32,
    next: Option<usize>,
}

fn action_point(bot: &Bot<'_>) -> Option<Point> {
    let (site, origin) = (bot.directions.action_point?, bot.origin());
    let place = bot.venue.level.sites.get(site)?.origin;
    let SiteKind::ActionPoint { height, range, stay, next } = bot.venue.level.sites[site].kind else { return None };
    Some(Point {
        site,
        place,
        distance: origin.distance(place.with_z(origin.z.clamp(place.z, place.z + height))),
        range,
        stay,
        next,
    })
}

impl Visit {
    pub fn update(&mut self, bot: &mut Bot<'_>) -> Transition<Act> {
        let Some(Point { site: point, place, distance, range, stay, next }) = action_point(bot) else {
            return Transition::Done("there is no action point");
        };
        if self.point != Some(point) {
            *self = Self {
                point: Some(point),
                since: bot.time,
                hopeful_at: bot.time,
                floor: bot.venue.nav.nearest_floor(place).unwrap_or(place),
                ..Self::default()
            };
        }
        let why = match self.stays_until {
            Some(_) if distance > range + SPIRITED_AWAY => "has been taken away from the action point",
            Some(until) if bot.time > until => "has stayed for long enough",
            Some(_) => return Transition::Continue,
            None if distance < range => {
                (self.stays_until, bot.decision.arrival) = (Some(bot.after(stay)), Some((point, true)));
                return Transition::Continue;
            }
            None if bot.time > (self.hopeful_at + f64::from(PATIENCE[0])).min(self.since + f64::from(PATIENCE[1])) => {
                bot.decision.arrival = Some((point, false));
                "cannot get within range of the action point"
            }
            None => return self.approach(bot, place),
        };
        bot.directions.action_point = next;
        next.map_or(Transition::Done(why), |_| Transition::ChangeTo(Act::Visit(Self::default()), why))
    }

    fn approach(&mut self, bot: &mut Bot<'_>, place: Vec3) -> Transition<Act> {
        // A point over a pit is meant to be fallen into.
        self.is_plunging |= place.z < self.floor.z - 64.0 && self.floor.distance(bot.origin()) < 64.0;
        if self.is_plunging {
            bot.intent.movement = Movement::Plunge(place);
            return Transition::Continue;
        }
        if matches!(bot.travel(Goal::Place(self.floor)), Progress::Underway | Progress::Waiting) {
            self.hopeful_at = bot.time;
        }
        let Some(ride) = Ride::look_for(bot, place, &mut self.next_look) else { return Transition::Continue };
        self.hopeful_at = bot.after(Ride::LONGEST);
        Transition::SuspendFor(Act::Ride(ride), Ride::WHY)
    }
}

/// Why it is over, once it is.
pub(super) fn attack_sentry(bot: &mut Bot<'_>) -> Option<&'static str> {
    let Some(Point { place, distance, range, .. }) = action_point(bot) else { return Some("there is no action point") };
    if distance >= range {
        bot.travel(Goal::Place(place));
        return None;
    }
    bot.intent.movement = Movement::Stand;
    let sentry = bot.target_sentry().map(|sentry| sentry.origin);
    bot.intent.shoot_at = sentry.filter(|&sentry| bot.has_clear_line_to(sentry));
    bot.intent.facing = Some(fragmind_world::Angles::level(45.0 * bot.time as f32)).filter(|_| sentry.is_none());
    None
}
