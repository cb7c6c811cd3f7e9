//! The only way from the host's frame into a bot's memory, and so the place where fair play is
//! kept. A bot feels and hears in every tick, and looks at a fixed rate.

mod announcements;
mod hearing;
mod movers;
mod touch;
mod vision;

use fragmind_game::Abilities;
use fragmind_support::Random;
use fragmind_world::{PlayerId, Vec3};
use serde::{Deserialize, Serialize};

pub(crate) use self::announcements::{announced_kills, read_clock};
use self::vision::Vision;
use crate::memory::Memory;
use crate::{Frame, FrameIndex, ScriptDirectives, Status, Tuning, Venue};

/// What a bot's senses keep from one tick to the next.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Perception {
    vision: Vision,
}

/// What one bot's senses read and write in one frame.
pub(crate) struct Senses<'a> {
    pub venue: &'a Venue,
    pub frame: &'a Frame<'a>,
    pub frame_index: &'a FrameIndex,
    pub id: PlayerId,
    pub status: &'a Status,
    pub abilities: &'a Abilities,
    pub tuning: &'a Tuning,
    pub directives: &'a ScriptDirectives,
    pub memory: &'a mut Memory,
    pub random: &'a mut Random,
}

impl Perception {
    /// Brings the bot's memory up to date. Any damage that the bot has dealt is put down to
    /// `target`. Without `may_look` it only feels and hears.
    pub fn update(&mut self, mut senses: Senses<'_>, target: Option<PlayerId>, may_look: bool) {
        senses.feel_bumps();
        senses.feel_damage();
        if let Some(target) = target {
            senses.memory.move_contact_to_front(target);
            senses.note_damage_dealt(target);
        }
        senses.hear_sounds(target);
        senses.learn_of_kills();
        senses.learn_of_objectives();
        if !senses.status.inventory.is_alive() {
            return;
        }
        senses.sense_movers();
        if may_look {
            self.vision.update(&mut senses, target);
        }
    }
}

impl Senses<'_> {
    fn origin(&self) -> Vec3 {
        self.status.body.origin
    }
}
