//! The server's side of the waypoint editor. It applies the tabs' changes in order, puts them into
//! play, and sees to it that none is lost.

mod autosave;
mod history;
mod linter;
mod recovery;
mod validation;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use fragmind_bot::Venue;
use fragmind_formats::{
    Exporter, FileInUse, Map, NewGraphFormat, Overwrite, SaveError, same_waypoints,
};
use fragmind_support::text::printable;
use fragmind_team::Bots;
use fragmind_world::{ITEM_CODES, Waypoints};
use serde_json::{Value, json};

use self::autosave::Autosave;
pub use self::autosave::keep_unsaved_waypoints;
use self::history::History;
use self::linter::Linter;
use self::recovery::Offer;
use self::validation::{Refusal, check_edit};
use crate::action::{Change, ChangeRequest, Plan};
use crate::broadcast::{Audience, Broadcast, MessageType, TabId};
use crate::server::Viewer;

/// Where the editor's messages for the terminal go.
#[derive(Clone, Copy)]
pub struct Terminal {
    pub note: fn(&str),
    pub warn: fn(&str),
}

/// Holds the waypoints that all tabs edit, with their undo history and their files.
pub struct WaypointEditor {
    broadcast: Broadcast,
    terminal: Terminal,
    linter: Linter,
    exporter: Exporter,
    history: History,
    /// This names the present state. A change must have been made on it to be applied.
    revision: String,
    /// This numbers the revisions that no tab has named. It starts from the clock, so that no two
    /// runs share one.
    next_server_revision: u128,
    /// The bots played on this when the editor last looked.
    venue: Arc<Venue>,
    file: FileStatus,
    is_saved: bool,
    autosave: Autosave,
    autosave_problem: Option<String>,
    offers: Vec<Offer>,
}

/// What the editor has last found out about the file in use.
struct FileStatus {
    generation: u64,
    path: PathBuf,
    next_start_remark: Option<String>,
    /// The autosave is named after this file.
    native_file: PathBuf,
}

impl FileStatus {
    fn of(file: &FileInUse) -> Self {
        let path = file.path();
        let next_start_remark = file.next_start_remark(&path);
        let native_file = file.native_places().swap_remove(0);
        Self {
            generation: file.generation(),
            path,
            next_start_remark,
            native_file,
        }
    }
}

impl WaypointEditor {
    /// Tells the terminal which file is in use, and of any edits that an earlier run left unsaved.
    pub fn new(viewer: &Viewer, map: Map, bots: &Bots, terminal: Terminal) -> Self {
        let loaded_file = map.waypoint_file();
        let venue = Arc::clone(bots.venue());
        let mut editor = Self {
            broadcast: viewer.broadcast.clone(),
            terminal,
            linter: Linter::start(viewer.broadcast.clone()),
            exporter: Exporter::new(map),
            history: History::new(venue.level.waypoints.clone()),
            revision: String::new(),
            next_server_revision: SystemTime::UNIX_EPOCH
                .elapsed()
                .unwrap_or_default()
                .as_nanos(),
            venue,
            file: FileStatus::of(&bots.waypoint_file),
            is_saved: true,
            autosave: Autosave::default(),
            autosave_problem: None,
            offers: Vec::new(),
        };
        if let Some(loaded) = loaded_file.filter(|loaded| *loaded != editor.file.path) {
            editor.note(&format!(
                "The waypoints are loaded from {}",
                loaded.display()
            ));
        }
        editor.announce_file();
        editor.find_offers(&bots.waypoint_file);
        editor.name_revision();
        editor.linter.submit(&editor.venue);
        editor.publish_plan();
        editor.publish_status();
        editor
    }

    /// Notices what the console has done to the waypoints or their file.
    pub(crate) fn sync_with_console(&mut self, bots: &mut Bots) {
        let is_new_venue = !Arc::ptr_eq(bots.venue(), &self.venue);
        if is_new_venue {
            self.history.push(bots.venue().level.waypoints.clone());
            self.name_revision();
            self.put_into_play(bots);
        }
        if is_new_venue || bots.waypoint_file.generation() != self.file.generation {
            self.update_files(&bots.waypoint_file);
            if is_new_venue {
                self.publish_plan();
            }
            self.publish_status();
        }
    }

