//! Turns a snapshot's events into sounds, kills, and the damage that the bot has taken and dealt.
//!
//! The protocol leaks an enemy's health twice: in the parameter of a pain event, and in
//! `persistant[7]` after a hit. Neither is read.

use fragmind::native::{Angles, Hurt, Kill, Sound, SoundKind};
use fragmind_game::{Game, Playfield, WeaponId};
use fragmind_world::PlayerId;

use super::entities::{item_by_number, player_by_number};
use super::roster;
use super::session::{Session, Snapshot};
use super::wire::entity_state::EntityState;
use super::wire::player_state::PlayerState;
use crate::client::senses::SensedEvents;
use crate::client::units::degrees_from_byte;
use crate::client::weapon_by_number;

/// An entity whose type is above this is only an event, whose number is the difference.
const ENTITY_TYPE_EVENTS: i32 = 13;
/// This flag marks such an entity as an event of the player that `other_entity` names.
const ENTITY_FLAG_PLAYER_EVENT: i32 = 0x10;
/// The two bits above these are a counter, which makes a repeated event differ from the last.
const EVENT_NUMBER_MASK: i32 = 0xFF;

/// The events from this one to `EVENT_SWIM` are the kinds of footstep.
const EVENT_FOOTSTEP: i32 = 1;
const EVENT_SWIM: i32 = 5;
/// The events from this one to `EVENT_WATER_LEAVE` are landings, jumps and splashes.
const EVENT_FALL_SHORT: i32 = 10;
const EVENT_WATER_LEAVE: i32 = 16;
const EVENT_ITEM_PICKUP: i32 = 19;
const EVENT_CHANGE_WEAPON: i32 = 22;
const EVENT_FIRE_WEAPON: i32 = 23;
const EVENT_TELEPORT_IN: i32 = 42;
const EVENT_PAIN: i32 = 56;
const EVENT_OBITUARY: i32 = 60;

/// A player state holds this many of the player's most recent events.
const PLAYER_EVENT_SLOTS: i32 = 2;
const EVENT_SEQUENCE_PERIOD: i32 = 1 << 16;

const PERSISTENT_HITS: usize = 1;
const PERSISTENT_LAST_ATTACKER: usize = 6;
/// Both damage angles have this value when the damage has no direction.
const NO_DAMAGE_ANGLE: i32 = 255;
const MAX_HITS_PER_SNAPSHOT: i32 = 64;
/// A hit by a weapon whose splash radius is larger than this is assumed to do part of its damage.
const MAX_DIRECT_HIT_SPLASH_RADIUS: f32 = 64.0;
const SPLASH_HIT_DAMAGE_PERCENT: i32 = 60;

#[derive(Default)]
pub(super) struct Hearing {
    /// An event stays in several snapshots, so new ones are found by comparing with the last.
    previous: Option<Snapshot>,
}

/// One of the bot's own events.
#[derive(Clone, Copy)]
struct PlayerEvent {
    event: i32,
    parameter: i32,
}

impl Hearing {
    /// Replaces `sensed` with what is new in the newest snapshot. `weapon` is the one in hand.
    pub fn update(
        &mut self,
        session: &Session,
        playfield: &Playfield,
        weapon: WeaponId,
        sensed: &mut SensedEvents,
    ) {
        let current = session.snapshot();
        let previous = self.previous.get_or_insert_with(|| current.clone());
        sensed.clear();
        for entity in &current.entities {
            let is_new = previous
                .entity(entity.number)
                .is_none_or(|old| counted_event(old) != counted_event(entity));
            if is_new {
                hear_entity_event(entity, session, &playfield.game, sensed);
            }
        }
        let slot = session.client_slot();
        hear_own_pickups(
            &previous.player,
            &current.player,
            slot,
            &playfield.game,
            sensed,
        );
        sensed.hurt = damage_taken(&previous.player, &current.player, slot);
        sensed.damage_dealt =
            estimate_damage_dealt(&previous.player, &current.player, weapon, playfield);

        previous.player = current.player;
        previous.entities.clone_from(&current.entities);
    }
}

/// Returns an entity's event together with its counter bits.
fn counted_event(entity: &EntityState) -> i32 {
    let entity_type = entity.entity_type();
    if entity_type > ENTITY_TYPE_EVENTS {
        entity_type - ENTITY_TYPE_EVENTS
    } else {
        entity.event()
    }
}

