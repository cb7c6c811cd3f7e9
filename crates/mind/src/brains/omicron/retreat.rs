//! Battle retreat: as far from the enemy as it can get, firing as it goes.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;

use super::agenda::Agenda;
use super::battle::{self, Battle};
use super::battle_get_item::Previous;
use super::{Exit, Leaf};
use crate::bot::Bot;
use crate::wants::Loot;

/// Random places that are weighed as refuges, beside the pickups.
const SAMPLES: usize = 12;
/// A refuge is at least this much further from the enemy than the bot is.
const LEAST_GAIN: f32 = 128.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Retreat {
    goal: Option<Goal>,
    since: f64,
}

impl Retreat {
    pub const NEW: Self = Self { goal: None, since: 0.0 };

    pub fn enter(&mut self, bot: &Bot<'_>) {
        *self = Self { goal: None, since: bot.time };
    }

    pub fn update(&mut self, bot: &mut Bot<'_>, agenda: &mut Agenda) -> Exit {
        let battle = match Battle::review(bot, agenda) {
            Ok(battle) => battle,
            Err(exit) => return exit,
        };
        if !battle.is_in_sight() && agenda.finds_enemy(bot) {
            return Some((Leaf::RETREAT, "retreats from another enemy"));
        }
        if battle.seconds_unseen > agenda.settings.retreat_unseen_time {
            return Some((Leaf::SEEK, "the enemy has been out of sight for a while"));
        }
        if battle.wants_to_chase() {
            return Some((Leaf::CHASE, "feels better"));
        }
        let is_spent = |goal: Goal| {
            let is_gone = matches!(goal, Goal::Pickup(pickup) if bot.prospect(pickup, 0.0).is_none());
            is_gone || bot.legs.progress_to(goal) == Progress::Arrived
        };
        self.goal = self.goal.filter(|&goal| !is_spent(goal)).or_else(|| refuge(bot, battle.position));
        let is_cornered = self.goal.is_none_or(|goal| bot.travel(goal).has_failed());
        let is_too_long = bot.time - self.since > f64::from(agenda.settings.retreat_time);
        if let (true, Some(Goal::Pickup(pickup))) = (is_cornered, self.goal) {
            bot.give_up_on(Loot::Pickup(pickup), agenda.settings.long_term_time);
        }
        match (is_cornered, is_too_long, battle.is_in_sight()) {
            (true, _, true) => Some((Leaf::SUICIDAL_FIGHT, "cannot get away")),
            (true, _, false) => Some((Leaf::SEEK, "cannot get further away")),
            (_, true, true) => Some((Leaf::SUICIDAL_FIGHT, "the retreat is taking too long")),
            (_, true, false) => Some((Leaf::SEEK, "the retreat is taking too long")),
            _ => battle::for_nearby_item(bot, agenda, Previous::Retreat),
        }
    }
}

/// A place further from the enemy that the bot gets to first: with something useful there, if possible.
fn refuge(bot: &mut Bot<'_>, enemy: Vec3) -> Option<Goal> {
    let (venue, origin) = (bot.venue, bot.origin());
    let gain = |place: Vec3| place.distance(enemy) - origin.distance(enemy);
    let enemy_area = venue.nav.area_near(enemy);
    let stocked = (0..venue.level.pickups.len()).filter_map(|pickup| {
        let prospect = bot.prospect(pickup, 0.0)?;
        let for_enemy = enemy_area.and_then(|area| venue.nav.seconds_to(pickup, area, enemy)).unwrap_or(f32::INFINITY);
        let is_away = prospect.seconds < for_enemy && gain(venue.level.pickups[pickup].origin) > 0.0;
        is_away.then_some((prospect.weight / (prospect.seconds + 1.0), Goal::Pickup(pickup)))
    });
    if let Some((_, goal)) = stocked.max_by(|a, b| a.0.total_cmp(&b.0)) {
        return Some(goal);
    }
    let places = [(); SAMPLES].map(|()| venue.nav.walk_towards(origin, origin + bot.random.heading() * 900.0));
    let away =
        places.into_iter().filter(|&place| gain(place) > LEAST_GAIN && (place - origin).dot(enemy - origin) < 0.0);
    away.max_by(|a, b| gain(*a).total_cmp(&gain(*b))).map(Goal::Place)
}
