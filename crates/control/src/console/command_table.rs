//! The console's commands by name, and its help.

use fragmind_support::text::suggestion;

use super::error::ParseError;
use super::variables::VARIABLES;
use crate::settings::Settings;

/// The help's second column starts after this many characters.
const NAME_COLUMN_WIDTH: usize = 31;

struct Command {
    name: &'static str,
    arguments: &'static str,
    help: &'static str,
}

const COMMANDS: &[Command] = &[
    Command {
        name: "ent_fire",
        arguments: "NAME INPUT [VALUE] [DELAY]",
        help: "sends an input to the map's entities of that name",
    },
    Command {
        name: "bot_spectate",
        arguments: "NAME",
        help: "moves a bot to the spectators, where a generator may take it",
    },
    Command {
        name: "bot_order",
        arguments: "ORDER [NAME]",
        help: "follow, fire, halt, advance, retreat or rally, called out by that bot or the first player",
    },
    Command {
        name: "bot_voice_lines",
        arguments: "FILE",
        help: "adds the voice contexts and commands of a TOML file",
    },
    Command {
        name: "bot_add",
        arguments: "[N or NAME]",
        help: "adds bots, and keeps that many from then on",
    },
    Command {
        name: "bot_roster",
        arguments: "FILE",
        help: "reads the bots' names, looks and ways of playing from a TOML file",
    },
    Command {
        name: "bot_kick",
        arguments: "[NAME|all]",
        help: "removes a bot, and keeps that many from then on",
    },
    Command {
        name: "bot_kick_all",
        arguments: "",
        help: "removes all bots, and sets bot_quota and bot_minplayers_mode to 0",
    },
    Command {
        name: "status",
        arguments: "",
        help: "lists the bots and what they are doing",
    },
    Command {
        name: "exec",
        arguments: "FILE",
        help: "runs a file of these commands",
    },
    Command {
        name: "wait",
        arguments: "SECONDS",
        help: "pauses the script, in game time",
    },
    Command {
        name: "help",
        arguments: "[NAME]",
        help: "explains one name, or all",
    },
    Command {
        name: "quit",
        arguments: "",
        help: "ends the run",
    },
    // The rest are Grave Bot's.
    Command {
        name: "addbot",
        arguments: "[SKILL NAME SKIN TOP BOTTOM] or [SKILL TEAM MODEL NAME]",
        help: "adds one bot; SKILL is 1 to 5, TEAM 1 to 3, and NULL keeps a default",
    },
    Command {
        name: "pause",
        arguments: "SECONDS",
        help: "the same as wait",
    },
    Command {
        name: "kickall",
        arguments: "",
        help: "the same as bot_kick_all",
    },
    Command {
        name: "botinfo",
        arguments: "NAME",
        help: "tells what a bot has and is doing",
    },
    Command {
        name: "botrole",
        arguments: "[NAME]",
        help: "tells a bot's role and mission, or everyone's",
    },
    Command {
        name: "botweapon",
        arguments: "CLASS [PROPERTY VALUE]",
        help: "shows or changes how bots use a weapon",
    },
    Command {
        name: "bot_speed",
        arguments: "SKILL FACTOR",
        help: "the share of full speed at which bots of a botskill walk",
    },
    Command {
        name: "bot_reaction_time_min",
        arguments: "SKILL SECONDS",
        help: "the least reaction time of grave at a botskill",
    },
    Command {
        name: "bot_reaction_time_max",
        arguments: "SKILL SECONDS",
        help: "and the most",
    },
    Command {
        name: "bot_si_defend",
        arguments: "TEAM PERCENT",
        help: "the share of team 1 or 2 that defends; below 0 it follows the score",
    },
    Command {
        name: "waypoint",
        arguments: "WHAT",
        help: "edits waypoints; `waypoint menu` tells how",
    },
    Command {
        name: "pathwaypoint",
        arguments: "on, off, create1, create2, remove1 or remove2",
        help: "shows and edits their links",
    },
];

/// Lists the names of all the variables and commands.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    let variable_names = VARIABLES.iter().map(|variable| variable.name);
    variable_names.chain(COMMANDS.iter().map(|command| command.name))
}

/// Finds the variable or command that `word` names, in any case. Team Fortress 2's names have `tf_`
/// in front.
pub(super) fn resolve_name(word: &str) -> Result<&'static str, ParseError> {
    let lower_case = word.to_lowercase();
    let wanted = lower_case.strip_prefix("tf_").unwrap_or(&lower_case);
    if let Some(name) = names().find(|&name| name == wanted) {
        return Ok(name);
    }
    let mut advice = suggestion(wanted, names());
    if advice.is_empty() {
        advice = "; `help` lists them".to_owned();
    }
    Err(ParseError::UnknownCommand {
        word: word.to_owned(),
        advice,
    })
}

/// Returns the error for a command whose arguments do not fit it.
pub(super) fn usage_error(name: &str) -> ParseError {
    let command = COMMANDS.iter().find(|command| command.name == name);
    let arguments = command.map_or("", |command| command.arguments);
    ParseError::Usage {
        usage: format!("{name} {arguments}").trim_end().to_owned(),
    }
}

/// Explains one name, or without a topic all of them. A variable is shown with its value.
pub(super) fn help(settings: &Settings, topic: Option<&str>) -> String {
    let is_wanted = |name: &str| topic.is_none_or(|topic| topic == name);
    let mut rows = Vec::new();
    for variable in VARIABLES.iter().filter(|variable| is_wanted(variable.name)) {
        rows.push(help_row(
            variable.name,
            &(variable.read)(settings),
            variable.help,
        ));
    }
    for command in COMMANDS.iter().filter(|command| is_wanted(command.name)) {
        rows.push(help_row(command.name, command.arguments, command.help));
    }
    rows.join("\n")
}

fn help_row(name: &str, arguments: &str, help: &str) -> String {
    let usage = format!("{name} {arguments}");
    format!("{usage:<NAME_COLUMN_WIDTH$} {help}")
}
