//! Points that a person has laid out for bots: one model for every bot system's files.

use std::collections::HashMap;

use bitflags::bitflags;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Angles, Collision, Team, flat};

/// An index into [`Waypoints::points`].
pub type WaypointId = usize;

/// Eliminator's numbers for the items that a pathway can lead to. A higher one goes before a lower.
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

bitflags! {
    /// The low 32 bits are those of HPB's and Grave Bot's files.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Marks: u64 {
        /// With the next, a team's number from 0 to 3.
        const TEAM_1 = 1;
        const TEAM_2 = 1 << 1;
        const TEAM_ONLY = 1 << 2;
        const CROUCH = 1 << 3;
        const LADDER = 1 << 4;
        const LIFT = 1 << 5;
        const DOOR = 1 << 6;
        const HEALTH = 1 << 7;
        const ARMOUR = 1 << 8;
        const AMMO = 1 << 9;
        const SNIPER = 1 << 10;
        /// Something to carry off, such as a flag.
        const FLAG = 1 << 11;
        /// The place to which that is brought.
        const FLAG_GOAL = 1 << 12;
        const PRONE = 1 << 13;
        /// No place to go to: it shows the point before it where to aim.
        const AIM = 1 << 14;
        const SENTRY = 1 << 15;
        const DISPENSER = 1 << 16;
        const WEAPON = 1 << 17;
        const JUMP = 1 << 18;
        const ITEM = 1 << 19;
        const DUCK_JUMP = 1 << 20;
        const DEFEND = 1 << 21;
        const DOUBLE_JUMP = 1 << 22;
        /// It only keeps the numbers of the others as they are.
        const DELETED = 1 << 31;
        /// Swim on the way here.
        const SWIM = 1 << 32;
        /// Hop here, onto a button in the floor.
        const PRESS = 1 << 33;
        const CAMP = 1 << 34;
        /// Ending here is as likely as taking a link.
        const MAY_END = 1 << 35;
    }
}

/// What the links mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// A bot follows them from point to point.
    #[default]
    Pathways,
    /// A bot searches them for routes.
    Graph,
    /// A bot follows those that are meant for its team.
    Navpoints,
}

/// What one of Battle Grounds' points has besides. Red is British, and blue American.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Navpoint {
    /// The name of each team's next point.
    pub onwards: [Option<String>; 2],
    pub branch: Option<String>,
    pub branch_chances: [f32; 2],
    /// Both teams take the British link.
    pub is_one_way: bool,
    pub radius: f32,
    /// The widest combat that a bot on its way here will start: 0 melee, 1 medium, 2 long.
    pub notice_range: u8,
}

impl Navpoint {
    pub const LONG_RANGE: u8 = 2;
    pub const LEAST_RADIUS: f32 = 35.0;

    /// Tells whether the chances are worth storing. They may be set before the branch is.
    pub fn has_branch_settings(&self) -> bool {
        self.branch.is_some() || self.branch_chances.iter().any(|&chance| chance != 0.0)
    }

    pub fn targets(&self) -> Vec<String> {
        let mut names: Vec<String> = self.onwards.iter().chain([&self.branch]).flatten().cloned().collect();
        names.dedup();
        names
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    pub name: String,
    pub origin: Vec3,
    /// The names of the points that it leads to, as stored: they may repeat, or name nothing.
    pub targets: Vec<String>,
    pub marks: Marks,
    /// One of [`ITEM_CODES`], or 0 on a general pathway.
    pub item_code: i32,
    /// The class of the nearby entity that it stands for.
    pub entity: Option<String>,
    /// Of a jump from here: forwards and upwards.
    pub jump_speed: Option<f32>,
    pub jump_height: Option<f32>,
    /// The way to jump, and to face when camping.
    pub angle: Option<f32>,
    pub camp: Option<Vec3>,
    pub navpoint: Option<Navpoint>,
    /// What its file holds besides.
    pub other_keys: Vec<(String, String)>,
    /// Where it starts, in a text file.
    pub line: Option<usize>,
}

impl Waypoint {
    /// A player this near, across and in all, has reached a point.
    pub const REACH: [f32; 2] = [20.0, 70.0];

    pub fn is_live(&self) -> bool {
        !self.marks.intersects(Marks::DELETED | Marks::AIM)
    }

    pub fn is_reached_from(&self, origin: Vec3) -> bool {
        flat(self.origin - origin).length() < Self::REACH[0] && self.origin.distance(origin) < Self::REACH[1]
    }

