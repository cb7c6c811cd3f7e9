//! How each pickup is touched, and how long it takes to get to it from everywhere.

use fragmind_world::{Aabb, Angles, Collision, Contents, Spawn, Vec3, flat};

use super::approach;
use super::launches::Flight;
use super::proof::Plan;
use super::terrain::{Edge, Terrain};
use crate::course::Action;
use crate::graph::{Access, Target};
use crate::grid::{CellId, Footing, NONE};
use crate::near_field::NearField;
use crate::search::{Inwards, Outwards, Search};
use crate::threads::gather;
use crate::{AreaId, Link, LinkKind, Nav, Obstacle};

/// How far inside the touch box a place to stand must be.
const MARGIN: f32 = 2.0;
/// Fields for every pickup grow with the square of a level's size. Beyond this many entries only some pickups get a
/// whole one, and the others one that reaches so many seconds.
const MOST_FIELD_ENTRIES: usize = 2_000_000;
const LANDMARKS: usize = 48;
const NEAR_SECONDS: f32 = 6.0;

/// `known` gives the way to a pickup where that need not be looked for.
pub(super) fn find(
    nav: &mut Nav,
    terrain: &Terrain<'_>,
    flights: &[Flight],
    known: impl Fn(usize) -> Option<Access> + Sync,
) {
    mark_reachable(nav, terrain);
    let (pickups, flag_stands) = (&terrain.level.pickups, &terrain.level.flag_stands);
    let places =
        pickups.iter().map(|pickup| pickup.origin).chain(flag_stands.iter().map(|flag_stand| flag_stand.origin));
    let spots: Vec<Aabb> = places.map(|place| terrain.game.pickups.touch.at(place)).collect();
    let way = |at: usize| {
        let at_hand = || standing(nav, spots[at]).map(Access::Standing);
        [known(at).or_else(at_hand).ok_or_else(|| passing(nav, terrain, flights, spots[at]))]
    };
    let found = gather(terrain.level, 0..spots.len(), 1, way);
    let mut accesses = Vec::new();
    for (found, spot) in found.into_iter().zip(spots) {
        accesses.push(match found {
            Ok(access) => Ok(access),
            Err(Some(link)) => Ok(Access::Passing(nav.add_link(link))),
            Err(None) => Err(obstacle(nav, terrain, spot)),
        });
    }
    mark_reachable(nav, terrain);
    let spacing =
        if pickups.len() * nav.areas.len() > MOST_FIELD_ENTRIES { pickups.len().div_ceil(LANDMARKS) } else { 1 };
    let target = |at: usize| [target(nav, accesses[at], at.is_multiple_of(spacing) || at >= pickups.len())];
    nav.targets = gather(terrain.level, 0..accesses.len(), 1, target);
    nav.flag_stands = nav.targets.split_off(pickups.len());
    nav.note_landmarks();
    for (id, area) in (0..).zip(&mut nav.areas) {
        area.prospects =
            nav.landmarks.iter().filter(|&&target| nav.targets[target].seconds_from(id).is_some()).count() as u32;
    }
}

fn mark_reachable(nav: &mut Nav, terrain: &Terrain<'_>) {
    let landing = |spawn: &Spawn| nav.grid.locate(terrain.landing_from(spawn.origin)?, 0.0);
    let landings: Vec<Option<CellId>> = terrain.level.spawns.iter().map(landing).collect();
    nav.spawn_areas = landings.iter().map(|cell| cell.map(|cell| nav.grid[cell].area)).collect();
    let found: Vec<bool> = Search::with(nav, |search| {
        for cell in landings.into_iter().flatten() {
            search.start(nav.grid[cell].area, nav.grid[cell].origin, 0.0);
        }
        search.run(nav, &Outwards, None, f32::INFINITY);
        (0..nav.areas.len() as AreaId).map(|area| search.label(area).is_some()).collect()
    });
    for (area, found) in nav.areas.iter_mut().zip(found) {
        area.is_reachable = found;
    }
}

/// The reachable cell within `spot` that is the best to stand in.
fn standing(nav: &Nav, spot: Aabb) -> Option<CellId> {
    let grid = &nav.grid;
    let drawbacks = |id: &CellId| {
        let cell = &grid[*id];
        let is_awkward = cell.footing.intersects(Footing::GATE | Footing::CROUCH | Footing::SQUEEZED);
        let offset = cell.origin - spot.centre();
        let faults = [(cell.footing.contains(Footing::HARMFUL), 1000.0), (cell.perils != 0, 50.0), (is_awkward, 50.0)];
        flat(offset).length()
            + (offset.z - 9.0).abs()
            + faults.iter().map(|&(has, cost)| f32::from(has) * cost).sum::<f32>()
    };
    let cells =
        grid.within(spot.grown(Vec3::new(-MARGIN, -MARGIN, 0.0))).filter(|&id| nav.area(grid[id].area).is_reachable);
    cells.min_by(|a, b| drawbacks(a).total_cmp(&drawbacks(b)))
}

