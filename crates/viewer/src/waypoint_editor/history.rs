//! The undo history. It is kept here and not in the page, so that all tabs share it and a reload
//! does not lose it.

use std::collections::VecDeque;

use fragmind_world::Waypoints;

const MAX_STEPS: usize = 500;
/// The oldest steps are dropped once all of them together are larger than this as JSON.
const MAX_BYTES: usize = 32 << 20;
/// The newest edit can be undone however large the waypoints are.
const MIN_STATES: usize = 2;

struct State {
    waypoints: Waypoints,
    bytes: usize,
}

pub(super) struct History {
    /// The oldest state comes first, and there is always one.
    states: VecDeque<State>,
    present: usize,
}

impl History {
    pub fn new(waypoints: Waypoints) -> Self {
        Self {
            states: VecDeque::from([State::new(waypoints)]),
            present: 0,
        }
    }

    pub fn present(&self) -> &Waypoints {
        &self.states[self.present].waypoints
    }

    pub fn can_undo(&self) -> bool {
        self.present > 0
    }

    pub fn can_redo(&self) -> bool {
        self.present + 1 < self.states.len()
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            self.present -= 1;
        }
    }

    pub fn redo(&mut self) {
        if self.can_redo() {
            self.present += 1;
        }
    }

    /// Adds a step in place of any that were undone. Waypoints that equal the present ones are no
    /// step.
    pub fn push(&mut self, waypoints: Waypoints) {
        if waypoints == *self.present() {
            return;
        }
        self.states.truncate(self.present + 1);
        self.states.push_back(State::new(waypoints));
        while self.is_too_large() {
            self.states.pop_front();
        }
        self.present = self.states.len() - 1;
    }

    fn is_too_large(&self) -> bool {
        let steps = self.states.len() - 1;
        let bytes: usize = self.states.iter().map(|state| state.bytes).sum();
        self.states.len() > MIN_STATES && (steps > MAX_STEPS || bytes > MAX_BYTES)
    }
}

impl State {
    fn new(waypoints: Waypoints) -> Self {
        let bytes = serde_json::to_vec(waypoints.points()).map_or(0, |json| json.len());
        Self { waypoints, bytes }
    }
}

#[cfg(test)]
mod tests {
    use fragmind_world::{Waypoint, WaypointLayout};

    use super::*;

    fn one_point(name: String) -> Waypoints {
        Waypoints::new(
            WaypointLayout::Pathways,
            None,
            vec![Waypoint {
                name,
                ..Waypoint::default()
            }],
        )
    }

    fn undoable_steps(mut history: History) -> usize {
        let mut steps = 0;
        while history.can_undo() {
            history.undo();
            steps += 1;
        }
        steps
    }

    #[test]
    fn the_number_of_steps_is_bounded() {
        let mut history = History::new(Waypoints::default());
        for step in 0..2 * MAX_STEPS {
            history.push(one_point(step.to_string()));
        }
        assert_eq!(undoable_steps(history), MAX_STEPS);
    }

    #[test]
    fn large_steps_are_dropped_sooner_but_never_the_last() {
        let mut history = History::new(Waypoints::default());
        for letter in ["a", "b", "c"] {
            history.push(one_point(letter.repeat(MAX_BYTES / 2)));
        }
        assert_eq!(undoable_steps(history), 1);
    }
}
