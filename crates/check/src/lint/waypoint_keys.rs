//! The checks that need only the waypoints' own keys: names, targets, item codes and modifiers.

use std::collections::BTreeMap;

use fragmind_support::text::suggestion;
use fragmind_world::{Marks, Provenance, Waypoint, WaypointId, Waypoints};

use super::finding::LintReport;
use super::rule::Rule;

/// The `items` code of a General waypoint.
const GENERAL_ITEM_CODE: i32 = 0;

/// The first waypoint with each name, to which every link with that name leads.
type NameIndex<'a> = BTreeMap<&'a str, WaypointId>;

pub(super) fn check(waypoints: &Waypoints, report: &mut LintReport) {
    let mut names = NameIndex::new();
    for (id, waypoint) in waypoints.points().iter().enumerate() {
        names.entry(&waypoint.name).or_insert(id);
    }
    for (id, waypoint) in waypoints.live() {
        check_name(waypoints, id, &names, report);
        check_targets(waypoints, id, &names, report);
        check_item_code(waypoints, id, report);
        check_jump(waypoint, report);
        check_camp(waypoint, report);
    }
}

fn check_name(
    waypoints: &Waypoints,
    id: WaypointId,
    names: &NameIndex<'_>,
    report: &mut LintReport,
) {
    let waypoint = &waypoints[id];
    let first_id = names[waypoint.name.as_str()];
    if first_id == id || waypoint.name.is_empty() {
        return;
    }
    let first = &waypoints[first_id];
    let location = match first.line {
        Some(line) => format!("on line {line}"),
        None => format!("at {}", Provenance::default().coordinates(first.origin)),
    };
    let problem =
        format!("the point {location} has this name too, and every link to it leads there");
    report.add_at_waypoint(
        Rule::DUPLICATE_NAME,
        waypoint,
        &problem,
        "give each point a name of its own",
    );
}

fn check_targets(
    waypoints: &Waypoints,
    id: WaypointId,
    names: &NameIndex<'_>,
    report: &mut LintReport,
) {
    let waypoint = &waypoints[id];
    for target in waypoint
        .targets
        .iter()
        .filter(|target| !names.contains_key(target.as_str()))
    {
        let hint = suggestion(target, names.keys().copied());
        let problem = format!("it leads to {target}, but no point has that name{hint}");
        let remedy = "name a point that exists, or \"-\" for an Endpoint";
        report.add_at_waypoint(Rule::DANGLING_TARGET, waypoint, &problem, remedy);
    }
    if waypoints.successors(id).contains(&id) {
        let problem = "it leads to itself, so bots wander round it";
        let remedy = "name another point, unless that is meant";
        report.add_at_waypoint(Rule::SELF_TARGET, waypoint, problem, remedy);
    }
}

fn check_item_code(waypoints: &Waypoints, id: WaypointId, report: &mut LintReport) {
    let waypoint = &waypoints[id];
    let code = waypoint.item_code;
    if waypoint.item_class().is_none() {
        if code != GENERAL_ITEM_CODE {
            let problem =
                format!("items {code} stands for no item, so this counts as a General waypoint");
            let remedy = "use 0, 11 to 16 for a weapon, or 21 to 23 for armour";
            report.add_at_waypoint(Rule::UNKNOWN_ITEMS, waypoint, &problem, remedy);
        }
        return;
    }
    for &target_id in waypoints.successors(id) {
        let target = &waypoints[target_id];
        if target.item_code != code {
            let problem = format!(
                "it has items {code}, but leads to {}, which has {}",
                target.name, target.item_code
            );
            let remedy = "keep items the same up to the pathway's Endpoint";
            report.add_at_waypoint(Rule::MIXED_ITEMS, waypoint, &problem, remedy);
        }
    }
}

fn check_jump(waypoint: &Waypoint, report: &mut LintReport) {
    let is_meant_to_jump = waypoint.jump_speed.is_some() || waypoint.jump_height.is_some();
    if !is_meant_to_jump {
        return;
    }
    let mut missing_keys = Vec::new();
    if waypoint.jump_velocity().is_none() {
        missing_keys.push("speed");
    }
    if waypoint.angle.is_none() {
        missing_keys.push("angle");
    }
    if waypoint.jump_height.is_none() {
        missing_keys.push("height");
    }
    if !missing_keys.is_empty() {
        let problem = format!("its jump lacks {}", missing_keys.join(" and "));
        report.add_at_waypoint(
            Rule::INCOMPLETE_JUMP,
            waypoint,
            &problem,
            "give speed, angle and height",
        );
    }
}

fn check_camp(waypoint: &Waypoint, report: &mut LintReport) {
    let has_camp_mark = waypoint.marks.contains(Marks::CAMP);
    if !has_camp_mark && waypoint.camp.is_none() {
        return;
    }
    let mut missing_keys = Vec::new();
    if !has_camp_mark {
        missing_keys.push("button0");
    }
    if waypoint.camp.is_none() {
        missing_keys.push("view_ofs");
    }
    if waypoint.angle.is_none() {
        missing_keys.push("angle");
    }
    if !missing_keys.is_empty() {
        let problem = format!("its camp lacks {}", missing_keys.join(" and "));
        let remedy = "give button0 1, view_ofs and angle; in a .waypoints file, the mark camp, camp and angle";
        report.add_at_waypoint(Rule::INCOMPLETE_CAMP, waypoint, &problem, remedy);
    }
}
