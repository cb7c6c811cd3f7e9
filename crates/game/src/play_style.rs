//! Deciding from a game's weapons whether its fights are won from cover or by dodging.

use crate::{Game, Weapon};

/// Standing still pays if running makes the spread this many times as wide.
const MIN_SPREAD_FACTOR: f32 = 2.5;
/// A running spread below this many degrees hits well enough anyway.
const MIN_MOVING_SPREAD: f32 = 2.0;
/// A gun that kills within this time leaves no time to dodge.
const MAX_SECONDS_TO_KILL: f32 = 0.6;

impl Game {
    /// Tells whether fights are won from cover and not by dodging. That is so if players spawn with a
    /// gun that misses on the run, or with one that has a magazine and kills in a moment.
    pub fn favours_cover(&self) -> bool {
        if let Some(is_won_from_cover) = self.is_won_from_cover {
            return is_won_from_cover;
        }
        let mut guns = self
            .weapons
            .iter()
            .filter(|weapon| weapon.is_starting_weapon && weapon.is_gun());
        guns.any(|gun| misses_on_the_run(gun) || self.kills_in_a_moment(gun))
    }

    fn kills_in_a_moment(&self, gun: &Weapon) -> bool {
        let shots_to_kill = (self.player.spawn_health as f32 / gun.damage.max(1) as f32).ceil();
        gun.clip_size.is_some() && shots_to_kill * gun.refire_seconds < MAX_SECONDS_TO_KILL
    }
}

fn misses_on_the_run(gun: &Weapon) -> bool {
    let running_spread = gun.spread_when(false, false, 1.0);
    let steady_spread = gun.spread_when(true, false, 0.0);
    running_spread > MIN_MOVING_SPREAD.max(MIN_SPREAD_FACTOR * steady_spread)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_the_built_in_games_only_infantry_favours_cover() {
        for name in Game::built_in_names() {
            assert_eq!(
                Game::load(name).unwrap().favours_cover(),
                name == "infantry",
                "{name}"
            );
        }
    }
}
