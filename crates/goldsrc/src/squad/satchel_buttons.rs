//! Finds out which button throws a satchel and which sets it off. Half-Life's 25th anniversary
//! update swapped them, and nothing says which kind a server runs.

use fragmind::native::Command;

use crate::engine::Buttons;

/// With no satchel left to throw by mistake, the buttons are tried in turn for this long each.
const TRIAL_SECONDS: f64 = 0.2;
/// A bot that has thrown a satchel by mistake takes this long to get away from it.
const RETREAT_SECONDS: f64 = 2.0;

#[derive(Default)]
pub struct SatchelButtons {
    is_older_game: bool,
    /// The bot had this many satchels when it last tried to set some off.
    satchels_at_press: Option<i32>,
    waits_until: f64,
}

impl SatchelButtons {
    pub fn press(&mut self, command: &Command, spare_satchels: i32, time: f64) -> Buttons {
        let has_thrown_by_mistake = self
            .satchels_at_press
            .is_some_and(|before| spare_satchels < before);
        self.satchels_at_press = None;
        if has_thrown_by_mistake {
            self.is_older_game = !self.is_older_game;
            self.waits_until = time + RETREAT_SECONDS;
        }
        let [throw, detonate] = if self.is_older_game {
            [Buttons::SECONDARY, Buttons::ATTACK]
        } else {
            [Buttons::ATTACK, Buttons::SECONDARY]
        };
        if time < self.waits_until || !(command.attack || command.secondary) {
            return Buttons::empty();
        }
        if !command.secondary {
            return throw;
        }
        self.satchels_at_press = Some(spare_satchels);
        let is_turn_of_other = ((time / TRIAL_SECONDS) as u64).is_multiple_of(2);
        if spare_satchels == 0 && is_turn_of_other {
            throw
        } else {
            detonate
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_that_throws_by_mistake_gets_away_and_then_uses_the_other_button() {
        let detonate = Command {
            secondary: true,
            ..Command::default()
        };
        let mut buttons = SatchelButtons::default();
        assert_eq!(buttons.press(&detonate, 3, 1.0), Buttons::SECONDARY);
        assert_eq!(buttons.press(&detonate, 2, 1.1), Buttons::empty());
        assert_eq!(buttons.press(&detonate, 2, 4.0), Buttons::ATTACK);
    }
}
