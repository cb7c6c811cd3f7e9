//! Finds what is wrong with a map's script, as far as that shows without running it.

use fragmind_bot::{Cue, UnknownCue, Venue};
use fragmind_formats::EntityClass;
use fragmind_game::UnknownClass;
use fragmind_support::Random;
use fragmind_support::text::{letters_apart, printable, suggestion};
use fragmind_world::{Connection, EntityKeys, LogicEntity, Team};

use super::lookup::{EntityIndex, action_point, player_class, targets};

/// The games know these inputs on every entity, though they do nothing here.
const IGNORED_INPUTS: [&str; 9] = [
    "Use",
    "KillHierarchy",
    "SetParent",
    "ClearParent",
    "SetTeam",
    "RunScriptCode",
    "RunScriptFile",
    "CallScriptFunction",
    "EnableRefire",
];
/// Doors, buttons and triggers take these, and more in the games.
const BRUSH_INPUTS: [&str; 9] = [
    "Open", "Close", "Toggle", "Lock", "Unlock", "Press", "Break", "Enable", "Disable",
];
const TEAM_NAMES: [&str; 7] = [
    "",
    "auto",
    "red",
    "blue",
    "unassigned",
    "spectate",
    "spectator",
];
const PLAYER_TARGETS: [&str; 5] = ["!activator", "!player", "!pvsplayer", "!picker", "player"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Name,
    Input,
    Output,
    Class,
    Team,
    Command,
    /// A generator can never bring a bot.
    Idle,
    /// Only the console could put the entity to use.
    Unused,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// This is an index into the level's logic entities.
    pub entity: usize,
    pub problem: String,
}

/// Each `advice` is empty, or names what may have been meant.
#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error("nothing is named `{name}`{advice}")]
    UnknownTarget { name: String, advice: String },
    #[error("no action point is named `{name}`{advice}")]
    UnknownActionPoint { name: String, advice: String },
    #[error("{entity} has no input {input}{advice}")]
    UnknownInput {
        entity: String,
        input: String,
        advice: String,
    },
    #[error("AddOutput adds only connections here, and `{parameter}` is none")]
    NotAConnection { parameter: String },
    #[error("{input} takes a number, and not `{parameter}`")]
    NotANumber { input: String, parameter: String },
    #[error("it has no output {output}{advice}")]
    UnknownOutput { output: String, advice: String },
    #[error("this class is not played, so its outputs never fire")]
    ClassNotPlayed,
    #[error(transparent)]
    UnknownClass(#[from] UnknownClass),
    #[error(
        "there is no team `{name}`, so the smaller is joined{}",
        suggestion(name, TEAM_NAMES)
    )]
    UnknownTeam { name: String },
    #[error(transparent)]
    UnknownCommand(#[from] UnknownCue),
    #[error("its maxActive is 0, so it never brings a bot")]
    NoActiveBots,
    #[error("nothing in the map enables it or asks it for a bot")]
    NeverTriggered,
    #[error("its bots go to their action point only with the initial_command `goto action point`")]
    NoInitialCommand,
}

impl Problem {
    fn kind(&self) -> FaultKind {
        match self {
            Self::UnknownTarget { .. } | Self::UnknownActionPoint { .. } => FaultKind::Name,
            Self::UnknownInput { .. } | Self::NotAConnection { .. } | Self::NotANumber { .. } => {
                FaultKind::Input
            }
            Self::UnknownOutput { .. } | Self::ClassNotPlayed => FaultKind::Output,
            Self::UnknownClass(_) => FaultKind::Class,
            Self::UnknownTeam { .. } => FaultKind::Team,
            Self::UnknownCommand(_) => FaultKind::Command,
            Self::NoActiveBots => FaultKind::Idle,
            Self::NeverTriggered | Self::NoInitialCommand => FaultKind::Unused,
        }
    }
}

