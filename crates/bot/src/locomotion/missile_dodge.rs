//! Stepping out of the splash of an incoming missile.

use fragmind_game::Abilities;
use fragmind_game::Game;
use fragmind_nav::MoveContext;
use fragmind_world::{Angles, Vec3, flat};

use crate::clock::TIME_TOLERANCE_SECONDS;
use crate::memory::{KnownMissile, Memory};

/// A bot without finesse takes this many reaction times to work out where a missile is going. With
/// full finesse it takes one less.
const MAX_REACTION_TIMES_TO_JUDGE: f32 = 2.0;
const MAX_LOOK_AHEAD_SECONDS: f32 = 1.2;
/// A missile is a threat if it passes within this distance beyond its splash radius.
const SPLASH_MARGIN: f32 = 32.0;
/// The bot's present velocity carries it on for about this long.
const MOMENTUM_SECONDS: f32 = 0.08;
const MIN_DODGE_DISTANCE: f32 = 24.0;

/// A missile that will pass near enough to hurt.
struct Threat {
    /// The time until it is nearest to the bot.
    seconds: f32,
    /// The level offset from the missile to the bot at that time.
    miss_offset: Vec3,
    /// A level unit vector across the missile's path.
    across: Vec3,
}

/// Returns the direction in which to escape the most urgent missile that the bot has had time to
/// notice.
pub(crate) fn escape_direction(
    surroundings: &MoveContext<'_>,
    memory: &Memory,
    abilities: &Abilities,
) -> Option<Vec3> {
    let judging_seconds = abilities.reaction * (MAX_REACTION_TIMES_TO_JUDGE - abilities.finesse);
    let min_age = f64::from(judging_seconds) - TIME_TOLERANCE_SECONDS;
    let threat = memory
        .missiles
        .iter()
        .filter(|known| surroundings.time - known.first_seen_at >= min_age)
        .filter_map(|known| threat_from(known, surroundings))
        .min_by(|a, b| a.seconds.total_cmp(&b.seconds))?;

    let clearance = |direction: &Vec3| clearance_after_dodge(surroundings, &threat, *direction);
    [threat.across, -threat.across]
        .into_iter()
        .max_by(|a, b| clearance(a).total_cmp(&clearance(b)))
}

/// Tells whether the bot knows of a grenade that lies or rolls within its splash of `origin`.
pub(crate) fn is_grenade_near(memory: &Memory, game: &Game, origin: Vec3) -> bool {
    memory.missiles.iter().any(|known| {
        let splash_radius = game.weapons[known.missile.weapon].splash_radius();
        known.is_lying_grenade(game) && known.missile.origin.distance(origin) < splash_radius
    })
}

/// Returns the direction in which to get clear of the nearest grenade that lies or rolls close by.
pub(crate) fn away_from_grenade(
    surroundings: &MoveContext<'_>,
    memory: &Memory,
    abilities: &Abilities,
) -> Option<Vec3> {
    const HEADING_COUNT: u8 = 8;

    let game = surroundings.game;
    let origin = surroundings.body.origin;
    let safe_distance =
        |known: &KnownMissile| game.weapons[known.missile.weapon].splash_radius() + SPLASH_MARGIN;
    let is_threat = |known: &&KnownMissile| {
        let has_reacted = surroundings.time - known.first_seen_at >= f64::from(abilities.reaction);
        has_reacted
            && known.is_lying_grenade(game)
            && known.missile.origin.distance(origin) < safe_distance(known)
    };
    let threats = memory.missiles.iter().filter(is_threat);
    let grenade = threats.min_by_key(|known| known.missile.origin.distance(origin) as u32)?;

    let away = flat(origin - grenade.missile.origin);
    let first_yaw = Angles::towards(away).yaw;
    let headings = (0..HEADING_COUNT).map(|index| {
        Angles::level(first_yaw + 360.0 * f32::from(index) / f32::from(HEADING_COUNT)).forward()
    });
    let distance_after = |heading: &Vec3| {
        let end = surroundings
            .nav
            .walk_towards(origin, origin + *heading * safe_distance(grenade));
        end.distance(grenade.missile.origin)
    };
    headings.max_by(|a, b| distance_after(a).total_cmp(&distance_after(b)))
}

fn threat_from(known: &KnownMissile, surroundings: &MoveContext<'_>) -> Option<Threat> {
    let game = surroundings.game;
    let origin = surroundings.body.origin;
    let position = known.position_at(surroundings.time);
    let velocity = known.missile.velocity;

    let seconds_to_nearest = (origin - position).dot(velocity) / velocity.length_squared().max(1.0);
    let seconds = seconds_to_nearest.clamp(0.0, MAX_LOOK_AHEAD_SECONDS);
    let miss_offset = origin - (position + velocity * seconds);
    let is_near =
        miss_offset.length() < game.weapons[known.missile.weapon].splash_radius() + SPLASH_MARGIN;
    let is_leaving = seconds == 0.0 && velocity.length() > game.movement.speed;
    if !is_near || is_leaving {
        return None;
    }
    Some(Threat {
        seconds,
        miss_offset: flat(miss_offset),
        across: flat(velocity).cross(Vec3::Z).normalize_or(Vec3::X),
    })
}

/// Returns how far from the missile a dodge in `direction` ends, given the room that there is and
/// the bot's present velocity.
fn clearance_after_dodge(surroundings: &MoveContext<'_>, threat: &Threat, direction: Vec3) -> f32 {
    let origin = surroundings.body.origin;
    let momentum_distance = MOMENTUM_SECONDS * surroundings.body.velocity.dot(direction);
    let distance = surroundings.game.movement.speed * threat.seconds + momentum_distance;
    let end = surroundings.nav.walk_towards(
        origin,
        origin + direction * distance.max(MIN_DODGE_DISTANCE),
    );
    (flat(end - origin) + threat.miss_offset).length()
}
