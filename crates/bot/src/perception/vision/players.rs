//! Seeing other players, and seeing through spies' disguises.

use fragmind_game::limits;
use fragmind_world::PlayerId;

use super::eyes::Eyes;
use super::noticing::Glimpses;
use crate::Player;
use crate::memory::Contact;
use crate::perception::Senses;

/// A look scans this many players for one who has come into view, and the next look goes on with
/// the others. It scans fewer while the bot has its eyes on an enemy.
const SCANNED_PLAYERS_PER_LOOK: usize = 6;
const SCANNED_PLAYERS_WHILE_WATCHING: usize = 3;
/// Outside a crowd, each player has a turn within this many looks. In one, the nearest do.
const MAX_LOOKS_PER_SCAN: usize = 5;
/// While the target is in sight, one look in this many is a full one, which follows the others too.
const LOOKS_PER_FULL_LOOK: usize = 2;
const LOOKS_PER_FULL_LOOK_IN_A_BRAWL: usize = 4;

/// Among more players than this, a look follows only a few of those in sight. Once in each scan it adds
/// the nearest within the attention range, and a few others in turn.
const CROWD_SIZE: usize = 64;
const CROWD_ATTENTION_RANGE: f32 = 1400.0;
const NEAR_PLAYERS_PER_LOOK: usize = 16;
const WATCHED_PLAYERS_PER_LOOK: usize = 6;
const DISTANT_PLAYERS_PER_LOOK: usize = 3;
/// In a crowd a bot keeps at most this many contacts.
const MAX_CROWD_CONTACTS: usize = 16;
/// In a crowd it lists only those teammates who are among about this many of the nearest players.
const CROWD_TEAMMATE_CANDIDATES: usize = 32;

/// An invisible player can still be seen from this near.
const INVISIBLE_SIGHT_RANGE: f32 = 160.0;
/// A spy who is cloaked this far cannot be seen.
const UNSEEN_CLOAK: f32 = 0.75;
/// A bump exposes a spy who is seen this soon after it, and this near to it.
const BUMP_EXPOSURE_SECONDS: f64 = 0.2;
const BUMP_EXPOSURE_RANGE: f32 = 48.0;

/// A player who has been neither seen nor heard for this long is forgotten.
const CONTACT_LIFETIME_SECONDS: f64 = 30.0;

/// One look at the players.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// The bot has taken this many looks before.
    pub count: usize,
    pub target: Option<PlayerId>,
}

