//! Turns an update's events into sounds, kills, and the damage that the bot has taken and dealt.
//!
//! A sound is recognised by the name of its file.

use fragmind::native::{Hurt, Sound, SoundKind, Vec3};
use fragmind_game::{ItemEffect, Playfield, WeaponId, limits};
use fragmind_world::PlayerId;

use super::damage_estimate::DamageEstimator;
use super::session::Session;
use super::weapon_timing::Shot;
use super::wire::MAX_CLIENTS;
use super::wire::message::Event;
use crate::client::senses::{SensedEvents, Senses};
use crate::client::weapon_by_number;

/// Each weapon's firing sound, in the order of the weapons' numbers from 1.
const SHOT_SOUNDS: [&str; 8] = [
    "ax1", "guncock", "shotgn2", "rocket1i", "spike2", "grenade", "sgun1", "lstart",
];
const TELEPORT_SOUND_PREFIX: &str = "misc/r_tele";
/// A teleporter's sound does not say who made it, so it is given to a slot that nobody has.
const UNKNOWN_PLAYER: PlayerId = MAX_CLIENTS;
/// The bot has teleported if it has moved further than this between two updates.
const MIN_TELEPORT_DISTANCE: f32 = 96.0;
/// A teleporter's sound may be the bot's own for this long after it has teleported.
const TELEPORT_SOUND_DELAY_SECONDS: f64 = 0.6;
/// A pickup sound is put down to the nearest fitting pickup within this distance.
const MAX_PICKUP_DISTANCE: f32 = 96.0;
/// Only megahealth heals beyond this.
const NORMAL_MAX_HEALTH: i32 = 100;
/// Damage from a source that is nearer than this has no useful direction.
const MIN_DAMAGE_SOURCE_DISTANCE: f32 = 24.0;

#[derive(Default)]
pub(super) struct Hearing {
    /// The weapon that each player was last heard to fire, since nobody can see what they hold.
    last_heard_weapons: [Option<WeaponId>; MAX_CLIENTS as usize],
    previous_origin: Vec3,
    teleported_at: f64,
}

impl Hearing {
    pub fn last_heard_weapon(&self, player: PlayerId) -> Option<WeaponId> {
        self.last_heard_weapons[usize::from(player)]
    }

    /// Replaces the events in `senses` with those that have collected in the session. The entities
    /// in `senses` must still be those of the previous update.
    pub fn update(
        &mut self,
        session: &mut Session,
        playfield: &Playfield,
        last_shot: Option<Shot>,
        time: f64,
        senses: &mut Senses,
    ) {
        let listener = session.world.local_player().copied().unwrap_or_default();
        if self.previous_origin.distance(listener.origin) > MIN_TELEPORT_DISTANCE {
            self.teleported_at = time;
        }
        self.previous_origin = listener.origin;

        let estimator = DamageEstimator {
            shooter: &listener,
            last_shot,
            previous_update: &senses.visible,
            playfield,
            time,
        };
        let sensed = &mut senses.events;
        sensed.clear();
        sensed.kills.append(&mut session.world.kills);
        for &event in &session.world.events {
            match event {
                Event::Sound {
                    entity,
                    sound,
                    origin,
                } => {
                    let file = session.world.sound_name(sound);
                    let heard = if file.starts_with(TELEPORT_SOUND_PREFIX) {
                        self.teleport_sound(origin, playfield, time)
                    } else {
                        player_sound(entity, file, origin, session, playfield)
                    };
                    if let Some(sound) = heard {
                        sensed.sounds.push(sound);
                    }
                }
                Event::Damage { points, source } => {
                    add_damage_taken(sensed, points, source, listener.origin)
                }
                Event::Blood { hit_count, origin } => {
                    sensed.damage_dealt +=
                        estimator.damage_from_blood(origin, hit_count).unwrap_or(0);
                }
                Event::Explosion { origin } => {
                    sensed.damage_dealt += estimator.damage_from_explosion(origin).unwrap_or(0)
                }
            }
        }
        session.world.events.clear();
        self.update_heard_weapons(sensed, listener.origin);
    }

    /// Returns a teleporter's sound if it must be an enemy's: not the bot's, and not a team-mate's.
    fn teleport_sound(&self, origin: Vec3, playfield: &Playfield, time: f64) -> Option<Sound> {
        let is_enemy =
            time - self.teleported_at > TELEPORT_SOUND_DELAY_SECONDS && !playfield.mode.has_teams();
        is_enemy.then_some(Sound {
            player: UNKNOWN_PLAYER,
            team: None,
            origin,
            kind: SoundKind::Movement,
        })
    }

