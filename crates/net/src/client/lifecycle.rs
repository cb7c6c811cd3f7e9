//! The phases of a connection, its timeouts, and leaving, which are the same in both protocols.

use std::time::Duration;

use super::flood_limit::CommandChannel;
use crate::error::DisconnectReason;

/// A server that has been silent for this long counts as gone.
pub(crate) const SILENCE_TIMEOUT: Duration = Duration::from_secs(8);
/// A leaving client waits this long for the server to confirm its disconnect command.
const DISCONNECT_TIMEOUT: Duration = Duration::from_millis(1500);
/// An OpenArena server answers one challenge a second from each address, after the first ten.
const HANDSHAKE_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) enum Phase<Challenge, Session> {
    /// The client is asking for a challenge.
    Challenging,
    /// The client has a challenge and is asking for a slot.
    Connecting(Challenge),
    Connected(Box<Session>),
    Closed(DisconnectReason),
}

pub(crate) struct Lifecycle<Challenge, Session> {
    /// The client's name, for the log.
    pub name: String,
    phase: Phase<Challenge, Session>,
    /// When the server last sent something that moved the connection on.
    pub last_heard: Duration,
    pub next_send: Duration,
    leaving_since: Option<Duration>,
    has_queued_disconnect: bool,
}

impl<Challenge, Session> Lifecycle<Challenge, Session> {
    /// Starts the connection of the client of this name. It sends nothing before `start`.
    pub fn new(name: &str, start: Duration) -> Self {
        tracing::debug!("{name} will ask the server for a challenge");
        Self {
            name: name.to_owned(),
            phase: Phase::Challenging,
            last_heard: start,
            next_send: start,
            leaving_since: None,
            has_queued_disconnect: false,
        }
    }

    pub fn phase(&self) -> &Phase<Challenge, Session> {
        &self.phase
    }

    pub fn phase_mut(&mut self) -> &mut Phase<Challenge, Session> {
        &mut self.phase
    }

    pub fn session(&self) -> Option<&Session> {
        if let Phase::Connected(session) = &self.phase {
            Some(session)
        } else {
            None
        }
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        if let Phase::Connected(session) = &mut self.phase {
            Some(session)
        } else {
            None
        }
    }

    /// Moves to the phase that a handshake reply leads to, and answers the reply at once.
    pub fn advance_handshake(&mut self, phase: Phase<Challenge, Session>, now: Duration) {
        self.set_phase(phase);
        self.last_heard = now;
        self.next_send = now;
    }

    pub fn close(&mut self, reason: DisconnectReason) {
        self.set_phase(Phase::Closed(reason));
    }

    fn set_phase(&mut self, phase: Phase<Challenge, Session>) {
        let name = &self.name;
        match &phase {
            Phase::Challenging => {}
            Phase::Connecting(_) => tracing::debug!("{name} has a challenge and asks for a slot"),
            Phase::Connected(_) => tracing::info!("{name} is connected"),
            Phase::Closed(reason) => {
                tracing::debug!("the connection of {name} is closed: {reason}")
            }
        }
        self.phase = phase;
    }

    pub fn is_send_due(&self, now: Duration) -> bool {
        now >= self.next_send
    }

    /// Prepares for sending a datagram. The next one is scheduled at the handshake's pace, which a
    /// connected client shortens. A leaving client queues `disconnect_command`, once.
    pub fn begin_send(&mut self, now: Duration, disconnect_command: &str)
    where
        Session: CommandChannel,
    {
        self.next_send = now + HANDSHAKE_INTERVAL;
        if self.leaving_since.is_some()
            && !self.has_queued_disconnect
            && let Phase::Connected(session) = &mut self.phase
        {
            session.queue_command(disconnect_command.to_owned());
            self.has_queued_disconnect = true;
        }
    }

    pub fn has_queued_disconnect(&self) -> bool {
        self.has_queued_disconnect
    }

    /// Starts to leave. A handshake that may have taken a slot is finished first, so that the slot
    /// is given back.
    pub fn disconnect(&mut self, now: Duration) {
        tracing::info!("{} is leaving the server", self.name);
        self.leaving_since = Some(now);
        self.next_send = now;
        if matches!(self.phase, Phase::Challenging) {
            self.close(DisconnectReason::Left);
        }
    }

    /// Returns why the connection has ended, once it has.
    pub fn disconnect_reason(&self, now: Duration) -> Option<DisconnectReason> {
        let reason_if_silent = match &self.phase {
            Phase::Closed(reason) => return Some(reason.clone()),
            Phase::Challenging => DisconnectReason::NoAnswer,
            Phase::Connecting(_) | Phase::Connected(_) => DisconnectReason::TimedOut,
        };
        if self
            .leaving_since
            .is_some_and(|since| now > since + DISCONNECT_TIMEOUT)
        {
            return Some(DisconnectReason::Left);
        }
        (now >= self.last_heard + SILENCE_TIMEOUT).then_some(reason_if_silent)
    }

    /// Returns whether the server may have given the client a slot without `knows_slot` being true.
    pub fn is_awaiting_slot(&self, knows_slot: impl FnOnce(&Session) -> bool) -> bool {
        match &self.phase {
            Phase::Connecting(_) => true,
            Phase::Connected(session) => !knows_slot(session),
            Phase::Challenging | Phase::Closed(_) => false,
        }
    }
}
