//! The `fragmind` command. It holds no game or bot logic: it reads arguments and prints results.

mod audit;
mod convert;
mod event_log;
mod fgd;
mod inspect;
mod join;
mod journal;
mod lineup;
mod lint;
mod nav;
mod output;
mod play;
mod scoreboard;
mod setup;
mod tournament;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  fragmind play                          A deathmatch on the built-in map
  fragmind play aggressor --bots 8       One on a map from OpenArena's .pk3 files
  fragmind view                          Watch one in the browser, and join in
fragmind join localhost --fill 6       Keep six players on an OpenArena server
  fragmind audit mymap.map               Which pickups can a bot walk to?
  fragmind lint mymap.map                Are its waypoints sound?
  fragmind nav oa_dm1 --plan dm1.svg     Draw the navigation";

/// Computer players for first-person shooters.
#[derive(Parser)]
#[command(name = "fragmind", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match between bots, as fast as the machine allows, and show the scoreboard
    Play(play::Options),
    /// Watch a match or a recording in the browser, edit waypoints, and play against the bots
    View(view::Options),
    /// Put bots on an OpenArena or QuakeWorld server
    Join(join::Options),
    /// Rate brains, skills and personalities by playing them against each other, or tune a personality
    Tournament(tournament::Options),
    /// Build a map's navigation and count its areas and links
    Nav(nav::Options),
    /// Send a lone bot to each pickup and list those that it cannot get to
    Audit(audit::Options),
    /// Check a map's script, and its waypoints by really walking them
    Lint(lint::Options),
    /// Write waypoints in another format, or into a copy of a map
    Convert(convert::Options),
    /// Count what a map or waypoint file holds
    Inspect(inspect::Options),
    /// List the maps that can be played by name
    Maps(inspect::ListOptions),
    /// Print the definitions of fragmind's entities for a map editor
    Fgd(fgd::Options),
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Play(options) => play::run(&options),
        Command::View(options) => view::run(&options),
        Command::Join(options) => join::run(&options),
        Command::Tournament(options) => tournament::run(&options),
        Command::Nav(options) => nav::run(&options),
        Command::Audit(options) => audit::run(&options),
        Command::Lint(options) => lint::run(&options),
        Command::Convert(options) => convert::run(&options),
        Command::Inspect(options) => inspect::run(&options),
        Command::Fgd(options) => fgd::run(&options),
        Command::Maps(options) => inspect::list(&options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{} {error:#}", console::style("error:").for_stderr().red().bold());
            ExitCode::FAILURE
        }
    }
}
