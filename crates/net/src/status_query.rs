//! Polls a server's status without connecting to it.

use std::time::Duration;

use fragmind_support::Random;

use crate::client::connection::{ServerConnection, ServerStatus};
use crate::client::lifecycle::SILENCE_TIMEOUT;
use crate::connectionless;

const POLL_INTERVAL: Duration = Duration::from_secs(2);
/// A request that has had no reply is repeated after this time.
const RETRY_INTERVAL: Duration = Duration::from_millis(600);

pub(crate) struct StatusQuery {
    nonce: String,
    next_send: Duration,
    /// When the oldest unanswered request was sent.
    unanswered_since: Option<Duration>,
}

impl StatusQuery {
    pub fn new(random: &mut Random) -> Self {
        let nonce = random.below(1 << 31).to_string();
        Self {
            nonce,
            next_send: Duration::ZERO,
            unanswered_since: None,
        }
    }

    pub fn has_timed_out(&self, now: Duration) -> bool {
        self.unanswered_since
            .is_some_and(|since| now > since + SILENCE_TIMEOUT)
    }

    /// Makes the next request due within `interval` of `now`.
    pub fn hurry(&mut self, interval: Duration, now: Duration) {
        self.next_send = self.next_send.min(now + interval);
    }

    /// Stops waiting for a reply, as when a bot has connected in the meantime.
    pub fn forget_unanswered(&mut self) {
        self.unanswered_since = None;
    }

    /// Writes a request into `datagram` if one is due, and returns whether it has.
    pub fn transmit<C: ServerConnection>(&mut self, now: Duration, datagram: &mut Vec<u8>) -> bool {
        if now < self.next_send {
            return false;
        }
        self.next_send = now + RETRY_INTERVAL;
        self.unanswered_since.get_or_insert(now);
        connectionless::write(datagram, &C::status_request(&self.nonce));
        true
    }

    /// Returns the server's status, if `datagram` is a reply to this query.
    pub fn receive<C: ServerConnection>(&mut self, datagram: &[u8]) -> Option<ServerStatus> {
        let status = C::parse_status(datagram, &self.nonce)?;
        if self.unanswered_since.is_some() {
            self.unanswered_since = None;
            self.next_send += POLL_INTERVAL - RETRY_INTERVAL;
        }
        Some(status)
    }
}
