//! What makes one tactician play differently from another of the same skill: loading a personality
//! file, and writing one.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::{LazyLock, Mutex, PoisonError};

use fragmind_game::Game;
use fragmind_support::settings_file::{check_version, from_toml};
use fragmind_support::text;
use serde::{Deserialize, Deserializer, Serialize};

use super::combat_params::{CombatParams, ParamRange, PersonalityFile};
use super::personality_error::{PersonalityError, PersonalityFileError};

const FILE_VERSION: u32 = 1;
const CHATTINESS_RANGE: ParamRange = ParamRange {
    key: "chattiness",
    min: 0.0,
    max: 1.0,
};
/// A search rounds each parameter to hundredths, so that the file that it writes is easy to read.
const SEARCH_STEPS_PER_UNIT: f32 = 100.0;

#[derive(Clone, Copy)]
struct BuiltIn {
    name: &'static str,
    source: &'static str,
}

const BALANCED: BuiltIn = BuiltIn {
    name: "balanced",
    source: include_str!("../../personalities/balanced.toml"),
};
const BUILT_IN: [BuiltIn; 4] = [
    BALANCED,
    BuiltIn {
        name: "brawler",
        source: include_str!("../../personalities/brawler.toml"),
    },
    BuiltIn {
        name: "camper",
        source: include_str!("../../personalities/camper.toml"),
    },
    BuiltIn {
        name: "joker",
        source: include_str!("../../personalities/joker.toml"),
    },
];

/// A style of play, as a personality file describes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Personality {
    /// The name of a built-in personality, or the path of a file.
    name: String,
    params: CombatParams,
    /// These replace `params` in particular games. The key is the game's name in lower case.
    params_by_game: BTreeMap<String, CombatParams>,
    /// The chance that the bot says one of its chat lines after a kill.
    pub(crate) chattiness: f32,
    pub(crate) favourite_weapons: Vec<String>,
    pub(crate) chat_lines: Vec<String>,
}

