//! The `fragmind` command. It holds no game or bot logic: it reads arguments and prints results.

mod choices;
mod commands;
mod control_protocol;
mod event_log;
mod examples;
mod headless_match;
mod journal;
mod logging;
mod match_files;
mod options;
mod output_files;
mod scoreboard;
mod signals;
mod terminal;
mod usage_error;
mod user_cache;

use std::process::ExitCode;

use clap::{ArgAction, CommandFactory, Parser, Subcommand};

use crate::commands::{
    audit, cache, control, convert, fgd, inspect, join, lint, manual, maps, nav, play, report,
    tournament, view,
};

/// The exit status for wrong usage, which clap uses too.
const WRONG_USAGE: u8 = 2;

/// Computer players for first-person shooters.
#[derive(Parser)]
#[command(name = "fragmind", version, after_help = examples::ALL)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Log what is being done to standard error. Give it twice for more detail
    #[arg(short, long, global = true, action = ArgAction::Count, display_order = 1000)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match between bots, as fast as the machine allows, and show the scoreboard
    #[command(after_help = examples::PLAY)]
    Play(play::Options),
    /// Watch a match or a recording in the browser, edit waypoints, and play against the bots
    #[command(after_help = examples::VIEW)]
    View(view::Options),
    /// Play a match and write a page for the mapper, or compare two versions of a map
    #[command(after_help = examples::REPORT)]
    Report(report::Options),
    /// Put bots on OpenArena and QuakeWorld servers
    #[command(after_help = examples::JOIN)]
    Join(join::Options),
    /// Run a console command in a running `join`
    #[command(after_help = examples::CONTROL)]
    Control(control::Options),
    /// Rate brains, skills and personalities by playing them against each other, or tune a
    /// personality
    #[command(after_help = examples::TOURNAMENT)]
    Tournament(tournament::Options),
    /// Build a map's navigation and count its areas and links
    #[command(after_help = examples::NAV)]
    Nav(nav::Options),
    /// Tell whether a map is playable, and list the pickups that a lone bot cannot get to
    #[command(after_help = examples::AUDIT)]
    Audit(audit::Options),
    /// Check a map's script, and its waypoints by really walking them
    #[command(after_help = examples::LINT)]
    Lint(lint::Options),
    /// Write waypoints in another format, or into a copy of a map
    #[command(after_help = examples::CONVERT)]
    Convert(convert::Options),
    /// Count what a map or waypoint file holds
    #[command(after_help = examples::INSPECT)]
    Inspect(inspect::Options),
    /// List the maps that can be played by name
    #[command(after_help = examples::MAPS)]
    Maps(maps::Options),
    /// Show or clear the stored navigation and downloaded maps
    #[command(after_help = examples::CACHE)]
    Cache(cache::Options),
    /// Print the definitions of fragmind's entities for a map editor
    #[command(after_help = examples::FGD)]
    Fgd(fgd::Options),
    /// Print completions for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions(manual::Completions),
    /// Print the man page
    #[command(after_help = examples::MAN)]
    Man,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    logging::start(arguments.verbose);
    let result = match arguments.command {
        Command::Play(options) => play::run(&options),
        Command::View(options) => view::run(&options),
        Command::Report(options) => report::run(&options),
        Command::Join(options) => join::run(&options),
        Command::Control(options) => control::run(&options),
        Command::Tournament(options) => tournament::run(&options),
        Command::Nav(options) => nav::run(&options),
        Command::Audit(options) => audit::run(&options),
        Command::Lint(options) => lint::run(&options),
        Command::Convert(options) => convert::run(&options),
        Command::Inspect(options) => inspect::run(&options),
        Command::Cache(options) => cache::run(&options),
        Command::Fgd(options) => fgd::run(&options),
        Command::Maps(options) => maps::run(&options),
        Command::Completions(options) => manual::completions(&options, Arguments::command()),
        Command::Man => manual::man_page(Arguments::command()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::show_error(&error);
            if error.is::<usage_error::UsageError>() {
                ExitCode::from(WRONG_USAGE)
            } else {
                ExitCode::FAILURE
            }
        }
    }
}
