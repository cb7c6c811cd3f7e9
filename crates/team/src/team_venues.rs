//! The venue that each bot plans in, on a level that treats the teams differently.

use std::sync::OnceLock;

use fragmind_bot::Venue;
use fragmind_world::Team;

/// A cache of [`Venue::team_venues`].
#[derive(Default)]
pub(crate) struct TeamVenues(OnceLock<Vec<Venue>>);

impl TeamVenues {
    /// `common` must not have changed since the last call, unless this has been made afresh.
    #[inline]
    pub fn venue_for<'a>(&'a self, common: &'a Venue, team: Option<Team>) -> &'a Venue {
        let venues = self.0.get_or_init(|| common.team_venues());
        team.and_then(|team| venues.get(team.side()))
            .unwrap_or(common)
    }
}
