//! Reading and checking game files.

use std::path::Path;

use fragmind_support::text;
use serde::Deserialize;

use crate::{
    Abilities, Ammo, Buildings, Class, Game, Gives, Hazards, Holdable, IndustryRules, Item, MAX_WEAPONS,
    MovementProfile, PickupRules, PlayerRules, Powerup, PowerupRules, Rounds, Weapon, inherit,
};
use fragmind_support::settings_file::{self, SettingsError, from_toml};

const BUILT_IN: &[(&str, &str)] = &[
    ("openarena", include_str!("../games/openarena.toml")),
    ("quake", include_str!("../games/quake.toml")),
    ("halflife", include_str!("../games/halflife.toml")),
    ("source", include_str!("../games/source.toml")),
    ("industry", include_str!("../games/industry.toml")),
    ("battlegrounds", include_str!("../games/battlegrounds.toml")),
    ("fortress", include_str!("../games/fortress.toml")),
];

/// A game that is unknown, or a game file that is wrong.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct GameError {
    file: String,
    problem: String,
}

#[derive(Deserialize)]
struct UsualSkills {
    skills: [Abilities; 4],
}

#[derive(Deserialize)]
struct Header {
    based_on: Option<String>,
    #[serde(default)]
    without: Vec<String>,
}

