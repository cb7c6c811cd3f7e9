//! Reads a recording into a playback, which is shown meanwhile.

use std::sync::mpsc;

use fragmind_formats::recording::Lines;

use crate::action::Action;
use crate::playback::{Playback, Source};
use crate::replay_buffer::ReplayBuffer;
use crate::server::Viewer;

const MAX_LINES_PER_POLL: usize = 2048;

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
    let mut playback = Playback::new(Source::Replay, viewer.broadcast.clone());
    while !should_stop() {
        fill_buffer(&mut playback.buffer, &reader, &warn);
        let seconds = playback.clock.wait();
        playback.advance(seconds);
        for (tab, action) in viewer.take_actions() {
            playback.apply(tab, &action);
            if let Action::Console { .. } = action {
                viewer
                    .broadcast
                    .print("a recording takes no commands", true);
            }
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
