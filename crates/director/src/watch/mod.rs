//! The debug stream: what the bots see, do and think, as lines of JSON for the viewer. `docs/viewer.md` has the format.

mod layout;
mod scenery;
mod snapshot;

use std::collections::BTreeMap;
use std::sync::Arc;

use fragmind_bot::{Change, DebugState, Frame, Status, Venue};
use fragmind_world::{PlayerId, Vec3};
use serde_json::{Value, json};

use self::snapshot::{Figure, Snapshot};
use crate::bots::Member;

/// A death that several bots are told of within this many seconds is one death.
const ECHO: f64 = 0.5;
/// Lines that nobody takes are dropped beyond this.
const MOST_LINES: usize = 100_000;

/// The debug stream. It has all that the bots are told, and a game adds here what they are not.
pub struct Commentary {
    /// Seconds between snapshots, and between looks into the bots' minds.
    intervals: [f64; 2],
    last: [f64; 2],
    now: Snapshot,
    /// The one that the stream has last described.
    venue: Option<Arc<Venue>>,
    lines: Vec<String>,
}

impl Commentary {
    pub(crate) fn new(snapshots_a_second: f64) -> Self {
        let intervals = [1.0, 4.0].map(|share| share / snapshots_a_second);
        let lines = vec![fragmind_formats::recording::header()];
        Self { intervals, last: [f64::MIN; 2], now: Snapshot::default(), venue: None, lines }
    }

    /// For another level, at the same rate.
    pub(crate) fn afresh(self) -> Self {
        Self { intervals: self.intervals, ..Self::new(1.0) }
    }

    /// Takes the lines since the last call.
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = String> {
        self.lines.drain(..)
    }

    /// Tells how a player has died, before a frame tells only that they have.
    pub fn kill(&mut self, killer: Option<PlayerId>, victim: PlayerId, cause: &str) {
        let time = self.now.time;
        let figure = self.figure(victim);
        if figure.died_at.replace(time).is_some_and(|before| (time - before).abs() < ECHO) {
            return;
        }
        figure.deaths += 1;
        let killer = killer.filter(|&killer| killer != victim);
        killer.into_iter().for_each(|killer| self.figure(killer).kills += 1);
        let [killer, victim] = [killer, Some(victim)].map(|id| Some(self.figure(id?).name.clone()));
        self.tell("kill", json!({ "killer": killer, "victim": victim, "cause": cause }));
    }

    /// A line of chat, or a voice command for the speaker's team.
    pub fn say(&mut self, player: PlayerId, text: &str, is_voice: bool) {
        let name = self.figure(player).name.clone();
        self.tell(if is_voice { "voice" } else { "chat" }, json!({ "player": player, "name": name, "text": text }));
    }

    /// Something for the feed, such as a capture.
    pub fn announce(&mut self, text: &str) {
        self.tell("news", json!({ "text": text }));
    }

    /// In place of a count of the kills.
    pub fn score(&mut self, player: PlayerId, score: i32) {
        self.now.players.entry(player).and_modify(|figure| figure.score = Some(score));
    }

    /// Takes a player who has left off the scoreboard.
    pub fn forget(&mut self, player: PlayerId) {
        self.now.players.remove(&player);
    }

    fn figure(&mut self, player: PlayerId) -> &mut Figure {
        self.now.players.entry(player).or_default()
    }

    fn tell(&mut self, kind: &str, mut event: Value) {
        event["kind"] = kind.into();
        self.send("event", event);
    }

    fn send(&mut self, kind: &str, mut message: Value) {
        (message["type"], message["t"]) = (kind.into(), ((self.now.time * 1000.0).round() / 1000.0).into());
        if self.lines.len() < MOST_LINES {
            self.lines.push(message.to_string());
        }
    }

    /// Called once the bots whose `statuses` these are have thought about `frame`.
    pub(crate) fn observe<'a>(
        &mut self,
        (venue, members): (&Arc<Venue>, &[Option<Member>]),
        frame: &Frame<'_>,
        statuses: impl Iterator<Item = (PlayerId, &'a Status)> + Clone,
    ) {
        let is_new = frame.time != self.now.time;
        self.now.take_in(venue, frame, statuses.clone());
        self.describe(venue);
        for kill in frame.kills {
            let weapon = kill.killer.and_then(|killer| self.figure(killer).seen.weapon);
            self.kill(kill.killer, kill.victim, weapon.map_or("", |weapon| &venue.game.weapons[weapon].name));
        }
        for (id, member) in statuses.filter_map(|(id, _)| Some((id, members.get(usize::from(id))?.as_ref()?))) {
            let spec = member.recruit.spec;
            self.now.players.entry(id).and_modify(|figure| figure.spec = Some(spec));
            for Change { from, to, why } in &member.mind.decision().changes {
                self.tell("behaviour", json!({ "player": id, "from": from, "to": to, "why": why }));
            }
        }
        if is_new && self.is_due(1) {
            let minds =
                (0..).zip(members).filter_map(|(id, member)| Some((id, mind(member.as_ref()?.mind.insight(venue)))));
            self.send("minds", json!({ "minds": minds.collect::<BTreeMap<PlayerId, Value>>() }));
        }
        if is_new && self.is_due(0) {
            let snapshot = self.now.flush(venue, frame);
            self.send("snapshot", snapshot);
        }
    }

    fn is_due(&mut self, clock: usize) -> bool {
        let is_due = (self.now.time - self.last[clock]).abs() + 1e-4 >= self.intervals[clock];
        self.last[clock] = if is_due { self.now.time } else { self.last[clock] };
        is_due
    }

    fn describe(&mut self, venue: &Arc<Venue>) {
        let before = self.venue.replace(Arc::clone(venue));
        if before.as_ref().is_none_or(|before| !Arc::ptr_eq(&before.level.collision, &venue.level.collision)) {
            self.send("scenery", scenery::of(venue));
        }
        if before.is_none_or(|before| !Arc::ptr_eq(&before, venue)) {
            self.send("layout", layout::of(venue));
        }
    }
}

fn mind(insight: DebugState) -> Value {
    let places = |points: &[Vec3]| Vec::from_iter(points.iter().copied().map(place));
    let beliefs = insight.contacts.iter().filter(|belief| belief.is_enemy).map(|belief| {
        let (sensed, toughness) = ((belief.time * 10.0).round() / 10.0, belief.toughness as i32);
        json!({ "player": belief.player, "at": place(belief.position), "sensed": sensed, "toughness": toughness })
    });
    json!({
        "stack": insight.behaviours,
        "goal": insight.goal,
        "route": places(&insight.route),
        "target": insight.target,
        "beliefs": Vec::from_iter(beliefs),
        "guesses": places(&insight.guesses),
        "cone": insight.view_cone as i32,
    })
}

/// Whole units are enough to look at, and pack well.
fn place(point: Vec3) -> [i32; 3] {
    point.round().as_ivec3().into()
}
