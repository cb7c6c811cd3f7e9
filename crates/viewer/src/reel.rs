//! A recording in memory, packed in stretches so that any moment of it is quick to get at.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use fragmind_formats::recording::Envelope;

/// Bytes of lines.
const STRETCH: usize = 256 << 10;
const MOST_MEMORY: usize = 512 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Snapshot,
    Minds,
    Event,
}

pub(crate) struct Cue {
    /// Seconds into the recording, which unlike a game's clock never go back.
    pub at: f64,
    pub kind: Kind,
    /// An index into the settings.
    pub setting: usize,
}

#[derive(Default)]
pub(crate) struct Reel {
    /// One for each line that is not part of a setting.
    pub cues: Vec<Cue>,
    /// Each pair of scenery and layout.
    pub settings: Vec<[Arc<str>; 2]>,
    /// Each with its first cue.
    packed: Vec<(usize, Vec<u8>)>,
    /// The first cue of the stretch that is being filled, and its lines.
    open: (usize, String),
    unpacked: Option<(usize, Vec<String>)>,
    last_time: Option<f64>,
    memory: usize,
}

impl Reel {
    pub fn length(&self) -> f64 {
        self.cues.last().map_or(0.0, |cue| cue.at)
    }

    pub fn is_full(&self) -> bool {
        self.memory > MOST_MEMORY
    }

    /// Passes over whatever it does not know.
    pub fn add(&mut self, line: &str) {
        let Some(Envelope { kind, time, .. }) = Envelope::of(line) else { return };
        let kind = match (kind, self.settings.last()) {
            ("scenery", _) => return self.add_setting([line.into(), "".into()]),
            ("layout", Some([scenery, _])) => return self.add_setting([Arc::clone(scenery), line.into()]),
            ("snapshot", Some(_)) => Kind::Snapshot,
            ("minds", Some(_)) => Kind::Minds,
            ("event", Some(_)) => Kind::Event,
            _ => return,
        };
        let step = self.last_time.replace(time).map_or(0.0, |before| (time - before).clamp(0.0, 1.0));
        self.cues.push(Cue { at: self.length() + step, kind, setting: self.settings.len() - 1 });
        self.memory += 2 * size_of::<Cue>();
        self.open.1.extend([line, "\n"]);
        if self.open.1.len() > STRETCH {
            let (first, lines) = std::mem::replace(&mut self.open, (self.cues.len(), String::new()));
            let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
            let packed = packer.write_all(lines.as_bytes()).and_then(|()| packer.finish()).unwrap_or_default();
            self.memory += self.packed.push_mut((first, packed)).1.capacity();
        }
    }

    fn add_setting(&mut self, setting: [Arc<str>; 2]) {
        self.memory += 128 + setting[usize::from(!setting[1].is_empty())].len();
        self.settings.push(setting);
    }

    pub fn line(&mut self, cue: usize) -> Option<&str> {
        if cue >= self.open.0 {
            return self.open.1.lines().nth(cue - self.open.0);
        }
        let (first, packed) = &self.packed[self.packed.partition_point(|&(first, _)| first <= cue) - 1];
        if self.unpacked.as_ref().is_none_or(|(own, _)| own != first) {
            let mut lines = String::new();
            DeflateDecoder::new(&packed[..]).read_to_string(&mut lines).ok()?;
            self.unpacked = Some((*first, lines.lines().map(str::to_owned).collect()));
        }
        self.unpacked.as_ref()?.1.get(cue - first).map(String::as_str)
    }
}
