//! The slots of bots that are not playing, which are used again before new ones are added.

use fragmind::native::Recruit;
use fragmind_world::PlayerId;

#[derive(Debug, Default)]
pub(crate) struct SpareSlots {
    /// A generator or the population manager may take these bots.
    pub spectators: Vec<PlayerId>,
    vacated: Vec<VacatedSlot>,
}

/// The slot of a scripted bot that has left. The next bot of its kind gets it, so that waves of
/// bots do not use up the ids.
#[derive(Debug)]
struct VacatedSlot {
    id: PlayerId,
    last_occupant: Recruit,
}

impl SpareSlots {
    pub fn add_vacated(&mut self, id: PlayerId, last_occupant: Recruit) {
        self.vacated.push(VacatedSlot { id, last_occupant });
    }

    /// Takes the oldest slot that a bot with the same team, spec and requested name has left.
    pub fn take_vacated(&mut self, recruit: &Recruit) -> Option<PlayerId> {
        let is_alike = |other: &Recruit| {
            other.team == recruit.team && other.spec == recruit.spec && other.name == recruit.name
        };
        let index = self
            .vacated
            .iter()
            .position(|slot| is_alike(&slot.last_occupant))?;
        Some(self.vacated.remove(index).id)
    }

    /// Takes the oldest spectator that is not one of `excluded`.
    pub fn take_spectator_except(&mut self, excluded: &[PlayerId]) -> Option<PlayerId> {
        let index = self
            .spectators
            .iter()
            .position(|id| !excluded.contains(id))?;
        Some(self.spectators.remove(index))
    }
}
