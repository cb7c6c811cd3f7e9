//! The table of brains: each one's name, constructor and settings.
//!
//! Code elsewhere asks for a property of a row, and never which brain a bot has.

use crate::saving;
use serde::de::DeserializeOwned;
use std::fmt;
use std::str::FromStr;

use fragmind_game::{Abilities, Game, Skill};
use fragmind_support::Random;
use fragmind_support::text::{self, UnknownName};
use fragmind_world::WaypointLayout;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Brain, eliminator, fortress, grave, musketeer, omicron, tactician};
use crate::combat::weapon_rating::WeaponRatings;
use crate::settings::combat_params::CombatParams;
use crate::{Personality, Tuning, Venue, WeaponTweak};

/// Which brain a bot has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BrainKind {
    /// fragmind's own brain, and the strongest.
    #[default]
    Tactician,
    /// The AI tree of the Omicron bot for Quake.
    Omicron,
    /// The Eliminator bot for Quake, which follows pathways of waypoints.
    Eliminator,
    /// Grave Bot for Half-Life, with its rules of engagement.
    Grave,
    /// The infantry of Battle Grounds.
    Musketeer,
    /// The bot of Team Fortress 2, which plays its class.
    Fortress,
}

impl BrainKind {
    #[inline]
    fn row(self) -> Row {
        match self {
            Self::Tactician => Row {
                has_personality: true,
                listens_to_callouts: true,
                uses_cover: true,
                ..Row::plain::<tactician::Tactician>("tactician")
            },
            Self::Omicron => Row::plain::<omicron::Omicron>("omicron"),
            Self::Eliminator => Row {
                waypoint_layout: Some(WaypointLayout::Pathways),
                ..Row::plain::<eliminator::Eliminator>("eliminator")
            },
            Self::Grave => Row {
                abilities: grave::abilities,
                weapon_table: Some(grave::weapon_table),
                waypoint_layout: Some(WaypointLayout::Graph),
                ..Row::plain::<grave::Grave>("grave")
            },
            Self::Musketeer => Row {
                abilities: |usual, skill, _, _| musketeer::Difficulty::of(skill).abilities(usual),
                uses_voice_by_default: true,
                has_ranks: true,
                waypoint_layout: Some(WaypointLayout::Navpoints),
                ..Row::plain::<musketeer::Musketeer>("musketeer")
            },
            Self::Fortress => Row {
                uses_buildings: true,
                ..Row::plain::<fortress::Fortress>("fortress")
            },
        }
    }
}

struct Row {
    name: &'static str,
    create: fn() -> Box<dyn Brain>,
    restore: fn(&[u8]) -> Option<Box<dyn Brain>>,
    /// This turns the game's abilities for a skill into the brain's own.
    abilities: fn(Abilities, Skill, &Tuning, &mut Random) -> Abilities,
    /// A brain without a table of weapon preferences goes by the damage that it expects.
    weapon_table: Option<fn() -> &'static [WeaponTweak]>,
    has_personality: bool,
    listens_to_callouts: bool,
    uses_cover: bool,
    uses_voice_by_default: bool,
    has_ranks: bool,
    uses_buildings: bool,
    /// Waypoints of this layout were made for the brain.
    waypoint_layout: Option<WaypointLayout>,
}

impl Row {
    /// Returns the row of a brain that has no special settings.
    fn plain<B: Brain + Default + DeserializeOwned + 'static>(name: &'static str) -> Self {
        Self {
            name,
            create: || Box::new(B::default()),
            restore: |bytes| Some(Box::new(saving::decode::<B>(bytes)?)),
            abilities: |usual, _, _, _| usual,
            weapon_table: None,
            has_personality: false,
            listens_to_callouts: false,
            uses_cover: false,
            uses_voice_by_default: false,
            has_ranks: false,
            uses_buildings: false,
            waypoint_layout: None,
        }
    }
}

/// The game has no weapon of the class that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{game} has no weapon {class}{}", text::suggestion(class, known_classes.iter().map(String::as_str)))]
pub struct UnknownWeapon {
    game: String,
    class: String,
    known_classes: Vec<String>,
}

impl UnknownWeapon {
    fn new(game: &Game, class: &str) -> Self {
        let weapon_items = game
            .items
            .iter()
            .filter(|item| item.gives.weapon().is_some());
        Self {
            game: game.name.to_string(),
            class: class.to_owned(),
            known_classes: weapon_items
                .map(|item| item.classname.to_string())
                .collect(),
        }
    }
}

