//! Turns an update's entities into the players, items, missiles and movers of a frame.
//!
//! The protocol has no types of entity, so each is recognised by its model.

use fragmind::native::{Angles, Dropped, Machinery, Missile, Player, Vec3};
use fragmind_game::{Game, Playfield};
use fragmind_world::flat;

use super::config::QuakeWorldConfig;
use super::entity_tracking::{EntityTracker, Track};
use super::items::{ItemKind, MAX_SIDEWAYS_OFFSET};
use super::player_body;
use super::runes::RUNES;
use super::session::Session;
use super::wire::entity_state::EntityState;
use super::wire::player_state::PlayerState;
use crate::client::senses::VisibleEntities;
use crate::client::server_config::LoadedMap;
use crate::client::weapon_by_number;

const WEAPON_NAILGUN: i32 = 4;
const WEAPON_SUPER_NAILGUN: i32 = 5;
const WEAPON_GRENADE_LAUNCHER: i32 = 6;
const WEAPON_ROCKET_LAUNCHER: i32 = 7;

const INVISIBLE_PLAYER_MODEL: &str = "progs/eyes.mdl";

/// Nobody can see what is in a backpack, so it is taken for this item.
const ASSUMED_BACKPACK_ITEM: &str = "item_rockets";
/// An item's origin is this far above that of a backpack's or a rune's entity.
const BACKPACK_ORIGIN_HEIGHT: f32 = 15.0;
/// Items drop to the floor from where the map has them, so a pickup is looked for within this
/// radius, and then has to be straight above or below the entity.
const PICKUP_SEARCH_RADIUS: f32 = 128.0;

enum EntityKind {
    Backpack,
    Rune { item: &'static str },
    Pickup(ItemKind),
    Missile { weapon_number: i32 },
    Mover { map_model: usize },
}

#[derive(Default)]
pub(super) struct Vision {
    tracker: EntityTracker,
}

impl Vision {
    /// Reads the newest update at `time`, which is `seconds` after the last call.
    pub fn update(
        &mut self,
        session: &Session,
        map: &LoadedMap<QuakeWorldConfig>,
        time: f64,
        seconds: f32,
        visible: &mut VisibleEntities,
    ) {
        let world = &session.world;
        visible.begin_update(&map.venue, seconds);
        self.tracker.forget_absent(&world.entities);
        for state in world.players.iter().filter(|state| !state.is_dead) {
            visible
                .players
                .push(player(state, session, &visible.machinery, &map.playfield));
        }
        for entity in &world.entities {
            if let Some(kind) = EntityKind::from_model(world.model_name(entity.model), entity.skin)
            {
                self.add_entity(entity, kind, map, time, visible);
            }
        }
    }

