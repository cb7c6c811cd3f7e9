//! One tick of all the bots: first what they do as teams, and then each bot's own thinking.

use fragmind_bot::{Frame, PrefetchStage, Status, TickInput, TickPhase};
use fragmind_world::{PlayerId, Team};
use rayon::prelude::*;

use super::Bots;
use crate::roster::Member;

/// Fewer bots than this think faster than they can be handed to another thread.
const BATCH_SIZE: usize = 16;
/// More bots than this do not fit a processor's own cache, so each batch is prefetched.
const MAX_BOTS_IN_CACHE: usize = 256;

/// Which bots may look round and decide in this tick. The others carry on with what they do.
#[derive(Clone, Copy)]
struct ThinkBudget {
    first_slot: usize,
    /// Zero means no limit.
    bots_per_tick: usize,
    slot_count: usize,
}

impl ThinkBudget {
    fn includes(self, slot: usize) -> bool {
        let place_in_line = || (slot + self.slot_count - self.first_slot) % self.slot_count;
        self.bots_per_tick == 0 || place_in_line() < self.bots_per_tick
    }
}

impl Bots {
    /// Lets every bot think. `statuses` is indexed by player id.
    pub fn think(&mut self, frame: &Frame<'_>, statuses: &[Status]) {
        for (player, status) in (0..).zip(statuses) {
            self.record_status(player, status);
        }
        self.coordinate(frame);
        self.think_in_batches(frame, statuses);

        for (slot, member) in self.roster.slots.iter_mut().enumerate() {
            if let Some(member) = member {
                self.voice.read_decision(slot, member, frame.time);
            }
        }
        if let Some(stream) = &mut self.debug_stream {
            stream.observe(
                &self.venue,
                &self.team_venues,
                &self.roster,
                frame,
                (0..).zip(statuses),
            );
        }
    }

    /// Lets one bot think, for a host that has a frame of its own for each.
    pub fn think_alone(&mut self, player: PlayerId, frame: &Frame<'_>, status: &Status) {
        self.record_status(player, status);
        self.coordinate(frame);
        let Some(member) = self.roster.get_mut(player) else {
            return;
        };
        let venue = self.team_venues.venue_for(&self.venue, status.team);
        member.controller.think(TickInput {
            venue,
            frame,
            frame_index: &self.frame_index,
            status,
            may_deliberate: true,
        });
        self.voice.read_decision(player.into(), member, frame.time);
        if let Some(stream) = &mut self.debug_stream {
            stream.observe(
                &self.venue,
                &self.team_venues,
                &self.roster,
                frame,
                std::iter::once((player, status)),
            );
        }
    }

    fn record_status(&mut self, player: PlayerId, status: &Status) {
        let Some(member) = self.roster.get_mut(player) else {
            return;
        };
        if member.team != status.team {
            self.roles.review_soon();
            if !self.venue.team_navs.is_empty() {
                let venue = self.team_venues.venue_for(&self.venue, status.team);
                member.controller.start_afresh_in(venue);
            }
        }
        member.record_status(status);
    }

    /// Does what is done once for all the bots.
    fn coordinate(&mut self, frame: &Frame<'_>) {
        let members = &mut self.roster.slots;
        let team_count = Team::count_of(members.iter().flatten().filter_map(|member| member.team));
        self.frame_index.rebuild(&self.venue, frame);
        let is_bomb_round = self
            .squads
            .review(members, frame, &self.venue, &self.callouts);
        if !is_bomb_round {
            self.roles.review(members, frame, &self.venue, &self.tuning);
        }
        self.callouts
            .update(members, frame, &self.venue, team_count);
        self.voice.listen(members, frame, self.tuning.voices);
        self.voice
            .speak(members, frame.time, self.tuning.voices, team_count);
        self.first_player = frame
            .players
            .iter()
            .min_by_key(|player| player.is_bot)
            .copied();
    }

    fn think_in_batches(&mut self, frame: &Frame<'_>, statuses: &[Status]) {
        let slot_count = self.roster.slots.len();
        let budget = ThinkBudget {
            first_slot: self.next_to_deliberate,
            bots_per_tick: self.tuning.think_budget,
            slot_count,
        };
        self.next_to_deliberate = (budget.first_slot + budget.bots_per_tick) % slot_count.max(1);

        let think = |batch: usize, members: &mut [Option<Member>], statuses: &[Status]| {
            if slot_count > MAX_BOTS_IN_CACHE {
                for stage in PrefetchStage::IN_ORDER {
                    for member in members.iter().flatten() {
                        let venue = self.team_venues.venue_for(&self.venue, member.team);
                        member.controller.prefetch(stage, venue);
                    }
                }
            }
            for phase in TickPhase::IN_ORDER {
                for (index, (member, status)) in members.iter_mut().zip(statuses).enumerate() {
                    let Some(member) = member else { continue };
                    let input = TickInput {
                        venue: self.team_venues.venue_for(&self.venue, status.team),
                        frame,
                        frame_index: &self.frame_index,
                        status,
                        may_deliberate: budget.includes(batch * BATCH_SIZE + index),
                    };
                    member.controller.run_phase(phase, input);
                }
            }
        };

        let uses_threads = slot_count >= 2 * BATCH_SIZE
            && !self.venue.level.is_single_threaded
            && rayon::current_num_threads() > 1;
        if uses_threads {
            let batches = self
                .roster
                .slots
                .par_chunks_mut(BATCH_SIZE)
                .zip(statuses.par_chunks(BATCH_SIZE));
            batches
                .enumerate()
                .for_each(|(batch, (members, statuses))| think(batch, members, statuses));
        } else {
            let batches = self
                .roster
                .slots
                .chunks_mut(BATCH_SIZE)
                .zip(statuses.chunks(BATCH_SIZE));
            for (batch, (members, statuses)) in batches.enumerate() {
                think(batch, members, statuses);
            }
        }
    }
}
