//! The console, the population manager and the map's script, applied to the arena.

use fragmind::native::{Adjustment, Census, Console, Other, OwnBot, Reply, Scenario};
use fragmind_world::PlayerId;

use crate::arena::Arena;
use crate::script_adapter::ScriptAdapter;
use crate::spare_slots::SpareSlots;

pub struct Management {
    pub console: Console,
    script: Scenario,
    spare_slots: SpareSlots,
    census: Census,
    /// The population manager's bots, oldest first.
    bots: Vec<PlayerId>,
    people: Vec<PlayerId>,
}

impl Management {
    pub fn new(mut console: Console, arena: &Arena, seed: u64) -> Self {
        console.enter_map(&arena.state.playfield().level.name);
        Self {
            console,
            script: Scenario::new(&arena.bots, seed),
            spare_slots: SpareSlots::default(),
            census: Census::default(),
            bots: Vec::new(),
            people: Vec::new(),
        }
    }

    /// Adds a person, for whom the population manager makes room.
    pub fn admit(&mut self, arena: &mut Arena, name: &str) -> PlayerId {
        self.console.keep_a_bot_for(self.people.len() + 1);
        self.console.hurry();
        let person = arena.state.join(name, None, None);
        self.people.push(person);
        person
    }

    /// Removes a person, whose place the population manager may fill.
    pub fn see_off(&mut self, arena: &mut Arena, person: PlayerId) {
        self.console.hurry();
        self.people.retain(|&other| other != person);
        arena.state.leave(person);
    }

    /// Runs before each tick. Replies that the arena cannot deal with go to `on_reply`.
    pub fn run(&mut self, arena: &mut Arena, mut on_reply: impl FnMut(Reply)) {
        let time = arena.state.time();
        while let Some(reply) =
            self.console.step(time, self.bots.iter().map(|&id| arena.state.name(id)), Some(&mut arena.bots))
        {
            match reply {
                Reply::NewLineup => {}
                Reply::Kick(index) => arena.remove_bot(self.bots.remove(index)),
                Reply::KickAll => {
                    for id in self.bots.drain(..) {
                        arena.remove_bot(id);
                    }
                }
                Reply::Status => on_reply(Reply::Text(self.status(arena))),
                Reply::Fire { target, input, value, delay } => {
                    let result = self.script.fire(&target, &input, &value, time + delay);
                    if let Err(problem) = result {
                        on_reply(Reply::Problem(problem.to_string()));
                    }
                }
                Reply::Spectate(name) => match self.playing_bot_named(arena, &name) {
                    Some(id) => {
                        arena.state.spectate(id);
                        self.spare_slots.spectators.push(id);
                    }
                    None => on_reply(Reply::Problem("there is no such bot; `status` lists them".to_owned())),
                },
                reply => on_reply(reply),
            }
        }
        // A bot that has been kicked is no longer a spectator.
        self.spare_slots.spectators.retain(|&id| arena.bots.decision(id).is_some());

        let mut warnings = Vec::new();
        self.script.run(&mut ScriptAdapter {
            arena,
            console: &mut self.console,
            spare_slots: &mut self.spare_slots,
            managed_bots: &mut self.bots,
            warnings: &mut warnings,
        });
        for warning in warnings {
            on_reply(Reply::Problem(warning));
        }
        self.keep_population(arena, time);
    }

    fn playing_bot_named(&self, arena: &Arena, name: &str) -> Option<PlayerId> {
        self.all_bots()
            .find(|&id| arena.state.name(id).eq_ignore_ascii_case(name) && !self.spare_slots.spectators.contains(&id))
    }

    /// Lists the population manager's bots, and then those of the map's script.
    fn all_bots(&self) -> impl Iterator<Item = PlayerId> {
        self.bots.iter().copied().chain(self.script.bots())
    }

    fn take_census(&mut self, arena: &Arena) {
        let state = &arena.state;
        self.census.others.clear();
        for id in self.script.bots().chain(self.people.iter().copied()) {
            self.census.others.push(Other { id, team: state.player(id).team, is_spectating: false });
        }
        self.census.bots.clear();
        for &id in &self.bots {
            let team = state.player(id).team;
            self.census.bots.push(OwnBot { team, is_playing: true, has_flag: state.is_carrier(id) });
        }
        self.census.scores.clear();
        self.census.scores.extend(state.team_scores());
    }

    fn keep_population(&mut self, arena: &mut Arena, time: f64) {
        self.take_census(arena);
        arena.allows_chat = self.console.allows_chat();
        for adjustment in self.console.review(&self.census, time) {
            match adjustment {
                Adjustment::Add => {
                    let recruit = self.console.recruit(self.bots.len());
                    let id = match self.spare_slots.take_spectator_except(&self.bots) {
                        Some(id) => {
                            arena.reuse_slot(id, recruit);
                            arena.state.respawn(id);
                            id
                        }
                        None => arena.add_recruit(recruit, None),
                    };
                    self.bots.push(id);
                }
                Adjustment::Remove(index) => arena.remove_bot(self.bots.remove(index)),
                // A player's statistics belong to one team, so the bot makes way for another.
                Adjustment::Move(index, team) => {
                    let id = self.bots[index];
                    let spec = arena.specs[usize::from(id)].unwrap_or_else(|| self.console.spec(index));
                    arena.remove_bot(id);
                    self.bots[index] = arena.add_bot(spec, Some(team), None);
                }
            }
        }
    }

    fn status(&self, arena: &Arena) -> String {
        let mut text = format!("bots: {}", self.all_bots().count());
        for id in self.all_bots() {
            let name = arena.state.name(id);
            let score = arena.state.player(id).tally.score;
            let behaviour = arena.behaviour(id).unwrap_or_default();
            text += &format!("\n{name:<12} score {score:>3}  {behaviour}");
        }
        text
    }
}
