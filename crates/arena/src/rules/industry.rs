//! Science and Industry: the company with the most cash wins, and cash comes from scientists, who can be stolen.

use fragmind::native::{Asset, AssetKind, AssetState, Team};
use fragmind_game::{IndustryRules, Inventory, Playfield};
use fragmind_world::{Level, PlayerId, Prize, SiteKind, Spawn, flat};

use super::Rules;
use super::company::Company;
use crate::missiles::Blast;
use crate::{Deed, Event, Match};

/// How near a briefcase's owner must be to a scientist, and a carrier to an administrator.
const ARMS_LENGTH: f32 = 72.0;
const DELIVERY_POINTS: i32 = 5;

pub(super) struct ScienceAndIndustry;

/// The companies, and what goes with each of the match's assets.
#[derive(Debug, Default)]
pub(crate) struct Industry {
    companies: [Company; 2],
    holdings: Vec<Holding>,
}

#[derive(Clone, Copy, Debug)]
struct Holding {
    /// When it is back in its place, if it has been dropped or is gone.
    returns_at: f64,
    damage: f32,
}

impl Rules for ScienceAndIndustry {
    fn team_score(&self, state: &Match, team: Team) -> i32 {
        state.industry.companies[team as usize].cash as i32
    }

    fn unfitness(&self, _: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        (spawn.team != team).into()
    }

    fn start(&self, state: &mut Match, playfield: &Playfield) {
        let Some(rules) = &playfield.game.industry else { return };
        state.industry = Industry { companies: [(); 2].map(|()| Company::new(rules)), holdings: Vec::new() };
        for (site, place) in playfield.level.sites.iter().enumerate() {
            match place.kind {
                SiteKind::Workplace { starts_manned: true } => state.add_holding(AssetKind::Scientist, site, 0.0),
                SiteKind::Resource { appears_after, .. } => state.add_holding(AssetKind::Resource, site, appears_after),
                SiteKind::Equipment { .. } => state.add_holding(AssetKind::Equipment, site, 0.0),
                _ => {}
            }
        }
    }

    fn outfit(&self, state: &Match, team: Option<Team>, inventory: &mut Inventory) {
        inventory.research = team.map(|team| state.industry.companies[team as usize].research);
        inventory.health = inventory.full_health(&state.playfield.game);
    }

    fn pace(&self, state: &Match, id: PlayerId) -> f32 {
        let speed = |at: usize| match state.playfield.level.sites[state.assets[at].site].kind {
            SiteKind::Resource { carry_speed, .. } => carry_speed,
            _ => state.playfield.game.industry.as_ref().map_or(1.0, |rules| rules.carry_speed),
        };
        state.asset_carried_by(id).map_or(1.0, speed)
    }

    fn step(&self, state: &mut Match, playfield: &Playfield, dt: f32) {
        let Some(rules) = &playfield.game.industry else { return };
        (0..state.assets.len()).for_each(|at| state.move_asset(playfield, at));
        Team::BOTH.into_iter().for_each(|team| state.run_company(playfield, rules, team, dt));
    }

    fn lose(&self, state: &mut Match, id: PlayerId) {
        let (playfield, player) = (&*state.playfield, &state.players[usize::from(id)]);
        let (Some(rules), Some(team)) = (&playfield.game.industry, player.team) else { return };
        state.industry.companies[team as usize].cash -= if player.has_left { 0.0 } else { rules.respawn_cost };
        let Some(at) = state.asset_carried_by(id) else { return };
        let floor = state.safe_floor_for_drop(state.assets[at].origin);
        state.industry.holdings[at].returns_at = state.time + floor.map_or(0.0, |_| f64::from(rules.wake_time));
        state.assets[at].origin = floor.unwrap_or(state.assets[at].origin);
        state.set_asset(at, AssetState::Dropped, Deed::Drop, Some(id));
    }
}

impl Match {
    fn add_holding(&mut self, kind: AssetKind, site: usize, after: f32) {
        let (place, state) =
            (&self.playfield.level.sites[site], if after > 0.0 { AssetState::Gone } else { AssetState::InPlace });
        self.assets.push(Asset { kind, site, team: place.team, origin: place.origin, state });
        self.industry.holdings.push(Holding { returns_at: self.time + f64::from(after), damage: 0.0 });
    }

    pub(crate) fn asset_carried_by(&self, id: PlayerId) -> Option<usize> {
        self.assets.iter().position(|asset| asset.state == AssetState::Carried(id))
    }

    fn set_asset(&mut self, at: usize, state: AssetState, deed: Deed, by: Option<PlayerId>) {
        self.assets[at].state = state;
        self.note(Event::Asset { asset: self.assets[at], deed, by });
    }

    fn can_take(&self, id: PlayerId, asset: &Asset, reach: f32) -> bool {
        let is_near = self.bodies[usize::from(id)].origin.distance(asset.origin) < reach;
        is_near
            && self.is_alive(id)
            && self.players[usize::from(id)].team != asset.team
            && self.asset_carried_by(id).is_none()
    }

