//! Science and Industry. The director says which scientist, resource or machine is this bot's business.

use fragmind_nav::Progress;
use fragmind_world::{SiteKind, Vec3};

use super::{Assignment, Choice, Mission, NEAR, stand_and_fight};
use crate::bot::{Bot, Movement};
use crate::wants::Prospect;
use crate::{Asset, AssetKind, AssetState};

/// The briefcase is taken in hand at the first distance from a scientist, and swung at the second.
const BRIEFCASE_RANGE: [f32; 2] = [220.0, 64.0];
const SABOTAGE_RANGE: f32 = 400.0;
const ESCORT_RANGE: f32 = 800.0;
const PATROL_RANGE: f32 = 400.0;
/// Round something that has been dropped.
const GUARD_RANGE: f32 = 160.0;
/// The weight that an item must have for each second of the way to it, and the longest such way.
const WEIGHT_PER_SECOND: f32 = 6.0;
const LONGEST_DETOUR: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Steal,
    PickUp,
    Deliver,
    Sabotage,
    Escort,
    Patrol,
    GuardDropped,
}

impl Task {
    pub fn name(self) -> &'static str {
        ["steal", "pick up", "deliver", "break equipment", "escort carrier", "patrol", "guard dropped"][self as usize]
    }

    pub fn choose(bot: &Bot<'_>) -> Option<Choice> {
        let is_dropped = subject(bot).is_some_and(|asset| asset.state == AssetState::Dropped);
        let (task, why) = match bot.mission {
            _ if bot.me.has_flag => (Self::Deliver, "has something for its administrator"),
            Some(Mission::Raid(_)) if is_dropped => (Self::PickUp, "an ally has dropped something"),
            Some(Mission::Raid(_)) if subject(bot)?.kind == AssetKind::Equipment => {
                (Self::Sabotage, "its role is to attack")
            }
            Some(Mission::Raid(_)) => (Self::Steal, "its role is to attack"),
            Some(Mission::Escort(_)) => (Self::Escort, "an ally is carrying something"),
            Some(Mission::Guard(_)) if is_dropped => (Self::GuardDropped, "the enemy has dropped something"),
            Some(Mission::Guard(_) | Mission::Hold(_)) => (Self::Patrol, "its role is to defend"),
            None => return None,
        };
        let is_close = subject(bot).is_some_and(|asset| asset.origin.distance(bot.origin()) < 2.0 * NEAR);
        let can_wait = match task {
            Self::Deliver | Self::PickUp => false,
            Self::Steal | Self::Sabotage => {
                !is_close && bot.enemies_in_sight().any(|enemy| enemy.position.distance(bot.origin()) < 2.0 * NEAR)
            }
            Self::Escort | Self::Patrol | Self::GuardDropped => true,
        };
        Some((super::Task::Industry(task), why, can_wait))
    }
}

/// What the bot's mission is about, or what it carries.
fn subject(bot: &Bot<'_>) -> Option<Asset> {
    let carried_by = |id| bot.memory.assets.iter().find(|asset| asset.state == AssetState::Carried(id));
    let of_mission = || match bot.mission? {
        Mission::Raid(asset) | Mission::Guard(asset) => bot.memory.assets.get(asset),
        Mission::Escort(ally) => carried_by(ally),
        Mission::Hold(_) => None,
    };
    carried_by(bot.id).or_else(of_mission).copied()
}

impl Assignment {
    pub(super) fn work(&mut self, bot: &mut Bot<'_>, task: Task) {
        let gain = |_: &Bot<'_>, prospect: Prospect| {
            (prospect.seconds < LONGEST_DETOUR).then_some(prospect.weight - WEIGHT_PER_SECOND * prospect.seconds)
        };
        if matches!(task, Task::Steal | Task::Sabotage | Task::Patrol) && self.fetches(bot, gain) {
            return;
        }
        match (task, subject(bot), bot.mission) {
            (Task::Patrol, _, Some(Mission::Hold(place))) => self.patrol(bot, place, PATROL_RANGE),
            (_, None, _) => stand_and_fight(bot),
            (Task::Deliver, Some(load), _) => self.head_for_administrator(bot, load),
            (Task::Steal | Task::PickUp, Some(asset), _) => self.steal(bot, asset),
            (Task::Sabotage, Some(asset), _) => self.sabotage(bot, asset),
            // It goes the same way, and does not meet the carrier head on in a passage.
            (Task::Escort, Some(load), _) if load.origin.distance(bot.origin()) < ESCORT_RANGE => {
                self.head_for_administrator(bot, load)
            }

            (Task::Escort, Some(load), _) => _ = self.pursue(bot, load.origin),
            (Task::Patrol, Some(asset), _) => self.patrol(bot, asset.origin, PATROL_RANGE),
            (Task::GuardDropped, Some(asset), _) => self.patrol(bot, asset.origin, GUARD_RANGE),
        }
    }

    fn head_for_administrator(&mut self, bot: &mut Bot<'_>, load: Asset) {
        let desks =
            bot.me.team.into_iter().flat_map(|team| bot.venue.administrators(team, load.kind == AssetKind::Scientist));
        let Some(desk) = desks.min_by_key(|desk| desk.distance(bot.origin()) as u32) else { return };
        let lead = desk.distance(load.origin) - desk.distance(bot.origin());
        if lead > 0.7 * ESCORT_RANGE { stand_and_fight(bot) } else { _ = self.pursue(bot, desk) }
    }

    fn steal(&mut self, bot: &mut Bot<'_>, asset: Asset) {
        let (game, distance) = (&bot.venue.game, asset.origin.distance(bot.origin()));
        self.pursue(bot, asset.origin);
        if (asset.kind, asset.state) == (AssetKind::Scientist, AssetState::InPlace)
            && distance < BRIEFCASE_RANGE[0]
            && bot.has_clear_line_to(asset.origin)
        {
            bot.intent.weapon = bot.me.inventory.usable(game).find(|&weapon| game.weapons[weapon].captures);
            let head = asset.origin + Vec3::Z * game.movement.eye_standing;
            bot.intent.quarry = (distance < BRIEFCASE_RANGE[1]).then_some(head + bot.me.body.view.heading() * 16.0);
            bot.intent.target = None;
        }
    }

    fn sabotage(&mut self, bot: &mut Bot<'_>, asset: Asset) {
        let Some(SiteKind::Equipment { bounds, .. }) = bot.venue.level.sites.get(asset.site).map(|site| &site.kind)
        else {
            return;
        };
        let eye = bot.me.body.eye(&bot.venue.game.movement);
        let spot = bounds.grown(Vec3::splat(-4.0)).nearest(eye);
        let is_in_reach = spot.distance(eye) < SABOTAGE_RANGE && bot.has_clear_line_to(spot.move_towards(eye, 16.0));
        if is_in_reach || self.pursue(bot, asset.origin) == Progress::Arrived {
            (bot.intent.movement, bot.intent.quarry) = (Movement::Stand, bot.intent.target.is_none().then_some(spot));
        }
    }
}
