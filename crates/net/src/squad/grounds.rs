//! Getting ready for each map, while the connections stay alive.

use std::time::Duration;

use fragmind::Bots;
use fragmind_world::text::printable;

use super::{Notice, Squad};
use crate::openarena::{Ground, Terms};

/// After this time a map that could not be played is tried again, in case it has been installed.
const SECOND_LOOK: Duration = Duration::from_secs(300);

pub(super) enum Stage {
    Empty,
    Preparing(Terms),
    Ready(Box<Ground>, Bots),
    /// The bots stay out for as long as the server is on this map.
    Unplayable {
        map: String,
        until: Duration,
    },
}

impl Squad {
    pub(crate) fn take_order(&mut self) -> Option<Terms> {
        self.order.take()
    }

    /// A member has been sent a new map.
    pub(super) fn read_terms(&mut self, at: usize, now: Duration) {
        let member = &mut self.members[at];
        member.retire(Self::bots(&mut self.stage));
        let Some(terms) = member.connection.session().map(Terms::of) else { return };
        member.terms = Some(terms.clone());
        match &self.stage {
            Stage::Ready(ground, _) if terms.is_same_match(&ground.terms) => self.send_in(now),
            Stage::Preparing(pending) if terms.is_same_match(pending) => {}
            _ => self.prepare_for(terms),
        }
    }

    pub(super) fn prepare_for(&mut self, terms: Terms) {
        self.members.iter_mut().for_each(|member| member.retire(None));
        (self.order, self.stage) = (Some(terms.clone()), Stage::Preparing(terms));
    }

    pub(crate) fn deliver(&mut self, terms: &Terms, ground: Result<Ground, String>, now: Duration) {
        if !matches!(&self.stage, Stage::Preparing(pending) if pending == terms) {
            return;
        }
        match ground {
            Ok(ground) => {
                self.notices.push(Notice::News(format!("playing {} on {}", ground.venue.mode, printable(&terms.map))));
                self.notices.extend(terms.caveat().map(Notice::Warning));
                self.console.enter_map(&terms.map);
                let bots = Bots::new(ground.venue.clone(), self.random.below(1 << 31) as u64);
                self.stage = Stage::Ready(Box::new(ground), bots);
                self.send_in(now);
            }
            Err(problem) if !self.is_established => self.quit(Err(problem), now),
            Err(problem) => {
                self.notices.push(Notice::Warning(format!("{problem}; the bots stay out until the map changes")));
                self.stage = Stage::Unplayable { map: terms.map.clone(), until: now + SECOND_LOOK };
                self.dismiss_all(now);
            }
        }
    }

    /// Lets in those who have been waiting for this map.
    fn send_in(&mut self, now: Duration) {
        let Stage::Ready(ground, _) = &self.stage else { return };
        for member in &mut self.members {
            if member.terms.as_ref().is_some_and(|terms| terms.is_same_match(&ground.terms)) {
                member.connection.enter(ground, now);
            }
        }
    }
}
