//! The time of one route query between random places, beside Detour's.

use anyhow::Result;
use fragmind_bot::Venue;
use fragmind_nav::RouteStatus;
use fragmind_support::Random;
use fragmind_world::Vec3;

use crate::levels::{deathmatch_venue, installed_level};
use crate::navigation_build::REFERENCE_MAPS;
use crate::timing::{MICROSECONDS_PER_SECOND, measure_seconds};

const QUERY_COUNT: usize = 2000;
/// Not every query can be compared, so up to this many are drawn.
const MAX_CANDIDATE_QUERIES: usize = 50 * QUERY_COUNT;
/// All the queries are timed this many times, and the fastest round counts.
const ROUNDS: usize = 10;

struct Query {
    from: Vec3,
    to: Vec3,
}

pub fn query_times() -> Result<()> {
    for map in REFERENCE_MAPS {
        let venue = deathmatch_venue(installed_level(map)?);
        println!("  {:<10} {}", map, measure_level(&venue));
    }
    Ok(())
}

#[cfg(not(feature = "peers"))]
fn measure_level(venue: &Venue) -> String {
    let queries: Vec<Query> = random_queries(venue).take(QUERY_COUNT).collect();
    let mut route = Vec::new();
    let mut best = f64::INFINITY;
    for _ in 0..ROUNDS {
        best = best.min(microseconds_per_query(&queries, |query| {
            find_route(venue, query, &mut route)
        }));
    }
    format!("{best:.1} microseconds")
}

#[cfg(feature = "peers")]
fn measure_level(venue: &Venue) -> String {
    let mut mesh = crate::recast::DetourMesh::build(&venue.level, &venue.game);
    // Detour has no jumps or jump pads, so only the places that it can join are compared.
    let queries: Vec<Query> = random_queries(venue)
        .filter(|query| mesh.has_route(query.from, query.to))
        .take(QUERY_COUNT)
        .collect();
    let mut route = Vec::new();
    let mut best = f64::INFINITY;
    let mut detour_best = f64::INFINITY;
    // The two take turns, so that a busy moment does not fall on one alone.
    for _ in 0..ROUNDS {
        best = best.min(microseconds_per_query(&queries, |query| {
            find_route(venue, query, &mut route)
        }));
        detour_best = detour_best.min(microseconds_per_query(&queries, |query| {
            mesh.has_route(query.from, query.to)
        }));
    }
    format!("{best:.1} microseconds; Detour {detour_best:.1}")
}

/// Draws queries between the centres of reachable, plain floors.
fn random_queries(venue: &Venue) -> impl Iterator<Item = Query> {
    let floors: Vec<Vec3> = venue
        .nav
        .areas()
        .filter(|area| area.is_reachable && area.is_plain())
        .map(|area| area.centre)
        .collect();
    let mut random = Random::new(0, 0);
    (0..MAX_CANDIDATE_QUERIES).map(move |_| {
        let from = floors[random.below(floors.len())];
        let to = floors[random.below(floors.len())];
        Query { from, to }
    })
}

fn find_route(venue: &Venue, query: &Query, route: &mut Vec<Vec3>) -> bool {
    venue
        .nav
        .find_route(&*venue.level.collision, query.from, query.to, route)
        == RouteStatus::Complete
}

fn microseconds_per_query(queries: &[Query], mut has_route: impl FnMut(&Query) -> bool) -> f64 {
    let seconds = measure_seconds(|| queries.iter().filter(|query| has_route(query)).count());
    MICROSECONDS_PER_SECOND * seconds / queries.len() as f64
}