impl Personality {
    /// Returns the default personality, on which all others are based.
    pub fn balanced() -> &'static Self {
        static PARSED: LazyLock<Personality> = LazyLock::new(|| {
            let blank = Personality {
                name: String::new(),
                params: CombatParams::CLASSIC,
                params_by_game: BTreeMap::new(),
                chattiness: 0.0,
                favourite_weapons: Vec::new(),
                chat_lines: Vec::new(),
            };
            let balanced = blank.overridden_by_file(BALANCED.name, BALANCED.source);
            balanced.expect("the built-in personalities are checked by the tests")
        });
        &PARSED
    }

    /// Loads a built-in personality by its name, or a file by its path. Whatever a file leaves out
    /// is as in [`Self::balanced`].
    ///
    /// # Errors
    /// Fails if there is no such personality, or if the file cannot be read or is not valid.
    pub fn load(name: &str) -> Result<&'static Self, PersonalityError> {
        let source = match text::one_of("built-in personalities", name, &BUILT_IN, |built_in| {
            built_in.name
        }) {
            Ok(built_in) => built_in.source.to_owned(),
            Err(_) if is_path(name) => text::read(Path::new(name))?,
            Err(unknown) => return Err(PersonalityError::UnknownName(unknown)),
        };
        let personality =
            Self::balanced()
                .overridden_by_file(name, &source)
                .map_err(|problem| PersonalityError::Invalid {
                    name: name.to_owned(),
                    problem,
                })?;
        Ok(personality.intern())
    }

    /// Does what [`Self::load`] does, with a path that is relative to `folder`.
    #[doc(hidden)]
    pub fn load_from(folder: &Path, name: &str) -> Result<&'static Self, PersonalityError> {
        if is_path(name) {
            Self::load(&folder.join(name).to_string_lossy())
        } else {
            Self::load(name)
        }
    }

    /// Returns this personality with other things to say after a kill.
    #[doc(hidden)]
    pub fn with_chat_lines(&self, lines: &[String]) -> &'static Self {
        /// A bot that has been given lines says one after at least this share of its kills.
        const MIN_CHATTINESS: f32 = 0.25;

        Self {
            chat_lines: lines.to_vec(),
            chattiness: self.chattiness.max(MIN_CHATTINESS),
            ..self.clone()
        }
        .intern()
    }

    /// Refuses a line with an unknown placeholder.
    #[doc(hidden)]
    pub fn check_chat_line(chat_line: &str) -> Result<(), PersonalityFileError> {
        if chat_line.replace("{victim}", "").contains('{') {
            return Err(PersonalityFileError::UnknownPlaceholder {
                chat_line: chat_line.to_owned(),
            });
        }
        Ok(())
    }

    /// Returns the built-in personality of this name. It never reads a file.
    pub fn built_in_named(name: &str) -> Option<&'static Self> {
        if is_path(name) {
            None
        } else {
            Self::load(name).ok()
        }
    }

    /// Returns the file that it was loaded from, unless it is built in.
    #[doc(hidden)]
    pub fn file(&self) -> Option<&Path> {
        is_path(&self.name).then(|| Path::new(&self.name))
    }

    /// Returns a personality called `name`, which is this one with what the file `source` sets.
    pub(crate) fn overridden_by_file(
        &self,
        name: &str,
        source: &str,
    ) -> Result<Self, PersonalityFileError> {
        check_version(source, "personality files", FILE_VERSION)?;
        let file: PersonalityFile = from_toml(source)?;

        // What the file sets for all games also overrides what it inherits for a particular one.
        let for_all_games = file.for_all_games();
        let params = self.params.overridden_by(&for_all_games)?;
        let mut params_by_game = self.params_by_game.clone();
        for game_params in params_by_game.values_mut() {
            *game_params = game_params.overridden_by(&for_all_games)?;
        }
        for chat_line in file.lines.iter().flatten() {
            Self::check_chat_line(chat_line)?;
        }
        for (game, for_game) in &file.games {
            check_game_name(game)?;
            let game_params = params_by_game.entry(game.clone()).or_insert(params);
            *game_params = game_params.overridden_by(for_game)?;
        }
        Ok(Self {
            name: name.to_owned(),
            params,
            params_by_game,
            chattiness: CHATTINESS_RANGE.check(file.chattiness.unwrap_or(self.chattiness))?,
            favourite_weapons: file
                .favourite_weapons
                .unwrap_or_else(|| self.favourite_weapons.clone()),
            chat_lines: file.lines.unwrap_or_else(|| self.chat_lines.clone()),
        })
    }

    /// Returns a warning for each favourite weapon that `game` does not have. A built-in
    /// personality names the weapons of several games, so it gets none.
    #[doc(hidden)]
    pub fn faults_in(&self, game: &Game) -> impl Iterator<Item = String> {
        let names_to_check: &[String] = if is_path(&self.name) {
            &self.favourite_weapons
        } else {
            &[]
        };
        names_to_check
            .iter()
            .filter(|name| game.weapon_by_classname(name).is_none())
            .map(move |name| {
                let suggestion =
                    text::suggestion(name, game.weapons.iter().map(|weapon| weapon.name.as_str()));
                text::printable(&format!(
                    "{self}: {} has no weapon {name}{suggestion}",
                    game.name
                ))
            })
    }

    /// Returns the parameters that apply in `game`.
    pub(crate) fn params_in(&self, game: &Game) -> CombatParams {
        let for_game = self
            .params_by_game
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&game.name));
        for_game.map_or(self.params, |(_, &params)| params)
    }

    /// Interns the personality. They are few and small, so each is kept for good, which lets a
    /// bot's description be copied freely.
    pub(crate) fn intern(self) -> &'static Self {
        static INTERNED: Mutex<Vec<&'static Personality>> = Mutex::new(Vec::new());
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(equal) = interned.iter().copied().find(|&known| *known == self) {
            return equal;
        }
        let leaked = Box::leak(Box::new(self));
        interned.push(leaked);
        leaked
    }

    /// Returns each parameter as a fraction of its range, for a genetic search.
    #[doc(hidden)]
    pub fn genes(&self) -> Vec<f32> {
        let mut params = self.params;
        params
            .entries()
            .map(|(range, value)| (*value - range.min) / (range.max - range.min))
            .collect()
    }

    /// Returns this personality with the parameters that `genes` stand for, in every game.
    #[doc(hidden)]
    pub fn with_genes(&self, genes: &[f32]) -> &'static Self {
        let mut params = self.params;
        for ((range, value), gene) in params.entries().zip(genes) {
            let exact = range.min + (range.max - range.min) * gene.clamp(0.0, 1.0);
            *value = (exact * SEARCH_STEPS_PER_UNIT).round() / SEARCH_STEPS_PER_UNIT;
        }
        Self {
            params,
            params_by_game: BTreeMap::new(),
            ..self.clone()
        }
        .intern()
    }

    /// Returns the text of a personality file that sets everything.
    pub fn to_toml(&self) -> String {
        let mut file = format!("version = {FILE_VERSION}\n");
        file += &format!("chattiness = {:?}\n", self.chattiness);
        file += &format!(
            "favourite_weapons = {}\n",
            toml::Value::from(self.favourite_weapons.clone())
        );
        file += &format!("lines = {}\n", toml::Value::from(self.chat_lines.clone()));
        file += &params_to_toml(self.params);
        for (game, &params) in &self.params_by_game {
            file += &format!("\n[games.{game:?}]\n");
            file += &params_to_toml(params);
        }
        file
    }
}

impl<'de> Deserialize<'de> for &'static Personality {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Personality::deserialize(deserializer).map(Personality::intern)
    }
}

impl FromStr for &'static Personality {
    type Err = PersonalityError;

    fn from_str(name: &str) -> Result<Self, PersonalityError> {
        Personality::load(name)
    }
}

impl fmt::Display for Personality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&text::printable(&self.name))
    }
}

/// Tells a file's path from the name of a built-in personality.
fn is_path(name: &str) -> bool {
    name.contains('.')
}

/// Refuses a near miss of a built-in game's name. Any other name may be that of a user's own game.
fn check_game_name(name: &str) -> Result<(), PersonalityFileError> {
    match Game::built_in_names().find(|known| text::letters_apart(name, known) == 1) {
        Some(meant) => Err(PersonalityFileError::MistypedGame {
            given: name.to_owned(),
            meant: meant.to_owned(),
        }),
        None => Ok(()),
    }
}

fn params_to_toml(mut params: CombatParams) -> String {
    params
        .entries()
        .map(|(range, value)| format!("{} = {value:?}\n", range.key))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_for_all_games_overrides_an_inherited_game_table_but_not_one_in_the_same_file() {
        let source = "version = 1\naggression = 1\nrange = 2\n[games.quake]\nrange = 1.5";
        let personality = Personality::balanced()
            .overridden_by_file("test", source)
            .unwrap();

        let quake = personality.params_in(&Game::load("quake").unwrap());
        assert_eq!(quake.aggression, 1.0);
        assert_eq!(quake.range, 1.5);
        assert_eq!(quake.hopping, 0.02);

        let openarena = personality.params_in(&Game::load("openarena").unwrap());
        assert_eq!(openarena.aggression, 1.0);
        assert_eq!(openarena.range, 2.0);
        assert_eq!(openarena.hopping, 0.01);
    }
}
