//! Converting between Godot's types and the library's. Both are in metres, with Y up.

use fragmind::Vec3;
use godot::prelude::*;

/// The editor shows a team as a list, and scripts give its number.
#[derive(Clone, Copy, Default, PartialEq, Eq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Team {
    #[default]
    None,
    Red,
    Blue,
    Green,
    Yellow,
    Orange,
    Purple,
    White,
    Black,
}

impl From<Team> for Option<fragmind::Team> {
    fn from(team: Team) -> Self {
        Some(match team {
            Team::None => return None,
            Team::Red => fragmind::Team::Red,
            Team::Blue => fragmind::Team::Blue,
            Team::Green => fragmind::Team::Green,
            Team::Yellow => fragmind::Team::Yellow,
            Team::Orange => fragmind::Team::Orange,
            Team::Purple => fragmind::Team::Purple,
            Team::White => fragmind::Team::White,
            Team::Black => fragmind::Team::Black,
        })
    }
}

pub fn to_array(vector: Vector3) -> Vec3 {
    [vector.x, vector.y, vector.z]
}

pub fn to_vector([x, y, z]: Vec3) -> Vector3 {
    Vector3::new(x, y, z)
}

/// Returns the position as a `Vector3`, or else `null`.
pub fn position_or_null(position: Option<Vec3>) -> Variant {
    position.map_or(Variant::nil(), |position| to_vector(position).to_variant())
}

/// Reads an argument that may be a `Vector3` or `null`. Anything else is a Godot error, and counts as `null`.
pub fn optional_position(argument: &Variant) -> Option<Vec3> {
    let position = argument.try_to::<Vector3>().ok();
    if position.is_none() && !argument.is_nil() {
        godot_error!("A position must be a Vector3 or null, but is {argument}.");
    }
    position.map(to_array)
}

/// Returns `None` for a property that has been left at 0.
pub fn unless_zero(value: f32) -> Option<f32> {
    (value != 0.0).then_some(value)
}

/// Returns the node with this id, unless it has been freed.
pub fn living_node<T: Inherits<Node>>(id: InstanceId) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id).ok()
}

pub fn unless_freed(node: Option<&Gd<Node>>) -> Option<Gd<Node>> {
    node.filter(|node| node.is_instance_valid()).cloned()
}

/// Returns the texts of the conditions that hold, as a node's configuration warnings.
pub fn warnings(conditions: &[(bool, &str)]) -> PackedStringArray {
    let holding = conditions.iter().filter(|(holds, _)| *holds);
    holding.map(|&(_, text)| GString::from(text)).collect()
}
