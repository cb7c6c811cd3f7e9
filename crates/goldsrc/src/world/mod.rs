//! What the server shows, in fragmind's terms.
//!
//! The plug-in can read everything on the server, and tells the library all of it. fragmind's
//! perception passes on to each bot only what that bot could see or hear.

mod hud;
mod items_and_missiles;
mod movers;
mod objectives;
mod players;
mod sounds;

use fragmind::Venue;
use fragmind::native::{Frame, Kill, Machinery, Player, Slot, Status};

pub use self::hud::{Hud, Huds};
use self::items_and_missiles::ItemsAndMissiles;
use self::movers::Movers;
use self::objectives::Objectives;
use self::players::PlayerTrack;
pub use self::players::team_of;
use self::sounds::Sounds;
use crate::engine::{Client, Entity, Event, Server};

/// A player's slot is one less than the index of their entity, since the world has index 0.
pub fn entity_index(slot: Slot) -> usize {
    usize::from(slot) + 1
}

pub fn slot_of(entity: usize, server: &Server) -> Option<Slot> {
    let slot = entity.checked_sub(1)?;
    (slot < server.max_clients()).then_some(slot as Slot)
}

/// The state of one level. The lists are refilled for each frame.
pub struct World {
    pub venue: Venue,
    /// These three are by slot.
    pub statuses: Vec<Status>,
    names: Vec<String>,
    tracks: Vec<PlayerTrack>,
    living_players: Vec<Player>,
    machinery: Machinery,
    movers: Movers,
    items_and_missiles: ItemsAndMissiles,
    objectives: Objectives,
    sounds: Sounds,
    kills: Vec<Kill>,
    plays_footsteps: bool,
}

impl World {
    pub fn new(venue: Venue, time: f64) -> Self {
        Self {
            statuses: Vec::new(),
            names: Vec::new(),
            tracks: Vec::new(),
            living_players: Vec::new(),
            machinery: venue.machinery(time),
            movers: Movers::new(&venue),
            items_and_missiles: ItemsAndMissiles::default(),
            objectives: Objectives::new(venue.playfield()),
            sounds: Sounds::default(),
            kills: Vec::new(),
            plays_footsteps: true,
            venue,
        }
    }

    pub fn add_kill(&mut self, kill: Kill) {
        self.kills.push(kill);
    }

    /// Takes note of an event if it makes a noise.
    pub fn listen(&mut self, event: &Event, server: &Server) {
        self.sounds.add_event(event, &self.living_players, server);
    }

    /// Reads the server's entities, `seconds` after the last time. `clients` is by slot.
    pub fn observe(
        &mut self,
        server: &Server,
        clients: &[Option<Client>],
        huds: &mut Huds,
        seconds: f32,
    ) {
        self.venue.run_movers(&mut self.machinery, seconds);
        self.plays_footsteps = server.number_setting("mp_footsteps") != Some(0.0);

        let entities: Vec<Entity<'_>> = server.other_entities().collect();
        self.movers
            .observe(&entities, &self.venue, &mut self.machinery, seconds);
        self.items_and_missiles
            .observe(&entities, self.venue.playfield(), &self.machinery, server);
        self.objectives.observe(&entities, server);
        self.observe_players(server, clients, huds);
        for &(item, origin) in &self.items_and_missiles.taken {
            self.sounds.add_pickup(item, origin, &self.living_players);
        }
    }

    pub fn frame<'a>(&'a self, time: f64, seconds: f32, scores: &'a [i32]) -> Frame<'a> {
        Frame {
            players: &self.living_players,
            names: &self.names,
            missiles: &self.items_and_missiles.missiles,
            pickups: &self.items_and_missiles.pickups,
            dropped: &self.items_and_missiles.dropped,
            objectives: &self.objectives.list,
            sounds: &self.sounds.list,
            kills: &self.kills,
            scores,
            ..Frame::empty(time, seconds, &self.machinery)
        }
    }

    /// Forgets what has happened, once the bots have been told of it.
    pub fn end_frame(&mut self) {
        self.sounds.list.clear();
        self.kills.clear();
    }
}
