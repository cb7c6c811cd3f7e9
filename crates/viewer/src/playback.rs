//! Plays and seeks the debug stream. A recording always plays from the buffer. A live match shows
//! its newest line, unless a browser tab has wound it back.

use std::ops::Range;
use std::sync::Arc;

use serde_json::json;
use strum::IntoStaticStr;

use crate::action::Action;
use crate::broadcast::{Audience, Broadcast, MessageType, TabId};
use crate::playback_clock::PlaybackClock;
use crate::replay_buffer::{Entry, EntryKind, LevelLines, ReplayBuffer};

/// After a jump, this many seconds of events are sent again, for the feed.
const EVENT_HISTORY_SECONDS: f64 = 12.0;
/// The tabs are told the position and the length whenever either has changed by this much.
const PROGRESS_STEP_SECONDS: f64 = 0.05;
/// A live match keeps this much of its past, which for a few bots is about an hour.
const MAX_LIVE_BYTES: usize = 128 << 20;
/// A jump to within this time of a live match's end is a return to the present.
const PRESENT_TOLERANCE_SECONDS: f64 = 0.1;

/// Where the debug stream comes from. The page shows different controls for each.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Source {
    Live,
    Replay,
    Server,
}

pub(crate) struct Playback {
    pub buffer: ReplayBuffer,
    pub clock: PlaybackClock,
    source: Source,
    broadcast: Broadcast,
    is_in_past: bool,
    position_seconds: f64,
    /// The entries before this one have been played.
    next_entry: usize,
    sent_level: Option<LevelLines>,
    /// These are the position and the length that the tabs were last told.
    published_position_seconds: f64,
    published_length_seconds: f64,
}

impl Playback {
    pub fn new(source: Source, broadcast: Broadcast) -> Self {
        let mut playback = Self {
            buffer: ReplayBuffer::default(),
            clock: PlaybackClock::default(),
            source,
            broadcast,
            is_in_past: source == Source::Replay,
            position_seconds: 0.0,
            next_entry: 0,
            sent_level: None,
            published_position_seconds: 0.0,
            published_length_seconds: 0.0,
        };
        playback.publish_session();
        playback
    }

    pub fn is_in_past(&self) -> bool {
        self.is_in_past
    }

    /// Keeps a new line of a live match, and shows it unless the match has been wound back.
    pub fn push_live_line(&mut self, line: &str) {
        self.buffer.push(line);
        let dropped_entries = self.buffer.trim_to(MAX_LIVE_BYTES);
        self.next_entry = self.next_entry.saturating_sub(dropped_entries);
        if !self.is_in_past {
            self.broadcast.send_stream_line(line);
            self.position_seconds = self.buffer.length_seconds();
            self.next_entry = self.buffer.entries.len();
            self.sent_level = self.buffer.levels.last().cloned();
        }
        self.publish_progress();
    }

    /// Does whatever an action asks of the playback.
    pub fn apply(&mut self, tab: TabId, action: &Action) {
        if let Action::History(request) = action {
            let answer = self.buffer.history.answer(request);
            self.broadcast
                .send(MessageType::History, Audience::Only(tab), answer);
            return;
        }
        self.clock.apply(action);
        if let Action::Seek { seconds } = *action {
            let is_present = seconds > self.buffer.length_seconds() - PRESENT_TOLERANCE_SECONDS;
            self.move_to(if is_present { f64::INFINITY } else { seconds });
        } else if let Action::Step { back } = *action {
            self.move_to(self.adjacent_snapshot_seconds(self.position_seconds, back));
        }
        self.is_in_past |= self.stays_behind();
        self.publish_session();
    }

    /// A server does not stop, so to pause it is to stay behind.
    fn stays_behind(&self) -> bool {
        self.source == Source::Server && self.clock.is_paused()
    }

    /// Plays on through the past.
    pub fn advance(&mut self, seconds: f64) {
        if self.is_in_past {
            self.move_to(self.position_seconds + seconds);
            self.publish_progress();
        }
    }

    pub fn return_to_present(&mut self) {
        self.advance(f64::INFINITY);
    }

    fn publish_progress(&mut self) {
        let change = (self.position_seconds - self.published_position_seconds)
            .abs()
            .max(self.buffer.length_seconds() - self.published_length_seconds);
        if change >= PROGRESS_STEP_SECONDS {
            self.publish_session();
        }
    }

