//! Grave Bot's waypoint editor. It works where a player stands, or at a position that is typed.

mod command;
mod draft;
mod flags;
mod view;

use std::sync::Arc;

use fragmind_formats::{FileInUse, NewGraphFormat};
use fragmind_support::text::printable;
use fragmind_team::Bots;
use fragmind_world::{Vec3, WaypointId};

pub(super) use self::command::WaypointCommand;
use self::command::{Cursor, MENU};
use self::draft::{Draft, MAX_LINK_LENGTH};
pub use self::view::{ViewedPoint, WaypointView};
use super::bot_report::find_bot;
use super::error::RunError;

/// A command acts on the nearest point within this distance of the cursor.
const MAX_PICK_DISTANCE: f32 = 50.0;
/// `autowaypoint` adds a point where none is in sight within this distance.
const AUTOMATIC_SPACING: f32 = 200.0;

/// The waypoints themselves are the venue's, so the viewer's editor and this one never differ.
#[derive(Debug, Default)]
pub(super) struct WaypointEditor {
    cursor: Cursor,
    lists_points: bool,
    lists_links: bool,
    /// This names the point that `create1` or `remove1` has picked.
    link_start: Option<String>,
}

impl WaypointEditor {
    /// Carries out a command, hands the bots the result, and returns what to print.
    pub fn run(&mut self, command: WaypointCommand, bots: &mut Bots) -> Result<String, RunError> {
        if let WaypointCommand::MoveCursor(cursor) = command {
            // A bot that is not there is refused now, and not at the next edit.
            position_of(&cursor, bots)?;
            self.cursor = cursor;
            return Ok(String::new());
        }
        let position = position_of(&self.cursor, bots)?;
        let venue = Arc::clone(bots.venue());
        let mut draft = Draft::of(&venue);
        let mut text = self.apply(command, &mut draft, position, &mut bots.waypoint_file)?;
        if self.lists_points
            && let Some(position) = position
        {
            text += &self.list_points_around(&draft, position);
        }
        if draft.waypoints != venue.level.waypoints {
            bots.set_waypoints(draft.waypoints);
        }
        Ok(text)
    }

    /// `cursor` is `None` if nobody is in play to edit at.
    fn apply(
        &mut self,
        command: WaypointCommand,
        draft: &mut Draft<'_>,
        cursor: Option<Vec3>,
        file: &mut FileInUse,
    ) -> Result<String, RunError> {
        let picked = pick(draft, cursor);
        match command {
            WaypointCommand::Menu => Ok(MENU.to_owned()),
            WaypointCommand::MoveCursor(_) => Ok(String::new()),
            WaypointCommand::ListPoints(is_on) => {
                self.lists_points = is_on;
                Ok(String::new())
            }
            WaypointCommand::ListLinks(is_on) => {
                self.lists_links = is_on;
                self.lists_points |= is_on;
                Ok(String::new())
            }
            WaypointCommand::Info => Ok(draft.describe_with_links(picked?)),
            WaypointCommand::Add => {
                let id = draft.add(cursor.ok_or(RunError::NowhereToEdit)?);
                Ok(format!("added {}", draft.waypoints[id].name))
            }
            WaypointCommand::Delete => {
                let id = picked?;
                draft.delete(id);
                Ok(format!("deleted {}", printable(&draft.waypoints[id].name)))
            }
            WaypointCommand::UpdateItems => {
                Ok(format!("{} points refer to an item", draft.update_items()))
            }
            WaypointCommand::SetFlag { flag, argument } => {
                let id = picked?;
                draft.set_flag(id, flag, argument)?;
                Ok(draft.describe(id))
            }
            WaypointCommand::ClearFlag(flag) => {
                let id = picked?;
                draft.clear_flag(id, flag);
                Ok(draft.describe(id))
            }
            WaypointCommand::Distance { from, to } => draft.describe_distance(from, to),
            WaypointCommand::Save { path, overwrite } => {
                let report = match path {
                    Some(path) => file.save_as(&path, &draft.waypoints, &overwrite)?,
                    None => file.save(&draft.waypoints, NewGraphFormat::Grave, &overwrite)?,
                };
                let lines: Vec<String> = format!("saved {report}").lines().map(printable).collect();
                Ok(lines.join("\n"))
            }
            WaypointCommand::Load(path) => {
                draft.waypoints = match path {
                    Some(path) => file.load(&path)?,
                    None => file.reload()?,
                };
                self.link_start = None;
                Ok(format!(
                    "loaded {} waypoints",
                    draft.waypoints.live().count()
                ))
            }
            WaypointCommand::StartLink => {
                let name = &draft.waypoints[picked?].name;
                self.link_start = Some(name.clone());
                Ok(format!("from {}", printable(name)))
            }
            WaypointCommand::CreateLink => {
                let from = self.link_start(draft)?;
                draft.link(from, picked?);
                Ok(draft.describe_with_links(from))
            }
            WaypointCommand::RemoveLink => {
                let from = self.link_start(draft)?;
                draft.unlink(from, picked?);
                Ok(draft.describe_with_links(from))
            }
        }
    }

    fn link_start(&self, draft: &Draft<'_>) -> Result<WaypointId, RunError> {
        draft.find(self.link_start.as_deref().ok_or(RunError::NoLinkStart)?)
    }

    fn list_points_around(&self, draft: &Draft<'_>, position: Vec3) -> String {
        let mut text = String::new();
        for (id, point) in draft.waypoints.live() {
            if position.distance(point.origin) < MAX_LINK_LENGTH {
                text += "\n  ";
                text += &if self.lists_links {
                    draft.describe_with_links(id)
                } else {
                    draft.describe(id)
                };
            }
        }
        text
    }
}

fn position_of(cursor: &Cursor, bots: &Bots) -> Result<Option<Vec3>, RunError> {
    Ok(match cursor {
        Cursor::FirstPlayer => bots.first_player().map(|player| player.origin),
        Cursor::Bot(name) => find_bot(bots, name)?
            .member
            .status
            .map(|status| status.body.origin),
        Cursor::Position(position) => Some(*position),
    })
}

/// Returns the point at the cursor.
fn pick(draft: &Draft<'_>, cursor: Option<Vec3>) -> Result<WaypointId, RunError> {
    let position = cursor.ok_or(RunError::NowhereToEdit)?;
    draft
        .nearest(position, MAX_PICK_DISTANCE)
        .ok_or(RunError::NoWaypointNear {
            distance: MAX_PICK_DISTANCE,
        })
}

/// Carries out `autowaypoint`, which adds points wherever the first player walks.
pub(super) fn lay_behind_first_player(bots: &mut Bots) {
    let Some(player) = bots.first_player().filter(|player| player.on_ground) else {
        return;
    };
    let venue = Arc::clone(bots.venue());
    let level = &venue.level;
    let has_point_near = level.waypoints.live().any(|(_, point)| {
        point.origin.distance(player.origin) < AUTOMATIC_SPACING
            && level.collision.line_of_sight(player.origin, point.origin)
    });
    if !has_point_near {
        let mut draft = Draft::of(&venue);
        draft.add(player.origin);
        bots.set_waypoints(draft.waypoints);
    }
}
