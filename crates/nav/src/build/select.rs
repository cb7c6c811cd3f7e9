//! Choosing the hops that save time over the graph as it stands, and proving those.

use fragmind_world::Vec3;

use super::hop::{Hop, Way};
use super::launches::Flight;
use super::terrain::Terrain;
use crate::grid::{CellId, Footing};
use crate::search::{Outwards, Search};
use crate::threads::gather;
use crate::{AreaId, Link, Nav};

/// Hops that start within a square this wide are judged together.
const BLOCK: f32 = 128.0;
/// Blocks are judged in this many batches. Those of one batch do not see each other's links.
const BATCHES: usize = 48;
/// Failures after which a block gives up on one area, and on all.
const TRIES_PER_AREA: usize = 2;
const TRIES_PER_BLOCK: usize = 24;

/// A hop, with the cell that it ends in.
type Candidate = (Hop, CellId);

pub(super) fn link(nav: &mut Nav, terrain: &Terrain<'_>, flights: &[Flight], hops: Vec<Hop>, report: impl Fn(f32)) {
    let grid = &nav.grid;
    let touchable_from = |pickup: &Vec3| grid.within(terrain.game.pickups.touch.at(*pickup));
    let is_in_harm = |pickup: &Vec3| touchable_from(pickup).all(|cell| grid[cell].footing.contains(Footing::HARMFUL));
    let in_harm: Vec<Vec3> = terrain.level.pickups.iter().map(|pickup| pickup.origin).filter(is_in_harm).collect();
    let is_sensible = |(hop, to): &Candidate| {
        let (from, to) = (&grid[hop.from], &grid[*to]);
        let enters_harm = (to.footing - from.footing).contains(Footing::HARMFUL);
        from.area != to.area && (!enters_harm || in_harm.iter().any(|pickup| pickup.distance(to.origin) < 192.0))
    };
    let locate = |hop: Hop| grid.locate(hop.to, 0.0).map(|to| (hop, to));
    let mut candidates: Vec<Candidate> = gather(terrain.level, hops, 1, |hop| locate(hop).filter(is_sensible));
    let block = |(hop, _): &Candidate| {
        (grid[hop.from].area, (grid[hop.from].origin / BLOCK).floor().as_ivec3().truncate().to_array())
    };
    candidates.sort_by_cached_key(|candidate| {
        (block(candidate), !candidate.0.is_essential(), rank(nav, candidate).to_bits())
    });
    let blocks: Vec<&[Candidate]> = candidates.chunk_by(|a, b| block(a) == block(b)).collect();
    for batch in 0..BATCHES {
        let of_batch: Vec<_> = blocks.iter().skip(batch).step_by(BATCHES).collect();
        let links: Vec<Link> = gather(terrain.level, &of_batch, 1, |block| useful_links(nav, terrain, flights, block));
        for link in links {
            nav.add_link(link);
        }
        report(batch as f32 / BATCHES as f32);
    }
}

/// Quick hops come first, and of those the ones that keep a bot at speed and end on open floor.
fn rank(nav: &Nav, (hop, to): &Candidate) -> f32 {
    let distance = (hop.to - nav.grid[hop.from].origin).truncate().length();
    let is_drop = matches!(hop.way, Way::Leap) && hop.to.z < nav.grid[hop.from].origin.z - 32.0;
    let dawdling = if is_drop { (hop.seconds - distance / 240.0).clamp(0.0, 0.2) } else { 0.0 };
    hop.seconds + dawdling + if nav.grid[*to].clearance == 0 { 0.05 } else { 0.0 }
}

/// A hop is worth having if the way round takes longer than this.
fn worth(seconds: f32) -> f32 {
    seconds * 1.25 + 1.0
}

fn useful_links(nav: &Nav, terrain: &Terrain<'_>, flights: &[Flight], block: &[Candidate]) -> Vec<Link> {
    let grid = &nav.grid;
    let (mut links, mut failures) = (Vec::<Link>::new(), Vec::<AreaId>::new());
    let first = &grid[block[0].0.from];
    Search::with(nav, |search| {
        search.start(first.area, first.origin, 0.0);
        for (hop, to) in block {
            let (area, lead_in) =
                (grid[*to].area, first.origin.distance(grid[hop.from].origin) / terrain.profile.speed);
            let limit = lead_in + worth(hop.seconds);
            let is_served = |search: &mut Search| {
                let is_known =
                    |search: &Search| search.seconds_to(nav, area, hop.to).is_some_and(|known| known < limit);
                is_known(search) || {
                    search.run(nav, &Outwards, None, limit);
                    is_known(search)
                }
            };
            let is_hopeless = failures.len() >= TRIES_PER_BLOCK
                || failures.iter().filter(|&&failed| failed == area).count() >= TRIES_PER_AREA;
            if !hop.is_essential() && (is_hopeless || links.iter().any(|link| link.to == area) || is_served(search)) {
                continue;
            }
            match prove(nav, terrain, flights, hop, *to) {
                Some(link) => {
                    search.start(link.to, link.end, lead_in + link.cost.min(hop.seconds + 0.5));
                    links.push(link);
                }
                None => failures.push(area),
            }
        }
    });
    links
}

/// The first of a hop's courses that ends within a straight walk of where it should.
fn prove(nav: &Nav, terrain: &Terrain<'_>, flights: &[Flight], hop: &Hop, to: CellId) -> Option<Link> {
    let grid = &nav.grid;
    hop.plans(terrain, grid, flights, to).into_iter().find_map(|plan| {
        let link = plan.prove(terrain, grid)?;
        let is_as_safe = !nav.area(link.to).is_harmful() || grid[to].footing.contains(Footing::HARMFUL);
        (link.from != link.to && is_as_safe && nav.leads_straight(link.end, grid[to].origin)).then_some(link)
    })
}
