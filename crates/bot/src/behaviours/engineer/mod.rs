//! An engineer's sentries and teleporters: building them, using them, and picking one to attack.

mod build_sentry;
mod use_teleporter;

use fragmind_nav::{Goal, Progress};
use fragmind_world::{BuildingKind, Vec3};

pub(crate) use self::build_sentry::BuildSentry;
pub(crate) use self::use_teleporter::{TeleporterSearch, UseTeleporter};
use crate::Building;
use crate::context::{BotContext, Movement};

/// A teleporter is worth taking if it saves this much of the distance.
const MIN_TELEPORTER_SAVING: f32 = 300.0;

impl BotContext<'_> {
    /// Returns the enemy sentry that last attacked the bot, or else the nearest that it knows of.
    pub fn target_sentry(&self) -> Option<Building> {
        let is_enemy_sentry = |building: &&Building| {
            building.kind == BuildingKind::Sentry && building.team != self.status.team
        };
        let rank = |sentry: &&Building| {
            let is_bystander = Some(sentry.id) != self.memory.attacking_sentry;
            let distance = sentry.origin.distance(self.origin()) as u32;
            (is_bystander, distance)
        };
        self.memory
            .buildings
            .iter()
            .filter(is_enemy_sentry)
            .min_by_key(rank)
            .copied()
    }

    /// Returns where [`Self::target_sentry`] stands, if the bot has a clear shot at it.
    pub fn sentry_in_sight(&self) -> Option<Vec3> {
        let sentry = self.target_sentry()?;
        self.has_clear_line_to(sentry.origin)
            .then_some(sentry.origin)
    }
}

/// Walks to within `range` of a place and stands there. Tells whether the bot is there.
fn walk_up_to(bot: &mut BotContext<'_>, place: Vec3, range: f32) -> bool {
    let is_in_range = place.distance(bot.origin()) < range;
    let progress = if is_in_range {
        Progress::Arrived
    } else {
        bot.travel(Goal::Place(place))
    };
    let has_arrived = progress == Progress::Arrived;
    if has_arrived {
        bot.intent.movement = Movement::Stand;
    }
    has_arrived
}