    /// Applies a tab's change, or tells the tab why not. The change is on disk before any tab hears
    /// of it.
    pub(crate) fn change(&mut self, bots: &mut Bots, tab: TabId, request: ChangeRequest) {
        let ChangeRequest {
            base,
            revision,
            change,
        } = request;
        let restored_offer = if let Change::Recover { offer } = change {
            Some(offer)
        } else {
            None
        };
        if let Err(refusal) = self.apply(bots, &base, change) {
            self.refuse(tab, &revision, refusal);
            return;
        }
        self.revision = revision;
        self.put_into_play(bots);
        self.update_files(&bots.waypoint_file);
        // The old file is the only copy of the restored edits until they have been written again.
        if let Some(offer) = restored_offer
            && self.autosave_problem.is_none()
        {
            self.withdraw_offer(offer, tab);
        }
        self.publish_plan();
        self.publish_status();
    }

    /// `agreed_version` is that of a file which the user has been asked about, and wants replaced.
    pub(crate) fn save(&mut self, bots: &mut Bots, tab: TabId, agreed_version: Option<String>) {
        let overwrite = agreed_version.map_or(Overwrite::Never, Overwrite::Version);
        match bots
            .waypoint_file
            .save(self.history.present(), NewGraphFormat::Native, &overwrite)
        {
            Ok(report) => {
                let text = format!("Saved {report}");
                self.note(&text);
                self.sync_with_console(bots);
                self.broadcast.notify(tab, &text);
            }
            Err(SaveError::Conflict { path, version, .. }) => {
                self.ask_to_overwrite(tab, path, &version, None)
            }
            Err(error) => self
                .broadcast
                .notify_problem(tab, &format!("Nothing was saved: {error}.")),
        }
    }

    /// `format` is an index into the names that the tabs were told, because a page never names a
    /// path.
    pub(crate) fn export(&mut self, tab: TabId, format: usize, agreed_version: Option<String>) {
        let Some(name) = self.exporter.file_names().into_iter().nth(format) else {
            self.broadcast
                .notify_problem(tab, "There is no such format.");
            return;
        };
        let overwrite = agreed_version.map_or(Overwrite::Never, Overwrite::Version);
        match self
            .exporter
            .export(&name, &self.file.path, self.history.present(), &overwrite)
        {
            Ok(report) => {
                let reminder = if self.is_saved {
                    ""
                } else {
                    " Your edits are still not saved."
                };
                self.broadcast
                    .notify(tab, &format!("Exported {report}{reminder}"));
            }
            Err(SaveError::Conflict { path, version, .. }) => {
                self.ask_to_overwrite(tab, path, &version, Some(format))
            }
            Err(error) => self
                .broadcast
                .notify_problem(tab, &format!("Nothing was exported: {error}.")),
        }
    }

    pub(crate) fn discard(&mut self, tab: TabId, offer: usize) {
        self.withdraw_offer(offer, tab);
        self.publish_status();
    }

    /// Tells the terminal where the unsaved edits are, if there are any.
    pub(crate) fn finish(mut self, bots: &mut Bots) {
        self.sync_with_console(bots);
        if self.autosave_problem.is_some() {
            self.update_files(&bots.waypoint_file);
        }
        if self.autosave_problem.is_some() {
            self.warn(
                "the latest waypoint edits were not saved and could not be kept, so they are lost",
            );
        }
        let offered_paths = self.offers.iter().map(|offer| offer.path.as_path());
        for path in self.autosave.path().into_iter().chain(offered_paths) {
            if path.exists() {
                self.note(&format!(
                    "Unsaved waypoint edits are kept in {}; the next start offers them",
                    path.display()
                ));
            }
        }
    }

    fn apply(&mut self, bots: &mut Bots, base: &str, change: Change) -> Result<(), Refusal> {
        if base != self.revision {
            return Err(Refusal::Stale);
        }
        let present = self.history.present();
        match change {
            Change::Edit { plan } => {
                check_edit(present, &plan.points)?;
                let edited = Waypoints::new(plan.layout, present.map.clone(), plan.points);
                self.history.push(edited);
            }
            Change::Undo => self.history.undo(),
            Change::Redo => self.history.redo(),
            Change::Generate => self.history.push(bots.venue().pathways().clone()),
            Change::Load { version } => {
                let loaded = bots.waypoint_file.load_conflicting(present, version)?;
                self.history.push(loaded);
            }
            Change::Recover { offer: id } => {
                let offer = self
                    .offers
                    .iter()
                    .find(|offer| offer.id == id)
                    .ok_or(Refusal::NoSuchOffer)?;
                self.history.push(offer.waypoints.clone());
            }
        }
        Ok(())
    }

    fn refuse(&self, tab: TabId, revision: &str, refusal: Refusal) {
        let mut text = None;
        if let Refusal::File(SaveError::Conflict { path, version, .. }) = refusal {
            self.ask_to_overwrite(tab, path, &version, None);
        } else {
            text = Some(format!("Your change was not applied: {refusal}."));
        }
        self.broadcast.send(
            MessageType::Refusal,
            Audience::Only(tab),
            json!({ "revision": revision, "text": text }),
        );
    }

