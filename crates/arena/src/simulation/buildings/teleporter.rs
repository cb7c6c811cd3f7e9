//! A teleporter's entrance finds its exit, and sends a waiting teammate there.

use fragmind::native::{Building, Vec3};
use fragmind_game::{Buildings, Playfield};
use fragmind_world::{BuildingKind, Level, PlayerId, SiteKind};

use super::BuildingState;
use crate::simulation::{BuildingAction, Event, Match};

/// A passenger must stand this near to the entrance, and almost still.
const MAX_PASSENGER_DISTANCE: f32 = 32.0;
const MAX_PASSENGER_SPEED: f32 = 60.0;

impl Match {
    pub(super) fn update_entrance(
        &mut self,
        playfield: &Playfield,
        rules: &Buildings,
        entrance: &mut BuildingState,
    ) {
        let is_ready = entrance.is_working() && self.time >= entrance.ready_at;
        entrance.visible.leads_to = if is_ready {
            self.find_exit(&playfield.level, entrance)
        } else {
            None
        };
        let Some(exit) = entrance.visible.leads_to else {
            return;
        };
        let Some(passenger) = self.find_passenger(&entrance.visible) else {
            return;
        };
        let Some(destination) = self.free_spot_near(exit + Vec3::Z) else {
            return;
        };

        let body = self.body_mut(passenger);
        body.teleport(destination, body.view.yaw, &playfield.game.movement);
        entrance.ready_at =
            self.time + f64::from(rules.teleporter.interval[entrance.visible.level]);
        entrance.visible.leads_to = None;
        self.log(Event::Building {
            building: entrance.visible,
            action: BuildingAction::Use,
            player: Some(passenger),
        });
    }

    /// Returns the origin of the first working exit that belongs with an entrance.
    fn find_exit(&self, level: &Level, entrance: &BuildingState) -> Option<Vec3> {
        let exit = self.buildings.iter().find(|exit| {
            exit.visible.kind == BuildingKind::Exit
                && exit.visible.team == entrance.visible.team
                && exit.is_working()
                && are_paired(level, entrance, exit)
        })?;
        Some(exit.visible.origin)
    }

    fn find_passenger(&self, entrance: &Building) -> Option<PlayerId> {
        self.player_ids().find(|&id| {
            let body = self.body(id);
            self.is_alive(id)
                && self.player(id).team == entrance.team
                && body.origin.distance(entrance.origin) < MAX_PASSENGER_DISTANCE
                && body.velocity.length() < MAX_PASSENGER_SPEED
        })
    }
}

/// Tells whether two ends belong together. An engineer's entrance leads to their own exit. The
/// map's entrance leads to any of the map's exits, unless one of the two names another partner.
fn are_paired(level: &Level, entrance: &BuildingState, exit: &BuildingState) -> bool {
    match (entrance.site, exit.site) {
        (None, None) => exit.visible.owner == entrance.visible.owner,
        (Some(entrance_site), Some(exit_site)) => {
            let partner = named_partner(level, entrance_site).or(named_partner(level, exit_site));
            partner.is_none_or(|partner| partner == exit_site || partner == entrance_site)
        }
        (None, Some(_)) | (Some(_), None) => false,
    }
}

fn named_partner(level: &Level, site: usize) -> Option<usize> {
    let SiteKind::Building { partner, .. } = level.sites[site].kind else {
        return None;
    };
    partner
}
