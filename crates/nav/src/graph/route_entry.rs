//! One entry of the route table, which `routing::route_table` fills and follows.

use super::centiseconds::Centiseconds;
use crate::ids::LinkId;

/// How to go on from one area towards one other area.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RouteEntry {
    exit: u16,
    /// The travel time from the start of the exit.
    pub time: Centiseconds,
}

impl RouteEntry {
    const NO_EXIT: u16 = u16::MAX;
    /// A graph needs fewer links than this for their ids to fit an entry.
    pub const LINK_LIMIT: usize = Self::NO_EXIT as usize;
    pub const NO_ROUTE: Self = Self {
        exit: Self::NO_EXIT,
        time: Centiseconds::NO_ROUTE,
    };

    /// Creates an entry. In the area where the route ends, `exit` is `NO_LINK`.
    pub fn new(exit: LinkId, seconds: f32) -> Self {
        Self {
            exit: u16::try_from(exit).unwrap_or(Self::NO_EXIT),
            time: Centiseconds::from_seconds(seconds),
        }
    }

    /// Returns the link to leave by, unless the route ends here or there is none.
    #[inline]
    pub fn exit(self) -> Option<LinkId> {
        (self.exit != Self::NO_EXIT).then_some(LinkId::from(self.exit))
    }
}
