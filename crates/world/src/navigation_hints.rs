//! What a level's author says about getting around it, beyond what its collision shows.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Collision, Team};

/// A one-way connection along which the host moves its players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeclaredLink {
    /// The host's number for the link. Both directions of one link have the same.
    pub number: u16,
    pub kind: DeclaredLinkKind,
    /// These are the origins of a player on the floor at either end.
    pub start: Vec3,
    pub end: Vec3,
    /// A ladder or a lift goes straight up or down at this place. Its height is not used.
    pub shaft: Vec3,
    pub seconds: f32,
    /// Only this team may take the link.
    pub team: Option<Team>,
    pub is_enabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeclaredLinkKind {
    Ladder,
    Lift,
    Vault,
    ZipLine,
    Teleporter,
}

/// A space that routes shun or keep out of. It stops nobody.
#[derive(Clone)]
pub struct NavVolume {
    /// Whatever its contents, any part of the shape counts.
    pub shape: Arc<dyn Collision>,
    pub rule: VolumeRule,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VolumeRule {
    /// Distance costs this many times as much.
    Cost(f32),
    Forbidden,
}
