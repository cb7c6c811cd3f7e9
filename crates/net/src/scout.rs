//! Watching a server from outside, while no bot is on it.

use std::time::Duration;

use fragmind_support::Random;

use crate::client::{Client, Report, TIMEOUT};
use crate::text;

/// Between questions, and before one that has had no answer is asked again.
const INTERVAL: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(600);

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

    pub fn transmit<C: Client>(&mut self, now: Duration, datagram: &mut Vec<u8>) -> bool {
        let is_due = now >= self.next_send;
        if is_due {
            self.next_send = now + RETRY;
            self.asked_at.get_or_insert(now);
            text::write_connectionless(datagram, &C::question(&self.nonce));
        }
        is_due
    }

    pub fn receive<C: Client>(&mut self, datagram: &[u8]) -> Option<Report> {
        C::read_report(datagram, &self.nonce).inspect(|_| {
            self.next_send += if self.asked_at.take().is_some() { INTERVAL - RETRY } else { Duration::ZERO };
        })
    }
}
