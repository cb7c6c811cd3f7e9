//! Turns the stored form of a game file into a [`Game`], and checks that its parts fit together.

use fragmind_support::settings_file::from_toml;

use super::built_in;
use super::error::GameFileProblem;
use super::names::Names;
use super::stored::{
    BuildingsEntry, ClassEntry, GameFile, GivesEntry, ItemEntry, SkillsFile, WeaponEntry,
};
use crate::{
    Buildings, Class, ClassId, Game, IndustryRules, Item, ItemEffect, MAX_WEAPONS, Weapon,
    WeaponAction, WeaponId,
};

type Result<T> = std::result::Result<T, GameFileProblem>;

pub(super) fn resolve(file: GameFile) -> Result<Game> {
    let fire_modes = list_fire_modes(file.weapons)?;
    let weapon_names = Names::new(
        "weapon",
        fire_modes.iter().map(|fire_mode| &fire_mode.entry.name),
    );
    let ammo_names = Names::new("ammunition", file.ammo.iter().map(|ammo| &ammo.name));
    if let Some(industry) = &file.industry {
        check_projects(industry, &weapon_names)?;
    }
    if fire_modes.len().max(file.ammo.len()) > MAX_WEAPONS {
        return Err(GameFileProblem::TooManyWeapons);
    }

    let classes = resolve_each(file.classes, |entry| resolve_class(entry, &weapon_names))?;
    let lineups = resolve_lineups(file.lineups, &classes)?;
    check_players_are_armed(&fire_modes, &classes, &lineups)?;
    let boxes = [
        file.movement.standing,
        file.movement.crouching,
        file.pickups.touch,
    ];
    if boxes
        .iter()
        .any(|bounds| bounds.size().min_element() <= 0.0)
    {
        return Err(GameFileProblem::EmptyBox);
    }

    let weapons = resolve_each(fire_modes, |fire_mode| {
        resolve_weapon(fire_mode, &ammo_names)
    })?;
    let buildings = file
        .buildings
        .map(|entry| resolve_buildings(entry, &weapon_names, &ammo_names))
        .transpose()?;
    let items = resolve_each(file.items, |entry| {
        resolve_item(entry, &weapon_names, &ammo_names)
    })?;
    let skills = match file.skills {
        Some(skills) => skills,
        None => from_toml::<SkillsFile>(built_in::DEFAULT_SKILLS)?.skills,
    };
    Ok(Game {
        name: file.name,
        movement: file.movement,
        player: file.player,
        hazards: file.hazards,
        pickups: file.pickups,
        powerups: file.powerups,
        sounds: file.sounds,
        is_won_from_cover: file.favours_cover,
        ammo: file.ammo,
        weapons,
        items,
        classes,
        lineups,
        industry: file.industry,
        buildings,
        rounds: file.rounds,
        team_names: file.teams,
        skills,
    })
}

fn resolve_each<Entry, T>(
    entries: Vec<Entry>,
    resolve: impl Fn(Entry) -> Result<T>,
) -> Result<Vec<T>> {
    entries.into_iter().map(resolve).collect()
}

/// A weapon or a secondary fire, linked to its counterpart.
struct FireMode {
    entry: WeaponEntry,
    primary: Option<WeaponId>,
    secondary: Option<WeaponId>,
}

/// Lists the weapons, and after them each secondary fire as an entry of its own.
fn list_fire_modes(weapons: Vec<WeaponEntry>) -> Result<Vec<FireMode>> {
    let weapon_count = weapons.len();
    let mut primaries = Vec::new();
    let mut secondaries = Vec::new();
    for (id, mut entry) in weapons.into_iter().enumerate() {
        if entry.name.is_empty() {
            return Err(GameFileProblem::UnnamedWeapon { number: id + 1 });
        }
        let mut secondary_id = None;
        if let Some(mut secondary) = entry.secondary.take() {
            if secondary.name.is_empty() {
                secondary.name = entry.name.clone();
            }
            secondary.start = false;
            secondary_id = Some(weapon_count + secondaries.len());
            secondaries.push(FireMode {
                entry: *secondary,
                primary: Some(id),
                secondary: None,
            });
        }
        primaries.push(FireMode {
            entry,
            primary: None,
            secondary: secondary_id,
        });
    }
    primaries.append(&mut secondaries);
    Ok(primaries)
}

fn resolve_weapon(fire_mode: FireMode, ammo_names: &Names) -> Result<Weapon> {
    let entry = fire_mode.entry;
    Ok(Weapon {
        actions: weapon_actions(&entry),
        ammo: entry
            .ammo
            .map(|name| ammo_names.index_of(&name))
            .transpose()?,
        name: entry.name,
        number: entry.number,
        is_starting_weapon: entry.start,
        ammo_per_shot: entry.ammo_per_shot,
        damage: entry.damage,
        team_damage: entry.team_damage,
        pellets: entry.pellets,
        refire_seconds: entry.refire,
        spread: entry.spread,
        spread_height: entry.spread_height,
        discharge_damage: entry.discharge,
        range: entry.range,
        max_victims: entry.pierces,
        fires_on_contact: entry.melee,
        fails_under_water: entry.dry_only,
        clip_size: entry.clip,
        reload_seconds: entry.reload,
        reloads_singly: entry.reloads_singly,
        charge: entry.charge,
        aimed_spread: entry.aimed_spread,
        moving_spread: entry.moving_spread,
        crouched_spread: entry.crouched_spread,
        recoil: entry.recoil,
        recoil_recovery: entry.recoil_recovery,
        headshot: entry.headshot,
        sound_range: entry.sound_range,
        falloff: entry.falloff,
        projectile: entry.projectile,
        secondary: fire_mode.secondary,
        primary: fire_mode.primary,
    })
}

