//! The standing directions that a map's script gives a bot.

use fragmind_world::{PlayerId, Vec3};
use serde::{Deserialize, Serialize};

/// The only thing that a bot notices.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Focus {
    Player(PlayerId),
    /// The bot notices whatever is within this distance of the place.
    Place(Vec3, f32),
}

/// Settings that a map's script applies to a bot in every behaviour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScriptDirectives {
    /// This and `sentry_hint` are indices into the level's sites.
    pub action_point: Option<usize>,
    pub sentry_hint: Option<usize>,
    pub focus: Option<Focus>,
    /// The flags of the classes that the bot ignores, and those for sentries and for objectives.
    pub ignore_flags: u32,
    pub holds_fire: bool,
    pub never_dodges: bool,
}

impl ScriptDirectives {
    pub(crate) const IGNORE_SENTRIES: u32 = 512;
    pub(crate) const IGNORE_OBJECTIVES: u32 = 1024;

    /// Tells whether the bot notices an enemy at `place`. `player` is `None` for a building, and
    /// `ignore_flag` is the flag by which such an enemy is ignored.
    pub(crate) fn notices(&self, player: Option<PlayerId>, ignore_flag: u32, place: Vec3) -> bool {
        if self.ignore_flags & ignore_flag != 0 {
            return false;
        }
        match self.focus {
            None => true,
            Some(Focus::Player(id)) => player == Some(id),
            Some(Focus::Place(centre, range)) => centre.distance(place) < range,
        }
    }
}