    fn update_heard_weapons(&mut self, sensed: &SensedEvents, listener_origin: Vec3) {
        for kill in &sensed.kills {
            self.last_heard_weapons[usize::from(kill.victim)] = None;
        }
        for sound in &sensed.sounds {
            if let SoundKind::Shot(weapon) = sound.kind
                && sound.origin.distance(listener_origin) < limits::MAX_HEARING_DISTANCE
            {
                self.last_heard_weapons[usize::from(sound.player)] = Some(weapon);
            }
        }
    }
}

/// Adds a hit to this update's damage. The last hit sets the direction, even if it has none. A
/// `source` of zero means that the damage came from the world.
fn add_damage_taken(sensed: &mut SensedEvents, points: u16, source: Vec3, victim_origin: Vec3) {
    let has_direction =
        source != Vec3::ZERO && source.distance(victim_origin) > MIN_DAMAGE_SOURCE_DISTANCE;
    let direction = if has_direction {
        (source - victim_origin).try_normalize()
    } else {
        None
    };
    let earlier_damage = sensed.hurt.map_or(0, |hurt| hurt.damage);
    sensed.hurt = Some(Hurt {
        damage: earlier_damage + i32::from(points),
        direction,
    });
}

/// Returns a sound if a player has made it and it tells a bot something.
fn player_sound(
    entity: u16,
    file: &str,
    origin: Vec3,
    session: &Session,
    playfield: &Playfield,
) -> Option<Sound> {
    // Entity 0 is the world, and the players follow it.
    let player = entity.checked_sub(1).filter(|&slot| slot < MAX_CLIENTS)?;
    let kind = sound_kind(file, origin, playfield)?;
    Some(Sound {
        player,
        team: session.roster.player(player).team_in(playfield.mode),
        origin,
        kind,
    })
}

fn sound_kind(file: &str, origin: Vec3, playfield: &Playfield) -> Option<SoundKind> {
    let (folder, name) = file.strip_suffix(".wav")?.split_once('/')?;
    let pickup = |fits: fn(ItemEffect) -> bool| pickup_sound_kind(origin, fits, playfield);
    let kind = match (folder, name) {
        ("weapons", "pkup") => pickup(|gives| gives.weapon().is_some()),
        ("weapons", "lock4") => pickup(|gives| matches!(gives, ItemEffect::Ammo(_))),
        ("weapons", _) => SoundKind::Shot(weapon_by_number(
            &playfield.game,
            weapon_number_of_sound(name)?,
        )?),
        ("items", "armor1") => pickup(|gives| {
            matches!(
                gives,
                ItemEffect::ReplacementArmour { .. } | ItemEffect::Armour { .. }
            )
        }),
        ("items", "r_item1" | "health1") => pickup(
            |gives| matches!(gives, ItemEffect::Health { limit } if limit <= NORMAL_MAX_HEALTH),
        ),
        ("items", "r_item2") => pickup(
            |gives| matches!(gives, ItemEffect::Health { limit } if limit > NORMAL_MAX_HEALTH),
        ),
        ("items", "damage" | "protect" | "inv1" | "suit") => {
            pickup(|gives| matches!(gives, ItemEffect::Powerup(_)))
        }
        ("player", _) if name.starts_with("pain") => SoundKind::Pain,
        ("player", "plyrjmp8" | "land" | "land2" | "h2ojump" | "inh2o") => SoundKind::Movement,
        _ => return None,
    };
    Some(kind)
}

fn weapon_number_of_sound(name: &str) -> Option<i32> {
    // The lightning gun has one sound for when it starts and another while it keeps firing.
    let name = if name == "lhit" { "lstart" } else { name };
    (1..)
        .zip(SHOT_SOUNDS)
        .find(|&(_, sound)| sound == name)
        .map(|(number, _)| number)
}

/// Names the item of the nearest pickup that fits a sound. Without one, the sound only gives away
/// that somebody is there.
fn pickup_sound_kind(
    origin: Vec3,
    fits: fn(ItemEffect) -> bool,
    playfield: &Playfield,
) -> SoundKind {
    let distance = |pickup: usize| playfield.level.pickups[pickup].origin.distance(origin);
    let nearest = playfield
        .pickup_grid
        .around(origin, MAX_PICKUP_DISTANCE)
        .filter(|&pickup| {
            playfield
                .item(pickup)
                .is_some_and(|(item, _)| fits(item.gives))
        })
        .filter(|&pickup| distance(pickup) < MAX_PICKUP_DISTANCE)
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    nearest
        .and_then(|pickup| playfield.item_id(pickup))
        .map_or(SoundKind::Movement, SoundKind::Pickup)
}
