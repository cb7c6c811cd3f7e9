//! Flags for a level that has none.

use fragmind_nav::Nav;
use fragmind_world::{Level, Post, Site, SiteKind, Vec3};

const COUNT: usize = 3;
const LEAST_GAP: f32 = 384.0;

/// At the level's own objectives, and then at the pickups and spawn points that are furthest from the flags so far.
pub(crate) fn place(level: &Level, nav: &Nav) -> Vec<Site> {
    let home = (0..level.spawns.len()).find_map(|spawn| nav.spawn_area(spawn));
    let floor = |place: Vec3| {
        let is_fit =
            |(home, area)| nav.area(area).is_reachable && nav.area(area).is_plain() && !nav.is_dead_end(home, area);
        nav.floor_near(place).filter(|_| home.zip(nav.area_near(place)).is_some_and(is_fit))
    };
    let desks =
        level.sites.iter().filter(|site| matches!(site.kind, SiteKind::Administrator { .. })).map(|site| site.origin);
    let mut places: Vec<Vec3> =
        level.objectives.iter().map(|objective| objective.origin).chain(desks).filter_map(floor).collect();
    let others = level.pickups.iter().map(|pickup| pickup.origin).chain(level.spawns.iter().map(|spawn| spawn.origin));
    let others: Vec<Vec3> = others.filter_map(floor).collect();
    while places.len() < COUNT {
        let gap = |place: &Vec3| places.iter().map(|flag| flag.distance(*place) as u32).min();
        let Some(&furthest) = others
            .iter()
            .max_by_key(|place| gap(place))
            .filter(|place| gap(place).is_none_or(|gap| gap as f32 > LEAST_GAP))
        else {
            break;
        };
        places.push(furthest);
    }
    let site = |(letter, origin): (char, Vec3)| Site {
        name: format!("flag {letter}"),
        team: None,
        origin,
        kind: SiteKind::Post(Post::USUAL),
    };
    ('A'..='Z').zip(places).map(site).collect()
}
