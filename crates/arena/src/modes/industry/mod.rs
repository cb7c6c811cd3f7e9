//! Science and Industry: the company with the most cash wins, and cash comes from scientists, who
//! can be stolen.

mod company;
mod entities;
mod scientists;

use std::collections::BTreeMap;

use fragmind::Venue;
use fragmind::native::{Inventory, Mode, Team};
use fragmind_game::{Game, IndustryRules, Playfield};
use fragmind_world::{
    Aabb, IndustryObjectives, Level, Objective, ObjectiveState, PlayerId, Spawn, flat,
};

use self::company::Company;
use self::entities::{Prize, Station, StationKind};
use super::context::ModeContext;
use super::game_mode::{GameMode, ModeEntry};
use super::stroll::Stroll;
use crate::simulation::Blast;
use crate::{Event, EventFormat, MatchPlayer, ObjectiveAction, ObjectiveEvent};

/// A briefcase's owner must be this near to a scientist, and a carrier to an administrator.
const ARMS_LENGTH: f32 = 72.0;
const TOUCH_RANGE: f32 = 0.6 * ARMS_LENGTH;
/// A swing still catches a scientist who is this far behind the player.
const SWING_REACH_BEHIND: f32 = 16.0;
const DELIVERY_POINTS: i32 = 5;

const SCIENTIST: &str = IndustryObjectives::SCIENTIST;

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Industry,
    usual_score_limit: None,
    allows_more_teams: false,
    check_level: entities::check_level,
    create: |playfield, venue| Box::new(ScienceAndIndustry::new(playfield, venue)),
};

struct ScienceAndIndustry {
    rules: IndustryRules,
    stations: Vec<Station>,
    /// A scientist who is put to work at a station starts on its stroll.
    strolls: Vec<Stroll>,
    objectives: IndustryObjectives,
    companies: BTreeMap<Team, Company>,
    /// There is one for each of the match's objectives, whose id is its index.
    assets: Vec<Asset>,
}

/// What the mode keeps about a scientist, a resource or a piece of equipment, besides its
/// objective.
struct Asset {
    station: usize,
    /// It is back at its station at this time, if it has been dropped or is out of play.
    returns_at: f64,
    damage: f32,
    /// Only a scientist at work has one.
    stroll: Option<Stroll>,
}

impl GameMode for ScienceAndIndustry {
    fn team_score(&self, _: &[MatchPlayer], team: Team) -> i32 {
        self.companies
            .get(&team)
            .map_or(0, |company| company.cash as i32)
    }

    fn spawn_penalty(&self, _: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        (spawn.team != team).into()
    }

    fn start_match(&mut self, context: &mut ModeContext<'_>) {
        self.companies = Team::RED_AND_BLUE
            .map(|team| (team, Company::new(&self.rules)))
            .into();
        self.assets.clear();
        for station in 0..self.stations.len() {
            if !matches!(
                self.stations[station].kind,
                StationKind::Workplace {
                    starts_manned: false
                }
            ) {
                self.add_asset(context, station);
            }
        }
    }

    fn equip(&self, game: &Game, team: Option<Team>, inventory: &mut Inventory) {
        inventory.research = team
            .and_then(|team| self.companies.get(&team))
            .map(|company| company.research);
        inventory.health = inventory.full_health(game);
    }

    fn carry_speed(&self, objective: &Objective) -> f32 {
        match self.station_of(objective.id as usize).kind {
            StationKind::Resource { carry_speed, .. } => carry_speed,
            StationKind::Workplace { .. } | StationKind::Equipment(_) => self.rules.carry_speed,
        }
    }

    fn step(&mut self, context: &mut ModeContext<'_>, dt: f32) {
        for asset in 0..self.assets.len() {
            self.update_scientist(context, asset, dt);
            self.move_asset(context, asset);
        }
        for team in Team::RED_AND_BLUE {
            self.run_company(context, team, dt);
        }
    }

    fn on_player_out(&mut self, context: &mut ModeContext<'_>, player: PlayerId) {
        let has_died = !context.players[usize::from(player)].has_left;
        let respawn_cost = self.rules.respawn_cost;
        if has_died && let Some(company) = self.company_of(context.team_of(player)) {
            company.cash -= respawn_cost;
        }
        let Some(asset) = context.carried_by(player) else {
            return;
        };
        let place = context.objectives[asset].place();
        let floor = context.safe_floor_for_drop(place);
        // What falls where nobody could fetch it goes back at once.
        let seconds_lying = if floor.is_some() {
            self.rules.return_seconds
        } else {
            0.0
        };
        self.assets[asset].returns_at = context.time + f64::from(seconds_lying);
        context.objectives[asset].position = Some(floor.unwrap_or(place));
        self.set_state(
            context,
            asset,
            ObjectiveState::Dropped,
            ObjectiveAction::Drop,
            Some(player),
        );
    }

