//! Decides which changes from a tab are refused.

use fragmind_formats::SaveError;
use fragmind_world::{Waypoint, Waypoints};

use crate::action::is_within_world;

const MAX_POINTS: usize = 20_000;
/// This bounds speeds, angles, radii and chances.
const MAX_SETTING: f32 = 99_999.0;

/// Why a tab's change was not applied. It makes no step in the history.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error(
        "the waypoints had changed meanwhile, in another tab or otherwise; look at them and try again"
    )]
    Stale,
    #[error("there can be {MAX_POINTS} points at most")]
    TooManyPoints,
    #[error("{point} has a number that is out of range")]
    OutOfRange { point: String },
    #[error("those edits have been restored or discarded already")]
    NoSuchOffer,
    #[error(transparent)]
    File(#[from] SaveError),
}

/// Checks what an edit has changed. What was loaded from a file is not checked, or it would block
/// every edit.
pub(super) fn check_edit(before: &Waypoints, points: &[Waypoint]) -> Result<(), Refusal> {
    if points.len() > MAX_POINTS.max(before.points().len()) {
        return Err(Refusal::TooManyPoints);
    }
    match points
        .iter()
        .find(|point| !is_in_range(point) && !before.points().contains(point))
    {
        Some(point) => Err(Refusal::OutOfRange {
            point: point.name.clone(),
        }),
        None => Ok(()),
    }
}

fn is_in_range(point: &Waypoint) -> bool {
    let mut settings = Vec::from_iter(
        [point.jump_speed, point.jump_height, point.angle]
            .into_iter()
            .flatten(),
    );
    if let Some(navpoint) = &point.navpoint {
        settings.push(navpoint.radius);
        settings.extend(navpoint.branch_chances);
    }
    let has_valid_positions =
        is_within_world(point.origin) && point.camp.is_none_or(is_within_world);
    has_valid_positions && settings.iter().all(|setting| setting.abs() <= MAX_SETTING)
}
