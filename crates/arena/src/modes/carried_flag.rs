//! A flag that is fetched by a touch and brought to a place, whatever the other flags are doing.

use fragmind_world::{Aabb, ObjectiveState, PlayerId, Team};

use super::context::ModeContext;
use crate::{EventFormat, ObjectiveAction, ObjectiveEvent};

const CAPTURE_POINTS: i32 = 5;

pub(super) struct CarriedFlag {
    /// This is its place among the match's objectives.
    index: usize,
    /// This team cannot take it. A flag without one belongs to the team that carries it.
    defender: Option<Team>,
    /// A carrier of the team scores with their origin inside the box.
    goals: Vec<(Team, Aabb)>,
    /// It goes home after lying dropped for this long.
    return_seconds: f32,
    returns_at: f64,
}

impl CarriedFlag {
    pub fn new(
        index: usize,
        defender: Option<Team>,
        goals: Vec<(Team, Aabb)>,
        return_seconds: f32,
    ) -> Self {
        Self {
            index,
            defender,
            goals,
            return_seconds,
            returns_at: 0.0,
        }
    }

    pub fn step(&self, context: &mut ModeContext<'_>) {
        match context.objectives[self.index].state {
            ObjectiveState::Dropped if context.time >= self.returns_at => {
                self.send_home(context, ObjectiveAction::Return, None)
            }
            ObjectiveState::Home | ObjectiveState::Dropped => self.give_to_toucher(context),
            ObjectiveState::Carried(Some(carrier)) => self.follow(context, carrier),
            ObjectiveState::Carried(None) | ObjectiveState::Inactive => {}
        }
    }

    pub fn drop_if_carried_by(&mut self, context: &mut ModeContext<'_>, player: PlayerId) {
        if !context.objectives[self.index].is_carried_by(player) {
            return;
        }
        let origin = context.origin_of(player);
        let floor = context.safe_floor_for_drop(origin);
        // A flag that falls where nobody could fetch it goes home at once.
        let seconds = if floor.is_some() {
            self.return_seconds
        } else {
            0.0
        };
        self.returns_at = context.time + f64::from(seconds);
        let flag = &mut context.objectives[self.index];
        flag.state = ObjectiveState::Dropped;
        flag.position = Some(floor.unwrap_or(origin));
        flag.owner = self.defender;
        self.announce(context, ObjectiveAction::Drop, Some(player));
    }

    fn give_to_toucher(&self, context: &mut ModeContext<'_>) {
        let place = context.objectives[self.index].place();
        let can_take = |&player: &PlayerId| {
            context
                .team_of(player)
                .is_some_and(|team| Some(team) != self.defender)
                && context
                    .playfield
                    .game
                    .pickups
                    .touches(context.origin_of(player), place)
        };
        let Some(taker) = context.living_players().find(can_take) else {
            return;
        };
        context.objectives[self.index].state = ObjectiveState::Carried(Some(taker));
        context.objectives[self.index].owner = self.defender.or(context.team_of(taker));
        self.announce(context, ObjectiveAction::Take, Some(taker));
    }

    fn follow(&self, context: &mut ModeContext<'_>, carrier: PlayerId) {
        let origin = context.origin_of(carrier);
        context.objectives[self.index].position = Some(origin);
        let is_reached = |&(team, goal): &(Team, Aabb)| {
            context.team_of(carrier) == Some(team) && goal.contains(origin)
        };
        if self.goals.iter().any(is_reached) {
            context.award_capture(carrier, CAPTURE_POINTS);
            self.send_home(context, ObjectiveAction::Capture, Some(carrier));
        }
    }

    fn send_home(
        &self,
        context: &mut ModeContext<'_>,
        action: ObjectiveAction,
        player: Option<PlayerId>,
    ) {
        let flag = &mut context.objectives[self.index];
        flag.state = ObjectiveState::Home;
        flag.position = None;
        flag.owner = self.defender;
        self.announce(context, action, player);
    }

    fn announce(
        &self,
        context: &mut ModeContext<'_>,
        action: ObjectiveAction,
        player: Option<PlayerId>,
    ) {
        let name = self.defender.map_or("neutral", Team::name);
        let event = ObjectiveEvent::new(&context.objectives[self.index], name, action, player);
        // Capture the flag has an event of its own.
        let format = if self.defender.is_some() {
            EventFormat::TeamFlag
        } else {
            EventFormat::General
        };
        context.announce(event.in_format(format));
    }
}
