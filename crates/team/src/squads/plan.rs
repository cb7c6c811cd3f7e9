//! One side's plan through a round: attacking and guarding the bomb, or defending and retaking.

use fragmind_bot::{SquadOrder, SquadTask};
use fragmind_world::{Objective, ObjectiveState, Team, Vec3};
use serde::{Deserialize, Serialize};

use super::assault::Assault;
use super::defence::Defence;
use super::posts::Posts;
use super::squad::{Round, Soldier, Squad};

/// Attackers go in with at least this much time for the fight at the site.
const ATTACK_FIGHT_SECONDS: f32 = 25.0;
/// A retake starts with at least this much time for the fight.
const RETAKE_FIGHT_SECONDS: f32 = 12.0;
/// With less time than this to spare, a bot no longer stops for enemies that it cannot see.
const URGENT_SECONDS: f32 = 8.0;
/// A person who carries the bomb this near to a site has chosen it.
const CHOSEN_SITE_DISTANCE: f32 = 1000.0;
/// A bot that has rotated is at its new site within this distance.
const ROTATED_DISTANCE: f32 = 500.0;
/// A bot that is to defuse keeps that task once it is this near to the bomb.
const AT_BOMB_DISTANCE: f32 = 500.0;
/// The attackers leave their bomb when less than this share of the time to defuse it is left.
const LEAVING_SHARE: f32 = 0.5;

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    pub team: Team,
    start: Vec3,
    enemy_start: Vec3,
    is_bomb_planted: bool,
    assault: Option<Assault>,
    defence: Defence,
    pub posts: Posts,
    /// This bot fetches, plants or defuses the bomb.
    worker: Option<usize>,
}

impl Plan {
    pub fn new(team: Team, start: Vec3, enemy_start: Vec3) -> Self {
        Self {
            team,
            start,
            enemy_start,
            is_bomb_planted: false,
            assault: None,
            defence: Defence::default(),
            posts: Posts::default(),
            worker: None,
        }
    }

    /// Tells whether the attackers' plan still belongs to the round, which a host may have begun afresh.
    pub fn is_for(&self, round: &Round<'_>) -> bool {
        let was_bomb_removed = self.is_bomb_planted && round.planted_bomb.is_none();
        self.team == round.attackers && !was_bomb_removed
    }

    pub fn review(&mut self, squad: &mut Squad<'_>, round: &Round<'_>) {
        let soldiers = squad.soldiers();
        self.posts.keep_only(&soldiers);
        self.worker
            .take_if(|&mut worker| soldiers.iter().all(|soldier| soldier.slot != worker));
        if round.planted_bomb.is_some() && !self.is_bomb_planted {
            if let Some(assault) = &self.assault {
                squad.note_plant(assault.target);
            }
            self.is_bomb_planted = true;
            self.assault = None;
        }
        match (self.team == round.attackers, round.planted_bomb) {
            (true, None) => self.attack(squad, round, &soldiers),
            (true, Some(bomb)) => self.guard(squad, round, bomb, &soldiers),
            (false, None) => self.defend(squad, round, &soldiers),
            (false, Some(bomb)) => self.retake(squad, round, bomb, &soldiers),
        }
    }

    fn attack(&mut self, squad: &mut Squad<'_>, round: &Round<'_>, soldiers: &[Soldier]) {
        let Some(site) = self.choose_site(squad, round) else {
            return;
        };
        self.assault.take_if(|assault| assault.target != site.home);
        let assault = self.assault.get_or_insert_with(|| Assault::new(site.home));
        let seconds_to_spare = round.seconds_left - site.work_seconds.unwrap_or(0.0);
        assault.assign_ways(squad, soldiers, Some(self.start));
        assault.update(squad, soldiers, seconds_to_spare - ATTACK_FIGHT_SECONDS);

        let dropped_at = round
            .loose_bomb
            .filter(|bomb| bomb.state == ObjectiveState::Dropped)
            .map(Objective::place);
        self.worker = match round.loose_bomb.map(|bomb| bomb.state) {
            Some(ObjectiveState::Carried(carrier)) => carrier.map(usize::from),
            Some(ObjectiveState::Inactive) => None,
            Some(ObjectiveState::Home | ObjectiveState::Dropped) | None => {
                let nearest = squad.nearest_soldier(dropped_at.unwrap_or(site.home));
                self.worker.or(nearest.map(|soldier| soldier.slot))
            }
        };
        self.order_assault(squad, soldiers, SquadTask::Plant, site, seconds_to_spare);
        if let (Some(place), Some(worker)) = (dropped_at, self.worker) {
            let is_urgent = seconds_to_spare < ATTACK_FIGHT_SECONDS;
            squad.order(
                worker,
                SquadOrder {
                    is_urgent,
                    ..SquadOrder::new(SquadTask::FetchBomb, place)
                },
            );
        }
    }

