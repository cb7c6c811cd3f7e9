//! What the console can change about bots that are already playing.

use crate::combat::weapon_preferences::Tweak;
use crate::musketeer::Thinker;

/// Which bots call out to their teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voices {
    None,
    All,
    Musketeers,
}

/// Each is explained where the console names it. The arrays go by Grave Bot's skills, from 1 to 5.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub fair_play: bool,
    pub think_budget: usize,
    pub holds_fire: bool,
    pub ignores_people: bool,
    pub says_reasons: bool,
    pub lays_waypoints: bool,
    pub branch_chance: f32,
    pub speeds: [f32; 5],
    pub reaction_factor: f32,
    pub least_reactions: [Option<f32>; 5],
    pub most_reactions: [Option<f32>; 5],
    /// Red's and blue's.
    pub defender_shares: [Option<f32>; fragmind_world::Team::ALL.len()],
    pub tweaks: Vec<Tweak>,
    pub voices: Voices,
    /// Those that a host has added.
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
            speeds: [1.0; 5],
            reaction_factor: 1.0,
            least_reactions: [None; 5],
            most_reactions: [None; 5],
            defender_shares: Default::default(),
            tweaks: Vec::new(),
            voices: Voices::Musketeers,
            thinkers: Vec::new(),
        }
    }
}
