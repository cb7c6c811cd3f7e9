//! The console, the population manager and the map's script, applied to the arena.

use fragmind::Bots;
use fragmind::native::{Census, Console, Host, Other, OwnBot, Reply, Scenario, Team};
use fragmind_world::PlayerId;

use crate::arena::Arena;
use crate::script_adapter::ScriptAdapter;
use crate::spare_slots::SpareSlots;

pub struct Management {
    pub console: Console,
    script: Scenario,
    spare_slots: SpareSlots,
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
            bots: Vec::new(),
            people: Vec::new(),
        }
    }

    /// Adds a person, for whom the population manager makes room.
    pub fn add_person(&mut self, arena: &mut Arena, name: &str) -> PlayerId {
        self.console.keep_a_bot_for(self.people.len() + 1);
        self.console.hurry();
        let person = arena.state.join(name, None, None);
        self.people.push(person);
        person
    }

    /// Removes a person, whose place the population manager may fill.
    pub fn remove_person(&mut self, arena: &mut Arena, person: PlayerId) {
        self.console.hurry();
        self.people.retain(|&other| other != person);
        arena.state.leave(person);
    }

    /// Runs before each tick. Replies that the arena cannot deal with go to `on_reply`.
    pub fn run(&mut self, arena: &mut Arena, on_reply: impl FnMut(Reply)) {
        let time = arena.state.time();
        if self.console.has_command_due(time) {
            let names = self.script.bots().map(|id| arena.state.name(id).to_owned());
            self.console.script_bot_names = names.collect();
        }
        let mut host = ArenaHost {
            management: self,
            arena,
            on_reply,
        };
        host.run_console(time);
        host.run_script();
        host.apply_chat_settings();
        host.keep_population(time);
    }

    /// Lists the population manager's bots, and then those of the map's script.
    fn all_bots(&self) -> impl Iterator<Item = PlayerId> {
        self.bots.iter().copied().chain(self.script.bots())
    }
}

/// The arena as the console sees it, borrowed for one tick.
struct ArenaHost<'a, F> {
    management: &'a mut Management,
    arena: &'a mut Arena,
    on_reply: F,
}

impl<F: FnMut(Reply)> ArenaHost<'_, F> {
    fn run_script(&mut self) {
        let Management {
            console,
            script,
            spare_slots,
            bots,
            ..
        } = self.management;
        // A bot that has been kicked is no longer a spectator.
        spare_slots
            .spectators
            .retain(|&id| self.arena.bots.decision(id).is_some());
        let mut warnings = Vec::new();
        script.run(&mut ScriptAdapter {
            arena: self.arena,
            console,
            spare_slots,
            managed_bots: bots,
            warnings: &mut warnings,
        });
        for warning in warnings {
            (self.on_reply)(Reply::Problem(warning));
        }
    }

    fn apply_chat_settings(&mut self) {
        let Management { console, bots, .. } = &*self.management;
        let Arena {
            state, muted_bots, ..
        } = self.arena;
        muted_bots.clear();
        muted_bots.extend(
            bots.iter()
                .filter(|&&id| !console.allows_chat_by(state.name(id))),
        );
        self.arena.allows_chat = console.allows_chat();
    }

    fn move_to_spectators(&mut self, name: &str) {
        let spectators = &self.management.spare_slots.spectators;
        let is_meant = |id: &PlayerId| {
            self.arena.state.name(*id).eq_ignore_ascii_case(name) && !spectators.contains(id)
        };
        let Some(id) = self.management.all_bots().find(is_meant) else {
            (self.on_reply)(Reply::Problem(
                "there is no such bot; `status` lists them".to_owned(),
            ));
            return;
        };
        self.arena.state.spectate(id);
        self.management.spare_slots.spectators.push(id);
    }

    fn status(&self) -> String {
        let mut text = format!("bots: {}", self.management.all_bots().count());
        for id in self.management.all_bots() {
            let name = self.arena.state.name(id);
            let score = self.arena.state.player(id).stats.score;
            let behaviour = self.arena.behaviour(id).unwrap_or_default();
            text += &format!("\n{name:<12} score {score:>3}  {behaviour}");
        }
        text
    }
}

impl<F: FnMut(Reply)> Host for ArenaHost<'_, F> {
    type Bots = Bots;

    fn console_and_bots(&mut self) -> (&mut Console, Option<&mut Bots>) {
        (&mut self.management.console, Some(&mut self.arena.bots))
    }

    fn bot_names(&self) -> Vec<String> {
        self.management
            .bots
            .iter()
            .map(|&id| self.arena.state.name(id).to_owned())
            .collect()
    }

    fn count_players(&self, census: &mut Census) {
        let Management {
            script,
            bots,
            people,
            ..
        } = &*self.management;
        let state = &self.arena.state;
        for id in script.bots().chain(people.iter().copied()) {
            census.others.push(Other {
                id,
                team: state.player(id).team,
                is_spectating: false,
            });
        }
        for &id in bots {
            census.bots.push(OwnBot {
                team: state.player(id).team,
                is_playing: true,
                has_flag: state.is_carrier(id),
            });
        }
        census.scores.extend(state.team_scores());
    }

    fn add_bot(&mut self) {
        let Management {
            console,
            spare_slots,
            bots,
            ..
        } = self.management;
        let names = Vec::from_iter(bots.iter().map(|&id| self.arena.state.name(id)));
        let recruit = console.recruit_beside(bots.len(), &names);
        let id = match spare_slots.take_spectator_except(bots) {
            Some(id) => {
                self.arena.reuse_slot(id, recruit);
                self.arena.state.respawn(id);
                id
            }
            None => self.arena.add_recruit(recruit, None),
        };
        bots.push(id);
    }

    fn remove_bot(&mut self, index: usize) {
        let id = self.management.bots.remove(index);
        self.arena.remove_bot(id);
    }

    /// A player's statistics belong to one team, so the bot makes way for another.
    fn move_bot(&mut self, index: usize, team: Team) {
        let Management { console, bots, .. } = self.management;
        let id = bots[index];
        let spec = self.arena.specs[usize::from(id)].unwrap_or_else(|| console.spec(index));
        self.arena.remove_bot(id);
        bots[index] = self.arena.add_bot(spec, Some(team), None);
    }

    fn handle_reply(&mut self, reply: Reply) {
        match reply {
            // The bots in play keep their brains and skills, so that the scoreboard stays true.
            Reply::NewLineup => {}
            Reply::Status => {
                let status = self.status();
                (self.on_reply)(Reply::Text(status));
            }
            Reply::Fire {
                target,
                input,
                value,
                delay,
            } => {
                let due = self.arena.state.time() + delay;
                if let Err(error) = self.management.script.fire(&target, &input, &value, due) {
                    (self.on_reply)(Reply::Problem(error.to_string()));
                }
            }
            Reply::KickScriptBot(name) => {
                let mut script_bots = self.management.script.bots();
                if let Some(id) = script_bots.find(|&id| self.arena.state.name(id) == name) {
                    self.arena.remove_bot(id);
                }
            }
            Reply::Spectate(name) => self.move_to_spectators(&name),
            reply => (self.on_reply)(reply),
        }
    }
}
