//! A round: spawning, the bomb, the clock, and who wins.

use fragmind::{Command, Objective, ObjectiveId, ObjectiveKind, Team};
use rapier3d::prelude::Vector;

use crate::game::{Game, TEAM_SIZE};
use crate::level::Scene;
use crate::player::Player;
use crate::rules::TICK_SECONDS;

const FREEZE_SECONDS: f32 = 2.0;
const ROUND_SECONDS: f32 = 100.0;
const PLANT_SECONDS: f32 = 3.0;
const FUSE_SECONDS: f32 = 40.0;
const DEFUSE_SECONDS: f32 = 5.0;
const ROUNDS_PER_HALF: u32 = 10;
const SITE_RADIUS: f32 = 4.0;
/// A bomb is picked up or defused from within this distance.
const REACH: f32 = 1.5;
/// A player spawns just clear of the floor.
const SPAWN_LIFT: Vector = Vector::new(0.0, 0.05, 0.0);

#[derive(Clone, Copy)]
enum Bomb {
    Carried { carrier: usize },
    Dropped(Vector),
    Planted(Vector),
    Defused,
}

pub struct Round {
    attackers_spawns: Vec<Vector>,
    defenders_spawns: Vec<Vector>,
    sites: Vec<Vector>,
    attackers: Team,
    defenders: Team,
    bomb: Bomb,
    /// The round ends, or the planted bomb goes off, after this many seconds.
    seconds_left: f32,
    /// Each player has been planting or defusing for this long.
    work_seconds: [f32; 2 * TEAM_SIZE],
    site_objectives: Vec<ObjectiveId>,
    bomb_objective: Option<ObjectiveId>,
}

impl Round {
    pub fn new(scene: &Scene) -> Self {
        Self {
            attackers_spawns: scene.markers("attacker"),
            defenders_spawns: scene.markers("defender"),
            sites: scene.markers("site"),
            attackers: Team::Red,
            defenders: Team::Blue,
            bomb: Bomb::Defused,
            seconds_left: 0.0,
            work_seconds: Default::default(),
            site_objectives: Vec::new(),
            bomb_objective: None,
        }
    }
}

impl Game {
    pub fn start_round(&mut self) -> fragmind::Result<()> {
        let round = &mut self.round;
        let is_first_half = (self.tally.rounds() / ROUNDS_PER_HALF).is_multiple_of(2);
        (round.attackers, round.defenders) = if is_first_half {
            (Team::Red, Team::Blue)
        } else {
            (Team::Blue, Team::Red)
        };
        for (index, player) in self.players.iter_mut().enumerate() {
            let is_attacker = player.team == round.attackers;
            if is_attacker {
                // The last attacker to spawn keeps the bomb.
                round.bomb = Bomb::Carried { carrier: index };
            }
            let spawns = if is_attacker {
                &round.attackers_spawns
            } else {
                &round.defenders_spawns
            };
            let feet = spawns[index % spawns.len()] + SPAWN_LIFT;
            *player = Player::spawn(player.id, player.team, feet, &self.weapons);
        }
        round.seconds_left = FREEZE_SECONDS + ROUND_SECONDS;
        self.grenades.clear();
        for cloud in &mut self.clouds {
            cloud.seconds_left = 0.0;
        }
        self.publish_sites()?;
        self.publish_bomb()?;
        self.bots.start_round(FREEZE_SECONDS)
    }

