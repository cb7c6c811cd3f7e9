//! What Godot calls when it loads and unloads the library.

use godot::init::InitStage;
use godot::prelude::*;

use crate::baking;

struct Extension;

#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            baking::wait_for_all_threads();
        }
    }
}
