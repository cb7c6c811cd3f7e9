//! The host of one bot on a server: it makes a frame of the newest update, and a usercmd of what the bot decides.

use fragmind::Venue;
use fragmind::native::{BotSpec, Command, Frame, Inventory, Status, Team};
use fragmind_game::{Game, Playfield, Powerup, WeaponId};
use fragmind_world::PlayerId;

use super::Ground;
use super::hearing::Hearing;
use super::prediction::Prediction;
use super::session::{Session, World};
use super::sight::Sight;
use super::terms::Terms;
use super::wire::usercmd::UserCommand;
use crate::client::Seat;
use crate::hosting::{FLOOD_INTERVAL, Throttle, Turn, bumped, weapon_numbered};
use crate::text;

/// Seconds between requests for a team or for the match to start.
const REQUEST_INTERVAL: f64 = 4.0;

/// Seconds: for which a slow weapon's trigger is held, and which must pass after any shot before another weapon fires.
const TAP: f64 = 0.06;
const CHANGING: f64 = 0.2;

/// Into the stats.
const HEALTH: usize = 0;
const ARMOUR: usize = 4;
const AMMO: std::ops::Range<usize> = 6..10;
const WEAPON: usize = 10;
const ITEMS: usize = 15;
/// Bits of the items. The weapons' are in the order of their numbers, from 1.
const WEAPONS: [u8; 8] = [12, 0, 1, 2, 3, 4, 5, 6];
const ARMOURS: [(u8, f32); 3] = [(13, 0.3), (14, 0.6), (15, 0.8)];
const POWERUPS: [(u8, Powerup); 4] =
    [(19, Powerup::Invisibility), (20, Powerup::Invulnerability), (21, Powerup::Suit), (22, Powerup::Quad)];
const POWERUP_SECONDS: f32 = 30.0;

pub(crate) struct Avatar {
    pub(super) seat: Seat,
    sight: Sight,
    hearing: Hearing,
    prediction: Prediction,
    inventory: Inventory,
    names: Vec<String>,
    time: f64,
    /// The weapon last asked for, and when the next shot can be fired, which a server does not tell.
    weapon: Option<WeaponId>,
    ready_at: f64,
    /// Until when fire is held after a tap, since the server's clock is not quite this one.
    held_until: f64,
    seated: Option<BotSpec>,
    throttle: Throttle,
    next_request: f64,
}

impl Avatar {
    pub(super) fn new(id: PlayerId, venue: &Venue, time: f64) -> Self {
        Self {
            seat: Seat { id, ..Seat::default() },
            sight: Sight::new(venue, time),
            hearing: Hearing::default(),
            prediction: Prediction::new(id),
            inventory: Inventory::default(),
            names: Vec::new(),
            time,
            weapon: None,
            ready_at: time,
            held_until: time,
            seated: None,
            throttle: Throttle { opens_at: time },
            next_request: time + FLOOD_INTERVAL,
        }
    }

    /// What the bot does for the next `milliseconds`.
    pub(super) fn play(&mut self, session: &mut Session, mut turn: Turn<'_, Terms>, milliseconds: u8) -> UserCommand {
        let (playfield, id, dt) = (&*turn.ground.playfield, self.seat.id, f32::from(milliseconds) / 1000.0);
        turn.seat(id, &mut self.seated);
        self.take_in(session, turn.ground, turn.now.as_secs_f64());
        for line in session.world.chat.drain(..) {
            if let Some((speaker, words)) =
                session.roster.team_speaker(&line).filter(|&(speaker, _)| !session.roster.entry(speaker).is_bot())
            {
                turn.bots.hear_from(speaker, &words);
            }
        }
        self.take_seat(session, playfield, turn.team);
        let status = self.status(&session.world, playfield);
        let Some((command, speech)) = turn.think(self.seat, &self.frame(&session.world, dt), &status) else {
            return UserCommand { milliseconds, ..UserCommand::default() };
        };
        let command = self.send(&command, milliseconds, session, playfield);
        if let Some(speech) = speech.filter(|speech| self.try_command(session, speech.command())) {
            turn.has_said(id, &speech);
        }
        command
    }

    fn take_in(&mut self, session: &mut Session, ground: &Ground, time: f64) {
        let playfield = &*ground.playfield;
        let before = std::mem::replace(&mut self.time, time);
        let (entry, interval) = (session.roster.entry(self.seat.id), (time - before) as f32);
        self.seat = Seat {
            team: entry.team.filter(|_| playfield.mode.has_teams()),
            score: entry.frags.into(),
            interval,
            ..self.seat
        };
        self.hearing.update(session, playfield, &self.sight, time);
        self.sight.update(session, ground, time, interval);
        self.sight.players.iter_mut().for_each(|player| player.weapon = self.hearing.weapons[usize::from(player.id)]);
        if let Some(view) = session.world.forced_view.take() {
            self.prediction.turn(view);
        }
        if let Some(state) = session.world.own_state() {
            self.prediction.correct(state, session.world.acknowledged, &mut self.sight.machinery, playfield);
        }
        self.inventory = inventory(&session.world, &playfield.game, &self.inventory, interval);
        if time.floor() != before.floor() || self.names.is_empty() {
            self.names = session.roster.entries.iter().map(|entry| entry.name.clone()).collect();
        }
    }

