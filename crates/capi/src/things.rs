//! Items, barriers and objectives.

use fragmind::{Barrier, BarrierId, BarrierState, Item, ItemId, ItemKind, Objective, ObjectiveId, ObjectiveKind};

use crate::FmStatus;
use crate::bots::{FmPlayer, id, team};
use crate::boundary::{FmVec3, Result, choose, out, tagged, tagged_mut};
use crate::level::fill;
use crate::objects::{FmBots, on_bots};

pub type FmItemId = u64;
pub type FmBarrierId = u64;
pub type FmObjectiveId = u64;

pub const FM_ITEM_HEALTH: u32 = 0;
pub const FM_ITEM_ARMOUR: u32 = 1;
pub const FM_ITEM_WEAPON: u32 = 2;
pub const FM_ITEM_AMMO: u32 = 3;
/// Anything else that is always worth having.
pub const FM_ITEM_POWERUP: u32 = 4;

pub const FM_BARRIER_OPEN: u32 = 0;
/// A door that opens for whoever comes or operates it. Routes lead through, but sight does not.
pub const FM_BARRIER_SHUT: u32 = 1;
/// Neither sight nor routes do.
pub const FM_BARRIER_BLOCKED: u32 = 2;

/// It is taken by standing within `radius`.
pub const FM_OBJECTIVE_ZONE: u32 = 0;
/// At its stand.
pub const FM_OBJECTIVE_FLAG: u32 = 1;
pub const FM_OBJECTIVE_CARRIED_FLAG: u32 = 2;
pub const FM_OBJECTIVE_DROPPED_FLAG: u32 = 3;

#[repr(C)]
pub struct FmItem {
    pub size: u32,
    pub kind: u32,
    /// Points or rounds.
    pub amount: i32,
    /// Of a weapon or of rounds.
    pub weapon: u32,
    /// Of the floor under it.
    pub position: FmVec3,
    /// The seconds after which it comes back. With 0 it does not, and is known only to bots that see it.
    pub respawn: f32,
    pub is_away: bool,
}

/// A box that may be in the way. Leave it out of the level's own geometry.
#[repr(C)]
pub struct FmBarrier {
    pub size: u32,
    pub corners: [FmVec3; 2],
    pub state: u32,
}

#[repr(C)]
pub struct FmObjective {
    pub size: u32,
    pub kind: u32,
    /// Of the floor at a zone's middle, or at a flag's stand.
    pub position: FmVec3,
    /// Who holds a zone, or whose flag it is.
    pub team: u32,
    pub radius: f32,
    pub dropped_at: FmVec3,
    pub carrier: FmPlayer,
}

unsafe fn read_item(item: *const FmItem) -> Result<Item> {
    let &FmItem { kind, amount, weapon, position, respawn, is_away, .. } = unsafe { tagged(item) }?;
    let weapon = weapon as usize;
    let kinds = [
        ItemKind::Health(amount),
        ItemKind::Armour(amount),
        ItemKind::Weapon(weapon),
        ItemKind::Ammo(weapon, amount),
        ItemKind::Powerup,
    ];
    let mut item =
        Item::new(choose("the item's kind", kind, &kinds)?, position.into(), (respawn != 0.0).then_some(respawn));
    item.present = !is_away;
    Ok(item)
}

unsafe fn read_barrier(barrier: *const FmBarrier) -> Result<Barrier> {
    let (given, states) =
        (unsafe { tagged(barrier) }?, [BarrierState::Open, BarrierState::Shut, BarrierState::Blocked]);
    Ok(Barrier::new(given.corners.map(Into::into), choose("the barrier's state", given.state, &states)?))
}

unsafe fn read_objective(objective: *const FmObjective) -> Result<Objective> {
    use ObjectiveKind::{CarriedFlag, DroppedFlag, Flag, Zone};
    let given = unsafe { tagged(objective) }?;
    let kinds = [Zone(given.radius), Flag, CarriedFlag(id(given.carrier)), DroppedFlag(given.dropped_at.into())];
    Ok(Objective::new(choose("the objective's kind", given.kind, &kinds)?, given.position.into(), team(given.team)?))
}

