//! The console, the population manager and the map's script, applied to the arena.

use fragmind::native::{Adjustment, Census, Console, Other, OwnBot, Reply, Scenario};
use fragmind_world::PlayerId;

use crate::Arena;
use crate::stage::{Theatre, Wings};

pub struct Management {
    pub console: Console,

    scenario: Scenario,
    wings: Wings,
    census: Census,

    /// Those in play, oldest first.
    bots: Vec<PlayerId>,
    people: Vec<PlayerId>,
}

impl Management {
    pub fn new(mut console: Console, arena: &Arena, seed: u64) -> Self {
        console.enter_map(&arena.state.playfield().level.name);
        let (census, wings, bots, people) = Default::default();
        Self { console, scenario: Scenario::new(&arena.bots, seed), wings, census, bots, people }
    }

    /// Lets a person in, for whom the population manager makes room.
    pub fn admit(&mut self, arena: &mut Arena, name: &str) -> PlayerId {
        self.console.keep_a_bot_for(self.people.len() + 1);
        self.console.hurry();
        *self.people.push_mut(arena.state.join(name, None, None))
    }

    pub fn see_off(&mut self, arena: &mut Arena, person: PlayerId) {
        self.console.hurry();
        self.people.retain(|&other| other != person);
        arena.state.leave(person);
    }

    /// Called before each tick. What the arena cannot deal with is left to `tell`.
    pub fn run(&mut self, arena: &mut Arena, mut tell: impl FnMut(Reply)) {
        let time = arena.state.time();
        while let Some(reply) =
            self.console.step(time, self.bots.iter().map(|&id| arena.state.name(id)), Some(&mut arena.bots))
        {
            match reply {
                Reply::NewLineup => {}
                Reply::Kick(at) => arena.remove_bot(self.bots.remove(at)),
                Reply::KickAll => self.bots.drain(..).for_each(|id| arena.remove_bot(id)),

                Reply::Status => tell(Reply::Text(self.status(arena))),
                Reply::Fire { target, input, value, delay } => {
                    self.scenario
                        .fire(&target, &input, &value, time + delay)
                        .unwrap_or_else(|problem| tell(Reply::Problem(problem.to_string())));
                }
                Reply::Spectate(name) => self
                    .spectate(arena, &name)
                    .unwrap_or_else(|| tell(Reply::Problem("there is no such bot; `status` lists them".to_owned()))),
                reply => tell(reply),
            }
        }
        // One that has been kicked is no spectator.
        self.wings.bench.retain(|&id| arena.bots.decision(id).is_some());
        let (Self { console, wings, bots: quota, scenario, .. }, mut warnings) = (&mut *self, Vec::new());
        let mut theatre = Theatre { arena, console, wings, quota, warnings: &mut warnings };
        scenario.run(&mut theatre);
        warnings.into_iter().map(Reply::Problem).for_each(tell);
        self.keep_population(arena, time);
    }

    fn spectate(&mut self, arena: &mut Arena, name: &str) -> Option<()> {
        let id = self
            .everyone()
            .find(|&id| arena.state.name(id).eq_ignore_ascii_case(name) && !self.wings.bench.contains(&id))?;
        arena.state.spectate(id);
        self.wings.bench.push(id);
        Some(())
    }

    /// Those of the population manager, and then those of the map's script.
    fn everyone(&self) -> impl Iterator<Item = PlayerId> {
        self.bots.iter().copied().chain(self.scenario.bots())
    }

    fn keep_population(&mut self, arena: &mut Arena, time: f64) {
        self.census.others.clear();
        self.census.others.extend(self.scenario.bots().chain(self.people.iter().copied()).map(|id| Other {
            id,
            team: arena.state.players[usize::from(id)].team,
            is_spectating: false,
        }));
        let describe = |&id: &PlayerId| {
            let team = arena.state.players[usize::from(id)].team;
            OwnBot { team, is_playing: true, has_flag: arena.state.is_carrier(id) }
        };
        self.census.bots.clear();
        self.census.bots.extend(self.bots.iter().map(describe));
        self.census.scores.clear();
        self.census.scores.extend(arena.state.team_scores());
        arena.allows_chat = self.console.allows_chat();
        for adjustment in self.console.review(&self.census, time) {
            match adjustment {
                Adjustment::Add => {
                    let recruit = self.console.recruit(self.bots.len());
                    let spare = self
                        .wings
                        .bench
                        .iter()
                        .position(|id| !self.bots.contains(id))
                        .map(|at| self.wings.bench.remove(at));
                    self.bots.push(match spare {
                        Some(id) => {
                            arena.recast(id, recruit);
                            arena.state.respawn(id);
                            id
                        }
                        None => arena.enlist(recruit, None),
                    });
                }
                Adjustment::Remove(at) => arena.remove_bot(self.bots.remove(at)),
                // A tally belongs to one team, so the bot makes way for another.
                Adjustment::Move(at, team) => {
                    let spec = arena.specs[usize::from(self.bots[at])].unwrap_or_else(|| self.console.spec(at));
                    arena.remove_bot(self.bots[at]);
                    self.bots[at] = arena.add_bot(spec, Some(team), None);
                }
            }
        }
    }

    fn status(&self, arena: &Arena) -> String {
        let row = |id: PlayerId| {
            let (score, doing) = (arena.state.players[usize::from(id)].tally.score, arena.behaviour(id));
            format!("\n{:<12} score {score:>3}  {}", arena.state.name(id), doing.unwrap_or_default())
        };
        format!("bots: {}{}", self.everyone().count(), self.everyone().map(row).collect::<String>())
    }
}
