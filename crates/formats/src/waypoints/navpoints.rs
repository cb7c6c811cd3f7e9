//! Battle Grounds' `bot_navpoint` entities.

use fragmind_world::{Entity, Navpoint, Waypoint};

use crate::interpret::Keys;

pub(super) const CLASS: &str = "bot_navpoint";
const KEYS: [&str; 11] = [
    "classname",
    "origin",
    "targetname",
    "britPointName",
    "amerPointName",
    "altPointName",
    "britAltChance",
    "amerAltChance",
    "forceBritAsForward",
    "radius",
    "enemyNoticeRange",
];

pub(super) fn read(entity: &Entity) -> Waypoint {
    let [_, _, own_name, british, american, branch, british_chance, american_chance, is_one_way, radius, notice] = KEYS;
    let name = |key: &str| entity.get(key).filter(|name| !name.is_empty()).map(str::to_owned);
    let navpoint = Navpoint {
        onwards: [british, american].map(name),
        branch: name(branch),
        branch_chances: [british_chance, american_chance].map(|key| entity.number(key).unwrap_or(0.0)),
        is_one_way: entity.non_zero(is_one_way).is_some(),
        radius: entity.number(radius).unwrap_or(0.0),
        notice_range: entity.number(notice).map_or(Navpoint::LONG_RANGE, |range| range as u8),
    };
    let is_known = |key: &str| KEYS.iter().any(|known| known.eq_ignore_ascii_case(key));
    Waypoint {
        name: name(own_name).unwrap_or_default(),
        origin: entity.origin(),
        targets: navpoint.targets(),
        navpoint: Some(navpoint),
        other_keys: entity.pairs.iter().filter(|(key, _)| !is_known(key)).cloned().collect(),
        ..Waypoint::default()
    }
}

pub(super) fn write(point: &Waypoint, navpoint: &Navpoint) -> Entity {
    let (at, [british, american]) = (point.origin, navpoint.onwards.clone());
    let chance = |team: usize| navpoint.has_branch_settings().then(|| navpoint.branch_chances[team].to_string());
    let values = [
        Some(CLASS.to_owned()),
        Some(format!("{} {} {}", at.x, at.y, at.z)),
        Some(point.name.clone()),
        british,
        american,
        navpoint.branch.clone(),
        chance(0),
        chance(1),
        navpoint.is_one_way.then(|| "1".to_owned()),
        Some(navpoint.radius.to_string()),
        Some(navpoint.notice_range.to_string()),
    ];
    let pairs = KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Entity::of(pairs.chain(point.other_keys.iter().cloned()).collect())
}