    fn add_entity(
        &mut self,
        entity: &EntityState,
        kind: EntityKind,
        map: &LoadedMap<QuakeWorldConfig>,
        time: f64,
        visible: &mut VisibleEntities,
    ) {
        let game = &map.playfield.game;
        match kind {
            EntityKind::Backpack => {
                visible
                    .dropped
                    .extend(dropped_item(entity, ASSUMED_BACKPACK_ITEM, game))
            }
            EntityKind::Rune { item } => visible.dropped.extend(dropped_item(entity, item, game)),
            // An item that the level does not have counts as dropped, so that a bot still takes it.
            EntityKind::Pickup(kind) => match pickup_at(kind, entity.origin, &map.playfield) {
                Some(pickup) => visible.pickups[pickup] = true,
                None => visible
                    .dropped
                    .extend(dropped_item(entity, &kind.name(), game)),
            },
            EntityKind::Missile { weapon_number } => {
                let track = self.tracker.observe(entity, &visible.players, time);
                if let Some(missile) = missile(entity, &track, weapon_number, game) {
                    visible.missiles.push(missile);
                }
            }
            EntityKind::Mover { map_model } => {
                let track = self.tracker.observe(entity, &visible.players, time);
                if let Some(velocity) = track.velocity {
                    let seconds_moving = (time - track.state_since) as f32;
                    map.venue.place_mover(
                        &mut visible.machinery,
                        map_model,
                        [entity.origin, velocity],
                        seconds_moving,
                    );
                }
            }
        }
    }
}

impl EntityKind {
    fn from_model(name: &str, skin: u8) -> Option<Self> {
        if let Some(kind) = ItemKind::of(name, skin) {
            return Some(Self::Pickup(kind));
        }
        if let Some(rune) = RUNES.iter().find(|rune| rune.model == name) {
            return Some(Self::Rune { item: rune.item });
        }
        match name {
            "progs/backpack.mdl" => Some(Self::Backpack),
            "progs/spike.mdl" => Some(Self::Missile {
                weapon_number: WEAPON_NAILGUN,
            }),
            "progs/s_spike.mdl" => Some(Self::Missile {
                weapon_number: WEAPON_SUPER_NAILGUN,
            }),
            "progs/grenade.mdl" => Some(Self::Missile {
                weapon_number: WEAPON_GRENADE_LAUNCHER,
            }),
            "progs/missile.mdl" => Some(Self::Missile {
                weapon_number: WEAPON_ROCKET_LAUNCHER,
            }),
            // The map's own models are named `*1`, `*2` and so on.
            _ => Some(Self::Mover {
                map_model: name.strip_prefix('*')?.parse().ok()?,
            }),
        }
    }
}

fn dropped_item(entity: &EntityState, classname: &str, game: &Game) -> Option<Dropped> {
    Some(Dropped {
        id: entity.number.into(),
        item: game.item_id(classname)?,
        origin: entity.origin + Vec3::Z * BACKPACK_ORIGIN_HEIGHT,
    })
}

fn player(
    state: &PlayerState,
    session: &Session,
    machinery: &Machinery,
    playfield: &Playfield,
) -> Player {
    let info = session.roster.player(state.slot);
    let profile = &playfield.game.movement;
    let scene = machinery.scene(&playfield.level);
    let origin = player_body::nudge_out_of_walls(state.origin, profile, &scene);
    Player {
        id: state.slot,
        team: info.team_in(playfield.mode),
        origin,
        velocity: state.velocity,
        on_ground: player_body::ground(origin, state.velocity, profile, &scene).is_some(),
        has_quad: state.has_quad,
        is_bot: info.is_bot(),
        is_invisible: state
            .model
            .is_some_and(|model| session.world.model_name(model) == INVISIBLE_PLAYER_MODEL),
        ..Player::default()
    }
}

/// Returns the pickup of the level that an entity at `origin` stands for.
fn pickup_at(kind: ItemKind, origin: Vec3, playfield: &Playfield) -> Option<usize> {
    let pickups = &playfield.level.pickups;
    let is_in_line =
        |pickup: usize| flat(pickups[pickup].map_origin - origin).length() < MAX_SIDEWAYS_OFFSET;
    let height_difference = |pickup: usize| (pickups[pickup].origin.z - origin.z).abs();
    playfield
        .pickup_grid
        .around(origin, PICKUP_SEARCH_RADIUS)
        .filter(|&pickup| playfield.item_id(pickup).is_some() && is_in_line(pickup))
        .filter(|&pickup| kind.is_kind_of(&pickups[pickup]))
        .min_by(|&a, &b| height_difference(a).total_cmp(&height_difference(b)))
}

fn missile(
    entity: &EntityState,
    track: &Track,
    weapon_number: i32,
    game: &Game,
) -> Option<Missile> {
    let weapon = weapon_by_number(game, weapon_number)?;
    let projectile = game.weapons[weapon].projectile.as_ref()?;
    let facing = Angles {
        pitch: -entity.angles.x,
        yaw: entity.angles.y,
    }
    .forward();
    let velocity = match track.velocity {
        Some(measured) if projectile.gravity > 0.0 => measured,
        // The speed of a missile that flies straight is known better than it can be measured.
        measured => measured.unwrap_or(facing).normalize_or(facing) * projectile.speed,
    };
    Some(Missile {
        id: entity.number.into(),
        owner: track.owner,
        weapon,
        origin: entity.origin,
        velocity,
    })
}
