//! The outputs of doors, buttons and breakables.

use fragmind_movement::Machinery;
use fragmind_world::{MoverId, MoverKind, PlayerId};

use super::entity_state::MoverPhase;
use super::lookup::EntityIndex;
use super::runner::Runner;
use super::stage::Stage;

impl<S: Stage> Runner<'_, S> {
    pub fn watch_mover(&mut self, index: EntityIndex, mover: MoverId) {
        let machinery = self.stage.machinery();
        let phase = phase_of(machinery, mover);
        let activator = machinery.activator(mover);
        let previous_phase = std::mem::replace(&mut self.state(index).mover_phase, phase);
        if phase == previous_phase {
            return;
        }
        // A quick mover makes its whole way within one tick, and is never seen moving.
        if let Some(approach) = approach_to(phase)
            && approach != previous_phase
        {
            self.fire_phase(index, mover, approach, activator);
        }
        self.fire_phase(index, mover, phase, activator);
    }

    fn fire_phase(
        &mut self,
        index: EntityIndex,
        mover: MoverId,
        phase: MoverPhase,
        activator: Option<PlayerId>,
    ) {
        let mover = &self.venue.level.movers[usize::from(mover)];
        let output = if mover.kind == MoverKind::Button {
            button_output(phase)
        } else if mover.kind == MoverKind::Breakable {
            (phase == MoverPhase::AtFarEnd).then_some("OnBreak")
        } else {
            Some(door_output(phase, self.entity(index).starts_open))
        };
        if let Some(output) = output {
            self.fire(index, output, activator);
        }
        if phase == MoverPhase::Leaving && mover.shootable {
            self.fire(index, "OnDamaged", activator);
        }
    }
}

fn phase_of(machinery: &Machinery, mover: MoverId) -> MoverPhase {
    if machinery.is_resting(mover) {
        MoverPhase::Resting
    } else if machinery.is_at_far_end(mover) {
        MoverPhase::AtFarEnd
    } else if machinery.is_activated(mover) {
        MoverPhase::Leaving
    } else {
        MoverPhase::Returning
    }
}

/// Returns the motion that ends in `phase`, if that is one of the two ends.
fn approach_to(phase: MoverPhase) -> Option<MoverPhase> {
    match phase {
        MoverPhase::Resting => Some(MoverPhase::Returning),
        MoverPhase::AtFarEnd => Some(MoverPhase::Leaving),
        MoverPhase::Leaving | MoverPhase::Returning => None,
    }
}

fn button_output(phase: MoverPhase) -> Option<&'static str> {
    match phase {
        MoverPhase::Resting => Some("OnOut"),
        MoverPhase::Leaving => Some("OnPressed"),
        MoverPhase::AtFarEnd => Some("OnIn"),
        MoverPhase::Returning => None,
    }
}

fn door_output(phase: MoverPhase, rests_open: bool) -> &'static str {
    match (phase, rests_open) {
        (MoverPhase::Leaving, false) | (MoverPhase::Returning, true) => "OnOpen",
        (MoverPhase::AtFarEnd, false) | (MoverPhase::Resting, true) => "OnFullyOpen",
        (MoverPhase::Returning, false) | (MoverPhase::Leaving, true) => "OnClose",
        (MoverPhase::Resting, false) | (MoverPhase::AtFarEnd, true) => "OnFullyClosed",
    }
}
