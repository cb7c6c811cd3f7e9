//! Building, repairing and upgrading a sentry, a dispenser beside it, and a teleporter to it from
//! where the engineer set out.

use fragmind_game::{Buildings, WeaponId};
use fragmind_movement::Special;
use fragmind_nav::Goal;
use fragmind_world::{BuildingKind, SiteKind, Vec3};
use serde::{Deserialize, Serialize};

use super::{MIN_TELEPORTER_SAVING, walk_up_to};
use crate::Building;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// An engineer builds from within the first distance of a plot, and repairs from within the second.
const BUILD_RANGE: f32 = 24.0;
const WRENCH_RANGE: f32 = 64.0;
/// A building within this distance of a plot counts as standing on it.
const PLOT_RADIUS: f32 = 2.0 * WRENCH_RANGE;
const MIN_TELEPORTER_LENGTH: f32 = 3.0 * MIN_TELEPORTER_SAVING;
const DISPENSER_DISTANCE_FROM_SENTRY: f32 = 100.0;
const EXIT_DISTANCE_FROM_SENTRY: f32 = 128.0;
/// A sentry that has had no target for this long is left, unless its hint is sticky.
const MAX_IDLE_SECONDS: f64 = 120.0;
const NOT_AN_ENGINEER: &str = "is no engineer";

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct BuildSentry {
    sentry_place: Vec3,
    /// This is `None` if no teleporter is to be built.
    entrance_place: Option<Vec3>,
    is_sticky: bool,
    last_target_time: f64,
}

/// The place for one building, and the building if it stands.
#[derive(Clone, Copy)]
struct Plot {
    kind: BuildingKind,
    place: Vec3,
    building: Option<Building>,
}

impl<State> Behaviour<State> for BuildSentry {
    fn name(&self) -> &'static str {
        "build sentry"
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let Some(rules) = &bot.venue.game.buildings else {
            return Transition::Done(NOT_AN_ENGINEER);
        };
        let Some(wrench) = bot.wrench() else {
            return Transition::Done(NOT_AN_ENGINEER);
        };
        let sentry = Plot::inspect(bot, BuildingKind::Sentry, self.sentry_place);
        if sentry
            .building
            .is_some_and(|building| building.target.is_some())
        {
            self.last_target_time = bot.time;
        }
        // What is missing or damaged comes first, and then the sentry's upgrades.
        let plot = if sentry.needs_work(rules) {
            sentry
        } else {
            let dispenser = self.dispenser_plot_in_need(bot, rules);
            dispenser
                .or_else(|| self.teleporter_plot_in_need(bot, rules))
                .unwrap_or(sentry)
        };
        match plot.building {
            None => build(bot, plot, rules),
            Some(building) => maintain(bot, building, rules, wrench),
        }

        if bot
            .path_follower
            .progress_to(Goal::Place(plot.place))
            .has_failed()
        {
            Transition::Done("cannot get to the nest")
        } else if !self.is_sticky && bot.time > self.last_target_time + MAX_IDLE_SECONDS {
            Transition::Done("the sentry has had nothing to shoot at")
        } else {
            Transition::Continue
        }
    }
}

impl BuildSentry {
    /// Plans a sentry, and a teleporter to it from where the bot is if that is far enough away.
    pub fn new(bot: &BotContext<'_>, sentry_place: Vec3) -> Self {
        let needs_teleporter = bot.origin().distance(sentry_place) > MIN_TELEPORTER_LENGTH;
        let entrance_place = needs_teleporter.then_some(bot.origin());
        Self {
            sentry_place,
            entrance_place,
            is_sticky: false,
            last_target_time: bot.time,
        }
    }

    /// Plans a sentry, with no teleporter, at one of the level's sites.
    pub fn at_hint(bot: &BotContext<'_>, site_index: usize) -> Self {
        let site = &bot.venue.level.sites[site_index];
        Self {
            sentry_place: site.origin,
            entrance_place: None,
            is_sticky: site.kind == SiteKind::SentryHint { is_sticky: true },
            last_target_time: bot.time,
        }
    }

    /// The dispenser stands to one side, where the engineer can reach both it and the sentry.
    fn dispenser_plot_in_need(&self, bot: &BotContext<'_>, rules: &Buildings) -> Option<Plot> {
        let sides = [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_X].into_iter();
        let mut places = sides.map(|side| {
            bot.venue.nav.walk_towards(
                self.sentry_place,
                self.sentry_place + side * DISPENSER_DISTANCE_FROM_SENTRY,
            )
        });
        let place = places.find(|place| place.distance(self.sentry_place) > WRENCH_RANGE)?;
        Some(Plot::inspect(bot, BuildingKind::Dispenser, place))
            .filter(|plot| plot.needs_work(rules))
    }

    fn teleporter_plot_in_need(&self, bot: &BotContext<'_>, rules: &Buildings) -> Option<Plot> {
        let entrance_place = self.entrance_place?;
        let exit_offset =
            (entrance_place - self.sentry_place).clamp_length_max(EXIT_DISTANCE_FROM_SENTRY);
        let exit_place = bot
            .venue
            .nav
            .walk_towards(self.sentry_place, self.sentry_place + exit_offset);
        let exit = Plot::inspect(bot, BuildingKind::Exit, exit_place);
        let entrance = Plot::inspect(bot, BuildingKind::Entrance, entrance_place);
        [exit, entrance]
            .into_iter()
            .find(|plot| plot.needs_work(rules))
    }
}

impl Plot {
    fn inspect(bot: &BotContext<'_>, kind: BuildingKind, place: Vec3) -> Self {
        let stands_here = |building: &&Building| {
            building.kind == kind
                && building.team == bot.status.team
                && building.origin.distance(place) < PLOT_RADIUS
        };
        let building = bot.memory.buildings.iter().find(stands_here).copied();
        Self {
            kind,
            place,
            building,
        }
    }

    /// An entrance is too far away to be worth repairing.
    fn needs_work(&self, rules: &Buildings) -> bool {
        self.building.is_none_or(|building| {
            self.kind != BuildingKind::Entrance && building.needs_repair(rules)
        })
    }
}

fn build(bot: &mut BotContext<'_>, plot: Plot, rules: &Buildings) {
    let has_arrived = walk_up_to(bot, plot.place, BUILD_RANGE);
    let metal = bot.status.inventory.ammo[rules.metal_ammo];
    if has_arrived && metal >= rules.blueprint(plot.kind).cost {
        bot.decision.special = Some(Special::Build(plot.kind));
    }
}

/// Repairs a building, or upgrades it while there is no enemy to fight.
fn maintain(bot: &mut BotContext<'_>, building: Building, rules: &Buildings, wrench: WeaponId) {
    let has_arrived = walk_up_to(bot, building.origin, WRENCH_RANGE);
    let goes_before_fighting = bot.intent.target.is_none() || building.needs_repair(rules);
    if has_arrived && building.has_use_for_metal(rules) && goes_before_fighting {
        bot.use_tool_on(building.origin, wrench);
    }
}