/// A link that passes through `spot` and ends safely.
fn passing(nav: &Nav, terrain: &Terrain<'_>, flights: &[Flight], spot: Aabb) -> Option<Link> {
    let grid = &nav.grid;
    let is_reachable = |cell: CellId| nav.area(grid[cell].area).is_reachable;
    let pass = Action::Pass { reach: 0.5 * spot.size().min_element() - 12.0 };
    let fly = |plan: Plan| plan.fetching(spot).prove(terrain, grid).filter(|link| !nav.area(link.to).is_harmful());
    let with_landing = |plan: Plan| {
        let mut has_touched = false;
        let passed = plan.start(terrain, grid, |body| has_touched |= spot.contains(body.origin))?.body;
        let home = grid[plan.start].origin;
        if !has_touched {
            return None;
        }
        if plan.kind == LinkKind::Swim {
            return fly(plan.then(Action::Swim.at(home)));
        }
        let onwards =
            nav.area(grid[plan.start].area).exits.iter().map(|&id| nav.link(id)).filter(|link| link.kind == plan.kind);
        let any_way =
            (0..8_u8).map(|octant| passed.origin + Angles::level(f32::from(octant) * 45.0).heading() * 16_384.0);
        let aims = onwards.map(|link| link.end).take(4).chain([home]).chain(any_way);
        let landings = [Action::Land.at(home).coasting()].into_iter().chain(aims.map(|aim| Action::Land.at(aim)));
        let links = landings.filter_map(|land| fly(plan.then(land)));
        links.min_by_key(|link| !nav.area(link.to).is_reachable)
    };
    let plans = approach::plans(terrain, grid, is_reachable, flights, spot, pass).into_iter();
    let plans = plans.filter(|plan| is_reachable(plan.start));
    plans.filter_map(with_landing).take(3).min_by(|a, b| a.cost.total_cmp(&b.cost))
}

fn obstacle(nav: &Nav, terrain: &Terrain<'_>, spot: Aabb) -> Obstacle {
    let (grid, centre) = (&nav.grid, spot.min - terrain.game.pickups.touch.min);
    let scene = terrain.walker(None, false).scene;
    let is_locked_in = |area: AreaId| {
        Search::with(nav, |search| {
            search.start(area, centre, 0.0);
            search.run(nav, &Inwards, None, f32::INFINITY);
            nav.links.iter().any(|link| link.locked_by().is_some() && search.label(link.to).is_some())
        })
    };
    let below = Aabb::new(
        spot.min - Vec3::new(256.0, 256.0, 1024.0),
        spot.max.with_z(spot.min.z) + Vec3::new(256.0, 256.0, 0.0),
    );
    match grid.within(spot).next() {
        _ if scene.overlaps(centre, &Aabb::POINT, Contents::SOLID | Contents::PLAYER_CLIP) => Obstacle::InsideSolid,
        _ if !scene.contents(centre, Contents::HARMFUL).is_empty() => Obstacle::InHazard,
        _ if terrain.trap_on(centre, centre) == Some(Edge::Brink) => Obstacle::InHazard,
        Some(cell) if is_locked_in(grid[cell].area) => Obstacle::BehindLockedDoor,
        Some(_) => Obstacle::CutOff,
        None if grid.within(below).any(|cell| nav.area(grid[cell].area).is_reachable) => Obstacle::TooHigh,
        None => Obstacle::NoFloorNear,
    }
}

fn target(nav: &Nav, access: Result<Access, Obstacle>, is_whole: bool) -> Target {
    let mut target =
        Target { access, place: Vec3::ZERO, area_after: NONE, field: Vec::new(), near_field: NearField::default() };
    let Ok(access) = access else { return target };
    let (area, place, area_after) = nav.approach(access);
    (target.place, target.area_after) = (place, area_after);
    let last_link = if let Access::Passing(link) = access { nav.link(link).cost } else { 0.0 };
    Search::with(nav, |search| {
        search.start(area, place, last_link);
        search.run(nav, &Inwards, None, if is_whole { f32::INFINITY } else { NEAR_SECONDS });
        let hundredths = |id: AreaId| {
            search
                .seconds_to(nav, id, nav.area(id).centre)
                .map_or(Target::NEVER, |seconds| ((seconds * 100.0) as u16).min(Target::NEVER - 1))
        };
        if is_whole {
            target.field = (0..nav.areas.len() as AreaId).map(hundredths).collect();
        } else {
            target.near_field = NearField::of(search.found.iter().map(|&id| (id, hundredths(id))));
        }
    });
    target
}
