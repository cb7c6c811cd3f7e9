//! Reads and writes Battle Grounds' `bot_navpoint` entities.

use fragmind_world::{Entity, EntityKeys, Navpoint, Waypoint};

use super::entity_pairs::{EntityBuilder, unknown_pairs};
use crate::entities::NAVPOINT_CLASS;

const BRITISH_TARGET: &str = "britPointName";
const AMERICAN_TARGET: &str = "amerPointName";
const BRANCH_TARGET: &str = "altPointName";
const BRITISH_BRANCH_CHANCE: &str = "britAltChance";
const AMERICAN_BRANCH_CHANCE: &str = "amerAltChance";
const ONE_WAY: &str = "forceBritAsForward";
const RADIUS: &str = "radius";
const NOTICE_RANGE: &str = "enemyNoticeRange";
const KNOWN_KEYS: [&str; 11] = [
    "classname",
    "origin",
    "targetname",
    BRITISH_TARGET,
    AMERICAN_TARGET,
    BRANCH_TARGET,
    BRITISH_BRANCH_CHANCE,
    AMERICAN_BRANCH_CHANCE,
    ONE_WAY,
    RADIUS,
    NOTICE_RANGE,
];

pub(super) fn read(entity: &Entity) -> Waypoint {
    let name_in = |key: &str| {
        entity
            .get(key)
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
    };
    let number_in = |key: &str| entity.number(key).unwrap_or(0.0);
    let navpoint = Navpoint {
        onwards: [name_in(BRITISH_TARGET), name_in(AMERICAN_TARGET)],
        branch: name_in(BRANCH_TARGET),
        branch_chances: [
            number_in(BRITISH_BRANCH_CHANCE),
            number_in(AMERICAN_BRANCH_CHANCE),
        ],
        is_one_way: entity.non_zero(ONE_WAY).is_some(),
        radius: number_in(RADIUS),
        notice_range: entity
            .number(NOTICE_RANGE)
            .map_or(Navpoint::LONG_RANGE, |range| range as u8),
    };
    Waypoint {
        name: name_in("targetname").unwrap_or_default(),
        origin: entity.origin(),
        targets: navpoint.targets(),
        navpoint: Some(navpoint),
        other_keys: unknown_pairs(entity, &KNOWN_KEYS),
        ..Waypoint::default()
    }
}

pub(super) fn write(point: &Waypoint, navpoint: &Navpoint) -> Entity {
    let mut builder = EntityBuilder::new(NAVPOINT_CLASS, point);
    let [british_target, american_target] = &navpoint.onwards;
    builder.add_optional(BRITISH_TARGET, british_target.as_ref());
    builder.add_optional(AMERICAN_TARGET, american_target.as_ref());
    builder.add_optional(BRANCH_TARGET, navpoint.branch.as_ref());
    if navpoint.has_branch_settings() {
        let [british_chance, american_chance] = navpoint.branch_chances;
        builder.add(BRITISH_BRANCH_CHANCE, british_chance);
        builder.add(AMERICAN_BRANCH_CHANCE, american_chance);
    }
    if navpoint.is_one_way {
        builder.add(ONE_WAY, 1);
    }
    builder.add(RADIUS, navpoint.radius);
    builder.add(NOTICE_RANGE, navpoint.notice_range);
    builder.finish()
}
