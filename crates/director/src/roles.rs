//! Who attacks and who defends, and in Science and Industry which scientist is whose business.

use fragmind_game::Mode;
use fragmind_mind::{Asset, AssetKind, AssetState, Frame, Mission, Role, Tuning, Venue};
use fragmind_world::{Marks, Team, Vec3};

use crate::bots::Member;

/// Seconds.
const REVIEW_INTERVAL: f64 = 5.0;
/// A person this near to a target is taken to be seeing to it.
const COVERED: f32 = 512.0;
/// For each role, the kinds of target in their order, each until this share of the role's bots have one.
const RAIDS: [(AssetKind, f32); 3] =
    [(AssetKind::Scientist, 0.5), (AssetKind::Resource, 0.15), (AssetKind::Equipment, 0.1)];
const GUARDS: [(AssetKind, f32); 3] =
    [(AssetKind::Scientist, 0.25), (AssetKind::Resource, 0.1), (AssetKind::Equipment, 0.1)];

#[derive(Debug, Default)]
pub(crate) struct Roles {
    next_review: f64,
    /// As of the last review.
    states: Vec<AssetState>,
}

/// One team in one frame.
struct Side<'a> {
    team: Team,
    members: &'a mut [Option<Member>],
    frame: &'a Frame<'a>,
    venue: &'a Venue,
}

impl Roles {
    pub fn hurry(&mut self) {
        self.next_review = f64::MIN;
    }

    /// Every few seconds, and at once when something is taken, dropped or delivered.
    pub fn review(&mut self, members: &mut [Option<Member>], frame: &Frame<'_>, venue: &Venue, tuning: &Tuning) {
        let states = frame.assets.iter().map(|asset| asset.state);
        if frame.time < self.next_review && states.clone().eq(self.states.iter().copied()) {
            return;
        }
        self.next_review = frame.time + REVIEW_INTERVAL;
        self.states.clear();
        self.states.extend(states);
        for team in Team::BOTH {
            let mut side = Side { team, members, frame, venue };
            side.divide(tuning.defender_shares[team as usize].unwrap_or_else(|| side.defender_share()));
            if venue.mode == Mode::Industry {
                side.deal_missions();
            }
        }
    }
}

