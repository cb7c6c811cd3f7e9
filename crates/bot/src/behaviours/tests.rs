//! The shared behaviours run under any brain, and the layers serve requests by their priority.

use crate::saving::{Saved, saved_types};
use fragmind_world::Vec3;

use super::engineer::{BuildSentry, UseTeleporter};
use super::host_behaviour::{Controls, CustomBehaviour, HostBehaviour, HostTransition};
use super::map_script::{self, Cue};
use super::order::{ObeyOrder, Order};
use super::rocket_jump::RocketJump;
use super::stack::{Behaviour, Stack, Transition};
use super::voice_orders::{Call, VoiceOrder};
use crate::BrainKind;
use crate::brains::Brain;
use crate::context::BotContext;
use crate::objectives::{PlayObjective, Task};
use crate::tests::harness::{ENEMY, Harness, hall};

const DESTINATION: Vec3 = Vec3::new(400.0, 0.0, 24.0);

type MakeBehaviour = fn(&mut BotContext<'_>) -> Box<dyn Behaviour<TestState>>;

/// No shared behaviour knows this type.
struct TestState {
    next: Option<MakeBehaviour>,
}

/// Suspends itself once, for the behaviour under test.
#[derive(serde::Serialize)]
struct Idle;

/// Never ends by itself.
#[derive(serde::Serialize)]
struct Busy;

saved_types!(Idle, Busy);

impl Behaviour<TestState> for Busy {
    fn name(&self) -> &'static str {
        "busy"
    }

    fn update(&mut self, _: &mut BotContext<'_>, _: &mut TestState) -> Transition<TestState> {
        Transition::Continue
    }
}

impl Saved for TestBrain {
    fn type_name(&self) -> &'static str {
        "TestBrain"
    }

    fn to_bytes(&self) -> Vec<u8> {
        Vec::new()
    }
}

impl Behaviour<TestState> for Idle {
    fn name(&self) -> &'static str {
        "idle"
    }

    fn update(&mut self, bot: &mut BotContext<'_>, state: &mut TestState) -> Transition<TestState> {
        let Some(make_behaviour) = state.next.take() else {
            return Transition::Continue;
        };
        Transition::SuspendFor(make_behaviour(bot), "is under test")
    }
}

struct TestBrain {
    stack: Stack<TestState>,
    state: TestState,
}

impl Brain for TestBrain {
    fn kind(&self) -> BrainKind {
        BrainKind::default()
    }

    fn restart(&mut self, bot: &mut BotContext<'_>, reason: &'static str) {
        self.stack.restart(Idle, reason, bot, &mut self.state);
    }

    fn think(&mut self, bot: &mut BotContext<'_>) {
        self.stack.update(bot, &mut self.state);
    }

    fn behaviour_name(&self) -> &'static str {
        self.stack.name()
    }
}

/// A host's behaviour that is done at its first update.
struct Salute;

impl CustomBehaviour for Salute {
    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn name(&self) -> &'static str {
        "salute"
    }

    fn think_delay(&self) -> f32 {
        0.0
    }

    fn enter(&mut self, _: Controls<'_, '_>) {}

    fn update(&mut self, _: Controls<'_, '_>) -> HostTransition {
        HostTransition::Done("has saluted")
    }

    fn exit(&mut self, _: Controls<'_, '_>) {}
}

fn start(next: Option<MakeBehaviour>) -> Harness {
    let brain = TestBrain {
        stack: Stack::default(),
        state: TestState { next },
    };
    let mut harness = Harness::new(&hall(), Box::new(brain));
    harness.expect_change("none", "idle", "entered the game");
    harness
}

#[track_caller]
fn assert_runs(name: &'static str, end_reason: &'static str, make_behaviour: MakeBehaviour) {
    let mut harness = start(Some(make_behaviour));
    harness.expect_change("idle", name, "is under test");
    harness.expect_change(name, "idle", end_reason);
}

#[test]
fn a_brain_with_a_state_of_its_own_can_run_the_shared_behaviours() {
    assert_runs("go to place", "arrived", |_| {
        Box::new(ObeyOrder(Order::GoTo(DESTINATION)))
    });
    assert_runs("halt", "the order has lapsed", |_| {
        Box::new(VoiceOrder::new(Call::Halt, ENEMY, DESTINATION))
    });
    assert_runs("taunt", "has taunted", |bot| {
        map_script::act_for(Cue::Taunt, bot).unwrap()
    });
    assert_runs("build sentry", "is no engineer", |bot| {
        Box::new(BuildSentry::new(bot, DESTINATION))
    });
    assert_runs("patrol", "has no objective to play for", |bot| {
        Box::new(PlayObjective::new(Task::Patrol, bot.time))
    });
    assert_runs("salute", "has saluted", |_| {
        Box::new(HostBehaviour(Box::new(Salute)))
    });

    // These two need a level that is made for them, so only their types are checked here.
    fn assert_fits_test_brain<B: Behaviour<TestState>>() {}
    assert_fits_test_brain::<RocketJump>();
    assert_fits_test_brain::<UseTeleporter>();
}

#[test]
fn an_order_suspends_a_scripted_act_and_a_voice_order_gives_way_to_both() {
    let mut harness = start(None);
    harness
        .controller
        .hear_voice_order(Call::Halt, ENEMY, DESTINATION);
    harness.controller.order(Order::GoTo(DESTINATION));
    harness.controller.cue(Cue::Taunt);
    harness.expect_change("idle", "taunt", "the map's script says so");
    assert_eq!(harness.controller.decision().obeys, Some(false));
    harness.expect_change("taunt", "go to place", "ordered");
    harness.expect_change("go to place", "taunt", "arrived");
    harness.expect_change("taunt", "idle", "has taunted");
}

#[test]
fn a_hosts_brain_ends_the_other_layers_and_the_bots_own_restarts_after_it() {
    let mut harness = start(Some(|_| Box::new(Busy)));
    harness.expect_change("idle", "busy", "is under test");
    harness.controller.order(Order::GoTo(DESTINATION));
    harness.expect_change("busy", "go to place", "ordered");
    harness.controller.replace_brain(Box::new(Salute));
    harness.expect_change("go to place", "busy", "the host has given it a brain");
    harness.expect_change("busy", "salute", "the host has given it a brain");
    harness.expect_change("salute", "busy", "has saluted");
    harness.expect_change("busy", "idle", "the host's brain is done");
}
