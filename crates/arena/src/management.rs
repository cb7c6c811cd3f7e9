//! The console and the population manager, applied to the arena.

use fragmind::PlayerId;
use fragmind_director::{Adjustment, Census, Console, OwnBot, Population, Reply};
use fragmind_game::Random;

use crate::Arena;

pub struct Management {
    pub console: Console,
    population: Population,
    census: Census,
    random: Random,
    /// Those in play, oldest first.
    bots: Vec<PlayerId>,
}

impl Management {
    pub fn new(mut console: Console, arena: &Arena, seed: u64) -> Self {
        console.enter_map(&arena.state.venue().level.name);
        let (population, census) = Default::default();
        Self { console, population, census, random: Random::new(seed, u64::MAX), bots: Vec::new() }
    }

    /// Called before each tick. What the arena cannot deal with is left to `tell`.
    pub fn run(&mut self, arena: &mut Arena, mut tell: impl FnMut(Reply)) {
        let time = arena.state.time();
        while let Some(reply) = self.console.step(time, self.bots.iter().map(|&id| arena.state.name(id))) {
            match reply {
                Reply::Changed => {
                    self.population.hurry();
                    arena.bots.tune(&self.console.settings.tuning);
                }
                Reply::Kick(at) => arena.remove_bot(self.bots.remove(at)),
                Reply::KickAll => self.bots.drain(..).for_each(|id| arena.remove_bot(id)),
                Reply::Ask(request) => {
                    arena.bots.tune(&self.console.settings.tuning);
                    let roster: Vec<_> = self.bots.iter().map(|&id| (id, arena.state.name(id))).collect();
                    tell(arena.bots.answer(request, &roster));
                }
                Reply::Status => tell(Reply::Text(self.status(arena))),
                reply => tell(reply),
            }
        }
        let describe = |&id: &PlayerId| {
            let team = arena.state.players[usize::from(id)].team;
            OwnBot { team, is_playing: true, has_flag: arena.state.is_carrier(id) }
        };
        self.census.bots.clear();
        self.census.bots.extend(self.bots.iter().map(describe));
        arena.allows_chat = self.console.settings.chat;
        for adjustment in self.population.review(&self.console.settings, &self.census, time) {
            match adjustment {
                Adjustment::Add => {
                    let recruit = self.console.recruit(self.bots.len(), &mut self.random);
                    self.bots.push(arena.enlist(recruit, None));
                }
                Adjustment::Remove(at) => arena.remove_bot(self.bots.remove(at)),
                // A tally belongs to one team, so the bot makes way for another.
                Adjustment::Move(at, team) => {
                    let spec = arena.specs[usize::from(self.bots[at])]
                        .unwrap_or_else(|| self.console.settings.spec(at, &mut self.random));
                    arena.remove_bot(self.bots[at]);
                    self.bots[at] = arena.add_bot(spec, Some(team), None);
                }
            }
        }
    }

    fn status(&self, arena: &Arena) -> String {
        let row = |&id: &PlayerId| {
            let (score, doing) = (arena.state.players[usize::from(id)].tally.score, arena.bots.behaviour(id));
            format!("\n{:<12} score {score:>3}  {}", arena.state.name(id), doing.unwrap_or_default())
        };
        format!("bots: {}{}", self.bots.len(), self.bots.iter().map(row).collect::<String>())
    }
}
