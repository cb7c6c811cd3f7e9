//! What the hosts of both protocols do alike.

use fragmind::Bots;
use fragmind::native::{Body, BotSpec, Command, Frame, Hurt, Kill, Player, Recruit, Sound, Status, Team, Vec3};
use fragmind_game::{Game, WeaponId};
use fragmind_world::PlayerId;
use std::time::Duration;

use crate::client::{Ground, Seat, Terms};
use crate::text;

/// Seconds between commands to a game. One server drops a command that comes within a second of another, and the other
/// locks out a client that sends many.
pub(crate) const FLOOD_INTERVAL: f64 = 1.5;

/// What a bot plays with, each time that it does.
pub(crate) struct Turn<'a, T: Terms> {
    pub ground: &'a Ground<T>,
    pub bots: &'a mut Bots,
    pub name: &'a str,
    pub spec: BotSpec,
    pub may_chat: bool,
    /// The team that it should be on. It leaves here the one that it is to keep asking for.
    pub team: &'a mut Option<Team>,
    pub now: Duration,
}

impl<T: Terms> Turn<'_, T> {
    /// Gives the slot a fresh mind, unless it has been `seated` with the one that is wanted.
    pub fn seat(&mut self, slot: PlayerId, seated: &mut Option<BotSpec>) {
        if seated.replace(self.spec) != Some(self.spec) || self.bots.decision(slot).is_none() {
            self.bots.seat(slot, Recruit { name: Some(self.name.to_owned()), ..self.spec.into() });
        }
    }

    /// `None` if the server has told something impossible.
    pub fn think(&mut self, seat: Seat, frame: &Frame<'_>, status: &Status) -> Option<(Command, Option<Speech>)> {
        let decision = self.bots.think_alone(seat.id, frame, status).ok()?;
        let speech = (self.may_chat && !decision.speech.is_empty())
            .then(|| Speech { words: text::inert(&decision.speech), is_voice: !decision.speech_context.is_empty() });
        let command = decision.command;
        self.bots.commentary().into_iter().for_each(|commentary| commentary.score(seat.id, seat.score));
        Some((command, speech))
    }

    pub fn has_said(&mut self, slot: PlayerId, speech: &Speech) {
        self.bots.commentary().into_iter().for_each(|commentary| commentary.say(slot, &speech.words, speech.is_voice));
    }
}

pub(crate) struct Speech {
    words: String,
    is_voice: bool,
}

impl Speech {
    pub fn command(&self) -> String {
        format!("{} \"{}\"", if self.is_voice { "say_team" } else { "say" }, self.words)
    }
}

/// Keeps a client's commands clear of a server's flood protection.
pub(crate) struct Throttle {
    pub opens_at: f64,
}

impl Throttle {
    /// Whether a command may be sent now. If so, it is taken to be.
    pub fn admits(&mut self, time: f64) -> bool {
        let is_open = time >= self.opens_at;
        self.opens_at = if is_open { time + FLOOD_INTERVAL } else { self.opens_at };
        is_open
    }
}

/// What a bot has heard and felt since it last thought.
#[derive(Default)]
pub(crate) struct Sensations {
    pub sounds: Vec<Sound>,
    pub kills: Vec<Kill>,
    pub hurt: Option<Hurt>,
    pub damage_dealt: i32,
}

impl Sensations {
    pub fn clear(&mut self) {
        self.sounds.clear();
        self.kills.clear();
        (self.hurt, self.damage_dealt) = (None, 0);
    }
}

/// Where the player is whom the one in `slot` is touching.
pub(crate) fn bumped(slot: PlayerId, body: &Body, players: &[Player], game: &Game) -> Option<Vec3> {
    let reach = body.bounds(&game.movement).touched_by(&game.movement.standing).grown(Vec3::splat(2.0));
    players.iter().find(|other| other.id != slot && reach.contains(other.origin)).map(|other| other.origin)
}

/// By the number that the game's servers have for it.
pub(crate) fn weapon_numbered(game: &Game, number: i32) -> Option<WeaponId> {
    game.weapons.iter().position(|weapon| weapon.number.map(i32::from) == Some(number))
}
