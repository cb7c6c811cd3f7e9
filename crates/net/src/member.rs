//! One bot of a squad, through all of its connections.

use std::time::Duration;

use fragmind::native::{BotSpec, Bots, OwnBot, Settings, Team};

use crate::ending::Ending;
use crate::openarena::{Avatar, Connection, Ground, Identity, Seat, Terms};

const LONGEST_BACK_OFF: Duration = Duration::from_secs(30);

pub(crate) struct Member {
    /// Names its socket.
    pub link: usize,
    /// Without the tag.
    pub name: String,
    /// Its place in line when brains and skills are dealt out.
    pub turn: usize,
    pub spec: BotSpec,
    /// The team that it is on or is asking for.
    pub team: Option<Team>,
    pub connection: Connection,
    /// What the server is playing, as this connection was last told.
    pub terms: Option<Terms>,
    /// Once it is in the world.
    pub avatar: Option<Avatar>,
    /// Why it is out, from when a connection ends until the next is in the world.
    pub setback: Option<Ending>,
    pub entered_at: Option<Duration>,
    failures: u32,
}

impl Member {
    pub fn new(link: usize, name: String, turn: usize, spec: BotSpec, identity: Identity, now: Duration) -> Self {
        let connection = Connection::new(identity, now);
        Self {
            link,
            name,
            turn,
            spec,
            team: None,
            connection,
            terms: None,
            avatar: None,
            setback: None,
            entered_at: None,
            failures: 0,
        }
    }

    pub fn seat(&self) -> Option<Seat> {
        self.avatar.as_ref().map(Avatar::seat)
    }

    pub fn describe(&self) -> OwnBot {
        let seat = self.seat();
        OwnBot {
            team: self.team,
            is_playing: seat.is_some_and(|seat| !seat.is_spectating),
            has_flag: seat.is_some_and(|seat| seat.has_flag),
        }
    }

    /// Answers the newest snapshot.
    pub fn play(&mut self, ground: &Ground, bots: &mut Bots, settings: &Settings) {
        let Some(session) = self.connection.session_mut() else { return };
        let avatar = self.avatar.get_or_insert_with(|| Avatar::new(session, &ground.venue));
        avatar.answer(session, ground, (bots, self.spec), settings.chat);
        self.team = avatar.take_seat(session, ground, settings.team.0.or(self.team));
    }

    /// Takes its mind away, until the next snapshot gives it a fresh one.
    pub fn retire(&mut self, bots: Option<&mut Bots>) {
        if let Some((avatar, bots)) = self.avatar.take().zip(bots) {
            bots.remove(avatar.seat().id);
        }
    }

    /// Connects again, after twice the last wait or `least`, and returns that wait. It keeps its identity, by which a
    /// server that still holds its old slot gives that back.
    pub fn retry(&mut self, ending: Ending, least: Duration, now: Duration) -> Duration {
        let has_lasted = self.entered_at.take().is_some_and(|since| now - since > LONGEST_BACK_OFF);
        self.failures = if has_lasted { 0 } else { self.failures };
        let wait = Duration::from_secs(1 << self.failures.min(5)).min(LONGEST_BACK_OFF).max(least);
        self.failures += 1;
        self.connection = Connection::new(self.connection.identity().clone(), now + wait);
        (self.terms, self.setback) = (None, Some(ending));
        wait
    }
}
