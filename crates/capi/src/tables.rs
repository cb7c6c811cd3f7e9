//! Items, barriers and objectives.

use fragmind::{
    Barrier, BarrierId, BarrierState, Item, ItemId, ItemKind, Objective, ObjectiveId, ObjectiveKind,
};

use crate::FmStatus;
use crate::bots::{FmPlayer, id, team};
use crate::boundary::{FmRotation, FmVec3, Result, choose, fill, out};
use crate::objects::{FmBots, on_bots};
use crate::tagged::{self, Output, Tagged, impl_tagged};

/// A handle to an item.
pub type FmItemId = u64;
/// A handle to a barrier.
pub type FmBarrierId = u64;
/// A handle to an objective.
pub type FmObjectiveId = u64;

pub const FM_ITEM_HEALTH: u32 = 0;
pub const FM_ITEM_ARMOUR: u32 = 1;
pub const FM_ITEM_WEAPON: u32 = 2;
pub const FM_ITEM_AMMO: u32 = 3;
/// A power-up is any other item that is always worth having.
pub const FM_ITEM_POWERUP: u32 = 4;

/// The barrier is in nobody's way.
pub const FM_BARRIER_OPEN: u32 = 0;
/// The barrier is a door that opens for whoever comes or operates it. Routes lead through, but
/// sight does not.
pub const FM_BARRIER_SHUT: u32 = 1;
/// Neither sight nor routes lead through the barrier. Bots step or jump onto a low one.
pub const FM_BARRIER_BLOCKED: u32 = 2;

/// A zone is taken by standing within its `radius`.
pub const FM_OBJECTIVE_ZONE: u32 = 0;
/// The flag is at its stand.
pub const FM_OBJECTIVE_FLAG: u32 = 1;
/// The flag is with its `carrier`.
pub const FM_OBJECTIVE_CARRIED_FLAG: u32 = 2;
/// The flag lies at `dropped_at`.
pub const FM_OBJECTIVE_DROPPED_FLAG: u32 = 3;
/// The team defends a site. An enemy plants a bomb there by operating for `seconds` within its `radius`.
pub const FM_OBJECTIVE_BOMB_SITE: u32 = 4;
/// The team's bomb is with its `carrier`. Without a bomb, any attacker plants.
pub const FM_OBJECTIVE_CARRIED_BOMB: u32 = 5;
/// The team's bomb lies at `position`.
pub const FM_OBJECTIVE_DROPPED_BOMB: u32 = 6;
/// The team has planted its bomb at `position`. An enemy defuses it by operating for `seconds` within
/// its `radius`. Tell its fuse with `fm_report_time_left`.
pub const FM_OBJECTIVE_PLANTED_BOMB: u32 = 7;

/// An item is something that players pick up.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmItem {
    pub size: u32,
    pub kind: u32,
    /// The item gives this many points or rounds.
    pub amount: i32,
    /// The item gives this weapon, or rounds for it.
    pub weapon: u32,
    /// The item lies on the floor at this position.
    pub position: FmVec3,
    /// The item comes back after this many seconds. With 0 it does not, and is known only to bots
    /// that see it.
    pub respawn: f32,
    pub is_away: bool,
}

impl_tagged!(FmItem: kind, amount, weapon, position, respawn, is_away);

/// A barrier is a box that may be in the way. Leave it out of the level's own geometry.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmBarrier {
    pub size: u32,
    pub corners: [FmVec3; 2],
    pub state: u32,
    /// The box is turned by this about its centre.
    pub rotation: FmRotation,
}

impl_tagged!(FmBarrier: corners, state, rotation);

/// An objective is a zone, a flag, a bomb or a bomb site that teams play for.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmObjective {
    pub size: u32,
    pub kind: u32,
    /// A zone's or a site's middle, a flag's stand or a bomb is on the floor at this position.
    pub position: FmVec3,
    /// This team holds the zone, defends the site, or owns the flag or the bomb.
    pub team: u32,
    pub radius: f32,
    pub dropped_at: FmVec3,
    pub carrier: FmPlayer,
    /// Planting or defusing takes this long.
    pub seconds: f32,
}

