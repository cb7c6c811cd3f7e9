use std::sync::Arc;

use glam::Vec3;

use crate::{
    Action, Collision, Device, Ladder, Mover, MoverId, PlacedEntity, Site, Team, Trigger, Visibility, WaypointOrigin,
    Waypoints,
};

/// A map, set up for one game mode.
#[derive(Clone)]
pub struct Level {
    pub name: String,
    /// Everything that never moves.
    pub collision: Arc<dyn Collision>,
    /// Empty unless the map has it.
    pub visibility: Arc<Visibility>,
    pub spawns: Vec<Spawn>,
    /// The fixtures come last.
    pub pickups: Vec<Pickup>,
    pub flag_stands: Vec<FlagStand>,
    /// A game mode finds its own entities among these.
    pub entities: Arc<[PlacedEntity]>,
    pub sites: Vec<Site>,
    pub ladders: Vec<Ladder>,
    pub movers: Vec<Mover>,
    pub triggers: Vec<Trigger>,
    pub devices: Vec<Device>,
    /// Empty unless someone has laid some out.
    pub waypoints: Waypoints,
    pub waypoint_origin: WaypointOrigin,
    /// Replaces the game's gravity.
    pub gravity: Option<f32>,
    /// Equal for levels that can share their navigation.
    pub fingerprint: u64,
    /// Its collision may be asked only from the thread that has called in.
    pub is_single_threaded: bool,
}

impl Level {
    /// The furthest that its geometry may reach from one side to the other.
    pub const WIDEST: f32 = 131_072.0;

    /// Geometry with nothing in it.
    pub fn bare(collision: Arc<dyn Collision>, fingerprint: u64) -> Self {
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
            movers: Vec::new(),
            triggers: Vec::new(),
            devices: Vec::new(),
            waypoints: Waypoints::default(),
            waypoint_origin: WaypointOrigin::default(),
            gravity: None,
            fingerprint,
            is_single_threaded: false,
        }
    }

    pub fn check_extent(&self) -> Result<(), String> {
        let width = self.collision.bounds().size().truncate().max_element();
        if width > Self::WIDEST {
            return Err(format!(
                "the level is {width:.0} Quake units across, and may be {} at most; is its unit right?",
                Self::WIDEST
            ));
        }
        Ok(())
    }

    /// Returns the index of the flag stand at a place, if there is one.
    pub fn flag_stand_at(&self, place: Vec3) -> Option<usize> {
        const TOLERANCE: f32 = 32.0;
        self.flag_stands.iter().position(|stand| stand.origin.distance(place) < TOLERANCE)
    }

    /// Lists the origins of the pickups and spawn points, which are places that a mapper means players to go to.
    pub fn landmarks(&self) -> impl Iterator<Item = Vec3> {
        let pickups = self.pickups.iter().map(|pickup| pickup.origin);
        pickups.chain(self.spawns.iter().map(|spawn| spawn.origin))
    }

    /// By the number that the map and its servers have for it.
    pub fn mover_of_model(&self, model: usize) -> Option<MoverId> {
        self.movers.iter().position(|mover| mover.model == model).map(|id| id as MoverId)
    }

    /// The pickups that are not fixtures.
    pub fn loose_pickups(&self) -> &[Pickup] {
        &self.pickups[..self.pickups.partition_point(|pickup| !pickup.is_fixture)]
    }

    /// Whether something at `origin` has fallen out of the level for good.
    pub fn is_below_world(&self, origin: Vec3) -> bool {
        origin.z < self.collision.bounds().min.z - 256.0
    }
}

#[derive(Clone, Debug)]
pub struct Spawn {
    /// Where the player's origin appears.
    pub origin: Vec3,
    pub yaw: f32,
    /// The team whose base it is in, for modes that have bases.
    pub team: Option<Team>,
    /// False if the map keeps it for other modes.
    pub in_play: bool,
    /// Set off by each player who appears here.
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, Default)]
pub struct Pickup {
    pub classname: String,
    /// The class name, with the size added where the map gives that as a flag.
    pub kind: String,
    /// Where the map places it.
    pub placed: Vec3,
    /// Where it comes to rest: the middle of a box 30 high.
    pub origin: Vec3,
    /// False if the map keeps it for other modes, or the game drops it for being inside a wall.
    pub in_play: bool,
    /// The second of those.
    pub is_buried: bool,
    /// Seconds from the start of a match until it has come to its place, if it starts on a shelf that is drawn away.
    pub arrives_after: f32,
    /// Replaces the item's quantity.
    pub count: Option<i32>,
    /// Replaces the item's respawn time, in seconds. If negative it never returns.
    pub respawn: Option<f32>,
    /// The respawn time varies by this much either way.
    pub respawn_spread: f32,
    /// Pickups with one group number appear one at a time.
    pub group: Option<usize>,
    /// It is a charger on a wall, and no item.
    pub is_fixture: bool,
    /// Only this team can take it.
    pub team: Option<Team>,
}

/// A place that a team plays for: the stand of its flag.
#[derive(Clone, Copy, Debug)]
pub struct FlagStand {
    pub team: Team,
    pub origin: Vec3,
}
