//! `--skill auto`: a skill for each opponent, which goes up when they win a fight and down when they lose one.

use fragmind_game::Skill;
use fragmind_world::PlayerId;

use crate::Kill;

/// What one fight changes the skill by. The first few count for more, to find an opponent's level quickly.
const STEP: f32 = 0.12;
const FIRST_STEPS: [f32; 4] = [0.5, 0.4, 0.3, 0.2];

#[derive(Debug, Default)]
pub(crate) struct AdaptiveSkill {
    /// Each opponent with the skill for them, and the fights so far.
    rivals: Vec<(PlayerId, f32, usize)>,
    /// Who was fought last, and is likely to be next.
    current: Option<PlayerId>,
}

impl AdaptiveSkill {
    /// The skill to play at now, for the bot `own`, which is fighting `target`.
    pub fn skill(&mut self, own: PlayerId, target: Option<PlayerId>, kills: &[Kill]) -> Skill {
        self.current = target.or(self.current);
        for kill in kills {
            match (kill.killer.filter(|&killer| killer != kill.victim), kill.victim) {
                (Some(killer), victim) if killer == own => self.note(victim, -1.0),
                (killer, victim) if victim == own => {
                    killer.or(self.current).into_iter().for_each(|rival| self.note(rival, 1.0))
                }
                _ => {}
            }
        }
        let rival = self.rivals.iter().find(|rival| Some(rival.0) == self.current);
        rival.and_then(|rival| Skill::new(rival.1)).unwrap_or(Skill::NORMAL)
    }

    fn note(&mut self, id: PlayerId, sign: f32) {
        let at = self.rivals.iter().position(|rival| rival.0 == id).unwrap_or_else(|| {
            self.rivals.push((id, Skill::NORMAL.level(), 0));
            self.rivals.len() - 1
        });
        let (_, level, fights) = &mut self.rivals[at];
        *level = (*level + sign * FIRST_STEPS.get(*fights).unwrap_or(&STEP)).clamp(0.0, 3.0);
        (*fights, self.current) = (*fights + 1, Some(id));
    }
}
