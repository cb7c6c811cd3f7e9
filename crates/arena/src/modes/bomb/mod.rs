//! Bomb defusal, in rounds of one life each. The attackers win if their bomb explodes or the defenders
//! are all dead. The defenders win by defusing it, by running down the clock, or by killing every
//! attacker before it is planted.

mod sites;

use fragmind::native::{Mode, Team};
use fragmind_world::{Level, Objective, ObjectiveState, PlayerId, Spawn, flat};

use self::sites::BombSite;
use super::context::ModeContext;
use super::game_mode::{GameMode, MissingEntities, ModeEntry, penalty_by_side};
use crate::{MatchPlayer, ObjectiveAction, ObjectiveEvent, RoundState};

const ROUND_SECONDS: f32 = 100.0;
const PLANT_SECONDS: f32 = 3.0;
const FUSE_SECONDS: f32 = 40.0;
const DEFUSE_SECONDS: f32 = 5.0;
/// The teams change sides after this many rounds.
const ROUNDS_PER_HALF: i32 = 10;
/// The bomb can be planted this near to a site's origin, even outside its volumes.
const PLANT_RADIUS: f32 = 64.0;
const DEFUSE_RADIUS: f32 = 64.0;
const PICKUP_RADIUS: f32 = 40.0;
/// A player who moves faster than this can neither plant nor defuse.
const MAX_WORKING_SPEED: f32 = 60.0;
const WORK_POINTS: i32 = 2;
/// The bomb is the first objective, and the sites follow it.
const BOMB: usize = 0;

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Bomb,
    usual_score_limit: Some(ROUNDS_PER_HALF + 1),
    allows_more_teams: false,
    check_level,
    create: |playfield, venue| {
        Box::new(BombDefusal {
            sites: sites::find(&playfield.level, venue),
            rounds_won: [0; 2],
            round: Round::new(Team::Red),
        })
    },
};

fn check_level(level: &Level) -> Result<(), MissingEntities> {
    if !level.entities.iter().any(|entity| entity.is_bomb_site()) {
        return Err(MissingEntities(
            "--mode bomb needs a func_bomb_target or an info_bomb_target; the built-in map depot has two",
        ));
    }
    let has_spawn = |team: &Team| level.spawns.iter().any(|spawn| spawn.team == Some(*team));
    if !Team::RED_AND_BLUE.iter().all(has_spawn) {
        return Err(MissingEntities(
            "--mode bomb needs spawn points for both sides, such as info_player_terrorist and info_player_counterterrorist",
        ));
    }
    Ok(())
}

struct BombDefusal {
    sites: Vec<BombSite>,
    /// The index is [`Team::side`].
    rounds_won: [i32; 2],
    round: Round,
}

struct Round {
    attackers: Team,
    /// This counts down the round, and then the fuse.
    seconds_left: f32,
    /// The bomb has been planted at the site with this index.
    planted_at: Option<usize>,
    work: Option<Work>,
    winner: Option<Team>,
}

/// Planting or defusing that is under way.
#[derive(Clone, Copy)]
struct Work {
    player: PlayerId,
    seconds: f32,
}

impl Round {
    fn new(attackers: Team) -> Self {
        Self {
            attackers,
            seconds_left: ROUND_SECONDS,
            planted_at: None,
            work: None,
            winner: None,
        }
    }

    fn defenders(&self) -> Team {
        other_side(self.attackers)
    }

    /// Counts one tick of work, and returns the worker once they have kept at it for `seconds_needed`.
    fn work(&mut self, worker: Option<PlayerId>, seconds_needed: f32, dt: f32) -> Option<PlayerId> {
        let so_far = self.work.filter(|work| Some(work.player) == worker);
        let seconds = so_far.map_or(0.0, |work| work.seconds) + dt;
        self.work = worker.map(|player| Work { player, seconds });
        let finished = self.work.take_if(|work| work.seconds >= seconds_needed)?;
        Some(finished.player)
    }
}

