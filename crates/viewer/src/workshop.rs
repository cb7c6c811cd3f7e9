//! The editor's side of the waypoints: putting edits into play, linting them, and saving.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use fragmind_bot::Venue;
use fragmind_check::{Finding, lint};
use fragmind_director::Bots;
use fragmind_formats::{Map, WaypointFile, WaypointFormat};
use fragmind_world::{ITEM_CODES, Layout, Waypoint, Waypoints};
use serde_json::json;

use crate::Viewer;
use crate::action::{Plan, is_sane};
use crate::board::{Audience, Board, Tab};

const MOST_POINTS: usize = 20_000;

pub struct Workshop {
    board: Board,
    map: Map,
    /// All that may be written. The first is the usual one.
    files: Vec<PathBuf>,
    /// As the tabs know it.
    venue: Arc<Venue>,
    saved: Waypoints,
    linter: mpsc::Sender<Arc<Venue>>,
}

impl Workshop {
    pub fn new(viewer: &Viewer, map: Map, venue: &Arc<Venue>) -> Self {
        let (board, files, saved) = (viewer.board.clone(), files(&map, venue), venue.level.waypoints.clone());
        let workshop = Self { linter: start_linter(board.clone()), board, map, files, venue: Arc::clone(venue), saved };
        workshop.publish(Audience::All, true);
        workshop
    }

    /// Notices what the console or the like has done to the waypoints.
    pub(crate) fn follow(&mut self, venue: &Arc<Venue>) {
        if !Arc::ptr_eq(venue, &self.venue) {
            self.venue = Arc::clone(venue);
            self.publish(Audience::All, false);
        }
    }

    pub(crate) fn edit(&mut self, bots: &mut Bots, Plan { layout, points }: Plan, author: Tab) {
        let is_sound = |point: &Waypoint| {
            let navpoint = point.navpoint.iter().flat_map(|own| [own.radius].into_iter().chain(own.branch_chances));
            let mut figures = [point.jump_speed, point.jump_height, point.angle].into_iter().flatten().chain(navpoint);
            is_sane(point.origin) && point.camp.is_none_or(is_sane) && figures.all(|figure| figure.abs() < 1e5)
        };
        if points.len() > MOST_POINTS || !points.iter().all(is_sound) {
            self.board.reply(author, Err(format!("That has a figure out of range, or over {MOST_POINTS} points.")));
            return self.publish(Audience::All, false);
        }
        bots.set_waypoints(Waypoints::new(layout, self.saved.map.clone(), points));
        self.venue = Arc::clone(bots.venue());
        self.publish(Audience::AllBut(author), false);
    }

    pub(crate) fn save(&mut self, file: usize) -> Result<String, String> {
        let (path, waypoints) = (self.files.get(file).ok_or("There is no such file.")?, &self.venue.level.waypoints);
        let whole_path = std::path::absolute(path).unwrap_or_else(|_| path.clone());
        let (format, shown) = (WaypointFormat::for_file(path)?, whole_path.display());
        if path.exists() && !WaypointFile::is_replaceable(path, format) {
            return Err(format!("{shown} is more than a waypoint file, so it is left alone. Choose another format."));
        }
        let has_backup = format.save(waypoints, path, Some(&self.map), &self.map.name)?;
        let (backup, lost) = (
            has_backup.then_some(" The old file is kept, with the ending .old."),
            format.losses(waypoints, Some(&self.map)),
        );
        let losses =
            if lost.is_empty() { String::new() } else { format!(" This format has no place for {}.", lost.join("; ")) };
        let said = format!("Saved {shown}.{}{losses}", backup.unwrap_or_default());
        self.saved.clone_from(waypoints);
        self.publish_files();
        Ok(said)
    }

    /// A `fresh` plan has no past to undo.
    fn publish(&self, audience: Audience, fresh: bool) {
        let waypoints = &self.venue.level.waypoints;
        let plan = Plan { layout: waypoints.layout, points: waypoints.points().to_vec() };
        self.board.send("plan", audience, json!({ "plan": plan, "fresh": fresh }));
        self.publish_files();
        let _ = self.linter.send(Arc::clone(&self.venue));
    }

    fn publish_files(&self) {
        let names = Vec::from_iter(self.files.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy())));
        let files = json!({ "files": names, "saved": self.saved == self.venue.level.waypoints, "items": ITEM_CODES });
        self.board.send("files", Audience::All, files);
    }
}

/// The waypoint file that the match was started with, and one for each format beside it, or else beside the map. None
/// is the map itself.
fn files(map: &Map, venue: &Venue) -> Vec<PathBuf> {
    let own = map.waypoints.as_ref().filter(|file| file.source != map.source).map(|file| PathBuf::from(&file.source));
    let own = own.filter(|path| path.is_file());
    let folder = own.as_deref().and_then(Path::parent).or(venue.level.folder.as_deref()).unwrap_or(Path::new(""));
    let stem = own.as_deref().and_then(Path::file_stem).map_or(map.name.as_str().into(), |stem| stem.to_string_lossy());
    let mut endings = vec![".waypoints", ".gbw", ".wpt", ".HPB_wpt", "_waypoints.map"];
    endings.extend(map.format().is_compiled().then_some(["_waypoints.ent", "_waypoints.bsp"]).into_iter().flatten());
    endings.swap(0, usize::from(venue.level.waypoints.layout == Layout::Graph));
    let beside = endings
        .into_iter()
        .map(|ending| folder.join(format!("{stem}{ending}")))
        .filter(|path| Some(path) != own.as_ref());
    let is_writable =
        |path: &PathBuf| WaypointFormat::for_file(path).is_ok_and(|format| WaypointFile::is_replaceable(path, format));
    own.clone()
        .filter(is_writable)
        .into_iter()
        .chain(beside)
        .filter(|path| !is_same(path, Path::new(&map.source)))
        .collect()
}

fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Walking every link takes longer than a tick, so it is done aside, and only for the newest edit.
fn start_linter(board: Board) -> mpsc::Sender<Arc<Venue>> {
    let (sender, venues) = mpsc::channel::<Arc<Venue>>();
    std::thread::spawn(move || {
        while let Ok(first) = venues.recv() {
            let venue = venues.try_iter().last().unwrap_or(first);
            let describe = |Finding { rule, name, position, problem, remedy, .. }| json!({ "kind": rule.name, "severity": rule.severity.name(), "name": name, "at": position, "message": problem, "remedy": remedy });
            let findings = lint(&venue.level.waypoints, Some(&venue)).findings.into_iter().map(describe);
            board.send("lint", Audience::All, json!({ "findings": Vec::from_iter(findings) }));
        }
    });
    sender
}
