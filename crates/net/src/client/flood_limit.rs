//! Keeps a bot's console commands clear of a server's flood protection.

/// An OpenArena server drops a command that comes within a second of another, and a QuakeWorld
/// server locks out a client that sends many.
pub(crate) const COMMAND_INTERVAL_SECONDS: f64 = 1.5;

/// A protocol's way of sending console commands reliably.
pub(crate) trait CommandChannel {
    /// Queues a command, which is repeated until the server acknowledges it.
    fn queue_command(&mut self, command: String);

    /// Returns whether the server has acknowledged every command so far.
    fn is_acknowledged(&self) -> bool;
}

pub(crate) struct FloodLimiter {
    next_command_time: f64,
}

impl FloodLimiter {
    pub fn starting_at(first_command_time: f64) -> Self {
        Self {
            next_command_time: first_command_time,
        }
    }

    /// Queues `command` unless flood protection would swallow it, and returns whether it has.
    pub fn try_send(
        &mut self,
        channel: &mut impl CommandChannel,
        command: String,
        time: f64,
    ) -> bool {
        let may_send = channel.is_acknowledged() && time >= self.next_command_time;
        if may_send {
            self.next_command_time = time + COMMAND_INTERVAL_SECONDS;
            channel.queue_command(command);
        }
        may_send
    }
}
