//! A player's size and abilities as a resource.

use fragmind::Movement;
use godot::prelude::*;

/// The size and abilities of a game's players, whose bodies are upright capsules.
///
/// Every jump and step of the navigation is proven with these figures, so bake again after a change.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FragmindMovement {
    /// The capsule has this radius.
    #[export(range = (0.21, 2.0, 0.01, suffix = "m"))]
    #[init(val = 0.4)]
    radius: f32,
    /// A standing player is this tall.
    #[export(range = (0.8, 5.0, 0.01, suffix = "m"))]
    #[init(val = 1.8)]
    height: f32,
    /// A crouching player is this tall. In a game without crouching, give `height` again.
    #[export(range = (0.65, 5.0, 0.01, suffix = "m"))]
    #[init(val = 1.2)]
    crouch_height: f32,
    /// A standing player's eyes are this far above their feet.
    #[export(range = (0.65, 5.0, 0.01, suffix = "m"))]
    #[init(val = 1.65)]
    eye_height: f32,
    /// A player runs this fast.
    #[export(range = (0.5, 40.0, 0.1, suffix = "m/s"))]
    #[init(val = 7.0)]
    speed: f32,
    /// A jump lifts the feet by this much. In a game without jumping, give 0.
    #[export(range = (0.0, 10.0, 0.01, suffix = "m"))]
    #[init(val = 1.1)]
    jump_height: f32,
    /// A player walks up steps of this height. If your controller climbs no steps, give 0.1.
    #[export(range = (0.0, 1.5, 0.01, suffix = "m"))]
    #[init(val = 0.35)]
    step_height: f32,
    /// A player walks up slopes of this angle.
    #[export(range = (1.0, 80.0, 0.1, suffix = "°"))]
    #[init(val = 45.0)]
    max_slope: f32,
    /// A player falls by this.
    #[export(range = (0.5, 200.0, 0.1, suffix = "m/s²"))]
    #[init(val = 20.0)]
    gravity: f32,
    #[export_group(name = "Pace")]
    /// A sprint is this many times `speed`.
    #[export(range = (1.0, 4.0, 0.01))]
    #[init(val = 1.0)]
    sprint_factor: f32,
    /// A crouching player moves at this share of `speed`.
    #[export(range = (0.01, 1.0, 0.01))]
    #[init(val = 0.5)]
    crouch_factor: f32,
    /// A player who looks down the sights moves at this share of `speed`.
    #[export(range = (0.01, 1.0, 0.01))]
    #[init(val = 1.0)]
    aiming_factor: f32,
    /// Footsteps make no sound up to this share of `speed`.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.6)]
    quiet_factor: f32,
}

impl FragmindMovement {
    pub fn apply_to(&self, movement: &mut Movement) {
        movement.radius = self.radius;
        movement.height = self.height;
        movement.crouch_height = self.crouch_height;
        movement.eye_height = self.eye_height;
        movement.speed = self.speed;
        movement.jump_height = self.jump_height;
        movement.step_height = self.step_height;
        movement.max_slope = self.max_slope;
        movement.gravity = self.gravity;
        movement.sprint_factor = self.sprint_factor;
        movement.crouch_factor = self.crouch_factor;
        movement.aiming_factor = self.aiming_factor;
        movement.quiet_factor = self.quiet_factor;
    }
}
