//! What links cost one bot on top of their usual time, given its health, its keys and what has
//! recently gone wrong.

use fragmind_world::{DeclaredLink, MoverId, Vec3};
use serde::{Deserialize, Serialize};

use super::context::MoveContext;
use crate::graph::Link;
use crate::ids::LinkId;

/// What each recent failure adds to a link's cost, and for how long.
const PENALTY_SECONDS: f32 = 8.0;
const PENALTY_MEMORY_SECONDS: f64 = 15.0;
const MAX_PENALTIES: usize = 8;
/// A detour of this length is worth taking to avoid a deadly fall.
const DEATH_COST_SECONDS: f32 = 60.0;
/// A door that did not open is taken to be locked for this long, unless it is seen open.
const LOCK_MEMORY_SECONDS: f64 = 10.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct LinkCosts {
    /// The newest comes first.
    penalties: [Penalty; MAX_PENALTIES],
    locked_door: Option<LockedDoor>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Penalty {
    link: LinkId,
    /// The link is not to be taken at any cost.
    closes_link: bool,
    expiry_time: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct LockedDoor {
    door: MoverId,
    expiry_time: f64,
}

impl LinkCosts {
    /// Makes a link costly for a while. Penalties on the same link add up.
    pub fn penalise(&mut self, link: LinkId, time: f64) {
        self.add_penalty(link, false, time);
    }

    /// Keeps the bot off a link for a while.
    pub fn close(&mut self, link: LinkId, time: f64) {
        self.add_penalty(link, true, time);
    }

    fn add_penalty(&mut self, link: LinkId, closes_link: bool, time: f64) {
        self.penalties.rotate_right(1);
        self.penalties[0] = Penalty {
            link,
            closes_link,
            expiry_time: time + PENALTY_MEMORY_SECONDS,
        };
    }

    pub fn note_locked_door(&mut self, door: MoverId, time: f64) {
        self.locked_door = Some(LockedDoor {
            door,
            expiry_time: time + LOCK_MEMORY_SECONDS,
        });
    }

    /// Returns the door that recently did not open.
    #[inline]
    pub fn locked_door(&self, time: f64) -> Option<MoverId> {
        self.locked_door
            .filter(|locked| locked.expiry_time > time)
            .map(|locked| locked.door)
    }

    /// Returns the seconds to add to a link's cost, or `None` if the bot cannot take it now.
    #[inline]
    pub fn extra_cost(&self, context: &MoveContext<'_>, id: LinkId, link: &Link) -> Option<f32> {
        if !is_open_to_bot(context, link) || self.is_blocked_by_door(context, link) {
            return None;
        }
        let mut penalty_seconds = 0.0;
        for penalty in &self.penalties {
            if penalty.link == id && penalty.expiry_time > context.time {
                if penalty.closes_link {
                    return None;
                }
                penalty_seconds += PENALTY_SECONDS;
            }
        }
        let health_fraction_lost = link.traversal().map_or(0.0, |traversal| {
            traversal.damage / context.health.max(1) as f32
        });
        let damage_cost = health_fraction_lost.min(1.0).powi(2) * DEATH_COST_SECONDS;
        Some(penalty_seconds + damage_cost + exposure_cost(context, link))
    }

    #[inline]
    fn is_blocked_by_door(&self, context: &MoveContext<'_>, link: &Link) -> bool {
        let nav = context.nav;
        let enters_doorway = |&door: &MoverId| {
            nav.area(link.to).door == Some(door) && nav.area(link.from).door != Some(door)
        };
        let door = link
            .locked_door()
            .or_else(|| self.locked_door(context.time).filter(enters_doorway));
        door.is_some_and(|door| !context.machinery.is_activated(door))
    }
}

/// Returns the cost of being seen by the enemy whom the bot shuns, in the area that a link leads to.
#[inline]
fn exposure_cost(context: &MoveContext<'_>, link: &Link) -> f32 {
    /// A second in the enemy's sight costs this many seconds more.
    const EXPOSURE_FACTOR: f32 = 6.0;

    let Some(watcher) = context.traveller.shunned_watcher else {
        return 0.0;
    };
    let area = context.nav.area(link.to);
    let eye = |origin: Vec3| context.game.movement.eye(origin, false);
    let is_seen = |place: Vec3| {
        context
            .level
            .collision
            .line_of_sight(eye(watcher), eye(place))
    };
    if is_seen(link.end + link.portal_span() / 2.0) || is_seen(area.centre) {
        EXPOSURE_FACTOR * area.typical_seconds_across()
    } else {
        0.0
    }
}

#[inline]
fn is_open_to_bot(context: &MoveContext<'_>, link: &Link) -> bool {
    let traveller = &context.traveller;
    if !traveller.may_enter_traps && context.nav.enters_trap(link.from, link.to) {
        return false;
    }
    if link.is_portal() {
        return true;
    }
    if let Some(declared) = link.declaration() {
        return may_take_declared_link(context, declared);
    }
    link.kind
        .trick()
        .is_none_or(|trick| traveller.can_make(trick))
        && !is_key_unavailable(context, link)
        && !is_fatal(context, link)
}

/// Returns whether a link's fall would kill the bot, unless it has been sent that way.
#[inline]
pub(super) fn is_fatal(context: &MoveContext<'_>, link: &Link) -> bool {
    let damage = link.traversal().map_or(0.0, |traversal| traversal.damage);
    is_fatal_damage(context, damage)
}

/// Returns whether `damage` would kill the bot. A bot that has been sent to its goal accepts that.
#[inline]
pub(super) fn is_fatal_damage(context: &MoveContext<'_>, damage: f32) -> bool {
    damage > 0.0 && damage >= context.health as f32 && !context.traveller.may_enter_traps
}

/// Looks the link up in the level, where a switch shows at once and not only after a rebuild.
pub(super) fn may_take_declared_link(context: &MoveContext<'_>, link: &DeclaredLink) -> bool {
    current_declaration(context, link).is_some_and(|current| {
        current.is_enabled
            && current
                .team
                .is_none_or(|team| Some(team) == context.traveller.team)
    })
}

/// Returns what the level says of a link now, unless it has been moved or removed.
pub(super) fn current_declaration<'a>(
    context: &MoveContext<'a>,
    link: &DeclaredLink,
) -> Option<&'a DeclaredLink> {
    let links = &context.level.declared_links;
    let first = links.partition_point(|other| other.number < link.number);
    links[first..]
        .iter()
        .take_while(|other| other.number == link.number)
        .find(|other| other.start == link.start && other.end == link.end)
}

/// Returns whether a link starts by taking a key that the bot lacks and that will not be there in
/// time.
#[inline]
fn is_key_unavailable(context: &MoveContext<'_>, link: &Link) -> bool {
    let Some(traversal) = link.traversal() else {
        return false;
    };
    traversal.key_pickup().is_some_and(|key| {
        context.body.keys & key.key_bit == 0
            && !context
                .machinery
                .is_ready_within(key.trigger, traversal.max_wait_seconds)
    })
}
