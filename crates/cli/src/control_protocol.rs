//! What `fragmind control` and `fragmind join` say to each other: one line of JSON each way.

use serde::{Deserialize, Serialize};

/// The process runs this itself. No server's console sees it.
pub const RELOAD_COMMAND: &str = "reload";
/// Each server's console answers this, and the process adds the list of servers.
#[cfg(unix)]
pub const STATUS_COMMAND: &str = "status";
/// Without `--server`, this also ends the process.
#[cfg(unix)]
pub const QUIT_COMMAND: &str = "quit";
#[cfg(not(unix))]
pub const NEEDS_UNIX: &str =
    "the control socket needs Linux or macOS; type the commands into `join` itself";

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub command: String,
    /// The command is for this server only.
    pub server: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Response {
    /// Only `status` lists the servers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub servers: Option<serde_json::Value>,
    pub output: Vec<String>,
    pub problems: Vec<String>,
}
