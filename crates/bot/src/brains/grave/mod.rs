//! Grave Bot, for Half-Life. It goes for the nearest thing that it lacks, fires at whomever it meets on the way, and
//! leaves that way for a fight only if its rules of engagement say so.

mod atlas;
mod combat;
mod seek;
mod settings;
#[cfg(test)]
mod tests;

use fragmind_game::{Abilities, Skill};
use fragmind_support::Random;

use self::atlas::Atlas;
use self::combat::{Engage, Flee};
use self::seek::Quest;
use self::settings::BUILT_IN;
use super::Brain;
use crate::behaviours::enum_stack::{Behaviour, Stack, Transition};
use crate::behaviours::item_value::Errand;
use crate::context::Bot;
use crate::settings::weapon_preferences::Tweak;
use crate::{BrainKind, Tuning};

/// Seconds for which an enemy who has left sight is still aimed after.
const ENEMY_MEMORY: f32 = 2.0;
/// Snarks are shot within the first distance, and before any enemy within the second. Mines only from beyond it.
const SNARK_RANGE: [f32; 2] = [1000.0, 256.0];

type Next = Transition<Mood>;

#[derive(Clone, Copy, Debug)]
enum Mood {
    Seek,
    SidePickup(Errand),
    Engage(Engage),
    Flee(Flee),
}

/// What the behaviours keep between them.
#[derive(Debug, Default)]
struct Plans {
    quest: Option<Quest>,
    atlas: Atlas,
    next_review: f64,
    next_look: f64,
    next_long_jump: f64,
}

impl Behaviour for Mood {
    type Shared = Plans;

    fn name(&self) -> &'static str {
        match self {
            Self::Seek => "seek goal",
            Self::SidePickup(_) => "side pickup",
            Self::Engage(_) => "engage",
            Self::Flee(_) => "flee",
        }
    }

    fn context(&self) -> Option<&'static str> {
        match self {
            Self::Seek => Some("clear"),
            Self::SidePickup(_) => None,
            Self::Engage(_) => Some("advance"),
            Self::Flee(_) => Some("retreat"),
        }
    }

    fn think_delay(&self) -> f32 {
        0.05
    }

    fn update(&mut self, bot: &mut Bot<'_>, plans: &mut Plans) -> Next {
        bot.intent.keep_only_target();
        bot.keep_or_find_target(if matches!(self, Self::Engage(_)) { combat::TRACKING_TIME } else { ENEMY_MEMORY });
        bot.aim_at_vermin(SNARK_RANGE[0], SNARK_RANGE[1]);
        match self {
            Self::Seek => combat::meet(bot, plans).unwrap_or_else(|| seek::update(bot, plans)),
            Self::SidePickup(errand) => errand.run(bot).map_or(Next::Continue, Next::Done),
            Self::Engage(engage) => engage.update(bot, plans),
            Self::Flee(flee) => flee.update(bot, plans),
        }
    }
}

#[derive(Default)]
pub(super) struct Grave {
    moods: Stack<Mood>,
    plans: Plans,
}

impl Brain for Grave {
    fn kind(&self) -> BrainKind {
        BrainKind::Grave
    }

    fn restart(&mut self, bot: &mut Bot<'_>, why: &'static str) {
        self.plans.quest = None;
        self.moods.restart(Mood::Seek, why, bot, &mut self.plans);
    }

    fn think(&mut self, bot: &mut Bot<'_>) {
        self.moods.update(bot, &mut self.plans);
    }

    fn behaviour(&self) -> &'static str {
        self.moods.name()
    }

    fn stack(&self) -> Vec<&'static str> {
        self.moods.names()
    }
}

pub(super) fn weapon_table() -> &'static [Tweak] {
    &BUILT_IN.weapons
}

/// `usual` with Grave Bot's own reaction, turn rate and aim.
pub(super) fn abilities(usual: Abilities, skill: Skill, tuning: &Tuning, random: &mut Random) -> Abilities {
    /// Its reaction grows with distance, and is this many times as long at the 512 units of a usual fight.
    const AT_USUAL_DISTANCE: f32 = 2.17;
    let (row, table) = (skill.botskill() - 1, &BUILT_IN.skills[skill.botskill() - 1]);
    let least = tuning.least_reactions[row].unwrap_or(table.reaction[0]);
    let reaction = random.between(least, tuning.most_reactions[row].unwrap_or(table.reaction[1]).max(least));
    Abilities {
        reaction: reaction * AT_USUAL_DISTANCE,
        turn_rate: table.turn_rate,
        aim_error: table.aim_error,
        ..usual
    }
}