    fn on_capture_swing(&mut self, context: &mut ModeContext<'_>, player: PlayerId) -> bool {
        let body = context.bodies[usize::from(player)];
        let eye = body.eye(&context.playfield.game.movement);
        let is_struck = |objective: &Objective| {
            objective.label == SCIENTIST
                && objective.state == ObjectiveState::Home
                && can_take(context, player, objective, ARMS_LENGTH)
                && flat(objective.place() - body.origin).dot(body.view.heading())
                    > -SWING_REACH_BEHIND
                && context
                    .playfield
                    .level
                    .collision
                    .line_of_sight(eye, objective.place())
        };
        let Some(scientist) = context.objectives.iter().position(is_struck) else {
            return false;
        };
        self.set_state(
            context,
            scientist,
            ObjectiveState::Carried(Some(player)),
            ObjectiveAction::Take,
            Some(player),
        );
        true
    }

    fn hitbox(&self, objective: &Objective) -> Option<Aabb> {
        scientists::hitbox(objective)
    }

    fn on_blast(&mut self, context: &mut ModeContext<'_>, blast: &Blast, attacker: PlayerId) {
        let Some(team) = context.team_of(attacker) else {
            return;
        };
        for asset in 0..self.assets.len() {
            self.hurt_scientist(context, asset, blast, attacker);
            let StationKind::Equipment(equipment) = self.station_of(asset).kind else {
                continue;
            };
            let objective = &context.objectives[asset];
            if objective.state == ObjectiveState::Home && objective.owner != Some(team) {
                self.assets[asset].damage += blast.damage_to(&equipment.bounds);
            }
            if self.assets[asset].damage >= equipment.health {
                for (_, rival) in self
                    .companies
                    .iter_mut()
                    .filter(|(company, _)| **company != team)
                {
                    rival.lose_equipment(equipment.cost, equipment.lost_research);
                }
                self.award(
                    context,
                    asset,
                    attacker,
                    equipment.prize,
                    ObjectiveAction::Break,
                );
            }
        }
    }
}

impl ScienceAndIndustry {
    fn new(playfield: &Playfield, venue: &Venue) -> Self {
        let level = &playfield.level;
        let stations = entities::stations(level);
        Self {
            rules: playfield
                .game
                .industry
                .clone()
                .expect("a game without these rules is refused for this mode"),
            strolls: stations
                .iter()
                .map(|station| Stroll::around(station.origin, &scientists::GAIT, playfield, venue))
                .collect(),
            stations,
            objectives: IndustryObjectives::new(level),
            companies: BTreeMap::new(),
            assets: Vec::new(),
        }
    }

    fn station_of(&self, asset: usize) -> &Station {
        &self.stations[self.assets[asset].station]
    }

    fn company_of(&mut self, team: Option<Team>) -> Option<&mut Company> {
        self.companies.get_mut(&team?)
    }

    /// Publishes the objective that belongs at a station, and returns its index.
    fn add_asset(&mut self, context: &mut ModeContext<'_>, station: usize) -> usize {
        let Station {
            company,
            origin,
            kind,
            ..
        } = self.stations[station];
        let index = self.assets.len();
        let id = index as u32;
        let mut objective = match kind {
            StationKind::Workplace { .. } => self.objectives.scientist(id, company, origin),
            StationKind::Resource { .. } => self.objectives.resource(id, company, origin),
            StationKind::Equipment(equipment) => {
                IndustryObjectives::equipment(id, company, equipment.bounds)
            }
        };
        let mut returns_at = context.time;
        if let StationKind::Resource { appears_after, .. } = kind
            && appears_after > 0.0
        {
            objective.state = ObjectiveState::Inactive;
            returns_at += f64::from(appears_after);
        }
        context.objectives.push(objective);
        self.assets.push(Asset {
            station,
            returns_at,
            damage: 0.0,
            stroll: None,
        });
        index
    }

    fn set_state(
        &self,
        context: &mut ModeContext<'_>,
        asset: usize,
        state: ObjectiveState,
        action: ObjectiveAction,
        player: Option<PlayerId>,
    ) {
        let objective = &mut context.objectives[asset];
        objective.state = state;
        if state == ObjectiveState::Home {
            objective.position = None;
        }
        let event = ObjectiveEvent::new(objective, &self.station_of(asset).name, action, player);
        context.announce(event.in_format(EventFormat::ByLabel));
    }