    /// Whether a player at `origin` has a clear line to it that is not too steep to be a way there.
    pub fn is_seen_from(&self, origin: Vec3, world: &(impl Collision + ?Sized)) -> bool {
        /// The tangent of 54 degrees.
        const STEEPEST: f32 = 1.376;
        const EYE: Vec3 = Vec3::new(0.0, 0.0, 22.0);
        let offset = self.origin - origin;
        offset.z.abs() < (STEEPEST * flat(offset).length()).max(Self::REACH[1])
            && world.line_of_sight(origin + EYE, self.origin)
    }

    /// The velocity of a jump from here.
    pub fn jump(&self) -> Option<Vec3> {
        let heading = Angles::level(self.angle.unwrap_or(0.0)).heading();
        self.jump_speed
            .filter(|&speed| speed > 0.0)
            .map(|speed| (heading * speed).with_z(self.jump_height.unwrap_or(1.0)))
    }

    /// The class of the item that its pathway leads to.
    pub fn item_class(&self) -> Option<&'static str> {
        ITEM_CODES.iter().find(|&&(code, _)| code == self.item_code).map(|&(_, class)| class)
    }

    /// The number of the team that it is kept for.
    pub fn team(&self) -> Option<u8> {
        self.marks.contains(Marks::TEAM_ONLY).then_some((self.marks.bits() & 3) as u8)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waypoints {
    pub layout: Layout,
    /// The name of the map that they are for, if they say.
    pub map: Option<String>,
    points: Vec<Waypoint>,
    links: Vec<Vec<WaypointId>>,
}

impl Waypoints {
    /// As in Quake, a name that is used twice means the first point that has it.
    pub fn new(layout: Layout, map: Option<String>, points: Vec<Waypoint>) -> Self {
        let named: HashMap<&str, WaypointId> =
            points.iter().enumerate().rev().map(|(id, point)| (point.name.as_str(), id)).collect();
        let resolve = |point: &Waypoint| {
            let found = point.targets.iter().filter_map(|name| named.get(name.as_str()).copied());
            found.filter(|&to| point.is_live() && points[to].is_live()).collect()
        };
        Self { layout, map, links: points.iter().map(resolve).collect(), points }
    }

    /// Deleted ones too.
    pub fn points(&self) -> &[Waypoint] {
        &self.points
    }

    pub fn live(&self) -> impl Iterator<Item = (WaypointId, &Waypoint)> + Clone {
        self.points.iter().enumerate().filter(|(_, point)| point.is_live())
    }

    pub fn is_empty(&self) -> bool {
        self.live().next().is_none()
    }

    /// The live points that a point leads to.
    pub fn next(&self, id: WaypointId) -> &[WaypointId] {
        &self.links[id]
    }

    /// Where a navpoint sends one of `team`. `dice`, from 0 to 1, decides about its branch.
    pub fn next_for(&self, id: WaypointId, team: Team, dice: f32) -> Option<WaypointId> {
        let Navpoint { onwards, branch, branch_chances, is_one_way, .. } = self[id].navpoint.as_ref()?;
        let (taken, own) =
            (branch.as_ref().filter(|_| dice < branch_chances[team.side()]), if *is_one_way { 0 } else { team.side() });
        let mut names = [taken, onwards[own].as_ref(), onwards[0].as_ref(), onwards[1].as_ref(), branch.as_ref()]
            .into_iter()
            .flatten();
        names.find_map(|name| self.links[id].iter().copied().find(|&next| self[next].name == *name))
    }

    /// Whether it is an Endpoint, or one with a branch.
    pub fn may_end_at(&self, id: WaypointId) -> bool {
        self.links[id].is_empty() || self[id].marks.contains(Marks::MAY_END)
    }

    /// Every link between live points.
    pub fn links(&self) -> impl Iterator<Item = (WaypointId, WaypointId)> + Clone {
        self.links.iter().enumerate().flat_map(|(from, next)| next.iter().map(move |&to| (from, to)))
    }

    /// The marker just beside a sniper's point, which shows it where to aim.
    pub fn aim_marker(&self, id: WaypointId) -> Option<WaypointId> {
        let is_own = |marker: &Waypoint| {
            marker.marks & (Marks::AIM | Marks::DELETED) == Marks::AIM && marker.origin.distance(self[id].origin) < 50.0
        };
        self.points.iter().position(is_own)
    }

    pub fn stored_link_count(&self) -> usize {
        self.points.iter().map(|point| point.targets.len()).sum()
    }

    /// Changes the points, and follows their links afresh.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Vec<Waypoint>) -> T) -> T {
        let result = change(&mut self.points);
        *self = Self::new(self.layout, self.map.take(), std::mem::take(&mut self.points));
        result
    }
}

impl std::ops::Index<WaypointId> for Waypoints {
    type Output = Waypoint;

    fn index(&self, id: WaypointId) -> &Waypoint {
        &self.points[id]
    }
}
