//! The checks of a map's inputs and outputs, and of the entities that script its bots.

use fragmind_bot::Venue;
use fragmind_control::{FaultKind, faults};
use fragmind_world::{EntityKeys, SiteKind};

use super::finding::{Finding, LintReport};
use super::rule::Rule;

pub(super) fn check(venue: &Venue, report: &mut LintReport) {
    for fault in faults(venue) {
        let finding = finding_at_entity(
            venue,
            fault.entity,
            rule_for(&fault.kind),
            fault.problem,
            remedy_for(&fault.kind),
        );
        report.findings.push(finding);
    }
    for (index, entity) in venue.level.logic_entities.iter().enumerate() {
        let is_stray_action_point = entity
            .site
            .is_some_and(|site| is_action_point_off_floor(venue, site));
        let is_stray_spawn_point = entity
            .spawn
            .is_some_and(|spawn| venue.nav.spawn_area(spawn).is_none());
        if is_stray_action_point || is_stray_spawn_point {
            let problem = "no floor that a bot can be on is near enough".to_owned();
            let finding = finding_at_entity(
                venue,
                index,
                Rule::OFF_FLOOR,
                problem,
                "move it over open floor",
            );
            report.findings.push(finding);
        }
    }
}

fn rule_for(kind: &FaultKind) -> Rule {
    match kind {
        FaultKind::Name => Rule::UNKNOWN_NAME,
        FaultKind::Input => Rule::UNKNOWN_INPUT,
        FaultKind::Output => Rule::UNKNOWN_OUTPUT,
        FaultKind::Class => Rule::UNKNOWN_CLASS,
        FaultKind::Team => Rule::UNKNOWN_TEAM,
        FaultKind::Command => Rule::UNKNOWN_COMMAND,
        FaultKind::Idle | FaultKind::Unused => Rule::IDLE_GENERATOR,
    }
}

fn remedy_for(kind: &FaultKind) -> &'static str {
    match kind {
        FaultKind::Name => "correct the name, or give it to an entity",
        FaultKind::Input => "`fragmind fgd hammer` lists the inputs",
        FaultKind::Output => "`fragmind fgd hammer` lists the outputs",
        FaultKind::Class => "give one of the game's classes, auto or random",
        FaultKind::Team => "give red, blue, auto or spectate",
        FaultKind::Command => "give one of the eight commands, or none",
        FaultKind::Idle => "set maxActive to 1 or more",
        FaultKind::Unused => "unless `ent_fire` is meant to do that, add it to the map",
    }
}

fn is_action_point_off_floor(venue: &Venue, site: usize) -> bool {
    let site = &venue.level.sites[site];
    let SiteKind::ActionPoint { range, .. } = site.kind else {
        return false;
    };
    venue
        .nav
        .nearest_floor(site.origin)
        .is_none_or(|floor| floor.distance(site.origin) >= range)
}

fn finding_at_entity(
    venue: &Venue,
    index: usize,
    rule: Rule,
    problem: String,
    remedy: &'static str,
) -> Finding {
    let entity = &venue.level.logic_entities[index];
    let name = if entity.name.is_empty() {
        &entity.class
    } else {
        &entity.name
    };
    // An entity whose line is unknown has line 0.
    let line = if entity.keys.line > 0 {
        Some(entity.keys.line)
    } else {
        None
    };
    Finding {
        rule,
        name: name.clone(),
        line,
        position: entity.keys.origin(),
        problem,
        remedy,
    }
}
