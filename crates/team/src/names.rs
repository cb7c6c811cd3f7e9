//! Names for bots, and Battle Grounds' ranks.

use std::collections::HashSet;

use fragmind_support::Random;

use crate::recruit::BotSpec;

const NAMES: &str = include_str!("names.txt");
/// A rank that is listed twice is twice as likely.
const EASY_RANKS: &[&str] = &["Pte.", "Pte.", "LCpl."];
const NORMAL_RANKS: &[&str] = &["Pte.", "Pte.", "LCpl.", "LCpl.", "Cpl."];
const HARD_RANKS: &[&str] = &["Cpl.", "Sjt."];
/// This share of the hard bots are officers.
const OFFICER_CHANCE: f32 = 0.05;
const OFFICER_RANKS: [&str; 4] = ["Lt.", "Capt.", "Maj.", "LtCol."];
const OFFICER_NAMES: [&str; 6] = [
    "Old Ramrod",
    "Iron Wig",
    "Long Sabre",
    "Gold Braid",
    "Grey Plume",
    "Tin Drum",
];

/// Returns a name that nobody in `taken` has, under any rank. Once the list runs out, names get a
/// number.
pub fn unused_name(spec: BotSpec, random: &mut Random, taken: &[&str]) -> String {
    let rank = if spec.brain.has_ranks() {
        choose_rank(spec, random)
    } else {
        None
    };
    let names: Vec<&str> = if rank.is_some_and(is_officer) {
        OFFICER_NAMES.into()
    } else {
        NAMES.lines().collect()
    };

    let first = random.below(names.len());
    let plain = names
        .iter()
        .cycle()
        .skip(first)
        .take(names.len())
        .map(|&name| name.to_owned());
    let stem = names[first];
    let numbered = (2..=taken.len() + 2).map(|number| format!("{stem} {number}"));
    // No listed name ends in a digit, so other stems' numbered names cannot clash. Leaving them out
    // saves time among thousands of bots.
    let may_clash = |name: &&str| name.starts_with(stem) || !name.ends_with(char::is_numeric);
    let bare_names = taken.iter().copied().map(without_rank);
    let taken: HashSet<&str> = bare_names.filter(may_clash).collect();
    let name = plain
        .chain(numbered)
        .find(|name| !taken.contains(name.as_str()))
        .unwrap_or_default();
    match rank {
        Some(rank) => format!("{rank} {name}"),
        None => name,
    }
}

fn choose_rank(spec: BotSpec, random: &mut Random) -> Option<&'static str> {
    let ranks = match spec.skill.level().round() as usize {
        0 => EASY_RANKS,
        1 => NORMAL_RANKS,
        _ => {
            let is_officer = random.chance(OFFICER_CHANCE);
            if is_officer {
                &OFFICER_RANKS
            } else {
                HARD_RANKS
            }
        }
    };
    random.pick(ranks).copied()
}

/// Turns "Cpl. Zinc" into "Zinc".
pub fn without_rank(name: &str) -> &str {
    name.split_once('.')
        .and_then(|(_, rest)| rest.strip_prefix(' '))
        .unwrap_or(name)
}

pub(crate) fn is_officer(name: &str) -> bool {
    name.split(' ')
        .next()
        .is_some_and(|rank| OFFICER_RANKS.contains(&rank))
}

#[cfg(test)]
mod tests {
    use fragmind_bot::BrainKind;
    use fragmind_game::Skill;

    use super::*;

    fn musketeer_names(skill: Skill) -> Vec<String> {
        let spec = BotSpec::new(BrainKind::Musketeer, skill);
        let mut random = Random::new(0, 0);
        (0..4000)
            .map(|_| unused_name(spec, &mut random, &[]))
            .collect()
    }

    fn share(names: &[String], is_counted: impl Fn(&str) -> bool) -> f32 {
        names.iter().filter(|name| is_counted(name)).count() as f32 / names.len() as f32
    }

    #[test]
    fn a_crowd_has_no_name_twice() {
        let spec = BotSpec::new(BrainKind::Musketeer, Skill::HARD);
        let mut random = Random::new(0, 0);
        let mut names: Vec<String> = Vec::new();
        for _ in 0..3 * NAMES.lines().count() {
            let taken = Vec::from_iter(names.iter().map(String::as_str));
            names.push(unused_name(spec, &mut random, &taken));
        }
        let bare_names: HashSet<&str> = names.iter().map(|name| without_rank(name)).collect();
        assert_eq!(bare_names.len(), names.len());
    }

    #[test]
    fn ranks_go_by_difficulty() {
        let expected_shares = [
            (
                Skill::EASY,
                [
                    ("Pte.", 0.667),
                    ("LCpl.", 0.333),
                    ("Cpl.", 0.0),
                    ("Sjt.", 0.0),
                ],
            ),
            (
                Skill::NORMAL,
                [("Pte.", 0.4), ("LCpl.", 0.4), ("Cpl.", 0.2), ("Sjt.", 0.0)],
            ),
            (
                Skill::HARD,
                [
                    ("Pte.", 0.0),
                    ("LCpl.", 0.0),
                    ("Cpl.", 0.475),
                    ("Sjt.", 0.475),
                ],
            ),
        ];
        for (skill, ranks) in expected_shares {
            let names = musketeer_names(skill);
            for (rank, expected) in ranks {
                let measured = share(&names, |name| name.starts_with(rank));
                assert!((measured - expected).abs() < 0.025, "{rank}");
            }
        }
    }

    #[test]
    fn one_hard_bot_in_twenty_is_an_officer_with_a_special_name() {
        for (skill, expected) in [
            (Skill::EASY, 0.0),
            (Skill::NORMAL, 0.0),
            (Skill::HARD, 0.05),
        ] {
            let names = musketeer_names(skill);
            assert!((share(&names, is_officer) - expected).abs() < 0.01);
            for name in &names {
                assert_eq!(
                    is_officer(name),
                    OFFICER_NAMES.contains(&without_rank(name)),
                    "{name}"
                );
            }
        }
    }
}
