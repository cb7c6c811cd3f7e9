//! A small deathmatch whose own state can be cloned, to go with a save.

use fragmind::*;

const TICK_SECONDS: f32 = 0.025;
const DAMAGE: i32 = 9;
/// A shot hits if the cosine of its angle to the target is above this.
const HIT_COSINE: f32 = 0.995;
const PICKUP_RADIUS: f32 = 40.0;

pub const ALL_BRAINS: [Brain; 6] = [
    Brain::Tactician,
    Brain::Omicron,
    Brain::Eliminator,
    Brain::Grave,
    Brain::Musketeer,
    Brain::Fortress,
];

#[derive(Clone)]
pub struct Host {
    spawns: Vec<Vec3>,
    pub players: Vec<(PlayerId, PlayerState)>,
    pub kills: usize,
}

pub fn venue(game: &str, map: &str) -> Venue {
    Venue::build(
        &Game::load(game, Space::QUAKE).unwrap(),
        &Level::from_file(map),
    )
    .unwrap()
}

fn offset(from: Vec3, to: Vec3) -> native::Vec3 {
    native::Vec3::from(to) - native::Vec3::from(from)
}

impl Host {
    /// Adds a bot for each brain, to red and blue in turn.
    pub fn start(venue: &Venue, brains: &[Brain]) -> (Self, Bots) {
        let mut bots = Bots::new(venue, 1);
        let spawns: Vec<Vec3> = venue.spawns().collect();
        let mut players = Vec::new();
        for (index, &brain) in brains.iter().enumerate() {
            let mut options = BotOptions::from(Skill::Hard);
            options.brain = brain;
            options.team = Some(Team::ALL[index % 2]);
            let spawn = spawns[(index % 2) * (spawns.len() / 2) + (index / 2) % (spawns.len() / 2)];
            players.push((bots.add_bot(options).unwrap(), PlayerState::new(spawn, 100)));
        }
        (
            Self {
                spawns,
                players,
                kills: 0,
            },
            bots,
        )
    }

    /// Returns all the commands that were given.
    pub fn play(&mut self, bots: &mut Bots, ticks: usize) -> Vec<Command> {
        let mut commands = Vec::new();
        for _ in 0..ticks {
            for (id, state) in &self.players {
                bots.update(*id, state).unwrap();
            }
            bots.think(TICK_SECONDS).unwrap();
            for index in 0..self.players.len() {
                commands.push(self.act(bots, index));
            }
        }
        commands
    }

    fn act(&mut self, bots: &mut Bots, index: usize) -> Command {
        let (id, state) = &mut self.players[index];
        let id = *id;
        let command = bots.command(id).unwrap();
        if state.health <= 0 {
            if command.fire {
                *state = PlayerState::new(self.spawns[self.kills % self.spawns.len()], 100);
            }
            return command;
        }
        bots.move_bot(id, state).unwrap();
        let position = state.position;
        let is_touched =
            |item: &Item| item.present && offset(position, item.position).length() < PICKUP_RADIUS;
        let touched = bots.items().find(|(_, item)| is_touched(item));
        if let Some((item, _)) = touched {
            bots.report_pickup(id, item).unwrap();
        }
        state.cooldown -= TICK_SECONDS;
        if command.fire && state.cooldown <= 0.0 {
            state.cooldown = 0.1;
            bots.report_shot(id, command.weapon).unwrap();
            self.hit_target(bots, id, position, command.aim);
        }
        command
    }

    fn hit_target(&mut self, bots: &mut Bots, shooter: PlayerId, from: Vec3, aim: Vec3) {
        let target = bots.target(shooter).unwrap();
        for (id, state) in &mut self.players {
            let is_hit = offset(from, state.position).normalize().dot(aim.into()) > HIT_COSINE;
            if Some(*id) == target && is_hit && state.health > 0 {
                state.health -= DAMAGE;
                self.kills += usize::from(state.health <= 0);
                bots.report_damage(*id, Some(shooter), DAMAGE).unwrap();
            }
        }
    }
}
