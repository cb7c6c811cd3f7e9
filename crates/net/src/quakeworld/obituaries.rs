//! Who has killed whom. A server announces a death only as text, at a print level that KTX keeps
//! for deaths. The frags do not tell, since bonuses change them too, and a kill and a penalty cancel out.

use std::cmp::Reverse;
use std::ops::Range;

use fragmind::native::Kill;
use fragmind_world::PlayerId;

use super::roster::Roster;

/// An unfinished line is dropped once it has more bytes than this.
const MAX_LINE_LENGTH: usize = 256;

/// Older mods for capture the flag announce their bonuses at the same level, with this word.
const BONUS_PHRASE: &str = " flag";
/// Most texts name the victim first. Those with one of these phrases name the killer first.
const KILLER_FIRST_PHRASES: [&str; 3] = [" rips ", " squishes ", " stomps "];
/// These phrases mark a team kill that names only the killer.
const UNNAMED_VICTIM_PHRASES: [&str; 4] =
    ["a teammate", " glasses", "another friend", "the other team"];

/// Reads obituaries. Some mods print a line in several pieces.
#[derive(Debug, Default)]
pub(super) struct Obituaries {
    unfinished_line: String,
}

/// The place in a text at which a player's name stands.
struct Mention {
    span: Range<usize>,
    player: PlayerId,
}

impl Obituaries {
    /// Returns the death that is announced by the line that `text` ends, if it ends one.
    pub fn read(&mut self, text: &str, roster: &Roster) -> Option<Kill> {
        if self.unfinished_line.len() > MAX_LINE_LENGTH {
            self.unfinished_line.clear();
        }
        self.unfinished_line.push_str(text);
        if !text.ends_with('\n') {
            return None;
        }
        parse_line(&std::mem::take(&mut self.unfinished_line), roster)
    }
}

fn parse_line(line: &str, roster: &Roster) -> Option<Kill> {
    let mentions = mentions_in(line, roster);
    // The names are cut out first, since a name may contain one of the phrases.
    let mut wording = line.to_owned();
    for mention in mentions.iter().rev() {
        wording.replace_range(mention.span.clone(), "");
    }
    if wording.contains(BONUS_PHRASE) {
        return None;
    }
    let has_any = |phrases: &[&str]| phrases.iter().any(|phrase| wording.contains(phrase));

    let (killer, victim) = match &mentions[..] {
        [] => return None,
        [_] if has_any(&UNNAMED_VICTIM_PHRASES) => return None,
        [victim] => (None, victim),
        [killer, victim, ..] if has_any(&KILLER_FIRST_PHRASES) => (Some(killer), victim),
        [victim, killer, ..] => (Some(killer), victim),
    };
    Some(Kill {
        killer: killer.map(|mention| mention.player),
        victim: victim.player,
    })
}

/// Finds the players whom a text names, in its order. Spectators neither kill nor die.
fn mentions_in(text: &str, roster: &Roster) -> Vec<Mention> {
    let mut players = Vec::from_iter(roster.occupied_slots());
    players.retain(|(_, player)| player.is_playing());
    // One name may be part of another, so the longer takes its place first.
    players.sort_by_key(|(_, player)| Reverse(player.name.len()));

    let mut mentions: Vec<Mention> = Vec::new();
    for (slot, player) in players {
        let is_free = |span: &Range<usize>| {
            mentions
                .iter()
                .all(|taken| taken.span.end <= span.start || span.end <= taken.span.start)
        };
        let span = text
            .match_indices(&player.name)
            .map(|(start, name)| start..start + name.len())
            .find(|span| is_whole_word(text, span) && is_free(span));
        if let Some(span) = span {
            mentions.push(Mention { span, player: slot });
        }
    }
    mentions.sort_by_key(|mention| mention.span.start);
    mentions
}

fn is_whole_word(text: &str, span: &Range<usize>) -> bool {
    !span.is_empty()
        && !text[..span.start].ends_with(char::is_alphanumeric)
        && !text[span.end..].starts_with(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 6] = ["Ash", "Birch", "Ash Tree", "rat", "no glasses", "by"];
    const ASH: PlayerId = 0;
    const BIRCH: PlayerId = 1;
    const ASH_TREE: PlayerId = 2;
    const NO_GLASSES: PlayerId = 4;
    const SPECTATOR: PlayerId = 5;

    /// Returns each death's killer and victim.
    fn deaths_in(texts: &[&str]) -> Vec<(Option<PlayerId>, PlayerId)> {
        let mut roster = Roster::default();
        for (slot, name) in (0..).zip(NAMES) {
            roster.player_mut(slot).set_key("name", name);
        }
        roster.player_mut(SPECTATOR).set_key("*spectator", "1");

        let mut obituaries = Obituaries::default();
        texts
            .iter()
            .filter_map(|text| obituaries.read(text, &roster))
            .map(|kill| (kill.killer, kill.victim))
            .collect()
    }

    #[test]
    fn the_wording_tells_whether_the_killer_or_the_victim_comes_first() {
        let texts = ["Ash rips Birch a new one\n", "Ash rides Birch's rocket\n"];
        assert_eq!(deaths_in(&texts), [(Some(ASH), BIRCH), (Some(BIRCH), ASH)]);
    }

    #[test]
    fn a_line_that_comes_in_pieces_is_one_death() {
        let texts = ["Birch", " rides ", "Ash", "'s rocket\n", "Ash", " died\n"];
        assert_eq!(deaths_in(&texts), [(Some(ASH), BIRCH), (None, ASH)]);
    }

    #[test]
    fn a_line_that_never_ends_is_dropped() {
        let filler = " ".repeat(MAX_LINE_LENGTH);
        assert_eq!(
            deaths_in(&["Ash", &filler, "Birch died\n"]),
            [(None, BIRCH)]
        );
    }

    #[test]
    fn a_name_within_another_or_within_a_word_is_not_a_mention() {
        assert_eq!(deaths_in(&["Ash Tree cratered\n"]), [(None, ASH_TREE)]);
    }

    #[test]
    fn a_name_is_not_taken_for_the_wording() {
        assert_eq!(deaths_in(&["no glasses cratered\n"]), [(None, NO_GLASSES)]);
    }

    #[test]
    fn a_bonus_in_capture_the_flag_is_no_death() {
        assert_eq!(deaths_in(&["Ash", " defends the RED flag\n"]), []);
    }

    #[test]
    fn a_spectator_is_never_the_killer() {
        let deaths = deaths_in(&["Birch was nailed by Ash\n"]);
        assert_eq!(deaths, [(Some(ASH), BIRCH)]);
    }

    #[test]
    fn of_a_team_kill_with_one_name_only_a_victim_has_died() {
        let texts = [
            "Ash mows down a teammate\n",
            "Birch was telefragged by his teammate\n",
        ];
        assert_eq!(deaths_in(&texts), [(None, BIRCH)]);
    }
}
