//! A level's physics frame. Scripts run during it, so the level is borrowed only for moments.

use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;

use super::FragmindLevel;
use crate::drawing::{DebugDrawing, DebugOverlays};
use crate::nodes::{level_of, members_of};
use crate::running_match::RunningMatch;

pub(super) fn run(mut level: Gd<FragmindLevel>) {
    let node: Gd<Node3D> = level.clone().upcast();
    let overlays = overlays_of(&level.bind());
    let is_preview = Engine::singleton().is_editor_hint();
    // While one scene fades into another, only the first of their levels runs.
    let is_in_charge = level_of(&node).is_some_and(|first| first == level);
    let needs_match = is_in_charge && (!is_preview || overlays.any());
    FragmindLevel::advance_preparation(&mut level, needs_match);

    let shared_match = Rc::clone(&level.bind().running_match);
    let mut borrowed_match = shared_match.borrow_mut();
    let Some(running) = borrowed_match.as_mut() else {
        return;
    };
    let seconds = node.get_physics_process_delta_time() as f32;
    if needs_match && node.can_process() && seconds > 0.0 {
        for signal in running.tick(&members_of(&node), seconds, is_preview) {
            signal.emit_deferred();
        }
    }
    // A behaviour may have freed the level.
    if level.is_instance_valid() {
        draw(level, running, overlays);
    }
}

fn overlays_of(level: &FragmindLevel) -> DebugOverlays {
    DebugOverlays {
        navigation: level.draw_navigation,
        cover: level.draw_cover,
        thoughts: level.draw_thoughts,
    }
}

fn draw(mut level: Gd<FragmindLevel>, running: &RunningMatch, overlays: DebugOverlays) {
    let existing = level.bind_mut().drawing.take();
    if existing.is_none() && !overlays.any() {
        return;
    }
    let mut drawing =
        existing.unwrap_or_else(|| DebugDrawing::attach_to(&mut level.clone().upcast()));
    drawing.update(running, overlays);
    level.bind_mut().drawing = Some(drawing);
}
