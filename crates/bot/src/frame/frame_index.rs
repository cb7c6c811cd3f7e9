//! Look-up tables that are built once for each frame, so that no bot has to search all of it.

use fragmind_world::{Cluster, PlayerId, PointGrid, Visibility};

use super::{Frame, Player};
use crate::Venue;

/// With fewer players than this, a sight line costs less than finding their clusters.
const MIN_PLAYERS_FOR_CLUSTERS: usize = 4;
/// Stands for the index of a player who is not in the frame.
const ABSENT: usize = usize::MAX;

/// The look-up tables for one frame. The spatial ones return indices into the frame's own lists.
#[derive(Debug, Default)]
pub struct FrameIndex {
    pub(crate) players: PointGrid,
    pub(crate) sounds: PointGrid,
    /// No sound of the frame carries further than this.
    pub(crate) max_sound_range: f32,
    pub(crate) missiles: PointGrid,
    pub(crate) dropped: PointGrid,
    /// These are in the order of the frame's players.
    pub(crate) player_clusters: Vec<PlayerClusters>,
    player_index_by_id: Vec<usize>,
}

/// The visibility clusters of the two points at which a player can be seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayerClusters {
    pub eye: Cluster,
    pub origin: Cluster,
}

impl FrameIndex {
    /// Rebuilds the tables for a new frame.
    pub fn rebuild(&mut self, venue: &Venue, frame: &Frame<'_>) {
        self.players
            .refill(frame.players.iter().map(|player| player.origin));
        self.sounds
            .refill(frame.sounds.iter().map(|sound| sound.origin));
        let ranges = frame
            .sounds
            .iter()
            .map(|sound| sound.kind.range(&venue.game));
        self.max_sound_range = ranges.fold(0.0, f32::max);
        self.missiles
            .refill(frame.missiles.iter().map(|missile| missile.origin));
        self.dropped
            .refill(frame.dropped.iter().map(|dropped| dropped.origin));
        self.find_player_clusters(venue, frame.players);
        self.index_players_by_id(frame.players);
    }

    fn find_player_clusters(&mut self, venue: &Venue, players: &[Player]) {
        let uses_clusters = players.len() >= MIN_PLAYERS_FOR_CLUSTERS;
        self.player_clusters.clear();
        for player in players {
            let eye = venue.game.movement.eye(player.origin, player.crouched);
            let [eye, origin] = if uses_clusters {
                venue.level.visibility.clusters_at([eye, player.origin])
            } else {
                [Visibility::ANYWHERE; 2]
            };
            self.player_clusters.push(PlayerClusters { eye, origin });
        }
    }

    fn index_players_by_id(&mut self, players: &[Player]) {
        self.player_index_by_id.clear();
        for (index, player) in players.iter().enumerate() {
            let id = usize::from(player.id);
            if id >= self.player_index_by_id.len() {
                self.player_index_by_id.resize(id + 1, ABSENT);
            }
            self.player_index_by_id[id] = index;
        }
    }

    /// Returns a player's index among the frame's players, or `None` unless they are alive.
    pub(crate) fn player_index(&self, id: PlayerId) -> Option<usize> {
        self.player_index_by_id
            .get(usize::from(id))
            .copied()
            .filter(|&index| index != ABSENT)
    }

    pub(crate) fn player<'a>(&self, frame: &Frame<'a>, id: PlayerId) -> Option<&'a Player> {
        frame.players.get(self.player_index(id)?)
    }
}
