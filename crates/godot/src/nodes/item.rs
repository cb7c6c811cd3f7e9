//! Something to pick up.

use fragmind::{Item, ItemKind};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::convert::{to_array, unless_zero};

#[derive(Clone, Copy, Default, PartialEq, Eq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Kind {
    #[default]
    Health,
    Armour,
    Weapon,
    Ammo,
    Powerup,
}

/// Something that players pick up. Put it on the floor.
///
/// Your game decides when it is taken. Call `report_pickup` on the taker then, and set `present`.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FragmindItem {
    /// This says what the item gives.
    #[export]
    kind: Kind,
    /// The item gives this many points of health or armour, or this many rounds.
    #[export(range = (0.0, 200.0, or_greater))]
    #[init(val = 25)]
    amount: i32,
    /// The item gives the weapon with this number, or rounds for it.
    #[export(range = (0.0, 31.0))]
    weapon: u32,
    /// The item comes back after this time, and bots know its place and time it. With 0 it does not, and
    /// only bots that see it know of it.
    #[export(range = (0.0, 300.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 20.0)]
    respawn_time: f32,
    /// The item is there now.
    #[export]
    #[init(val = true)]
    present: bool,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for FragmindItem {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            super::join_level(self.to_gd().upcast());
        }
    }
}

#[godot_api]
impl FragmindItem {
    /// The item heals.
    #[constant]
    const KIND_HEALTH: i64 = Kind::Health as i64;
    /// The item gives armour.
    #[constant]
    const KIND_ARMOUR: i64 = Kind::Armour as i64;
    /// The item gives a weapon, with the rounds that it comes with.
    #[constant]
    const KIND_WEAPON: i64 = Kind::Weapon as i64;
    /// The item gives rounds.
    #[constant]
    const KIND_AMMO: i64 = Kind::Ammo as i64;
    /// The item is anything else that is always worth having.
    #[constant]
    const KIND_POWERUP: i64 = Kind::Powerup as i64;
}

impl FragmindItem {
    pub fn describe(&self) -> Item {
        let weapon = self.weapon as usize;
        let kind = match self.kind {
            Kind::Health => ItemKind::Health(self.amount),
            Kind::Armour => ItemKind::Armour(self.amount),
            Kind::Weapon => ItemKind::Weapon(weapon),
            Kind::Ammo => ItemKind::Ammo(weapon, self.amount),
            Kind::Powerup => ItemKind::Powerup,
        };
        let position = to_array(self.base().get_global_position());
        let mut item = Item::new(kind, position, unless_zero(self.respawn_time));
        item.present = self.present;
        item
    }
}
