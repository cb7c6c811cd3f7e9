//! Building, loading and searching navigation.

use anyhow::Result;
use fragmind::native::Vec3;
use fragmind_formats::SearchPath;
use fragmind_game::Game;
use fragmind_nav::{Nav, Reach};
use fragmind_support::Random;
use fragmind_support::cache::Cache;

use crate::support::{fragmind, generated, real_level, timed, venue};

/// Each with the CPU seconds that Quake III's own compiler takes on a like machine.
const MAPS: [(&str, f64); 8] = [
    ("oa_dm4", 0.5),
    ("oa_dm1", 0.6),
    ("oa_shine", 0.9),
    ("oacmpdm1", 1.8),
    ("aggressor", 2.4),
    ("ctf_inyard", 6.7),
    ("oa_minia", 6.9),
    ("wrackdm17", 50.0),
];
const QUERIES: usize = 2000;
const ROUNDS: usize = 10;

pub fn building() -> Result<()> {
    let (mut logarithms, folder) = (0.0, tempfile::tempdir()?);
    for (map, bspc) in MAPS {
        let seconds = fragmind(&format!("nav {map} --no-cache"))?.cpu_seconds;
        let (level, game, cache) =
            (real_level(map)?, Game::openarena(), Cache::new(folder.path().to_owned(), Cache::DEFAULT_LIMIT));
        Nav::build(&level, &game, &|_| {})?.store(&cache, &level, &game)?;
        let loading = 1000.0 * timed(|| Nav::load(&cache, &level, &game)).1;
        logarithms += seconds.ln();
        print!("  {map:<10} {seconds:.2} CPU s, and {loading:.1} ms from the cache; bspc {bspc} s");
        #[cfg(feature = "peers")]
        print!("; Recast, without links, {:.2} s", timed(|| crate::recast::Mesh::build(&level, &game)).1);
        println!();
    }
    println!("  geometric mean {:.2} CPU s", (logarithms / MAPS.len() as f64).exp());
    let installed = SearchPath::default().with_installed_games().names();
    let times =
        installed.iter().filter_map(|map| Some((fragmind(&format!("nav {map} --no-cache")).ok()?.wall_seconds, map)));
    let (seconds, map) = times.max_by(|a, b| a.0.total_cmp(&b.0)).unzip();
    println!(
        "  the slowest of {} maps is {}: {:.2} s on all cores",
        installed.len(),
        map.map_or("", |map| map),
        seconds.unwrap_or(f64::NAN)
    );
    Ok(())
}

pub fn routes() -> Result<()> {
    for (map, _) in MAPS {
        let (venue, mut random) = (venue(real_level(map)?), Random::new(0, 0));
        let floors: Vec<Vec3> = venue
            .nav
            .areas()
            .iter()
            .filter(|area| area.is_reachable && area.is_plain())
            .map(|area| area.centre)
            .collect();
        let pairs = std::iter::repeat_with(|| [(); 2].map(|()| floors[random.below(floors.len())])).take(50 * QUERIES);
        // Detour has no jumps or pads, so only the pairs that it can join are compared.
        #[cfg(feature = "peers")]
        let mut mesh = crate::recast::Mesh::build(&venue.level, &venue.game);
        #[cfg(feature = "peers")]
        let pairs = pairs.filter(|&[from, to]| mesh.has_route(from, to));
        let (pairs, mut points) = (Vec::from_iter(pairs.take(QUERIES)), Vec::new());
        let each = |query: &mut dyn FnMut(Vec3, Vec3) -> bool| {
            1e6 * timed(|| pairs.iter().filter(|&&[from, to]| query(from, to)).count()).1 / pairs.len() as f64
        };
        // The two take turns, so that a busy moment does not fall on one alone.
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            best[0] = best[0].min(each(&mut |from, to| venue.nav.route(from, to, &mut points) == Reach::Whole));
            #[cfg(feature = "peers")]
            {
                best[1] = best[1].min(each(&mut |from, to| mesh.has_route(from, to)));
            }
        }
        print!("  {map:<10} {:.1} microseconds", best[0]);

        #[cfg(feature = "peers")]
        print!("; Detour {:.1}", best[1]);
        println!();
    }
    Ok(())
}

pub fn area() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let build = |rooms: [i32; 2]| {
        let path = folder.path().join("rooms.map");
        std::fs::write(&path, generated(rooms).to_string())?;
        fragmind(&format!("nav {} --no-cache --threads 1", path.display()))
    };
    let (small, large) = (build([8, 8])?, build([20, 32])?);
    let (time, memory) = (large.cpu_seconds / small.cpu_seconds, large.megabytes / small.megabytes);
    println!(
        "  64 rooms: {:.2} s, {:.0} MB; 640 rooms: {:.2} s, {:.0} MB: {time:.1} and {memory:.1} times",
        small.cpu_seconds, small.megabytes, large.cpu_seconds, large.megabytes
    );
    Ok(())
}
