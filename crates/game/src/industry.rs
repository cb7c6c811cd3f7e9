//! Science and Industry's economy, and what research has given a company.

use serde::Deserialize;

use crate::{Game, WeaponId};

/// The figures of the `industry` mode.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IndustryRules {
    pub starting_cash: f32,
    /// A second.
    pub income: f32,
    pub income_per_scientist: f32,
    pub respawn_cost: f32,
    /// A company that has had none for `hiring_time` hires one.
    pub scientist_cost: f32,
    pub hiring_time: f32,
    /// Times the speed of whoever carries a scientist.
    pub carry_speed: f32,
    /// Seconds until what has been dropped goes back to its place.
    pub wake_time: f32,
    /// With this many scientists at work a project takes its stated time.
    pub usual_scientists: f32,
    pub projects: Vec<Project>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    pub name: String,
    pub seconds: f32,
    /// It can start once any of these is finished.
    #[serde(default)]
    pub after: Vec<String>,
    pub weapon: Option<String>,
    /// Added to the most that a player can have.
    #[serde(default)]
    pub health: i32,
    #[serde(default)]
    pub armour: i32,
    /// Points of health a second.
    #[serde(default)]
    pub regeneration: i32,
}

/// What a company's finished projects add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[warn(missing_docs)]
pub struct Research {
    /// Points above the usual full health.
    pub extra_health: i32,
    /// That a player can have.
    pub most_armour: i32,
    /// Points of health a second.
    pub regeneration: i32,
    /// One bit for each [`WeaponId`].
    pub weapons: u32,
    /// Newest first. These lie in crates of their own.
    newest: [Option<u8>; 3],
}

#[doc(hidden)]
impl Research {
    pub fn add(&mut self, game: &Game, project: &Project) {
        self.extra_health += project.health;
        self.most_armour += project.armour;
        self.regeneration += project.regeneration;
        if let Some(weapon) = project.weapon.as_deref().and_then(|name| game.weapon_id(name)) {
            self.weapons |= 1 << weapon;
            self.newest.rotate_right(1);
            self.newest[0] = Some(weapon as u8);
        }
    }

    /// Whether the crate with this rank holds `weapon`: 1 to 3 for the newest, and 0 for all the others.
    pub fn is_in_crate(&self, game: &Game, rank: u8, weapon: WeaponId) -> bool {
        let own_rank = self.newest.iter().position(|&newest| newest == Some(weapon as u8)).map_or(0, |at| at as u8 + 1);
        own_rank == rank && self.allows(game, weapon)
    }

    pub fn allows(&self, game: &Game, weapon: WeaponId) -> bool {
        game.weapons[weapon].start || self.weapons >> weapon & 1 != 0
    }
}
