//! What the game means by the bot's own player state: its body, its inventory and its condition.

use std::ops::RangeInclusive;

use fragmind::native::{Angles, Body, Inventory, Machinery};
use fragmind_game::{Game, ItemEffect, Playfield, Powerup};
use fragmind_movement::{Timers, liquid_depth};
use fragmind_world::{Hit, Level};

use super::entities::{self, FLAG_POWERUPS, POWERUP_FLIGHT, POWERUP_QUAD};
use super::session::Snapshot;
use super::wire::NO_ENTITY;
use super::wire::player_state::PlayerState;
use crate::client::units::seconds_from_ms;

const MOVEMENT_TYPE_NORMAL: i32 = 0;
const MOVEMENT_TYPE_INTERMISSION: i32 = 5;

const MOVEMENT_FLAG_CROUCHED: i32 = 1;
const MOVEMENT_FLAG_JUMP_HELD: i32 = 2;
const MOVEMENT_FLAG_LANDING: i32 = 32;
const MOVEMENT_FLAG_KNOCKBACK: i32 = 64;
const MOVEMENT_FLAG_WATER_JUMP: i32 = 256;
const MOVEMENT_FLAG_RESPAWNED: i32 = 512;
const MOVEMENT_FLAG_FOLLOWING: i32 = 4096;
const MOVEMENT_FLAG_ROUND_WARM_UP: i32 = 32768;

const WEAPON_STATE_LOWERING: i32 = 2;

/// These index `stats`, in either layout.
const STAT_HEALTH: usize = 0;
const STAT_HOLDABLE: usize = 1;
const STAT_MAX_HEALTH_OR_RUNE: usize = 7;
const PERSISTENT_SCORE: usize = 0;
/// A player without a handicap has at least this maximum health, and no item's number is as high.
const MIN_MAX_HEALTH: i32 = 100;
const POWERUP_HASTE: usize = 3;
const POWERUP_SCOUT: usize = 10;
/// Navigation is built only for speeds in this range.
const FOLLOWED_SPEEDS: RangeInclusive<i32> = 10..=2000;

/// The power-ups in the order of their numbers, starting at [`POWERUP_QUAD`].
const POWERUPS: [Powerup; 6] = [
    Powerup::Quad,
    Powerup::Suit,
    Powerup::Haste,
    Powerup::Invisibility,
    Powerup::Regeneration,
    Powerup::Flight,
];

/// A higher speed can only come from a damaged snapshot.
const MAX_SPEED: f32 = 20_000.0;

/// The indices in `stats` that differ between the versions of the game's code.
#[derive(Debug, PartialEq)]
struct StatLayout {
    weapons: usize,
    armour: usize,
}

impl StatLayout {
    const RELEASE_0_8_8: Self = Self {
        weapons: 3,
        armour: 4,
    };
    /// From oaxB52 on, the rune is the last stat, so those that used to follow it come one earlier.
    const OAX_B52: Self = Self {
        weapons: 2,
        armour: 3,
    };

    /// No server names its layout, but the last stat shows it.
    fn of(stats: &[i32]) -> Self {
        if stats[STAT_MAX_HEALTH_OR_RUNE] >= MIN_MAX_HEALTH {
            Self::RELEASE_0_8_8
        } else {
            Self::OAX_B52
        }
    }
}

/// Returns whether the player is alive, and neither spectating nor in the intermission.
pub(super) fn is_in_play(state: &PlayerState) -> bool {
    state.movement_type() == MOVEMENT_TYPE_NORMAL
        && !has_movement_flag(state, MOVEMENT_FLAG_FOLLOWING)
}

pub(super) fn is_intermission(state: &PlayerState) -> bool {
    state.movement_type() == MOVEMENT_TYPE_INTERMISSION
}

/// Returns whether the server is waiting for the attack button to be released after a respawn.
pub(super) fn has_just_respawned(state: &PlayerState) -> bool {
    has_movement_flag(state, MOVEMENT_FLAG_RESPAWNED)
}

pub(super) fn is_lowering_weapon(state: &PlayerState) -> bool {
    state.weapon_state() == WEAPON_STATE_LOWERING
}

/// Returns whether a round of elimination has yet to start. Nobody can be hurt until then.
pub(super) fn is_in_round_warm_up(state: &PlayerState) -> bool {
    has_movement_flag(state, MOVEMENT_FLAG_ROUND_WARM_UP)
}

/// Returns whether the player carries a flag or skulls.
pub(super) fn has_flag(state: &PlayerState) -> bool {
    let has_any_flag = FLAG_POWERUPS
        .iter()
        .any(|&powerup| state.powerups[powerup] != 0);
    is_in_play(state) && (has_any_flag || state.skull_count() > 0)
}

pub(super) fn score(state: &PlayerState) -> i32 {
    state.persistent[PERSISTENT_SCORE]
}

/// Returns the server's gravity, which a state shows only while the player is in play.
pub(super) fn gravity(state: &PlayerState) -> Option<f32> {
    (state.gravity() > 0 && is_in_play(state)).then_some(state.gravity() as f32)
}

/// Returns the server's running speed, which a state shows while no power-up raises it.
pub(super) fn usual_speed(state: &PlayerState) -> Option<f32> {
    let is_hasted = state.powerups[POWERUP_HASTE] != 0 || state.powerups[POWERUP_SCOUT] != 0;
    let is_shown = is_in_play(state) && !is_hasted && FOLLOWED_SPEEDS.contains(&state.speed());
    is_shown.then_some(state.speed() as f32)
}

