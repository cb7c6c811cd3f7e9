//! `fragmind maps`: lists the maps that can be played by name.

use anyhow::Result;
use clap::Args;
use fragmind_support::text::printable;

use crate::options::MapSearch;
use crate::terminal;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    search: MapSearch,
    /// Print the result as one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let names = options.search.path()?.map_names();
    terminal::report(options.json, &names, || {
        names.iter().map(|name| printable(name) + "\n").collect()
    })
}
