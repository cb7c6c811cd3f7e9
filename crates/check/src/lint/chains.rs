//! What shows in the points' own keys.

use std::collections::HashMap;

use fragmind_support::text::suggestion;
use fragmind_world::{Marks, Waypoint, Waypoints};

use super::{Lint, Rule};
use crate::faults::place;

pub(super) fn check(waypoints: &Waypoints, lint: &mut Lint) {
    let named: HashMap<&str, usize> =
        waypoints.points().iter().enumerate().rev().map(|(id, point)| (&*point.name, id)).collect();
    for (id, point) in waypoints.live() {
        if let first = named[&*point.name]
            && first != id
            && !point.name.is_empty()
        {
            let first = &waypoints[first];
            let at = first.line.map_or_else(|| format!("at {}", place(first.origin)), |line| format!("on line {line}"));
            let problem = format!("the point {at} has this name too, and every link to it leads there");
            lint.at_point(Rule::DUPLICATE_NAME, point, problem, "give each point a name of its own");
        }
        for target in point.targets.iter().filter(|&target| !named.contains_key(&**target)) {
            let problem = format!(
                "it leads to {target}, but no point has that name{}",
                suggestion(target, named.keys().copied())
            );
            lint.at_point(Rule::DANGLING_TARGET, point, problem, "name a point that exists, or \"-\" for an Endpoint");
        }
        if waypoints.next(id).contains(&id) {
            let remedy = "name another point, unless that is meant";
            lint.at_point(Rule::SELF_TARGET, point, "it leads to itself, so bots wander round it", remedy);
        }
        check_items(point, waypoints.next(id).iter().map(|&next| &waypoints[next]), lint);
        check_modifiers(point, lint);
    }
}

fn check_items<'a>(point: &Waypoint, next: impl Iterator<Item = &'a Waypoint>, lint: &mut Lint) {
    let code = point.item_code;
    if code != 0 && point.item_class().is_none() {
        let problem = format!("items {code} stands for no item, so this counts as a General waypoint");
        lint.at_point(Rule::UNKNOWN_ITEMS, point, problem, "use 0, 11 to 16 for a weapon, or 21 to 23 for armour");
    }
    for other in next.filter(|other| point.item_class().is_some() && other.item_code != code) {
        let problem = format!("it has items {code}, but leads to {}, which has {}", other.name, other.item_code);
        lint.at_point(Rule::MIXED_ITEMS, point, problem, "keep items the same up to the pathway's Endpoint");
    }
}

fn check_modifiers(point: &Waypoint, lint: &mut Lint) {
    let missing = |keys: [(&str, bool); 3]| {
        let names: Vec<&str> = keys.into_iter().filter(|(_, is_there)| !is_there).map(|(name, _)| name).collect();
        (!names.is_empty()).then(|| names.join(" and "))
    };
    let (angle, is_camp) = (("angle", point.angle.is_some()), point.marks.contains(Marks::CAMP));
    if (point.jump_speed.is_some() || point.jump_height.is_some())
        && let Some(keys) = missing([("speed", point.jump().is_some()), angle, ("height", point.jump_height.is_some())])
    {
        lint.at_point(Rule::INCOMPLETE_JUMP, point, format!("its jump lacks {keys}"), "give speed, angle and height");
    }
    if (is_camp || point.camp.is_some())
        && let Some(keys) = missing([("button0", is_camp), ("view_ofs", point.camp.is_some()), angle])
    {
        lint.at_point(
            Rule::INCOMPLETE_CAMP,
            point,
            format!("its camp lacks {keys}"),
            "give button0 1, view_ofs and angle; in a .waypoints file, the mark camp, camp and angle",
        );
    }
}
