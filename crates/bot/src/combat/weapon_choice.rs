//! Picking the weapon to hold, and which of its fire modes to use.

use fragmind_game::{Game, MineTrigger, Weapon, WeaponAction, WeaponId};
use fragmind_support::Random;
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::damage_model::{FIGHT_SECONDS, UNLIMITED_SHOTS};
use super::weapon_rating::WeaponRatings;
use crate::context::intent::Intent;
use crate::memory::Memory;
use crate::{Missile, Status};

const CHOICE_INTERVAL_SECONDS: f32 = 0.1;
/// Where changing weapons is slow, a choice is kept for this share of that time.
const INTERVAL_SHARE_OF_CHANGE: f32 = 0.5;
/// While no enemy is known, a weapon is chosen for this distance.
const DEFAULT_RANGE: f32 = 420.0;

/// A favourite weapon is taken to be this many times as good as it is.
const FAVOURITE_FACTOR: f32 = 1.6;
/// This fraction of a weapon's rating breaks ties between equal damages.
const RATING_TIE_BREAK: f32 = 1e-3;
/// The fire mode that the roll has picked gains this much priority, which breaks the tie with the
/// weapon's other mode.
const ROLLED_MODE_BONUS: f32 = 0.01;
/// An empty weapon that takes longer than a fight to reload loses this much priority.
const SLOW_RELOAD_PENALTY: f32 = 100.0;

/// A remote mine is set off for an enemy who has been seen or heard within this time, and within the
/// fraction of the splash radius.
const MAX_DETONATION_LAG_SECONDS: f64 = 0.5;
const DETONATION_RADII: f32 = 0.6;
/// The bot sets off its mines only when it is beyond this fraction of each one's splash radius.
const SAFE_RADII: f32 = 0.75;

/// What choosing and firing a weapon depend on in one tick.
#[derive(Clone, Copy)]
pub(crate) struct WeaponContext<'a> {
    pub game: &'a Game,
    pub ratings: &'a WeaponRatings,
    pub status: &'a Status,
    pub intent: &'a Intent,
    pub memory: &'a Memory,
    pub time: f64,
    /// The bot waits up to this long before a slow weapon's next shot.
    pub max_hesitation_seconds: f32,
}

/// The weapon that a bot wants to use.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WeaponChoice {
    pub fire_mode: WeaponId,
    /// The distance from the enemy that suits the fire mode.
    pub preferred_range: f32,
    /// The fire mode sets off the bot's remote mines, and is to be used at once.
    pub(super) is_detonator: bool,
    next_choice_at: f64,
    /// A random percentage. From a weapon's share of primary fire upwards, it picks the secondary.
    fire_mode_roll: f32,
}

impl Default for WeaponChoice {
    fn default() -> Self {
        Self {
            fire_mode: 0,
            preferred_range: DEFAULT_RANGE,
            is_detonator: false,
            next_choice_at: f64::MIN,
            fire_mode_roll: 0.0,
        }
    }
}

impl WeaponChoice {
    /// Chooses a weapon for firing at `target`, or at whatever may come. A choice is kept for a
    /// moment, and for as long as the weapon is charging.
    pub fn update(&mut self, context: WeaponContext<'_>, target: Option<Vec3>) {
        let WeaponContext {
            game,
            status,
            intent,
            time,
            ..
        } = context;
        let is_usable = status.inventory.can_use(game, self.fire_mode);
        let is_still_valid = time < self.next_choice_at && is_usable && intent.weapon.is_none();
        if status.charge.is_some() || is_still_valid {
            return;
        }
        let target_distance = target.map(|target| target.distance(status.body.origin));
        let detonator = detonator_to_press(context);
        self.fire_mode = detonator
            .or(intent.weapon)
            .unwrap_or_else(|| self.best_fire_mode(context, target_distance));
        self.is_detonator = detonator.is_some();
        self.preferred_range = context.ratings.preferred_range(self.fire_mode);
        let change_seconds = game.player.weapon_switch.total_seconds();
        let interval = CHOICE_INTERVAL_SECONDS.max(INTERVAL_SHARE_OF_CHANGE * change_seconds);
        // A weapon that was only asked for is put away as soon as it no longer is.
        let is_own_choice = detonator.or(intent.weapon).is_none();
        let seconds = if is_own_choice {
            interval
        } else {
            CHOICE_INTERVAL_SECONDS
        };
        self.next_choice_at = time + f64::from(seconds);
    }

    /// Makes the next update choose afresh.
    pub fn invalidate(&mut self) {
        self.next_choice_at = f64::MIN;
    }

    /// Rolls again between primary and secondary fire. Call it after each shot.
    pub(super) fn roll_fire_mode(&mut self, random: &mut Random) {
        self.fire_mode_roll = 100.0 * random.fraction();
    }

    /// Returns what a shot would be fired with now, when the chosen weapon may not be in hand yet.
    pub fn fire_mode_in_hand(&self, game: &Game, status: &Status) -> WeaponId {
        if game.primary_weapon(self.fire_mode) == status.weapon {
            self.fire_mode
        } else {
            status.weapon
        }
    }

