//! What is wrong with a map's script, as far as it shows without running it.

use fragmind_bot::{Cue, Venue};
use fragmind_formats::EntityClass;
use fragmind_support::Random;
use fragmind_support::text::{letters_apart, printable, suggestion};
use fragmind_world::Keys;
use fragmind_world::{Connection, Device, Team};

use super::generator::{action_point, class_named};
use super::queue::targets;

/// The games know these on every entity, though they do nothing here.
const IDLE_INPUTS: [&str; 9] = [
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
/// Of doors, buttons and triggers. These have more in the games, so only a near miss is a fault.
const BRUSH_INPUTS: [&str; 9] = ["Open", "Close", "Toggle", "Lock", "Unlock", "Press", "Break", "Enable", "Disable"];
const TEAMS: [&str; 7] = ["", "auto", "red", "blue", "unassigned", "spectate", "spectator"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Name,
    Input,
    Output,
    Class,
    Team,
    Command,
    /// A generator that can never bring a bot.
    Idle,
    /// Something that only the console could put to use.
    Unused,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// An index into the level's devices.
    pub device: usize,
    pub problem: String,
}

type Checked = Result<(), (FaultKind, String)>;

pub fn faults(venue: &Venue) -> Vec<Fault> {
    let (devices, mut faults) = (&venue.level.devices, Vec::<Fault>::new());
    for (at, device) in devices.iter().enumerate() {
        let of_connections = device
            .connections
            .iter()
            .flat_map(|connection| [check_output(device, &connection.output), check(venue, Some(at), connection)]);
        for (kind, problem) in check_keys(venue, device)
            .into_iter()
            .chain(of_connections)
            .chain([check_use(devices, at)])
            .filter_map(Result::err)
        {
            let problem = printable(&problem);
            if !faults.iter().any(|fault| fault.device == at && fault.problem == problem) {
                faults.push(Fault { kind, device: at, problem });
            }
        }
    }
    faults
}

fn check_use(devices: &[Device], at: usize) -> Checked {
    let (device, key) = (&devices[at], |key: &str| devices[at].keys.get(key).unwrap_or_default());
    let is_reached = || {
        devices
            .iter()
            .flat_map(|other| &other.connections)
            .any(|connection| targets(devices, &connection.target, None).contains(&at))
    };
    let is_logic = ["logic_", "math_"].iter().any(|start| device.class.starts_with(start));
    match device.class.as_str() {
        class if is_logic && EntityClass::named(class).is_none() && !device.connections.is_empty() => {
            Err((FaultKind::Output, "this class is not played, so its outputs never fire".to_owned()))
        }
        "bot_generator" if !is_reached() => {
            Err((FaultKind::Unused, "nothing in the map enables it or asks it for a bot".to_owned()))
        }
        "bot_generator" if !key("action_point").is_empty() && key("initial_command").is_empty() => Err((
            FaultKind::Unused,
            "its bots go to their action point only with the initial_command `goto action point`".to_owned(),
        )),
        _ => Ok(()),
    }
}

fn check_keys(venue: &Venue, device: &Device) -> Vec<Checked> {
    let key = |key: &str| device.keys.get(key).unwrap_or_default();
    let is_idle = device.class == "bot_generator" && device.keys.number("maxActive").is_none_or(|most| most <= 0.0);
    match device.class.as_str() {
        "bot_action_point" => vec![check_command(key("command")), check_point(venue, key("next_action_point"))],
        "bot_generator" | "bot_proxy" => vec![
            check_class(venue, key("class")),
            check_team(venue, key("team")),
            check_command(key("initial_command")),
            check_point(venue, key("action_point")),
            if is_idle {
                Err((FaultKind::Idle, "its maxActive is 0, so it never brings a bot".to_owned()))
            } else {
                Ok(())
            },
        ],
        _ => Vec::new(),
    }
}

fn check_command(command: &str) -> Checked {
    if command.is_empty() {
        Ok(())
    } else {
        command.parse::<Cue>().map(drop).map_err(|problem| (FaultKind::Command, problem.to_string()))
    }
}

fn check_class(venue: &Venue, class: &str) -> Checked {
    class_named(&venue.game, class, &mut Random::new(0, 0)).map(drop).map_err(|problem| (FaultKind::Class, problem))
}

fn check_team(venue: &Venue, team: &str) -> Checked {
    let mut known = TEAMS.into_iter().chain(Team::RED_AND_BLUE.map(|team| venue.game.team_name(team)));
    let problem =
        || (FaultKind::Team, format!("there is no team `{team}`, so the smaller is joined{}", suggestion(team, TEAMS)));
    known.any(|known| known.eq_ignore_ascii_case(team)).then_some(()).ok_or_else(problem)
}

fn check_point(venue: &Venue, name: &str) -> Checked {
    let devices = &venue.level.devices;
    let names = devices.iter().filter(|device| device.class == "bot_action_point").map(|device| &*device.name);
    let problem = || (FaultKind::Name, format!("no action point is named `{name}`{}", suggestion(name, names)));
    (name.is_empty() || action_point(devices, name).is_some()).then_some(()).ok_or_else(problem)
}

fn check_output(device: &Device, output: &str) -> Checked {
    let outputs =
        EntityClass::named(&device.class).filter(|_| device.class != "logic_case").map(|class| &class.outputs);
    let lacking = outputs.filter(|outputs| !outputs.iter().any(|own| own.eq_ignore_ascii_case(output)));
    let near = lacking
        .map(|outputs| suggestion(output, outputs.iter().copied()))
        .filter(|near| !near.is_empty() || device.class.starts_with("bot_"));
    near.map_or(Ok(()), |near| Err((FaultKind::Output, format!("it has no output {output}{near}"))))
}

fn check_name(venue: &Venue, name: &str, caller: Option<usize>) -> Result<Vec<usize>, (FaultKind, String)> {
    let found = targets(&venue.level.devices, name, caller);
    let names = venue.level.devices.iter().map(|device| &*device.name).chain(["!self", "!activator", "!caller"]);
    let is_player =
        ["!activator", "!player", "!pvsplayer", "!picker", "player"].iter().any(|own| own.eq_ignore_ascii_case(name))
            && caller.is_some();
    if found.is_empty() && !is_player {
        Err((FaultKind::Name, format!("nothing is named `{name}`{}", suggestion(name, names))))
    } else {
        Ok(found)
    }
}

/// One of the things that a connection leads to must take its input, with its parameter.
pub(super) fn check(venue: &Venue, caller: Option<usize>, connection: &Connection) -> Checked {
    let Connection { target, input, parameter, .. } = connection;
    let objection = |device: &Device| {
        let (inputs, is_whole) = match EntityClass::named(&device.class) {
            Some(class) => (&class.inputs[..], !device.class.starts_with("obj_")),
            None => (&BRUSH_INPUTS[..], false),
        };
        let is_known = inputs.iter().chain(&IDLE_INPUTS).any(|own| own.eq_ignore_ascii_case(input));
        let is_slip = is_whole
            || inputs.iter().any(|own| letters_apart(&own.to_ascii_lowercase(), &input.to_ascii_lowercase()) == 1);
        (!is_known && is_slip)
            .then(|| format!("{} has no input {input}{}", device.title(), suggestion(input, inputs.iter().copied())))
    };
    let receivers = check_name(venue, target, caller)?.into_iter().map(|at| &venue.level.devices[at]);
    if let Some(objection) = receivers.clone().map(objection).collect::<Option<Vec<_>>>().and_then(|mut all| all.pop())
    {
        return Err((FaultKind::Input, objection));
    }
    match input.to_ascii_lowercase().as_str() {
        "addoutput" if !parameter.contains(':') => {
            Err((FaultKind::Input, format!("AddOutput adds only connections here, and `{parameter}` is none")))
        }
        "setdifficulty" | "add" | "subtract" | "setvalue"
            if !parameter.is_empty() && parameter.parse::<f32>().is_err() =>
        {
            Err((FaultKind::Input, format!("{input} takes a number, and not `{parameter}`")))
        }
        _ if parameter.is_empty() || !receivers.into_iter().any(|device| device.spawn.is_some()) => Ok(()),
        "commandgotoactionpoint" | "setmovementgoal" => check_point(venue, parameter),
        "setattentionfocus" => check_name(venue, parameter, caller).map(drop),
        "setclass" => check_class(venue, parameter),
        "setteam" => check_team(venue, parameter),
        _ => Ok(()),
    }
}
