//! Baked navigation as a resource.

use godot::prelude::*;

/// The navigation that a `FragmindLevel` has baked.
///
/// It ships with the game, and spares the level building it at each start. If the scene's collision or
/// the movement has changed since, the level warns and builds afresh.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FragmindNavigation {
    /// These bytes are fragmind's own.
    #[export(storage)]
    pub data: PackedByteArray,
    /// The floor has been explored from these places.
    #[export(storage)]
    pub starting_points: PackedVector3Array,
}