    /// Sends the `session` message, from which the tabs set their playback controls.
    fn publish_session(&mut self) {
        self.published_position_seconds = self.position_seconds;
        self.published_length_seconds = self.buffer.length_seconds();
        let source_name: &str = self.source.into();
        let session = json!({
            "source": source_name,
            "paused": self.clock.is_paused(),
            "speed": self.clock.speed(),
            "is_in_past": self.is_in_past,
            "start": self.buffer.start_seconds(),
            "position": self.position_seconds,
            "end": self.buffer.length_seconds(),
        });
        self.broadcast
            .send(MessageType::Session, Audience::All, session);
    }

    fn count_entries_until(&self, seconds: f64) -> usize {
        self.buffer
            .entries
            .partition_point(|entry| entry.seconds <= seconds)
    }

    /// Returns the time of the snapshot before or after the one that shows at `seconds`. If there
    /// is none, it returns `seconds`.
    fn adjacent_snapshot_seconds(&self, seconds: f64, is_backwards: bool) -> f64 {
        let (played, unplayed) = self
            .buffer
            .entries
            .split_at(self.count_entries_until(seconds));
        let is_snapshot = |entry: &&Entry| entry.kind == EntryKind::Snapshot;
        let adjacent = if is_backwards {
            played.iter().rev().filter(is_snapshot).nth(1)
        } else {
            unplayed.iter().find(is_snapshot)
        };
        adjacent.map_or(seconds, |entry| entry.seconds)
    }

    /// Sends the tabs all that they need to show the match at `seconds`.
    fn move_to(&mut self, seconds: f64) {
        let length_seconds = self.buffer.length_seconds();
        self.position_seconds = seconds.clamp(self.buffer.start_seconds(), length_seconds);
        let history_start = self.count_entries_until(self.position_seconds - EVENT_HISTORY_SECONDS);
        let end = self.count_entries_until(self.position_seconds);
        let is_jump = !(history_start..=end).contains(&self.next_entry);
        if is_jump {
            self.broadcast.rewind();
            self.next_entry = history_start;
        }
        let due_entries = self.next_entry..end;
        self.next_entry = end;
        if !due_entries.is_empty() {
            self.send_level(self.buffer.entries[end - 1].level);
            self.send_entries(due_entries);
        }

        let was_in_past = self.is_in_past;
        self.is_in_past = self.source == Source::Replay
            || self.stays_behind()
            || self.position_seconds < length_seconds;
        if self.is_in_past != was_in_past {
            self.publish_session();
        }
    }

    /// Sends those lines of a level that the tabs do not have yet.
    fn send_level(&mut self, level_index: usize) {
        let level = &self.buffer.levels[level_index];
        let sent_scenery = self.sent_level.as_ref().map(|sent| &sent.scenery);
        let sent_layout = self
            .sent_level
            .as_ref()
            .and_then(|sent| sent.layout.as_ref());
        send_if_new(&level.scenery, sent_scenery, &self.broadcast);
        if let Some(layout) = &level.layout {
            send_if_new(layout, sent_layout, &self.broadcast);
        }
        self.sent_level = Some(level.clone());
    }

    /// Sends every event in a range of entries, but only the newest `snapshot` and `minds`.
    fn send_entries(&mut self, range: Range<usize>) {
        let newest = |kind: EntryKind| {
            range
                .clone()
                .rfind(|&index| self.buffer.entries[index].kind == kind)
        };
        let newest_snapshot = newest(EntryKind::Snapshot);
        let newest_minds = newest(EntryKind::Minds);
        for index in range {
            let is_needed = match self.buffer.entries[index].kind {
                EntryKind::Snapshot => newest_snapshot == Some(index),
                EntryKind::Minds => newest_minds == Some(index),
                EntryKind::Event => true,
            };
            if is_needed {
                self.broadcast
                    .send_stream_line(self.buffer.line(index).unwrap_or_default());
            }
        }
    }
}

fn send_if_new(line: &Arc<str>, sent_line: Option<&Arc<str>>, broadcast: &Broadcast) {
    if sent_line.is_none_or(|sent_line| !Arc::ptr_eq(sent_line, line)) {
        broadcast.send_stream_line(line);
    }
}