fn hear_entity_event(
    entity: &EntityState,
    session: &Session,
    game: &Game,
    sensed: &mut SensedEvents,
) {
    let event = counted_event(entity) & EVENT_NUMBER_MASK;
    if event == EVENT_OBITUARY {
        if let Some(victim) = player_by_number(entity.other_entity()) {
            sensed.kills.push(Kill {
                killer: player_by_number(entity.second_other_entity()),
                victim,
            });
        }
        return;
    }
    if let Some(player) = event_source(event, entity)
        && player != session.client_slot()
        && let Some(kind) = sound_kind(event, entity, game)
    {
        let team = roster::team_of(session, player);
        sensed.sounds.push(Sound {
            player,
            team,
            origin: entity.trajectory_base(),
            kind,
        });
    }
}

/// Returns the player who has caused an entity's event.
fn event_source(event: i32, entity: &EntityState) -> Option<PlayerId> {
    let entity_number = if event == EVENT_TELEPORT_IN {
        entity.client_number()
    } else if entity.flags() & ENTITY_FLAG_PLAYER_EVENT != 0 {
        entity.other_entity()
    } else {
        entity.number.into()
    };
    player_by_number(entity_number)
}

fn sound_kind(event: i32, entity: &EntityState, game: &Game) -> Option<SoundKind> {
    match event {
        EVENT_FOOTSTEP..=EVENT_SWIM
        | EVENT_FALL_SHORT..=EVENT_WATER_LEAVE
        | EVENT_CHANGE_WEAPON
        | EVENT_TELEPORT_IN => Some(SoundKind::Movement),
        EVENT_ITEM_PICKUP => item_by_number(game, entity.event_parameter()).map(SoundKind::Pickup),
        EVENT_FIRE_WEAPON => weapon_by_number(game, entity.weapon()).map(SoundKind::Shot),
        EVENT_PAIN => Some(SoundKind::Pain),
        _ => None,
    }
}

/// Adds a sound for each item that the bot itself has picked up.
fn hear_own_pickups(
    previous: &PlayerState,
    current: &PlayerState,
    slot: PlayerId,
    game: &Game,
    sensed: &mut SensedEvents,
) {
    let mut hear = |PlayerEvent { event, parameter }| {
        if event & EVENT_NUMBER_MASK == EVENT_ITEM_PICKUP
            && let Some(item) = item_by_number(game, parameter)
        {
            let kind = SoundKind::Pickup(item);
            sensed.sounds.push(Sound {
                player: slot,
                team: None,
                origin: current.origin(),
                kind,
            });
        }
    };
    let sequence = current.event_sequence();
    let new_count = (sequence - previous.event_sequence())
        .rem_euclid(EVENT_SEQUENCE_PERIOD)
        .min(PLAYER_EVENT_SLOTS);
    for number in sequence - new_count..sequence {
        if number % PLAYER_EVENT_SLOTS == 0 {
            hear(PlayerEvent {
                event: current.even_event(),
                parameter: current.even_event_parameter(),
            });
        } else {
            hear(PlayerEvent {
                event: current.odd_event(),
                parameter: current.odd_event_parameter(),
            });
        }
    }
    if current.external_event() != previous.external_event() {
        hear(PlayerEvent {
            event: current.external_event(),
            parameter: current.external_event_parameter(),
        });
    }
}

fn damage_taken(previous: &PlayerState, current: &PlayerState, slot: PlayerId) -> Option<Hurt> {
    if current.damage_event() == previous.damage_event() {
        return None;
    }
    let has_direction =
        current.damage_pitch() != NO_DAMAGE_ANGLE || current.damage_yaw() != NO_DAMAGE_ANGLE;
    let is_self_inflicted = current.persistent[PERSISTENT_LAST_ATTACKER] == i32::from(slot);
    let travel_angles = Angles {
        pitch: degrees_from_byte(current.damage_pitch()),
        yaw: degrees_from_byte(current.damage_yaw()),
    };
    let direction = (has_direction && !is_self_inflicted).then(|| -travel_angles.forward());
    Some(Hurt {
        damage: current.damage_amount(),
        direction,
    })
}

/// Estimates the damage from the number of hits, since a player hears a hit but not how hard it
/// was.
fn estimate_damage_dealt(
    previous: &PlayerState,
    current: &PlayerState,
    weapon: WeaponId,
    playfield: &Playfield,
) -> i32 {
    let weapon = &playfield.game.weapons[weapon];
    let mut damage_per_hit = weapon.damage_in(playfield.mode);
    if weapon.splash_radius() > MAX_DIRECT_HIT_SPLASH_RADIUS {
        damage_per_hit = damage_per_hit * SPLASH_HIT_DAMAGE_PERCENT / 100;
    }
    let new_hits = current.persistent[PERSISTENT_HITS] - previous.persistent[PERSISTENT_HITS];
    new_hits.clamp(0, MAX_HITS_PER_SNAPSHOT) * damage_per_hit
}
