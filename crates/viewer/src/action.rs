//! The messages that a browser tab sends. `web/src/protocol.ts` has the page's side of them.

use fragmind::native::Vec3;
use fragmind_game::WeaponId;
use fragmind_world::{PlayerId, Waypoint, WaypointLayout};
use serde::{Deserialize, Serialize};

/// No level reaches further from the origin than this, along any axis.
const MAX_COORDINATE: f32 = 262_144.0;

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
    /// The tab asks for the events that it does not have yet.
    History(HistoryRequest),
    Console {
        text: String,
    },
    Route {
        from: Vec3,
        to: Vec3,
    },
    Change(ChangeRequest),
    /// `overwrite` is the version of a file that the user has agreed to replace.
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
    #[serde(rename = "drop")]
    SpawnTestBot(TestBotRequest),
    /// The editor has been closed, so the bots that were removed for a test bot come back.
    #[serde(rename = "restore")]
    RestoreBots,
    Join,
    Leave,
    /// The server sends this on behalf of a tab that has closed.
    #[serde(skip)]
    Close,
    Input(Input),
    Say {
        text: String,
    },
}

/// The counts say how much the tab has of each list. They hold only for that `edition` of the lists.
#[derive(Deserialize)]
pub(crate) struct HistoryRequest {
    pub edition: u32,
    pub marks: usize,
    pub player: Option<PlayerId>,
    pub changes: usize,
}

#[derive(Deserialize)]
pub(crate) struct TestBotRequest {
    #[serde(rename = "at")]
    pub position: Vec3,
    pub yaw: f32,
    #[serde(rename = "alone")]
    pub removes_other_bots: bool,
}

/// A tab names each revision that it makes, so that it can send a second change before the first is
/// confirmed.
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

/// A map's waypoints, in the form in which the page edits them.
#[derive(Deserialize, Serialize)]
pub(crate) struct Plan {
    pub layout: WaypointLayout,
    pub points: Vec<Waypoint>,
}

/// The state of a person's mouse and keys. The page sends `view`, `keys` and `buttons` as arrays,
/// so the order of their fields matters.
#[derive(Clone, Copy, Default, Deserialize)]
pub(crate) struct Input {
    /// The page counts its inputs, so that it can tell which of them a status includes.
    pub number: u32,
    /// The page had heard of this many forced turns when it sent `view`.
    #[serde(rename = "turns")]
    pub forced_turns: u32,
    pub view: ViewInput,
    pub keys: MovementInput,
    pub duck: bool,
    pub buttons: Buttons,
    pub weapon: Option<WeaponId>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(crate) struct ViewInput {
    pub pitch: f32,
    pub yaw: f32,
}

/// Only the sign of each axis counts.
#[derive(Clone, Copy, Default, Deserialize)]
pub(crate) struct MovementInput {
    pub forward: i8,
    pub right: i8,
    pub up: i8,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(crate) struct Buttons {
    pub attack: bool,
    pub secondary: bool,
    pub reload: bool,
    pub use_key: bool,
}

impl Buttons {
    /// Returns the buttons that are down in either.
    pub fn union(self, other: Self) -> Self {
        Self {
            attack: self.attack || other.attack,
            secondary: self.secondary || other.secondary,
            reload: self.reload || other.reload,
            use_key: self.use_key || other.use_key,
        }
    }
}

/// Returns whether a position from a tab could be in a level.
pub(crate) fn is_within_world(position: Vec3) -> bool {
    position.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}