    /// Lets a player pick the bomb up, plant it or defuse it.
    pub fn handle_bomb(&mut self, index: usize, command: &Command) {
        let round = &mut self.round;
        let player = &self.players[index];
        let is_near = |place: Vector, distance: f32| player.feet.distance(place) < distance;
        let is_attacker = player.team == round.attackers;
        let can_work = match round.bomb {
            Bomb::Carried { carrier } => {
                carrier == index && round.sites.iter().any(|&site| is_near(site, SITE_RADIUS))
            }
            Bomb::Planted(place) => !is_attacker && is_near(place, REACH),
            Bomb::Dropped(_) | Bomb::Defused => false,
        };
        let work_seconds = &mut round.work_seconds[index];
        *work_seconds = if can_work && command.operate {
            *work_seconds + TICK_SECONDS
        } else {
            0.0
        };

        match round.bomb {
            Bomb::Dropped(place) if is_attacker && is_near(place, REACH) => {
                round.bomb = Bomb::Carried { carrier: index };
            }
            Bomb::Carried { .. } if *work_seconds >= PLANT_SECONDS => {
                round.bomb = Bomb::Planted(player.feet);
                round.seconds_left = FUSE_SECONDS;
                self.tally.plants += 1;
            }
            Bomb::Planted(_) if *work_seconds >= DEFUSE_SECONDS => {
                round.bomb = Bomb::Defused;
                self.tally.defusals += 1;
            }
            Bomb::Carried { .. } | Bomb::Dropped(_) | Bomb::Planted(_) | Bomb::Defused => {}
        }
    }

    pub fn run_round(&mut self) -> fragmind::Result<()> {
        self.round.seconds_left -= TICK_SECONDS;
        if let Bomb::Carried { carrier } = self.round.bomb
            && !self.players[carrier].is_alive()
        {
            self.round.bomb = Bomb::Dropped(self.players[carrier].feet);
        }
        let Some(winner) = self.winner() else {
            return self.publish_bomb();
        };
        if winner == self.round.attackers {
            self.tally.attackers_wins += 1;
        } else {
            self.tally.defenders_wins += 1;
        }
        self.start_round()
    }

    fn winner(&self) -> Option<Team> {
        let round = &self.round;
        let is_wiped_out = |team: Team| {
            !self
                .players
                .iter()
                .any(|player| player.team == team && player.is_alive())
        };
        let is_time_up = round.seconds_left <= 0.0;
        match round.bomb {
            Bomb::Defused => Some(round.defenders),
            Bomb::Planted(_) => {
                (is_time_up || is_wiped_out(round.defenders)).then_some(round.attackers)
            }
            Bomb::Carried { .. } | Bomb::Dropped(_) if is_wiped_out(round.defenders) => {
                Some(round.attackers)
            }
            Bomb::Carried { .. } | Bomb::Dropped(_) => {
                (is_time_up || is_wiped_out(round.attackers)).then_some(round.defenders)
            }
        }
    }

    fn publish_sites(&mut self) -> fragmind::Result<()> {
        let round = &mut self.round;
        for id in round.site_objectives.drain(..) {
            self.bots.remove_objective(id)?;
        }
        for &site in &round.sites {
            let kind = ObjectiveKind::BombSite {
                radius: SITE_RADIUS,
                seconds: PLANT_SECONDS,
            };
            let objective = Objective::new(kind, site.into(), Some(round.defenders));
            let id = self.bots.add_objective(&objective)?;
            round.site_objectives.push(id);
        }
        Ok(())
    }

    /// Tells the bots where the bomb is, and how much time is left.
    fn publish_bomb(&mut self) -> fragmind::Result<()> {
        let round = &mut self.round;
        let (kind, position) = match round.bomb {
            Bomb::Carried { carrier } => {
                let carrier = &self.players[carrier];
                (ObjectiveKind::CarriedBomb(carrier.id), carrier.feet)
            }
            Bomb::Dropped(place) => (ObjectiveKind::DroppedBomb, place),
            Bomb::Planted(place) => (
                ObjectiveKind::PlantedBomb {
                    radius: REACH,
                    seconds: DEFUSE_SECONDS,
                },
                place,
            ),
            Bomb::Defused => return Ok(()),
        };
        let objective = Objective::new(kind, position.into(), Some(round.attackers));
        match round.bomb_objective {
            Some(id) => self.bots.set_objective(id, &objective)?,
            None => round.bomb_objective = Some(self.bots.add_objective(&objective)?),
        }
        self.bots.report_time_left(Some(round.seconds_left))
    }
}
