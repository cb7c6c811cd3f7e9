//! What makes one tactician play differently from another of the same skill.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::{LazyLock, Mutex, PoisonError};

use fragmind_game::Game;
use fragmind_support::settings_file::from_toml;
use fragmind_support::text;
use serde::Deserialize;

const VERSION: u32 = 1;
const BUILT_IN: [(&str, &str); 4] = [
    ("balanced", include_str!("../../personalities/balanced.toml")),
    ("brawler", include_str!("../../personalities/brawler.toml")),
    ("camper", include_str!("../../personalities/camper.toml")),
    ("joker", include_str!("../../personalities/joker.toml")),
];

macro_rules! figures {
    ($($name:ident: $least:literal..=$most:literal, $classic:literal;)*) => {
        /// Each is explained in `balanced.toml`.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct CombatParams {
            $(pub $name: f32,)*
        }

        impl CombatParams {
            /// For the brains that have no personality.
            pub const CLASSIC: Self = Self { $($name: $classic,)* };
            const RANGES: &[(&str, [f32; 2])] = &[$((stringify!($name), [$least, $most]),)*];

            fn each(&mut self) -> impl Iterator<Item = &mut f32> {
                [$(&mut self.$name,)*].into_iter()
            }
        }

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Stored {
            #[serde(rename = "version")]
            _version: u32,
            chattiness: Option<f32>,
            favourite_weapons: Option<Vec<String>>,
            lines: Option<Vec<String>>,
            #[serde(default)]
            games: BTreeMap<String, StoredForGame>,
            $($name: Option<f32>,)*
        }

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct StoredForGame {
            $($name: Option<f32>,)*
        }

        impl Stored {
            fn figures(&self) -> StoredForGame {
                StoredForGame { $($name: self.$name,)* }
            }
        }

        impl StoredForGame {
            fn over(&self, base: CombatParams) -> Result<CombatParams, String> {
                Ok(CombatParams { $($name: checked(stringify!($name), [$least, $most], self.$name.unwrap_or(base.$name))?,)* })
            }
        }
    };
}

figures! {
    aggression: 0.0..=1.0, 0.5;
    camping: 0.0..=1.0, 0.0;
    hunting: 0.0..=60.0, 0.0;
    denial: 0.0..=2.0, 0.0;
    patience: 0.0..=8.0, 0.0;
    foresight: 0.0..=1.0, 0.0;
    greed: 0.0..=3.0, 0.0;
    wariness: 0.0..=3.0, 0.0;
    cover: 0.0..=1.0, 0.0;
    height: 0.0..=1.0, 0.0;
    range: 0.4..=2.5, 1.0;
    lean: 0.0..=1.5, 0.5;
    step_least: 0.05..=0.6, 0.2;
    step_spread: 0.05..=0.9, 0.45;
    hopping: 0.0..=0.4, 0.08;
    weave: 0.0..=3.0, 0.9;
    extrapolation: 0.3..=1.3, 1.0;
    anticipation: 0.0..=1.5, 0.0;
    lead_doubt: 0.0..=4.0, 0.8;
    evasion: 0.1..=0.9, 0.3;
    loyalty: 1.0..=2.0, 1.3;
    hesitation: 0.02..=0.3, 0.0;
    haste: 0.0..=1.0, 0.0;
}

fn checked(name: &str, [least, most]: [f32; 2], value: f32) -> Result<f32, String> {
    Some(value)
        .filter(|value| (least..=most).contains(value))
        .ok_or(format!("`{name}` is {value}, but must be from {least} to {most}"))
}

/// Tastes and habits, as a personality file holds them.
#[derive(Clone, Debug, PartialEq)]
pub struct Personality {
    /// A built-in one's, or the path of its file.
    name: String,
    figures: CombatParams,
    /// In place of those, by the game's name in lower case.
    games: BTreeMap<String, CombatParams>,
    pub(crate) chattiness: f32,
    pub(crate) favourite_weapons: Vec<String>,
    pub(crate) lines: Vec<String>,
}

