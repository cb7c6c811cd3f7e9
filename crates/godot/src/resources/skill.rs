//! How a bot plays, as a resource.

use fragmind::{BotOptions, Skill};
use godot::prelude::*;

#[derive(Clone, Copy, Default, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Brain {
    #[default]
    Tactician,
    Omicron,
    Eliminator,
    Grave,
    Musketeer,
    Fortress,
}

/// How well a bot plays, and with which brain.
///
/// A bot reads this when it joins the match.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FragmindSkill {
    /// 0 is easy, 1 normal, 2 hard and 3 expert. Even an expert keeps within a person's reflexes.
    #[export(range = (0.0, 3.0, 0.05))]
    #[init(val = 1.0)]
    level: f32,
    /// The bot's skill follows each opponent's, to keep the fights close, and `level` is not read.
    #[export]
    adapts: bool,
    /// The tactician is fragmind's own brain, and the strongest. The others play like five classic bots.
    #[export]
    brain: Brain,
}

impl FragmindSkill {
    pub fn describe(&self) -> BotOptions {
        let mut options = BotOptions::from(if self.adapts {
            Skill::Auto
        } else {
            Skill::Level(self.level)
        });
        options.brain = match self.brain {
            Brain::Tactician => fragmind::Brain::Tactician,
            Brain::Omicron => fragmind::Brain::Omicron,
            Brain::Eliminator => fragmind::Brain::Eliminator,
            Brain::Grave => fragmind::Brain::Grave,
            Brain::Musketeer => fragmind::Brain::Musketeer,
            Brain::Fortress => fragmind::Brain::Fortress,
        };
        options
    }
}
