//! The host of one bot on a server: it makes a frame of each snapshot, and usercmds of what the bot decides.

use fragmind::Venue;
use fragmind::native::{BotSpec, Command, Frame, Inventory, Status, Team};

use fragmind_game::{Gives, Playfield, WeaponId};

use super::hearing::Hearing;
use super::prediction::{self, POWERUPS, Prediction};
use super::session::{Session, Snapshot};
use super::sight::{self, Sight};
use super::terms::Terms;
use super::wire::delta::{PlayerState, field};
use super::{Ground, roster};
use crate::client::Seat;
use crate::hosting::{FLOOD_INTERVAL, Throttle, Turn, bumped, weapon_numbered};
use crate::text;

/// Milliseconds. After lost snapshots the bot catches up in steps no longer than this, and no more than so many.
const LONGEST_STEP: i32 = 55;
const MOST_STEPS: i32 = 8;
/// A leap of the clock beyond this many milliseconds makes the bot start afresh.
const LONGEST_GAP: i32 = 2000;
/// Usercmds in each message, which makes up for a few lost ones.
const REDUNDANCY: usize = 8;
/// Milliseconds. A server allows a change of team in five seconds.
const TEAM_INTERVAL: i32 = 6000;

const INTERMISSION: i32 = 5;
const JUST_RESPAWNED: i32 = 512;
const LOWERING: i32 = 2;

/// Into `stats`. This server's order is not the later one of its upstream.
const HEALTH: usize = 0;
const HOLDABLE: usize = 1;
const WEAPONS: usize = 3;
const ARMOUR: usize = 4;
/// Into `persistant`.
const SCORE: usize = 0;

pub(crate) struct Avatar {
    seat: Seat,
    sight: Sight,
    hearing: Hearing,
    prediction: Prediction,
    names: Vec<String>,
    /// Of the last snapshot.
    time: i32,
    doubted_time: Option<i32>,
    restart_flag: Option<u8>,
    seated: Option<BotSpec>,
    /// Milliseconds in one of the server's frames, and seconds that a command takes to be seen by it, as measured.
    frame_length: i32,
    lag: f32,
    /// The weapon last asked for.
    weapon: Option<WeaponId>,
    throttle: Throttle,
    next_team_change: i32,
    /// The team that the bot asked for and got.
    seated_on: Option<Team>,
}

