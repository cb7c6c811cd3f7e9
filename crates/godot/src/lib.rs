//! fragmind's bots in Godot 4. The doc comments of the classes become the editor's class reference.
//!
//! The nodes only hold properties. In each physics frame a level reads them all, lets the bots think,
//! and writes the bots' commands back. So no node refers to another, and any may be freed at any time.

mod baking;
mod behaviour;
mod convert;
mod drawing;
#[allow(
    unsafe_code,
    reason = "Godot loads the library through an unsafe trait"
)]
mod entry_point;
mod nodes;
mod resources;
mod running_match;
mod scene_geometry;
