//! The indices of cells, areas and links.
//!
//! Large tables mark a missing one with a sentinel, which takes half the memory of an `Option`.

/// The id by which [`Nav::area`](crate::Nav::area) finds an area.
pub type AreaId = u32;
/// The id by which [`Nav::link`](crate::Nav::link) finds a link.
pub type LinkId = u32;
pub(crate) type CellId = u32;

pub(crate) const NO_AREA: AreaId = AreaId::MAX;
pub(crate) const NO_LINK: LinkId = LinkId::MAX;
pub(crate) const NO_CELL: CellId = CellId::MAX;
