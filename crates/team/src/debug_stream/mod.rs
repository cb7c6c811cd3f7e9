//! The debug stream: what the bots see, do and think, as lines of JSON for the viewer.
//! `docs/viewer.md` has the format.

mod encoding;
mod entities;
mod layout;
mod scenery;
mod snapshot;
mod team_plan;

use std::collections::BTreeMap;
use std::sync::Arc;

use fragmind_bot::{Change, Frame, Status, Venue};
use fragmind_world::PlayerId;
use serde_json::{Value, json};

use self::snapshot::{PlayerEntry, Snapshot};
use crate::roster::Roster;
use crate::team_venues::TeamVenues;

/// A death that several bots are told of within this time is one death.
const SAME_DEATH_SECONDS: f64 = 0.5;
/// Lines that nobody takes are dropped beyond this many.
const MAX_BUFFERED_LINES: usize = 100_000;
/// The bots' minds are sent once for this many snapshots.
const SNAPSHOTS_PER_MIND_UPDATE: f64 = 4.0;
/// A tick that rounding has made a little early still counts as on time.
const CLOCK_TOLERANCE_SECONDS: f64 = 1e-4;

/// Says when the next message of one kind is due.
struct Schedule {
    interval_seconds: f64,
    last_sent: f64,
}

impl Schedule {
    fn every(interval_seconds: f64) -> Self {
        Self {
            interval_seconds,
            last_sent: f64::MIN,
        }
    }

    /// The clock may have been set back, which also makes a message due.
    fn is_due(&self, time: f64) -> bool {
        (time - self.last_sent).abs() + CLOCK_TOLERANCE_SECONDS >= self.interval_seconds
    }
}

/// The debug stream. It records the bots' input, and the host adds events that bots cannot see.
pub struct Commentary {
    snapshots_per_second: f64,
    snapshot_schedule: Schedule,
    mind_schedule: Schedule,
    snapshot: Snapshot,
    /// This is the venue that the stream has last described.
    venue: Option<Arc<Venue>>,
    verdict: Value,
    /// A missile may kill after its owner has left.
    former_names: BTreeMap<PlayerId, String>,
    lines: Vec<String>,
}

impl Commentary {
    pub(crate) fn new(snapshots_per_second: f64) -> Self {
        Self {
            snapshots_per_second,
            snapshot_schedule: Schedule::every(1.0 / snapshots_per_second),
            mind_schedule: Schedule::every(SNAPSHOTS_PER_MIND_UPDATE / snapshots_per_second),
            snapshot: Snapshot::default(),
            venue: None,
            verdict: Value::Null,
            former_names: BTreeMap::new(),
            lines: vec![fragmind_formats::recording::header()],
        }
    }

    pub(crate) fn for_next_level(self) -> Self {
        Self::new(self.snapshots_per_second)
    }

    /// Takes the lines since the last call.
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = String> {
        self.lines.drain(..)
    }

    /// Tells how a player has died. Call it before the frame that tells only that they have.
    pub fn kill(&mut self, killer: Option<PlayerId>, victim: PlayerId, cause: &str) {
        let time = self.snapshot.time;
        let victim_entry = self.entry(victim);
        let previous_death = victim_entry.died_at.replace(time);
        if previous_death.is_some_and(|died_at| (time - died_at).abs() < SAME_DEATH_SECONDS) {
            return;
        }
        victim_entry.deaths += 1;
        let victim_name = victim_entry.name.clone();

        let mut killer_name = None;
        if let Some(killer) = killer
            && killer != victim
        {
            killer_name = self.credit_kill(killer);
        }
        self.send_event(
            "kill",
            json!({ "killer": killer_name, "victim": victim_name, "cause": cause }),
        );
    }

    /// Returns the killer's name.
    fn credit_kill(&mut self, killer: PlayerId) -> Option<String> {
        let Some(entry) = self.snapshot.players.get_mut(&killer) else {
            return self.former_names.get(&killer).cloned();
        };
        entry.kills += 1;
        Some(entry.name.clone())
    }

    /// Marks the moment at which a bot has been found to be stuck.
    pub fn stuck(&mut self, player: PlayerId) {
        let name = self.entry(player).name.clone();
        self.send_event("stuck", json!({ "player": player, "name": name }));
    }

    /// Adds a line of chat, or with `is_voice` a voice command for the speaker's team.
    pub fn say(&mut self, player: PlayerId, text: &str, is_voice: bool) {
        let kind = if is_voice { "voice" } else { "chat" };
        let name = self.entry(player).name.clone();
        self.send_event(
            kind,
            json!({ "player": player, "name": name, "text": text }),
        );
    }

    /// Gives the viewer a verdict on the level to show. Call it before the first frame.
    #[doc(hidden)]
    pub fn set_verdict(&mut self, verdict: Value) {
        self.verdict = verdict;
    }

