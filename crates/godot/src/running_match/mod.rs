//! A match that is being played, kept in step with the scene's nodes.

mod entities;
mod players;
mod roster;
mod signals;

use std::collections::BTreeMap;

use fragmind::{Bots, Notice, Venue};
use godot::prelude::*;

use self::entities::EntityHandle;
use self::players::Player;
pub use self::roster::Roster;
use self::signals::BotSignal;

/// `Bots::think` rejects a step outside this range.
const MIN_STEP_SECONDS: f32 = 0.0001;
const MAX_STEP_SECONDS: f32 = 1.0;

pub struct RunningMatch {
    pub bots: Bots,
    pub roster: Roster,
    /// Players run at this speed, which gives Godot's links their time.
    speed: f32,
    /// The keys of these tables are the nodes.
    players: BTreeMap<InstanceId, Player>,
    entities: BTreeMap<InstanceId, EntityHandle>,
    last_errors: BTreeMap<InstanceId, String>,
}

impl RunningMatch {
    pub fn new(venue: &Venue, seed: u64, speed: f32) -> Self {
        Self {
            bots: Bots::new(venue, seed),
            roster: Roster::default(),
            speed,
            players: BTreeMap::new(),
            entities: BTreeMap::new(),
            last_errors: BTreeMap::new(),
        }
    }

    /// Plays one physics frame with these nodes, and returns the signals that are due. In a preview, ghosts
    /// move in place of the bots' bodies, and no node is changed.
    pub fn tick(
        &mut self,
        members: &[Gd<Node3D>],
        seconds: f32,
        is_preview: bool,
    ) -> Vec<BotSignal> {
        for member in members {
            let outcome = self
                .update_player(member, is_preview)
                .and_then(|()| self.update_entity(member));
            self.show_error_once(member, outcome);
        }
        // A report may name a player or an item that has been freed since, so those are removed last.
        self.pass_on_reports();
        let mut present: Vec<InstanceId> = members.iter().map(Gd::instance_id).collect();
        present.sort();
        self.remove_absent(|node| present.binary_search(node).is_err());

        if let Err(error) = self
            .bots
            .think(seconds.clamp(MIN_STEP_SECONDS, MAX_STEP_SECONDS))
        {
            godot_error!("The bots could not think: {error}.");
        }
        let mut signals = self.take_notices();
        if is_preview {
            self.move_ghosts();
            return Vec::new();
        }
        self.write_commands(&mut signals);
        signals
    }

    /// A node that stays wrong would otherwise fill the log with sixty errors a second.
    fn show_error_once(&mut self, member: &Gd<Node3D>, outcome: fragmind::Result<()>) {
        let Err(error) = outcome else {
            self.last_errors.remove(&member.instance_id());
            return;
        };
        let message = error.to_string();
        if self.last_errors.get(&member.instance_id()) != Some(&message) {
            godot_error!("{}: {message}.", member.get_path());
            self.last_errors.insert(member.instance_id(), message);
        }
    }

    fn remove_absent(&mut self, is_absent: impl Fn(&InstanceId) -> bool) {
        for (_, handle) in self.entities.extract_if(.., |node, _| is_absent(node)) {
            handle.remove_from(&mut self.bots);
        }
        for (_, player) in self.players.extract_if(.., |node, _| is_absent(node)) {
            self.roster.remove(player.id);
            // Only this table removes players, so the handle cannot be stale.
            let _ = self.bots.remove(player.id);
        }
        self.last_errors.retain(|node, _| !is_absent(node));
    }

    fn take_notices(&mut self) -> Vec<BotSignal> {
        let mut signals = Vec::new();
        while let Some(notice) = self.bots.next_notice() {
            if let Notice::Said(speaker, text) = notice {
                if let Some(bot) = self.roster.node_of(speaker) {
                    signals.push(BotSignal::Said { bot, text });
                }
            } else if let Notice::RebuildFailed(error) = notice {
                godot_error!("The navigation could not take in a change: {error}.");
            }
        }
        signals
    }
}