impl Avatar {
    pub fn new(session: &Session, venue: &Venue) -> Self {
        let time = session.snapshot().time;
        Self {
            seat: Seat { id: session.client(), ..Seat::default() },
            sight: Sight::new(venue, time),
            hearing: Hearing::default(),
            prediction: Prediction::new(session.client()),
            names: Vec::new(),
            time,
            doubted_time: None,
            restart_flag: None,
            frame_length: 50,
            lag: 0.0,
            weapon: None,
            throttle: Throttle { opens_at: f64::from(time) / 1000.0 + FLOOD_INTERVAL },
            seated: None,
            next_team_change: time,
            seated_on: None,
        }
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Leaves the bot's answer to the newest snapshot in the session.
    pub fn answer(&mut self, session: &mut Session, turn: &mut Turn<'_, Terms>) {
        let ground = turn.ground;
        let (playfield, id) = (&*ground.playfield, self.seat.id);
        let follows = |earlier: i32| (0..LONGEST_GAP).contains(&(session.snapshot().time - earlier));
        let doubted = self.doubted_time.take();
        if !follows(self.time) {
            // A command stamped with a damaged time would shut out all the later ones, so a leap has to be confirmed.
            if !doubted.is_some_and(follows) {
                self.doubted_time = Some(session.snapshot().time);
                return;
            }
            *self = Self::new(session, &turn.ground.venue);
        }
        let restart_flag = Some(session.snapshot().flags & Snapshot::RESTART);
        if std::mem::replace(&mut self.restart_flag, restart_flag) != restart_flag {
            self.seated = None;
        }
        turn.seat(id, &mut self.seated);
        self.take_in(session, turn.ground);
        for line in std::mem::take(&mut session.team_chat) {
            if let Some((speaker, words)) =
                roster::team_speaker(session, &line).filter(|&(speaker, _)| !roster::is_bot(session, speaker))
            {
                turn.bots.hear_from(speaker, &words);
            }
        }

        let (state, time) = (session.snapshot().player, self.time);
        let end = ground.terms.fixed_step.map_or(time, |step| time - time % step);
        let start = self.prediction.time.clamp(end - MOST_STEPS * LONGEST_STEP, end);
        let steps = (end - start + LONGEST_STEP - 1) / LONGEST_STEP;
        for step in (0..steps).rev() {
            let stamp = end - (end - start) * step / steps;
            let stamp = stamp - stamp % ground.terms.fixed_step.unwrap_or(1);
            let dt = stamp.saturating_sub(self.prediction.time).clamp(1, 2 * LONGEST_STEP) as f32 / 1000.0;
            let (frame, status) = (self.frame(&state, dt, ground), self.status(&state, playfield));
            let Some((command, speech)) = turn.think(self.seat, &frame, &status) else { break };
            let command = self.adapt(command, &state);
            self.weapon = command.weapon;
            self.prediction.send(&command, stamp, playfield);
            self.hearing.sensed.clear();
            if let Some(speech) = speech.filter(|speech| self.try_command(session, speech.command())) {
                turn.has_said(id, &speech);
            }
        }
        if self.prediction.pending().len() > 0 {
            session.moves.clear();
            session.moves.extend(self.prediction.pending().rev().take(REDUNDANCY).rev());
        }
    }

    fn take_in(&mut self, session: &Session, ground: &Ground) {
        let playfield = &*ground.playfield;
        let Snapshot { time, player: ref state, .. } = *session.snapshot();
        let gap = time - std::mem::replace(&mut self.time, time);
        // Lost datagrams only ever make these seem longer.
        self.frame_length = if gap > 0 { gap.min(self.frame_length + 1) } else { self.frame_length };
        let lag = (time.saturating_sub(field!(state, PLAYER_FIELDS, "commandTime")) as f32 - self.frame_length as f32)
            .clamp(0.0, 1000.0)
            / 1000.0;
        self.lag += (lag - self.lag) * if lag < self.lag { 0.3 } else { 0.05 };

        let team = roster::team_number(session, self.seat.id);
        self.seat = Seat {
            id: self.seat.id,
            team: roster::team_numbered(team),
            is_spectating: team == roster::SPECTATORS,
            has_flag: sight::FLAG_POWERUPS.iter().any(|&flag| state.powerups[flag] != 0),
            score: state.persistant[SCORE],
            refusals: self.seat.refusals,
            gravity: Some(field!(state, PLAYER_FIELDS, "gravity") as f32)
                .filter(|&gravity| gravity >= 1.0 && prediction::is_in_play(state)),
            interval: gap as f32 / 1000.0,
        };
        self.sight.update(session, ground, self.seat.interval);
        self.hearing.update(session, playfield, self.weapon_in(state, playfield));
        self.prediction.correct(session.snapshot(), &mut self.sight.machinery, playfield);
        if !self.hearing.sensed.kills.is_empty() || time / 1000 != (time - gap) / 1000 || self.names.is_empty() {
            self.names = roster::player_names(session).map(text::readable).collect();
        }
    }

    fn frame<'a>(&'a self, state: &PlayerState, dt: f32, ground: &Ground) -> Frame<'a> {
        Frame {
            // Without rewinding, a server tests a shot against where its target was one frame before it arrives.
            shot_delay: if ground.terms.rewinds_shots { 0.0 } else { self.lag - self.frame_length as f32 / 1000.0 },
            launch_delay: self.lag,
            is_intermission: field!(state, PLAYER_FIELDS, "pm_type") == INTERMISSION,
            players: &self.sight.players,
            names: &self.names,
            missiles: &self.sight.missiles,
            pickups: &self.sight.pickups,
            dropped: &self.sight.dropped,
            objectives: &self.sight.flags,
            sounds: &self.hearing.sensed.sounds,
            kills: &self.hearing.sensed.kills,
            ..Frame::empty(f64::from(self.time) / 1000.0, dt, &self.prediction.machinery)
        }
    }

    fn weapon_in(&self, state: &PlayerState, playfield: &Playfield) -> WeaponId {
        let coming = self.weapon.filter(|_| field!(state, PLAYER_FIELDS, "weaponstate") == LOWERING);
        coming.or(weapon_numbered(&playfield.game, field!(state, PLAYER_FIELDS, "weapon"))).unwrap_or(0)
    }

    fn status(&self, state: &PlayerState, playfield: &Playfield) -> Status {
        let body = self.prediction.body;
        Status {
            team: self.seat.team,
            has_flag: self.seat.has_flag,
            reload: field!(state, PLAYER_FIELDS, "weaponTime").max(0) as f32 / 1000.0,
            hurt: self.hearing.sensed.hurt,
            damage_dealt: self.hearing.sensed.damage_dealt,
            bumped: bumped(self.seat.id, &body, &self.sight.players, &playfield.game),
            ..Status::new(body, inventory(state, self.time, playfield), self.weapon_in(state, playfield))
        }
    }

    /// Fire also means "go on" to a server, which must see it let go in between.
    fn adapt(&self, command: Command, state: &PlayerState) -> Command {
        let attack = match field!(state, PLAYER_FIELDS, "pm_type") {
            INTERMISSION => self.time / 500 % 2 == 0,
            _ => {
                command.attack
                    && !self.seat.is_spectating
                    && field!(state, PLAYER_FIELDS, "pm_flags") & JUST_RESPAWNED == 0
            }
        };
        Command { attack, ..command }
    }

    /// Asks for `wanted` until the bot is on it, and returns the team that it should keep asking for.
    pub fn take_seat(&mut self, session: &mut Session, ground: &Ground, wanted: Option<Team>) -> Option<Team> {
        // Whoever an administrator moves stays moved.
        let was_moved = wanted.is_some() && wanted == self.seated_on && self.seat.team.is_some();
        let wanted = if was_moved { self.seat.team } else { wanted }.filter(|_| ground.playfield.mode.has_teams());
        if wanted == self.seat.team && !self.seat.is_spectating {
            (self.seated_on, self.seat.refusals) = (wanted, 0);
        }
        let request = match wanted {
            Some(team) if self.seat.team != wanted => Some(team.name()),
            // In a duel the server calls the spectators up in turn.
            None if self.seat.is_spectating
                && !ground.playfield.mode.has_teams()
                && ground.terms.game_type != roster::DUEL =>
            {
                Some("free")
            }
            _ => None,
        };
        if let Some(team) = request.filter(|_| self.time >= self.next_team_change)
            && self.try_command(session, format!("team {team}"))
        {
            self.next_team_change = self.time.saturating_add(TEAM_INTERVAL);
            self.seat.refusals += 1;
            // It may have better luck with the other one.
            return wanted.filter(|_| !self.seat.refusals.is_multiple_of(3));
        }
        wanted
    }

    /// False if flood protection would swallow it.
    fn try_command(&mut self, session: &mut Session, command: String) -> bool {
        let is_clear = session.is_acknowledged() && self.throttle.admits(f64::from(self.time) / 1000.0);
        if is_clear {
            session.command(command);
        }
        is_clear
    }
}

