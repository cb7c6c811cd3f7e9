//! Getting ready for each map, while the connections stay alive.

use std::time::Duration;

use fragmind::native::Bots;
use fragmind_world::text::printable;

use super::{Notice, Squad};
use crate::openarena::{Ground, TAG, Terms, player_names};

/// After this time a map that could not be played is tried again, in case it has been installed.
const SECOND_LOOK: Duration = Duration::from_secs(60);

pub(super) enum Stage {
    Empty,
    Preparing(Terms),
    Ready(Box<Ground>, Box<Bots>),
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
        // A server takes the name, tag and all, from the second player who has it.
        let names = member.connection.session().into_iter().flat_map(|session| {
            let others = (0..).zip(player_names(session)).filter(|&(id, _)| id != session.client());
            others.filter_map(|(_, name)| Some(name.strip_prefix(TAG)?.to_owned()))
        });
        self.names_taken = names.collect();
        if member.entered_at.is_none() && self.names_taken.contains(&member.name) {
            self.dismiss(at, now);
            return self.population.hurry();
        }
        self.be_ready_for(terms);
        self.send_in(now);
    }

    /// Some settings can be changed in mid-match.
    pub(super) fn follow_settings(&mut self, at: usize) {
        let member = &mut self.members[at];
        let Some(session) = member.connection.session_mut().filter(|session| session.has_new_settings) else { return };
        session.has_new_settings = false;
        let terms = member.terms.insert(Terms::of(session)).clone();
        self.be_ready_for(terms);
    }

    fn be_ready_for(&mut self, terms: Terms) {
        match &self.stage {
            Stage::Ready(ground, _) if terms.is_same_match(&ground.terms) => {}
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
                let mut bots = Bots::new(ground.venue.clone(), self.random.below(1 << 31) as u64);
                bots.tune(&self.console.settings.tuning);
                if self.is_watched {
                    bots.start_watching(60.0);
                }
                self.stage = Stage::Ready(Box::new(ground), Box::new(bots));
                self.send_in(now);
            }
            Err(problem) if !self.is_established => self.quit(Err(problem), now),
            Err(problem) => {
                self.notices
                    .push(Notice::Warning(format!("{problem}; the bots stay out until the map changes or is found")));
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
