//! What a bot hears: players, and pickups being taken. A sound tells roughly where it came from,
//! but not who made it.

use fragmind_game::{Game, ItemId, limits};
use fragmind_world::{PlayerId, Vec3};

use super::Senses;
use crate::memory::{Contact, Equipment, Noise};
use crate::{Sound, SoundKind};

/// In a din, a bot listens to about this many of the nearest sounds of a tick.
const MAX_SOUNDS_PER_TICK: usize = 4;

/// A sound seems to be off by its typical error times a random factor between these.
const MIN_ERROR_FACTOR: f32 = 0.5;
const MAX_ERROR_FACTOR: f32 = 1.5;

/// A known player may have made a sound if they could have got there at this many times the running
/// speed, give or take the margins.
const MAX_SPEED_FACTOR: f32 = 1.3;
const SOURCE_MARGIN_IN_ERRORS: f32 = 2.5;
const SOURCE_MARGIN: f32 = 48.0;

/// A player who takes a pickup is within this distance of it. For a sound from afar, the margin is
/// added.
const PICKUP_REACH: f32 = 96.0;
const PICKUP_MARGIN_IN_ERRORS: f32 = 2.0;

/// Another player's sound, as the bot hears it.
struct HeardSound {
    position: Vec3,
    /// The typical distance between `position` and where the sound really came from.
    error: f32,
    is_from_enemy: bool,
}

impl Senses<'_> {
    /// Takes in every pickup that the bot hears, but only the nearest of a tick's shots, steps and
    /// cries. Those of a target who is in sight do not count, since they tell nothing new. In a
    /// brawl, a bot with its eyes on a target has ears only for pickups.
    pub(super) fn hear_sounds(&mut self, target: Option<PlayerId>) {
        let max_range = self.earshot(self.frame_index.max_sound_range);
        let origin = self.origin();
        let is_listening = self.directives.focus.is_none() && self.status.inventory.is_alive();
        let watched = target.filter(|&id| self.memory.is_in_sight(id));
        let is_absorbed = watched.is_some() && self.memory.knows_of_a_brawl();
        let mut nearest = None;
        let mut nearest_distance_squared = f32::INFINITY;
        for index in self
            .frame_index
            .sounds
            .nearest_around(origin, max_range, MAX_SOUNDS_PER_TICK)
        {
            let sound = &self.frame.sounds[index];
            if sound.player == self.id {
                self.hear_own_sound(sound.kind);
                continue;
            }
            let is_pickup = matches!(sound.kind, SoundKind::Pickup(_));
            if is_absorbed && !is_pickup {
                continue;
            }
            let distance_squared = sound.origin.distance_squared(origin);
            let is_nearest =
                distance_squared < nearest_distance_squared && Some(sound.player) != watched;
            let is_heard = is_listening
                && (is_pickup || is_nearest)
                && distance_squared <= self.earshot(sound.kind.range(&self.venue.game)).powi(2);
            if is_heard && is_pickup {
                self.hear_other_player(sound);
            } else if is_heard {
                nearest = Some(sound);
                nearest_distance_squared = distance_squared;
            }
        }
        if let Some(sound) = nearest {
            self.hear_other_player(sound);
        }
    }

    /// Returns how far the bot hears a sound that an attentive person hears from `range`.
    fn earshot(&self, range: f32) -> f32 {
        range * (self.abilities.hearing / limits::MAX_HEARING_DISTANCE)
    }

    fn hear_own_sound(&mut self, kind: SoundKind) {
        if let SoundKind::Pickup(item) = kind {
            self.note_item_taken(item, self.origin(), PICKUP_REACH);
            self.memory.last_pickup_at = Some(self.frame.time);
        }
    }

    fn hear_other_player(&mut self, sound: &Sound) {
        let origin = self.origin();
        let time = self.frame.time;
        let heard = self.locate(sound);

        let game = &self.venue.game;
        let equipment = Equipment::told_by(sound.kind, game);
        let mut is_source_in_sight = false;
        if let Some(source) = likeliest_source(&mut self.memory.contacts, &heard, game, time) {
            is_source_in_sight = source.is_in_sight();
            if !is_source_in_sight {
                source.position = heard.position;
                source.sensed_at = time;
            }
            source.note_equipment(equipment, game);
        } else if heard.is_from_enemy {
            self.memory.stranger.add(equipment);
        }
        if let SoundKind::Pickup(item) = sound.kind {
            self.note_item_taken(
                item,
                heard.position,
                PICKUP_REACH + PICKUP_MARGIN_IN_ERRORS * heard.error,
            );
        }
        if heard.is_from_enemy && !is_source_in_sight {
            self.memory.note_noise(
                Noise {
                    position: heard.position,
                    time,
                    is_hit: false,
                },
                origin,
            );
        }
    }

    /// Adds a random error to a sound's position, which grows with its distance.
    fn locate(&mut self, sound: &Sound) -> HeardSound {
        let error = sound.origin.distance(self.origin()) * limits::HEARING_ERROR_SHARE;
        // This leans a little towards the diagonals, and takes no trigonometry.
        let towards = Vec3::new(
            self.random.plus_or_minus(1.0),
            self.random.plus_or_minus(1.0),
            0.0,
        );
        let error_direction = towards.normalize_or(Vec3::X);
        let error_factor = self.random.between(MIN_ERROR_FACTOR, MAX_ERROR_FACTOR);
        HeardSound {
            position: sound.origin + error_direction * error * error_factor,
            error,
            is_from_enemy: !self.status.is_allied_with(sound.team),
        }
    }

    /// Starts the respawn timer of the pickup of `item` that is nearest to `position`. If that is
    /// the bot's own position, it also forgets any such item that was dropped there.
    fn note_item_taken(&mut self, item: ItemId, position: Vec3, range: f32) {
        let venue = self.venue;
        let distance = |pickup: usize| venue.level.pickups[pickup].origin.distance(position);
        let nearest = venue
            .pickup_grid
            .around(position, range)
            .filter(|&pickup| venue.item_id(pickup) == Some(item) && distance(pickup) < range)
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        if let Some(pickup) = nearest {
            self.memory
                .note_pickup_taken(venue, pickup, self.frame.time);
        }
        if position == self.origin() {
            self.memory.dropped.retain(|dropped| {
                dropped.item != item || dropped.origin.distance(position) > range
            });
        }
    }
}

/// Returns the nearest of the known players who could have got to where a sound came from.
fn likeliest_source<'a>(
    contacts: &'a mut [Contact],
    heard: &HeardSound,
    game: &Game,
    time: f64,
) -> Option<&'a mut Contact> {
    let max_speed = MAX_SPEED_FACTOR * game.movement.speed;
    let margin = SOURCE_MARGIN_IN_ERRORS * heard.error + SOURCE_MARGIN;
    let mut nearest = None;
    let mut nearest_distance_squared = f32::INFINITY;
    for contact in contacts {
        let reach = max_speed * (time - contact.sensed_at) as f32 + margin;
        let distance_squared = contact.position.distance_squared(heard.position);
        let is_likelier = distance_squared < nearest_distance_squared.min(reach * reach);
        if is_likelier && contact.is_enemy == heard.is_from_enemy {
            nearest = Some(contact);
            nearest_distance_squared = distance_squared;
        }
    }
    nearest
}
