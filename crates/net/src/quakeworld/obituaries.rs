//! Who has killed whom. A server announces a death only as text, which does not always put the names
//! in one order, so the change of frags that follows tells who the killer was.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;

use fragmind::native::Kill;
use fragmind_world::PlayerId;

use super::roster::Roster;
use super::wire::MAX_CLIENTS;

/// The frags follow an obituary within a round trip. After this many datagrams, which take about a
/// second, a change of frags has some other cause.
const MAX_WAIT_DATAGRAMS: u8 = 77;
const MAX_WAITING: usize = MAX_CLIENTS as usize;

/// An obituary with one of these names only the killer of a team-mate, who loses a frag as if by suicide.
const TEAM_KILL_PHRASES: [&str; 4] = ["a teammate", " glasses", "another friend", "the other team"];

/// The announced deaths that wait for a change of frags.
#[derive(Debug, Default)]
pub(super) struct Obituaries {
    waiting: VecDeque<Obituary>,
    /// For each slot, this is by how much the present datagram has changed the frags.
    frag_changes: [i16; MAX_CLIENTS as usize],
}

#[derive(Debug)]
struct Obituary {
    first_named: PlayerId,
    second_named: Option<PlayerId>,
    datagrams_waited: u8,
}

impl Obituaries {
    pub fn note_text(&mut self, text: &str, roster: &Roster) {
        let players = players_named_in(text, roster);
        let Some(&first_named) = players.first() else {
            return;
        };
        let second_named = players.get(1).copied();
        let is_team_kill = TEAM_KILL_PHRASES.iter().any(|phrase| text.contains(phrase));
        if is_team_kill && second_named.is_none() {
            return;
        }
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(Obituary {
            first_named,
            second_named,
            datagrams_waited: 0,
        });
    }

    pub fn note_frag_change(&mut self, slot: PlayerId, change: i16) {
        self.frag_changes[usize::from(slot % MAX_CLIENTS)] = change;
    }

    /// Returns the deaths that this datagram's frags explain. A change without an obituary is a bonus
    /// or a new match.
    pub fn finish_datagram(&mut self) -> Vec<Kill> {
        let frag_changes = std::mem::take(&mut self.frag_changes);
        let mut kills = Vec::new();
        self.waiting.retain_mut(|obituary| {
            if let Some(kill) = obituary.kill_explained_by(&frag_changes) {
                kills.push(kill);
                return false;
            }
            obituary.datagrams_waited += 1;
            obituary.datagrams_waited < MAX_WAIT_DATAGRAMS
        });
        kills
    }
}

impl Obituary {
    fn kill_explained_by(&self, frag_changes: &[i16]) -> Option<Kill> {
        let change_of = |slot: PlayerId| frag_changes[usize::from(slot)];
        let Some(second_named) = self.second_named else {
            let suicide = Kill {
                killer: None,
                victim: self.first_named,
            };
            return (change_of(self.first_named) < 0).then_some(suicide);
        };
        // Nearly every text names the victim first. A killer gains frags, or loses one for a team-mate.
        let (killer, victim) = if change_of(second_named) != 0 {
            (second_named, self.first_named)
        } else if change_of(self.first_named) > 0 {
            (self.first_named, second_named)
        } else {
            return None;
        };
        Some(Kill {
            killer: Some(killer),
            victim,
        })
    }
}

/// Returns the players whom a text names, in its order.
fn players_named_in(text: &str, roster: &Roster) -> Vec<PlayerId> {
    // One name may be part of another, so the longer takes its place first.
    let mut players = Vec::from_iter(roster.occupied_slots());
    players.sort_by_key(|(_, player)| Reverse(player.name.len()));

    let mut mentions: Vec<(Range<usize>, PlayerId)> = Vec::new();
    for (slot, player) in players {
        let is_free = |span: &Range<usize>| {
            mentions
                .iter()
                .all(|(taken, _)| taken.end <= span.start || span.end <= taken.start)
        };
        let span = text
            .match_indices(&player.name)
            .map(|(start, name)| start..start + name.len())
            .find(|span| is_whole_word(text, span) && is_free(span));
        if let Some(span) = span {
            mentions.push((span, slot));
        }
    }
    mentions.sort_by_key(|(span, _)| span.start);
    mentions.into_iter().map(|(_, slot)| slot).collect()
}

