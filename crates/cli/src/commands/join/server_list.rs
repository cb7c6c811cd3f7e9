//! The form of the file that lists the servers of one process. Its keys are the command line's options.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fragmind_control::SkillEntry;
use fragmind_support::settings_file::{check_version, from_toml};
use serde::Deserialize;

const FILE_VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ServerList {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    servers: Vec<ServerEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ServerEntry {
    pub address: String,
    pub game: Option<String>,
    pub bots: Option<u32>,
    pub fill: Option<u32>,
    pub team: Option<String>,
    pub password: Option<String>,
    pub brain: Option<String>,
    pub skill: Option<SkillEntry>,
    pub personality: Option<String>,
    pub roster: Option<PathBuf>,
    pub exec: Option<PathBuf>,
    #[serde(default)]
    pub data: Vec<PathBuf>,
}

pub fn parse(source: &str) -> Result<Vec<ServerEntry>> {
    check_version(source, "server lists", FILE_VERSION)?;
    let list: ServerList = from_toml(source)?;
    ensure!(
        !list.servers.is_empty(),
        "it lists no server; add a [[servers]] table with an `address`"
    );
    Ok(list.servers)
}
