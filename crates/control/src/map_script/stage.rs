//! What a map's script needs of the game that it runs in.

use fragmind_bot::Kill;
use fragmind_game::{ClassId, Skill};
use fragmind_movement::Machinery;
use fragmind_team::{BotSpec, HasEngine};
use fragmind_world::{Effect, PlayerId, Team, Vec3};

/// A player who is on a team or in the fight, as of the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Actor {
    /// The player's slot.
    pub id: PlayerId,
    /// The player's team, in a mode that has teams.
    pub team: Option<Team>,
    /// The player's class, in a game that has classes.
    pub class: Option<ClassId>,
    /// The origin of the player's box.
    pub origin: Vec3,
    /// Whether the player is alive and in the world.
    pub is_alive: bool,
    /// Whether the player has taken damage in the last tick.
    pub is_hurt: bool,
    /// Whether the player holds the fire key.
    pub is_firing: bool,
    /// Leaves room for more fields, since a literal must end in `..`.
    #[doc(hidden)]
    pub _more: (),
}

/// Describes a bot that the script asks for. What it leaves open is the game's choice.
#[derive(Clone, Debug, Default)]
pub struct Casting {
    /// The name that the bot must have.
    pub name: Option<String>,
    /// The team that the bot must be on.
    pub team: Option<Team>,
    /// Whether the bot starts among the spectators.
    pub spectates: bool,
    /// The bot joins no team.
    pub is_unassigned: bool,
    /// The class that the bot must play.
    pub class: Option<ClassId>,
    pub(super) skill: Option<Skill>,
    /// The number of the spawn point to start at, which `Venue::spawn` finds.
    pub spawn: Option<usize>,
    /// Whether the bot comes back after it has died.
    pub respawns: bool,
    /// Whether the bot's buildings stay when it has left.
    pub keeps_buildings: bool,
}

impl Casting {
    /// Returns `usual` with the skill that the script asks for, if it asks for one.
    pub fn spec(&self, usual: BotSpec) -> BotSpec {
        usual.with_requested_skill(self.skill)
    }
}

/// An output of a flag or a building: its site in the level, the output's name, and the player who
/// has caused it.
pub type Signal = (usize, &'static str, Option<PlayerId>);

/// Something that a script has done, for the game's log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Report {
    /// An entity has fired an output.
    Output {
        /// The entity's index among the level's logic entities.
        logic_entity: usize,
        /// The output's name, as the map's editor spells it.
        output: &'static str,
    },
    /// A bot has reached an action point.
    Arrival {
        /// The bot's slot.
        bot: PlayerId,
        /// The action point's site in the level.
        site: usize,
    },
    /// Something is wrong with the script.
    Warning(String),
}

/// The game in which a [`Scenario`](crate::Scenario) runs.
pub trait Stage {
    /// This is the library's `Bots`.
    type Bots: HasEngine;

    /// Returns the seconds on the game's clock.
    fn time(&self) -> f64;

    /// Returns how often the level has been reset, and whether a round is being played or about to
    /// be.
    fn round(&self) -> (u32, bool);

    /// Lists every player who has not left.
    fn actors(&self) -> impl Iterator<Item = Actor>;

    /// Returns the kills of the last tick.
    fn kills(&self) -> &[Kill];

    /// Takes the oldest output of a flag or a building that the script has not had yet.
    fn next_signal(&mut self) -> Option<Signal>;

    /// Returns the bots of the match.
    fn bots(&mut self) -> &mut Self::Bots;

    /// Returns the level's doors, lifts and triggers, which the script moves.
    fn machinery(&mut self) -> &mut Machinery;

    /// Brings in a bot, from the spectators if one is there. Returns `None` at the player limit.
    fn cast(&mut self, casting: Casting) -> Option<PlayerId>;

    /// Moves a bot to the spectators.
    fn bench(&mut self, bot: PlayerId);

    /// Takes a bot out of the game.
    fn dismiss(&mut self, bot: PlayerId);

    /// Does to a player what a trigger or an input has asked for. `Venue::set_off` carries out
    /// [`Effect::Move`].
    fn affect(&mut self, player: PlayerId, effect: &Effect);

    /// Gives an input, whose name is in lower case, to the flag or building at a site.
    fn operate(&mut self, site: usize, input: &str, value: f32);

    /// Ends the round, with a draw if there is no winner.
    fn end_round(&mut self, winner: Option<Team>);

    /// Tells what the script has done. The game may ignore it.
    fn report(&mut self, report: Report);
}
