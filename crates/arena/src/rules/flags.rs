//! Battle Grounds' flags: a team takes one by standing at it unopposed, and scores for as long as it holds it.

use fragmind::native::{Asset, AssetKind, AssetState, Team};
use fragmind_game::Playfield;
use fragmind_world::{Level, PlayerId, Post, SiteKind, Spawn};

use super::Rules;
use crate::{Deed, Event, Match};

/// For taking every flag, after which they all start over.
const FULL_CAP_POINTS: i32 = 20;

/// For red, for blue and for either.
type Outputs = [&'static str; 3];
const START: Outputs = ["OnBritishStartCapture", "OnAmericanStartCapture", "OnStartCapture"];
const STOP: Outputs = ["OnBritishStopCapture", "OnAmericanStopCapture", "OnStopCapture"];
const CAPTURE: Outputs = ["OnBritishCapture", "OnAmericanCapture", "OnCapture"];
const LOSE: Outputs = ["OnBritishLosePoint", "OnAmericanLosePoint", "OnLosePoint"];

pub(super) struct Flags;

/// The teams' points, and what goes with each of the match's assets.
#[derive(Debug, Default)]
pub(crate) struct Posts {
    points: [i32; 2],
    sieges: Vec<Siege>,
}

#[derive(Clone, Debug, Default)]
struct Siege {
    /// Who is taking it, and for how many seconds they have been.
    taker: Option<(Team, f32)>,
    /// Those who took it and have not died since, if anyone took it.
    holders: Option<Vec<PlayerId>>,
    seconds_held: f32,
}

impl Rules for Flags {
    fn team_score(&self, state: &Match, team: Team) -> i32 {
        state.posts.points[team as usize] + state.tallies_of(team).map(|tally| tally.kills as i32).sum::<i32>()
    }

    fn unfitness(&self, level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        super::ctf::CaptureTheFlag.unfitness(level, spawn, team)
    }

    fn start(&self, state: &mut Match, playfield: &Playfield) {
        state.posts.points = [0; 2];
        state.raise_flags(playfield);
    }

    fn step(&self, state: &mut Match, playfield: &Playfield, dt: f32) {
        let mut has_changed_hands = false;
        for at in 0..state.posts.sieges.len() {
            if let (SiteKind::Post(post), AssetState::InPlace) =
                (&playfield.level.sites[state.assets[at].site].kind, state.assets[at].state)
            {
                has_changed_hands |= state.besiege(at, post, dt);
                state.pay_holder(at, post, dt);
            }
        }
        let mut owners = state
            .assets
            .iter()
            .filter(|asset| asset.kind == AssetKind::Flag && asset.state == AssetState::InPlace)
            .map(|asset| asset.team);
        if let Some(Some(team)) = owners
            .next()
            .filter(|&first| has_changed_hands && owners.clone().next().is_some() && owners.all(|owner| owner == first))
        {
            state.posts.points[team as usize] += FULL_CAP_POINTS;
            state.raise_flags(playfield);
        }
    }

    fn lose(&self, state: &mut Match, id: PlayerId) {
        state
            .posts
            .sieges
            .iter_mut()
            .flat_map(|siege| &mut siege.holders)
            .for_each(|holders| holders.retain(|&holder| holder != id));
    }
}

impl Match {
    /// The flags are the first of the assets.
    fn raise_flags(&mut self, playfield: &Playfield) {
        self.posts.sieges.clear();
        for (site, place) in playfield.level.sites.iter().enumerate() {
            let SiteKind::Post(post) = &place.kind else { continue };
            let state = if post.starts_disabled { AssetState::Gone } else { AssetState::InPlace };
            let (at, flag) = (
                self.posts.sieges.len(),
                Asset { kind: AssetKind::Flag, site, team: place.team, origin: place.origin, state },
            );
            self.posts.sieges.push(Siege::default());
            match self.assets.get(at).map(|old| old.team) {
                Some(owner) if owner != flag.team => self.change_hands(at, flag.team, Deed::Return, None),
                Some(_) => {}
                None => self.assets.push(flag),
            }
        }
    }

    pub(crate) fn change_hands(&mut self, at: usize, owner: Option<Team>, deed: Deed, by: Option<PlayerId>) {
        match (deed, std::mem::replace(&mut self.assets[at].team, owner), owner) {
            (Deed::Capture, _, Some(taker)) => self.signal(at, taker, CAPTURE, by),
            (Deed::Lose | Deed::Capture, Some(loser), _) => self.signal(at, loser, LOSE, by),
            _ => {}
        }
        (self.posts.sieges[at].seconds_held, self.posts.sieges[at].holders) = (0.0, None);
        self.note(Event::Asset { asset: self.assets[at], deed, by });
    }

    fn signal(&mut self, at: usize, team: Team, outputs: Outputs, by: Option<PlayerId>) {
        self.signals.extend([outputs[2], outputs[team as usize]].map(|output| (self.assets[at].site, output, by)));
    }

    fn present(&self, at: usize, post: &Post, team: Team) -> impl Iterator<Item = PlayerId> {
        self.ids().filter(move |&id| {
            let is_near = self.bodies[usize::from(id)].origin.distance(self.assets[at].origin) < post.radius;
            is_near && self.is_alive(id) && self.players[usize::from(id)].team == Some(team)
        })
    }

    /// True if the flag has been taken.
    fn besiege(&mut self, at: usize, post: &Post, dt: f32) -> bool {
        let (owner, counts) = (self.assets[at].team, Team::BOTH.map(|team| self.present(at, post, team).count()));
        let is_alone =
            |team: Team| counts[team as usize] > 0 && counts[team.other() as usize] == 0 && post.is_open_to(team);
        let has_lapsed = post.is_lost_on_death && self.posts.sieges[at].holders.as_ref().is_some_and(Vec::is_empty);
        if owner.is_some_and(|owner| post.can_be_lost && (is_alone(owner.other()) || has_lapsed)) {
            self.change_hands(at, None, Deed::Lose, None);
        }
        let size =
            |team: Team| self.players.iter().filter(|player| player.team == Some(team) && !player.has_left).count();
        let is_enough = |&team: &Team| {
            is_alone(team) && owner != Some(team) && counts[team as usize] >= post.players.min(size(team))
        };
        let (taker, before) =
            (Team::BOTH.into_iter().find(is_enough), self.posts.sieges[at].taker.map(|(team, _)| team));
        for (team, outputs) in [(before, STOP), (taker, START)].into_iter().filter(|_| taker != before) {
            team.into_iter().for_each(|team| self.signal(at, team, outputs, None));
        }
        let siege = &mut self.posts.sieges[at];
        let so_far = siege.taker.filter(|&(team, _)| Some(team) == taker).map_or(0.0, |(_, seconds)| seconds);
        siege.taker = taker.map(|team| (team, so_far + dt));
        let Some((team, _)) = siege.taker.take_if(|&mut (_, seconds)| seconds + 1e-4 >= post.seconds) else {
            return false;
        };
        let holders: Vec<PlayerId> = self.present(at, post, team).collect();
        for &id in &holders {
            let tally = &mut self.players[usize::from(id)].tally;
            (tally.captures, tally.score) = (tally.captures + 1, tally.score + post.player_bonus);
        }
        self.change_hands(at, Some(team), Deed::Capture, holders.first().copied());
        self.posts.sieges[at].holders = Some(holders);
        true
    }

    fn pay_holder(&mut self, at: usize, post: &Post, dt: f32) {
        let (Some(owner), held) = (self.assets[at].team, &mut self.posts.sieges[at].seconds_held) else { return };
        let payments = |seconds: f32| (seconds / post.bonus_interval) as i32;
        self.posts.points[owner as usize] += post.team_bonus * (payments(*held + dt) - payments(*held));
        *held += dt;
    }
}
