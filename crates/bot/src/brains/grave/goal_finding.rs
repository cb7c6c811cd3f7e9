//! Choosing the main goal: the closest health, armour or new weapon, or else ammunition. A bot that
//! lacks nothing wanders.

use fragmind_game::{ItemEffect, WeaponId};
use fragmind_nav::Goal;
use fragmind_world::WaypointId;

use super::main_goal::{MainGoal, Need, is_health_critical};
use super::waypoint_router::{WaypointRouter, goal_at_waypoint, waypoint_graph};
use crate::context::BotContext;

/// A bot goes for an item if it would wait no longer than this for it to respawn.
const MAX_RESPAWN_WAIT_SECONDS: f32 = 1.0;
/// The chance of putting health first is this many percent, and one more for each missing point.
const BASE_HEALTH_FIRST_PERCENT: i32 = 24;
/// The chance that a bot favours one of the thrown weapons for a life.
const FAVOURED_WEAPON_CHANCE: f32 = 0.3;
/// The cost of a route to the favoured weapon is divided by this.
const FAVOURED_WEAPON_COST_DIVISOR: u32 = 20;
const MILLISECONDS_PER_SECOND: f32 = 1000.0;

/// A pickup that could be the goal. The smallest is the best, so the fields are in order of
/// importance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The bot has put health first, and this is something else.
    is_behind_health: bool,
    is_ammo: bool,
    /// This is the length along the waypoints, or without them the travel time in milliseconds.
    route_cost: u32,
    pickup: usize,
    /// The waypoint that refers to the pickup.
    waypoint: Option<WaypointId>,
}

/// Chooses a goal, and plans the route to it if the bot is near the waypoints.
pub(super) fn choose(
    bot: &mut BotContext<'_>,
    router: &mut WaypointRouter,
    favoured_weapon: Option<WeaponId>,
) -> MainGoal {
    let puts_health_first = roll_health_first(bot);
    router.search_from(bot);
    let Some(best) = best_candidate(bot, router, puts_health_first, favoured_weapon) else {
        return choose_wander_goal(bot, router);
    };
    if let Some(waypoint) = best.waypoint {
        router.plan_route_to(waypoint);
    }
    MainGoal::new(
        bot,
        need_met_by(bot, best.pickup),
        Goal::Pickup(best.pickup),
    )
}

/// Tells whether the goal still meets the need that it was chosen for, and nothing is more urgent.
pub(super) fn is_still_wanted(bot: &BotContext<'_>, goal: &MainGoal) -> bool {
    if let Goal::Pickup(pickup) = goal.destination
        && need_met_by(bot, pickup) != goal.need
    {
        return false;
    }
    goal.was_health_critical || !is_health_critical(bot)
}

/// Decides whether the bot goes for health whatever else is closer.
fn roll_health_first(bot: &mut BotContext<'_>) -> bool {
    if is_health_critical(bot) {
        return true;
    }
    let inventory = &bot.status.inventory;
    let missing_health = inventory.full_health(&bot.venue.game) - inventory.health;
    if missing_health <= 0 {
        return false;
    }
    let percent = missing_health + BASE_HEALTH_FIRST_PERCENT;
    bot.random.chance(percent as f32 / 100.0)
}

/// Now and then a bot goes out of its way for a weapon that is thrown, which is seldom the closest.
pub(super) fn roll_favoured_weapon(bot: &mut BotContext<'_>) -> Option<WeaponId> {
    let weapons = &bot.venue.game.weapons;
    let thrown = (0..weapons.len()).filter(|&weapon| weapons[weapon].is_thrown());
    let count = thrown.clone().count();
    if count == 0 {
        return None;
    }
    let favours_one = bot.random.chance(FAVOURED_WEAPON_CHANCE);
    if !favours_one {
        return None;
    }
    let choice = bot.random.below(count);
    thrown.clone().nth(choice)
}

