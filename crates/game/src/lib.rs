//! What a game is, as data: how players move, what they shoot and pick up, and how good the bots are.
//!
//! Times are seconds, distances Quake units and angles degrees. This crate is internal to fragmind and has no
//! stable interface; the game files that it reads do.

mod file;
mod inventory;
mod item;
mod movement;
mod random;
mod rules;
mod skill;
mod weapon;

use fragmind_world::Level;

pub use file::{GameError, from_toml};
pub use inventory::{Inventory, MAX_WEAPONS};
pub use item::{Gives, Holdable, Item, ItemId, Powerup};
pub use movement::MovementProfile;
pub use random::Random;
pub use rules::{Burn, Fall, Hazards, Mode, PickupRules, PlayerRules, PowerupRules};
pub use skill::{Abilities, Skill, limits};
pub use weapon::{Ammo, Mine, Projectile, Weapon, WeaponId};

/// A checked game file: every index in it is valid.
#[derive(Clone, Debug)]
pub struct Game {
    pub name: String,
    pub movement: MovementProfile,
    pub player: PlayerRules,
    pub hazards: Hazards,
    pub pickups: PickupRules,
    pub powerups: PowerupRules,
    pub ammo: Vec<Ammo>,
    pub weapons: Vec<Weapon>,
    pub items: Vec<Item>,
    /// For skill 0, 1, 2 and 3.
    skills: [Abilities; 4],
}

impl Game {
    /// The item of this class, or else the one that stands in for it.
    pub fn item_id(&self, classname: &str) -> Option<ItemId> {
        let own = |classname: &str| self.items.iter().position(|item| item.classname.eq_ignore_ascii_case(classname));
        own(classname).or_else(|| {
            let lines = include_str!("../games/kindred.txt").lines().filter(|line| !line.starts_with('#'));
            let kindred = lines.filter(|line| line.split(' ').any(|class| class.eq_ignore_ascii_case(classname)));
            kindred.flat_map(|line| line.split(' ')).find_map(own)
        })
    }

    pub fn weapon_id(&self, name: &str) -> Option<WeaponId> {
        self.weapons.iter().position(|weapon| weapon.name == name)
    }

    /// The game's figures for a skill, within the limits of fair play.
    pub fn abilities(&self, skill: Skill) -> Abilities {
        let lower = (skill.level() as usize).min(2);
        self.skills[lower].blend(&self.skills[lower + 1], skill.level() - lower as f32).within_limits()
    }

    /// The game as it is played on `level`, which may bring its own gravity and player sizes.
    pub fn on(mut self, level: &Level) -> Self {
        if let Some(sizes) = level.collision.player_boxes() {
            self.movement.resize(sizes);
        }
        self.movement.gravity = level.gravity.unwrap_or(self.movement.gravity);
        self
    }
}
