//! Notices that a server's gravity or speed is not what the map was loaded with.

use fragmind_game::MovementProfile;

use super::config::OpenArenaConfig;
use super::player_status;
use super::session::Snapshot;

/// A speed counts once it has lasted this long, since it lags behind a power-up that has run out.
const MIN_STEADY_MS: i32 = 1000;

#[derive(Default)]
pub(super) struct MovementWatch {
    speed: Option<f32>,
    speed_since_ms: i32,
}

impl MovementWatch {
    /// Returns the config with which to load the map again, if that is needed.
    pub fn corrected_config(
        &mut self,
        snapshot: &Snapshot,
        config: &OpenArenaConfig,
        profile: &MovementProfile,
    ) -> Option<OpenArenaConfig> {
        let speed = player_status::usual_speed(&snapshot.player);
        if speed != self.speed {
            self.speed = speed;
            self.speed_since_ms = snapshot.time_ms;
        }
        let is_steady = snapshot.time_ms.saturating_sub(self.speed_since_ms) >= MIN_STEADY_MS;
        let new_speed = speed.filter(|&speed| is_steady && speed != profile.speed);
        let gravity = player_status::gravity(&snapshot.player);
        let new_gravity = gravity.filter(|&gravity| gravity != profile.gravity);
        if new_speed.is_none() && new_gravity.is_none() {
            return None;
        }
        Some(OpenArenaConfig {
            gravity: new_gravity.or(config.gravity),
            speed: new_speed.or(config.speed),
            ..config.clone()
        })
    }
}
