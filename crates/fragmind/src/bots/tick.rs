//! Thinking, and the commands that come of it.

use fragmind_movement::{Outcome, advance};
use fragmind_world::{Collision, Neighbours};

use super::{Bots, Notice};
use crate::engine::{self, Frame, Keys, Kill, Missile, Player, Sound, Status};
use crate::error::within;
use crate::handle::Handle;
use crate::{Command, PlayerId, PlayerState, Result, Vec3};

/// What has been reported since the last tick, and lists that are kept for their memory.
#[derive(Default)]
pub(super) struct Scratch {
    pub sounds: Vec<Sound>,
    pub kills: Vec<Kill>,
    pub missiles: Vec<Missile>,
    pub scores: Vec<i32>,
    /// Emptied when they have changed.
    pub names: Vec<String>,
    players: Vec<Player>,
    statuses: Vec<Status>,
    crowd: Neighbours,
    /// Of the last tick.
    seconds: f32,
}

impl Bots {
    /// Lets every bot decide what to do for the next `seconds`, which may be from 0.0001 to 1. Bots play alike from 20 to
    /// 1,000 ticks a second.
    pub fn think(&mut self, seconds: f32) -> Result<()> {
        self.scratch.seconds = within("the time step", seconds, 1e-4..=1.0)?;
        self.attend_desk();
        let has_teams = self.members.iter().any(|(_, member)| member.status.team.is_some());
        self.furniture.settle(&self.venue, &mut self.engine, has_teams);
        self.describe();
        let Self { scratch, furniture, objectives, machinery, .. } = self;
        let frame = Frame {
            players: &scratch.players,
            names: &scratch.names,
            missiles: &scratch.missiles,
            objectives: objectives.list(&self.members),
            scores: &scratch.scores,
            sounds: &scratch.sounds,
            kills: &scratch.kills,
            ..furniture.describe(Frame::empty(self.time, seconds.min(0.1), machinery))
        };
        self.engine.think(&frame, &scratch.statuses);
        scratch.sounds.clear();
        scratch.kills.clear();
        scratch.missiles.clear();
        (0..self.scratch.statuses.len()).for_each(|slot| self.note_reasons(slot as u16));
        self.take_decisions();
        self.run_machinery(seconds);
        self.time += f64::from(seconds);
        Ok(())
    }

    fn describe(&mut self) {
        let (scratch, game) = (&mut self.scratch, &self.venue.built.game);
        if scratch.names.is_empty() {
            scratch
                .names
                .extend(self.members.slots().map(|member| member.map_or(String::new(), |member| member.name.clone())));
        }
        scratch.players.clear();
        for (id, member) in self.members.iter().filter(|(_, member)| member.status.body.solid) {
            let Status { team, body, weapon, inventory, .. } = member.status;
            scratch.players.push(Player {
                id: id.slot() as u16,
                team,
                origin: body.origin,
                velocity: body.velocity,
                crouched: body.crouched,
                on_ground: !body.is_falling(),
                weapon: Some(weapon),
                is_bot: member.recruit.is_some(),
                wounds: (1.0 - inventory.health as f32 / inventory.full_health(game) as f32).max(0.0),
                ..Player::default()
            });
        }
        scratch.crowd.refill(scratch.players.iter().map(|player| player.origin));
        let absent = Status::new(engine::Body::at(engine::Vec3::ZERO), engine::Inventory::default(), 0);
        scratch.statuses.clear();
        scratch.statuses.resize(scratch.names.len(), absent);
        for (id, member) in self.members.iter_mut() {
            let (status, slot) = (&mut member.status, id.slot());
            let reach =
                status.body.bounds(&game.movement).touched_by(&game.movement.standing).grown(engine::Vec3::splat(2.0));
            let near = scratch
                .crowd
                .within(reach)
                .map(|at| &scratch.players[at])
                .filter(|other| usize::from(other.id) != slot);
            let bumped = near.map(|other| other.origin).find(|&origin| reach.contains(origin));
            scratch.statuses[slot] = Status { bumped, has_flag: self.objectives.is_carrier(id), ..*status };
            (status.hurt, status.damage_dealt) = (None, 0);
        }
    }

