//! The navigation of a save. Bots' plans name its cells and links, so a rebuilt one is saved with them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bots::Bots;
use crate::internal::{Nav, Team};
use crate::obstacles::Purpose;
use crate::{Error, Result};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::bots) enum StoredNav {
    /// The navigation is still the venue's own.
    AsBuilt,
    /// The navigation has been rebuilt since it was last turned into bytes.
    Outdated,
    /// These are the bytes of the common navigation, and then of each team's.
    Rebuilt(Arc<[Vec<u8>]>),
}

impl StoredNav {
    /// The navigation has an entry for each pickup, so its bytes change with them.
    pub fn note_pickups_changed(&mut self) {
        if let Self::Rebuilt(_) = self {
            *self = Self::Outdated;
        }
    }
}

impl Bots {
    /// Turns the navigation into bytes, if it has changed since the last save.
    pub(super) fn store_nav(&mut self) {
        if self.stored_nav != StoredNav::Outdated {
            return;
        }
        let venue = self.engine.venue();
        let navs = std::iter::once(&venue.nav).chain(&venue.team_navs);
        let stored: Arc<[Vec<u8>]> = navs
            .map(|nav| nav.to_bytes(&venue.level, &venue.game))
            .collect();
        // Reading puts the free ids into another order. The match must go on with what a restore would read.
        let outcome = self.read_navs(&stored);
        if let Err(error) = outcome {
            tracing::error!("the saved navigation cannot be read back: {error}");
        }
        self.stored_nav = StoredNav::Rebuilt(stored);
    }

    /// Reading takes milliseconds, so the navigation is taken from `current` if its bytes are the same.
    pub(super) fn restore_nav(&mut self, stored: StoredNav, current: &Self) -> Result<()> {
        if let StoredNav::Rebuilt(navs) = &stored {
            if stored == current.stored_nav {
                self.engine.venue_mut().share_nav_of(current.engine.venue());
            } else {
                self.read_navs(navs)?;
            }
        }
        self.stored_nav = stored;
        Ok(())
    }

    fn read_navs(&mut self, stored: &[Vec<u8>]) -> Result<()> {
        let teams = std::iter::once(None).chain(Team::RED_AND_BLUE.map(Some));
        for (team, bytes) in teams.zip(stored) {
            let venue = self.engine.venue_mut();
            let nav = Nav::from_bytes(bytes, &venue.level, &venue.game).map_err(Error::file)?;
            match team {
                Some(team) => venue.team_navs[team.side()] = nav,
                None => venue.set_nav(nav, self.obstacles.collision(Purpose::NavBuild)),
            }
        }
        Ok(())
    }
}
