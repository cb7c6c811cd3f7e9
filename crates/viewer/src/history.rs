//! The events of a whole match, for the page's timeline. Each tab fetches what it lacks, since a
//! long match has too many to send at every jump.

use std::collections::BTreeMap;

use fragmind_world::PlayerId;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::action::HistoryRequest;

/// The timeline has a mark for each event of these kinds.
const MARKED_KINDS: [&str; 3] = ["kill", "news", "stuck"];
/// A tab that lacks more than this gets the rest with its next request.
const MAX_ENTRIES_PER_ANSWER: usize = 4000;

struct TimedEvent {
    /// This is the time into the recording.
    seconds: f64,
    /// The event is kept as text, which takes far less memory than a parsed value.
    line: Box<str>,
}

impl TimedEvent {
    fn to_json(&self) -> Value {
        let event: Value = serde_json::from_str(&self.line).unwrap_or_default();
        json!({ "seconds": self.seconds, "event": event })
    }
}

#[derive(Deserialize)]
struct EventHeader<'a> {
    kind: &'a str,
    player: Option<PlayerId>,
}

#[derive(Default)]
pub(crate) struct History {
    /// This changes when old events are dropped, so that the tabs fetch the lists afresh.
    edition: u32,
    marks: Vec<TimedEvent>,
    behaviour_changes: BTreeMap<PlayerId, Vec<TimedEvent>>,
}

impl History {
    /// Takes in an `event` line, and returns whether it is kept.
    pub fn add(&mut self, seconds: f64, line: &str) -> bool {
        let Ok(header) = serde_json::from_str::<EventHeader<'_>>(line) else {
            return false;
        };
        let list = match header.player {
            Some(player) if header.kind == "behaviour" => {
                self.behaviour_changes.entry(player).or_default()
            }
            _ if MARKED_KINDS.contains(&header.kind) => &mut self.marks,
            _ => return false,
        };
        list.push(TimedEvent {
            seconds,
            line: line.into(),
        });
        true
    }

    pub fn memory_bytes(&self) -> usize {
        let entries = self.behaviour_changes.values().flatten().chain(&self.marks);
        entries.map(|entry| entry.line.len()).sum()
    }

    pub fn forget_before(&mut self, seconds: f64) {
        self.edition += 1;
        for list in self.behaviour_changes.values_mut().chain([&mut self.marks]) {
            list.retain(|entry| entry.seconds >= seconds);
        }
    }

    /// Returns the `history` message.
    pub fn answer(&self, request: &HistoryRequest) -> Value {
        let is_current = request.edition == self.edition;
        let (marks_held, changes_held) = if is_current {
            (request.marks, request.changes)
        } else {
            (0, 0)
        };
        let changes = request
            .player
            .and_then(|player| self.behaviour_changes.get(&player));
        json!({
            "edition": self.edition,
            "marks": entries_after(marks_held, &self.marks),
            "changes": entries_after(changes_held, changes.map_or(&[], Vec::as_slice)),
        })
    }
}

fn entries_after(count: usize, list: &[TimedEvent]) -> Vec<Value> {
    list.iter()
        .skip(count)
        .take(MAX_ENTRIES_PER_ANSWER)
        .map(TimedEvent::to_json)
        .collect()
}