    /// Keeps to one site at random, unless a person takes the bomb to another.
    fn choose_site<'a>(&self, squad: &mut Squad<'_>, round: &Round<'a>) -> Option<&'a Objective> {
        let is_with_person = |bomb: &&Objective| {
            let mut people = squad.frame.players.iter().filter(|player| !player.is_bot);
            people.any(|person| bomb.is_carried_by(person.id))
        };
        if let Some(bomb) = round.loose_bomb.filter(is_with_person)
            && let Some(site) = round.nearest_site(bomb.place())
            && site.home.distance(bomb.place()) < CHOSEN_SITE_DISTANCE
        {
            return Some(site);
        }
        match &self.assault {
            Some(assault) => round.nearest_site(assault.target),
            None => {
                // Of two draws the less used site is taken, so that the defenders cannot count on one.
                let first_draw = squad.random.pick(&round.sites).copied();
                let second_draw = squad.random.pick(&round.sites).copied();
                let plant_count = |site: &&Objective| {
                    squad
                        .planted_sites
                        .iter()
                        .filter(|&&place| place == site.home)
                        .count()
                };
                first_draw
                    .into_iter()
                    .chain(second_draw)
                    .min_by_key(plant_count)
            }
        }
    }

    fn retake(
        &mut self,
        squad: &mut Squad<'_>,
        round: &Round<'_>,
        bomb: &Objective,
        soldiers: &[Soldier],
    ) {
        let seconds_to_spare = round.seconds_left - bomb.work_seconds.unwrap_or(0.0);
        let assault = self.assault.get_or_insert_with(|| Assault::new(bomb.home));
        assault.assign_ways(squad, soldiers, None);
        assault.update(squad, soldiers, seconds_to_spare - RETAKE_FIGHT_SECONDS);

        let is_at_bomb = |slot: usize| {
            soldiers.iter().any(|soldier| {
                soldier.slot == slot && soldier.origin.distance(bomb.home) < AT_BOMB_DISTANCE
            })
        };
        if !self.worker.is_some_and(is_at_bomb) {
            let nearest = soldiers
                .iter()
                .min_by_key(|&&soldier| assault.seconds_needed(squad, soldier) as u32);
            self.worker = nearest.map(|soldier| soldier.slot);
        }
        self.order_assault(squad, soldiers, SquadTask::Defuse, bomb, seconds_to_spare);
        if seconds_to_spare < 0.0 {
            // It is too late to start defusing, but a bot that is at the bomb may have started already.
            for soldier in soldiers
                .iter()
                .filter(|soldier| Some(soldier.slot) != self.worker || !is_at_bomb(soldier.slot))
            {
                squad.order(soldier.slot, self.order_to_get_clear());
            }
        }
    }

    /// Has the worker do `work` at the target, and the others take posts around it.
    fn order_assault(
        &mut self,
        squad: &mut Squad<'_>,
        soldiers: &[Soldier],
        work: SquadTask,
        objective: &Objective,
        seconds_to_spare: f32,
    ) {
        let Some(assault) = &self.assault else {
            return;
        };
        // Smoke goes where more enemies would come into the site.
        let enemy_way = squad
            .ways
            .between(self.enemy_start, assault.target, squad.venue)
            .first();
        let enemy_entrance = enemy_way.map(|way| way.entrance_point());
        for &soldier in soldiers {
            let is_worker = self.worker == Some(soldier.slot);
            let is_urgent =
                seconds_to_spare - assault.seconds_needed(squad, soldier) < URGENT_SECONDS;
            let mut order = match assault.order_for(squad, soldier, is_urgent) {
                Some(order) => order,
                None if is_worker => SquadOrder {
                    watched: enemy_entrance,
                    working_radius: objective.use_radius().unwrap_or(0.0),
                    ..SquadOrder::new(work, assault.target)
                },
                None => self
                    .posts
                    .order_for(squad, soldier.slot, assault.target, self.enemy_start),
            };
            order.is_urgent = is_urgent;
            if work == SquadTask::Plant && assault.is_leader(soldier.slot) && !is_worker {
                order.smoke = enemy_entrance;
            }
            squad.order(soldier.slot, order);
        }
    }

    fn guard(
        &mut self,
        squad: &mut Squad<'_>,
        round: &Round<'_>,
        bomb: &Objective,
        soldiers: &[Soldier],
    ) {
        let is_beyond_defusing =
            round.seconds_left < bomb.work_seconds.unwrap_or(0.0) * LEAVING_SHARE;
        for soldier in soldiers {
            let order = if is_beyond_defusing {
                self.order_to_get_clear()
            } else {
                self.posts
                    .order_for(squad, soldier.slot, bomb.home, self.enemy_start)
            };
            squad.order(soldier.slot, order);
        }
    }

    fn defend(&mut self, squad: &mut Squad<'_>, round: &Round<'_>, soldiers: &[Soldier]) {
        self.defence.update(squad, round, soldiers);
        for soldier in soldiers {
            let Some(assignment) = self.defence.assignment_of(soldier.slot) else {
                continue;
            };
            let Some(site) = round.sites.iter().find(|site| site.id == assignment.site) else {
                continue;
            };
            let mut order = self
                .posts
                .order_for(squad, soldier.slot, site.home, self.enemy_start);
            if assignment.has_rotated && soldier.origin.distance(order.place) > ROTATED_DISTANCE {
                order.task = SquadTask::Rotate;
            }
            squad.order(soldier.slot, order);
        }
    }

    fn order_to_get_clear(&self) -> SquadOrder {
        SquadOrder {
            is_urgent: true,
            ..SquadOrder::new(SquadTask::GetClear, self.start)
        }
    }
}
