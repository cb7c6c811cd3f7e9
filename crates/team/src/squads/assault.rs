//! Bringing a squad to a site by several ways, and into it at one moment. An attack and a retake are
//! both made like this.

use fragmind_bot::{SquadOrder, SquadTask};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::site_routes::SiteRoute;
use super::squad::{Soldier, Squad};

/// A bot is sent this many of its way's points ahead at a time, which keeps it to that way.
const STRIDE_POINTS: usize = 5;
/// A bot has got to a point of its way if it is this near.
const REACHED_DISTANCE: f32 = 130.0;
/// Progress is looked for among this many points ahead.
const SEARCHED_POINTS: usize = 24;
/// A bot that gets no further for this long is sent on to a later point.
const MAX_STALL_SECONDS: f64 = 4.0;
/// Bots walk quietly for this many points before they gather.
const QUIET_POINTS: usize = 5;
/// The first to gather waits for the others for at most this long.
const MAX_WAIT_SECONDS: f64 = 10.0;
/// Two bots on one way take turns at moving and at covering, each for this long.
const OVERWATCH_TURN_SECONDS: f64 = 1.2;
/// Two bots cover each other while they are within this distance of each other.
const OVERWATCH_DISTANCE: f32 = 400.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Assault {
    pub target: Vec3,
    lanes: Vec<Lane>,
    first_gathered_at: Option<f64>,
    is_storming: bool,
}

/// One bot's way, and how far it has got.
#[derive(Serialize, Deserialize)]
struct Lane {
    slot: usize,
    way: SiteRoute,
    /// This many bots were given the same way before this one.
    rank: usize,
    progress: usize,
    /// The bot has got no further since this time, though it was meant to.
    stalled_since: f64,
}

impl Lane {
    fn gathering_point(&self) -> usize {
        self.way
            .gathering_points
            .get(self.rank)
            .copied()
            .unwrap_or(0)
    }

    fn has_gathered(&self) -> bool {
        self.progress >= self.gathering_point()
    }

    fn has_entered(&self) -> bool {
        self.progress >= self.way.entrance
    }

    fn distance_left(&self) -> f32 {
        let points = &self.way.points[self.progress..];
        points
            .array_windows()
            .map(|&[from, to]| from.distance(to))
            .sum()
    }

    fn note_position(&mut self, soldier: Soldier, is_storming: bool, time: f64) {
        let mut ahead = self.way.points[self.progress..]
            .iter()
            .take(SEARCHED_POINTS);
        let reached = ahead.rposition(|point| point.distance(soldier.origin) < REACHED_DISTANCE);
        let mut gained = reached.unwrap_or(0);

        let is_meant_to_move = soldier.is_on_task && (is_storming || !self.has_gathered());
        if gained > 0 || !is_meant_to_move {
            self.stalled_since = time;
        }
        // A point may be on a ladder or in a jump, where no route ends.
        if soldier.has_found_no_way || time - self.stalled_since > MAX_STALL_SECONDS {
            gained = gained.max(STRIDE_POINTS);
            self.stalled_since = time;
        }
        self.progress = (self.progress + gained).min(self.way.points.len() - 1);
    }

    fn next_point(&self, limit: usize) -> Vec3 {
        let index = (self.progress / STRIDE_POINTS + 1) * STRIDE_POINTS;
        self.way.points[index.min(limit)]
    }
}

impl Assault {
    pub fn new(target: Vec3) -> Self {
        Self {
            target,
            lanes: Vec::new(),
            first_gathered_at: None,
            is_storming: false,
        }
    }

    /// Gives each bot that has no way the least used of the ways from `start`. Without a start, or far
    /// from it, a bot takes its own best way.
    pub fn assign_ways(
        &mut self,
        squad: &mut Squad<'_>,
        soldiers: &[Soldier],
        start: Option<Vec3>,
    ) {
        const MAX_DISTANCE_FROM_START: f32 = 900.0;

        self.lanes
            .retain(|lane| soldiers.iter().any(|soldier| soldier.slot == lane.slot));
        for soldier in soldiers {
            if self.lane(soldier.slot).is_some() {
                continue;
            }
            let users_of = |way: &SiteRoute| {
                let lanes = self.lanes.iter();
                lanes
                    .filter(|lane| {
                        lane.way.entrance_point().distance(way.entrance_point()) < REACHED_DISTANCE
                    })
                    .count()
            };
            let way = match start
                .filter(|start| start.distance(soldier.origin) < MAX_DISTANCE_FROM_START)
            {
                Some(start) => {
                    let ways = squad.ways.between(start, self.target, squad.venue).iter();
                    ways.min_by_key(|way| {
                        self.lanes
                            .iter()
                            .filter(|lane| lane.way.points == way.points)
                            .count()
                    })
                    .cloned()
                }
                None => {
                    let route = squad.venue.terrain().route(soldier.origin, self.target);
                    route.map(|route| SiteRoute::new(route, squad.venue))
                }
            };
            // A bot without any route goes straight for the target, and gets as near as it can.
            let way = way.unwrap_or(SiteRoute {
                points: vec![self.target],
                entrance: 0,
                gathering_points: Vec::new(),
            });
            let rank = users_of(&way);
            self.lanes.push(Lane {
                slot: soldier.slot,
                way,
                rank,
                progress: 0,
                stalled_since: squad.frame.time,
            });
        }
    }