impl Senses<'_> {
    /// Updates the contacts and the teammates. `candidates` is only a buffer.
    pub(super) fn look_for_players(
        &mut self,
        eyes: &Eyes<'_>,
        look: Look,
        candidates: &mut Vec<usize>,
        glimpses: &mut Glimpses,
    ) {
        let focus = self.sole_focus(look);
        let followed_count = self.list_candidates(look.count, focus, glimpses, candidates);
        for (place, &index) in candidates.iter().enumerate() {
            let player = &self.frame.players[index];
            // The visibility data seldom rules out someone who was in view a moment ago.
            let was_in_view = place < followed_count;
            let is_seen = player.id != self.id
                && (was_in_view || self.may_be_in_view(index))
                && self.is_in_view(eyes, player)
                && self.can_notice(player);
            if !is_seen {
                continue;
            }
            let is_noticed = glimpses.add_look(player.id, self.seconds_to_notice(player));
            if is_noticed {
                self.note_sighting(player);
            }
        }
        glimpses.end_look();
        self.lose_track_of_vanished_spies();
        self.list_teammates();
        self.age_contacts(focus);
        // Where guns kill at any range, every sound and every guess counts, however many play.
        if !self.venue.favours_cover {
            self.memory.review_brawl(self.frame.time);
        }
    }

    /// Returns the one contact whom this look follows, or `None` if it follows all who are in sight.
    fn sole_focus(&self, look: Look) -> Option<PlayerId> {
        let looks_per_full_look = if self.memory.knows_of_a_brawl() {
            LOOKS_PER_FULL_LOOK_IN_A_BRAWL
        } else {
            LOOKS_PER_FULL_LOOK
        };
        let follows_all = look.count % looks_per_full_look == 1;
        look.target
            .filter(|&id| !follows_all && self.memory.is_in_sight(id))
    }

    fn is_in_crowd(&self) -> bool {
        self.frame.players.len() > CROWD_SIZE
    }

    /// Fills `candidates` with the indices of the players to test in this look. Those whom it
    /// follows or has glimpsed come first. Returns how many those are.
    fn list_candidates(
        &self,
        look_count: usize,
        focus: Option<PlayerId>,
        glimpses: &Glimpses,
        candidates: &mut Vec<usize>,
    ) -> usize {
        let in_sight = self
            .memory
            .contacts
            .iter()
            .filter(|contact| is_followed(contact, focus))
            .map(|contact| contact.id)
            .chain(glimpses.players())
            .filter_map(|id| self.frame_index.player_index(id));
        candidates.clear();
        candidates.extend(in_sight);

        let player_count = self.frame.players.len();
        let is_watching_enemy = |contact: &Contact| contact.is_enemy && contact.is_in_sight();
        let scanned_count = if self.memory.contacts.iter().any(is_watching_enemy) {
            SCANNED_PLAYERS_WHILE_WATCHING
        } else {
            SCANNED_PLAYERS_PER_LOOK
        };
        let stride = player_count
            .div_ceil(scanned_count)
            .clamp(1, MAX_LOOKS_PER_SCAN);
        if self.is_in_crowd() {
            self.keep_most_pressing(candidates);
        }
        let followed_count = candidates.len();
        if !self.is_in_crowd() {
            let in_turn = (look_count % stride..player_count).step_by(stride);
            add_new(candidates, in_turn);
        } else if (look_count + usize::from(self.id)).is_multiple_of(stride) {
            add_new(candidates, self.scan_crowd(look_count / stride));
        }
        followed_count
    }

    /// Keeps only those of the players in sight whom a bot in a crowd goes on following.
    fn keep_most_pressing(&self, candidates: &mut Vec<usize>) {
        let origin = self.origin();
        let distance = |index: usize| self.frame.players[index].origin.distance_squared(origin);
        // Enemies come first, since one who misses a look must be noticed all over again.
        let is_ally = |index: usize| self.status.is_allied_with(self.frame.players[index].team);
        candidates.sort_unstable_by(|&a, &b| {
            let by_distance = distance(a).total_cmp(&distance(b));
            is_ally(a)
                .cmp(&is_ally(b))
                .then(by_distance)
                .then(a.cmp(&b))
        });
        candidates.truncate(WATCHED_PLAYERS_PER_LOOK);
    }

    /// Lists the nearest players of a crowd, and a few others in turn.
    fn scan_crowd(&self, scan_count: usize) -> impl Iterator<Item = usize> {
        let near = self.frame_index.players.nearest_around(
            self.origin(),
            CROWD_ATTENTION_RANGE,
            NEAR_PLAYERS_PER_LOOK,
        );
        let player_count = self.frame.players.len();
        let first_in_turn = scan_count * DISTANT_PLAYERS_PER_LOOK;
        let in_turn = (0..DISTANT_PLAYERS_PER_LOOK)
            .map(move |offset| (first_in_turn + offset) % player_count);
        near.chain(in_turn)
    }

    /// Returns whether the bot would notice `player` in plain view.
    fn can_notice(&self, player: &Player) -> bool {
        player.guise.cloak < UNSEEN_CLOAK
            && player.camouflage < 1.0
            && !self.is_told_to_ignore(player)
            && (player.is_bot || !self.tuning.ignores_people)
    }

    /// Returns whether the map's script has told the bot to ignore an enemy.
    fn is_told_to_ignore(&self, player: &Player) -> bool {
        if self.status.is_allied_with(player.team) {
            return false;
        }
        let ignore_flag = self
            .venue
            .game
            .class(player.class)
            .map_or(0, |class| class.ignore_flag);
        !self
            .directives
            .notices(Some(player.id), ignore_flag, player.origin)
    }

    /// Returns `false` if the map's visibility data hides the frame's player at `index` from the bot.
    fn may_be_in_view(&self, index: usize) -> bool {
        let clusters = &self.frame_index.player_clusters;
        let visibility = &self.venue.level.visibility;
        self.frame_index
            .player_index(self.id)
            .is_none_or(|own_index| visibility.may_see(clusters[own_index], clusters[index]))
    }

    /// Returns whether the bot can see a player's eyes or their middle.
    fn is_in_view(&self, eyes: &Eyes<'_>, player: &Player) -> bool {
        let range = if player.is_invisible {
            INVISIBLE_SIGHT_RANGE
        } else {
            f32::INFINITY
        };
        let player_eye = self.venue.game.movement.eye(player.origin, player.crouched);
        eyes.can_see_either(player_eye, player.origin, range)
    }

    fn note_sighting(&mut self, player: &Player) {
        let time = self.frame.time;
        let guise = player.guise;
        let was_bumped = self.memory.last_bump.is_some_and(|bump| {
            time - bump.time < BUMP_EXPOSURE_SECONDS
                && bump.position.distance(player.origin) < BUMP_EXPOSURE_RANGE
        });
        let gives_self_away = was_bumped || guise.cloak > 0.0 || guise.disguising > 0.0;
        let is_enemy = !self.status.is_allied_with(player.team);

        let contact = self
            .memory
            .find_or_add_contact(player.id, is_enemy, self.venue);
        contact.is_exposed_spy =
            guise.is_undercover() && (contact.is_exposed_spy || gives_self_away);
        if guise.is_disguised() && !contact.is_exposed_spy {
            contact.is_enemy = false;
        }
        // Wounds cannot be seen. The game shows them only in the list of teammates.
        contact.add_sighting(
            time,
            Player {
                wounds: 0.0,
                ..*player
            },
        );
    }

    /// Lets a spy who has cloaked completely go unrecognised the next time.
    fn lose_track_of_vanished_spies(&mut self) {
        for contact in &mut self.memory.contacts {
            if contact.is_exposed_spy {
                let spy = self.frame_index.player(self.frame, contact.id);
                contact.is_exposed_spy = spy.is_some_and(|spy| spy.guise.cloak < 1.0);
            }
        }
    }

    /// Lists the teammates within earshot, whom a game shows its players even through walls.
    fn list_teammates(&mut self) {
        self.memory.teammates.clear();
        if self.status.team.is_none() {
            return;
        }
        let origin = self.origin();
        let limit = if self.is_in_crowd() {
            CROWD_TEAMMATE_CANDIDATES
        } else {
            CROWD_SIZE
        };
        for index in
            self.frame_index
                .players
                .nearest_around(origin, limits::MAX_HEARING_DISTANCE, limit)
        {
            let player = &self.frame.players[index];
            let is_teammate = player.id != self.id && self.status.is_allied_with(player.team);
            if is_teammate && player.origin.distance(origin) < limits::MAX_HEARING_DISTANCE {
                self.memory.teammates.push(*player);
            }
        }
    }

    /// Marks whoever this look has missed as out of sight, and forgets those who are long gone.
    fn age_contacts(&mut self, focus: Option<PlayerId>) {
        let time = self.frame.time;
        let is_stale = |contact: &Contact| time - contact.sensed_at >= CONTACT_LIFETIME_SECONDS;
        let mut has_stale_contact = false;
        for contact in &mut self.memory.contacts {
            has_stale_contact |= is_stale(contact);
            if is_followed(contact, focus) && contact.seconds_unseen(time) != 0.0 {
                contact.in_sight_since = None;
            }
        }
        if has_stale_contact {
            self.memory.forget_contacts(is_stale);
        }
        if self.is_in_crowd() {
            self.memory.forget_stalest_contacts(MAX_CROWD_CONTACTS);
        }
    }
}

fn is_followed(contact: &Contact, focus: Option<PlayerId>) -> bool {
    contact.is_in_sight() && focus.is_none_or(|id| id == contact.id)
}

fn add_new(candidates: &mut Vec<usize>, indices: impl Iterator<Item = usize>) {
    for index in indices {
        if !candidates.contains(&index) {
            candidates.push(index);
        }
    }
}
