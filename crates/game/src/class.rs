use fragmind_support::text;
use fragmind_world::Team;
use serde::Deserialize;

use crate::{Game, Stealth, WeaponId};

/// An index into [`Game::classes`].
pub type ClassId = u8;

/// A kind of player, in a game that has several.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    #[serde(default)]
    pub also_called: Vec<String>,
    pub health: i32,
    pub speed: f32,
    /// The bit by which a scripted bot ignores it.
    #[serde(default)]
    pub ignore_flag: u32,
    /// It can cloak and disguise itself.
    pub stealth: Option<Stealth>,
    /// Held on spawning, besides those that everyone starts with.
    #[serde(rename = "weapons")]
    pub(crate) weapon_names: Vec<String>,
    #[serde(skip)]
    pub weapons: Vec<WeaponId>,
}

impl Game {
    /// By any of its names, or by its number from 1.
    pub fn class_id(&self, name: &str) -> Result<ClassId, String> {
        let is_named =
            |class: &Class| class.also_called.iter().chain([&class.name]).any(|own| own.eq_ignore_ascii_case(name));
        let by_number =
            name.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).filter(|&id| id < self.classes.len());
        by_number.or(self.classes.iter().position(is_named)).map(|id| id as ClassId).ok_or_else(|| {
            let near = text::suggestion(name, self.classes.iter().map(|class| &*class.name));
            format!("{} has no class `{name}`{near}", self.name)
        })
    }

    pub fn class(&self, id: Option<ClassId>) -> Option<&Class> {
        self.classes.get(usize::from(id?))
    }

    /// The first place in the team's line-up that `teammates` do not cover.
    pub fn next_class(&self, team: Option<Team>, teammates: impl Iterator<Item = ClassId> + Clone) -> Option<ClassId> {
        let places = self.lineups[team.map_or(0, Team::side)].iter().copied().cycle();
        let is_uncovered = |&(at, class): &(usize, ClassId)| {
            places.clone().take(at + 1).filter(|&other| other == class).count()
                > teammates.clone().filter(|&other| other == class).count()
        };
        places.clone().enumerate().find(is_uncovered).map(|(_, class)| class)
    }
}
