//! Smoke or foliage.

use fragmind::Concealment;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::convert::to_array;

/// A ball of smoke or foliage around this node, which hides players and stops no bullets.
///
/// It may move and grow. Bots see through it again once it is hidden or freed.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FragmindSmoke {
    /// The ball has this radius.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 3.0)]
    radius: f32,
    /// A player can see this far through it. For smoke, leave it at 0.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
    sight_depth: f32,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for FragmindSmoke {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            super::join_level(self.to_gd().upcast());
        }
    }
}

impl FragmindSmoke {
    pub fn describe(&self) -> Concealment {
        let radius = if self.base().is_visible_in_tree() {
            self.radius
        } else {
            0.0
        };
        Concealment::foliage(
            to_array(self.base().get_global_position()),
            radius,
            self.sight_depth,
        )
    }
}
