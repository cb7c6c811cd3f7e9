//! Shots and blasts that hit buildings.

use fragmind::native::Vec3;
use fragmind_world::PlayerId;

use super::BuildingState;
use crate::simulation::{Blast, Match};

impl Match {
    /// Returns where a line first meets a building of the shooter's enemies. The level's own shots
    /// pass through all buildings.
    pub(crate) fn enemy_building_on_line(
        &self,
        start: Vec3,
        end: Vec3,
        shooter: Option<PlayerId>,
    ) -> Option<Vec3> {
        let team = self.player(shooter?).team;
        let is_hostile = |building: &&BuildingState| {
            building.visible.team != team || (team.is_none() && building.visible.owner != shooter)
        };
        let entries = self
            .buildings
            .iter()
            .filter(is_hostile)
            .filter_map(|building| building.bounds().entry(start, end));
        let nearest_fraction = entries
            .map(|(fraction, _normal)| fraction)
            .reduce(f32::min)?;
        Some(start.lerp(end, nearest_fraction))
    }

    /// Applies a player's blast to the buildings of other teams, or to all if there are no teams.
    pub(crate) fn damage_buildings(&mut self, blast: &Blast, attacker: Option<PlayerId>) {
        let Some(attacker_id) = attacker else { return };
        let team = self.player(attacker_id).team;
        for building in &mut self.buildings {
            let is_friendly = team.is_some() && building.visible.team == team;
            if building.is_invulnerable || is_friendly {
                continue;
            }
            let amount = blast.damage_to(&building.bounds()) as i32;
            building.visible.health -= amount;
            if amount > 0
                && let Some(site) = building.site
            {
                self.signals.push((site, "OnDamaged", attacker));
            }
        }
        self.destroy_buildings(attacker, BuildingState::is_destroyed);
    }
}
