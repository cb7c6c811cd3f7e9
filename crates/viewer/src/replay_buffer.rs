//! A recording in memory, compressed in chunks so that any moment of it is quick to reach.

use std::io::{self, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use fragmind_formats::recording::Envelope;

use crate::history::History;

/// A chunk is compressed once its lines are longer than this.
const CHUNK_BYTES: usize = 256 << 10;
const MAX_MEMORY_BYTES: usize = 512 << 20;
/// A growing `Vec` may have room for twice its entries.
const ENTRY_BYTES: usize = 2 * size_of::<Entry>();
const LEVEL_OVERHEAD_BYTES: usize = 128;
/// A longer jump of the game's clock between two lines is shortened to this.
const MAX_GAP_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EntryKind {
    Snapshot,
    Minds,
    Event,
}

/// The index record of one line.
pub(crate) struct Entry {
    /// This is the time into the recording, which unlike a game's clock never goes back.
    pub seconds: f64,
    pub kind: EntryKind,
    /// This is an index into [`ReplayBuffer::levels`].
    pub level: usize,
}

/// The lines that describe a level. A tab needs them before it can show a snapshot.
#[derive(Clone)]
pub(crate) struct LevelLines {
    pub scenery: Arc<str>,
    pub layout: Option<Arc<str>>,
}

impl LevelLines {
    /// A level with a layout shares its scenery with the one before it.
    fn own_bytes(&self) -> usize {
        LEVEL_OVERHEAD_BYTES + self.layout.as_ref().unwrap_or(&self.scenery).len()
    }
}

/// The lines of consecutive entries.
#[derive(Default)]
struct Chunk<Contents> {
    first_entry: usize,
    contents: Contents,
}

#[derive(Default)]
pub(crate) struct ReplayBuffer {
    /// Each line has an entry, except for those that describe a level.
    pub entries: Vec<Entry>,
    /// Each `scenery` or `layout` line adds one.
    pub levels: Vec<LevelLines>,
    pub history: History,
    compressed_chunks: Vec<Chunk<Vec<u8>>>,
    /// New lines are appended to this chunk.
    open_chunk: Chunk<String>,
    /// This is the chunk that was decompressed last.
    cached_chunk: Option<Chunk<Vec<String>>>,
    last_game_time: Option<f64>,
    memory_bytes: usize,
}

impl ReplayBuffer {
    pub fn length_seconds(&self) -> f64 {
        self.entries.last().map_or(0.0, |entry| entry.seconds)
    }

    /// Returns the time of the first snapshot, before which there is nothing to show.
    pub fn start_seconds(&self) -> f64 {
        let first = self
            .entries
            .iter()
            .find(|entry| entry.kind == EntryKind::Snapshot);
        first.map_or(self.length_seconds(), |entry| entry.seconds)
    }

    /// Drops the older half of the lines if they take more than `max_bytes`. Returns how many
    /// entries have gone.
    pub fn trim_to(&mut self, max_bytes: usize) -> usize {
        if self.memory_bytes <= max_bytes || self.compressed_chunks.len() < 2 {
            return 0;
        }
        self.compressed_chunks
            .drain(..self.compressed_chunks.len() / 2);
        let dropped_entries = self.compressed_chunks[0].first_entry;
        self.entries.drain(..dropped_entries);
        for chunk in &mut self.compressed_chunks {
            chunk.first_entry -= dropped_entries;
        }
        self.open_chunk.first_entry -= dropped_entries;
        self.cached_chunk = None;

        let dropped_levels = self.entries[0].level;
        self.levels.drain(..dropped_levels);
        for entry in &mut self.entries {
            entry.level -= dropped_levels;
        }
        self.history.forget_before(self.entries[0].seconds);
        self.memory_bytes = self.measure_memory();
        dropped_entries
    }

    fn measure_memory(&self) -> usize {
        let chunks = self
            .compressed_chunks
            .iter()
            .map(|chunk| chunk.contents.capacity());
        let levels = self.levels.iter().map(LevelLines::own_bytes);
        chunks.chain(levels).sum::<usize>()
            + ENTRY_BYTES * self.entries.len()
            + self.history.memory_bytes()
    }

    pub fn is_full(&self) -> bool {
        self.memory_bytes > MAX_MEMORY_BYTES
    }

    /// Appends a line. It is skipped if its type is unknown, or if no `scenery` has come before it.
    pub fn push(&mut self, line: &str) {
        let Some(Envelope { kind, time, .. }) = Envelope::parse(line) else {
            return;
        };
        match (kind, self.levels.last()) {
            ("scenery", _) => self.push_level(LevelLines {
                scenery: line.into(),
                layout: None,
            }),
            ("layout", Some(level)) => {
                let scenery = Arc::clone(&level.scenery);
                self.push_level(LevelLines {
                    scenery,
                    layout: Some(line.into()),
                });
            }
            ("snapshot", Some(_)) => self.push_entry(EntryKind::Snapshot, time, line),
            ("minds", Some(_)) => self.push_entry(EntryKind::Minds, time, line),
            ("event", Some(_)) => self.push_entry(EntryKind::Event, time, line),
            _ => {}
        }
    }

    /// Returns the line of the entry with this index.
    pub fn line(&mut self, entry: usize) -> Option<&str> {
        if entry >= self.open_chunk.first_entry {
            return self
                .open_chunk
                .contents
                .lines()
                .nth(entry - self.open_chunk.first_entry);
        }
        let chunk_index = self
            .compressed_chunks
            .partition_point(|chunk| chunk.first_entry <= entry)
            - 1;
        let chunk = &self.compressed_chunks[chunk_index];
        let first_entry = chunk.first_entry;
        let is_cached = self
            .cached_chunk
            .as_ref()
            .is_some_and(|cached| cached.first_entry == first_entry);
        if !is_cached {
            let contents = decompress_lines(&chunk.contents).ok()?;
            self.cached_chunk = Some(Chunk {
                first_entry,
                contents,
            });
        }
        let lines = &self.cached_chunk.as_ref()?.contents;
        lines.get(entry - first_entry).map(String::as_str)
    }

    fn push_level(&mut self, level: LevelLines) {
        self.memory_bytes += level.own_bytes();
        self.levels.push(level);
    }

    fn push_entry(&mut self, kind: EntryKind, game_time: f64, line: &str) {
        let gap_seconds = self
            .last_game_time
            .map_or(0.0, |last| (game_time - last).clamp(0.0, MAX_GAP_SECONDS));
        self.last_game_time = Some(game_time);
        let seconds = self.length_seconds() + gap_seconds;
        self.entries.push(Entry {
            seconds,
            kind,
            level: self.levels.len() - 1,
        });
        self.memory_bytes += ENTRY_BYTES;
        if kind == EntryKind::Event {
            let is_in_history = self.history.add(seconds, line);
            self.memory_bytes += if is_in_history { line.len() } else { 0 };
        }

        self.open_chunk.contents.push_str(line);
        self.open_chunk.contents.push('\n');
        if self.open_chunk.contents.len() > CHUNK_BYTES {
            self.compress_open_chunk();
        }
    }

    fn compress_open_chunk(&mut self) {
        let next_chunk = Chunk {
            first_entry: self.entries.len(),
            contents: String::new(),
        };
        let full_chunk = std::mem::replace(&mut self.open_chunk, next_chunk);
        let contents = compress(&full_chunk.contents).unwrap_or_default();
        self.memory_bytes += contents.capacity();
        self.compressed_chunks.push(Chunk {
            first_entry: full_chunk.first_entry,
            contents,
        });
    }
}

fn compress(text: &str) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes())?;
    encoder.finish()
}

fn decompress_lines(bytes: &[u8]) -> io::Result<Vec<String>> {
    let mut text = String::new();
    DeflateDecoder::new(bytes).read_to_string(&mut text)?;
    Ok(text.lines().map(str::to_owned).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_match_stays_within_its_memory_and_keeps_its_newest_lines_in_order() {
        const MAX_BYTES: usize = 1 << 20;
        let snapshot =
            |tick: usize| format!(r#"{{"type":"snapshot","t":{tick},"filler":"{tick:0>900}"}}"#);
        let mut buffer = ReplayBuffer::default();
        buffer.push(r#"{"type":"scenery"}"#);
        let mut dropped = 0;
        for tick in 0..40_000 {
            buffer.push(&snapshot(tick));
            dropped += buffer.trim_to(MAX_BYTES);
            assert!(buffer.memory_bytes <= MAX_BYTES);
        }
        assert!(dropped > 10_000);
        assert_eq!(buffer.start_seconds(), dropped as f64);
        for entry in [0, 5000, buffer.entries.len() - 1] {
            assert_eq!(buffer.line(entry), Some(&*snapshot(dropped + entry)));
        }
    }
}