/// The lists whose entries are whole even in a file that is based on another, and so can be checked line by line.
#[derive(Default, Deserialize)]
#[serde(default)]
struct OwnEntries {
    ammo: Vec<Ammo>,
    weapons: Vec<Weapon>,
    items: Vec<ItemEntry>,
    classes: Vec<Class>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFile {
    #[serde(rename = "version")]
    _version: u32,
    name: String,
    movement: MovementProfile,
    player: PlayerRules,
    hazards: Hazards,
    pickups: PickupRules,
    powerups: PowerupRules,
    skills: Option<[Abilities; 4]>,
    ammo: Vec<Ammo>,
    weapons: Vec<Weapon>,
    items: Vec<ItemEntry>,
    industry: Option<IndustryRules>,
    buildings: Option<Buildings>,
    #[serde(default)]
    rounds: Rounds,
    teams: Option<[String; 2]>,
    #[serde(default)]
    classes: Vec<Class>,
    lineups: Option<[Vec<String>; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ItemEntry {
    classname: String,
    number: Option<u8>,
    gives: Option<GivesEntry>,
    #[serde(default)]
    amount: i32,
    #[serde(default)]
    respawn: f32,
    #[serde(default)]
    waits_until_spent: bool,
    flow: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum GivesEntry {
    HealthUpTo(i32),
    ArmourUpTo(i32),
    ArmourAbsorbing(f32),
    LongJump,
    Weapon(String),
    Ammo(String),
    Powerup(Powerup),
    Holdable(Holdable),
    Crate(u8),
}

impl Game {
    pub fn openarena() -> Self {
        Self::load("openarena").expect("the built-in games are checked by the tests")
    }

    /// For a host that adds its own weapons. Until then it has none.
    pub fn plain() -> Self {
        let game = parse(include_str!("../games/plain.toml")).expect("the built-in games are checked by the tests");
        Self { weapons: Vec::new(), ammo: Vec::new(), ..game }
    }

    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// A built-in game by its name, or a game file by its path.
    pub fn load(name: &str) -> Result<Self, GameError> {
        let fail = |problem: String| GameError { file: text::printable(name), problem };
        if let Some((_, source)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            return parse(source).map_err(fail);
        }
        match Path::new(name) {
            path if path.is_file() => parse(
                &text::read(path).map_err(|problem| fail(problem.to_string().replacen(&format!("{name}: "), "", 1)))?,
            )
            .map_err(fail),
            path if path.extension().is_some() => Err(fail("no such file".to_owned())),
            _ => {
                let known: Vec<&str> = BUILT_IN.iter().map(|&(known, _)| known).collect();
                Err(fail(format!(
                    "no such game; give {} or the path of a .toml file{}",
                    known.join(", "),
                    text::suggestion(name, known.clone())
                )))
            }
        }
    }
}

/// The file as one table, with all that it takes from the game that it is based on.
fn whole_table(source: &str) -> Result<toml::Table, String> {
    settings_file::check_version(source, "game files", 1)?;
    let Header { based_on, without } = from_toml(source)?;
    let mut own: toml::Table = from_toml(source)?;
    let Some(base) = based_on else {
        let slip = own
            .keys()
            .find(|key| text::letters_apart(key, "based_on") <= 2)
            .map(|key| format!("unknown field `{}`; did you mean based_on?", text::printable(key)));
        return slip.map_or(Ok(own), Err);
    };
    let mut base = whole_table(
        text::one_of("built-in games", &base, BUILT_IN, |game| game.0)
            .map_err(|problem| format!("`based_on`: {problem}"))?
            .1,
    )?;
    for part in &without {
        index_of("part", part, base.keys().map(String::as_str).collect::<Vec<_>>().into_iter())?;
        base.remove(part);
    }
    own.retain(|key, _| key != "based_on" && key != "without");
    Ok(inherit::merge(base, own))
}

fn read(source: &str) -> Result<GameFile, String> {
    let table = toml::Value::Table(whole_table(source)?);
    check_numbers("", &table)?;
    // A table that has been merged no longer knows its lines.
    match from_toml(source)? {
        Header { based_on: None, .. } => from_toml(source).map_err(String::from),
        _ => from_toml::<OwnEntries>(source)
            .and_then(|_| table.try_into().map_err(|error| SettingsError::of_parser(&error, source)))
            .map_err(String::from),
    }
}

/// Makes each secondary fire an entry of its own.
fn unfold_secondaries(weapons: &mut Vec<Weapon>) -> Result<(), String> {
    for id in 0..weapons.len() {
        if weapons[id].name.is_empty() {
            return Err(format!("weapon number {} has no `name`", id + 1));
        }
        let Some(secondary) = weapons[id].secondary_entry.take() else { continue };
        let name = if secondary.name.is_empty() { &weapons[id].name } else { &secondary.name }.clone();
        weapons[id].secondary = Some(weapons.len());
        weapons.push(Weapon { name, primary: Some(id), start: false, ..*secondary });
    }
    Ok(())
}

fn check_projects(rules: &IndustryRules, weapons: &[Weapon]) -> Result<(), String> {
    for project in &rules.projects {
        project
            .weapon
            .iter()
            .try_for_each(|name| index_of("weapon", name, weapons.iter().map(|weapon| &*weapon.name)).map(drop))?;
        project.after.iter().try_for_each(|name| {
            index_of("project", name, rules.projects.iter().map(|other| &*other.name)).map(drop)
        })?;
    }
    Ok(())
}

fn parse(source: &str) -> Result<Game, String> {
    let GameFile {
        name,
        movement,
        player,
        hazards,
        pickups,
        powerups,
        skills,
        ammo,
        mut weapons,
        items,
        industry,
        teams,
        mut classes,
        lineups,
        mut buildings,
        rounds,
        ..
    } = read(source)?;
    unfold_secondaries(&mut weapons)?;
    industry.iter().try_for_each(|rules| check_projects(rules, &weapons))?;
    if weapons.len().max(ammo.len()) > MAX_WEAPONS {
        return Err(format!(
            "a game can have {MAX_WEAPONS} weapons and secondary fires, and as many kinds of ammunition at most"
        ));
    }
    for class in &mut classes {
        let weapon_id = |name: &String| index_of("weapon", name, weapons.iter().map(|weapon| &*weapon.name));
        class.weapons = class.weapon_names.iter().map(weapon_id).collect::<Result<_, _>>()?;
    }
    let class_id = |name: &String| index_of("class", name, classes.iter().map(|class| &*class.name)).map(|id| id as u8);
    let everyone = || classes.iter().map(|class| class.name.clone()).collect();
    let [red, blue] = lineups
        .unwrap_or_else(|| [everyone(), everyone()])
        .map(|names| names.iter().map(class_id).collect::<Result<Vec<_>, _>>());
    let lineups = [red?, blue?];
    let are_classes_armed =
        lineups.iter().all(|lineup| !lineup.is_empty()) && classes.iter().all(|class| !class.weapons.is_empty());
    if !weapons.iter().any(|weapon| weapon.start) && !are_classes_armed {
        return Err("players spawn with no weapon; give one `start = true`".into());
    }
    if [movement.standing, movement.crouching, pickups.touch].iter().any(|hull| hull.size().min_element() <= 0.0) {
        return Err("in `standing`, `crouching` and `touch`, each of `max` must be above its `min`".into());
    }
    let ammo_id = |name: &str| index_of("ammunition", name, ammo.iter().map(|ammo| &*ammo.name));
    for weapon in &mut weapons {
        weapon.ammo = weapon.ammo_name.as_deref().map(ammo_id).transpose()?;
    }
    if let Some(buildings) = &mut buildings {
        let [gun, rockets] = buildings
            .weapon_names
            .each_ref()
            .map(|name| index_of("weapon", name, weapons.iter().map(|weapon| &*weapon.name)));
        (buildings.metal, buildings.weapons) = (ammo_id(&buildings.metal_name)?, [gun?, rockets?]);
    }
    let resolve = |ItemEntry { classname, number, gives, amount, respawn, waits_until_spent, flow }| {
        let gives = match gives {
            None => Gives::Nothing,
            Some(GivesEntry::HealthUpTo(limit)) => Gives::Health { limit },
            Some(GivesEntry::ArmourUpTo(limit)) => Gives::Armour { limit },
            Some(GivesEntry::Weapon(name)) => {
                Gives::Weapon(index_of("weapon", &name, weapons.iter().map(|weapon| &*weapon.name))?)
            }
            Some(GivesEntry::ArmourAbsorbing(share)) => Gives::Plate { share },
            Some(GivesEntry::LongJump) => Gives::LongJump,
            Some(GivesEntry::Crate(rank)) => Gives::Crate(rank),
            Some(GivesEntry::Ammo(name)) => Gives::Ammo(ammo_id(&name)?),
            Some(GivesEntry::Powerup(powerup)) => Gives::Powerup(powerup),
            Some(GivesEntry::Holdable(holdable)) => Gives::Holdable(holdable),
        };
        Ok(Item { classname, number, gives, amount, respawn, waits_until_spent, flow })
    };
    let items = items.into_iter().map(resolve).collect::<Result<_, String>>()?;
    let skills = skills
        .map_or_else(|| from_toml(include_str!("../games/skills.toml")).map(|usual: UsualSkills| usual.skills), Ok)?;
    Ok(Game {
        name,
        movement,
        player,
        hazards,
        pickups,
        powerups,
        ammo,
        weapons,
        items,
        classes,
        lineups,
        industry,
        buildings,
        rounds,
        teams,
        skills,
    })
}

fn index_of<'a>(kind: &str, name: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize, String> {
    let missing = || format!("no {kind} is named {}{}", text::printable(name), text::suggestion(name, names.clone()));
    names.clone().position(|known| known == name).ok_or_else(missing)
}

/// Refuses the figures that would stall a match or fill it with NaN.
fn check_numbers(path: &str, value: &toml::Value) -> Result<(), String> {
    const LARGEST: f64 = 1e6;
    let number = match value {
        toml::Value::Table(table) => {
            let name = inherit::name(value).filter(|_| !path.is_empty());
            let path = name.map_or(path.to_owned(), |name| format!("{path}.{name}"));
            return table.iter().try_for_each(|(key, value)| check_numbers(&format!("{path}.{key}"), value));
        }
        toml::Value::Array(values) => return values.iter().try_for_each(|value| check_numbers(path, value)),
        toml::Value::Integer(number) => *number as f64,
        toml::Value::Float(number) => *number,
        _ => return Ok(()),
    };
    let (lowest, highest) = match path.rsplit('.').next().unwrap_or_default() {
        "gravity" if path.contains(".projectile.") => (0.0, LARGEST),
        "health" if path.contains(".projects.") => (0.0, LARGEST),
        "min" | "max" | "eye_standing" | "eye_crouching" | "loft" => (-512.0, 512.0),
        "speed" | "ladder_speed" | "gravity" | "turn_rate" | "spawn_health" | "full_health" | "health" => {
            (1.0, LARGEST)
        }
        "refire" | "longest_step" | "interval" | "armour_wear" | "ground_snap" | "haste" | "crouch_speed"
        | "swim_speed" => (0.001, LARGEST),
        "ground_acceleration" | "air_acceleration" | "water_acceleration" | "flight_acceleration" => (0.001, LARGEST),
        "pellets" | "pierces" | "ammo_per_shot" | "clip" => (1.0, 255.0),
        "armour_share" | "armour_absorbing" | "spread_height" | "min_ground_normal" | "bounce" | "crouched_spread" => {
            (0.0, 1.0)
        }
        "spread" | "aimed_spread" | "moving_spread" => (0.0, 80.0),
        "regrowth" | "flow" | "carry_speed" => (0.01, LARGEST),
        _ => (0.0, LARGEST),
    };
    if (lowest..=highest).contains(&number) {
        return Ok(());
    }
    Err(format!("`{}` is {number}, but must be from {lowest} to {highest}", text::printable(&path[1..])))
}