    /// Returns the best of the fire modes that are permitted, or else the first that the bot ever
    /// uses, or else the last choice.
    fn best_fire_mode(&self, context: WeaponContext<'_>, target_distance: Option<f32>) -> WeaponId {
        let WeaponContext {
            game,
            ratings,
            status,
            ..
        } = context;
        let inventory = &status.inventory;
        let distance = target_distance.unwrap_or(DEFAULT_RANGE);
        let score = |fire_mode: WeaponId| {
            // Without a target there is time to reload, so an empty clip is no drawback.
            let shots = if target_distance.is_some() {
                inventory.shots_loaded(game, fire_mode)
            } else {
                inventory.shots_left(game, fire_mode)
            };
            if ratings.chooses_by_priority {
                self.score_by_priority(context, fire_mode, shots)
            } else {
                score_by_damage(context, fire_mode, distance, shots)
            }
        };
        inventory
            .usable_weapons(game)
            .filter(|&fire_mode| ratings.permits(game, status, fire_mode, distance))
            .max_by(|&a, &b| score(a).total_cmp(&score(b)))
            .or_else(|| {
                inventory
                    .usable_weapons(game)
                    .find(|&fire_mode| ratings.preference(game, fire_mode).is_enabled())
            })
            .unwrap_or(self.fire_mode)
    }

    fn score_by_priority(
        &self,
        context: WeaponContext<'_>,
        fire_mode: WeaponId,
        shots: i32,
    ) -> f32 {
        let game = context.game;
        let weapon = game.primary_weapon(fire_mode);
        let preference = context.ratings.preference(game, fire_mode);
        let is_secondary = weapon != fire_mode;
        let has_rolled_secondary = self.fire_mode_roll >= preference.primary_fire_percent;
        let needs_slow_reload = shots == 0 && game.weapons[weapon].reload_seconds > FIGHT_SECONDS;

        let bonus = if is_secondary == has_rolled_secondary {
            ROLLED_MODE_BONUS
        } else {
            0.0
        };
        let penalty = if needs_slow_reload {
            SLOW_RELOAD_PENALTY
        } else {
            0.0
        };
        -preference.priority + bonus - penalty
    }
}

fn score_by_damage(
    context: WeaponContext<'_>,
    fire_mode: WeaponId,
    distance: f32,
    shots: i32,
) -> f32 {
    let WeaponContext {
        game,
        ratings,
        status,
        ..
    } = context;
    let weapon = game.primary_weapon(fire_mode);
    let shots = shots_that_count(context, fire_mode, shots);
    let mut score = ratings.expected_damage(game, fire_mode, distance, shots)
        + RATING_TIE_BREAK * ratings.rating(fire_mode);
    if ratings.is_favourite(weapon) {
        score *= FAVOURITE_FACTOR;
    }
    // Another weapon must be better by enough to be worth the time that changing takes.
    if weapon == status.weapon {
        score *= ratings.loyalty;
    }
    score
}

/// Returns the number of shots that a weapon is judged by. Where changing takes no time, it costs
/// nothing to run dry in mid-fight, so only the time until the target is gone limits them.
fn shots_that_count(context: WeaponContext<'_>, fire_mode: WeaponId, shots_at_hand: i32) -> i32 {
    let game = context.game;
    if shots_at_hand == 0 || game.player.weapon_switch.total_seconds() > 0.0 {
        return shots_at_hand;
    }
    match context.intent.exposure_seconds {
        Some(seconds) => 1 + (seconds / game.weapons[fire_mode].refire_seconds).round() as i32,
        None => UNLIMITED_SHOTS,
    }
}

/// Returns the fire mode that sets off the bot's remote mines, if an enemy has just been sensed by
/// one of them and the bot is clear of them all.
fn detonator_to_press(context: WeaponContext<'_>) -> Option<WeaponId> {
    let WeaponContext {
        game,
        status,
        memory,
        time,
        ..
    } = context;
    let splash_radius = |mine: &Missile| game.weapons[mine.weapon].splash_radius();
    let remote_mines = || {
        memory
            .own_mines
            .iter()
            .filter(|mine| lays_remote_mines(&game.weapons[mine.weapon]))
    };
    let is_bot_clear = remote_mines()
        .all(|mine| mine.origin.distance(status.body.origin) > SAFE_RADII * splash_radius(mine));
    if !is_bot_clear {
        return None;
    }
    let enemies = memory.contacts.iter().filter(|contact| {
        contact.is_enemy && time - contact.sensed_at < MAX_DETONATION_LAG_SECONDS
    });
    let mine = remote_mines().find(|mine| {
        enemies.clone().any(|enemy| {
            mine.origin.distance(enemy.position) < DETONATION_RADII * splash_radius(mine)
        })
    })?;
    let secondary = game.weapons[mine.weapon].secondary?;
    let can_detonate = game.weapons[secondary].has_action(WeaponAction::Detonate)
        && status.inventory.has_weapon(secondary);
    can_detonate.then_some(secondary)
}

fn lays_remote_mines(weapon: &Weapon) -> bool {
    weapon
        .mine()
        .is_some_and(|mine| mine.trigger == MineTrigger::Remote)
}