    /// Adds news to the viewer's feed, such as a capture.
    pub fn announce(&mut self, text: &str) {
        self.send_event("news", json!({ "text": text }));
    }

    /// Sets the score that is shown for a player. Without one, their kills are shown.
    pub fn score(&mut self, player: PlayerId, score: i32) {
        if let Some(entry) = self.snapshot.players.get_mut(&player) {
            entry.score = Some(score);
        }
    }

    /// Takes a player who has left off the scoreboard.
    pub fn forget(&mut self, player: PlayerId) {
        let entry = self.snapshot.players.remove(&player);
        if let Some(entry) = entry {
            self.former_names.insert(player, entry.name);
        }
    }

    fn entry(&mut self, player: PlayerId) -> &mut PlayerEntry {
        self.snapshot.players.entry(player).or_default()
    }

    fn send_event(&mut self, kind: &str, mut event: Value) {
        event["kind"] = kind.into();
        self.send("event", event);
    }

    fn send(&mut self, message_type: &str, mut message: Value) {
        let whole_milliseconds = (self.snapshot.time * 1000.0).round();
        message["type"] = message_type.into();
        message["t"] = (whole_milliseconds / 1000.0).into();
        if self.lines.len() < MAX_BUFFERED_LINES {
            self.lines.push(message.to_string());
        }
    }

    /// Records a frame, once the bots whose `statuses` these are have thought about it.
    pub(crate) fn observe<'a>(
        &mut self,
        venue: &Arc<Venue>,
        team_venues: &TeamVenues,
        roster: &Roster,
        frame: &Frame<'_>,
        statuses: impl Iterator<Item = (PlayerId, &'a Status)> + Clone,
    ) {
        let is_new_tick = frame.time != self.snapshot.time;
        self.snapshot.record(venue, frame, statuses.clone());
        self.send_venue_if_changed(venue);
        self.send_kills(venue, frame);
        for (player, _) in statuses {
            self.send_behaviour_changes(roster, player);
        }
        if is_new_tick && self.mind_schedule.is_due(frame.time) {
            self.mind_schedule.last_sent = frame.time;
            self.send_minds(venue, team_venues, roster, frame);
        }
        if is_new_tick && self.snapshot_schedule.is_due(frame.time) {
            self.snapshot_schedule.last_sent = frame.time;
            let snapshot = self.snapshot.flush(venue, frame);
            self.send("snapshot", snapshot);
        }
    }

    fn send_venue_if_changed(&mut self, venue: &Arc<Venue>) {
        let previous = self.venue.replace(Arc::clone(venue));
        let has_same_collision = previous
            .as_ref()
            .is_some_and(|previous| Arc::ptr_eq(&previous.level.collision, &venue.level.collision));
        if !has_same_collision {
            let mut scenery = scenery::describe(venue);
            scenery["entities"] = entities::describe(&venue.level).into();
            self.send("scenery", scenery);
        }
        if previous.is_none_or(|previous| !Arc::ptr_eq(&previous, venue)) {
            let mut layout = layout::describe(venue);
            layout["verdict"] = self.verdict.clone();
            self.send("layout", layout);
        }
    }

    /// A frame does not say how a player has died, so the killer's weapon is taken for the cause.
    fn send_kills(&mut self, venue: &Venue, frame: &Frame<'_>) {
        for kill in frame.kills {
            let weapon = kill
                .killer
                .and_then(|killer| self.snapshot.players.get(&killer)?.last_seen.weapon);
            let cause = weapon.map_or("", |weapon| &venue.game.weapons[weapon].name);
            self.kill(kill.killer, kill.victim, cause);
        }
    }

    fn send_behaviour_changes(&mut self, roster: &Roster, player: PlayerId) {
        let Some(member) = roster.get(player) else {
            return;
        };
        if let Some(entry) = self.snapshot.players.get_mut(&player) {
            entry.spec = Some(member.recruit.spec);
        }
        for Change { from, to, why } in &member.controller.decision().changes {
            self.send_event(
                "behaviour",
                json!({ "player": player, "from": from, "to": to, "why": why }),
            );
        }
    }

    fn send_minds(
        &mut self,
        venue: &Venue,
        team_venues: &TeamVenues,
        roster: &Roster,
        frame: &Frame<'_>,
    ) {
        let mut minds = BTreeMap::new();
        for (player, member) in roster.iter() {
            let own_venue = team_venues.venue_for(venue, member.team);
            let mut mind = encoding::mind(&member.controller.debug_state(own_venue));
            mind["part"] = team_plan::describe(member, venue, frame);
            minds.insert(player, mind);
        }
        self.send("minds", json!({ "minds": minds }));
    }
}
