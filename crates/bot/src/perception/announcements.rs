//! What the game announces to every player: the time, deaths, and the state of the objectives.

use fragmind_world::PlayerId;

use super::Senses;
use crate::clock::Clock;
use crate::memory::Equipment;
use crate::{Frame, Kill};

pub(crate) fn read_clock(frame: &Frame<'_>) -> Clock {
    Clock {
        time: frame.time,
        dt: frame.dt,
        shot_delay: frame.shot_delay,
        launch_delay: frame.launch_delay,
        is_intermission: frame.is_intermission,
    }
}

/// Returns the deaths since the last frame, all of which every player is told of.
pub(crate) fn announced_kills<'a>(frame: &Frame<'a>) -> &'a [Kill] {
    frame.kills
}

impl Senses<'_> {
    /// Forgets the players who have died, and records the bot's own kills.
    pub(super) fn learn_of_kills(&mut self) {
        let kills = self.frame.kills;
        if kills.is_empty() {
            return;
        }
        let is_stranger =
            |kill: &Kill| kill.victim != self.id && self.memory.contact(kill.victim).is_none();
        if kills.iter().any(is_stranger) {
            self.memory.stranger = Equipment::default();
        }
        self.memory
            .forget_contacts(|contact| kills.iter().any(|kill| kill.victim == contact.id));
        for kill in kills {
            if kill.killer == Some(self.id) && kill.victim != self.id {
                self.record_own_kill(kill.victim);
            }
        }
    }

    fn record_own_kill(&mut self, victim: PlayerId) {
        let record = &mut self.memory.last_kill;
        record.victim = victim;
        record.is_own_kill = true;
        record.time = self.frame.time;
        record.victim_name.clear();
        if let Some(name) = self.frame.names.get(usize::from(victim)) {
            record.victim_name.push_str(name);
        }
    }

    pub(super) fn learn_of_objectives(&mut self) {
        let is_enemy = |id: PlayerId| {
            self.frame_index
                .player(self.frame, id)
                .is_some_and(|player| !self.status.is_allied_with(player.team))
        };
        self.memory.objectives.hear(self.frame.objectives, is_enemy);
    }
}