/// Lists the faults of a level's script. One that an entity has several times is listed once.
pub fn faults(venue: &Venue) -> Vec<Fault> {
    let entities = &venue.level.logic_entities;
    let mut faults: Vec<Fault> = Vec::new();
    for (index, entity) in entities.iter().enumerate() {
        let mut results = check_keys(venue, entity);
        for connection in &entity.connections {
            results.push(check_output(entity, &connection.output));
            results.push(check_connection(venue, Some(index), connection));
        }
        results.push(check_is_used(entities, index));

        for problem in results.into_iter().filter_map(Result::err) {
            let text = printable(&problem.to_string());
            if !faults
                .iter()
                .any(|fault| fault.entity == index && fault.problem == text)
            {
                faults.push(Fault {
                    kind: problem.kind(),
                    entity: index,
                    problem: text,
                });
            }
        }
    }
    faults
}

fn key<'a>(entity: &'a LogicEntity, name: &str) -> &'a str {
    entity.keys.get(name).unwrap_or_default()
}

fn check_is_used(entities: &[LogicEntity], index: EntityIndex) -> Result<(), Problem> {
    let entity = &entities[index];
    let is_logic = entity.class.starts_with("logic_") || entity.class.starts_with("math_");
    if is_logic && EntityClass::find(&entity.class).is_none() && !entity.connections.is_empty() {
        return Err(Problem::ClassNotPlayed);
    }
    if entity.class != "bot_generator" {
        return Ok(());
    }
    let mut connections = entities.iter().flat_map(|other| &other.connections);
    if !connections.any(|connection| targets(entities, &connection.target, None).contains(&index)) {
        return Err(Problem::NeverTriggered);
    }
    if !key(entity, "action_point").is_empty() && key(entity, "initial_command").is_empty() {
        return Err(Problem::NoInitialCommand);
    }
    Ok(())
}

fn check_keys(venue: &Venue, entity: &LogicEntity) -> Vec<Result<(), Problem>> {
    match entity.class.as_str() {
        "bot_action_point" => {
            vec![
                check_command(key(entity, "command")),
                check_action_point(venue, key(entity, "next_action_point")),
            ]
        }
        "bot_generator" | "bot_proxy" => vec![
            check_class(venue, key(entity, "class")),
            check_team(venue, key(entity, "team")),
            check_command(key(entity, "initial_command")),
            check_action_point(venue, key(entity, "action_point")),
            check_max_active(entity),
        ],
        _ => Vec::new(),
    }
}

fn check_max_active(entity: &LogicEntity) -> Result<(), Problem> {
    if entity.class == "bot_generator" && entity.keys.number("maxActive").unwrap_or(0.0) <= 0.0 {
        return Err(Problem::NoActiveBots);
    }
    Ok(())
}

fn check_command(command: &str) -> Result<(), Problem> {
    if !command.is_empty() {
        command.parse::<Cue>()?;
    }
    Ok(())
}

fn check_class(venue: &Venue, class: &str) -> Result<(), Problem> {
    player_class(&venue.game, class, &mut Random::new(0, 0))?;
    Ok(())
}

fn check_team(venue: &Venue, name: &str) -> Result<(), Problem> {
    let games_own_names = Team::RED_AND_BLUE.map(|team| venue.game.team_name(team));
    if TEAM_NAMES
        .into_iter()
        .chain(games_own_names)
        .any(|known| known.eq_ignore_ascii_case(name))
    {
        return Ok(());
    }
    Err(Problem::UnknownTeam {
        name: name.to_owned(),
    })
}

fn check_action_point(venue: &Venue, name: &str) -> Result<(), Problem> {
    let entities = &venue.level.logic_entities;
    if name.is_empty() || action_point(entities, name).is_some() {
        return Ok(());
    }
    let action_points = entities
        .iter()
        .filter(|entity| entity.class == "bot_action_point");
    let advice = suggestion(name, action_points.map(|entity| entity.name.as_str()));
    Err(Problem::UnknownActionPoint {
        name: name.to_owned(),
        advice,
    })
}

/// Only the bots' own entities are known in full. On any other, only a near miss is a fault.
fn check_output(entity: &LogicEntity, output: &str) -> Result<(), Problem> {
    let Some(class) = EntityClass::find(&entity.class) else {
        return Ok(());
    };
    if entity.class == "logic_case"
        || class
            .outputs
            .iter()
            .any(|known| known.eq_ignore_ascii_case(output))
    {
        return Ok(());
    }
    let advice = suggestion(output, class.outputs.iter().copied());
    if advice.is_empty() && !entity.class.starts_with("bot_") {
        return Ok(());
    }
    Err(Problem::UnknownOutput {
        output: output.to_owned(),
        advice,
    })
}

