//! The brains. Each decides where to go and whom to fight; senses, aim and steering are the same for all.

mod eliminator;
mod fortress;
mod grave;
#[warn(missing_docs)]
pub mod musketeer;
mod omicron;
mod tactician;

use std::fmt;
use std::str::FromStr;

use fragmind_game::{Abilities, Game, Skill};
use fragmind_support::Random;
use fragmind_support::text;
use fragmind_world::Vec3;

use crate::combat::weapon_rating::WeaponRatings;
use crate::context::Bot;
use crate::objectives::Task;
use crate::{Personality, Tuning, Venue};

pub(crate) trait Brain: Send {
    fn kind(&self) -> BrainKind;
    /// Tells whether the brain does such a task in its own way, and so is not suspended for it.
    fn handles(&self, _: Task) -> bool {
        false
    }

    /// Does what takes too long for a tick, before the bot plays.
    fn prepare(&mut self, _: &Venue) {}

    /// Starts afresh, as on spawning.
    fn restart(&mut self, bot: &mut Bot<'_>, why: &'static str);

    /// Called every tick.
    fn think(&mut self, bot: &mut Bot<'_>);

    /// The name of the behaviour that is running.
    fn behaviour(&self) -> &'static str;

    /// That one, after those that it has suspended.
    fn stack(&self) -> Vec<&'static str> {
        vec![self.behaviour()]
    }

    /// Where it thinks an unseen enemy may be.
    fn guesses(&self) -> Vec<Vec3> {
        Vec::new()
    }
}

/// Which brain a bot has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BrainKind {
    /// fragmind's own, and the strongest.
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
    /// Team Fortress 2's, which plays its class.
    Fortress,
}

impl BrainKind {
    pub const ALL: &[Self] =
        &[Self::Tactician, Self::Omicron, Self::Eliminator, Self::Grave, Self::Musketeer, Self::Fortress];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tactician => "tactician",
            Self::Omicron => "omicron",
            Self::Eliminator => "eliminator",
            Self::Grave => "grave",
            Self::Musketeer => "musketeer",
            Self::Fortress => "fortress",
        }
    }

    /// The game's figures, or the brain's own table if it has one. Either is held to a person's limits.
    pub(crate) fn abilities(self, game: &Game, skill: Skill, tuning: &Tuning, random: &mut Random) -> Abilities {
        let own = match self {
            Self::Grave => grave::abilities(game.abilities(skill), skill, tuning, random),
            Self::Musketeer => musketeer::Difficulty::of(skill).abilities(game.abilities(skill)),
            _ => game.abilities(skill),
        };
        let own = Abilities { reaction: own.reaction * tuning.reaction_factor, ..own };
        if tuning.fair_play { own.within_limits() } else { own }
    }

    pub(crate) fn weapon_ratings(
        self,
        venue: &Venue,
        skill: Skill,
        abilities: Abilities,
        personality: &Personality,
        tuning: &Tuning,
    ) -> WeaponRatings {
        WeaponRatings::new(
            venue,
            (skill, abilities),
            (self == Self::Tactician).then_some(personality),
            (self == Self::Grave).then(grave::weapon_table),
            &tuning.tweaks,
        )
    }

    /// How this brain uses the weapon of a class, a line for each property.
    pub fn describe_weapon(self, venue: &Venue, tuning: &Tuning, class: &str) -> Result<String, String> {
        let (game, skill) = (&venue.game, Skill::EXPERT);
        let weapon = game.weapon_of_class(class).ok_or_else(|| {
            let classes = game.items.iter().filter(|item| item.gives.weapon().is_some()).map(|item| &*item.classname);
            format!("{} has no weapon {class}{}", game.name, text::suggestion(class, classes))
        })?;
        Ok(format!(
            "{}{}",
            text::printable(class),
            self.weapon_ratings(venue, skill, game.abilities(skill), Personality::balanced(), tuning)
                .habit(game, weapon)
                .0
        ))
    }

    pub(crate) fn create(self) -> Box<dyn Brain> {
        match self {
            Self::Tactician => Box::new(tactician::Tactician::default()),
            Self::Omicron => Box::new(omicron::Omicron::default()),
            Self::Eliminator => Box::new(eliminator::Eliminator::default()),
            Self::Fortress => Box::new(fortress::Fortress::default()),
            Self::Grave => Box::new(grave::Grave::default()),
            Self::Musketeer => Box::new(musketeer::Musketeer::default()),
        }
    }
}

impl fmt::Display for BrainKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for BrainKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        text::one_of("brains", name, Self::ALL, Self::name).map_err(String::from)
    }
}
