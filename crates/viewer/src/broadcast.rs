//! The messages for the browser tabs. The match only stores them here, and each tab fetches them at
//! its own rate, so a slow tab skips snapshots and delays nobody.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use fragmind_formats::recording::Envelope;
use serde_json::{Value, json};
use strum::{EnumString, IntoStaticStr};
use tokio::sync::watch;

pub(crate) type TabId = u64;

/// The queue keeps this many messages besides the newest.
const MAX_QUEUE_BACKLOG: usize = 2048;

/// The `type` key of a message. `web/src/protocol.ts` lists the other keys of each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum MessageType {
    Scenery,
    Layout,
    Snapshot,
    Minds,
    Event,
    Session,
    Reply,
    Route,
    Plan,
    Editor,
    Refusal,
    Conflict,
    Lint,
    Dropped,
    Seat,
    Feedback,
    History,
    Inputs,
}

impl MessageType {
    fn is_in_debug_stream(self) -> bool {
        matches!(
            self,
            Self::Scenery | Self::Layout | Self::Snapshot | Self::Minds | Self::Event
        )
    }

    /// Returns whether a message describes a whole state, so that only the newest is of use.
    fn replaces_previous(self) -> bool {
        match self {
            Self::Scenery
            | Self::Layout
            | Self::Snapshot
            | Self::Minds
            | Self::Session
            | Self::Plan
            | Self::Editor
            | Self::Lint
            | Self::Inputs
            | Self::History
            | Self::Seat => true,
            Self::Event
            | Self::Reply
            | Self::Route
            | Self::Refusal
            | Self::Conflict
            | Self::Feedback
            | Self::Dropped => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Audience {
    All,
    Only(TabId),
}

impl Audience {
    fn includes(self, tab: TabId) -> bool {
        self == Self::All || self == Self::Only(tab)
    }
}

struct Message {
    sequence: u64,
    message_type: MessageType,
    audience: Audience,
    line: Arc<str>,
}

/// The messages that a tab can still fetch.
#[derive(Default)]
pub(crate) struct Outbox {
    last_sequence: u64,
    /// These are the newest messages of the types that replace their predecessors.
    states: BTreeMap<(MessageType, Audience), Message>,
    /// These are the messages of the other types, oldest first.
    queue: VecDeque<Message>,
}

impl Outbox {
    /// Returns a tab's lines after the sequence number `cursor`, in order, and advances `cursor`.
    pub fn fetch(&self, tab: TabId, cursor: &mut u64) -> Vec<Arc<str>> {
        let is_new = |message: &&Message| message.sequence > *cursor;
        let new_states = self.states.values().filter(is_new);
        let newly_queued = self.queue.iter().rev().take_while(is_new);
        let mut messages: Vec<&Message> = new_states
            .chain(newly_queued)
            .filter(|message| message.audience.includes(tab))
            .collect();
        messages.sort_by_key(|message| message.sequence);
        *cursor = self.last_sequence;
        messages
            .into_iter()
            .map(|message| Arc::clone(&message.line))
            .collect()
    }

    fn push(&mut self, message_type: MessageType, audience: Audience, line: Arc<str>) {
        self.last_sequence += 1;
        let message = Message {
            sequence: self.last_sequence,
            message_type,
            audience,
            line,
        };
        if message_type.replaces_previous() {
            self.states.insert((message_type, audience), message);
        } else {
            let excess = self.queue.len().saturating_sub(MAX_QUEUE_BACKLOG);
            self.queue.drain(..excess);
            self.queue.push_back(message);
        }
    }
}

/// A handle for sending to the tabs. Its clones share one [`Outbox`].
#[derive(Clone, Default)]
pub(crate) struct Broadcast(watch::Sender<Outbox>);

impl Broadcast {
    pub fn subscribe(&self) -> watch::Receiver<Outbox> {
        self.0.subscribe()
    }

    /// Sends a line of the debug stream to all tabs. The line may be from a file, so it is dropped
    /// if it claims to be any other type of message.
    pub fn send_stream_line(&self, line: &str) {
        if let Some(envelope) = Envelope::parse(line)
            && let Ok(message_type) = envelope.kind.parse::<MessageType>()
            && message_type.is_in_debug_stream()
        {
            self.push(message_type, Audience::All, line.into());
        }
    }

    pub fn send(&self, message_type: MessageType, audience: Audience, mut message: Value) {
        let type_name: &str = message_type.into();
        message["type"] = type_name.into();
        self.push(message_type, audience, message.to_string().into());
    }

    /// Shows a notice at the top of one tab.
    pub fn notify(&self, tab: TabId, text: &str) {
        let reply = json!({ "text": text, "problem": false, "console": false });
        self.send(MessageType::Reply, Audience::Only(tab), reply);
    }

    /// Shows a notice at the top of one tab, marked as a problem.
    pub fn notify_problem(&self, tab: TabId, text: &str) {
        let reply = json!({ "text": text, "problem": true, "console": false });
        self.send(MessageType::Reply, Audience::Only(tab), reply);
    }

    /// Prints a line in every tab's console.
    pub fn print(&self, text: &str, is_problem: bool) {
        let reply = json!({ "text": text, "problem": is_problem, "console": true });
        self.send(MessageType::Reply, Audience::All, reply);
    }

    /// Answers a console command that has printed nothing of its own.
    pub fn acknowledge(&self) {
        self.print("done", false);
    }

    /// Tells the tabs to forget the events so far, because the playback has jumped.
    pub fn rewind(&self) {
        self.0.send_modify(|outbox| {
            outbox
                .queue
                .retain(|message| message.message_type != MessageType::Event)
        });
        self.send(
            MessageType::Event,
            Audience::All,
            json!({ "kind": "rewind" }),
        );
    }

    /// Drops the messages that were kept for a tab which has closed.
    pub fn remove_tab(&self, tab: TabId) {
        self.0.send_modify(|outbox| {
            outbox
                .states
                .retain(|_, message| message.audience != Audience::Only(tab));
            outbox
                .queue
                .retain(|message| message.audience != Audience::Only(tab));
        });
    }

    fn push(&self, message_type: MessageType, audience: Audience, line: Arc<str>) {
        self.0
            .send_modify(|outbox| outbox.push(message_type, audience, line));
    }
}