    /// A swing of the briefcase. True if it has got one of the other company's scientists.
    pub(crate) fn capture_scientist(&mut self, playfield: &Playfield, id: PlayerId) -> bool {
        let body = self.bodies[usize::from(id)];
        let is_struck = |asset: &Asset| {
            (asset.kind, asset.state) == (AssetKind::Scientist, AssetState::InPlace)
                && self.can_take(id, asset, ARMS_LENGTH)
                && flat(asset.origin - body.origin).dot(body.view.heading()) > -16.0
                && playfield.level.collision.line_of_sight(body.eye(&playfield.game.movement), asset.origin)
        };
        let struck = self.assets.iter().position(is_struck);
        struck.map(|at| self.set_asset(at, AssetState::Carried(id), Deed::Take, Some(id))).is_some()
    }

    pub(crate) fn damage_equipment(&mut self, playfield: &Playfield, blast: &Blast, attacker: Option<PlayerId>) {
        let Some((id, Some(team))) = attacker.map(|id| (id, self.players[usize::from(id)].team)) else { return };
        for at in 0..self.industry.holdings.len() {
            let (asset, holding) = (self.assets[at], &mut self.industry.holdings[at]);
            let SiteKind::Equipment { prize, bounds, health, cost, lost_research } =
                playfield.level.sites[asset.site].kind
            else {
                continue;
            };
            if asset.state == AssetState::InPlace && asset.team != Some(team) {
                holding.damage += blast.damage_to(&bounds);
            }
            if holding.damage >= health {
                self.industry.companies[team.other() as usize].suffer(cost, lost_research);
                self.award(at, id, prize, Deed::Break);
            }
        }
    }

    fn award(&mut self, at: usize, id: PlayerId, prize: Prize, deed: Deed) {
        if let Some(team) = self.players[usize::from(id)].team {
            self.industry.companies[team as usize].gain(prize);
        }
        let holding = &mut self.industry.holdings[at];
        (holding.damage, holding.returns_at) = (0.0, self.time + f64::from(prize.returns_after));
        self.set_asset(at, AssetState::Gone, deed, Some(id));
    }

    fn move_asset(&mut self, playfield: &Playfield, at: usize) {
        let (asset, holding) = (self.assets[at], self.industry.holdings[at]);
        match (asset.state, asset.kind) {
            (AssetState::Carried(id), _) => {
                self.assets[at].origin = self.bodies[usize::from(id)].origin;
                self.deliver(playfield, at, id);
            }
            (AssetState::Dropped | AssetState::Gone, _) if self.time >= holding.returns_at => {
                self.assets[at].origin = playfield.level.sites[asset.site].origin;
                self.set_asset(at, AssetState::InPlace, Deed::Return, None);
            }
            (AssetState::Dropped, _) | (AssetState::InPlace, AssetKind::Resource) => {
                if let Some(id) = self.ids().find(|&id| self.can_take(id, &asset, 0.6 * ARMS_LENGTH)) {
                    self.set_asset(at, AssetState::Carried(id), Deed::Take, Some(id));
                }
            }
            _ => {}
        }
    }

    fn deliver(&mut self, playfield: &Playfield, at: usize, id: PlayerId) {
        let (asset, player) = (self.assets[at], &mut self.players[usize::from(id)]);
        let mut desks =
            player.team.into_iter().flat_map(|team| playfield.administrators(team, asset.kind == AssetKind::Scientist));
        let (Some(team), true) = (player.team, desks.any(|desk| desk.distance(asset.origin) < ARMS_LENGTH)) else {
            return;
        };
        (player.tally.captures, player.tally.score) = (player.tally.captures + 1, player.tally.score + DELIVERY_POINTS);
        if let SiteKind::Resource { prize, .. } = playfield.level.sites[self.assets[at].site].kind {
            return self.award(at, id, prize, Deed::Deliver);
        }
        self.set_asset(at, AssetState::InPlace, Deed::Deliver, Some(id));
        let site = self.emptiest_workplace(team).unwrap_or(self.assets[at].site);
        self.assets[at].site = site;
        (self.assets[at].team, self.assets[at].origin) = (Some(team), playfield.level.sites[site].origin);
    }

    fn emptiest_workplace(&self, team: Team) -> Option<usize> {
        let sites = &self.playfield.level.sites;
        let own = (0..sites.len())
            .filter(|&site| matches!(sites[site].kind, SiteKind::Workplace { .. }) && sites[site].team == Some(team));
        own.min_by_key(|&site| self.assets.iter().filter(|asset| asset.site == site).count())
    }

    fn run_company(&mut self, playfield: &Playfield, rules: &IndustryRules, team: Team, dt: f32) {
        let staff =
            || self.assets.iter().filter(|asset| asset.kind == AssetKind::Scientist && asset.team == Some(team));
        let (has_none, at_work) =
            (staff().next().is_none(), staff().filter(|asset| asset.state == AssetState::InPlace).count());
        let company = &mut self.industry.companies[team as usize];
        let (finished, hires) =
            (company.work(&playfield.game, rules, at_work, dt, &mut self.random), company.hires(rules, has_none, dt));
        if let Some(project) = finished {
            let own = self.players.iter_mut().filter(|player| player.team == Some(team));
            own.for_each(|player| player.inventory.research = Some(company.research));
            self.note(Event::Research(team, project));
        }
        if let Some(site) = self.emptiest_workplace(team).filter(|_| hires) {
            self.add_holding(AssetKind::Scientist, site, 0.0);
            self.set_asset(self.assets.len() - 1, AssetState::InPlace, Deed::Hire, None);
        }
    }
}
