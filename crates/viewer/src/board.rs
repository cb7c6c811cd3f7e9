//! What there is to tell the tabs. The match only pins lines up here, and each tab takes them at its own pace, so one
//! that is slow skips snapshots and holds up nobody.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use fragmind_formats::recording::Envelope;
use serde_json::{Value, json};
use tokio::sync::watch;

pub(crate) type Tab = u64;

/// Of these only the newest is kept.
const TOPICS: [&str; 9] = ["scenery", "layout", "snapshot", "minds", "session", "plan", "editor", "lint", "seat"];
const EVENTS_KEPT: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Audience {
    All,
    Only(Tab),
}

struct Note {
    number: u64,
    audience: Audience,
    line: Arc<str>,
}

#[derive(Default)]
pub(crate) struct Notes {
    count: u64,
    /// With the tab, if it is for one alone.
    topics: BTreeMap<(&'static str, Option<Tab>), Note>,
    events: VecDeque<Note>,
}

impl Notes {
    /// The lines for a tab since it had `seen` so many, in order.
    pub fn news(&self, tab: Tab, seen: &mut u64) -> Vec<Arc<str>> {
        let is_new = |note: &&Note| note.number > *seen;
        let is_meant = |note: &&Note| match note.audience {
            Audience::All => true,
            Audience::Only(only) => only == tab,
        };
        let events = self.events.iter().rev().take_while(is_new);
        let mut notes = Vec::from_iter(self.topics.values().filter(is_new).chain(events).filter(is_meant));
        notes.sort_by_key(|note| note.number);
        *seen = self.count;
        notes.into_iter().map(|note| Arc::clone(&note.line)).collect()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Board(watch::Sender<Notes>);

impl Board {
    pub fn subscribe(&self) -> watch::Receiver<Notes> {
        self.0.subscribe()
    }

    /// Pins up a line of the debug stream. It may be from a file, so it is not let pass for anything else.
    pub fn show(&self, line: &str) {
        if let Some(Envelope { kind: kind @ ("scenery" | "layout" | "snapshot" | "minds" | "event"), .. }) =
            Envelope::of(line)
        {
            self.pin(kind, Audience::All, line.into());
        }
    }

    pub fn send(&self, kind: &str, audience: Audience, mut message: Value) {
        message["type"] = kind.into();
        self.pin(kind, audience, message.to_string().into());
    }

    /// An answer that a tab shows as a notice.
    pub fn reply(&self, tab: Tab, answer: Result<String, String>) {
        let (problem, Ok(text) | Err(text)) = (answer.is_err(), answer);
        self.send("reply", Audience::Only(tab), json!({ "text": text, "problem": problem, "console": false }));
    }

    /// A line for the console.
    pub fn print(&self, text: &str, is_problem: bool) {
        self.send("reply", Audience::All, json!({ "text": text, "problem": is_problem, "console": true }));
    }

    /// What has happened so far has been undone.
    pub fn rewind(&self) {
        self.0.send_modify(|notes| notes.events.clear());
        self.send("event", Audience::All, json!({ "kind": "rewind" }));
    }

    pub fn forget(&self, tab: Tab) {
        self.0.send_modify(|notes| notes.topics.retain(|&(_, own), _| own != Some(tab)));
    }

    fn pin(&self, kind: &str, audience: Audience, line: Arc<str>) {
        self.0.send_modify(|notes| {
            notes.count += 1;
            let note = Note { number: notes.count, audience, line };
            match TOPICS.into_iter().find(|&topic| topic == kind) {
                Some(topic) => drop(
                    notes
                        .topics
                        .insert((topic, if let Audience::Only(tab) = audience { Some(tab) } else { None }), note),
                ),
                None => {
                    notes.events.drain(..notes.events.len().saturating_sub(EVENTS_KEPT));
                    notes.events.push_back(note);
                }
            }
        });
    }
}