impl_tagged!(FmObjective: kind, position, team, radius, dropped_at, carrier, seconds);

unsafe fn read_item(item: *const FmItem) -> Result<Item> {
    let given = unsafe { tagged::read(item) }?;
    let weapon = given.weapon as usize;
    let kinds = [
        ItemKind::Health(given.amount),
        ItemKind::Armour(given.amount),
        ItemKind::Weapon(weapon),
        ItemKind::Ammo(weapon, given.amount),
        ItemKind::Powerup,
    ];
    let kind = choose("the item's kind", given.kind, &kinds)?;
    let respawn = (given.respawn != 0.0).then_some(given.respawn);
    let mut item = Item::new(kind, given.position.into(), respawn);
    item.present = !given.is_away;
    Ok(item)
}

unsafe fn read_barrier(barrier: *const FmBarrier) -> Result<Barrier> {
    let given = unsafe { tagged::read(barrier) }?;
    let states = [
        BarrierState::Open,
        BarrierState::Shut,
        BarrierState::Blocked,
    ];
    let state = choose("the barrier's state", given.state, &states)?;
    let mut barrier = Barrier::new(given.corners.map(Into::into), state);
    barrier.rotation = given.rotation.into();
    Ok(barrier)
}

unsafe fn read_objective(objective: *const FmObjective) -> Result<Objective> {
    use ObjectiveKind::{
        BombSite, CarriedBomb, CarriedFlag, DroppedBomb, DroppedFlag, Flag, PlantedBomb, Zone,
    };
    let given = unsafe { tagged::read(objective) }?;
    let kinds = [
        Zone(given.radius),
        Flag,
        CarriedFlag(id(given.carrier)),
        DroppedFlag(given.dropped_at.into()),
        BombSite {
            radius: given.radius,
            seconds: given.seconds,
        },
        CarriedBomb(id(given.carrier)),
        DroppedBomb,
        PlantedBomb {
            radius: given.radius,
            seconds: given.seconds,
        },
    ];
    let kind = choose("the objective's kind", given.kind, &kinds)?;
    let owner = team(given.team)?;
    Ok(Objective::new(kind, given.position.into(), owner))
}

/// Puts an item into play. Bots know the way to one that respawns once `fm_is_rebuilding` is
/// false.
///
/// Fails with FM_ERROR_INVALID if a value is out of range, or the game has no such weapon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_item(
    bots: FmBots,
    item: *const FmItem,
    handle: *mut FmItemId,
) -> FmStatus {
    on_bots(bots, |bots| {
        let handle = unsafe { out(handle) }?;
        let item = unsafe { read_item(item) }?;
        handle.write(bots.add_item(&item)?.to_bits());
        Ok(())
    })
}

/// Reports the current state of an item. You may call it in each tick.
///
/// Fails with FM_ERROR_STALE if the item has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_item(
    bots: FmBots,
    handle: FmItemId,
    item: *const FmItem,
) -> FmStatus {
    on_bots(bots, |bots| {
        let item = unsafe { read_item(item) }?;
        bots.set_item(ItemId::from_bits(handle), &item)?;
        Ok(())
    })
}

/// Takes an item out of play for good. For one that will come back, set `is_away`.
///
/// Fails with FM_ERROR_STALE if the item has already been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_remove_item(bots: FmBots, handle: FmItemId) -> FmStatus {
    on_bots(
        bots,
        |bots| Ok(bots.remove_item(ItemId::from_bits(handle))?),
    )
}

/// Writes up to `capacity` of the items into `list`, those of a map file too, and how many there
/// are into `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_list_items(
    bots: FmBots,
    list: *mut FmItemId,
    capacity: usize,
    count: *mut usize,
) -> FmStatus {
    on_bots(bots, |bots| unsafe {
        fill(
            bots.items().map(|(handle, _)| handle.to_bits()),
            list,
            capacity,
            count,
        )
    })
}

