//! Command lines that clap accepts, but that cannot be carried out as they stand.

use fragmind::native::Mode;

/// This ends the program with the status for wrong usage.
#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    #[error("--view shows one server; give one address")]
    ViewOfSeveralServers,
    #[error(
        "{path} exists and is not an earlier run's output; give --force to replace it and keep a backup"
    )]
    ForeignOutput { path: String },
    #[error("{path} exists; give --force to replace it and keep a backup")]
    NeedsForce { path: String },
    #[error("{first} and {second} would both be written to {path}; give each its own file")]
    SharedPath {
        first: &'static str,
        second: &'static str,
        path: String,
    },
    #[error("{option} would replace {path}, which this command reads; choose another file")]
    ReplacesInput { option: &'static str, path: String },
    #[error("{mode} has no teams; leave --teams out, or give --mode team or --mode hill")]
    ModeWithoutTeams { mode: Mode },
    #[error("{mode} is played by {count} teams; leave --teams out")]
    FixedTeamCount { mode: Mode, count: usize },
    #[error("the score in {mode} starts at {start}; give --frags a higher limit, or leave it out")]
    ScoreLimitReached { mode: Mode, start: i32 },
}
