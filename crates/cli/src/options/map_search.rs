//! The options that say where maps are found, and how a mesh is read.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fragmind_formats::{MeshAxes, MeshUnit, SearchPath, UpAxis};

#[derive(Args, Clone)]
pub struct MapSearch {
    /// A folder to look for maps in, before the games' usual ones. May be repeated
    #[arg(long, value_name = "DIR")]
    pub data: Vec<PathBuf>,
    /// A mesh's unit: m, cm, mm, ft, in, or a number of game units [default: its side file's, or m]
    #[arg(long, hide_short_help = true)]
    unit: Option<MeshUnit>,
    /// A mesh's up axis: y or z [default: its side file's, or y]
    #[arg(long, hide_short_help = true)]
    up: Option<UpAxis>,
}

impl MapSearch {
    pub fn path(&self) -> Result<SearchPath> {
        let mut path = SearchPath::new(&self.data)?.with_installed_games();
        path.axes = MeshAxes {
            unit: self.unit,
            up: self.up,
        };
        Ok(path)
    }
}
