//! The questions that a soldier asks before each thought.

use fragmind_world::{PlayerId, Vec3, WaypointId};

use super::combat::{MELEE_RANGE, NEAR};
use crate::context::Bot;
use crate::memory::Contact;
use crate::objectives::{Point, nearest_open_point, nearest_own_point};

/// Seconds for which an enemy who has left sight still counts as visible, and as being around.
const GLIMPSE: f32 = 0.7;
const PRESENCE: f64 = 3.0;
/// Outnumbered means, too, that friends are this share of the way off that friends and enemies are together.
const ISOLATION: f32 = 0.57;

/// Someone or something, and how far off.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seen {
    /// `None` for a flag.
    pub player: Option<PlayerId>,
    /// The origin, as last sensed.
    pub position: Vec3,
    /// From the soldier.
    pub distance: f32,
}

/// What a soldier knows of its surroundings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scan {
    /// The nearest within earshot.
    pub teammate: Option<Seen>,
    /// That one has a visible enemy within a bayonet's reach.
    pub is_teammate_in_melee: bool,
    /// The closest that is visible, and the second closest.
    pub enemies: [Option<Seen>; 2],
    /// The nearest that its team holds.
    pub friendly_flag: Option<Seen>,
    /// The nearest that it could capture and is near enough to notice.
    pub capturable_flag: Option<Seen>,
    /// Of `capturable_flag`.
    pub is_flag_closer_than_enemy: bool,
    /// Two or more enemies are near, and its friends are fewer or far off.
    pub is_outnumbered: bool,
    /// Near enemies are on opposite sides of it.
    pub is_surrounded: bool,
    /// The navpoint that it is heading for, and the one after.
    pub waypoints: [Option<Vec3>; 2],
}

impl Scan {
    pub(super) fn of(bot: &Bot<'_>, ahead: [Option<WaypointId>; 2]) -> Self {
        let origin = bot.origin();
        let seen =
            |player: Option<PlayerId>, position: Vec3| Seen { player, position, distance: position.distance(origin) };
        let nearest = |one: &Seen| one.distance as u32;
        let friends = bot.memory.teammates.iter().map(|friend| seen(Some(friend.id), friend.origin));
        let all_enemies = bot.memory.contacts.iter().filter(|contact| contact.is_enemy);
        let is_visible = |enemy: &&Contact| {
            enemy.seconds_unseen(bot.time) < GLIMPSE && enemy.tracked(bot.time, bot.abilities.tracking_lag).is_some()
        };
        let visible = all_enemies.clone().filter(is_visible).map(|enemy| seen(Some(enemy.id), enemy.position));
        let (first, teammate) = (visible.clone().min_by_key(nearest), friends.clone().min_by_key(nearest));
        let around = all_enemies
            .filter(|enemy| bot.time - enemy.sensed_at < PRESENCE)
            .map(|enemy| seen(None, enemy.position))
            .filter(|enemy| enemy.distance < NEAR);
        let is_opposite =
            |one: Seen| around.clone().any(|other| (one.position - origin).dot(other.position - origin) < 0.0);
        let mean = |distances: &mut dyn Iterator<Item = Seen>| {
            let (sum, count) = distances.fold((0.0, 0.0), |(sum, count), one| (sum + one.distance, count + 1.0));
            (count > 0.0).then(|| sum / count)
        };
        let isolation = mean(&mut friends.clone())
            .zip(mean(&mut around.clone()))
            .map_or(0.5, |(friends, enemies)| friends / (friends + enemies));
        let (attackers, defenders) =
            (around.clone().count(), 1 + friends.filter(|friend| friend.distance < NEAR).count());
        let is_noticed = |flag: &Point| {
            flag.origin.distance(origin) < flag.rules.notice_range
                && bot.has_clear_line_to(flag.origin + Vec3::Z * 32.0)
        };
        let capturable_flag = nearest_open_point(bot).filter(is_noticed).map(|flag| seen(None, flag.origin));
        Self {
            teammate,
            is_teammate_in_melee: teammate.is_some_and(|friend| {
                visible.clone().any(|enemy| enemy.position.distance(friend.position) < MELEE_RANGE + 60.0)
            }),
            enemies: [first, visible.clone().filter(|&enemy| Some(enemy) != first).min_by_key(nearest)],
            friendly_flag: nearest_own_point(bot).map(|flag| seen(None, flag.origin)),
            capturable_flag,
            is_flag_closer_than_enemy: capturable_flag
                .is_some_and(|flag| first.is_none_or(|enemy| flag.distance < enemy.distance)),
            is_outnumbered: attackers >= 2 && (attackers > defenders || isolation > ISOLATION),
            is_surrounded: around.clone().any(is_opposite),
            waypoints: ahead.map(|point| point.map(|point| bot.venue.level.waypoints[point].origin)),
        }
    }
}
