//! Finds what the names in a map's script stand for.

use fragmind_game::{ClassId, Game, UnknownClass};
use fragmind_support::Random;
use fragmind_world::{LogicEntity, name_matches};

/// An index into the level's logic entities.
pub(super) type EntityIndex = usize;

/// Returns the entities that `target` names, or else those of that class.
pub(super) fn targets(
    entities: &[LogicEntity],
    target: &str,
    caller: Option<EntityIndex>,
) -> Vec<EntityIndex> {
    if target.eq_ignore_ascii_case("!self") || target.eq_ignore_ascii_case("!caller") {
        return caller.into_iter().collect();
    }
    let indices = 0..entities.len();
    let named: Vec<EntityIndex> = indices
        .clone()
        .filter(|&index| entities[index].is_named(target))
        .collect();
    if !named.is_empty() {
        return named;
    }
    indices
        .filter(|&index| name_matches(target, &entities[index].class))
        .collect()
}

/// Returns the site of the action point of this name.
pub(super) fn action_point(entities: &[LogicEntity], name: &str) -> Option<usize> {
    entities
        .iter()
        .find(|entity| entity.class == "bot_action_point" && entity.is_named(name))?
        .site
}

/// `None` leaves the choice to the team's line-up.
pub(super) fn player_class(
    game: &Game,
    name: &str,
    random: &mut Random,
) -> Result<Option<ClassId>, UnknownClass> {
    match name.to_ascii_lowercase().as_str() {
        "" | "auto" => Ok(None),
        "random" if game.classes.is_empty() => Ok(None),
        "random" => Ok(Some(random.below(game.classes.len()) as ClassId)),
        _ => game.class_id(name).map(Some),
    }
}

pub(super) fn has_connection(entity: &LogicEntity, output: &str) -> bool {
    entity
        .connections
        .iter()
        .any(|connection| connection.output.eq_ignore_ascii_case(output))
}
