//! The arena, as a map's script sees it.

use fragmind::Bots;
use fragmind::native::{Actor, Casting, Console, Kill, Machinery, Recruit, Report, Signal, Stage, Team};
use fragmind_world::{Effect, PlayerId};

use crate::{Arena, Event, RoundState};

/// The bots that are not playing.
#[derive(Debug, Default)]
pub(crate) struct Wings {
    /// Spectators, whom a generator or the quota may take.
    pub bench: Vec<PlayerId>,
    /// Scripted bots that have left. One comes back for the next of its kind, so that waves do not use up the slots.
    gone: Vec<(PlayerId, Recruit)>,
}

pub(crate) struct Theatre<'a> {
    pub arena: &'a mut Arena,
    pub console: &'a mut Console,
    pub wings: &'a mut Wings,
    /// The bots that the population manager keeps.
    pub quota: &'a mut Vec<PlayerId>,

    pub warnings: &'a mut Vec<String>,
}

impl Stage for Theatre<'_> {
    type Bots = Bots;
    fn time(&self) -> f64 {
        self.arena.state.time
    }

    fn round(&self) -> (u32, bool) {
        let round = &self.arena.state.round;
        (
            round.restarts,
            matches!(round.state, RoundState::Preround | RoundState::Running) && !self.arena.state.is_intermission(),
        )
    }

    fn actors(&self) -> impl Iterator<Item = Actor> {
        let state = &self.arena.state;
        let present =
            state.ids().zip(state.players.iter().zip(&state.bodies)).filter(|(_, (player, _))| !player.has_left);
        present.map(|(id, (player, body))| Actor {
            id,
            team: player.team,
            class: player.class,
            origin: body.origin,
            is_alive: body.solid,
            is_hurt: player.felt.hurt.is_some(),
            is_firing: player.command.attack,
            ..Actor::default()
        })
    }

    fn kills(&self) -> &[Kill] {
        &self.arena.state.kills
    }

    fn next_signal(&mut self) -> Option<Signal> {
        let signals = &mut self.arena.state.signals;
        (!signals.is_empty()).then(|| signals.remove(0))
    }

    fn bots(&mut self) -> &mut Bots {
        &mut self.arena.bots
    }

    fn machinery(&mut self) -> &mut Machinery {
        &mut self.arena.state.machinery
    }

    fn cast(&mut self, casting: Casting) -> Option<PlayerId> {
        let arena = &mut *self.arena;
        let present = arena.state.players.iter().filter(|player| !player.has_left).count() + self.wings.bench.len();
        let spec = casting.spec(self.console.spec(present));
        let recruit = Recruit { team: arena.state.choose_team(casting.team), name: casting.name, ..spec.into() };
        let id = match self.wings.bench.pop_if(|_| recruit.name.is_none()) {
            Some(id) => id,
            None if self.console.most_players().is_some_and(|most| present >= most)
                || present >= Arena::MOST_PLAYERS =>
            {
                return None;
            }
            None => {
                let is_alike = |(_, old): &(PlayerId, Recruit)| {
                    old.team == recruit.team && old.spec == spec && old.name == recruit.name
                };
                let id = self.wings.gone.iter().position(is_alike).map(|at| self.wings.gone.remove(at).0);
                let id = id.or_else(|| arena.add_slot(recruit.clone()))?;
                arena.state.note(Event::Join(id));
                id
            }
        };
        self.quota.retain(|&own| own != id);
        arena.recast(id, recruit.clone());
        let player = &mut arena.state.players[usize::from(id)];
        (player.class, player.home, player.stays_dead, player.keeps_buildings) =
            (casting.class, casting.spawn, !casting.respawns, casting.keeps_buildings);
        player.wished_name = recruit.name;
        if casting.spectates {
            self.bench(id)
        } else {
            arena.state.respawn(id)
        }
        Some(id)
    }

    fn bench(&mut self, id: PlayerId) {
        self.arena.state.spectate(id);
        self.wings.bench.push(id);
    }

    fn dismiss(&mut self, id: PlayerId) {
        let player = &self.arena.state.players[usize::from(id)];
        let recruit = |spec: fragmind::native::BotSpec| {
            (id, Recruit { team: player.team, name: player.wished_name.clone(), ..spec.into() })
        };
        self.wings.gone.extend(self.arena.specs[usize::from(id)].map(recruit));
        self.quota.retain(|&own| own != id);
        self.arena.remove_bot(id);
    }

    fn affect(&mut self, id: PlayerId, effect: &Effect) {
        self.arena.state.affect(id, effect);
    }

    fn operate(&mut self, site: usize, input: &str, value: f32) {
        let state = &mut self.arena.state;
        if let Some(works) = state.buildings.iter_mut().find(|works| works.site == Some(site)) {
            match input {
                "enable" | "disable" => works.is_enabled = input == "enable",
                "sethealth" => works.shown.health = value as i32,
                "addhealth" => works.shown.health += value as i32,
                "removehealth" => works.shown.health -= value as i32,
                "kill" => works.shown.health = 0,
                _ => {}
            }
            state.demolish(None, |works| works.shown.health <= 0);
        } else {
            state.with_mode(|mode, context| mode.on_script_input(context, site, input, value));
        }
    }

    fn end_round(&mut self, winner: Option<Team>) {
        self.arena.state.end_round(winner);
    }

    fn report(&mut self, report: Report) {
        match report {
            Report::Output { device, output } => self.arena.state.note(Event::Output { device, output }),
            Report::Arrival { bot, site } => self.arena.state.note(Event::Arrival(bot, site)),
            Report::Warning(warning) => self.warnings.push(warning),
            _ => {}
        }
    }
}