    fn take_decisions(&mut self) {
        let (space, profile, mut speeches) = (self.venue.space, &self.venue.built.game.movement, Vec::new());
        for (id, member) in self.members.iter_mut() {
            let Some(decision) = self.engine.decision(id.slot() as u16) else { continue };
            let (engine::Command { view, keys, .. }, status) = (decision.command, &mut member.status);
            let is_level = !status.body.is_swimming() && status.body.ladder.is_none();
            let wanted = decision.velocity.unwrap_or(status.body.velocity);
            let wanted = if is_level { wanted.with_z(0.0) } else { wanted };
            let pace = if status.body.crouched && !status.body.is_falling() { profile.crouch_speed } else { 1.0 };
            (status.body.view, status.body.jump_held) = (view, keys.jumps());
            status.weapon = decision.command.weapon.unwrap_or(status.weapon);
            member.command = Command {
                aim: space.direction_out(view.forward()),
                velocity: space.outward(wanted.clamp_length_max(pace * profile.speed)),
                forward: f32::from(keys.forward) / f32::from(Keys::FULL),
                right: f32::from(keys.right) / f32::from(Keys::FULL),
                jump: keys.jumps(),
                crouch: keys.up < 0 || keys.duck,
                fire: decision.command.attack,
                secondary_fire: decision.command.secondary,
                reload: decision.command.reload,
                operate: decision.command.operate || self.furniture.is_at_door(status.body.bounds(profile), wanted),
                weapon: status.weapon,
            };

            if !decision.speech.is_empty() {
                speeches.push((id, decision.speech.clone(), !decision.speech_context.is_empty()));
            }
        }
        for (id, text, is_voice) in speeches {
            self.engine.watch().into_iter().for_each(|watch| watch.say(id.slot() as u16, &text, is_voice));
            self.notify(Notice::Said(id, text));
        }
    }

    fn run_machinery(&mut self, seconds: f32) {
        let (level, game) = (&self.venue.built.level, &self.venue.built.game);
        for (id, member) in self.members.iter_mut().filter(|(_, member)| member.status.body.solid) {
            let (mut body, outcome) =
                (member.status.body, Outcome { operated: member.command.operate, ..Outcome::default() });
            self.machinery.touch(level, &game.movement, (id.slot() as u16, &mut body), &outcome, |_| {});
            (member.status.body.launches, member.status.body.launcher) = (body.launches, body.launcher);
        }
        self.venue.run_movers(&mut self.machinery, seconds);
    }

    /// What a bot decided in the last [`think`](Self::think).
    pub fn command(&self, bot: PlayerId) -> Result<Command> {
        self.bot_slot(bot).and(self.members.get(bot)).map(|member| member.command)
    }

    /// For a game with no character controller: moves `state` by the bot's command through the last time step, with the
    /// physics that the navigation was proven with. Players pass through each other.
    pub fn move_bot(&self, bot: PlayerId, state: &mut PlayerState) -> Result<()> {
        let (slot, mut body) = (self.bot_slot(bot)?, self.members.get(bot)?.status.body);
        let Some(decision) = self.engine.decision(slot).filter(|_| body.solid && self.scratch.seconds > 0.0) else {
            return Ok(());
        };
        let (level, profile) = (&self.furniture.solid, &self.venue.built.game.movement);
        body.jump_held = false;
        let outcome =
            advance(&mut body, &decision.command, self.scratch.seconds, profile, &self.machinery.scene(level));
        if !level.triggers.is_empty() {
            self.machinery.clone().touch(level, profile, (slot, &mut body), &outcome, |_| {});
        }
        (state.position, state.velocity) = (self.venue.feet(body.origin), self.venue.space.outward(body.velocity));
        (state.on_ground, state.crouched) = (body.ground.is_some(), body.crouched);
        Ok(())
    }

    /// Whether nothing of the level, and no barrier, lies between two places.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> Result<bool> {
        let (from, to) = (self.venue.space.checked("from", from)?, self.venue.space.checked("to", to)?);
        Ok(self.machinery.scene(&self.furniture.solid).line_of_sight(from, to))
    }
}
