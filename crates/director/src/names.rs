use fragmind_game::Random;

const NAMES: &str = include_str!("names.txt");

/// A name that nobody in `taken` has. Once the list runs out, names get a number.
pub fn unused(random: &mut Random, taken: &[&str]) -> String {
    let names: Vec<&str> = NAMES.lines().collect();
    let first = random.below(names.len());
    let plain = names.iter().cycle().skip(first).take(names.len()).map(|&name| name.to_owned());
    let numbered = (2..=taken.len() + 2).map(|number| format!("{} {number}", names[first]));
    plain.chain(numbered).find(|name| !taken.contains(&name.as_str())).unwrap_or_default()
}
