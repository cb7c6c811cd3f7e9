//! The match, and its tick: tell the bots, let them think, and carry out their commands.

use std::error::Error;

use fragmind::{BotOptions, Bots, Level, Skill, Team, Venue, Weapon};
use rapier3d::prelude::Vector;

use crate::grenades::{Cloud, Grenade};
use crate::level::Scene;
use crate::physics::Physics;
use crate::player::Player;
use crate::round::Round;
use crate::rules::{self, TICK_SECONDS, WEAPON_COUNT};
use crate::tally::Tally;

pub const TEAM_SIZE: usize = 5;
const SEED: u64 = 1;

pub struct Game {
    pub bots: Bots,
    pub physics: Physics,
    pub weapons: [Weapon; WEAPON_COUNT],
    pub players: Vec<Player>,
    pub grenades: Vec<Grenade>,
    pub clouds: Vec<Cloud>,
    pub round: Round,
    pub random: fastrand::Rng,
    pub tally: Tally,
}

impl Game {
    pub fn new(scene: &Scene) -> Result<Self, Box<dyn Error>> {
        let description = rules::describe_game()?;
        let triangles = scene
            .triangles
            .iter()
            .map(|triangle| triangle.map(Into::into));
        let spawns = [scene.markers("attacker"), scene.markers("defender")].concat();
        let level =
            Level::from_triangles(triangles).with_spawns(spawns.into_iter().map(Into::into));
        let mut bots = Bots::new(&Venue::build(&description, &level)?, SEED);

        let weapons = rules::weapons();
        let mut players = Vec::new();
        for team in [[Team::Red; TEAM_SIZE], [Team::Blue; TEAM_SIZE]].concat() {
            let mut options = BotOptions::from(Skill::Hard);
            options.team = Some(team);
            let id = bots.add_bot(options)?;
            players.push(Player::spawn(id, team, Vector::ZERO, &weapons));
        }
        let mut game = Self {
            bots,
            physics: Physics::new(scene, description.movement())?,
            weapons,
            players,
            grenades: Vec::new(),
            clouds: Vec::new(),
            round: Round::new(scene),
            random: fastrand::Rng::with_seed(SEED),
            tally: Tally::default(),
        };
        game.start_round()?;
        Ok(game)
    }

    pub fn tick(&mut self) -> fragmind::Result<()> {
        for player in &self.players {
            self.bots.update(player.id, &player.state())?;
        }
        self.bots.think(TICK_SECONDS)?;

        self.watch_sight_lines();
        for index in 0..self.players.len() {
            let player = &mut self.players[index];
            if !player.is_alive() {
                continue;
            }
            let command = self.bots.command(player.id)?;
            player.heal();
            self.physics.walk(player, &command);
            self.handle_weapon(index, &command)?;
            self.handle_bomb(index, &command);
        }
        self.fly_grenades()?;
        self.remove_expired_smoke()?;
        self.run_round()
    }

    /// Damages a player and reports that to the bots. Returns whether the player has died.
    pub fn hurt(&mut self, victim: usize, attacker: usize, damage: f32) -> fragmind::Result<bool> {
        let attacker = self.players[attacker].id;
        let victim = &mut self.players[victim];
        victim.health -= damage;
        victim.seconds_unhurt = 0.0;
        self.bots
            .report_damage(victim.id, Some(attacker), damage as i32)?;
        Ok(!victim.is_alive())
    }
}