    fn frame<'a>(&'a self, world: &World, dt: f32) -> Frame<'a> {
        // An update is as old as the command that it answers.
        let delay = dt + self.prediction.lag();
        Frame {
            shot_delay: delay,
            launch_delay: delay,
            is_intermission: world.is_intermission,
            players: &self.sight.players,
            names: &self.names,
            missiles: &self.sight.missiles,
            pickups: &self.sight.pickups,
            dropped: &self.sight.dropped,
            sounds: &self.hearing.sensed.sounds,
            kills: &self.hearing.sensed.kills,
            ..Frame::empty(self.time, dt, &self.prediction.machinery)
        }
    }

    fn status(&self, world: &World, playfield: &Playfield) -> Status {
        let body = self.prediction.body;
        // A change of weapon takes no time, and comes with the next shot at the latest.
        let asked = self
            .weapon
            .filter(|&weapon| self.inventory.holds(weapon) && self.inventory.shots(&playfield.game, weapon) > 0);
        let weapon = asked.or(weapons_in(world.stats[WEAPON], &playfield.game).next()).unwrap_or(0);

        Status {
            team: self.seat.team,
            reload: (self.ready_with(weapon) - self.time).max(0.0) as f32,
            hurt: self.hearing.sensed.hurt,
            damage_dealt: self.hearing.sensed.damage_dealt,
            bumped: bumped(self.seat.id, &body, &self.sight.players, &playfield.game),
            ..Status::new(body, self.inventory, weapon)
        }
    }

    /// When `weapon` can next be fired.
    fn ready_with(&self, weapon: WeaponId) -> f64 {
        let other_shot = self.hearing.last_shot.filter(|&(last, _)| last != weapon);
        other_shot.map_or(self.ready_at, |(_, fired_at)| self.ready_at.max(fired_at + CHANGING))
    }

    fn send(&mut self, command: &Command, milliseconds: u8, session: &Session, playfield: &Playfield) -> UserCommand {
        let (game, world) = (&playfield.game, &session.world);
        let (mut sent, understood) =
            UserCommand::of(command, milliseconds, game.movement.speed, self.prediction.body.is_swimming());
        self.prediction.send(session.channel.sequence, understood, f32::from(milliseconds) / 1000.0, playfield);
        self.weapon =
            command.weapon.filter(|&weapon| self.inventory.holds(weapon) && self.inventory.shots(game, weapon) > 0);
        if world.is_intermission || !self.inventory.is_alive() {
            // Fire means "go on" to a server, which must see the buttons let go in between.
            let attack = (sent.attack || world.is_intermission) && (self.time * 5.0).fract() < 0.5;
            return UserCommand { attack, jump: false, ..sent };
        }
        if let Some(weapon) = self.weapon {
            let is_in_hand = weapons_in(world.stats[WEAPON], game).any(|held| held == weapon);
            sent.impulse = game.weapons[weapon].number.filter(|_| !is_in_hand).unwrap_or(0);
            let refire = f64::from(game.weapons[weapon].refire);
            self.ready_at = self.ready_with(weapon);
            self.held_until = if sent.attack && refire > CHANGING { self.time + TAP } else { self.held_until };
            sent.attack |= self.time < self.held_until;
            if sent.attack && self.time >= self.ready_at {
                self.ready_at = self.time + refire;
                self.hearing.last_shot = Some((weapon, self.time));
            }
        }
        sent
    }

    /// Asks for its team, and then for the match to start.
    fn take_seat(&mut self, session: &mut Session, playfield: &Playfield, wanted: &mut Option<Team>) {
        *wanted = wanted.filter(|_| playfield.mode.has_teams());
        let is_seated = *wanted == self.seat.team && wanted.is_some() == playfield.mode.has_teams();
        self.seat.refusals *= u32::from(!is_seated);
        let request = match wanted {
            _ if self.time < self.next_request => return,
            Some(team) if !is_seated => format!("setinfo team {}", team.name()),
            _ if is_seated && text::value(&session.settings, "status") == "Standby" => "ready".to_owned(),
            _ => return,
        };
        if self.try_command(session, request) {
            self.next_request = self.time + REQUEST_INTERVAL;
            self.seat.refusals += u32::from(!is_seated);
            // A team cannot be changed once a match is on.
            *wanted = if self.seat.refusals > 3 { self.seat.team.or(*wanted) } else { *wanted };
        }
    }

    /// False if flood protection would swallow it.
    fn try_command(&mut self, session: &mut Session, command: String) -> bool {
        let is_clear = session.channel.is_acknowledged() && self.throttle.admits(self.time);
        if is_clear {
            session.channel.command(command);
        }
        is_clear
    }
}

fn weapons_in(bits: i32, game: &Game) -> impl Iterator<Item = WeaponId> {
    let numbers = (1..).zip(WEAPONS).filter(move |&(_, bit)| bits >> bit & 1 != 0);
    numbers.filter_map(|(number, _)| weapon_numbered(game, number))
}

/// `before` is what it was `seconds` ago, by which power-ups are timed.
fn inventory(world: &World, game: &Game, before: &Inventory, seconds: f32) -> Inventory {
    let (stats, has) = (&world.stats, |bit: u8| world.stats[ITEMS] >> bit & 1 != 0);
    let is_dead = world.own_state().is_none_or(|state| state.is_dead);
    let mut inventory = Inventory {
        health: if is_dead { 0 } else { stats[HEALTH].clamp(0, 10_000) },
        armour: stats[ARMOUR].clamp(0, 10_000),
        armour_share: ARMOURS.into_iter().find(|&(bit, _)| has(bit)).map(|(_, share)| share),
        weapons: weapons_in(stats[ITEMS], game).fold(0, |bits, weapon| bits | 1 << weapon),
        ..Inventory::default()
    };
    inventory.ammo.iter_mut().zip(&stats[AMMO]).for_each(|(held, &rounds)| *held = rounds.clamp(0, 10_000));
    for (_, powerup) in POWERUPS.into_iter().filter(|&(bit, _)| has(bit)) {
        let left = if before.has(powerup) { before.powerups[powerup as usize] - seconds } else { POWERUP_SECONDS };
        inventory.powerups[powerup as usize] = left.max(0.1);
    }
    inventory
}
