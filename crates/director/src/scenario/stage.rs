//! What a map's script needs of the game that it runs in.

use fragmind_game::{ClassId, Skill};
use fragmind_mind::Kill;
use fragmind_movement::Machinery;
use fragmind_world::{Effect, PlayerId, Team, Vec3};

use crate::Bots;

/// A player who is on a team or in the fight, as of the last tick.
#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub id: PlayerId,
    pub team: Option<Team>,
    pub class: Option<ClassId>,
    pub origin: Vec3,
    pub is_alive: bool,
    pub is_hurt: bool,
    pub is_firing: bool,
}

/// A bot that the script asks for. What it leaves open is the game's choice.
#[derive(Clone, Debug, Default)]
pub struct Casting {
    pub name: Option<String>,
    pub team: Option<Team>,
    pub spectates: bool,
    pub class: Option<ClassId>,
    pub skill: Option<Skill>,
    /// An index into the level's spawn points.
    pub spawn: Option<usize>,
    pub respawns: bool,
    pub keeps_buildings: bool,
}

/// An output of what stands at one of the level's sites, with its activator.
pub type Signal = (usize, &'static str, Option<PlayerId>);

#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// Of one of the level's devices.
    Output {
        device: usize,
        output: &'static str,
    },
    /// At an action point.
    Arrival {
        bot: PlayerId,
        site: usize,
    },
    Warning(String),
}

pub trait Stage {
    fn time(&self) -> f64;

    /// How often the level has been reset, and whether a round is being played or about to be.
    fn round(&self) -> (u32, bool);

    fn actors(&self) -> impl Iterator<Item = Actor>;

    /// Of the last tick.
    fn kills(&self) -> &[Kill];

    fn next_signal(&mut self) -> Option<Signal>;

    fn bots(&mut self) -> &mut Bots;

    fn machinery(&mut self) -> &mut Machinery;

    /// Takes a spectating bot, or else adds one. `None` at the player limit.
    fn cast(&mut self, casting: Casting) -> Option<PlayerId>;

    /// Moves a bot to the spectators.
    fn bench(&mut self, bot: PlayerId);

    fn dismiss(&mut self, bot: PlayerId);

    fn affect(&mut self, player: PlayerId, effect: &Effect);

    /// Gives an input, in lower case, to the flag or building at a site.
    fn operate(&mut self, site: usize, input: &str, value: f32);

    fn end_round(&mut self, winner: Option<Team>);

    fn report(&mut self, report: Report);
}
