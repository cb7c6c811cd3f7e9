//! `--skill auto`: a bot keeps a skill for each opponent, which goes up when the opponent wins a
//! fight and down when they lose one.

use fragmind_game::Skill;
use fragmind_world::PlayerId;
use serde::{Deserialize, Serialize};

use crate::Kill;

/// One fight changes the skill by this much.
const STEP: f32 = 0.12;
/// The first few fights count for more, to find an opponent's level quickly.
const FIRST_STEPS: [f32; 5] = [0.6, 0.5, 0.4, 0.3, 0.2];
const MAX_SKILL_LEVEL: f32 = 3.0;
/// The level is counted on this far past either end. Otherwise every lucky kill would lift a bot off
/// the lowest skill, and it would be too strong for a beginner.
const LEVEL_MARGIN: f32 = 0.8;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct AdaptiveSkill {
    opponents: Vec<Opponent>,
    /// The player who was fought last, and so is likely to be fought next.
    current_opponent: Option<PlayerId>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Opponent {
    id: PlayerId,
    /// The bot plays against them at this level of skill.
    skill_level: f32,
    fight_count: usize,
}

#[derive(Clone, Copy)]
enum Winner {
    Bot,
    Opponent,
}

impl AdaptiveSkill {
    /// Takes in this tick's kills, and returns the skill at which `bot` should play now.
    pub fn update(&mut self, bot: PlayerId, target: Option<PlayerId>, kills: &[Kill]) -> Skill {
        self.current_opponent = target.or(self.current_opponent);
        for kill in kills {
            let killer = kill.killer.filter(|&killer| killer != kill.victim);
            if killer == Some(bot) {
                self.record_fight(kill.victim, Winner::Bot);
            } else if kill.victim == bot
                && let Some(opponent) = killer.or(self.current_opponent)
            {
                self.record_fight(opponent, Winner::Opponent);
            }
        }
        let opponent = self
            .opponents
            .iter()
            .find(|opponent| Some(opponent.id) == self.current_opponent);
        opponent
            .and_then(|opponent| Skill::new(opponent.skill_level.clamp(0.0, MAX_SKILL_LEVEL)))
            .unwrap_or(Skill::NORMAL)
    }

    fn record_fight(&mut self, id: PlayerId, winner: Winner) {
        self.current_opponent = Some(id);
        let opponent = self.find_or_add_opponent(id);
        let step = FIRST_STEPS
            .get(opponent.fight_count)
            .copied()
            .unwrap_or(STEP);
        let change = match winner {
            Winner::Bot => -step,
            Winner::Opponent => step,
        };
        opponent.skill_level =
            (opponent.skill_level + change).clamp(-LEVEL_MARGIN, MAX_SKILL_LEVEL + LEVEL_MARGIN);
        opponent.fight_count += 1;
    }

    fn find_or_add_opponent(&mut self, id: PlayerId) -> &mut Opponent {
        match self.opponents.iter().position(|opponent| opponent.id == id) {
            Some(index) => &mut self.opponents[index],
            None => self.opponents.push_mut(Opponent {
                id,
                skill_level: Skill::NORMAL.level(),
                fight_count: 0,
            }),
        }
    }
}
