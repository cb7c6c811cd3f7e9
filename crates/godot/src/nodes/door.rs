//! A door, or another box that may be in the way.

use fragmind::{Barrier, BarrierState};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::convert::{to_array, warnings};

#[derive(Clone, Copy, Default, PartialEq, Eq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum State {
    #[default]
    Open,
    Shut,
    Blocked,
}

/// A door, a crate or a force field: a box around this node that may be in the way.
///
/// Put it under the door's body, or the body under it. That body is then left out of the level's geometry.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FragmindDoor {
    /// The box has this size.
    #[export]
    #[init(val = Vector3::new(2.0, 2.5, 0.2))]
    size: Vector3,
    /// This says whether the box is in the way now. Keep it up to date.
    #[export]
    #[init(val = State::Shut)]
    state: State,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for FragmindDoor {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            super::join_level(self.to_gd().upcast());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(&[(
            self.size.x <= 0.0 || self.size.y <= 0.0 || self.size.z <= 0.0,
            "Each part of the size must be above 0.",
        )])
    }
}

#[godot_api]
impl FragmindDoor {
    /// Bots walk and see through the box.
    #[constant]
    const STATE_OPEN: i64 = State::Open as i64;
    /// The door opens for whoever comes near or uses it. Routes lead through it, but sight does not.
    #[constant]
    const STATE_SHUT: i64 = State::Shut as i64;
    /// Bots go round the box, or onto it if it is low enough.
    #[constant]
    const STATE_BLOCKED: i64 = State::Blocked as i64;
}

impl FragmindDoor {
    pub fn describe(&self) -> Barrier {
        let transform = self.base().get_global_transform();
        let half_size = self.size * transform.basis.get_scale().abs() / 2.0;
        let corners = [transform.origin - half_size, transform.origin + half_size];
        let state = match self.state {
            State::Open => BarrierState::Open,
            State::Shut => BarrierState::Shut,
            State::Blocked => BarrierState::Blocked,
        };
        let mut barrier = Barrier::new(corners.map(to_array), state);
        let axes = transform.basis.to_cols();
        if let [Some(x_axis), Some(y_axis), Some(z_axis)] = axes.map(Vector3::try_normalized) {
            let Quaternion { x, y, z, w } =
                Basis::from_cols(x_axis, y_axis, z_axis).get_quaternion();
            barrier.rotation = [x, y, z, w];
        }
        barrier
    }
}
