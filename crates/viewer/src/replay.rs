//! Plays a recording, with seeking and stepping in both directions.

use std::ops::Range;
use std::sync::{Arc, mpsc};

use fragmind_formats::recording::Lines;

use crate::action::Action;
use crate::broadcast::Broadcast;
use crate::playback_clock::{PlaybackClock, Source};
use crate::replay_buffer::{Entry, EntryKind, LevelLines, ReplayBuffer};
use crate::server::Viewer;

/// After a jump, this many seconds of events are sent again, for the feed and the bots' reasons.
const EVENT_HISTORY_SECONDS: f64 = 12.0;
const MAX_LINES_PER_POLL: usize = 2048;
/// The tabs are told the position and the length whenever either has changed by one step.
const PROGRESS_STEPS_PER_SECOND: f64 = 20.0;

/// Shows `lines` in the viewer until `should_stop` returns true.
///
/// The lines are read during playback, so they may still be being written. `warn` is called if the
/// recording was cut short or is too long to hold.
pub fn replay(
    mut viewer: Viewer,
    lines: Lines<'static>,
    should_stop: impl Fn() -> bool,
    warn: impl Fn(&str),
) {
    let reader = spawn_reader(lines);
    let mut playback = Playback::default();
    let mut clock = PlaybackClock::default();
    let mut published_progress = None;
    while !should_stop() {
        fill_buffer(&mut playback.buffer, &reader, &warn);

        let mut target_seconds = playback.position_seconds + clock.wait();
        for (_, action) in viewer.take_actions() {
            clock.apply(&action);
            published_progress = None;
            if let Action::Seek { seconds } = action {
                target_seconds = seconds;
            } else if let Action::Step { back } = action {
                target_seconds = playback.adjacent_snapshot_seconds(target_seconds, back);
            }
        }
        playback.move_to(target_seconds, &viewer.broadcast);

        let position_seconds = playback.position_seconds;
        let length_seconds = playback.buffer.length_seconds();
        let progress = Progress::new(position_seconds, length_seconds);
        if published_progress != Some(progress) {
            published_progress = Some(progress);
            clock.publish(
                &viewer.broadcast,
                Source::Replay {
                    position_seconds,
                    length_seconds,
                },
            );
        }
    }
}

/// The position and the length, rounded down to whole steps.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    position_steps: i64,
    length_steps: i64,
}

impl Progress {
    fn new(position_seconds: f64, length_seconds: f64) -> Self {
        Self {
            position_steps: (PROGRESS_STEPS_PER_SECOND * position_seconds) as i64,
            length_steps: (PROGRESS_STEPS_PER_SECOND * length_seconds) as i64,
        }
    }
}

enum ReaderMessage {
    Line(String),
    CutShort,
}

/// Reads the lines on a thread of their own, because reading from a pipe can block.
fn spawn_reader(mut lines: Lines<'static>) -> mpsc::Receiver<ReaderMessage> {
    let (sender, receiver) = mpsc::sync_channel(MAX_LINES_PER_POLL);
    // The thread ends early if the replay has stopped listening.
    std::thread::spawn(move || -> Result<(), mpsc::SendError<ReaderMessage>> {
        for line in lines.by_ref() {
            sender.send(ReaderMessage::Line(line))?;
        }
        if lines.was_cut_short {
            sender.send(ReaderMessage::CutShort)?;
        }
        Ok(())
    });
    receiver
}

fn fill_buffer(
    buffer: &mut ReplayBuffer,
    reader: &mpsc::Receiver<ReaderMessage>,
    warn: &impl Fn(&str),
) {
    if buffer.is_full() {
        return;
    }
    for message in reader.try_iter().take(MAX_LINES_PER_POLL) {
        match message {
            ReaderMessage::Line(line) => buffer.push(&line),
            ReaderMessage::CutShort => {
                let seconds = buffer.length_seconds();
                warn(&format!(
                    "the recording was cut short; it plays up to the cut, after {seconds:.1} s"
                ));
            }
        }
        if buffer.is_full() {
            let seconds = buffer.length_seconds();
            warn(&format!(
                "the recording is too long to hold; it plays for the first {seconds:.0} s"
            ));
            return;
        }
    }
}

#[derive(Default)]
struct Playback {
    buffer: ReplayBuffer,
    position_seconds: f64,
    /// The entries before this one have been played.
    next_entry: usize,
    sent_level: Option<LevelLines>,
}

impl Playback {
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

    /// Sends the tabs all that they need to show the recording at `seconds`.
    fn move_to(&mut self, seconds: f64, broadcast: &Broadcast) {
        self.position_seconds = seconds.clamp(0.0, self.buffer.length_seconds());
        let history_start = self.count_entries_until(self.position_seconds - EVENT_HISTORY_SECONDS);
        let end = self.count_entries_until(self.position_seconds);
        let is_jump = !(history_start..=end).contains(&self.next_entry);
        if is_jump {
            broadcast.rewind();
            self.next_entry = history_start;
        }
        let due_entries = self.next_entry..end;
        self.next_entry = end;
        if !due_entries.is_empty() {
            self.send_level(self.buffer.entries[end - 1].level, broadcast);
            self.send_entries(due_entries, broadcast);
        }
    }

    /// Sends those lines of a level that the tabs do not have yet.
    fn send_level(&mut self, level_index: usize, broadcast: &Broadcast) {
        let level = &self.buffer.levels[level_index];
        let sent_scenery = self.sent_level.as_ref().map(|sent| &sent.scenery);
        let sent_layout = self
            .sent_level
            .as_ref()
            .and_then(|sent| sent.layout.as_ref());
        send_if_new(&level.scenery, sent_scenery, broadcast);
        if let Some(layout) = &level.layout {
            send_if_new(layout, sent_layout, broadcast);
        }
        self.sent_level = Some(level.clone());
    }

    /// Sends every event in a range of entries, but only the newest `snapshot` and `minds`.
    fn send_entries(&mut self, range: Range<usize>, broadcast: &Broadcast) {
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
                broadcast.send_stream_line(self.buffer.line(index).unwrap_or_default());
            }
        }
    }
}

fn send_if_new(line: &Arc<str>, sent_line: Option<&Arc<str>>, broadcast: &Broadcast) {
    if sent_line.is_none_or(|sent_line| !Arc::ptr_eq(sent_line, line)) {
        broadcast.send_stream_line(line);
    }
}
