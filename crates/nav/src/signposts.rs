//! The way from every area to every other, on a level that is small enough. Most routes are read off it.

use fragmind_world::{Level, Vec3};
use serde::{Deserialize, Serialize};

use crate::search::{Inwards, Search};
use crate::threads::gather;
use crate::{AreaId, LinkId, Nav};

/// The table grows with the square of the areas. This many make it 6 MB.
const MOST_AREAS: usize = 1200;

/// In one area, for one destination.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Signpost {
    /// The link to leave by.
    exit: u16,
    /// From there on.
    hundredths: u16,
}

impl Signpost {
    const NOWHERE: Self = Self { exit: u16::MAX, hundredths: u16::MAX };

    /// The seconds from `at`, which is in `area`, if there is a way.
    #[inline]
    pub fn seconds_from(self, nav: &Nav, area: AreaId, at: Vec3) -> Option<f32> {
        let area = nav.area(area);
        let exit =
            nav.links.get(usize::from(self.exit)).map_or(area.centre, |link| link.start + link.shift_towards(at));
        (self.hundredths != Self::NOWHERE.hundredths)
            .then(|| f32::from(self.hundredths) * 0.01 + at.distance(exit) * area.pace)
    }
}

impl Nav {
    pub(crate) fn put_up_signposts(&mut self, level: &Level) {
        if self.areas.len() <= MOST_AREAS && self.links.len() < usize::from(u16::MAX) {
            self.signposts = gather(level, 0..self.areas.len() as AreaId, 8, |area| [self.signposts_to(area)]);
        }
    }

    /// The links from `origin` in `first` to `last`, in order. They stop short where there is no way.
    pub(crate) fn signposted(&self, [first, last]: [AreaId; 2], origin: Vec3) -> impl Iterator<Item = LinkId> {
        let signposts = self.signposts.get(last as usize).filter(|_| first != last);
        // The first area's own signpost does not know where in it one is.
        let by_way_of = |&id: &LinkId| {
            let link = self.link(id);
            let shift = link.shift_towards(origin);
            let onwards = signposts?[link.to as usize].seconds_from(self, link.to, link.end + shift)?;
            let seconds = origin.distance(link.start + shift) * self.area(first).pace + link.cost + onwards;
            link.locked_by().is_none().then_some((seconds.to_bits(), id))
        };
        let exit = self.area(first).exits.iter().filter_map(by_way_of).min().map(|(_, id)| id);
        std::iter::successors(exit, move |&link| {
            Some(signposts?[self.link(link).to as usize].exit)
                .filter(|&exit| exit != Signpost::NOWHERE.exit)
                .map(LinkId::from)
        })
    }

    fn signposts_to(&self, destination: AreaId) -> Vec<Signpost> {
        Search::with(self, |search| {
            search.start(destination, self.area(destination).centre, 0.0);
            search.run(self, &Inwards, None, f32::INFINITY);
            let signpost = |area: AreaId| {
                search.label(area).map_or(Signpost::NOWHERE, |label| Signpost {
                    exit: label.via.min(LinkId::from(u16::MAX)) as u16,
                    hundredths: ((label.seconds * 100.0) as u16).min(u16::MAX - 1),
                })
            };
            (0..self.areas.len() as AreaId).map(signpost).collect()
        })
    }
}
