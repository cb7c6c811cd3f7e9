//! What a map's script needs of the game that it runs in.

use fragmind_bot::Kill;
use fragmind_game::{ClassId, Skill};
use fragmind_movement::Machinery;
use fragmind_world::{Effect, PlayerId, Team, Vec3};

use crate::{BotSpec, Directed};

/// A player who is on a team or in the fight, as of the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Actor {
    /// Their slot.
    pub id: PlayerId,
    /// In a mode that has teams.
    pub team: Option<Team>,
    /// In a game that has classes.
    pub class: Option<ClassId>,
    /// Of their box.
    pub origin: Vec3,
    /// They are in the world.
    pub is_alive: bool,
    /// They have taken damage in the last tick.
    pub is_hurt: bool,
    /// They hold the trigger.
    pub is_firing: bool,
    /// Leaves room for more fields: a literal ends in `..`.
    #[doc(hidden)]
    pub _more: (),
}

/// A bot that the script asks for. What it leaves open is the game's choice.
#[derive(Clone, Debug, Default)]
pub struct Casting {
    /// The one that it must have.
    pub name: Option<String>,
    /// The one that it must be on.
    pub team: Option<Team>,
    /// It starts among the spectators.
    pub spectates: bool,
    /// The one that it must be of.
    pub class: Option<ClassId>,
    pub(crate) skill: Option<Skill>,
    /// The number of one of the level's spawn points, which `Venue::spawn` finds.
    pub spawn: Option<usize>,
    /// Or else it stays dead.
    pub respawns: bool,
    /// They stand on when it has left.
    pub keeps_buildings: bool,
}

impl Casting {
    /// `usual`, with the skill that the script asks for.
    pub fn spec(&self, usual: BotSpec) -> BotSpec {
        usual.at_skill(self.skill)
    }
}

/// An output of what stands at one of the level's sites, with its activator.
pub type Signal = (usize, &'static str, Option<PlayerId>);

/// What a script has done, for the game's log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Report {
    /// Of one of the level's devices.
    Output {
        /// Its index among them.
        device: usize,
        /// As the map's editor spells it.
        output: &'static str,
    },
    /// At an action point.
    Arrival {
        /// Its slot.
        bot: PlayerId,
        /// The point's.
        site: usize,
    },
    /// Something is wrong with the script.
    Warning(String),
}

/// What a map's script needs of the game that it runs in.
pub trait Stage {
    /// The library's `Bots`.
    type Bots: Directed;
    /// Seconds on the game's clock.
    fn time(&self) -> f64;

    /// How often the level has been reset, and whether a round is being played or about to be.
    fn round(&self) -> (u32, bool);

    /// Everyone who has not left.
    fn actors(&self) -> impl Iterator<Item = Actor>;

    /// Of the last tick.
    fn kills(&self) -> &[Kill];

    /// Takes the oldest.
    fn next_signal(&mut self) -> Option<Signal>;

    /// Of the match.
    fn bots(&mut self) -> &mut Self::Bots;

    /// The level's doors, lifts and triggers, which the script moves.
    fn machinery(&mut self) -> &mut Machinery;

    /// Takes a spectating bot, or else adds one. `None` at the player limit.
    fn cast(&mut self, casting: Casting) -> Option<PlayerId>;

    /// Moves a bot to the spectators.
    fn bench(&mut self, bot: PlayerId);

    /// Takes a bot out of the game.
    fn dismiss(&mut self, bot: PlayerId);

    /// Does to a player what a trigger or an input has asked for. `Venue::set_off` carries out [`Effect::Move`].
    fn affect(&mut self, player: PlayerId, effect: &Effect);

    /// Gives an input, in lower case, to the flag or building at a site.
    fn operate(&mut self, site: usize, input: &str, value: f32);

    /// With a draw if there is no winner.
    fn end_round(&mut self, winner: Option<Team>);

    /// It may be ignored.
    fn report(&mut self, report: Report);
}
