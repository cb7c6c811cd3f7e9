//! Best-first search over areas, for routes, travel-time fields and judging which links are worth having.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fragmind_world::Vec3;

use crate::graph::{Link, LinkId};
use crate::grid::NONE;
use crate::{AreaId, Nav};

/// The best way into an area that is known so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Label {
    pub seconds: f32,
    /// Where that way enters.
    pub at: Vec3,
    pub via: LinkId,
    /// Labels of earlier searches are told by this, so they need no clearing.
    search: u32,
    is_queued: bool,
}

#[derive(Default)]
pub(crate) struct Search {
    labels: Vec<Label>,
    /// The bits of the estimated total above, the area below: ties fall the same way on every machine.
    queue: BinaryHeap<Reverse<u64>>,
    number: u32,
    /// The areas that have a label.
    pub found: Vec<AreaId>,
}

/// What steers one search.
pub(crate) trait Guide {
    /// Whether links are followed from their end to their start.
    const BACKWARDS: bool = false;

    /// The seconds that a link costs on top of its own; `None` bars it.
    fn surcharge(&self, _: LinkId, link: &Link) -> Option<f32> {
        link.locked_by().is_none().then_some(0.0)
    }

    /// About the seconds that remain from a point in an area.
    fn estimate(&self, _: AreaId, _: Vec3) -> f32 {
        0.0
    }
}

pub(crate) struct Outwards;
impl Guide for Outwards {}

pub(crate) struct Inwards;
impl Guide for Inwards {
    const BACKWARDS: bool = true;
}

impl Search {
    /// Lends out this thread's search, emptied. Bots share it, so that none holds memory by the size of the level.
    pub fn with<T>(nav: &Nav, run: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SEARCH: RefCell<Search> = RefCell::default());
        SEARCH.with_borrow_mut(|search| {
            search.number = search.number.wrapping_add(1);
            if search.number == 0 {
                *search = Self { number: 1, ..Self::default() };
            }
            search.labels.resize(search.labels.len().max(nav.areas.len()), Label::default());
            search.queue.clear();
            search.found.clear();
            run(search)
        })
    }

    #[inline]
    pub fn label(&self, area: AreaId) -> Option<&Label> {
        Some(&self.labels[area as usize]).filter(|label| label.search == self.number)
    }

    /// The seconds to a point in an area, if the search has got there.
    pub fn seconds_to(&self, nav: &Nav, area: AreaId, point: Vec3) -> Option<f32> {
        self.label(area).map(|label| label.seconds + label.at.distance(point) * nav.area(area).pace)
    }

    /// Starts from a point, `seconds` in. It may be called again once the search is under way.
    pub fn start(&mut self, area: AreaId, at: Vec3, seconds: f32) {
        self.offer(area, at, seconds, NONE, &Outwards);
    }

    #[inline]
    fn offer(&mut self, area: AreaId, at: Vec3, seconds: f32, via: LinkId, guide: &impl Guide) {
        if self.label(area).is_none() {
            self.found.push(area);
        }
        if self.label(area).is_none_or(|known| seconds < known.seconds - 0.01) {
            self.labels[area as usize] = Label { seconds, at, via, search: self.number, is_queued: true };
            let total = seconds + guide.estimate(area, at);
            self.queue.push(Reverse(u64::from(total.to_bits()) << 32 | u64::from(area)));
        }
    }

    /// Searches on until `goal` is settled, or nothing under `limit` seconds is left. True in the first case.
    pub fn run<G: Guide>(&mut self, nav: &Nav, guide: &G, goal: Option<AreaId>, limit: f32) -> bool {
        while let Some(&Reverse(entry)) = self.queue.peek() {
            let id = entry as AreaId;
            if f32::from_bits((entry >> 32) as u32) > limit || Some(id) == goal {
                return Some(id) == goal;
            }
            self.queue.pop();
            if !std::mem::take(&mut self.labels[id as usize].is_queued) {
                continue;
            }
            let (label, area) = (self.labels[id as usize], nav.area(id));
            for &link_id in if G::BACKWARDS { &area.entrances } else { &area.exits } {
                let link = nav.link(link_id);
                let (near, far, next) =
                    if G::BACKWARDS { (link.end, link.start, link.from) } else { (link.start, link.end, link.to) };
                if self.label(next).is_some_and(|known| known.seconds <= label.seconds) {
                    continue;
                }
                let Some(surcharge) = guide.surcharge(link_id, link) else { continue };
                let shift = link.shift_towards(label.at);
                let seconds = label.seconds + label.at.distance(near + shift) * area.pace + link.cost + surcharge;
                self.offer(next, far + shift, seconds, link_id, guide);
            }
        }
        false
    }

    /// The links that lead to an area, last first.
    pub fn links_to(&self, nav: &Nav, area: AreaId) -> impl Iterator<Item = LinkId> {
        let via = |area: AreaId| self.label(area).map(|label| label.via).filter(|&via| via != NONE);
        std::iter::successors(via(area), move |&link| via(nav.link(link).from))
    }
}