    fn move_asset(&mut self, context: &mut ModeContext<'_>, asset: usize) {
        let objective = &context.objectives[asset];
        let is_due_back = context.time >= self.assets[asset].returns_at;
        let is_resource = matches!(self.station_of(asset).kind, StationKind::Resource { .. });
        let is_taken_by_touch = match objective.state {
            ObjectiveState::Carried(Some(carrier)) => {
                context.objectives[asset].position = Some(context.origin_of(carrier));
                return self.try_to_deliver(context, asset, carrier);
            }
            ObjectiveState::Dropped | ObjectiveState::Inactive if is_due_back => {
                return self.set_state(
                    context,
                    asset,
                    ObjectiveState::Home,
                    ObjectiveAction::Return,
                    None,
                );
            }
            ObjectiveState::Dropped => true,
            ObjectiveState::Home => is_resource,
            ObjectiveState::Carried(None) | ObjectiveState::Inactive => false,
        };
        if !is_taken_by_touch {
            return;
        }
        let taker = context
            .living_players()
            .find(|&player| can_take(context, player, objective, TOUCH_RANGE));
        if taker.is_some() {
            self.set_state(
                context,
                asset,
                ObjectiveState::Carried(taker),
                ObjectiveAction::Take,
                taker,
            );
        }
    }

    fn try_to_deliver(&mut self, context: &mut ModeContext<'_>, asset: usize, carrier: PlayerId) {
        let objective = &context.objectives[asset];
        let (Some(team), Some(carry)) = (context.team_of(carrier), objective.carry()) else {
            return;
        };
        if !carry
            .drop_offs(team)
            .any(|administrator| administrator.distance(objective.place()) < ARMS_LENGTH)
        {
            return;
        }
        context.award_capture(carrier, DELIVERY_POINTS);
        if let StationKind::Resource { prize, .. } = self.station_of(asset).kind {
            return self.award(context, asset, carrier, prize, ObjectiveAction::Deliver);
        }
        self.set_state(
            context,
            asset,
            ObjectiveState::Home,
            ObjectiveAction::Deliver,
            Some(carrier),
        );
        if let Some(workplace) = self.emptiest_workplace(team) {
            self.assets[asset].station = workplace;
        }
        context.objectives[asset].owner = Some(team);
        context.objectives[asset].home = self.station_of(asset).origin;
    }

    /// Pays a player's company for an asset, and takes that out of play for a while.
    fn award(
        &mut self,
        context: &mut ModeContext<'_>,
        asset: usize,
        player: PlayerId,
        prize: Prize,
        action: ObjectiveAction,
    ) {
        if let Some(company) = self.company_of(context.team_of(player)) {
            company.collect_prize(prize);
        }
        self.assets[asset].damage = 0.0;
        self.assets[asset].returns_at = context.time + f64::from(prize.return_seconds);
        self.set_state(
            context,
            asset,
            ObjectiveState::Inactive,
            action,
            Some(player),
        );
    }

    fn emptiest_workplace(&self, team: Team) -> Option<usize> {
        let workplaces = (0..self.stations.len())
            .filter(|&station| self.stations[station].is_workplace_of(team));
        workplaces.min_by_key(|&station| {
            self.assets
                .iter()
                .filter(|asset| asset.station == station)
                .count()
        })
    }

    fn run_company(&mut self, context: &mut ModeContext<'_>, team: Team, dt: f32) {
        let staff = context
            .objectives
            .iter()
            .filter(|objective| objective.label == SCIENTIST && objective.owner == Some(team));
        let has_no_staff = staff.clone().next().is_none();
        let at_work = staff
            .filter(|scientist| scientist.state == ObjectiveState::Home)
            .count();
        let Some(company) = self.companies.get_mut(&team) else {
            return;
        };

        let finished_project = company.work(
            &context.playfield.game,
            &self.rules,
            at_work,
            dt,
            context.random,
        );
        if let Some(project) = finished_project {
            for player in context
                .players
                .iter_mut()
                .filter(|player| player.team == Some(team))
            {
                player.inventory.research = Some(company.research);
            }
            context.log(Event::Research(team, project));
        }

        let hires = company.update_hiring(&self.rules, has_no_staff, dt);
        if hires && let Some(workplace) = self.emptiest_workplace(team) {
            let scientist = self.add_asset(context, workplace);
            self.set_state(
                context,
                scientist,
                ObjectiveState::Home,
                ObjectiveAction::Hire,
                None,
            );
        }
    }
}

fn can_take(
    context: &ModeContext<'_>,
    player: PlayerId,
    objective: &Objective,
    reach: f32,
) -> bool {
    context.origin_of(player).distance(objective.place()) < reach
        && context.bodies[usize::from(player)].solid
        && context.team_of(player) != objective.owner
        && context.carried_by(player).is_none()
}
