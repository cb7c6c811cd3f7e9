//! Who has killed whom. A server announces a death only as text, among other text, so a death counts
//! once a change of frags has confirmed it.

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

/// Most texts name the victim first. Those with one of these phrases name the killer first.
const KILLER_FIRST_PHRASES: [&str; 3] = [" rips ", " squishes ", " stomps "];
/// These phrases mark a team kill whose victim is not named. The killer's lost frag is no suicide.
const UNNAMED_VICTIM_PHRASES: [&str; 4] =
    ["a teammate", " glasses", "another friend", "the other team"];
/// Any other text with this word names only the victim of a team kill, whose frags stay as they are.
const UNNAMED_KILLER_PHRASE: &str = " teammate";

/// The announced deaths that wait for a change of frags.
#[derive(Debug, Default)]
pub(super) struct Obituaries {
    waiting: VecDeque<Obituary>,
    /// For each slot, this is by how much the present datagram has changed the frags.
    frag_changes: [i32; MAX_CLIENTS as usize],
}

#[derive(Clone, Copy, Debug)]
struct Obituary {
    victim: PlayerId,
    cause: Cause,
    datagrams_waited: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    Suicide,
    Player(PlayerId),
    UnnamedTeammate,
}

impl Obituaries {
    pub fn note_text(&mut self, text: &str, roster: &Roster) {
        let has_any = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        let (victim, cause) = match players_named_in(text, roster)[..] {
            [] => return,
            [_] if has_any(&UNNAMED_VICTIM_PHRASES) => return,
            [victim] if text.contains(UNNAMED_KILLER_PHRASE) => (victim, Cause::UnnamedTeammate),
            [victim] => (victim, Cause::Suicide),
            [killer, victim, ..] if has_any(&KILLER_FIRST_PHRASES) => {
                (victim, Cause::Player(killer))
            }
            [victim, killer, ..] => (victim, Cause::Player(killer)),
        };
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(Obituary {
            victim,
            cause,
            datagrams_waited: 0,
        });
    }

    pub fn note_frag_change(&mut self, slot: PlayerId, change: i16) {
        self.frag_changes[usize::from(slot % MAX_CLIENTS)] += i32::from(change);
    }

    /// Returns the deaths that this datagram confirms. A change of frags without an obituary is a bonus
    /// or a new match.
    pub fn finish_datagram(&mut self) -> Vec<Kill> {
        let mut kills = Vec::new();
        let mut still_waiting = VecDeque::new();
        for obituary in &self.waiting {
            let datagrams_waited = obituary.datagrams_waited + 1;
            if self.is_confirmed(obituary) {
                kills.push(obituary.kill());
            } else if datagrams_waited < MAX_WAIT_DATAGRAMS {
                still_waiting.push_back(Obituary {
                    datagrams_waited,
                    ..*obituary
                });
            }
        }
        self.waiting = still_waiting;
        self.frag_changes.fill(0);
        kills
    }

    fn is_confirmed(&self, obituary: &Obituary) -> bool {
        let change_of = |slot: PlayerId| self.frag_changes[usize::from(slot)];
        match obituary.cause {
            Cause::Suicide => {
                change_of(obituary.victim) < 0 || self.has_killed_and_died(obituary.victim)
            }
            // A killer gains frags, or loses one for a team-mate.
            Cause::Player(killer) => change_of(killer) != 0 || self.has_killed_and_died(killer),
            Cause::UnnamedTeammate => true,
        }
    }

    /// One rocket may kill both an enemy and its owner, whose frags then stay as they are.
    fn has_killed_and_died(&self, player: PlayerId) -> bool {
        let is_kill = |obituary: &Obituary| obituary.cause == Cause::Player(player);
        let is_suicide =
            |obituary: &Obituary| obituary.cause == Cause::Suicide && obituary.victim == player;
        self.waiting.iter().any(is_kill) && self.waiting.iter().any(is_suicide)
    }
}

impl Obituary {
    fn kill(&self) -> Kill {
        let killer = match self.cause {
            Cause::Player(killer) => Some(killer),
            Cause::Suicide | Cause::UnnamedTeammate => None,
        };
        Kill {
            killer,
            victim: self.victim,
        }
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
    fn two_who_kill_each_other_both_die_in_whichever_order_the_texts_name_them() {
        let texts = ["Ash rips Birch a new one\n", "Ash rides Birch's rocket\n"];
        let deaths = deaths_in(&mut Obituaries::default(), &texts, &[(ASH, 1), (BIRCH, 1)]);
        assert_eq!(deaths, [(Some(ASH), BIRCH), (Some(BIRCH), ASH)]);
    }

    #[test]
    fn a_rocket_that_kills_an_enemy_and_its_owner_is_two_deaths() {
        let texts = [
            "Birch rides Ash's rocket\n",
            "Ash becomes bored with life\n",
        ];
        let deaths = deaths_in(&mut Obituaries::default(), &texts, &[]);
        assert_eq!(deaths, [(Some(ASH), BIRCH), (None, ASH)]);
    }

    #[test]
    fn a_name_within_another_or_within_a_word_is_not_a_mention() {
        let texts = ["Ash Tree cratered\n"];
        let deaths = deaths_in(&mut Obituaries::default(), &texts, &[(ASH_TREE, -1)]);
        assert_eq!(deaths, [(None, ASH_TREE)]);
    }

    #[test]
    fn of_a_team_kill_with_one_name_only_a_victim_has_died() {
        let texts = [
            "Ash mows down a teammate\n",
            "Birch was telefragged by his teammate\n",
        ];
        let deaths = deaths_in(&mut Obituaries::default(), &texts, &[(ASH, -1)]);
        assert_eq!(deaths, [(None, BIRCH)]);
    }
}
