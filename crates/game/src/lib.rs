//! What a game is, as data: how players move, what they shoot and pick up, and how good the bots are.
//!
//! Times are seconds, distances Quake units and angles degrees. This crate is internal to fragmind and has no
//! stable interface; the game files that it reads do.

mod class;
mod file;
mod fortress;
mod industry;
mod inherit;
#[warn(missing_docs)]
mod inventory;
mod item;
mod movement;
mod playfield;
mod rules;
mod skill;
mod weapon;

use fragmind_world::{Level, Team};

pub use class::{Class, ClassId};
pub use file::GameError;
pub use fortress::{Blueprint, Buildings, Rounds, Stealth};
pub use industry::{IndustryRules, Project, Research};
pub use inventory::{Inventory, MAX_WEAPONS};
pub use item::{Gives, Holdable, Item, ItemId, Powerup};
pub use movement::MovementProfile;
pub use playfield::Playfield;
pub use rules::{Burn, Fall, Hazards, Mode, PickupRules, PlayerRules, PowerupRules};
pub use skill::{Abilities, Skill, limits};
pub use weapon::{Ammo, Charge, Hunter, Mine, Projectile, Trip, Weapon, WeaponId};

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
    /// Each secondary fire is an entry of its own, after all the primary ones.
    pub weapons: Vec<Weapon>,
    pub items: Vec<Item>,
    pub classes: Vec<Class>,
    /// The classes that red and blue fill, in order.
    lineups: [Vec<ClassId>; 2],
    pub industry: Option<IndustryRules>,
    pub buildings: Option<Buildings>,
    pub rounds: Rounds,
    /// What red and blue are called.
    teams: Option<[String; 2]>,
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

    /// Like [`Self::item_id`], unless the item has no part in play.
    pub fn useful_item(&self, classname: &str) -> Option<ItemId> {
        self.item_id(classname).filter(|&item| self.items[item].gives != Gives::Nothing)
    }

    pub fn weapon_id(&self, name: &str) -> Option<WeaponId> {
        self.weapons.iter().position(|weapon| weapon.name == name)
    }

    /// The weapon that is held to fire `mode`.
    pub fn holder(&self, mode: WeaponId) -> WeaponId {
        self.weapons[mode].primary.unwrap_or(mode)
    }

    /// The weapon that a class name such as `weapon_gauss`, or its own name, stands for.
    pub fn weapon_of_class(&self, class: &str) -> Option<WeaponId> {
        let name = class.strip_prefix("weapon_").unwrap_or(class);
        let own = self
            .items
            .iter()
            .find(|item| item.classname.eq_ignore_ascii_case(class))
            .and_then(|item| item.gives.weapon());
        own.or_else(|| self.weapons.iter().position(|weapon| weapon.name.eq_ignore_ascii_case(name)))
    }

    pub fn team_name(&self, team: Team) -> &str {
        let own_name = self.teams.as_ref().and_then(|names| names.get(team.index()));
        own_name.map_or(team.name(), String::as_str)
    }

    /// Why `mode` cannot be played by this game's rules, if it cannot.
    pub fn check_mode(&self, mode: Mode) -> Result<(), String> {
        match mode {
            Mode::Industry if self.industry.is_none() => {
                Err(format!("{} has no [industry] part; leave --game out, or give industry", self.name))
            }
            _ => Ok(()),
        }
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