/// Gives an item as it is now.
///
/// Fails with FM_ERROR_STALE if the item has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_item(bots: FmBots, handle: FmItemId, item: *mut FmItem) -> FmStatus {
    on_bots(bots, |bots| {
        let found = bots
            .items()
            .find(|(item_id, _)| item_id.to_bits() == handle);
        let (_, found) = found.ok_or(fragmind::Error::Stale("item"))?;
        let (kind, amount, weapon) = match found.kind {
            ItemKind::Health(points) => (FM_ITEM_HEALTH, points, 0),
            ItemKind::Armour(points) => (FM_ITEM_ARMOUR, points, 0),
            ItemKind::Weapon(weapon) => (FM_ITEM_WEAPON, 0, weapon as u32),
            ItemKind::Ammo(weapon, rounds) => (FM_ITEM_AMMO, rounds, weapon as u32),
            // The enum is non-exhaustive, and C knows every other kind as a power-up.
            _ => (FM_ITEM_POWERUP, 0, 0),
        };
        let output = unsafe { Output::new(item) }?;
        output.write(FmItem {
            size: FmItem::SIZE,
            kind,
            amount,
            weapon,
            position: found.position.into(),
            respawn: found.respawn.unwrap_or(0.0),
            is_away: !found.present,
        });
        Ok(())
    })
}

/// Puts a barrier into the level. A change to the blocked barriers has the floor around it
/// rebuilt, as `fm_is_rebuilding` tells. Opening and shutting a door does not.
///
/// Fails with FM_ERROR_INVALID if a corner is not a number, or the state is out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_barrier(
    bots: FmBots,
    barrier: *const FmBarrier,
    handle: *mut FmBarrierId,
) -> FmStatus {
    on_bots(bots, |bots| {
        let handle = unsafe { out(handle) }?;
        let barrier = unsafe { read_barrier(barrier) }?;
        handle.write(bots.add_barrier(&barrier)?.to_bits());
        Ok(())
    })
}

/// Reports the current state of a barrier. You may call it in each tick.
///
/// Fails with FM_ERROR_STALE if the barrier has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_barrier(
    bots: FmBots,
    handle: FmBarrierId,
    barrier: *const FmBarrier,
) -> FmStatus {
    on_bots(bots, |bots| {
        let barrier = unsafe { read_barrier(barrier) }?;
        bots.set_barrier(BarrierId::from_bits(handle), &barrier)?;
        Ok(())
    })
}

/// Takes a barrier away.
///
/// Fails with FM_ERROR_STALE if the barrier has already been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_remove_barrier(bots: FmBots, handle: FmBarrierId) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.remove_barrier(BarrierId::from_bits(handle))?)
    })
}

/// Adds an objective, for which the bots that are on a team then play. Your game decides who takes
/// it and what that scores.
///
/// Fails with FM_ERROR_INVALID if a value, the kind or the team is out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_objective(
    bots: FmBots,
    objective: *const FmObjective,
    handle: *mut FmObjectiveId,
) -> FmStatus {
    on_bots(bots, |bots| {
        let handle = unsafe { out(handle) }?;
        let objective = unsafe { read_objective(objective) }?;
        handle.write(bots.add_objective(&objective)?.to_bits());
        Ok(())
    })
}

/// Reports the current state of an objective. You may call it in each tick.
///
/// Fails with FM_ERROR_STALE if the objective has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_objective(
    bots: FmBots,
    handle: FmObjectiveId,
    objective: *const FmObjective,
) -> FmStatus {
    on_bots(bots, |bots| {
        let objective = unsafe { read_objective(objective) }?;
        bots.set_objective(ObjectiveId::from_bits(handle), &objective)?;
        Ok(())
    })
}

/// Takes an objective out of play.
///
/// Fails with FM_ERROR_STALE if the objective has already been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_remove_objective(bots: FmBots, handle: FmObjectiveId) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.remove_objective(ObjectiveId::from_bits(handle))?)
    })
}
