//! Positions as text, for messages and tables.

use fragmind_world::Vec3;

/// Formats a position as a map editor takes it: three whole numbers with spaces between.
pub(crate) fn coordinates(position: Vec3) -> String {
    format!("{:.0} {:.0} {:.0}", position.x, position.y, position.z)
}
