//! One waypoint, with everything that any of the file formats can say about it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Marks;
use crate::{Angles, Collision, flat};

/// A line to a point is too steep to travel if its slope is above this, the tangent of 54 degrees.
const MAX_APPROACH_SLOPE: f32 = 1.376;
/// A player looks for a point from this offset above their origin.
const EYE_OFFSET: Vec3 = Vec3::new(0.0, 0.0, 22.0);
/// A jump that does not state its upward speed gets this one.
const DEFAULT_JUMP_UPWARD_SPEED: f32 = 1.0;

/// Each pair is Eliminator's code for an item that a pathway can lead to, and the item's class
/// name. A higher code takes priority over a lower one.
pub const ITEM_CODES: [(i32, &str); 9] = [
    (11, "weapon_supershotgun"),
    (12, "weapon_nailgun"),
    (13, "weapon_supernailgun"),
    (14, "weapon_grenadelauncher"),
    (15, "weapon_lightning"),
    (16, "weapon_rocketlauncher"),
    (21, "item_armor1"),
    (22, "item_armor2"),
    (23, "item_armorInv"),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    pub name: String,
    pub origin: Vec3,
    /// The point leads to the points with these names. They are kept as stored, so they may repeat
    /// or name nothing.
    pub targets: Vec<String>,
    pub marks: Marks,
    /// This is one of [`ITEM_CODES`], or 0 on a general pathway.
    pub item_code: i32,
    /// The point stands for a nearby entity of this class.
    pub entity: Option<String>,
    /// A jump from here has this forward speed.
    pub jump_speed: Option<f32>,
    /// A jump from here has this upward speed.
    pub jump_height: Option<f32>,
    /// A bot jumps along this yaw, and faces it when camping.
    pub angle: Option<f32>,
    pub camp: Option<Vec3>,
    pub navpoint: Option<Navpoint>,
    /// The point's file also holds these keys and values, which mean nothing here.
    pub other_keys: Vec<(String, String)>,
    /// The point starts on this line, if its file is a text.
    pub line: Option<usize>,
}

impl Waypoint {
    /// A player has reached a point when they are within this horizontal distance of it, and also
    /// within [`Self::REACH_DISTANCE`].
    pub const HORIZONTAL_REACH: f32 = 20.0;
    pub const REACH_DISTANCE: f32 = 70.0;

    /// Returns whether the point is a place to go to, and not a deleted point or an aim marker.
    pub fn is_live(&self) -> bool {
        !self.marks.intersects(Marks::DELETED | Marks::AIM)
    }

    pub fn is_reached_from(&self, origin: Vec3) -> bool {
        let horizontal_distance = flat(self.origin - origin).length();
        horizontal_distance < Self::HORIZONTAL_REACH
            && self.origin.distance(origin) < Self::REACH_DISTANCE
    }

    /// Returns whether a player at `origin` has a clear line to the point that is not too steep to
    /// travel.
    pub fn is_seen_from(&self, origin: Vec3, world: &(impl Collision + ?Sized)) -> bool {
        let offset = self.origin - origin;
        let max_rise = (MAX_APPROACH_SLOPE * flat(offset).length()).max(Self::REACH_DISTANCE);
        offset.z.abs() < max_rise && world.line_of_sight(origin + EYE_OFFSET, self.origin)
    }

    /// Returns the velocity of the jump from here, if the point has one.
    pub fn jump_velocity(&self) -> Option<Vec3> {
        let forward_speed = self.jump_speed.filter(|&speed| speed > 0.0)?;
        let upward_speed = self.jump_height.unwrap_or(DEFAULT_JUMP_UPWARD_SPEED);
        let heading = Angles::level(self.angle.unwrap_or(0.0)).heading();
        Some((heading * forward_speed).with_z(upward_speed))
    }

    /// Returns the class name of the item that the point's pathway leads to.
    pub fn item_class(&self) -> Option<&'static str> {
        ITEM_CODES
            .iter()
            .find(|&&(code, _)| code == self.item_code)
            .map(|&(_, classname)| classname)
    }

    /// Returns the number of the team that the point is kept for.
    pub fn team(&self) -> Option<u8> {
        let number = (self.marks & (Marks::TEAM_1 | Marks::TEAM_2)).bits() as u8;
        self.marks.contains(Marks::TEAM_ONLY).then_some(number)
    }
}

/// The settings that only Battle Grounds' waypoints have. The arrays are indexed by side: red is
/// British, and blue is American.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Navpoint {
    /// Each side goes on to the point with this name.
    pub onwards: [Option<String>; 2],
    /// Each side takes this link instead, with its chance in `branch_chances`.
    pub branch: Option<String>,
    pub branch_chances: [f32; 2],
    /// Both sides take the British link.
    pub is_one_way: bool,
    pub radius: f32,
    /// A bot on its way here starts fights up to this range: 0 is melee, 1 medium and 2 long.
    pub notice_range: u8,
}

impl Navpoint {
    pub const LONG_RANGE: u8 = 2;
    pub const MIN_RADIUS: f32 = 35.0;

    /// Returns whether the chances are worth storing. They may be set before the branch is.
    pub fn has_branch_settings(&self) -> bool {
        self.branch.is_some() || self.branch_chances.iter().any(|&chance| chance != 0.0)
    }

    /// Returns the names of the points that this one leads to.
    pub fn targets(&self) -> Vec<String> {
        let mut names: Vec<String> = self
            .onwards
            .iter()
            .chain([&self.branch])
            .flatten()
            .cloned()
            .collect();
        names.dedup();
        names
    }
}
