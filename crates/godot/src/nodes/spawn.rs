//! A spawn point.

use godot::classes::notify::Node3DNotification;
use godot::classes::{IMarker3D, Marker3D};
use godot::prelude::*;

/// A place where players appear. Put it on the floor.
///
/// Bots know only the floor that can be reached from these. A level without any explores from where its
/// players stand when it is baked. Spawning them is left to your game.
#[derive(GodotClass)]
#[class(tool, init, base = Marker3D)]
pub struct FragmindSpawn {
    base: Base<Marker3D>,
}

#[godot_api]
impl IMarker3D for FragmindSpawn {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            super::join_level(self.to_gd().upcast());
        }
    }
}
