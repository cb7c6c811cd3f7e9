//! A map as the engine holds it: its collision, and the lists of what is placed in it.

use std::sync::Arc;

use glam::Vec3;

use crate::{
    Aabb, Action, Collision, Counter, DeclaredLink, EntityKeys, Ladder, LogicEntity, Mover,
    MoverId, NavVolume, Objective, PlacedEntity, Provenance, Site, Team, TeamRule, Trigger,
    Visibility, WaypointOrigin, Waypoints,
};

/// The geometry may reach at most this far from one side to the other.
const MAX_WIDTH: f32 = 131_072.0;
/// A point counts as being at a flag stand within this distance.
const FLAG_STAND_RADIUS: f32 = 32.0;
/// Whatever falls this far below the geometry has left the level for good.
const VOID_DEPTH: f32 = 256.0;

/// A map, set up for one game mode.
#[derive(Clone)]
pub struct Level {
    pub name: String,
    /// This holds everything that never moves.
    pub collision: Arc<dyn Collision>,
    /// This is empty unless the map's compiler has worked it out.
    pub visibility: Arc<Visibility>,
    pub spawns: Vec<Spawn>,
    /// The wall chargers come last.
    pub pickups: Vec<Pickup>,
    pub flag_stands: Vec<FlagStand>,
    /// A game mode finds its own entities among these.
    pub entities: Arc<[PlacedEntity]>,
    pub sites: Vec<Site>,
    pub ladders: Vec<Ladder>,
    /// Navigation is explored from these player origins too.
    pub floor_seeds: Vec<Vec3>,
    /// These are in the order of their numbers.
    pub declared_links: Vec<DeclaredLink>,
    pub nav_volumes: Vec<NavVolume>,
    pub movers: Vec<Mover>,
    pub triggers: Vec<Trigger>,
    pub counters: Vec<Counter>,
    pub team_rules: Vec<TeamRule>,
    pub logic_entities: Vec<LogicEntity>,
    pub provenance: Arc<Provenance>,
    /// This is empty unless someone has laid waypoints out.
    pub waypoints: Waypoints,
    pub waypoint_origin: WaypointOrigin,
    /// This replaces the game's gravity.
    pub gravity: Option<f32>,
    /// Levels with equal fingerprints can share their navigation.
    pub fingerprint: u64,
    /// The collision may be queried only from the thread on which the host has called in.
    pub is_single_threaded: bool,
}

/// A level is too wide, most likely because it was made in another unit.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error(
    "the level is {width:.0} Quake units across, and may be {MAX_WIDTH} at most; is its unit right?"
)]
pub struct LevelTooWide {
    pub width: f32,
}

impl Level {
    /// Creates a level that has geometry and nothing else.
    pub fn empty(collision: Arc<dyn Collision>, fingerprint: u64) -> Self {
        Self {
            name: "level".to_owned(),
            collision,
            visibility: Arc::default(),
            spawns: Vec::new(),
            pickups: Vec::new(),
            flag_stands: Vec::new(),
            entities: Arc::default(),
            sites: Vec::new(),
            ladders: Vec::new(),
            floor_seeds: Vec::new(),
            declared_links: Vec::new(),
            nav_volumes: Vec::new(),
            movers: Vec::new(),
            triggers: Vec::new(),
            counters: Vec::new(),
            team_rules: Vec::new(),
            logic_entities: Vec::new(),
            provenance: Arc::default(),
            waypoints: Waypoints::default(),
            waypoint_origin: WaypointOrigin::default(),
            gravity: None,
            fingerprint,
            is_single_threaded: false,
        }
    }

    pub fn check_extent(&self) -> Result<(), LevelTooWide> {
        Self::check_width(self.collision.bounds())
    }

    /// Checks that a level could have geometry all over `bounds`.
    pub fn check_width(bounds: Aabb) -> Result<(), LevelTooWide> {
        let width = bounds.size().truncate().max_element();
        if width > MAX_WIDTH {
            return Err(LevelTooWide { width });
        }
        Ok(())
    }

    /// Returns the index of the flag stand at a point, if there is one.
    pub fn flag_stand_at(&self, point: Vec3) -> Option<usize> {
        self.flag_stands
            .iter()
            .position(|stand| stand.origin.distance(point) < FLAG_STAND_RADIUS)
    }

    /// Lists the origins of the pickups and spawn points, to which a mapper means players to go.
    pub fn landmarks(&self) -> impl Iterator<Item = Vec3> {
        let pickups = self.pickups.iter().map(|pickup| pickup.origin);
        pickups.chain(self.spawns.iter().map(|spawn| spawn.origin))
    }

