//! Lets a map's script see and change the arena.

use fragmind::Bots;
use fragmind::native::{
    Actor, Casting, Console, Kill, Machinery, Recruit, Report, Signal, Stage, Team,
};
use fragmind_world::{Effect, PlayerId};

use crate::arena::Arena;
use crate::simulation::{Event, RoundState};
use crate::spare_slots::SpareSlots;

/// All that a map's script works on, borrowed for one run of the script.
pub(crate) struct ScriptAdapter<'a> {
    pub arena: &'a mut Arena,
    pub console: &'a mut Console,
    pub spare_slots: &'a mut SpareSlots,
    /// The population manager keeps these bots. One that the script takes over leaves the list.
    pub managed_bots: &'a mut Vec<PlayerId>,
    /// The script's complaints about itself are collected here, for the console.
    pub warnings: &'a mut Vec<String>,
}

impl ScriptAdapter<'_> {
    /// Counts those who are in the game, with the spectators.
    fn player_count(&self) -> usize {
        let playing = self
            .arena
            .state
            .players
            .iter()
            .filter(|player| !player.has_left)
            .count();
        playing + self.spare_slots.spectators.len()
    }

    /// Finds a slot for a new bot: a spectator's, a vacated one, or a new one. Returns `None` at
    /// the player limit.
    fn take_slot(&mut self, recruit: &Recruit, player_count: usize) -> Option<PlayerId> {
        // A spectator keeps its name, so it cannot stand in for a bot that must have another.
        if recruit.name.is_none() && !self.spare_slots.spectators.is_empty() {
            return self.spare_slots.spectators.pop();
        }
        let is_at_console_limit = self
            .console
            .most_players()
            .is_some_and(|limit| player_count >= limit);
        if is_at_console_limit || player_count >= Arena::MAX_PLAYERS {
            return None;
        }
        let id = match self.spare_slots.take_vacated(recruit) {
            Some(id) => id,
            None => self.arena.add_slot(recruit.clone())?,
        };
        self.arena.state.log(Event::Join(id));
        Some(id)
    }
}

impl Stage for ScriptAdapter<'_> {
    type Bots = Bots;

    fn time(&self) -> f64 {
        self.arena.state.time
    }

    fn round(&self) -> (u32, bool) {
        let state = &self.arena.state;
        let has_begun = matches!(
            state.round_state(),
            RoundState::Preround | RoundState::Running
        );
        let is_in_play = has_begun && !state.is_intermission();
        (state.round.level_resets, is_in_play)
    }

    fn actors(&self) -> impl Iterator<Item = Actor> {
        let state = &self.arena.state;
        state
            .player_ids()
            .filter(|&id| !state.player(id).has_left)
            .map(|id| {
                let player = state.player(id);
                Actor {
                    id,
                    team: player.team,
                    class: player.class,
                    origin: state.body(id).origin,
                    is_alive: state.is_alive(id),
                    is_hurt: player.feedback.hurt.is_some(),
                    is_firing: player.command.attack,
                    ..Actor::default()
                }
            })
    }

    fn kills(&self) -> &[Kill] {
        &self.arena.state.kills
    }

    fn next_signal(&mut self) -> Option<Signal> {
        let signals = &mut self.arena.state.signals;
        if signals.is_empty() {
            None
        } else {
            Some(signals.remove(0))
        }
    }

    fn bots(&mut self) -> &mut Bots {
        &mut self.arena.bots
    }

    fn machinery(&mut self) -> &mut Machinery {
        &mut self.arena.state.machinery
    }

    fn cast(&mut self, request: Casting) -> Option<PlayerId> {
        let player_count = self.player_count();
        let spec = request.spec(self.console.spec(player_count));
        let team = self
            .arena
            .state
            .choose_team(request.team)
            .filter(|_| !request.is_unassigned);
        let recruit = Recruit {
            team,
            name: request.name,
            ..spec.into()
        };
        let id = self.take_slot(&recruit, player_count)?;
        self.managed_bots.retain(|&bot| bot != id);
        self.arena.reuse_slot(id, recruit.clone());

        let player = self.arena.state.player_mut(id);
        player.team = team;
        player.class = request.class;
        player.script.spawn = request.spawn;
        player.script.stays_dead = !request.respawns;
        player.script.keeps_buildings = request.keeps_buildings;
        player.script.requested_name = recruit.name;
        if request.spectates {
            self.bench(id);
        } else {
            self.arena.state.respawn(id);
        }
        Some(id)
    }

    fn bench(&mut self, id: PlayerId) {
        self.arena.state.spectate(id);
        self.spare_slots.spectators.push(id);
    }

    fn dismiss(&mut self, id: PlayerId) {
        if let Some(spec) = self.arena.specs[usize::from(id)] {
            let player = self.arena.state.player(id);
            let name = player.script.requested_name.clone();
            self.spare_slots.add_vacated(
                id,
                Recruit {
                    team: player.team,
                    name,
                    ..spec.into()
                },
            );
        }
        self.managed_bots.retain(|&bot| bot != id);
        self.arena.remove_bot(id);
    }

    fn affect(&mut self, id: PlayerId, effect: &Effect) {
        self.arena.state.apply_script_effect(id, effect);
    }

    fn operate(&mut self, site: usize, input: &str, value: f32) {
        let state = &mut self.arena.state;
        match state.building_at_site(site) {
            Some(building) => state.send_building_input(building, input, value),
            None => {
                state.with_mode(|mode, context| mode.on_script_input(context, site, input, value))
            }
        }
    }

    fn end_round(&mut self, winner: Option<Team>) {
        self.arena.state.end_round(winner);
    }

    fn report(&mut self, report: Report) {
        match report {
            Report::Output {
                logic_entity,
                output,
            } => self.arena.state.log(Event::Output {
                logic_entity,
                output,
            }),
            Report::Arrival { bot, site } => self.arena.state.log(Event::Arrival(bot, site)),
            Report::Warning(warning) => self.warnings.push(warning),
            // The enum is non-exhaustive, and a host may ignore any report.
            _ => {}
        }
    }
}