/// Converts the file's keys, one for each action, into a list of actions.
fn weapon_actions(entry: &WeaponEntry) -> Vec<WeaponAction> {
    let mut actions = Vec::new();
    if entry.heals > 0 {
        actions.push(WeaponAction::Heal {
            points: entry.heals,
        });
    }
    if entry.detonates {
        actions.push(WeaponAction::Detonate);
    }
    if entry.captures {
        actions.push(WeaponAction::Capture);
    }
    if entry.repairs {
        actions.push(WeaponAction::Repair);
    }
    if entry.backstabs {
        actions.push(WeaponAction::Backstab);
    }
    actions
}

fn check_projects(industry: &IndustryRules, weapon_names: &Names) -> Result<()> {
    let project_names = Names::new(
        "project",
        industry.projects.iter().map(|project| &project.name),
    );
    for project in &industry.projects {
        if let Some(weapon) = &project.weapon {
            weapon_names.index_of(weapon)?;
        }
        for prerequisite in &project.prerequisites {
            project_names.index_of(prerequisite)?;
        }
    }
    Ok(())
}

fn resolve_class(entry: ClassEntry, weapon_names: &Names) -> Result<Class> {
    Ok(Class {
        name: entry.name,
        aliases: entry.also_called,
        health: entry.health,
        speed: entry.speed,
        ignore_flag: entry.ignore_flag,
        stealth: entry.stealth,
        weapons: resolve_each(entry.weapons, |name| weapon_names.index_of(&name))?,
    })
}

/// Resolves both sides' line-ups. In a file that has none, both sides fill every class in order.
fn resolve_lineups(
    lineups: Option<[Vec<String>; 2]>,
    classes: &[Class],
) -> Result<[Vec<ClassId>; 2]> {
    let every_class: Vec<String> = classes.iter().map(|class| class.name.clone()).collect();
    let class_names = Names::new("class", every_class.iter());
    let class_id = |name: String| Ok(class_names.index_of(&name)? as ClassId);
    let [red, blue] = lineups.unwrap_or_else(|| [every_class.clone(), every_class]);
    Ok([resolve_each(red, class_id)?, resolve_each(blue, class_id)?])
}

fn check_players_are_armed(
    fire_modes: &[FireMode],
    classes: &[Class],
    lineups: &[Vec<ClassId>],
) -> Result<()> {
    let has_starting_weapon = fire_modes.iter().any(|fire_mode| fire_mode.entry.start);
    let everyone_has_a_class = lineups.iter().all(|lineup| !lineup.is_empty());
    let every_class_is_armed = classes.iter().all(|class| !class.weapons.is_empty());
    if has_starting_weapon || (everyone_has_a_class && every_class_is_armed) {
        Ok(())
    } else {
        Err(GameFileProblem::NoStartingWeapon)
    }
}

fn resolve_buildings(
    entry: BuildingsEntry,
    weapon_names: &Names,
    ammo_names: &Names,
) -> Result<Buildings> {
    let [gun, rockets] = &entry.sentry_weapons;
    Ok(Buildings {
        metal_ammo: ammo_names.index_of(&entry.metal)?,
        upgrade_cost: entry.upgrade_cost,
        metal_per_hit: entry.metal_per_blow,
        sentry: entry.sentry,
        teleporter: entry.teleporter,
        dispenser: entry.dispenser,
        sentry_gun: weapon_names.index_of(gun)?,
        sentry_rockets: weapon_names.index_of(rockets)?,
        turn_rate: entry.turn_rate,
    })
}

fn resolve_item(entry: ItemEntry, weapon_names: &Names, ammo_names: &Names) -> Result<Item> {
    let gives = match entry.gives {
        None => ItemEffect::Nothing,
        Some(GivesEntry::HealthUpTo(limit)) => ItemEffect::Health { limit },
        Some(GivesEntry::ArmourUpTo(limit)) => ItemEffect::Armour { limit },
        Some(GivesEntry::ArmourAbsorbing(share)) => ItemEffect::ReplacementArmour { share },
        Some(GivesEntry::LongJump) => ItemEffect::LongJump,
        Some(GivesEntry::Weapon(name)) => ItemEffect::Weapon(weapon_names.index_of(&name)?),
        Some(GivesEntry::Ammo(name)) => ItemEffect::Ammo(ammo_names.index_of(&name)?),
        Some(GivesEntry::Powerup(powerup)) => ItemEffect::Powerup(powerup),
        Some(GivesEntry::Holdable(holdable)) => ItemEffect::Holdable(holdable),
        Some(GivesEntry::Crate(rank)) => ItemEffect::Crate(rank),
    };
    Ok(Item {
        classname: entry.classname,
        number: entry.number,
        gives,
        amount: entry.amount,
        respawn_seconds: entry.respawn,
        respawns_after_decay: entry.waits_until_spent,
        charge_rate: entry.flow,
    })
}
