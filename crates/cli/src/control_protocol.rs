//! What `fragmind control` and `fragmind join` say to each other: one line of JSON each way.

use serde::{Deserialize, Serialize};

/// These two are for the whole process, and not for a server's console.
pub const RELOAD_COMMAND: &str = "reload";
pub const STATUS_COMMAND: &str = "status";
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