/// Adding, moving or removing an item that respawns makes the next tick take some milliseconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_item(bots: FmBots, item: *const FmItem, handle: *mut FmItemId) -> FmStatus {
    on_bots(bots, |bots| unsafe { Ok(_ = out(handle)?.write(bots.add_item(&read_item(item)?)?.to_bits())) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_item(bots: FmBots, handle: FmItemId, item: *const FmItem) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.set_item(ItemId::from_bits(handle), &unsafe { read_item(item) }?)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn fm_remove_item(bots: FmBots, handle: FmItemId) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.remove_item(ItemId::from_bits(handle))?))
}

/// Writes up to `capacity` of the items, with those of a map file, and how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_list_items(
    bots: FmBots,
    list: *mut FmItemId,
    capacity: usize,
    count: *mut usize,
) -> FmStatus {
    on_bots(bots, |bots| unsafe { fill(bots.items().map(|(handle, _)| handle.to_bits()), list, capacity, count) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_item(bots: FmBots, handle: FmItemId, item: *mut FmItem) -> FmStatus {
    on_bots(bots, |bots| {
        let (_, own) = bots.items().find(|(own, _)| own.to_bits() == handle).ok_or(fragmind::Error::Stale("item"))?;
        let (kind, amount, weapon) = match own.kind {
            ItemKind::Health(points) => (FM_ITEM_HEALTH, points, 0),
            ItemKind::Armour(points) => (FM_ITEM_ARMOUR, points, 0),
            ItemKind::Weapon(weapon) => (FM_ITEM_WEAPON, 0, weapon as u32),
            ItemKind::Ammo(weapon, rounds) => (FM_ITEM_AMMO, rounds, weapon as u32),
            _ => (FM_ITEM_POWERUP, 0, 0),
        };
        let (item, respawn) = (unsafe { tagged_mut(item) }?, own.respawn.unwrap_or(0.0));
        *item = FmItem {
            size: item.size,
            kind,
            amount,
            weapon,
            position: own.position.into(),
            respawn,
            is_away: !own.present,
        };
        Ok(())
    })
}

/// A change to the blocked barriers makes the next tick take some milliseconds. Opening and shutting a door does not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_barrier(bots: FmBots, barrier: *const FmBarrier, handle: *mut FmBarrierId) -> FmStatus {
    on_bots(bots, |bots| unsafe { Ok(_ = out(handle)?.write(bots.add_barrier(&read_barrier(barrier)?)?.to_bits())) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_barrier(bots: FmBots, handle: FmBarrierId, barrier: *const FmBarrier) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.set_barrier(BarrierId::from_bits(handle), &unsafe { read_barrier(barrier) }?)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn fm_remove_barrier(bots: FmBots, handle: FmBarrierId) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.remove_barrier(BarrierId::from_bits(handle))?))
}

/// Bots that are on a team play for it. Taking it, and scoring, are your game's business.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_objective(
    bots: FmBots,
    objective: *const FmObjective,
    handle: *mut FmObjectiveId,
) -> FmStatus {
    on_bots(bots, |bots| unsafe {
        Ok(_ = out(handle)?.write(bots.add_objective(&read_objective(objective)?)?.to_bits()))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_objective(
    bots: FmBots,
    handle: FmObjectiveId,
    objective: *const FmObjective,
) -> FmStatus {
    on_bots(
        bots,
        |bots| Ok(bots.set_objective(ObjectiveId::from_bits(handle), &unsafe { read_objective(objective) }?)?),
    )
}

#[unsafe(no_mangle)]
pub extern "C" fn fm_remove_objective(bots: FmBots, handle: FmObjectiveId) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.remove_objective(ObjectiveId::from_bits(handle))?))
}
