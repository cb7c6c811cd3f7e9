//! The host's objectives. They are a table of the match, which each frame hands to the bots as it
//! is then.

use serde::{Deserialize, Serialize};

use super::Bots;
use super::roster::PlayerRecord;
use crate::error::within;
use crate::handle::{Handle, Slots};
use crate::{Error, Objective, ObjectiveId, ObjectiveKind, PlayerId, Result, internal};

/// A flag's middle is this far from the origin of a player at its foot.
const FLAG_OFFSET: internal::Vec3 = internal::Vec3::new(0.0, 0.0, -9.0);
const ZONE_RADIUS_METRES: std::ops::RangeInclusive<f32> = 0.1..=500.0;
const WORK_SECONDS: std::ops::RangeInclusive<f32> = 0.0..=600.0;

struct Entry {
    given: Objective,
    /// This is the objective in fragmind's internal units, apart from where its carrier is.
    converted: internal::Objective,
    carrier: Option<PlayerId>,
}

#[derive(Default)]
pub(super) struct ObjectiveTable {
    entries: Slots<ObjectiveId, Entry>,
    next_number: u32,
    /// This is refilled for each frame, so that a tick allocates nothing.
    listed: Vec<internal::Objective>,
}

/// The objectives as the host has described them, each with its number.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedObjectives {
    entries: Slots<ObjectiveId, (u32, Objective)>,
    next_number: u32,
}

impl ObjectiveTable {
    pub fn save(&self) -> SavedObjectives {
        SavedObjectives {
            entries: self
                .entries
                .map(|_, entry| (entry.converted.id, entry.given)),
            next_number: self.next_number,
        }
    }

    /// Lists the objectives for a frame.
    pub fn list(&mut self, players: &Slots<PlayerId, PlayerRecord>) -> &[internal::Objective] {
        self.listed.clear();
        for (_, entry) in self.entries.iter() {
            let objective = self.listed.push_mut(entry.converted.clone());
            if let Some(carrier) = entry.carrier {
                objective.position = players
                    .get(carrier)
                    .ok()
                    .map(|record| record.status.body.origin);
            }
        }
        &self.listed
    }

    pub fn is_carrier(&self, player: PlayerId) -> bool {
        self.entries
            .iter()
            .any(|(_, entry)| entry.carrier == Some(player))
    }
}

impl Bots {
    /// Adds something for the bots that are on a team to play for. Taking it, and scoring, are your
    /// game's business.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a place or the radius is out of range, or a flag or a bomb has no team.
    /// [`Error::Stale`] if the carrier of a flag or a bomb has been removed.
    pub fn add_objective(&mut self, objective: &Objective) -> Result<ObjectiveId> {
        let entry = self.convert_objective(self.objectives.next_number, objective)?;
        let id = self.objectives.entries.insert(entry)?;
        self.objectives.next_number = self.objectives.next_number.wrapping_add(1);
        Ok(id)
    }

    /// Tells the bots how an objective is now. It costs next to nothing, so you may call it, and
    /// move one, in each tick.
    ///
    /// # Errors
    /// [`Error::Stale`] if the objective has been removed, and those of [`Self::add_objective`].
    pub fn set_objective(&mut self, id: ObjectiveId, objective: &Objective) -> Result<()> {
        let number = self.objectives.entries.get(id)?.converted.id;
        *self.objectives.entries.get_mut(id)? = self.convert_objective(number, objective)?;
        Ok(())
    }

    /// Removes an objective. With none left, teams only fight.
    ///
    /// # Errors
    /// [`Error::Stale`] if it has been removed already.
    pub fn remove_objective(&mut self, id: ObjectiveId) -> Result<()> {
        self.objectives.entries.remove(id)?;
        Ok(())
    }

    pub(super) fn restore_objectives(&mut self, saved: &SavedObjectives) -> Result<()> {
        self.objectives.entries = saved
            .entries
            .try_map(|_, (number, given)| self.objective_entry(*number, given))?;
        self.objectives.next_number = saved.next_number;
        Ok(())
    }

    fn convert_objective(&self, number: u32, objective: &Objective) -> Result<Entry> {
        let entry = self.objective_entry(number, objective)?;
        if let Some(carrier) = entry.carrier {
            self.players.get(carrier)?;
        }
        Ok(entry)
    }

    fn objective_entry(&self, number: u32, objective: &Objective) -> Result<Entry> {
        let home = self
            .venue
            .origin("the objective's position", objective.position)?;
        let owner = objective.team.map(crate::Team::to_engine);
        let flag = |state, position| {
            let team = owner.ok_or_else(|| Error::Invalid("a flag must have a team".to_owned()))?;
            let mut flag = internal::Objective::team_flag(number, team, home + FLAG_OFFSET);
            flag.state = state;
            flag.position = position;
            Ok::<_, Error>(flag)
        };
        let side = || {
            owner.ok_or_else(|| Error::Invalid("a bomb or a bomb site must have a team".to_owned()))
        };
        let reach = |radius| {
            self.venue
                .space
                .checked_length("the objective's radius", radius, ZONE_RADIUS_METRES)
        };
        let duration = |seconds| within("the objective's seconds", seconds, WORK_SECONDS);
        let mut carrier = None;
        let converted = match objective.kind {
            ObjectiveKind::Zone(radius) => {
                let radius = self.venue.space.checked_length(
                    "the zone's radius",
                    radius,
                    ZONE_RADIUS_METRES,
                )?;
                let kind = internal::ObjectiveKind::Hold(internal::Hold::new(radius));
                internal::Objective::new(number, "flag", kind, owner, home)
            }
            ObjectiveKind::Flag => flag(internal::ObjectiveState::Home, None)?,
            ObjectiveKind::DroppedFlag(position) => {
                let origin = self.venue.origin("the dropped flag's position", position)?;
                flag(
                    internal::ObjectiveState::Dropped,
                    Some(origin + FLAG_OFFSET),
                )?
            }
            ObjectiveKind::CarriedFlag(player) => {
                carrier = Some(player);
                flag(internal::ObjectiveState::Carried(Some(player.slot())), None)?
            }
            ObjectiveKind::BombSite { radius, seconds } => internal::Objective::bomb_site(
                number,
                side()?,
                home,
                reach(radius)?,
                duration(seconds)?,
            ),
            ObjectiveKind::PlantedBomb { radius, seconds } => internal::Objective::planted_bomb(
                number,
                side()?,
                home,
                reach(radius)?,
                duration(seconds)?,
            ),
            ObjectiveKind::DroppedBomb => {
                let mut bomb = internal::Objective::bomb(number, side()?, home);
                bomb.state = internal::ObjectiveState::Dropped;
                bomb
            }
            ObjectiveKind::CarriedBomb(player) => {
                carrier = Some(player);
                let mut bomb = internal::Objective::bomb(number, side()?, home);
                bomb.state = internal::ObjectiveState::Carried(Some(player.slot()));
                bomb
            }
        };
        Ok(Entry {
            given: *objective,
            converted,
            carrier,
        })
    }
}
