//! What the console can change about bots that are already playing.

use fragmind_world::Team;

use super::weapon_preferences::WeaponTweak;
use crate::musketeer::Thinker;

/// Grave Bot's skills, the botskills, run from 1, the best, to this.
const BOTSKILL_COUNT: usize = 5;

/// Which bots call out to their teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voices {
    None,
    All,
    Musketeers,
}

/// The settings that all the bots of a match share. An array by botskill has botskill 1 first.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    /// Holds every brain's abilities to a person's limits.
    pub fair_play: bool,
    /// This many bots may look round and decide in one tick. With 0, all of them may.
    pub think_budget: usize,
    /// Bots do not fire at anyone.
    pub holds_fire: bool,
    /// Bots see only other bots.
    pub ignores_people: bool,
    /// Bots say in the chat what they start to do, and why.
    pub says_reasons: bool,
    /// Waypoints are added wherever the first player goes.
    pub lays_waypoints: bool,
    /// The chance that the eliminator brain takes the branch in a waypoint's `noise4`.
    pub branch_chance: f32,
    /// The fraction of full speed at which bots walk, by botskill.
    pub speed_factors: [f32; BOTSKILL_COUNT],
    /// Multiplies every bot's reaction time.
    pub reaction_factor: f32,
    /// Overrides the grave brain's shortest reaction time, by botskill.
    pub min_reaction_seconds: [Option<f32>; BOTSKILL_COUNT],
    /// Overrides the grave brain's longest reaction time, by botskill.
    pub max_reaction_seconds: [Option<f32>; BOTSKILL_COUNT],
    /// The fraction of each team that defends, in the order of [`Team::ALL`]. Without one, it
    /// follows the score.
    pub defender_shares: [Option<f32>; Team::ALL.len()],
    /// Changes to how bots use their weapons.
    pub weapon_tweaks: Vec<WeaponTweak>,
    pub voices: Voices,
    /// The thinkers that a host has added to the musketeer brain.
    pub thinkers: Vec<&'static dyn Thinker>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            fair_play: true,
            think_budget: 0,
            holds_fire: false,
            ignores_people: false,
            says_reasons: false,
            lays_waypoints: false,
            branch_chance: 0.5,
            speed_factors: [1.0; BOTSKILL_COUNT],
            reaction_factor: 1.0,
            min_reaction_seconds: [None; BOTSKILL_COUNT],
            max_reaction_seconds: [None; BOTSKILL_COUNT],
            defender_shares: Default::default(),
            weapon_tweaks: Vec::new(),
            voices: Voices::Musketeers,
            thinkers: Vec::new(),
        }
    }
}
