//! What a bot feels: bumping into players, taking damage, and its own shots landing.

use fragmind_world::PlayerId;

use super::Senses;
use crate::memory::{Bump, Noise};

const PAIN_FADE_SECONDS: f32 = 0.5;
/// This much damage causes the greatest pain.
const FULL_PAIN_DAMAGE: f32 = 100.0;
/// A hit tells only a direction, so the bot assumes that the attacker is this far away.
const ASSUMED_ATTACKER_DISTANCE: f32 = 400.0;
/// A player who still stands is taken to have at least this much toughness left.
const MIN_TOUGHNESS: f32 = 10.0;

impl Senses<'_> {
    pub(super) fn feel_bumps(&mut self) {
        if let Some(position) = self.status.bumped {
            self.memory.last_bump = Some(Bump {
                position,
                time: self.frame.time,
            });
        }
    }

    /// Lets old pain fade, and adds that of a new hit. A hit also gives the attacker away.
    pub(super) fn feel_damage(&mut self) {
        self.memory.pain = (self.memory.pain - self.frame.dt / PAIN_FADE_SECONDS).max(0.0);
        let Some(hurt) = self.status.hurt else { return };
        self.memory.pain = (self.memory.pain + hurt.damage as f32 / FULL_PAIN_DAMAGE).min(1.0);
        if let Some(direction) = hurt.direction {
            let origin = self.origin();
            let position = origin + direction * ASSUMED_ATTACKER_DISTANCE;
            self.memory.note_noise(
                Noise {
                    position,
                    time: self.frame.time,
                    is_hit: true,
                },
                origin,
            );
        }
    }

    pub(super) fn note_damage_dealt(&mut self, target: PlayerId) {
        if let Some(contact) = self
            .memory
            .contacts
            .iter_mut()
            .find(|contact| contact.id == target)
        {
            contact.toughness =
                (contact.toughness - self.status.damage_dealt as f32).max(MIN_TOUGHNESS);
        }
    }
}
