//! What a page can ask for.

use fragmind::native::Vec3;
use fragmind_world::{Layout, Waypoint};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub(crate) enum Action {
    Pause {
        paused: bool,
    },
    Step {
        back: bool,
    },
    Speed {
        speed: f64,
    },
    Seek {
        seconds: f64,
    },
    Console {
        text: String,
    },
    Route {
        from: Vec3,
        to: Vec3,
    },
    Change(ChangeRequest),
    /// `overwrite` is the version of a file that the user has been asked about, and wants replaced.
    Save {
        overwrite: Option<String>,
    },
    Export {
        format: usize,
        overwrite: Option<String>,
    },
    /// The edits that an earlier run left unsaved are not wanted.
    Discard {
        offer: usize,
    },
    Drop {
        at: Vec3,
        yaw: f32,
        alone: bool,
    },
    /// The editor has been closed, so the bots that a test bot has sent away are to come back.
    Restore,
    Join,
    /// Also stands for a tab's closing.
    Leave,
    Input(Input),
    Say {
        text: String,
    },
}

/// A tab names each revision that it makes, so that it can send a second change before the first is confirmed.
#[derive(Deserialize)]
pub(crate) struct ChangeRequest {
    /// The change was made on this revision.
    pub base: String,
    pub revision: String,
    pub change: Change,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Change {
    Edit {
        plan: Plan,
    },
    Undo,
    Redo,
    /// Pathways are laid out from the navigation.
    Generate,
    /// The user wants this version of the file that Save has asked about, in place of the edits.
    Load {
        version: String,
    },
    /// The edits that an earlier run left unsaved are restored.
    Recover {
        offer: usize,
    },
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Plan {
    pub layout: Layout,
    pub points: Vec<Waypoint>,
}

/// A person's mouse and keys.
#[derive(Clone, Copy, Default, Deserialize)]
pub(crate) struct Input {
    /// How many of the game's own turns of the view it allows for.
    pub turns: u32,
    pub view: [f32; 2],
    /// Forward, right and up, by their signs.
    pub keys: [i8; 3],
    pub duck: bool,
    /// Attack, secondary, reload and use.
    pub buttons: [bool; 4],
    pub weapon: Option<usize>,
}

/// Whether a place can be in a level.
pub(crate) fn is_sane(place: Vec3) -> bool {
    place.abs().cmple(Vec3::splat(262_144.0)).all()
}
