//! What bots and people have in common: their body, their properties and their reports.

use fragmind::{PlayerState, Team};
use godot::classes::{
    BoxShape3D, CapsuleShape3D, CharacterBody3D, CollisionShape3D, CylinderShape3D, Shape3D,
    SphereShape3D,
};
use godot::prelude::*;

use crate::convert::warnings;

/// Reports beyond this many are dropped, so that they do not pile up while there is no match.
pub(super) const MAX_WAITING_REPORTS: usize = 256;

/// Something that has happened to a player since the last physics frame.
pub enum Report {
    Shot {
        weapon: usize,
    },
    Damage {
        attacker: Option<InstanceId>,
        damage: i32,
    },
    Pickup {
        item: InstanceId,
    },
    Rounds {
        weapon: usize,
        rounds: Option<i32>,
    },
}

/// What a level takes from a player's node in each physics frame.
pub struct PlayerUpdate {
    pub team: Option<Team>,
    pub state: PlayerState,
    pub reports: Vec<Report>,
}

/// Defines a player's class: the properties and methods of all players, and then its own. The classes
/// cannot inherit these, since Godot lets no extension class derive from another.
macro_rules! player_class {
    (
        $(#[doc = $doc:tt])*
        pub struct $name:ident { $($fields:tt)* }
        impl { $($methods:tt)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(tool, init, base = Node3D)]
        pub struct $name {
            /// Players without a team are everybody's enemies. Red is 1, blue 2, and so on up to 8.
            #[export]
            team: $crate::convert::Team,
            /// Keep this up to date. At 0 or less the player is dead, and above that they have respawned.
            #[export(range = (0.0, 200.0, or_greater))]
            #[init(val = 100)]
            health: i32,
            /// Bots count on armour taking two thirds of any damage.
            #[export(range = (0.0, 200.0, or_greater))]
            armour: i32,
            /// The player is this hard to make out: from 0, which is plain to see, to 1, which is not at all.
            #[export(range = (0.0, 1.0, 0.01))]
            camouflage: f32,
            /// The player holds the weapon with this number. With -1, a bot has whichever it asks for.
            #[var]
            #[init(val = -1)]
            weapon: i32,
            /// That weapon has this many rounds in its magazine. With -1, bots never reload.
            #[var]
            #[init(val = -1)]
            magazine: i32,
            /// That weapon can fire again after this many seconds.
            #[var]
            cooldown: f32,
            /// The player is reloading.
            #[var]
            reloading: bool,
            /// The player is crouching.
            #[var]
            crouched: bool,
            reports: Vec<$crate::nodes::Report>,
            base: Base<Node3D>,
            $($fields)*
        }

        #[godot_api]
        impl INode3D for $name {
            fn on_notification(&mut self, what: godot::classes::notify::Node3DNotification) {
                if what == godot::classes::notify::Node3DNotification::ENTER_TREE {
                    $crate::nodes::join_level(self.to_gd().upcast());
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                $crate::nodes::player::configuration_warnings(&self.to_gd().upcast())
            }
        }

        #[godot_api]
        impl $name {
            /// Reports that the player has fired. Bots hear it, and it uses one of the weapon's rounds.
            #[func]
            fn report_shot(&mut self, weapon: u32) {
                self.report($crate::nodes::Report::Shot { weapon: weapon as usize });
            }

            /// Reports that the player has been hurt by another's body, or with `null` by the world. Lower
            /// `health` yourself.
            #[func]
            fn report_damage(&mut self, damage: i32, attacker: Option<Gd<Node>>) {
                let attacker = attacker.map(|attacker| attacker.instance_id());
                self.report($crate::nodes::Report::Damage { attacker, damage });
            }

            /// Reports that the player has taken an item. Bots hear it, and a bot gets its weapon or rounds.
            #[func]
            fn report_pickup(&mut self, item: Gd<$crate::nodes::FragmindItem>) {
                self.report($crate::nodes::Report::Pickup { item: item.instance_id() });
            }

            /// Gives the player a weapon with this many rounds, or with -1 takes it away, until they respawn.
            #[func]
            fn set_rounds(&mut self, weapon: u32, rounds: i32) {
                let rounds = (rounds >= 0).then_some(rounds);
                self.report($crate::nodes::Report::Rounds { weapon: weapon as usize, rounds });
            }

            /// Returns the level that the player is in, or `null`.
            #[func]
            fn get_level(&self) -> Option<Gd<$crate::nodes::FragmindLevel>> {
                $crate::nodes::level_of(&self.to_gd().upcast())
            }

            /// Returns the global position of the bottom of the body's collision shape.
            #[func]
            fn get_feet_position(&self) -> Vector3 {
                let node = self.to_gd().upcast();
                $crate::nodes::body_of(&node).map_or(Vector3::ZERO, |body| $crate::nodes::feet_of(&body))
            }

            $($methods)*
        }

        impl $name {
            fn report(&mut self, report: $crate::nodes::Report) {
                if self.reports.len() < $crate::nodes::player::MAX_WAITING_REPORTS {
                    self.reports.push(report);
                }
            }

            pub fn take_update(&mut self, body: &Gd<godot::classes::CharacterBody3D>) -> $crate::nodes::PlayerUpdate {
                let feet = $crate::convert::to_array($crate::nodes::feet_of(body));
                let mut state = fragmind::PlayerState::new(feet, self.health);
                state.velocity = $crate::convert::to_array(body.get_velocity());
                state.on_ground = body.is_on_floor();
                state.armour = self.armour;
                state.camouflage = self.camouflage;
                state.weapon = usize::try_from(self.weapon).ok();
                state.magazine = (self.magazine >= 0).then_some(self.magazine);
                state.cooldown = self.cooldown;
                state.reloading = self.reloading;
                state.crouched = self.crouched;
                $crate::nodes::PlayerUpdate {
                    team: self.team.into(),
                    state,
                    reports: std::mem::take(&mut self.reports),
                }
            }
        }
    };
}

pub(super) use player_class;

pub fn body_of(player: &Gd<Node3D>) -> Option<Gd<CharacterBody3D>> {
    player.get_parent()?.try_cast().ok()
}

/// Returns the place under a body's origin at which its lowest shape ends.
pub fn feet_of(body: &Gd<CharacterBody3D>) -> Vector3 {
    let children = body.get_children();
    let shapes = children
        .iter_shared()
        .filter_map(|child| child.try_cast::<CollisionShape3D>().ok());
    let bottoms = shapes.filter_map(|node| {
        let transform = node.get_global_transform();
        let shape = node.get_shape()?;
        let centre_to_bottom = half_height(&shape)? * transform.basis.get_scale().y;
        Some(transform.origin.y - centre_to_bottom)
    });
    let origin = body.get_global_position();
    let bottom = bottoms.reduce(f32::min).unwrap_or(origin.y);
    Vector3::new(origin.x, bottom, origin.z)
}

fn half_height(shape: &Gd<Shape3D>) -> Option<f32> {
    match_class! { shape.clone(),
        capsule @ CapsuleShape3D => Some(capsule.get_height() / 2.0),
        cylinder @ CylinderShape3D => Some(cylinder.get_height() / 2.0),
        cuboid @ BoxShape3D => Some(cuboid.get_size().y / 2.0),
        sphere @ SphereShape3D => Some(sphere.get_radius()),
        _ => None,
    }
}

pub(super) fn configuration_warnings(player: &Gd<Node3D>) -> PackedStringArray {
    let body = body_of(player);
    // A body that is the root of a scene of its own is placed in a level later.
    let is_placed = body.as_ref().is_some_and(|body| body.get_owner().is_some());
    warnings(&[
        (
            body.is_none(),
            "This node must be a child of a CharacterBody3D.",
        ),
        (
            is_placed && super::level_of(player).is_none(),
            "The scene has no FragmindLevel. Add one, unless another scene brings it.",
        ),
    ])
}
