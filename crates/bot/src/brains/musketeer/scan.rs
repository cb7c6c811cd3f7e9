//! The questions that a soldier asks before each thought.

use fragmind_world::{PlayerId, Vec3, WaypointId};
use serde::{Deserialize, Serialize};

use super::ranges::{MELEE_RANGE, NEARBY_RANGE};
use crate::context::BotContext;
use crate::memory::Contact;
use crate::objectives::{nearest_open_point, nearest_own_point};

/// An enemy who has left sight still counts as visible for the first time, and as nearby for the
/// second.
const VISIBLE_MEMORY_SECONDS: f32 = 0.7;
const NEARBY_MEMORY_SECONDS: f64 = 3.0;
const MIN_ENEMIES_TO_OUTNUMBER: usize = 2;
/// A soldier is isolated if its teammates' mean distance is more than this share of the sum of that
/// and the enemies' mean distance.
const ISOLATION_SHARE: f32 = 0.57;
/// A teammate is in a melee with an enemy who is within this distance of them.
const TEAMMATE_MELEE_RANGE: f32 = MELEE_RANGE + 60.0;
/// A flag is in sight if the place this far above its origin is.
const FLAG_SIGHT_HEIGHT: f32 = 32.0;

/// A player or a flag that a soldier knows of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seen {
    /// The player, or `None` for a flag.
    pub player: Option<PlayerId>,
    /// The origin, as it was last sensed.
    pub position: Vec3,
    /// The distance from the soldier.
    pub distance: f32,
}

impl Seen {
    fn new(bot: &BotContext<'_>, player: Option<PlayerId>, position: Vec3) -> Self {
        Self {
            player,
            position,
            distance: position.distance(bot.origin()),
        }
    }
}

/// What a soldier knows of its surroundings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scan {
    /// The nearest teammate within earshot.
    pub teammate: Option<Seen>,
    /// That teammate has a visible enemy within a bayonet's reach.
    pub is_teammate_in_melee: bool,
    /// The closest visible enemy, and the second closest.
    pub enemies: [Option<Seen>; 2],
    /// The nearest flag that the soldier's team holds.
    pub friendly_flag: Option<Seen>,
    /// The nearest flag that the soldier could capture, if it is in sight and near enough to
    /// notice.
    pub capturable_flag: Option<Seen>,
    /// There is a `capturable_flag`, and no visible enemy is as close as it is.
    pub is_flag_closer_than_enemy: bool,
    /// Two or more enemies are near, and the soldier's side is fewer or far off.
    pub is_outnumbered: bool,
    /// Nearby enemies are on opposite sides of the soldier.
    pub is_surrounded: bool,
    /// The navpoint that the soldier is heading for, and the one after.
    pub waypoints: [Option<Vec3>; 2],
}

impl Scan {
    pub(super) fn of(
        bot: &BotContext<'_>,
        navpoint: Option<WaypointId>,
        next_navpoint: Option<WaypointId>,
    ) -> Self {
        let teammate = nearest(teammates(bot));
        let closest_enemy = nearest(visible_enemies(bot));
        let second_enemy =
            nearest(visible_enemies(bot).filter(|&enemy| Some(enemy) != closest_enemy));
        let capturable_flag = capturable_flag(bot);
        let is_flag_closer_than_enemy = capturable_flag
            .is_some_and(|flag| closest_enemy.is_none_or(|enemy| flag.distance < enemy.distance));
        let origin_of = |id: WaypointId| bot.venue.level.waypoints[id].origin;
        Self {
            teammate,
            is_teammate_in_melee: teammate.is_some_and(|teammate| is_in_melee(bot, teammate)),
            enemies: [closest_enemy, second_enemy],
            friendly_flag: nearest_own_point(bot).map(|flag| Seen::new(bot, None, flag.origin)),
            capturable_flag,
            is_flag_closer_than_enemy,
            is_outnumbered: is_outnumbered(bot),
            is_surrounded: is_surrounded(bot),
            waypoints: [navpoint.map(origin_of), next_navpoint.map(origin_of)],
        }
    }
}

fn teammates(bot: &BotContext<'_>) -> impl Iterator<Item = Seen> {
    bot.memory
        .teammates
        .iter()
        .map(|teammate| Seen::new(bot, Some(teammate.id), teammate.origin))
}

fn visible_enemies(bot: &BotContext<'_>) -> impl Iterator<Item = Seen> {
    let is_visible_enemy = |contact: &&Contact| {
        contact.is_enemy
            && contact.seconds_unseen(bot.time) < VISIBLE_MEMORY_SECONDS
            && contact
                .lagged_sighting(bot.time, bot.abilities.tracking_lag)
                .is_some()
    };
    bot.memory
        .contacts
        .iter()
        .filter(is_visible_enemy)
        .map(|enemy| Seen::new(bot, Some(enemy.id), enemy.position))
}

/// Lists the enemies who have lately been seen or heard nearby.
fn nearby_enemies(bot: &BotContext<'_>) -> impl Iterator<Item = Seen> {
    let contacts = bot.memory.contacts.iter();
    contacts
        .filter(|contact| contact.is_enemy && bot.time - contact.sensed_at < NEARBY_MEMORY_SECONDS)
        .map(|enemy| Seen::new(bot, Some(enemy.id), enemy.position))
        .filter(|enemy| enemy.distance < NEARBY_RANGE)
}

fn nearest(players: impl Iterator<Item = Seen>) -> Option<Seen> {
    players.min_by_key(|player| player.distance as u32)
}

fn mean_distance(players: impl Iterator<Item = Seen>) -> Option<f32> {
    let mut sum = 0.0;
    let mut count = 0.0;
    for player in players {
        sum += player.distance;
        count += 1.0;
    }
    (count > 0.0).then(|| sum / count)
}

fn is_in_melee(bot: &BotContext<'_>, teammate: Seen) -> bool {
    visible_enemies(bot)
        .any(|enemy| enemy.position.distance(teammate.position) < TEAMMATE_MELEE_RANGE)
}

fn is_outnumbered(bot: &BotContext<'_>) -> bool {
    let enemy_count = nearby_enemies(bot).count();
    let own_side_count = 1 + teammates(bot)
        .filter(|teammate| teammate.distance < NEARBY_RANGE)
        .count();
    enemy_count >= MIN_ENEMIES_TO_OUTNUMBER && (enemy_count > own_side_count || is_isolated(bot))
}

fn is_isolated(bot: &BotContext<'_>) -> bool {
    let Some(to_teammates) = mean_distance(teammates(bot)) else {
        return false;
    };
    let Some(to_enemies) = mean_distance(nearby_enemies(bot)) else {
        return false;
    };
    to_teammates / (to_teammates + to_enemies) > ISOLATION_SHARE
}

fn is_surrounded(bot: &BotContext<'_>) -> bool {
    let origin = bot.origin();
    let are_opposite = |a: Seen, b: Seen| (a.position - origin).dot(b.position - origin) < 0.0;
    nearby_enemies(bot).any(|enemy| nearby_enemies(bot).any(|other| are_opposite(enemy, other)))
}

fn capturable_flag(bot: &BotContext<'_>) -> Option<Seen> {
    let point = nearest_open_point(bot)?;
    let flag = Seen::new(bot, None, point.origin);
    let is_noticed = flag.distance < point.rules.notice_range
        && bot.has_clear_line_to(point.origin + Vec3::Z * FLAG_SIGHT_HEIGHT);
    is_noticed.then_some(flag)
}