impl Personality {
    pub fn balanced() -> &'static Self {
        static BALANCED: LazyLock<Personality> = LazyLock::new(|| {
            let blank = Personality {
                name: String::new(),
                figures: CombatParams::CLASSIC,
                games: BTreeMap::new(),
                chattiness: 0.0,
                favourite_weapons: Vec::new(),
                lines: Vec::new(),
            };
            blank.changed_by(BUILT_IN[0].0, BUILT_IN[0].1).expect("the built-in personalities are checked by the tests")
        });
        &BALANCED
    }

    /// A built-in one by its name, or a file by its path. What a file leaves out is as in `balanced`.
    pub fn load(name: &str) -> Result<&'static Self, String> {
        let source = match text::one_of("built-in personalities", name, &BUILT_IN, |own| own.0) {
            Ok((_, source)) => source.to_owned(),
            Err(problem) if !name.contains('.') => return Err(format!("give a .toml file or a name: {problem}")),
            Err(_) => text::read(name.as_ref())?,
        };
        Self::balanced()
            .changed_by(name, &source)
            .map(Self::kept)
            .map_err(|problem| text::printable(&format!("{name}: {problem}")))
    }

    /// Returns the file that it was loaded from, unless it is built in.
    #[doc(hidden)]
    pub fn file(&self) -> Option<&std::path::Path> {
        self.name.contains('.').then(|| self.name.as_ref())
    }

    pub(crate) fn changed_by(&self, name: &str, source: &str) -> Result<Self, String> {
        fragmind_support::settings_file::check_version(source, "personality files", 1)?;
        let (stored, mut games) = (from_toml::<Stored>(source)?, self.games.clone());
        let figures = stored.figures().over(self.figures)?;
        for inherited in games.values_mut() {
            *inherited = stored.figures().over(*inherited)?;
        }
        if let Some(line) = stored.lines.iter().flatten().find(|line| line.replace("{victim}", "").contains('{')) {
            return Err(format!("`{line}` has a placeholder that is not {{victim}}"));
        }
        for (game, given) in &stored.games {
            let meant = Game::built_in_names().find(|known| text::letters_apart(game, known) == 1);
            meant.map_or(Ok(()), |meant| Err(format!("no game is named {game}; did you mean {meant}?")))?;
            let own = games.entry(game.clone()).or_insert(figures);
            *own = given.over(*own)?;
        }
        Ok(Self {
            name: name.to_owned(),
            figures,
            games,
            chattiness: checked("chattiness", [0.0, 1.0], stored.chattiness.unwrap_or(self.chattiness))?,
            favourite_weapons: stored.favourite_weapons.unwrap_or_else(|| self.favourite_weapons.clone()),
            lines: stored.lines.unwrap_or_else(|| self.lines.clone()),
        })
    }

    /// A sentence for each favourite weapon that a game does not have.
    #[doc(hidden)]
    pub fn faults_in(&self, game: &Game) -> impl Iterator<Item = String> {
        let is_own_file = self.name.contains('.');
        self.favourite_weapons.iter().filter(move |name| is_own_file && game.weapon_of_class(name).is_none()).map(
            move |name| {
                let near = text::suggestion(name, game.weapons.iter().map(|weapon| weapon.name.as_str()));
                text::printable(&format!("{self}: {} has no weapon {name}{near}", game.name))
            },
        )
    }

    pub(crate) fn figures_in(&self, game: &Game) -> CombatParams {
        self.games
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&game.name))
            .map_or(self.figures, |(_, &figures)| figures)
    }

    /// Personalities are few and small, so each is kept for good, which lets a bot's description be copied freely.
    pub(crate) fn kept(self) -> &'static Self {
        static KEPT: Mutex<Vec<&'static Personality>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter().copied().find(|&known| *known == self).unwrap_or_else(|| kept.push_mut(Box::leak(Box::new(self))))
    }

    /// Each figure as its share of the way from its least to its most, for a search.
    #[doc(hidden)]
    pub fn genes(&self) -> Vec<f32> {
        let mut figures = self.figures;
        figures
            .each()
            .zip(CombatParams::RANGES)
            .map(|(value, (_, [least, most]))| (*value - least) / (most - least))
            .collect()
    }

    #[doc(hidden)]
    pub fn with_genes(&self, genes: &[f32]) -> &'static Self {
        let mut figures = self.figures;
        for ((value, gene), (_, [least, most])) in figures.each().zip(genes).zip(CombatParams::RANGES) {
            *value = ((least + (most - least) * gene.clamp(0.0, 1.0)) * 100.0).round() / 100.0;
        }
        Self { figures, games: BTreeMap::new(), ..self.clone() }.kept()
    }

    /// As a personality file.
    pub fn to_toml(&self) -> String {
        let chattiness = self.chattiness;
        let favourite_weapons = toml::Value::from(self.favourite_weapons.clone());
        let lines = toml::Value::from(self.lines.clone());
        let mut file = format!(
            "version = {VERSION}\nchattiness = {chattiness:?}\nfavourite_weapons = {favourite_weapons}\nlines = {lines}\n"
        );
        let games = self.games.iter().map(|(game, &figures)| (format!("\n[games.{game:?}]\n"), figures));
        for (heading, mut figures) in [(String::new(), self.figures)].into_iter().chain(games) {
            file += &heading;
            figures
                .each()
                .zip(CombatParams::RANGES)
                .for_each(|(value, (name, _))| _ = writeln!(file, "{name} = {value:?}"));
        }
        file
    }
}

impl FromStr for &'static Personality {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Personality::load(name)
    }
}

impl fmt::Display for Personality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&text::printable(&self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_files_own_figure_goes_before_an_inherited_games_and_after_its_own_games() {
        let own = Personality::balanced()
            .changed_by("own", "version = 1\naggression = 1\nrange = 2\n[games.quake]\nrange = 1.5")
            .unwrap();
        let figures = |game: &str| own.figures_in(&Game::load(game).unwrap());
        let [quake, other] = ["quake", "openarena"].map(figures).map(|own| [own.aggression, own.range, own.hopping]);
        assert_eq!((quake, other), ([1.0, 1.5, 0.1], [1.0, 2.0, 0.01]));
    }
}