fn has_movement_flag(state: &PlayerState, flag: i32) -> bool {
    state.movement_flags() & flag != 0
}

/// Returns the player's inventory. It is empty for a spectator, whose state may be someone else's.
pub(super) fn inventory(state: &PlayerState, time_ms: i32, game: &Game) -> Inventory {
    let mut inventory = Inventory::default();
    if !is_in_play(state) {
        return inventory;
    }
    let layout = StatLayout::of(&state.stats);
    inventory.health = state.stats[STAT_HEALTH];
    inventory.armour = state.stats[layout.armour].max(0);
    for (id, weapon) in game.weapons.iter().enumerate() {
        let Some(number) = weapon.number.map(usize::from) else {
            continue;
        };
        let Some(&rounds) = state.ammo.get(number) else {
            continue;
        };
        if state.stats[layout.weapons] & (1 << number) != 0 {
            inventory.weapons |= 1 << id;
        }
        if let Some(ammo) = weapon.ammo {
            let is_unlimited = rounds < 0;
            inventory.ammo[ammo] = if is_unlimited {
                game.ammo[ammo].limit
            } else {
                rounds
            };
        }
    }
    for (powerup, expiry_ms) in POWERUPS.into_iter().zip(&state.powerups[POWERUP_QUAD..]) {
        inventory.powerups[powerup as usize] =
            seconds_from_ms(expiry_ms.saturating_sub(time_ms).max(0));
    }
    if let Some(item) = entities::item_by_number(game, state.stats[STAT_HOLDABLE])
        && let ItemEffect::Holdable(holdable) = game.items[item].gives
    {
        inventory.holdable = Some(holdable);
    }
    inventory
}

/// Returns the body in a snapshot. Snapshots do not show launches, so those come from `predicted`.
pub(super) fn body(
    snapshot: &Snapshot,
    predicted: &Body,
    machinery: &Machinery,
    playfield: &Playfield,
) -> Body {
    let state = &snapshot.player;
    let profile = &playfield.game.movement;
    let origin = state.origin();
    let view_angles = state.view_angles();
    let crouched = has_movement_flag(state, MOVEMENT_FLAG_CROUCHED);
    let (depth, liquid) = liquid_depth(
        origin,
        crouched,
        profile,
        &machinery.scene(&playfield.level),
    );
    Body {
        velocity: state.velocity().clamp_length_max(MAX_SPEED),
        view: Angles {
            pitch: view_angles.x,
            yaw: view_angles.y,
        },
        ground: ground(snapshot, &playfield.level),
        crouched,
        jump_held: has_movement_flag(state, MOVEMENT_FLAG_JUMP_HELD),
        timer: seconds_from_ms(state.movement_timer_ms().max(0)),
        timers: running_timers(state),
        depth,
        liquid,
        haste: if state.speed() > 0 {
            state.speed() as f32 / profile.speed
        } else {
            1.0
        },
        flying: state.powerups[POWERUP_FLIGHT] != 0,
        solid: is_in_play(state),
        launches: predicted.launches,
        launcher: predicted.launcher,
        ..Body::at(origin)
    }
}

fn running_timers(state: &PlayerState) -> Timers {
    let mut timers = Timers::empty();
    timers.set(
        Timers::LANDING,
        has_movement_flag(state, MOVEMENT_FLAG_LANDING),
    );
    timers.set(
        Timers::KNOCKBACK,
        has_movement_flag(state, MOVEMENT_FLAG_KNOCKBACK),
    );
    timers.set(
        Timers::WATER_JUMP,
        has_movement_flag(state, MOVEMENT_FLAG_WATER_JUMP),
    );
    timers
}

/// Returns what the player is standing on.
fn ground(snapshot: &Snapshot, level: &Level) -> Option<Hit> {
    let number = snapshot.player.ground_entity();
    if number == i32::from(NO_ENTITY) {
        return None;
    }
    if let Some(player) = entities::player_by_number(number) {
        return Some(Hit::Player(player));
    }
    let model = snapshot
        .entity(number as u16)
        .and_then(entities::mover_model);
    let mover = model.and_then(|model| level.mover_of_model(model));
    Some(mover.map_or(Hit::World, Hit::Mover))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_layouts_of_the_stats_give_the_same_inventory() {
        const SHOTGUN_BIT: i32 = 1 << 3;
        const GUARD_RUNE: i32 = 43;

        let game = Game::load("openarena").unwrap();
        let shotgun = game.weapon_by_classname("weapon_shotgun").unwrap();
        for stats in [
            [80, 0, 0, SHOTGUN_BIT, 50, 0, 0, 100],
            [80, 0, GUARD_RUNE, SHOTGUN_BIT, 50, 0, 0, 200],
            [80, 0, SHOTGUN_BIT, 50, 0, 0, 100, 0],
            [80, 0, SHOTGUN_BIT, 50, 0, 0, 200, GUARD_RUNE],
        ] {
            let mut state = PlayerState::default();
            state.stats[..stats.len()].copy_from_slice(&stats);
            let inventory = inventory(&state, 0, &game);
            assert_eq!(
                (inventory.armour, inventory.weapons),
                (50, 1 << shotgun),
                "{stats:?}"
            );
        }
    }
}