    /// Lists where a player would stand at each entity of a class, which is in lower case.
    pub fn places_of(&self, class: &str) -> impl Iterator<Item = Vec3> {
        let entities = self
            .entities
            .iter()
            .filter(move |entity| entity.class == class);
        entities.map(|entity| crate::standing_at(entity.keys.origin(), &*self.collision))
    }

    /// Returns the red flag and the blue one, or none unless the level has both stands.
    pub fn team_flags(&self) -> Vec<Objective> {
        if self.flag_stands.len() != Team::RED_AND_BLUE.len() {
            return Vec::new();
        }
        let stands = (0..).zip(&self.flag_stands);
        stands
            .map(|(id, stand)| Objective::team_flag(id, stand.team, stand.origin))
            .collect()
    }

    /// Returns the flag of one-flag, which each team brings to the other's flag stand.
    pub fn neutral_flag(&self) -> Option<Objective> {
        let home = self.places_of("team_ctf_neutralflag").next()?;
        let drop_offs = self
            .flag_stands
            .iter()
            .map(|stand| (stand.team.opponent(), stand.origin));
        Some(Objective::neutral(0, "flag", home, drop_offs.collect()))
    }

    /// Finds a mover by the number of its brush model, which the map and its servers use.
    pub fn mover_of_model(&self, model: usize) -> Option<MoverId> {
        self.movers
            .iter()
            .position(|mover| mover.model == model)
            .map(|index| index as MoverId)
    }

    /// Returns the pickups that are not wall chargers.
    pub fn loose_pickups(&self) -> &[Pickup] {
        let loose_count = self.pickups.partition_point(|pickup| !pickup.is_charger);
        &self.pickups[..loose_count]
    }

    /// Returns whether something at `origin` has fallen out of the level for good.
    pub fn is_below_world(&self, origin: Vec3) -> bool {
        origin.z < self.collision.bounds().min.z - VOID_DEPTH
    }
}

/// A point at which players appear.
#[derive(Clone, Debug)]
pub struct Spawn {
    /// The map places the point here.
    pub map_origin: Vec3,
    /// The player's origin appears here.
    pub origin: Vec3,
    pub yaw: f32,
    /// The point is in this team's base, for modes that have bases.
    pub team: Option<Team>,
    /// This is false if the map keeps the point for other modes.
    pub in_play: bool,
    /// Each player who appears here fires these.
    pub actions: Vec<Action>,
}

/// An item or a wall charger, as the map places it.
#[derive(Clone, Debug, Default)]
pub struct Pickup {
    pub classname: String,
    /// This is the class name, with the size added where the map gives the size as a flag.
    pub kind: String,
    /// The map places the pickup here, before it drops to the floor.
    pub map_origin: Vec3,
    /// The pickup comes to rest here. This is the middle of a box that is 30 units high.
    pub origin: Vec3,
    /// This is false if the map keeps the pickup for other modes, or if it is buried.
    pub in_play: bool,
    /// The game removes the pickup because it is inside a wall.
    pub is_buried: bool,
    /// The game removes the pickup from every multiplayer mode.
    pub is_single_player_only: bool,
    /// A pickup that starts on a shelf which is drawn away reaches its origin this many seconds
    /// into the match.
    pub arrival_seconds: f32,
    /// The pickup lies on this mover, and goes where that goes.
    pub ride: Option<PickupRide>,
    /// This replaces the item's amount.
    pub count: Option<i32>,
    /// This replaces the item's respawn time, in seconds. A negative time means never.
    pub respawn_seconds: Option<f32>,
    /// The respawn time varies by this many seconds either way.
    pub respawn_spread: f32,
    /// Pickups that have the same group number appear one at a time.
    pub group: Option<usize>,
    /// The pickup is a charger on a wall, and not an item.
    pub is_charger: bool,
    /// Only this team can take the pickup.
    pub team: Option<Team>,
}

/// How a pickup follows the mover that it lies on.
#[derive(Clone, Copy, Debug)]
pub struct PickupRide {
    pub mover: MoverId,
    /// The pickup is at its origin when the mover is here.
    pub position: Vec3,
    /// It comes down no further than this below its origin, where the floor stops it.
    pub max_drop: f32,
}

impl PickupRide {
    /// Returns how far the pickup is from its origin when the mover is at `mover_position`.
    #[inline]
    pub fn offset_at(&self, mover_position: Vec3) -> Vec3 {
        let offset = mover_position - self.position;
        offset.with_z(offset.z.max(-self.max_drop))
    }
}

/// The place where a team's flag stands.
#[derive(Clone, Copy, Debug)]
pub struct FlagStand {
    pub team: Team,
    pub origin: Vec3,
}
