//! The economy and research projects of the Science and Industry mode.

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IndustryRules {
    pub starting_cash: f32,
    /// A company earns this much each second.
    pub income: f32,
    pub income_per_scientist: f32,
    pub respawn_cost: f32,
    /// A company that has had no scientist for `hiring_time` seconds hires one at this price.
    pub scientist_cost: f32,
    pub hiring_time: f32,
    /// This multiplies the speed of whoever carries a scientist.
    pub carry_speed: f32,
    /// Whatever has been dropped returns to its place after this many seconds.
    #[serde(rename = "wake_time")]
    pub return_seconds: f32,
    /// With this many scientists at work, a project takes its stated time.
    pub usual_scientists: f32,
    pub projects: Vec<Project>,
}

/// One thing that a company can research.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    pub name: String,
    pub seconds: f32,
    /// The project can start once any one of these is finished.
    #[serde(default, rename = "after")]
    pub prerequisites: Vec<String>,
    /// The project unlocks the weapon of this name.
    pub weapon: Option<String>,
    /// This is added to a player's full health.
    #[serde(default)]
    pub health: i32,
    /// This is added to a player's maximum armour.
    #[serde(default)]
    pub armour: i32,
    /// Players regain this many more points of health a second.
    #[serde(default)]
    pub regeneration: i32,
}
