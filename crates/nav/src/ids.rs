//! The indices of cells, areas and links.
//!
//! Large tables mark a missing one with a sentinel, which takes half the memory of an `Option`.

/// An index into [`Nav::areas`](crate::Nav::areas).
pub type AreaId = u32;
/// An index into [`Nav::links`](crate::Nav::links).
pub type LinkId = u32;
pub(crate) type CellId = u32;

pub(crate) const NO_AREA: AreaId = AreaId::MAX;
pub(crate) const NO_LINK: LinkId = LinkId::MAX;
pub(crate) const NO_CELL: CellId = CellId::MAX;
