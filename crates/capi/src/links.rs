//! Ladders, lifts and other ways along which a host moves its players.

use fragmind::{Link, LinkId, LinkKind};

use crate::FmStatus;
use crate::bots::team;
use crate::boundary::{FmVec3, Result, choose, out};
use crate::objects::{FmBots, on_bots};
use crate::tagged::{self, impl_tagged};

/// A handle to a link.
pub type FmLinkId = u64;

/// The velocity leads to the shaft, up or down it at climbing speed, and off at the end.
pub const FM_LINK_LADDER: u32 = 0;
/// The velocity leads as on a ladder, at the lift's speed. Hold the bot back until your platform
/// is there.
pub const FM_LINK_LIFT: u32 = 1;
/// The velocity leads straight to the end, over whatever is in between.
pub const FM_LINK_VAULT: u32 = 2;
/// The velocity leads straight to the end.
pub const FM_LINK_ZIP_LINE: u32 = 3;
/// The velocity is zero. Put the bot at the end.
pub const FM_LINK_TELEPORTER: u32 = 4;

const KINDS: &[LinkKind] = &[
    LinkKind::Ladder,
    LinkKind::Lift,
    LinkKind::Vault,
    LinkKind::ZipLine,
    LinkKind::Teleporter,
];

/// A link is a way that bots cannot find from the geometry. A bot walks to one end. From then on its
/// command names the link, and its velocity leads along it, until you report it at the other end.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmLink {
    pub size: u32,
    pub kind: u32,
    /// A player stands at these two places, on the floor, to get on and after getting off.
    pub from: FmVec3,
    pub to: FmVec3,
    /// Routes count the link as this many seconds, from 0.01 to 600. Include the usual wait.
    pub seconds: f32,
    /// Only this team takes the link. With FM_NO_TEAM everybody does.
    pub team: u32,
    /// A ladder or a lift goes straight up and down through this point, if `has_shaft` is set, and
    /// otherwise through its lower end.
    pub shaft: FmVec3,
    pub has_shaft: bool,
    pub is_one_way: bool,
    /// No bot gets on while this is set.
    pub is_disabled: bool,
}

impl_tagged!(FmLink: kind, from, to, seconds, team, shaft, has_shaft, is_one_way, is_disabled);

pub(crate) fn kind_number(kind: LinkKind) -> u32 {
    let index = KINDS.iter().position(|&known| known == kind);
    index.expect("C has a constant for each kind of link") as u32
}

unsafe fn read_link(link: *const FmLink) -> Result<Link> {
    let given = unsafe { tagged::read(link) }?;
    let kind = choose("the link's kind", given.kind, KINDS)?;
    let mut link = Link::new(kind, given.from.into(), given.to.into(), given.seconds);
    link.team = team(given.team)?;
    link.shaft = given.has_shaft.then_some(given.shaft.into());
    link.two_way = !given.is_one_way;
    link.enabled = !given.is_disabled;
    Ok(link)
}

/// Adds a link. Routes lead over it once `fm_is_rebuilding` is false.
///
/// Fails with FM_ERROR_INVALID if a value, the kind or the team is out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_link(
    bots: FmBots,
    link: *const FmLink,
    handle: *mut FmLinkId,
) -> FmStatus {
    on_bots(bots, |bots| {
        let handle = unsafe { out(handle) }?;
        let link = unsafe { read_link(link) }?;
        handle.write(bots.add_link(&link)?.to_bits());
        Ok(())
    })
}

/// Reports the current state of a link. You may call it in each tick.
///
/// Fails with FM_ERROR_STALE if the link has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_link(
    bots: FmBots,
    handle: FmLinkId,
    link: *const FmLink,
) -> FmStatus {
    on_bots(bots, |bots| {
        let link = unsafe { read_link(link) }?;
        bots.set_link(LinkId::from_bits(handle), &link)?;
        Ok(())
    })
}

/// Takes a link away.
///
/// Fails with FM_ERROR_STALE if the link has already been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_remove_link(bots: FmBots, handle: FmLinkId) -> FmStatus {
    on_bots(
        bots,
        |bots| Ok(bots.remove_link(LinkId::from_bits(handle))?),
    )
}