fn other_side(team: Team) -> Team {
    Team::RED_AND_BLUE[1 - team.side()]
}

impl GameMode for BombDefusal {
    fn team_score(&self, _: &[MatchPlayer], team: Team) -> i32 {
        self.rounds_won.get(team.index()).copied().unwrap_or(0)
    }

    fn spawn_penalty(&self, level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        penalty_by_side(level, spawn, team)
    }

    fn has_rounds(&self) -> bool {
        true
    }

    fn gives_one_life_a_round(&self) -> bool {
        true
    }

    /// Red's spawn points are the attackers'.
    fn spawn_side(&self, team: Team) -> Team {
        if team == self.round.attackers {
            Team::Red
        } else {
            Team::Blue
        }
    }

    fn attackers(&self) -> Option<Team> {
        Some(self.round.attackers)
    }

    fn round_seconds_left(&self) -> Option<f32> {
        Some(self.round.seconds_left)
    }

    fn round_winner(&self) -> Option<Team> {
        self.round.winner
    }

    fn on_round_won(&mut self, winner: Team) {
        self.rounds_won[winner.side()] += 1;
    }

    fn start_match(&mut self, context: &mut ModeContext<'_>) {
        self.rounds_won = [0; 2];
        self.start_next_round(context);
    }

    fn start_next_round(&mut self, context: &mut ModeContext<'_>) {
        let half = self.rounds_won.iter().sum::<i32>() / ROUNDS_PER_HALF;
        self.round = Round::new(Team::RED_AND_BLUE[half as usize % 2]);

        context.objectives.clear();
        let bomb = Objective::bomb(BOMB as u32, self.round.attackers, self.sites[0].origin);
        context.objectives.push_mut(bomb).state = ObjectiveState::Inactive;
        for (id, site) in (1..).zip(&self.sites) {
            let defenders = self.round.defenders();
            context.objectives.push(Objective::bomb_site(
                id,
                defenders,
                site.origin,
                PLANT_RADIUS,
                PLANT_SECONDS,
            ));
        }
    }

    fn step(&mut self, context: &mut ModeContext<'_>, dt: f32) {
        if context.round_state != RoundState::Running || self.round.winner.is_some() {
            return;
        }
        self.round.seconds_left = (self.round.seconds_left - dt).max(0.0);
        if self.round.planted_at.is_some() {
            self.tick_fuse(context, dt);
        } else {
            self.play_until_planted(context, dt);
        }
        self.round.winner = self.round.winner.or(self.last_team_standing(context));
    }

    fn on_player_out(&mut self, context: &mut ModeContext<'_>, player: PlayerId) {
        if !context.objectives[BOMB].is_carried_by(player) {
            return;
        }
        // A bomb that falls where nobody could fetch it is handed to another attacker.
        let floor = context.safe_floor_for_drop(context.origin_of(player));
        let bomb = &mut context.objectives[BOMB];
        bomb.position = floor;
        bomb.state = if floor.is_some() {
            ObjectiveState::Dropped
        } else {
            ObjectiveState::Inactive
        };
        self.announce(context, ObjectiveAction::Drop, Some(player));
    }
}

impl BombDefusal {
    fn play_until_planted(&mut self, context: &mut ModeContext<'_>, dt: f32) {
        let attackers = self.round.attackers;
        let bomb = &context.objectives[BOMB];
        let taker = match bomb.state {
            ObjectiveState::Carried(Some(carrier)) => {
                context.objectives[BOMB].position = Some(context.origin_of(carrier));
                self.plant(context, carrier, dt);
                None
            }
            ObjectiveState::Dropped => context
                .players_at(bomb.place(), PICKUP_RADIUS, attackers)
                .next(),
            ObjectiveState::Home | ObjectiveState::Carried(None) | ObjectiveState::Inactive => {
                let living = Vec::from_iter(living_members(context, attackers));
                context.random.pick(&living).copied()
            }
        };
        if let Some(taker) = taker {
            context.objectives[BOMB].state = ObjectiveState::Carried(Some(taker));
            context.objectives[BOMB].position = Some(context.origin_of(taker));
            self.announce(context, ObjectiveAction::Take, Some(taker));
        }
        if self.round.seconds_left == 0.0 {
            self.round.winner = Some(self.round.defenders());
        }
    }