impl BrainKind {
    /// Every brain, in the order of the variants.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns the brain that suits a game, for when the user has named none.
    pub fn default_for(game: &Game) -> Self {
        if game.buildings.is_some() {
            Self::first_with(|row| row.uses_buildings)
        } else {
            Self::default()
        }
    }

    /// Returns the brain that waypoints of this layout were made for.
    pub fn for_waypoints(layout: WaypointLayout) -> Self {
        Self::first_with(|row| row.waypoint_layout == Some(layout))
    }

    fn first_with(has_property: impl Fn(Row) -> bool) -> Self {
        Self::ALL
            .iter()
            .copied()
            .find(|brain| has_property(brain.row()))
            .unwrap_or_default()
    }

    /// Returns the name that commands and settings use.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Tells whether a [`Personality`] changes how the brain plays.
    pub fn has_personality(self) -> bool {
        self.row().has_personality
    }

    /// Tells whether the brain takes in what teammates report of enemies.
    pub fn listens_to_callouts(self) -> bool {
        self.row().listens_to_callouts
    }

    /// Tells whether the brain fights from cover in this venue's game.
    pub(crate) fn uses_cover_in(self, venue: &Venue) -> bool {
        venue.favours_cover && self.row().uses_cover
    }

    /// Tells whether the brain's bots give and answer voice commands unless that is turned off.
    pub fn uses_voice_by_default(self) -> bool {
        self.row().uses_voice_by_default
    }

    /// Tells whether the names of the brain's bots start with a military rank.
    pub fn has_ranks(self) -> bool {
        self.row().has_ranks
    }

    /// Describes how this brain uses the weapon of a class, with a line for each property.
    ///
    /// # Errors
    /// [`UnknownWeapon`] if the game has no weapon of that class.
    pub fn describe_weapon(
        self,
        venue: &Venue,
        tuning: &Tuning,
        class: &str,
    ) -> Result<String, UnknownWeapon> {
        let game = &venue.game;
        let weapon = game
            .weapon_by_classname(class)
            .ok_or_else(|| UnknownWeapon::new(game, class))?;
        let skill = Skill::EXPERT;
        let ratings = self.weapon_ratings(
            venue,
            skill,
            game.abilities(skill),
            Personality::balanced(),
            tuning,
        );
        let preference = ratings.preference(game, weapon);
        Ok(format!("{}{preference}", text::printable(class)))
    }

    pub(crate) fn create(self) -> Box<dyn Brain> {
        (self.row().create)()
    }

    pub(crate) fn restore(self, bytes: &[u8]) -> Option<Box<dyn Brain>> {
        (self.row().restore)(bytes)
    }

    /// Returns the game's abilities for a skill, or the brain's own if it has any. Under fair play
    /// either is held to a person's limits.
    pub(crate) fn abilities(
        self,
        game: &Game,
        skill: Skill,
        tuning: &Tuning,
        random: &mut Random,
    ) -> Abilities {
        let mut abilities = (self.row().abilities)(game.abilities(skill), skill, tuning, random);
        abilities.reaction *= tuning.reaction_factor;
        if tuning.fair_play {
            abilities.within_limits()
        } else {
            abilities
        }
    }

    pub(crate) fn params(self, personality: &Personality, game: &Game) -> CombatParams {
        /// Where magazines are small and reloads dangerous, nobody sprays more widely than this.
        const THRIFTY_SPRAY: f32 = 3.0;

        let mut params = if self.has_personality() {
            personality.params_in(game)
        } else {
            CombatParams::CLASSIC
        };
        if game.favours_cover() {
            params.spray = THRIFTY_SPRAY;
        }
        params
    }

    pub(crate) fn weapon_ratings(
        self,
        venue: &Venue,
        skill: Skill,
        abilities: Abilities,
        personality: &Personality,
        tuning: &Tuning,
    ) -> WeaponRatings {
        let personality = self.has_personality().then_some(personality);
        let weapon_table = self.row().weapon_table.map(|load| load());
        WeaponRatings::new(
            venue,
            skill,
            abilities,
            personality,
            weapon_table,
            &tuning.weapon_tweaks,
        )
    }
}

impl fmt::Display for BrainKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for BrainKind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        text::one_of("brains", name, Self::ALL, Self::name)
    }
}
