//! Names for bots, and Battle Grounds' ranks.

use std::collections::HashSet;

use fragmind_support::Random;

use crate::BotSpec;

const NAMES: &str = include_str!("names.txt");
/// For easy, normal and hard. A repeat is twice as likely.
const RANKS: [&[&str]; 3] =
    [&["Pte.", "Pte.", "LCpl."], &["Pte.", "Pte.", "LCpl.", "LCpl.", "Cpl."], &["Cpl.", "Sjt."]];
/// Of a hard bot.
const OFFICER_CHANCE: f32 = 0.05;
const OFFICER_RANKS: [&str; 4] = ["Lt.", "Capt.", "Maj.", "LtCol."];
const OFFICER_NAMES: [&str; 6] = ["Old Ramrod", "Iron Wig", "Long Sabre", "Gold Braid", "Grey Plume", "Tin Drum"];

/// A name that nobody in `taken` has, under any rank. Once the list runs out, names get a number.
pub(crate) fn unused(spec: BotSpec, random: &mut Random, taken: &[&str]) -> String {
    let (rank, names) = match (spec.brain.has_ranks(), (spec.skill.level().round() as usize).min(2)) {
        (true, 2) if random.chance(OFFICER_CHANCE) => (random.pick(&OFFICER_RANKS), OFFICER_NAMES.into()),
        (true, difficulty) => (random.pick(RANKS[difficulty]), NAMES.lines().collect()),
        _ => (None, Vec::from_iter(NAMES.lines())),
    };
    let first = random.below(names.len());
    let plain = names.iter().cycle().skip(first).take(names.len()).map(|&name| name.to_owned());
    let numbered = (2..=taken.len() + 2).map(|number| format!("{} {number}", names[first]));
    let taken: HashSet<&str> = taken.iter().filter_map(|other| other.rsplit(". ").next()).collect();
    let is_taken = |name: &String| taken.contains(name.as_str());
    let name = plain.chain(numbered).find(|name| !is_taken(name)).unwrap_or_default();
    rank.map_or(name.clone(), |rank| format!("{rank} {name}"))
}

pub(crate) fn is_officer(name: &str) -> bool {
    name.split(' ').next().is_some_and(|rank| OFFICER_RANKS.contains(&rank))
}

#[cfg(test)]
mod tests {
    use fragmind_bot::BrainKind;
    use fragmind_game::Skill;

    use super::*;

    #[test]
    fn ranks_go_by_difficulty_and_one_hard_bot_in_twenty_is_an_officer_with_a_special_name() {
        let shares = [
            (Skill::EASY, [("Pte.", 0.667), ("LCpl.", 0.333), ("Cpl.", 0.0), ("Sjt.", 0.0)]),
            (Skill::NORMAL, [("Pte.", 0.4), ("LCpl.", 0.4), ("Cpl.", 0.2), ("Sjt.", 0.0)]),
            (Skill::HARD, [("Pte.", 0.0), ("LCpl.", 0.0), ("Cpl.", 0.475), ("Sjt.", 0.475)]),
        ];
        for (skill, ranks) in shares {
            let mut random = Random::new(0, 0);
            let names =
                Vec::from_iter((0..4000).map(|_| unused(BotSpec::new(BrainKind::Musketeer, skill), &mut random, &[])));
            let share =
                |is_meant: &dyn Fn(&str) -> bool| names.iter().filter(|name| is_meant(name)).count() as f32 / 4000.0;
            ranks.iter().for_each(|(rank, expected)| {
                assert!((share(&|name| name.starts_with(rank)) - expected).abs() < 0.025, "{rank}")
            });
            assert!((share(&is_officer) - if skill == Skill::HARD { 0.05 } else { 0.0 }).abs() < 0.01);
            assert!(
                names
                    .iter()
                    .all(|name| is_officer(name) == OFFICER_NAMES.iter().any(|special| name.ends_with(special)))
            );
        }
    }
}
