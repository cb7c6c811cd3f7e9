//! Watching a server from outside, while no bot is on it.

use std::time::Duration;

use fragmind::native::{Census, Other};
use fragmind_game::Random;

use super::connection::TIMEOUT;
use super::roster;
use super::wire::{self, text};

const INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Report {
    pub map: String,
    pub census: Census,
}

pub(crate) struct Scout {
    nonce: String,
    next_send: Duration,
    /// When the first question went out that has had no answer.
    asked_at: Option<Duration>,
}

impl Scout {
    pub fn new(random: &mut Random) -> Self {
        Self { nonce: random.below(1 << 31).to_string(), next_send: Duration::ZERO, asked_at: None }
    }

    pub fn is_unanswered(&self, now: Duration) -> bool {
        self.asked_at.is_some_and(|since| now > since + TIMEOUT)
    }

    pub fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> bool {
        let is_due = now >= self.next_send;
        if is_due {
            self.next_send = now + INTERVAL;
            self.asked_at.get_or_insert(now);
            wire::write_connectionless(datagram, &format!("getinfo {}", self.nonce));
        }
        is_due
    }

    /// Spectators cannot be told from outside, so everyone counts as playing.
    pub fn receive(&mut self, datagram: &[u8]) -> Option<Report> {
        let (word, info) = wire::read_connectionless(datagram)?;
        if word != "infoResponse" || text::value(&info, "challenge") != self.nonce {
            return None;
        }
        self.asked_at = None;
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
}