    /// Follows the bots' progress, and decides when they go in. The squad must be in within `seconds_to_spare`.
    pub fn update(&mut self, squad: &Squad<'_>, soldiers: &[Soldier], seconds_to_spare: f32) {
        let time = squad.frame.time;
        let mut is_discovered = false;
        for lane in &mut self.lanes {
            if let Some(&soldier) = soldiers.iter().find(|soldier| soldier.slot == lane.slot) {
                lane.note_position(soldier, self.is_storming, time);
                is_discovered |= lane.has_gathered() && soldier.is_in_contact;
            }
        }
        if self.lanes.iter().any(Lane::has_gathered) {
            self.first_gathered_at.get_or_insert(time);
        }
        let has_waited_enough = self
            .first_gathered_at
            .is_some_and(|since| time - since > MAX_WAIT_SECONDS);
        let furthest = self
            .lanes
            .iter()
            .map(Lane::distance_left)
            .fold(0.0, f32::max);
        let is_late = squad.seconds_to_run(furthest) > seconds_to_spare;
        self.is_storming |= self.lanes.iter().all(Lane::has_gathered)
            || has_waited_enough
            || is_late
            || is_discovered;
    }

    /// Returns the time that a bot needs to get to the target.
    pub fn seconds_needed(&self, squad: &Squad<'_>, soldier: Soldier) -> f32 {
        let along_way = self.lane(soldier.slot).map_or(0.0, Lane::distance_left);
        squad.seconds_to_run(along_way.max(soldier.origin.distance(self.target)))
    }

    /// Returns a bot's order, or `None` once it is in the site.
    pub fn order_for(
        &self,
        squad: &Squad<'_>,
        soldier: Soldier,
        is_urgent: bool,
    ) -> Option<SquadOrder> {
        let lane = self.lane(soldier.slot)?;
        let way = &lane.way;
        if self.is_storming && lane.has_entered() {
            return None;
        }
        let limit = if self.is_storming {
            way.entrance
        } else {
            lane.gathering_point()
        };
        let is_near_site = lane.progress + QUIET_POINTS >= lane.gathering_point();
        let task = if is_urgent || !is_near_site {
            SquadTask::Advance
        } else if self.is_storming {
            if self.is_turn_to_cover(squad, lane) {
                SquadTask::CoverTeammate
            } else {
                SquadTask::Storm
            }
        } else if lane.has_gathered() {
            SquadTask::Gather
        } else {
            SquadTask::ClearCorners
        };
        Some(SquadOrder::new(task, lane.next_point(limit)).watching(way.entrance_point()))
    }

    /// Tells whether a bot is the one that is ahead of a teammate on the same way, in a turn in which
    /// that teammate moves up.
    fn is_turn_to_cover(&self, squad: &Squad<'_>, lane: &Lane) -> bool {
        let place = lane.way.points[lane.progress];
        let is_partner = |other: &Lane| {
            other.slot != lane.slot
                && other.rank % 2 != lane.rank % 2
                && other.way.points[other.progress].distance(place) < OVERWATCH_DISTANCE
        };
        let turn = (squad.frame.time / OVERWATCH_TURN_SECONDS) as usize;
        turn % 2 == lane.rank % 2 && lane.has_gathered() && self.lanes.iter().any(is_partner)
    }

    /// Tells whether the squad is going in, and this bot is the first of those who take its way.
    pub fn is_leader(&self, slot: usize) -> bool {
        self.is_storming && self.lane(slot).is_some_and(|lane| lane.rank == 0)
    }

    fn lane(&self, slot: usize) -> Option<&Lane> {
        self.lanes.iter().find(|lane| lane.slot == slot)
    }
}
