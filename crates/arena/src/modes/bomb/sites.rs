//! Finding a map's bomb sites.

use fragmind::Venue;
use fragmind::native::Vec3;
use fragmind_world::{Aabb, EntityKeys, Level};

/// A site that is a point reaches this far.
const POINT_SITE_EXTENT: Vec3 = Vec3::new(192.0, 192.0, 64.0);
/// Volumes on one storey that are this near to each other are parts of one site.
const SAME_SITE_DISTANCE: f32 = 256.0;
/// Floor is looked for on a lattice of this many points along each side of a site.
const LATTICE_POINTS: u8 = 7;
/// A player's origin may be this far above or below a site's volume.
const HEIGHT_TOLERANCE: f32 = 36.0;

pub(super) struct BombSite {
    pub name: String,
    /// A player whose origin is in one of these boxes can plant.
    pub volumes: Vec<Aabb>,
    /// Bots plant about here.
    pub origin: Vec3,
}

impl BombSite {
    pub fn contains(&self, origin: Vec3) -> bool {
        self.volumes.iter().any(|volume| volume.contains(origin))
    }
}

/// Lists the sites, which are named A, B and so on in the map's order.
pub(super) fn find(level: &Level, venue: &Venue) -> Vec<BombSite> {
    let mut sites: Vec<BombSite> = Vec::new();
    for entity in level.entities.iter().filter(|entity| entity.is_bomb_site()) {
        let around_point = || {
            Aabb::POINT
                .at(entity.keys.origin())
                .grown(POINT_SITE_EXTENT)
        };
        let bounds = entity.bounds.unwrap_or_else(around_point);
        let volume = bounds.grown(Vec3::Z * HEIGHT_TOLERANCE);
        let surroundings = volume.grown(Vec3::new(SAME_SITE_DISTANCE, SAME_SITE_DISTANCE, 0.0));
        let is_same_site = |site: &&mut BombSite| {
            site.volumes
                .iter()
                .any(|known| known.overlaps(&surroundings))
        };
        if let Some(site) = sites.iter_mut().find(is_same_site) {
            site.volumes.push(volume);
        } else {
            let letter = ('A'..='Z').cycle().nth(sites.len());
            sites.push(BombSite {
                name: String::from_iter(letter),
                volumes: vec![volume],
                origin: floor_in(volume, venue).unwrap_or(volume.centre()),
            });
        }
    }
    sites
}

/// Returns the safe floor that is nearest to the middle of a volume's bottom. The middle itself is
/// often taken by the crates that are to be blown up.
fn floor_in(volume: Aabb, venue: &Venue) -> Option<Vec3> {
    /// Height counts this many times as much as distance, which keeps the place off crates.
    const HEIGHT_WEIGHT: f32 = 4.0;

    let share = |step: u8| (f32::from(step) + 0.5) / f32::from(LATTICE_POINTS);
    let lattice = (0..LATTICE_POINTS)
        .flat_map(|x| (0..LATTICE_POINTS).map(move |y| Vec3::new(share(x), share(y), 0.5)));
    let floors = lattice
        .filter_map(|point| venue.safe_floor_near(volume.min + volume.size() * point))
        .filter(|&floor| volume.contains(floor));
    let cost = |floor: &Vec3| {
        floor.truncate().distance(volume.centre().truncate()) + HEIGHT_WEIGHT * floor.z
    };
    floors.min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