    fn plant(&mut self, context: &mut ModeContext<'_>, carrier: PlayerId, dt: f32) {
        let origin = context.origin_of(carrier);
        let site = self
            .sites
            .iter()
            .position(|site| site.contains(origin) || site.origin.distance(origin) < PLANT_RADIUS);
        let is_planting = site.is_some() && is_working(context, carrier);
        let planter = self
            .round
            .work(is_planting.then_some(carrier), PLANT_SECONDS, dt);
        if planter.is_none() {
            return;
        }
        self.round.planted_at = site;
        self.round.seconds_left = FUSE_SECONDS;
        for objective in context.objectives.iter_mut() {
            objective.state = ObjectiveState::Inactive;
        }
        context.objectives[BOMB] = Objective::planted_bomb(
            BOMB as u32,
            self.round.attackers,
            origin,
            DEFUSE_RADIUS,
            DEFUSE_SECONDS,
        );
        context.award_capture(carrier, WORK_POINTS);
        self.announce(context, ObjectiveAction::Plant, planter);
    }

    fn tick_fuse(&mut self, context: &mut ModeContext<'_>, dt: f32) {
        let defenders = self.round.defenders();
        let present_worker = self.round.work.map(|work| work.player);
        // Whoever has begun to defuse goes on with it when a teammate joins in.
        let worker = context
            .players_at(context.objectives[BOMB].home, DEFUSE_RADIUS, defenders)
            .filter(|&player| is_working(context, player))
            .min_by_key(|&player| Some(player) != present_worker);
        let defuser = self.round.work(worker, DEFUSE_SECONDS, dt);
        if let Some(defuser) = defuser {
            context.award_capture(defuser, WORK_POINTS);
            self.announce(context, ObjectiveAction::Defuse, Some(defuser));
            self.round.winner = Some(defenders);
        } else if self.round.seconds_left == 0.0 {
            self.announce(context, ObjectiveAction::Explode, None);
            self.round.winner = Some(self.round.attackers);
        }
        if self.round.winner.is_some() {
            context.objectives[BOMB].state = ObjectiveState::Inactive;
        }
    }

    /// Returns the team that has won by killing the other. A planted bomb has to be defused all the same.
    fn last_team_standing(&self, context: &ModeContext<'_>) -> Option<Team> {
        let is_wiped_out = |team: Team| {
            let has_players = context
                .players
                .iter()
                .any(|player| player.team == Some(team) && !player.has_left);
            has_players && living_members(context, team).next().is_none()
        };
        if is_wiped_out(self.round.defenders()) {
            Some(self.round.attackers)
        } else if is_wiped_out(self.round.attackers) && self.round.planted_at.is_none() {
            Some(self.round.defenders())
        } else {
            None
        }
    }

    /// Once the bomb is planted, its events are named after the site.
    fn announce(
        &self,
        context: &mut ModeContext<'_>,
        action: ObjectiveAction,
        player: Option<PlayerId>,
    ) {
        let name = self
            .round
            .planted_at
            .map_or("bomb", |site| &self.sites[site].name);
        context.announce(ObjectiveEvent::new(
            &context.objectives[BOMB],
            name,
            action,
            player,
        ));
    }
}

fn living_members(context: &ModeContext<'_>, team: Team) -> impl Iterator<Item = PlayerId> {
    context
        .living_players()
        .filter(move |&player| context.team_of(player) == Some(team))
}

fn is_working(context: &ModeContext<'_>, player: PlayerId) -> bool {
    let body = &context.bodies[usize::from(player)];
    let command = &context.players[usize::from(player)].command;
    let is_still = body.ground.is_some() && flat(body.velocity).length() < MAX_WORKING_SPEED;
    command.operate && !command.attack && is_still
}