fn is_whole_word(text: &str, span: &Range<usize>) -> bool {
    !span.is_empty()
        && !text[..span.start].ends_with(char::is_alphanumeric)
        && !text[span.end..].starts_with(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ASH: PlayerId = 0;
    const BIRCH: PlayerId = 1;
    const CEDAR: PlayerId = 2;
    const ASH_TREE: PlayerId = 3;

    /// Applies one datagram, and returns each death's killer and victim.
    fn deaths_in(
        obituaries: &mut Obituaries,
        texts: &[&str],
        frag_changes: &[(PlayerId, i16)],
    ) -> Vec<(Option<PlayerId>, PlayerId)> {
        let mut roster = Roster::default();
        for (slot, name) in (0..).zip(["Ash", "Birch", "Cedar", "Ash Tree", "rat"]) {
            roster.player_mut(slot).set_key("name", name);
        }
        for text in texts {
            obituaries.note_text(text, &roster);
        }
        for &(slot, change) in frag_changes {
            obituaries.note_frag_change(slot, change);
        }
        let kills = obituaries.finish_datagram();
        kills
            .iter()
            .map(|kill| (kill.killer, kill.victim))
            .collect()
    }

    #[test]
    fn a_killer_who_dies_in_the_same_update_keeps_their_own_kill() {
        let texts = ["Birch rides Ash's rocket\n", "Ash rides Cedar's rocket\n"];
        let deaths = deaths_in(&mut Obituaries::default(), &texts, &[(ASH, 1), (CEDAR, 1)]);
        assert_eq!(deaths, [(Some(ASH), BIRCH), (Some(CEDAR), ASH)]);
    }

    #[test]
    fn a_double_kill_is_two_deaths_and_a_bonus_after_it_is_none() {
        let mut obituaries = Obituaries::default();
        let texts = ["Birch rides Ash's rocket\n", "Cedar rides Ash's rocket\n"];
        assert_eq!(deaths_in(&mut obituaries, &texts, &[]), []);
        let deaths = deaths_in(&mut obituaries, &[], &[(ASH, 2)]);
        assert_eq!(deaths, [(Some(ASH), BIRCH), (Some(ASH), CEDAR)]);
        assert_eq!(deaths_in(&mut obituaries, &[], &[(ASH, 15)]), []);
    }

    #[test]
    fn an_obituary_that_no_frags_have_followed_does_not_explain_a_later_bonus() {
        let mut obituaries = Obituaries::default();
        deaths_in(&mut obituaries, &["Birch rides Ash's rocket\n"], &[]);
        for _ in 0..MAX_WAIT_DATAGRAMS {
            obituaries.finish_datagram();
        }
        assert_eq!(deaths_in(&mut obituaries, &[], &[(ASH, 15)]), []);
    }

    #[test]
    fn the_frags_tell_the_killer_where_the_text_names_them_first() {
        let texts = ["Ash squishes Birch\n"];
        let deaths = deaths_in(&mut Obituaries::default(), &texts, &[(ASH, 1)]);
        assert_eq!(deaths, [(Some(ASH), BIRCH)]);
    }

    #[test]
    fn a_name_within_another_or_within_a_word_is_not_a_mention() {
        let texts = ["Ash Tree cratered\n"];
        let deaths = deaths_in(&mut Obituaries::default(), &texts, &[(ASH_TREE, -1)]);
        assert_eq!(deaths, [(None, ASH_TREE)]);
    }

    #[test]
    fn whoever_kills_an_unnamed_team_mate_has_not_died() {
        let texts = ["Ash mows down a teammate\n"];
        let deaths = deaths_in(&mut Obituaries::default(), &texts, &[(ASH, -1)]);
        assert_eq!(deaths, []);
    }
}
