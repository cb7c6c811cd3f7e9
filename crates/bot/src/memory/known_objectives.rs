//! What a bot knows of the objectives: what the game announces to everybody, and what it has seen
//! for itself.

use fragmind_world::{Objective, ObjectiveState, PlayerId, Vec3};
use serde::{Deserialize, Serialize};

/// A bot counts on a carrier being where they were last seen for this long.
const CARRIER_MEMORY_SECONDS: f64 = 3.0;
/// From within this distance a bot can tell that a dropped objective is not where it thought.
const SEARCH_RANGE: f32 = 128.0;

/// The bot's copies of the host's objectives, in the host's order.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct KnownObjectives {
    objectives: Vec<Objective>,
    last_seen_at: Vec<f64>,
}

impl KnownObjectives {
    pub fn all(&self) -> &[Objective] {
        &self.objectives
    }

    /// Takes in what everybody is told. Call it before [`Self::look`].
    pub fn hear(&mut self, told: &[Objective], is_enemy: impl Fn(PlayerId) -> bool) {
        self.follow_list(told);
        for (known, told) in self.objectives.iter_mut().zip(told) {
            let is_with_enemy = match told.state {
                ObjectiveState::Carried(carrier) => carrier.is_none_or(&is_enemy),
                ObjectiveState::Home | ObjectiveState::Dropped | ObjectiveState::Inactive => false,
            };
            let mut state = told.state;
            let mut position = told.position;
            if !is_announced(told) {
                // Its state is taken in by the next look, together with its place.
                state = known.state;
                position = known.position;
            } else if is_with_enemy {
                position = known.position;
            }
            // Most ticks change nothing, and a copy would touch reference counts that all threads
            // share.
            known.state = told.state;
            known.position = told.position;
            if known != told {
                known.clone_from(told);
            }
            known.state = state;
            known.position = position;
        }
    }

    /// Looks for the objectives whose places are not announced.
    pub fn look(
        &mut self,
        told: &[Objective],
        viewer: Vec3,
        time: f64,
        can_sense: impl Fn(Vec3) -> bool,
    ) {
        for ((known, last_seen_at), told) in self
            .objectives
            .iter_mut()
            .zip(&mut self.last_seen_at)
            .zip(told)
        {
            if is_announced(told) {
                continue;
            }
            known.state = told.state;
            if let Some(seen) = told.position.filter(|&place| can_sense(place)) {
                known.position = Some(seen);
                *last_seen_at = time;
                continue;
            }
            // It is dropped near where its carrier was last seen, and stays there until that place
            // is found empty.
            known.position = known.position.filter(|&place| match told.state {
                ObjectiveState::Home | ObjectiveState::Inactive => false,
                ObjectiveState::Carried(_) => time - *last_seen_at < CARRIER_MEMORY_SECONDS,
                ObjectiveState::Dropped => {
                    place.distance(viewer) > SEARCH_RANGE || !can_sense(place)
                }
            });
        }
    }

    /// Adds and drops objectives as the host has, and keeps what is known of the others.
    fn follow_list(&mut self, told: &[Objective]) {
        let id = |objective: &Objective| objective.id;
        if self.objectives.iter().map(id).eq(told.iter().map(id)) {
            return;
        }
        let before = std::mem::take(self);
        for objective in told {
            if let Some(index) = before
                .objectives
                .iter()
                .position(|known| known.id == objective.id)
            {
                self.objectives.push(before.objectives[index].clone());
                self.last_seen_at.push(before.last_seen_at[index]);
            } else {
                self.objectives.push_mut(objective.clone()).position = None;
                self.last_seen_at.push(f64::MIN);
            }
        }
    }
}

fn is_announced(objective: &Objective) -> bool {
    objective.carry().is_none_or(|carry| carry.is_announced)
}
