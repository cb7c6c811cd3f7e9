//! A beginner's pauses. A beginner cannot yet move and aim at once, and stops now and then to get
//! their bearings.

use fragmind_game::Abilities;
use fragmind_support::Random;
use serde::{Deserialize, Serialize};

/// A bot with this much finesse has lost both habits.
const PRACTISED_FINESSE: f32 = 0.4;

/// A bot without any finesse stands still for this share of a fight.
const MAX_STANDING_SHARE: f32 = 0.7;
/// It decides again whether to stand after a random time between these.
const MIN_SPELL_SECONDS: f32 = 0.5;
const MAX_SPELL_SECONDS: f32 = 1.2;
/// With nobody to fight, it stands for this share of the time.
const MAX_HESITANT_SHARE: f32 = 0.12;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct BeginnerHabits {
    is_standing: bool,
    spell_ends_at: f64,
}

impl BeginnerHabits {
    /// Returns whether the bot has let go of the movement keys.
    pub fn stands_still(
        &mut self,
        is_aiming: bool,
        abilities: &Abilities,
        time: f64,
        random: &mut Random,
    ) -> bool {
        let inexperience = 1.0 - abilities.finesse / PRACTISED_FINESSE;
        if inexperience <= 0.0 {
            return false;
        }
        if time >= self.spell_ends_at {
            let max_share = if is_aiming {
                MAX_STANDING_SHARE
            } else {
                MAX_HESITANT_SHARE
            };
            // Two pauses in a row, on the way to somewhere, would look like being stuck.
            let may_stand = is_aiming || !self.is_standing;
            self.is_standing = may_stand && random.chance(max_share * inexperience);
            self.spell_ends_at =
                time + f64::from(random.between(MIN_SPELL_SECONDS, MAX_SPELL_SECONDS));
        }
        self.is_standing
    }
}
