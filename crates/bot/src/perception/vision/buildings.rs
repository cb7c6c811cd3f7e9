//! Seeing sentries and teleporters.

use fragmind_world::Vec3;

use super::eyes::Eyes;
use crate::perception::Senses;
use crate::{Building, ScriptDirectives};

impl Senses<'_> {
    /// Updates the known buildings. The bot always knows its own team's. An enemy sentry that locks
    /// on to it gives itself away, and an enemy building that is gone is missed only once its place
    /// is seen.
    pub(super) fn look_for_buildings(&mut self, eyes: &Eyes<'_>) {
        let standing = self.frame.buildings;
        let own_team = self.status.team;
        let is_heeded = |position: Vec3| {
            self.directives
                .notices(None, ScriptDirectives::IGNORE_SENTRIES, position)
        };
        let is_seen_to_be_gone = |known: &Building| {
            standing.iter().all(|building| building.id != known.id) && eyes.can_see(known.origin)
        };

        // The team's own are dropped here, and those that still stand are added again below.
        self.memory.buildings.retain(|known| {
            known.team != own_team && is_heeded(known.origin) && !is_seen_to_be_gone(known)
        });

        for &building in standing {
            let is_attacking = building.target == Some(self.id);
            let is_sensed = building.team == own_team
                || (is_heeded(building.origin) && (is_attacking || eyes.can_see(building.origin)));
            if !is_sensed {
                continue;
            }
            self.memory
                .buildings
                .retain(|known| known.id != building.id);
            self.memory.buildings.push(building);
            if is_attacking {
                self.memory.attacking_sentry = Some(building.id);
            }
        }
    }
}
