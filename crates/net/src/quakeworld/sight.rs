//! The things in an update, as a host's facts. An update holds much that is behind walls, which the bot's senses sort
//! out like any other host's.

use fragmind::Venue;
use fragmind::native::{Angles, Dropped, Machinery, Missile, Player, Vec3};
use fragmind_game::{Game, Playfield, WeaponId};
use fragmind_world::flat;

use super::session::Session;
use super::wire::message::{Entity, PlayerState};
use super::{Ground, prediction};
use crate::hosting::weapon_numbered;

/// Models, each with the number of the weapon that fires it.
const MISSILES: [(&str, i32); 4] =
    [("progs/spike.mdl", 4), ("progs/s_spike.mdl", 5), ("progs/grenade.mdl", 6), ("progs/missile.mdl", 7)];
const INVISIBLE: &str = "progs/eyes.mdl";
const BACKPACK: &str = "progs/backpack.mdl";
/// Nobody can see what is in a backpack, so it is taken for this.
const BACKPACK_GUESS: &str = "item_rockets";
/// How the models of pickups begin.
const PICKUPS: [&str; 7] =
    ["maps/b_", "progs/g_", "progs/armor", "progs/quaddama", "progs/invulner", "progs/invisibl", "progs/suit"];
/// A missile that is first seen within this of a player is theirs.
const MUZZLE_RANGE: f32 = 128.0;
/// Seconds over which a speed is measured, since a server moves things by a clock of its own.
const TIMING: f64 = 0.05;

/// An entity's motion, of which the protocol tells nothing.
#[derive(Clone, Copy)]
struct Track {
    number: u16,
    model: u8,
    /// Where it was when its speed was last measured, and when that was.
    mark: (Vec3, f64),
    velocity: Option<Vec3>,
    /// Since when it has been moving, or standing.
    since: f64,
    owner: Option<u16>,
}

pub(super) struct Sight {
    pub players: Vec<Player>,
    pub missiles: Vec<Missile>,
    pub pickups: Vec<bool>,
    pub dropped: Vec<Dropped>,
    /// Movers that an update leaves out run on by themselves.
    pub machinery: Machinery,
    tracks: Vec<Track>,
}

impl Sight {
    pub fn new(venue: &Venue, time: f64) -> Self {
        let (pickups, machinery) = (vec![false; venue.pickups().count()], venue.machinery(time));
        Self { players: Vec::new(), missiles: Vec::new(), pickups, dropped: Vec::new(), machinery, tracks: Vec::new() }
    }

    /// Takes in the newest update at `time`, which is `seconds` after the last look.
    pub fn update(&mut self, session: &Session, Ground { playfield, venue, .. }: &Ground, time: f64, seconds: f32) {
        let world = &session.world;
        self.players.clear();
        self.missiles.clear();
        self.dropped.clear();
        self.pickups.fill(false);
        venue.run_movers(&mut self.machinery, seconds);
        self.tracks.retain(|track| {
            world.entities.iter().any(|(number, entity)| (*number, entity.model) == (track.number, track.model))
        });
        world
            .players
            .iter()
            .filter(|state| !state.is_dead)
            .for_each(|state| self.add_player(state, session, playfield));
        for &(number, ref entity) in &world.entities {
            match world.model(entity.model) {
                BACKPACK => {
                    let (id, origin) = (number.into(), entity.origin + Vec3::Z * 15.0);
                    self.dropped.extend(playfield.game.item_id(BACKPACK_GUESS).map(|item| Dropped {
                        id,
                        item,
                        origin,
                    }));
                }
                model if PICKUPS.iter().any(|start| model.starts_with(start)) => {
                    self.add_pickup(entity.origin, playfield)
                }
                model if let Some(&(_, weapon)) = MISSILES.iter().find(|(own, _)| *own == model) => {
                    let track = self.track(number, entity, time);
                    self.missiles.extend(
                        weapon_numbered(&playfield.game, weapon)
                            .and_then(|weapon| missile(&track, entity, weapon, &playfield.game)),
                    );
                }
                model if let Some(model) = model.strip_prefix('*').and_then(|number| number.parse().ok()) => {
                    let Track { velocity, since, .. } = self.track(number, entity, time);
                    if let Some(velocity) = velocity {
                        venue.place_mover(&mut self.machinery, model, [entity.origin, velocity], (time - since) as f32);
                    }
                }
                _ => {}
            }
        }
    }

    fn add_player(&mut self, state: &PlayerState, session: &Session, playfield: &Playfield) {
        let (entry, profile, scene) =
            (session.roster.entry(state.slot), &playfield.game.movement, self.machinery.scene(&playfield.level));
        let origin = prediction::clear_of_walls(state.origin, profile, &scene);
        self.players.push(Player {
            id: state.slot,
            team: entry.team.filter(|_| playfield.mode.has_teams()),
            origin,
            velocity: state.velocity,
            on_ground: prediction::ground(origin, state.velocity, profile, &scene).is_some(),
            has_quad: state.has_quad,
            is_bot: entry.is_bot(),
            is_invisible: state.model.is_some_and(|model| session.world.model(model) == INVISIBLE),
            ..Player::default()
        });
    }

    /// Items drop to the floor from where the map has them.
    fn add_pickup(&mut self, origin: Vec3, playfield: &Playfield) {
        let pickups = &playfield.level.pickups;
        let in_line = playfield
            .pickup_places
            .around(origin, 128.0)
            .filter(|&at| playfield.item_id(at).is_some() && flat(pickups[at].placed - origin).length() < 4.0);
        let height = |at: &usize| (pickups[*at].origin.z - origin.z).abs();
        if let Some(at) = in_line.min_by(|a, b| height(a).total_cmp(&height(b))) {
            self.pickups[at] = true;
        }
    }

    fn track(&mut self, number: u16, entity: &Entity, time: f64) -> Track {
        let Some(track) = self.tracks.iter_mut().find(|track| track.number == number) else {
            let distance = |player: &&Player| player.origin.distance(entity.origin);
            let nearest = self.players.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let owner = nearest.filter(|player| distance(player) < MUZZLE_RANGE).map(|player| player.id);
            return *self.tracks.push_mut(Track {
                number,
                model: entity.model,
                mark: (entity.origin, time),
                velocity: None,
                since: time,
                owner,
            });
        };
        let (from, then) = track.mark;
        if time - then >= TIMING {
            let velocity = (entity.origin - from) / (time - then) as f32;
            let has_changed = track.velocity.is_some_and(|old| (old == Vec3::ZERO) != (velocity == Vec3::ZERO));
            (track.mark, track.velocity, track.since) =
                ((entity.origin, time), Some(velocity), if has_changed { then } else { track.since });
        } else if track.velocity == Some(Vec3::ZERO) && entity.origin != from {
            // It has set off, and runs on by itself until its speed is known.
            (track.mark, track.velocity, track.since) = ((entity.origin, time), None, time);
        }
        *track
    }
}

fn missile(track: &Track, entity: &Entity, weapon: WeaponId, game: &Game) -> Option<Missile> {
    let projectile = game.weapons[weapon].projectile.as_ref()?;
    let nose = Angles { pitch: -entity.angles.x, yaw: entity.angles.y }.forward();
    let velocity = match track.velocity {
        Some(measured) if projectile.gravity > 0.0 => measured,
        measured => measured.unwrap_or(nose).normalize_or(nose) * projectile.speed,
    };
    Some(Missile { id: track.number.into(), owner: track.owner, weapon, origin: entity.origin, velocity })
}
