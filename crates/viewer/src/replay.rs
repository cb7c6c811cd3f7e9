//! Playing a recording, in either direction.

use std::sync::{Arc, mpsc};

use fragmind_formats::recording::Lines;

use crate::Viewer;
use crate::action::Action;
use crate::board::Board;
use crate::pace::Pace;
use crate::reel::{Kind, Reel};

/// Seconds of events that are shown again after a jump, for the feed and the bots' reasons.
const RECAP: f64 = 12.0;
const LINES_AT_ONCE: usize = 2048;

/// Shows `lines` until `should_stop`. They are read meanwhile, so they may still be being written. `warn` is told if
/// they end early.
pub fn replay(mut viewer: Viewer, mut lines: Lines<'static>, should_stop: impl Fn() -> bool, warn: impl Fn(&str)) {
    let (sender, arrivals) = mpsc::sync_channel(LINES_AT_ONCE);
    std::thread::spawn(move || {
        if lines.by_ref().try_for_each(|line| sender.send(Some(line))).is_ok() && lines.was_cut_short {
            let _ = sender.send(None);
        }
    });
    let (mut player, mut pace, mut announced) = (Player::default(), Pace::default(), None);
    while !should_stop() {
        for line in arrivals.try_iter().take(if player.reel.is_full() { 0 } else { LINES_AT_ONCE }) {
            match line {
                Some(line) => player.reel.add(&line),
                None => warn(&format!(
                    "the recording was cut short; it plays up to the cut, after {:.1} s",
                    player.reel.length()
                )),
            }
            if player.reel.is_full() {
                warn(&format!(
                    "the recording is too long to hold; it plays for the first {:.0} s",
                    player.reel.length()
                ));
                break;
            }
        }
        let mut position = player.position + pace.wait();
        for (_, action) in viewer.take_actions() {
            pace.obey(&action);
            announced = None;
            match action {
                Action::Seek { seconds } => position = seconds,
                Action::Step { back } => position = player.next_snapshot(position, back),
                _ => {}
            }
        }
        player.go_to(position, &viewer.board);
        let state = [player.position, player.reel.length()];
        if announced.replace(state.map(|seconds| (20.0 * seconds) as i64)) != announced {
            pace.announce(&viewer.board, "replay", Some(state));
        }
    }
}

#[derive(Default)]
struct Player {
    reel: Reel,
    position: f64,
    /// The cues before this one have been shown.
    next: usize,
    setting: Option<[Arc<str>; 2]>,
}

impl Player {
    fn cues_until(&self, position: f64) -> usize {
        self.reel.cues.partition_point(|cue| cue.at <= position)
    }

    fn next_snapshot(&self, position: f64, back: bool) -> f64 {
        let (before, after) = self.reel.cues.split_at(self.cues_until(position));
        let is_snapshot = |cue: &&crate::reel::Cue| cue.kind == Kind::Snapshot;
        let next = if back { before.iter().rev().filter(is_snapshot).nth(1) } else { after.iter().find(is_snapshot) };
        next.map_or(position, |cue| cue.at)
    }

    fn go_to(&mut self, position: f64, board: &Board) {
        self.position = position.clamp(0.0, self.reel.length());
        let (recap, end) = (self.cues_until(self.position - RECAP), self.cues_until(self.position));
        if !(recap..=end).contains(&self.next) {
            board.rewind();
            self.next = recap;
        }
        let due = std::mem::replace(&mut self.next, end)..end;
        let Some(last) = due.clone().last() else { return };
        let setting = &self.reel.settings[self.reel.cues[last].setting];
        let before = self.setting.replace(setting.clone());
        let is_new = |&part: &usize| before.as_ref().is_none_or(|before| !Arc::ptr_eq(&before[part], &setting[part]));
        (0..2).filter(is_new).for_each(|part| board.show(&setting[part]));
        let newest =
            [Kind::Snapshot, Kind::Minds].map(|kind| due.clone().rfind(|&cue| self.reel.cues[cue].kind == kind));
        for cue in due {
            if self.reel.cues[cue].kind == Kind::Event || newest.contains(&Some(cue)) {
                board.show(self.reel.line(cue).unwrap_or_default());
            }
        }
    }
}