/// Returns the entities that a target names. There are none if it names a player.
fn check_target(
    venue: &Venue,
    name: &str,
    caller: Option<EntityIndex>,
) -> Result<Vec<EntityIndex>, Problem> {
    let entities = &venue.level.logic_entities;
    let found = targets(entities, name, caller);
    let is_player = caller.is_some()
        && PLAYER_TARGETS
            .iter()
            .any(|target| target.eq_ignore_ascii_case(name));
    if !found.is_empty() || is_player {
        return Ok(found);
    }
    let names = entities.iter().map(|entity| entity.name.as_str()).chain([
        "!self",
        "!activator",
        "!caller",
    ]);
    Err(Problem::UnknownTarget {
        name: name.to_owned(),
        advice: suggestion(name, names),
    })
}

/// One of the entities that a connection leads to must take its input, with its parameter.
pub(super) fn check_connection(
    venue: &Venue,
    caller: Option<EntityIndex>,
    connection: &Connection,
) -> Result<(), Problem> {
    let indices = check_target(venue, &connection.target, caller)?;
    let receivers: Vec<&LogicEntity> = indices
        .into_iter()
        .map(|index| &venue.level.logic_entities[index])
        .collect();
    let is_taken = receivers
        .iter()
        .any(|receiver| check_input(receiver, &connection.input).is_ok());
    if !is_taken && let Some(receiver) = receivers.last() {
        return check_input(receiver, &connection.input);
    }
    check_parameter(connection)?;
    let reaches_generator = receivers.iter().any(|receiver| receiver.spawn.is_some());
    if reaches_generator && !connection.parameter.is_empty() {
        check_generator_parameter(venue, caller, connection)?;
    }
    Ok(())
}

/// Lists the inputs that do something to an entity.
pub fn inputs_of(entity: &LogicEntity) -> &'static [&'static str] {
    EntityClass::find(&entity.class).map_or(&BRUSH_INPUTS[..], |class| &class.inputs[..])
}

/// Where the games have more inputs than are listed here, only a near miss is a fault.
fn check_input(entity: &LogicEntity, input: &str) -> Result<(), Problem> {
    let class = EntityClass::find(&entity.class);
    let inputs = inputs_of(entity);
    if inputs
        .iter()
        .chain(&IGNORED_INPUTS)
        .any(|known| known.eq_ignore_ascii_case(input))
    {
        return Ok(());
    }
    let is_list_complete = class.is_some() && !entity.class.starts_with("obj_");
    let is_near_miss = inputs
        .iter()
        .any(|known| letters_apart(&known.to_ascii_lowercase(), &input.to_ascii_lowercase()) == 1);
    if !is_list_complete && !is_near_miss {
        return Ok(());
    }
    let advice = suggestion(input, inputs.iter().copied());
    Err(Problem::UnknownInput {
        entity: entity.description(),
        input: input.to_owned(),
        advice,
    })
}

fn check_parameter(connection: &Connection) -> Result<(), Problem> {
    let Connection {
        input, parameter, ..
    } = connection;
    let is_word = !parameter.is_empty() && parameter.parse::<f32>().is_err();
    match input.to_ascii_lowercase().as_str() {
        "addoutput" if !parameter.contains(':') => Err(Problem::NotAConnection {
            parameter: parameter.clone(),
        }),
        "setdifficulty" | "add" | "subtract" | "setvalue" if is_word => Err(Problem::NotANumber {
            input: input.clone(),
            parameter: parameter.clone(),
        }),
        _ => Ok(()),
    }
}

fn check_generator_parameter(
    venue: &Venue,
    caller: Option<EntityIndex>,
    connection: &Connection,
) -> Result<(), Problem> {
    let parameter = &connection.parameter;
    match connection.input.to_ascii_lowercase().as_str() {
        "commandgotoactionpoint" | "setmovementgoal" => check_action_point(venue, parameter),
        "setattentionfocus" => check_target(venue, parameter, caller).map(drop),
        "setclass" => check_class(venue, parameter),
        "setteam" => check_team(venue, parameter),
        _ => Ok(()),
    }
}