/// Empty for a spectator, whose state may be someone else's.
fn inventory(state: &PlayerState, time: i32, playfield: &Playfield) -> Inventory {
    let (game, mut inventory) = (&playfield.game, Inventory::default());
    if !prediction::is_in_play(state) {
        return inventory;
    }
    (inventory.health, inventory.armour) = (state.stats[HEALTH], state.stats[ARMOUR].max(0));
    for (id, weapon) in game.weapons.iter().enumerate() {
        let Some(number) = weapon.number.map(usize::from).filter(|&number| number < state.ammo.len()) else { continue };
        inventory.weapons |= (state.stats[WEAPONS] as u32 >> number & 1) << id;
        if let Some(ammo) = weapon.ammo {
            inventory.ammo[ammo] = if state.ammo[number] < 0 { game.ammo[ammo].limit } else { state.ammo[number] };
        }
    }
    for (powerup, until) in POWERUPS.into_iter().zip(&state.powerups[1..]) {
        inventory.powerups[powerup as usize] = until.saturating_sub(time).max(0) as f32 / 1000.0;
    }
    if let Some(Gives::Holdable(held)) =
        sight::item_numbered(game, state.stats[HOLDABLE]).map(|item| game.items[item].gives)
    {
        inventory.holdable = Some(held);
    }
    inventory
}
