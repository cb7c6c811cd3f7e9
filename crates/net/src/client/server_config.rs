//! What a server is playing, and the map that has been loaded to match it.

use std::sync::Arc;

use fragmind::Venue;
use fragmind_game::Playfield;

/// The server's map and those of its settings that affect how the map is loaded.
pub(crate) trait ServerConfig: Clone + PartialEq + Send + 'static {
    /// What a client needs in order to prove to the server that it has the right files.
    type PureChecksums: Send;

    /// Returns the map's name in lower case.
    fn map_name(&self) -> &str;

    /// Returns whether a map that was loaded for `other` also serves for this. Equality is too
    /// strict, since bots that connect at different times are told slightly different things.
    fn is_compatible_with(&self, other: &Self) -> bool;

    /// Returns a warning for the operator if the bots do not know the server's game mode.
    fn unsupported_mode_warning(&self) -> Option<String>;
}

/// The exact map that a server plays, ready for bots.
pub(crate) struct LoadedMap<T: ServerConfig> {
    pub config: T,
    pub playfield: Arc<Playfield>,
    /// The same map as `playfield`, in the form that the bots use.
    pub venue: Venue,
    pub pure_checksums: T::PureChecksums,
}
