//! The checked rules of one game, and look-ups in them by name.

use fragmind_support::text;
use fragmind_world::{Level, Team};

use crate::{
    Abilities, Ammo, Buildings, Class, ClassId, Hazards, IndustryRules, Item, ItemEffect, ItemId,
    Mode, MovementProfile, PickupRules, PlayerRules, PowerupRules, Rounds, Skill, SoundRanges,
    Weapon, WeaponId,
};

/// Each line lists item classes of different games that can stand in for each other.
const ITEM_SUBSTITUTES: &str = include_str!("../games/item_substitutes.txt");

/// The contents of a game file. Every index in it has been checked.
#[derive(Clone, Debug)]
pub struct Game {
    pub name: String,
    pub movement: MovementProfile,
    pub player: PlayerRules,
    pub hazards: Hazards,
    pub pickups: PickupRules,
    pub powerups: PowerupRules,
    pub sounds: SoundRanges,
    /// This overrides what [`Self::favours_cover`] would read from the starting weapons.
    pub is_won_from_cover: Option<bool>,
    pub ammo: Vec<Ammo>,
    /// Each secondary fire is an entry of its own, after all the primary ones.
    pub weapons: Vec<Weapon>,
    pub items: Vec<Item>,
    pub classes: Vec<Class>,
    /// Each side fills these classes in order. The index is [`Team::side`].
    pub(crate) lineups: [Vec<ClassId>; 2],
    pub industry: Option<IndustryRules>,
    pub buildings: Option<Buildings>,
    pub rounds: Rounds,
    /// These replace the names "red" and "blue".
    pub(crate) team_names: Option<[String; 2]>,
    /// The rows are for skill 0, 1, 2 and 3.
    pub(crate) skills: [Abilities; 4],
}

/// A game lacks the rules that a mode needs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{game} has no [{mode}] part; leave --game out, or give {mode}")]
pub struct UnsupportedMode {
    game: String,
    mode: Mode,
}

/// A game has no player class of some name or number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{game} has no class `{name}`{}", text::suggestion(name, known.iter().map(String::as_str)))]
pub struct UnknownClass {
    game: String,
    name: String,
    known: Vec<String>,
}

impl Game {
    /// Returns the item with this class name, or else another that can stand in for it.
    pub fn item_id(&self, classname: &str) -> Option<ItemId> {
        self.exact_item_id(classname)
            .or_else(|| self.substitute_item_id(classname))
    }

    fn exact_item_id(&self, classname: &str) -> Option<ItemId> {
        self.items
            .iter()
            .position(|item| item.classname.eq_ignore_ascii_case(classname))
    }

    fn substitute_item_id(&self, classname: &str) -> Option<ItemId> {
        ITEM_SUBSTITUTES
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter(|line| {
                line.split(' ')
                    .any(|listed| listed.eq_ignore_ascii_case(classname))
            })
            .flat_map(|line| line.split(' '))
            .find_map(|substitute| self.exact_item_id(substitute))
    }

    /// Returns what [`Self::item_id`] does, unless the item gives nothing.
    pub fn useful_item_id(&self, classname: &str) -> Option<ItemId> {
        self.item_id(classname)
            .filter(|&item| self.items[item].gives != ItemEffect::Nothing)
    }

    pub fn weapon_id(&self, name: &str) -> Option<WeaponId> {
        self.weapons.iter().position(|weapon| weapon.name == name)
    }

    /// Returns the weapon that a player must hold to use `fire_mode`.
    pub fn primary_weapon(&self, fire_mode: WeaponId) -> WeaponId {
        self.weapons[fire_mode].primary.unwrap_or(fire_mode)
    }

    /// Finds a weapon by its item's class name, such as `weapon_gauss`, or by its own name.
    pub fn weapon_by_classname(&self, classname: &str) -> Option<WeaponId> {
        let given_by_item = self
            .exact_item_id(classname)
            .and_then(|item| self.items[item].gives.weapon());
        let name = classname.strip_prefix("weapon_").unwrap_or(classname);
        given_by_item.or_else(|| {
            self.weapons
                .iter()
                .position(|weapon| weapon.name.eq_ignore_ascii_case(name))
        })
    }

    /// Finds a player class by any of its names, or by its number counted from 1.
    pub fn class_id(&self, name: &str) -> Result<ClassId, UnknownClass> {
        let index = match name.parse::<usize>() {
            Ok(number) if (1..=self.classes.len()).contains(&number) => Some(number - 1),
            _ => self.classes.iter().position(|class| class.is_called(name)),
        };
        index
            .map(|index| index as ClassId)
            .ok_or_else(|| UnknownClass {
                game: self.name.clone(),
                name: name.to_owned(),
                known: self
                    .classes
                    .iter()
                    .map(|class| class.name.clone())
                    .collect(),
            })
    }

    pub fn class(&self, id: Option<ClassId>) -> Option<&Class> {
        self.classes.get(usize::from(id?))
    }

    /// Returns the first class in the team's line-up that `teammates` do not already fill. The
    /// line-up repeats for a team that is larger than it.
    pub fn next_class(
        &self,
        team: Option<Team>,
        teammates: impl Iterator<Item = ClassId> + Clone,
    ) -> Option<ClassId> {
        let lineup = self.lineups[team.map_or(0, Team::side)]
            .iter()
            .copied()
            .cycle();
        for (index, class) in lineup.clone().enumerate() {
            let wanted = lineup
                .clone()
                .take(index + 1)
                .filter(|&other| other == class)
                .count();
            let present = teammates.clone().filter(|&other| other == class).count();
            if wanted > present {
                return Some(class);
            }
        }
        None
    }

    pub fn team_name(&self, team: Team) -> &str {
        let custom_name = self
            .team_names
            .as_ref()
            .and_then(|names| names.get(team.index()));
        custom_name.map_or(team.name(), String::as_str)
    }

    /// Checks that `mode` can be played by this game's rules.
    pub fn check_mode(&self, mode: Mode) -> Result<(), UnsupportedMode> {
        if mode == Mode::Industry && self.industry.is_none() {
            return Err(UnsupportedMode {
                game: self.name.clone(),
                mode,
            });
        }
        Ok(())
    }

    /// Interpolates the game's skill table, and applies the limits of fair play.
    pub fn abilities(&self, skill: Skill) -> Abilities {
        let lower_row = (skill.level() as usize).min(self.skills.len() - 2);
        let fraction = skill.level() - lower_row as f32;
        self.skills[lower_row]
            .lerp(&self.skills[lower_row + 1], fraction)
            .within_limits()
    }

    /// Adapts the game to `level`, which may bring its own gravity and player sizes.
    pub fn adapted_to(mut self, level: &Level) -> Self {
        if let Some([standing, crouching]) = level.collision.player_boxes() {
            self.movement.resize(standing, crouching);
        }
        if !level.collision.sweeps_capsules() {
            self.movement.shape = fragmind_world::BodyShape::Box;
        }
        if let Some(gravity) = level.gravity {
            self.movement.gravity = gravity;
        }
        self
    }
}