    /// Asks a tab whether a file may be replaced.
    fn ask_to_overwrite(
        &self,
        tab: TabId,
        path: PathBuf,
        version: &str,
        export_format: Option<usize>,
    ) {
        let file = std::path::absolute(&path)
            .unwrap_or(path)
            .display()
            .to_string();
        let question = json!({ "file": file, "version": version, "export_format": export_format });
        self.broadcast
            .send(MessageType::Conflict, Audience::Only(tab), question);
    }

    fn name_revision(&mut self) {
        self.revision = self.next_server_revision.to_string();
        self.next_server_revision += 1;
    }

    fn put_into_play(&mut self, bots: &mut Bots) {
        if bots.venue().level.waypoints != *self.history.present() {
            bots.set_waypoints(self.history.present().clone());
        }
        self.venue = Arc::clone(bots.venue());
        self.linter.submit(&self.venue);
    }

    /// Follows the file in use, and writes or removes the autosave.
    fn update_files(&mut self, file: &FileInUse) {
        if file.generation() != self.file.generation {
            let before = std::mem::replace(&mut self.file, FileStatus::of(file));
            if before.path != self.file.path {
                self.announce_file();
            }
        }
        self.is_saved = same_waypoints(self.history.present(), file.saved());
        if self.is_saved {
            self.autosave.remove();
            self.autosave_problem = None;
            return;
        }
        let written = self
            .autosave
            .write(&self.file.native_file, self.history.present());
        let problem = written
            .err()
            .map(|error| format!("Edits are lost unless you save them: {error}."));
        if let Some(problem) = &problem
            && self.autosave_problem.is_none()
        {
            self.warn(problem);
        }
        self.autosave_problem = problem;
    }

    fn announce_file(&self) {
        self.note(&format!(
            "The waypoint file in use is {}",
            self.file.path.display()
        ));
        if let Some(remark) = &self.file.next_start_remark {
            self.note(remark);
        }
    }

    fn find_offers(&mut self, file: &FileInUse) {
        for (id, path) in Offer::find_files(file).into_iter().enumerate() {
            match Offer::read(id, path, &self.venue.level.name) {
                Ok(offer) if same_waypoints(&offer.waypoints, file.saved()) => {
                    // These edits have been saved since, so nothing depends on the file.
                    if let Err(error) = offer.remove_file() {
                        tracing::debug!("{} could not be removed: {error}", offer.path.display());
                    }
                }
                Ok(offer) => {
                    let path = offer.path.display();
                    self.note(&format!("Unsaved waypoint edits were found in {path}; the page offers to restore them"));
                    self.offers.push(offer);
                }
                Err(error) => self.warn(&format!(
                    "unsaved waypoint edits cannot be offered: {error}"
                )),
            }
        }
    }

    fn withdraw_offer(&mut self, id: usize, tab: TabId) {
        let Some(index) = self.offers.iter().position(|offer| offer.id == id) else {
            return;
        };
        let offer = self.offers.remove(index);
        if let Err(error) = offer.remove_file() {
            self.broadcast.notify_problem(
                tab,
                &format!("{} could not be removed: {error}.", offer.path.display()),
            );
        }
    }

    fn publish_plan(&self) {
        let waypoints = self.history.present();
        let plan = Plan {
            layout: waypoints.layout,
            points: waypoints.points().to_vec(),
        };
        self.broadcast.send(
            MessageType::Plan,
            Audience::All,
            json!({ "plan": plan, "revision": self.revision }),
        );
    }

    fn publish_status(&self) {
        let offers: Vec<Value> = self
            .offers
            .iter()
            .map(|offer| offer.describe(&self.file.path))
            .collect();
        let autosave_file = if self.autosave_problem.is_none() {
            self.autosave.path()
        } else {
            None
        };
        let status = json!({
            "file": self.file.path.display().to_string(),
            "remark": self.file.next_start_remark,
            "is_saved": self.is_saved,
            "can_undo": self.history.can_undo(),
            "can_redo": self.history.can_redo(),
            "autosave_file": autosave_file.map(|path| path.display().to_string()),
            "autosave_problem": self.autosave_problem,
            "offers": offers,
            "export_names": self.exporter.file_names(),
            "items": ITEM_CODES,
        });
        self.broadcast
            .send(MessageType::Editor, Audience::All, status);
    }

    fn note(&self, text: &str) {
        (self.terminal.note)(&printable(text));
    }

    fn warn(&self, text: &str) {
        (self.terminal.warn)(&printable(text));
    }
}
