//! What is worked out once for each frame, so that no bot has to go through all that is in it.

use fragmind_world::{Cluster, Neighbours, Visibility};

use crate::{Frame, Player, Venue};

#[derive(Debug, Default)]
pub struct FrameIndex {
    /// Each numbers the frame's own list.
    pub(crate) players: Neighbours,
    pub(crate) sounds: Neighbours,
    pub(crate) missiles: Neighbours,
    pub(crate) dropped: Neighbours,
    /// For each of the frame's players, of their eyes and their middle.
    pub(crate) clusters: Vec<[Cluster; 2]>,
    /// By player id, the index among the frame's players.
    places: Vec<usize>,
}

impl FrameIndex {
    pub fn take(&mut self, venue: &Venue, frame: &Frame<'_>) {
        self.players.refill(frame.players.iter().map(|player| player.origin));
        self.sounds.refill(frame.sounds.iter().map(|sound| sound.origin));
        self.missiles.refill(frame.missiles.iter().map(|missile| missile.origin));
        self.dropped.refill(frame.dropped.iter().map(|dropped| dropped.origin));
        // Between two or three players a sight line costs less than finding their clusters.
        let cluster = |point| {
            if frame.players.len() > 3 { venue.level.visibility.cluster_at(point) } else { Visibility::ANYWHERE }
        };
        self.clusters.clear();
        self.clusters.extend(
            frame
                .players
                .iter()
                .map(|player| [venue.game.movement.eye(player.origin, player.crouched), player.origin].map(cluster)),
        );
        self.places.clear();
        for (at, id) in frame.players.iter().map(|player| usize::from(player.id)).enumerate() {
            self.places.resize(self.places.len().max(id + 1), usize::MAX);
            self.places[id] = at;
        }
    }

    /// The index among the frame's players of one who is alive.
    pub(crate) fn place_of(&self, id: fragmind_world::PlayerId) -> Option<usize> {
        self.places.get(usize::from(id)).copied().filter(|&at| at != usize::MAX)
    }

    pub(crate) fn player<'a>(&self, frame: &Frame<'a>, id: fragmind_world::PlayerId) -> Option<&'a Player> {
        frame.players.get(self.place_of(id)?)
    }
}
