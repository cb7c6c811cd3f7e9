//! The upgrades that a team has gained from its finished research projects.

use serde::{Deserialize, Serialize};

use crate::{Game, Project, WeaponId};

/// The sum of a team's finished research projects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Research {
    /// Full health is this many points above the game's usual value.
    pub extra_health: i32,
    /// A player can have at most this much armour.
    pub most_armour: i32,
    /// Players regain this many points of health a second.
    pub regeneration: i32,
    /// Bit `n` is set if weapon `n` has been researched.
    pub weapons: u32,
    /// Each of these weapons lies in a crate of its own. The newest comes first.
    newest_weapons: [Option<u8>; 3],
}

#[doc(hidden)]
impl Research {
    pub fn add(&mut self, game: &Game, project: &Project) {
        self.extra_health += project.health;
        self.most_armour += project.armour;
        self.regeneration += project.regeneration;
        if let Some(weapon) = project
            .weapon
            .as_deref()
            .and_then(|name| game.weapon_id(name))
        {
            self.weapons |= 1 << weapon;
            self.newest_weapons.rotate_right(1);
            self.newest_weapons[0] = Some(weapon as u8);
        }
    }

    /// Returns whether the crate of this rank holds `weapon`. Ranks 1 to 3 each hold one of the
    /// newest weapons, and rank 0 holds all the others.
    pub fn is_in_crate(&self, game: &Game, rank: u8, weapon: WeaponId) -> bool {
        let index = self
            .newest_weapons
            .iter()
            .position(|&newest| newest == Some(weapon as u8));
        let weapon_rank = index.map_or(0, |index| index as u8 + 1);
        weapon_rank == rank && self.allows(game, weapon)
    }

    pub fn allows(&self, game: &Game, weapon: WeaponId) -> bool {
        game.weapons[weapon].is_starting_weapon || self.weapons >> weapon & 1 != 0
    }
}
