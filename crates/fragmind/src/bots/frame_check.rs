//! Checking a host's whole frame, so that a wrong number is an error and not a panic in a bot.

use std::ops::RangeInclusive;

use crate::error::within;
use crate::internal::{self, Frame, Hit, Inventory, SoundKind, Status};
use crate::limits::TIME_STEP_SECONDS;
use crate::{Error, Result};

const TIME_SECONDS: RangeInclusive<f64> = -1e12..=1e12;

pub(super) fn check(venue: &internal::Venue, frame: &Frame<'_>, statuses: &[Status]) -> Result<()> {
    let game = &venue.game;
    let mover_count = venue.level.movers.len();
    within("the time step", frame.dt, TIME_STEP_SECONDS)?;
    within("the time", frame.time, TIME_SECONDS)?;
    within(
        "the number of movers",
        frame.machinery.poses().len(),
        mover_count..=mover_count,
    )?;
    for player in frame.players {
        check_finite(player.origin + player.velocity)?;
        if let Some(weapon) = player.weapon {
            check_weapon(game, weapon)?;
        }
    }
    for objective in frame.objectives {
        if !(objective.home + objective.place()).is_finite() {
            return Err(Error::Invalid(format!(
                "the place of objective {} is not a number",
                objective.id
            )));
        }
    }
    for missile in frame.missiles {
        check_weapon(game, missile.weapon)?;
    }
    for dropped in frame.dropped {
        check_item(game, dropped.item)?;
    }
    for sound in frame.sounds {
        if let SoundKind::Shot(weapon) = sound.kind {
            check_weapon(game, weapon)?;
        } else if let SoundKind::Pickup(item) = sound.kind {
            check_item(game, item)?;
        }
    }
    statuses
        .iter()
        .try_for_each(|status| check_status(game, mover_count, status))
}

fn check_status(game: &internal::Game, mover_count: usize, status: &Status) -> Result<()> {
    let body = &status.body;
    if let Some(Hit::Mover(mover)) = body.ground {
        within(
            "the number of the mover under a player, plus 1",
            usize::from(mover) + 1,
            1..=mover_count,
        )?;
    }
    check_finite(body.origin + body.velocity + (body.view.pitch + body.view.yaw))?;
    check_weapon(game, status.weapon)?;
    check_clips(game, &status.inventory)
}

/// No more rounds can have been spent from a clip than it holds.
fn check_clips(game: &internal::Game, inventory: &Inventory) -> Result<()> {
    for (weapon, &spent) in game.weapons.iter().zip(&inventory.spent) {
        if let Some(clip) = weapon.clip_size
            && spent > clip
        {
            let name = &weapon.name;
            return Err(Error::Invalid(format!(
                "spent is {spent} for {name}, but its clip holds only {clip}"
            )));
        }
    }
    Ok(())
}

fn check_weapon(game: &internal::Game, weapon: usize) -> Result<()> {
    within("a weapon's number", weapon, 0..=game.weapons.len() - 1)?;
    Ok(())
}

/// The number is shown from 1, since a game may have no items at all.
fn check_item(game: &internal::Game, item: usize) -> Result<()> {
    within(
        "an item's number, plus 1",
        item.saturating_add(1),
        1..=game.items.len(),
    )?;
    Ok(())
}

/// A sum is finite only if all of its parts are.
fn check_finite(sum: internal::Vec3) -> Result<()> {
    if !sum.is_finite() {
        return Err(Error::invalid(
            "a player's origin, velocity or view is not a number",
        ));
    }
    Ok(())
}