impl Side<'_> {
    fn member(&self, id: usize) -> Option<&Member> {
        self.members[id].as_ref().filter(|member| member.team == Some(self.team))
    }

    fn own(&self) -> impl Iterator<Item = (usize, &Member)> + Clone {
        (0..self.members.len()).filter_map(|id| Some((id, self.member(id)?)))
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = (usize, &Member)> + Clone {
        self.own().filter(move |(_, member)| member.mind.role == role)
    }

    fn assign(&mut self, id: usize, role: Role, mission: Option<Mission>) {
        if let Some(member) = &mut self.members[id] {
            (member.mind.role, member.mind.mission) = (role, mission);
        }
    }

    /// A company that is ahead in cash has more to defend, and one that is short of scientists less.
    fn defender_share(&self) -> f32 {
        if self.venue.mode != Mode::Industry {
            return 1.0 / 3.0;
        }
        let staff = |team: Team| {
            self.frame
                .assets
                .iter()
                .filter(|asset| asset.kind == AssetKind::Scientist && asset.team == Some(team))
                .count() as f32
        };
        let [(own_cash, ours), (their_cash, theirs)] =
            [self.team, self.team.other()].map(|team| (self.frame.scores[team as usize].max(1) as f32, staff(team)));
        (0.5 * own_cash / their_cash * if ours == theirs { 1.0 } else { ours / (ours + theirs) }).min(1.0)
    }

    /// As few bots change roles as can be. A carrier always attacks.
    fn divide(&mut self, defender_share: f32) {
        let wanted = (defender_share * self.own().count() as f32).round() as usize;
        loop {
            let (defenders, free) =
                (self.with_role(Role::Defend), self.with_role(Role::Attack).filter(|(_, member)| !member.is_carrier));
            let leaving = defenders.clone().find(|(_, member)| member.is_carrier).or(defenders.clone().nth(wanted));
            let joining = free.last().filter(|_| defenders.count() < wanted);
            match (leaving, joining) {
                (Some((id, _)), _) => self.assign(id, Role::Attack, None),
                (None, Some((id, _))) => self.assign(id, Role::Defend, None),
                (None, None) => return,
            }
        }
    }

    fn deal_missions(&mut self) {
        for id in 0..self.members.len() {
            if let Some(member) = self.member(id).filter(|member| {
                !member.mind.mission.is_some_and(|mission| self.is_open(mission) && !self.is_crowded(mission))
            }) {
                self.assign(id, member.mind.role, None);
            }
        }
        for (at, asset) in self.frame.assets.iter().enumerate().filter(|(_, asset)| asset.state == AssetState::Dropped)
        {
            let (role, mission) = if asset.team == Some(self.team) {
                (Role::Defend, Mission::Guard(at))
            } else {
                (Role::Attack, Mission::Raid(at))
            };
            let is_free = |member: &Member| {
                !member.is_carrier
                    && member
                        .mind
                        .mission
                        .and_then(|own| self.subject(own))
                        .is_none_or(|own| own.state != AssetState::Dropped)
            };
            let nearest = self
                .with_role(role)
                .filter(|(_, member)| is_free(member))
                .min_by_key(|(_, member)| member.distance_to(asset.origin));
            if let Some((id, _)) = nearest
                .filter(|_| !self.own().any(|(_, member)| member.mind.mission == Some(mission) && member.is_alive))
            {
                self.assign(id, role, Some(mission));
            }
        }
        for id in 0..self.members.len() {
            if let Some(member) = self.member(id).filter(|member| member.mind.mission.is_none() && !member.is_carrier) {
                let mission =
                    if member.mind.role == Role::Attack { self.raid_for(member) } else { self.guard_for(member) };
                self.assign(id, member.mind.role, mission);
            }
        }
    }

    fn subject(&self, mission: Mission) -> Option<&Asset> {
        match mission {
            Mission::Raid(asset) | Mission::Guard(asset) => self.frame.assets.get(asset),
            Mission::Escort(ally) => self.frame.assets.iter().find(|asset| asset.state == AssetState::Carried(ally)),
            Mission::Hold(_) => None,
        }
    }

    fn is_open(&self, mission: Mission) -> bool {
        let is_there = |asset: &&Asset| matches!(asset.state, AssetState::InPlace | AssetState::Dropped);
        let owner = self.subject(mission).filter(is_there).map(|asset| asset.team);
        match mission {
            Mission::Raid(_) => owner.is_some_and(|owner| owner != Some(self.team)),
            Mission::Guard(_) => owner == Some(Some(self.team)),
            Mission::Escort(ally) => {
                self.subject(mission).is_some()
                    && self.frame.players.iter().any(|player| player.id == ally && player.team == Some(self.team))
            }
            Mission::Hold(_) => true,
        }
    }

    /// A raid that is shared while another of its kind has nobody.
    fn is_crowded(&self, mission: Mission) -> bool {
        let Some(own) =
            self.subject(mission).filter(|own| matches!(mission, Mission::Raid(_)) && own.state == AssetState::InPlace)
        else {
            return false;
        };
        let is_neglected = |(at, other): (usize, &Asset)| {
            other.kind == own.kind
                && self.is_open(Mission::Raid(at))
                && self.cover(Mission::Raid(at), other.origin) == 0
        };
        self.cover(mission, own.origin) > 1 && self.frame.assets.iter().enumerate().any(is_neglected)
    }

    /// How many of the team are seeing to it.
    fn cover(&self, mission: Mission, place: Vec3) -> usize {
        let people = self.frame.players.iter().filter(|player| !player.is_bot && player.team == Some(self.team));
        self.own().filter(|(_, member)| member.mind.mission == Some(mission)).count()
            + people.filter(|person| person.origin.distance(place) < COVERED).count()
    }

    /// The least covered target of a kind, and of those the nearest, unless `share` of the role's bots have one.
    fn target(
        &self,
        member: &Member,
        (kind, share): (AssetKind, f32),
        mission: fn(usize) -> Mission,
    ) -> Option<Mission> {
        let peers = self.with_role(member.mind.role);
        let busy = peers.clone().filter(|(_, peer)| {
            peer.mind.mission.and_then(|own| self.subject(own)).is_some_and(|asset| asset.kind == kind)
        });
        let has_room = (busy.count() as f32) < share * peers.count() as f32;
        let open = (0..)
            .zip(self.frame.assets)
            .filter(|&(at, asset)| has_room && asset.kind == kind && self.is_open(mission(at)));
        open.min_by_key(|&(at, asset)| (self.cover(mission(at), asset.origin), member.distance_to(asset.origin)))
            .map(|(at, _)| mission(at))
    }

    fn raid_for(&self, member: &Member) -> Option<Mission> {
        let escorts = self.frame.assets.iter().filter_map(|asset| match asset.state {
            AssetState::Carried(ally) => Some((Mission::Escort(ally), asset.origin)),
            _ => None,
        });
        let escort = || {
            escorts
                .clone()
                .map(|(escort, _)| escort)
                .find(|&escort| self.is_open(escort) && self.own().all(|(_, peer)| peer.mind.mission != Some(escort)))
        };
        let raid = |quota: (AssetKind, f32)| self.target(member, quota, Mission::Raid);
        raid(RAIDS[0])
            .or_else(escort)
            .or_else(|| RAIDS.into_iter().find_map(raid))
            .or_else(|| raid((AssetKind::Scientist, 2.0)))
    }

    fn guard_for(&self, member: &Member) -> Option<Mission> {
        let guard = |quota: (AssetKind, f32)| self.target(member, quota, Mission::Guard);
        let points = self.venue.level.waypoints.live().map(|(_, point)| point);
        let posts = points.filter(|point| {
            point.marks.contains(Marks::DEFEND) && point.team().is_none_or(|team| team == self.team as u8)
        });
        let post = || {
            posts
                .clone()
                .map(|point| point.origin)
                .filter(|&place| self.cover(Mission::Hold(place), place) == 0)
                .min_by_key(|&place| member.distance_to(place))
        };
        GUARDS
            .into_iter()
            .find_map(guard)
            .or_else(|| post().map(Mission::Hold))
            .or_else(|| guard((AssetKind::Scientist, 2.0)))
    }
}
