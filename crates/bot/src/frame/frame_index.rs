//! Look-up tables that are built once for each frame, so that no bot has to search all of it.

use fragmind_game::Weapon;
use fragmind_world::{Cluster, PlayerId, PointGrid, Visibility};

use super::{Frame, Missile, Player};
use crate::Venue;

/// With fewer players than this, a sight line costs less than finding their clusters.
const MIN_PLAYERS_FOR_CLUSTERS: usize = 4;
/// Only missiles with a wider splash than this are worth dodging one by one.
const MIN_DODGED_SPLASH_RADIUS: f32 = 64.0;
/// Stands for the index of a player who is not in the frame.
const ABSENT: usize = usize::MAX;

/// The look-up tables for one frame. The grids return indices into the frame's own lists, except
/// for that of the missiles.
#[derive(Debug, Default)]
pub struct FrameIndex {
    pub(crate) players: PointGrid,
    pub(crate) sounds: PointGrid,
    /// No sound of the frame carries further than this.
    pub(crate) max_sound_range: f32,
    /// This grid returns indices into `notable_missiles`.
    pub(crate) missiles: PointGrid,
    /// The missiles that are worth a bot's attention, which bullets and nails are not.
    pub(crate) notable_missiles: Vec<Missile>,
    pub(crate) dropped: PointGrid,
    /// The visibility cluster of each player's eyes, in the order of the frame's players.
    pub(crate) player_clusters: Vec<Cluster>,
    player_index_by_id: Vec<usize>,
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
        self.index_missiles(venue, frame.missiles);
        self.dropped
            .refill(frame.dropped.iter().map(|dropped| dropped.origin));
        self.find_player_clusters(venue, frame.players);
        self.index_players_by_id(frame.players);
    }

    fn index_missiles(&mut self, venue: &Venue, missiles: &[Missile]) {
        let is_notable = |missile: &&Missile| {
            let weapon = &venue.game.weapons[missile.weapon];
            is_threat(weapon) || weapon.mine().is_some()
        };
        self.notable_missiles.clear();
        self.notable_missiles
            .extend(missiles.iter().filter(is_notable));
        self.missiles
            .refill(self.notable_missiles.iter().map(|missile| missile.origin));
    }

    fn find_player_clusters(&mut self, venue: &Venue, players: &[Player]) {
        /// The clusters of this many players are looked for side by side.
        const BATCH_SIZE: usize = 4;

        self.player_clusters.clear();
        if players.len() >= MIN_PLAYERS_FOR_CLUSTERS {
            let eye = |player: &Player| venue.game.movement.eye(player.origin, player.crouched);
            for batch in players.chunks(BATCH_SIZE) {
                // A short batch repeats its last player, and the surplus is cut off below.
                let eyes: [_; BATCH_SIZE] =
                    std::array::from_fn(|index| eye(&batch[index.min(batch.len() - 1)]));
                self.player_clusters
                    .extend(venue.level.visibility.clusters_at(eyes));
            }
        }
        self.player_clusters
            .resize(players.len(), Visibility::ANYWHERE);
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

/// Returns whether a weapon's missiles are worth dodging or shooting.
pub(crate) fn is_threat(weapon: &Weapon) -> bool {
    weapon.splash_radius() > MIN_DODGED_SPLASH_RADIUS || weapon.has_shootable_projectile()
}