/// Tells whether the goal is to get `weapon`, which the bot lacks.
pub(super) fn is_for_weapon(
    bot: &BotContext<'_>,
    goal: &MainGoal,
    weapon: Option<WeaponId>,
) -> bool {
    let Goal::Pickup(pickup) = goal.destination else {
        return false;
    };
    goal.need == Some(Need::Weapon) && gives_weapon(bot, pickup, weapon)
}

fn gives_weapon(bot: &BotContext<'_>, pickup: usize, weapon: Option<WeaponId>) -> bool {
    weapon.is_some()
        && bot
            .venue
            .item(pickup)
            .is_some_and(|(item, _)| item.gives.weapon() == weapon)
}

fn best_candidate(
    bot: &BotContext<'_>,
    router: &WaypointRouter,
    puts_health_first: bool,
    favoured_weapon: Option<WeaponId>,
) -> Option<Candidate> {
    let candidate = |pickup: usize, route_cost: u32, waypoint: Option<WaypointId>| {
        let need = need_met_by(bot, pickup)?;
        let is_favoured = gives_weapon(bot, pickup, favoured_weapon);
        Some(Candidate {
            is_behind_health: puts_health_first && need != Need::Health,
            is_ammo: need == Need::Ammo,
            route_cost: if is_favoured {
                route_cost / FAVOURED_WEAPON_COST_DIVISOR
            } else {
                route_cost
            },
            pickup,
            waypoint,
        })
    };
    if router.is_on_graph() {
        return router
            .reachable_waypoints()
            .filter_map(|waypoint| {
                candidate(waypoint.pickup?, waypoint.route_length, Some(waypoint.id))
            })
            .min();
    }
    (0..bot.venue.level.pickups.len())
        .filter_map(|pickup| {
            let seconds = bot
                .venue
                .nav
                .seconds_to_pickup(pickup, bot.area()?, bot.origin())?;
            candidate(pickup, (MILLISECONDS_PER_SECOND * seconds) as u32, None)
        })
        .min()
}

/// Chooses a random waypoint, or without waypoints some open floor.
fn choose_wander_goal(bot: &mut BotContext<'_>, router: &mut WaypointRouter) -> MainGoal {
    let index = bot.random.below(router.reachable_waypoints().count());
    let chosen = router.reachable_waypoints().nth(index);
    let destination = if let Some(chosen) = chosen
        && let Some(graph) = waypoint_graph(bot)
    {
        router.plan_route_to(chosen.id);
        goal_at_waypoint(&graph[chosen.id])
    } else {
        Goal::Place(bot.wander_destination())
    };
    MainGoal::new(bot, None, destination)
}

/// Returns what a pickup would do for the bot, if it is of any use and can be had.
fn need_met_by(bot: &BotContext<'_>, pickup: usize) -> Option<Need> {
    bot.pickup_option(pickup, MAX_RESPAWN_WAIT_SECONDS)?;
    let (item, _) = bot.venue.item(pickup)?;
    let inventory = &bot.status.inventory;
    let weapon_or_ammo = |is_held: bool| if is_held { Need::Ammo } else { Need::Weapon };
    Some(match item.gives {
        ItemEffect::Health { .. } => Need::Health,
        ItemEffect::Armour { .. } | ItemEffect::ReplacementArmour { .. } => Need::Armour,
        ItemEffect::Ammo(_) => Need::Ammo,
        ItemEffect::Weapon(weapon) => weapon_or_ammo(inventory.has_weapon(weapon)),
        ItemEffect::Crate(rank) => {
            let mut contents = inventory.crate_contents(&bot.venue.game, rank);
            weapon_or_ammo(contents.all(|(weapon, _)| inventory.has_weapon(weapon)))
        }
        ItemEffect::Powerup(_)
        | ItemEffect::Holdable(_)
        | ItemEffect::LongJump
        | ItemEffect::Nothing => Need::Weapon,
    })
}
