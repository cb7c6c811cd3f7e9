//! What is wrong with a map's inputs and outputs, and with the entities that script its bots.

use fragmind_bot::Venue;
use fragmind_control::{FaultKind, faults};
use fragmind_world::Keys;
use fragmind_world::SiteKind;

use super::{Finding, Lint, Rule};

pub(super) fn check(venue: &Venue, lint: &mut Lint) {
    let mut add = |rule: Rule, device: usize, problem: String, remedy: &'static str| {
        let device = &venue.level.devices[device];
        let name = if device.name.is_empty() { &device.class } else { &device.name }.clone();
        let line = Some(device.keys.line).filter(|&line| line > 0);
        lint.findings.push(Finding { rule, name, line, position: device.keys.origin(), problem, remedy });
    };
    for fault in faults(venue) {
        let (rule, remedy) = match fault.kind {
            FaultKind::Name => (Rule::UNKNOWN_NAME, "correct the name, or give it to an entity"),
            FaultKind::Input => (Rule::UNKNOWN_INPUT, "`fragmind fgd hammer` lists the inputs"),
            FaultKind::Output => (Rule::UNKNOWN_OUTPUT, "`fragmind fgd hammer` lists the outputs"),
            FaultKind::Class => (Rule::UNKNOWN_CLASS, "give one of the game's classes, auto or random"),
            FaultKind::Team => (Rule::UNKNOWN_TEAM, "give red, blue, auto or spectate"),
            FaultKind::Command => (Rule::UNKNOWN_COMMAND, "give one of the eight commands, or none"),
            FaultKind::Idle => (Rule::IDLE_GENERATOR, "set maxActive to 1 or more"),
            FaultKind::Unused => (Rule::IDLE_GENERATOR, "unless `ent_fire` is meant to do that, add it to the map"),
        };
        add(rule, fault.entity, fault.problem, remedy);
    }
    for (at, device) in venue.level.devices.iter().enumerate() {
        let point = device.site.map(|site| &venue.level.sites[site]);
        let is_astray = point.is_some_and(|site| match site.kind {
            SiteKind::ActionPoint { range, .. } => {
                venue.nav.nearest_floor(site.origin).is_none_or(|floor| floor.distance(site.origin) >= range)
            }
            _ => false,
        });
        if is_astray || device.spawn.is_some_and(|spawn| venue.nav.spawn_area(spawn).is_none()) {
            add(
                Rule::OFF_FLOOR,
                at,
                "no floor that a bot can be on is near enough".to_owned(),
                "move it over open floor",
            );
        }
    }
}
