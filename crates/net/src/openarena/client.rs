//! The OpenArena connection as a squad uses it.

use std::time::Duration;

use fragmind::native::{Census, Other, PlayerId};
use fragmind_game::Random;

use super::avatar::Avatar;
use super::connection::{Connection, Identity};
use super::session::Session;
use super::terms::Terms;
use super::{Ground, roster};
use crate::client::{Applicant, Client, News, Report, Seat, Turn};
use crate::ending::Ending;
use crate::text;

impl Client for Connection {
    type Terms = Terms;
    type Avatar = Avatar;
    const HEARTBEAT: Duration = Duration::from_millis(20);

    fn question(nonce: &str) -> String {
        format!("getinfo {nonce}")
    }

    fn read_report(datagram: &[u8], nonce: &str) -> Option<Report> {
        let (word, info) = super::wire::read_connectionless(datagram)?;
        if word != "infoResponse" || text::value(&info, "challenge") != nonce {
            return None;
        }
        let [clients, slots] =
            ["clients", "sv_maxclients"].map(|key| text::number(&info, key).clamp(0, roster::SLOTS.into()) as u16);
        let census = Census {
            others: (0..clients).map(|id| Other { id, team: None, is_spectating: false }).collect(),
            room: Some(slots.saturating_sub(clients).into()),
            places: roster::places(text::number(&info, "gametype")),
            ..Census::default()
        };
        Some(Report { map: text::value(&info, "mapname").to_lowercase(), census })
    }

    fn connect(applicant: &Applicant<'_>, random: &mut Random, now: Duration) -> Self {
        Self::new(Identity::new(applicant.name, applicant.password, random).dressed(applicant.looks), now)
    }

    fn reconnect(&self, start: Duration) -> Self {
        Self::new(self.identity().clone(), start)
    }

    fn receive(&mut self, datagram: &[u8], now: Duration) -> Option<News> {
        self.receive(datagram, now)
    }

    fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> bool {
        self.transmit(now, datagram)
    }

    fn leave(&mut self, now: Duration) {
        self.leave(now);
    }

    fn ending(&self, now: Duration) -> Option<Ending> {
        self.ending(now)
    }

    fn is_entering(&self) -> bool {
        self.is_entering()
    }

    fn enter(&mut self, ground: &Ground, now: Duration) {
        self.enter(ground, now);
    }

    fn slot(&self) -> Option<PlayerId> {
        self.session().map(Session::client)
    }

    fn names(&self) -> Vec<String> {
        self.session().into_iter().flat_map(roster::player_names).map(str::to_owned).collect()
    }

    fn count_heads(&self, is_own: impl Fn(PlayerId) -> bool, census: &mut Census) {
        if let Some(session) = self.session() {
            roster::count_heads(session, is_own, census);
        }
    }

    fn terms(&self) -> Option<Terms> {
        self.session().map(Terms::of)
    }

    fn take_new_settings(&mut self) -> bool {
        self.session_mut().is_some_and(|session| std::mem::take(&mut session.has_new_settings))
    }

    fn play(&mut self, avatar: &mut Option<Avatar>, turn: Turn<'_, Terms>) -> Option<Seat> {
        let session = self.session_mut()?;
        let avatar = avatar.get_or_insert_with(|| Avatar::new(session, &turn.ground.venue));
        avatar.answer(session, turn.ground, (turn.bots, turn.spec), turn.may_chat);
        *turn.team = avatar.take_seat(session, turn.ground, *turn.team);
        Some(avatar.seat())
    }
}
