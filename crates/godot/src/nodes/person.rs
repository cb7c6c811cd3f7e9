//! A person's player.

use godot::prelude::*;

use super::player::player_class;

player_class! {
    /// Makes a `CharacterBody3D` a player whom bots see, hear and fight. Add it as a child of the body.
    ///
    /// The position and the velocity are read from the body. Keep `health` up to date, and report the
    /// player's shots and the damage that they take.
    pub struct FragmindPerson {}

    impl {}
}
