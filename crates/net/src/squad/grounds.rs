//! Getting ready for each map, while the connections stay alive.

use std::time::Duration;

use fragmind::Bots;
use fragmind_support::text::printable;

use super::{Notice, Squad};
use crate::client::{Client, Ground, TAG, Terms, Unready};

/// After this time a map that could not be played is tried again, in case it has been installed.
const SECOND_LOOK: Duration = Duration::from_secs(60);

/// What to prepare for, with the map if the server has sent it.
pub(crate) type Order<T> = (T, Option<Vec<u8>>);

pub(super) enum Stage<T: Terms> {
    Empty,
    Preparing(T),
    /// The member with this link is downloading the map, for the reason given.
    Fetching {
        terms: T,
        link: usize,
        lack: String,
    },
    Ready(Box<Ground<T>>, Box<Bots>),
    /// The bots stay out for as long as the server is on this map.
    Unplayable {
        map: String,
        until: Duration,
    },
}

impl<C: Client> Squad<C> {
    pub(crate) fn take_order(&mut self) -> Option<Order<C::Terms>> {
        self.order.take()
    }

    /// A member has been sent a new map.
    pub(super) fn read_terms(&mut self, at: usize, now: Duration) {
        let member = &mut self.members[at];
        member.retire(Self::bots(&mut self.stage));
        let Some(terms) = member.connection.terms() else { return };
        member.terms = Some(terms.clone());
        // A server takes the name, tag and all, from the second player who has it.
        let others = (0..).zip(member.connection.names()).filter(|&(id, _)| Some(id) != member.connection.slot());
        self.names_taken = others.filter_map(|(_, name)| Some(name.strip_prefix(TAG)?.to_owned())).collect();
        // A new map ends a download.
        if matches!(self.stage, Stage::Fetching { link, .. } if link == member.link) {
            self.stage = Stage::Empty;
        }
        if member.entered_at.is_none() && self.names_taken.contains(&member.name) {
            self.dismiss(at, now);
            return self.console.hurry();
        }
        self.be_ready_for(terms);
        self.send_in(now);
    }

    /// Some settings can be changed in mid-match.
    pub(super) fn follow_settings(&mut self, at: usize) {
        let member = &mut self.members[at];
        if let Some(terms) = member.connection.take_new_settings().then(|| member.connection.terms()).flatten() {
            member.terms = Some(terms.clone());
            self.be_ready_for(terms);
        }
    }

    fn be_ready_for(&mut self, terms: C::Terms) {
        match &self.stage {
            Stage::Ready(ground, _) if terms.is_same_match(&ground.terms) => {}
            Stage::Preparing(pending) | Stage::Fetching { terms: pending, .. } if terms.is_same_match(pending) => {}
            _ => self.prepare_for(terms, None),
        }
    }

    pub(super) fn prepare_for(&mut self, terms: C::Terms, fetched: Option<Vec<u8>>) {
        self.members.iter_mut().for_each(|member| member.retire(None));
        (self.order, self.stage) = (Some((terms.clone(), fetched)), Stage::Preparing(terms));
    }

    pub(crate) fn deliver(&mut self, terms: &C::Terms, ground: Result<Ground<C::Terms>, Unready>, now: Duration) {
        if !matches!(&self.stage, Stage::Preparing(pending) if pending == terms) {
            return;
        }
        match ground {
            Ok(ground) => {
                self.notices.push(Notice::News(format!(
                    "playing {} on {}",
                    ground.playfield.mode,
                    printable(terms.map())
                )));
                self.notices.extend(terms.caveat().map(Notice::Warning));
                self.console.enter_map(terms.map());
                let mut bots = Bots::new(&ground.venue, self.random.below(1 << 31) as u64);
                self.console.tune(&mut bots);
                if self.is_watched {
                    bots.start_stream_at(60);
                }
                self.stage = Stage::Ready(Box::new(ground), Box::new(bots));
                self.send_in(now);
            }
            Err(Unready { problem, lacks_map }) => {
                let waiting = self
                    .members
                    .iter_mut()
                    .filter(|member| lacks_map && member.terms.as_ref().is_some_and(|own| own.is_same_match(terms)));
                let Some(link) =
                    waiting.into_iter().find_map(|member| member.connection.fetch_map().then_some(member.link))
                else {
                    return self.sit_out(terms.map(), problem, now);
                };
                self.notices.push(Notice::News(format!("{problem}; downloading it")));
                self.stage = Stage::Fetching { terms: terms.clone(), link, lack: problem };
            }
        }
    }

    /// If the member that was downloading has gone, another starts again.
    pub(super) fn hand_download_on(&mut self) {
        let Stage::Fetching { link, .. } = self.stage else { return };
        if !self.members.iter().any(|member| member.link == link && member.terms.is_some()) {
            self.stage = Stage::Empty;
            if let Some(terms) = self.members.iter().find_map(|member| member.terms.clone()) {
                self.prepare_for(terms, None);
            }
        }
    }

    /// A member's download has ended.
    pub(super) fn take_map(&mut self, at: usize, file: Result<Vec<u8>, String>, now: Duration) {
        let Stage::Fetching { terms, link, lack } = &self.stage else { return };
        let terms = terms.clone();
        match file {
            _ if *link != self.members[at].link => {}
            Ok(file) => self.prepare_for(terms, Some(file)),
            Err(why) => self.sit_out(terms.map(), format!("{lack}, and {why}; name its folder with --data"), now),
        }
    }

    fn sit_out(&mut self, map: &str, problem: String, now: Duration) {
        if !self.is_established {
            return self.quit(Err(problem), now);
        }
        self.notices.push(Notice::Warning(format!("{problem}; the bots stay out until the map changes or is found")));
        self.stage = Stage::Unplayable { map: map.to_owned(), until: now + SECOND_LOOK };
        self.dismiss_all(now);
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
