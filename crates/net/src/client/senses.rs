//! What a bot sees, hears and feels on a server, and the frame and status that are made of it.
//!
//! A server's updates hold much that is behind walls. The bot's perception filters that out, as it
//! does for any other host.

use fragmind::Venue;
use fragmind::native::{
    Body, Dropped, Frame, Hurt, Inventory, Kill, Machinery, Missile, Player, Sound, Status,
};
use fragmind_game::{Game, WeaponId};

use super::bot_controller::SlotState;

pub(crate) struct Senses {
    pub visible: VisibleEntities,
    pub events: SensedEvents,
    /// The players' names by slot.
    pub names: Vec<String>,
}

/// The entities in the server's newest update.
pub(crate) struct VisibleEntities {
    pub players: Vec<Player>,
    pub missiles: Vec<Missile>,
    /// Whether each of the level's pickups is present.
    pub pickups: Vec<bool>,
    pub dropped: Vec<Dropped>,
    /// Movers that an update leaves out keep running by themselves.
    pub machinery: Machinery,
}

/// What a bot has heard and felt since it last thought.
#[derive(Default)]
pub(crate) struct SensedEvents {
    pub sounds: Vec<Sound>,
    pub kills: Vec<Kill>,
    pub hurt: Option<Hurt>,
    pub damage_dealt: i32,
}

impl Senses {
    pub fn new(venue: &Venue, time: f64) -> Self {
        let visible = VisibleEntities {
            players: Vec::new(),
            missiles: Vec::new(),
            pickups: vec![false; venue.pickups().count()],
            dropped: Vec::new(),
            machinery: venue.machinery(time),
        };
        Self {
            visible,
            events: SensedEvents::default(),
            names: Vec::new(),
        }
    }

    /// Returns the part of a frame that both protocols fill in alike.
    pub fn frame<'a>(
        &'a self,
        time: f64,
        dt: f32,
        predicted_machinery: &'a Machinery,
    ) -> Frame<'a> {
        Frame {
            players: &self.visible.players,
            names: &self.names,
            missiles: &self.visible.missiles,
            pickups: &self.visible.pickups,
            dropped: &self.visible.dropped,
            sounds: &self.events.sounds,
            kills: &self.events.kills,
            ..Frame::empty(time, dt, predicted_machinery)
        }
    }

    /// Returns the part of the bot's status that both protocols fill in alike.
    pub fn status(
        &self,
        state: &SlotState,
        body: Body,
        inventory: Inventory,
        weapon: WeaponId,
        game: &Game,
    ) -> Status {
        Status {
            team: state.team,
            hurt: self.events.hurt,
            damage_dealt: self.events.damage_dealt,
            bumped: Player::touching(&self.visible.players, state.slot, &body, &game.movement),
            ..Status::new(body, inventory, weapon)
        }
    }
}

impl VisibleEntities {
    /// Forgets the previous update's entities, and runs the movers on by `seconds`.
    pub fn begin_update(&mut self, venue: &Venue, seconds: f32) {
        self.players.clear();
        self.missiles.clear();
        self.dropped.clear();
        self.pickups.fill(false);
        venue.run_movers(&mut self.machinery, seconds);
    }
}

impl SensedEvents {
    pub fn clear(&mut self) {
        self.sounds.clear();
        self.kills.clear();
        self.hurt = None;
        self.damage_dealt = 0;
    }
}
