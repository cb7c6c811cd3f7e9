//! One bot of a squad, through all of its connections.

use std::time::Duration;

use fragmind::Bots;
use fragmind::native::{BotSpec, Console, OwnBot, Team};

use crate::client::{Client, Ground, Seat};
use crate::ending::Ending;
use crate::hosting::Turn;

const LONGEST_BACK_OFF: Duration = Duration::from_secs(30);

pub(crate) struct Member<C: Client> {
    /// Names its socket.
    pub link: usize,
    /// Without the tag.
    pub name: String,
    /// Its place in line when brains and skills are dealt out.
    pub turn: usize,
    pub spec: BotSpec,
    /// The team that it is on or is asking for.
    pub team: Option<Team>,
    pub connection: C,
    /// What the server is playing, as this connection was last told.
    pub terms: Option<C::Terms>,
    /// These two once it is in the world.
    pub seat: Option<Seat>,
    avatar: Option<C::Avatar>,
    /// Why it is out, from when a connection ends until the next is in the world.
    pub setback: Option<Ending>,
    pub entered_at: Option<Duration>,
    failures: u32,
}

impl<C: Client> Member<C> {
    pub fn new(link: usize, name: String, turn: usize, spec: BotSpec, connection: C) -> Self {
        Self {
            link,
            name,
            turn,
            spec,
            team: None,
            connection,
            terms: None,
            seat: None,
            avatar: None,
            setback: None,
            entered_at: None,
            failures: 0,
        }
    }

    pub fn describe(&self) -> OwnBot {
        OwnBot {
            team: self.team,
            is_playing: self.seat.is_some_and(|seat| !seat.is_spectating),
            has_flag: self.seat.is_some_and(|seat| seat.has_flag),
        }
    }

    pub fn play(&mut self, ground: &Ground<C::Terms>, bots: &mut Bots, console: &Console, now: Duration) {
        self.team = console.team().or(self.team);
        let turn = Turn {
            ground,
            bots,
            name: &self.name,
            spec: self.spec,
            may_chat: console.allows_chat(),
            team: &mut self.team,
            now,
        };
        self.seat = self.connection.play(&mut self.avatar, turn).or(self.seat);
    }

    /// Takes its mind away, until its next turn gives it a fresh one.
    pub fn retire(&mut self, bots: Option<&mut Bots>) {
        self.avatar = None;
        if let Some((seat, bots)) = self.seat.take().zip(bots) {
            let _ = bots.player_in(seat.id).map(|bot| bots.remove(bot));
        }
    }

    /// Connects again, after twice the last wait or `least`, and returns that wait.
    pub fn retry(&mut self, ending: Ending, least: Duration, now: Duration) -> Duration {
        let has_lasted = self.entered_at.take().is_some_and(|since| now - since > LONGEST_BACK_OFF);
        self.failures = if has_lasted { 0 } else { self.failures };
        let wait = Duration::from_secs(1 << self.failures.min(5)).min(LONGEST_BACK_OFF).max(least);
        self.failures += 1;
        self.connection = self.connection.reconnect(now + wait);
        (self.terms, self.setback) = (None, Some(ending));
        wait
    }
}
