//! Reads the places where players spawn.

use fragmind_game::Mode;
use fragmind_world::{Aabb, Collision, Contents, Entity, EntityKeys, Spawn, Team, Vec3};

use super::industry::company;
use super::reader::EntityReader;
use crate::map_data::Dialect;

/// This is where a single player starts.
pub(super) const SINGLE_PLAYER_START: &str = "info_player_start";
/// The games nudge a player out of a floor that a spawn point is sunk into. These heights are tried
/// in order.
const NUDGE_HEIGHTS: [f32; 5] = [0.0, 4.0, 12.0, 24.0, 36.0];

// A player's origin is 24 above the feet in all of these.
const QUAKE_PLAYER_BOX: Aabb =
    Aabb::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 32.0));
const QUAKE3_PLAYER_BOX: Aabb =
    Aabb::new(Vec3::new(-15.0, -15.0, -24.0), Vec3::new(15.0, 15.0, 32.0));
const VALVE_PLAYER_BOX: Aabb =
    Aabb::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 48.0));

/// Who may use the spawn points of a class.
#[derive(Clone, Copy)]
pub(super) enum SpawnClass {
    Anyone,
    Team(Team),
    TeamInKey,
}

impl SpawnClass {
    /// Returns `None` for a class that is no spawn point.
    pub fn of(class: &str) -> Option<Self> {
        match class
            .strip_prefix("info_player_")
            .or(class.strip_prefix("team_ctf_"))?
        {
            "deathmatch" | "start" => Some(Self::Anyone),
            "redplayer" | "redspawn" | "team1" | "rebel" | "terrorist" | "axis" | "british" => {
                Some(Self::Team(Team::Red))
            }
            "blueplayer" | "bluespawn" | "team2" | "combine" | "counterterrorist" | "allies"
            | "american" => Some(Self::Team(Team::Blue)),
            "teamspawn" => Some(Self::TeamInKey),
            _ => None,
        }
    }

    fn team(self, keys: &Entity) -> Option<Team> {
        match self {
            Self::Anyone => None,
            Self::Team(team) => Some(team),
            Self::TeamInKey => keys.number("teamnum").and_then(Team::numbered),
        }
    }
}

impl EntityReader<'_> {
    pub(super) fn spawn_points(&self, world: &dyn Collision) -> Vec<Spawn> {
        let has_multiplayer_spawns = self.entities.iter().any(|entity| {
            entity.class != SINGLE_PLAYER_START && SpawnClass::of(&entity.class).is_some()
        });
        let uses_single_player_start = self.dialect == Dialect::Quake3 || !has_multiplayer_spawns;

        let mut spawns = Vec::new();
        for entity in &self.entities {
            let Some(spawn_class) = SpawnClass::of(&entity.class) else {
                continue;
            };
            let mut team = spawn_class.team(entity.keys);
            if self.mode == Mode::Industry {
                team = team.or(company(entity.keys));
            }
            let is_used = entity.class != SINGLE_PLAYER_START || uses_single_player_start;
            spawns.push(Spawn {
                origin: self.player_origin(entity.keys.origin(), world),
                yaw: entity.keys.angles().yaw,
                team,
                in_play: is_used && entity.in_play && !entity.starts_disabled(),
                actions: self.actions(entity),
            });
        }
        spawns
    }

    /// Returns where a player appears for a spawn point at `entity_origin`.
    fn player_origin(&self, entity_origin: Vec3, world: &dyn Collision) -> Vec3 {
        let origin = entity_origin + Vec3::Z * spawn_height(self.dialect);
        let player_box = player_box(self.dialect);
        let mut candidates = NUDGE_HEIGHTS
            .into_iter()
            .map(|height| origin + Vec3::Z * height);
        candidates
            .find(|&candidate| !world.overlaps(candidate, &player_box, Contents::STOPS_PLAYERS))
            .unwrap_or(origin)
    }
}

/// Returns how far a spawning player's origin, which is 24 above the feet, is above the entity's.
fn spawn_height(dialect: Dialect) -> f32 {
    match dialect {
        Dialect::Quake => 1.0,
        Dialect::Quake3 => 9.0,
        Dialect::HalfLife => -11.0,
        Dialect::Source => 25.0,
    }
}

fn player_box(dialect: Dialect) -> Aabb {
    match dialect {
        Dialect::Quake => QUAKE_PLAYER_BOX,
        Dialect::Quake3 => QUAKE3_PLAYER_BOX,
        Dialect::HalfLife | Dialect::Source => VALVE_PLAYER_BOX,
    }
}
