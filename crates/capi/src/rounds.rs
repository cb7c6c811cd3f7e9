//! Rounds and their clock.

use crate::FmStatus;
use crate::objects::{FmBots, on_bots};

/// Starts a round. Everyone has their starting weapons again, and the bots stand still for
/// `freeze_seconds`. Then they forget the last round, and each team makes a new plan.
///
/// Fails with FM_ERROR_INVALID if `freeze_seconds` is negative or not a number.
#[unsafe(no_mangle)]
pub extern "C" fn fm_start_round(bots: FmBots, freeze_seconds: f32) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.start_round(freeze_seconds)?))
}

/// Reports the seconds until the round ends, or until a planted bomb goes off. Bots count them down
/// until you report again. INFINITY means that there is no clock.
///
/// Fails with FM_ERROR_INVALID if the time is not a number.
#[unsafe(no_mangle)]
pub extern "C" fn fm_report_time_left(bots: FmBots, seconds: f32) -> FmStatus {
    let seconds = (seconds != f32::INFINITY).then_some(seconds);
    on_bots(bots, |bots| Ok(bots.report_time_left(seconds)?))
}
