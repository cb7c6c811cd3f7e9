//! The numbers that set a bot's style of play, and the keys of a personality file that set them.
//!
//! One table gives each parameter's key, range and classic value. `personalities/balanced.toml`
//! explains what each of them does.

use std::collections::BTreeMap;

use fragmind_support::Random;
use serde::Deserialize;

use super::personality_error::PersonalityFileError;

/// A parameter's key in a personality file, and the values that it may have.
pub(super) struct ParamRange {
    pub key: &'static str,
    pub min: f32,
    pub max: f32,
}

impl ParamRange {
    /// Returns `value` if it is within the range.
    pub fn check(&self, value: f32) -> Result<f32, PersonalityFileError> {
        let Self { key, min, max } = *self;
        if (min..=max).contains(&value) {
            Ok(value)
        } else {
            Err(PersonalityFileError::OutOfRange {
                key,
                value,
                min,
                max,
            })
        }
    }
}

/// Defines the structs that have a field for each parameter.
macro_rules! combat_params {
    ($($key:ident: $min:literal..=$max:literal, classic $classic:literal;)*) => {
        /// The numbers that set a bot's style of play. Each is named as its key in the file is.
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize)]
        pub(crate) struct CombatParams {
            $(pub $key: f32,)*
        }

        impl CombatParams {
            /// The values for the brains that have no personality.
            pub const CLASSIC: Self = Self { $($key: $classic,)* };

            const RANGES: &[ParamRange] =
                &[$(ParamRange { key: stringify!($key), min: $min, max: $max },)*];

            fn values_mut(&mut self) -> impl Iterator<Item = &mut f32> {
                [$(&mut self.$key,)*].into_iter()
            }
        }

        /// The contents of a personality file. Whatever it leaves out is inherited.
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct PersonalityFile {
            #[serde(rename = "version")]
            _version: u32,
            pub chattiness: Option<f32>,
            pub favourite_weapons: Option<Vec<String>>,
            pub lines: Option<Vec<String>>,
            #[serde(default)]
            pub games: BTreeMap<String, StoredForGame>,
            $($key: Option<f32>,)*
        }

        impl PersonalityFile {
            /// Returns the parameters that the file sets for every game.
            pub fn for_all_games(&self) -> StoredForGame {
                StoredForGame { $($key: self.$key,)* }
            }
        }

        /// The parameters that a personality file sets for a game.
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct StoredForGame {
            $($key: Option<f32>,)*
        }

        impl StoredForGame {
            fn laid_over(&self, base: CombatParams) -> CombatParams {
                CombatParams { $($key: self.$key.unwrap_or(base.$key),)* }
            }
        }
    };
}

combat_params! {
    aggression: 0.0..=1.0, classic 0.5;
    camping: 0.0..=1.0, classic 0.0;
    hunting: 0.0..=60.0, classic 0.0;
    denial: 0.0..=2.0, classic 0.0;
    patience: 0.0..=8.0, classic 0.0;
    foresight: 0.0..=1.0, classic 0.0;
    greed: 0.0..=8.0, classic 0.0;
    hoarding: 0.0..=8.0, classic 1.0;
    focus: 0.0..=200.0, classic 0.0;
    prefire: 0.0..=3.0, classic 0.0;
    wariness: 0.0..=3.0, classic 0.0;
    stealth: 0.0..=1.0, classic 0.0;
    cover: 0.0..=1.0, classic 0.0;
    height: 0.0..=1.0, classic 0.0;
    range: 0.4..=2.5, classic 1.0;
    closing: 0.0..=0.8, classic 0.5;
    lean: 0.0..=1.5, classic 0.5;
    step_least: 0.05..=0.6, classic 0.2;
    step_spread: 0.05..=0.9, classic 0.45;
    hopping: 0.0..=0.4, classic 0.08;
    weave: 0.0..=3.0, classic 0.9;
    extrapolation: 0.3..=1.3, classic 1.0;
    anticipation: 0.0..=1.5, classic 0.0;
    lead_doubt: 0.0..=4.0, classic 0.8;
    evasion: 0.1..=0.9, classic 0.3;
    loyalty: 1.0..=2.0, classic 1.3;
    spray: 9.0..=16.0, classic 16.0;
    hesitation: 0.02..=0.3, classic 0.0;
    haste: 0.0..=1.0, classic 0.0;
}

impl CombatParams {
    /// Returns these parameters as one bot has them, so that no two have quite the same habits.
    pub fn with_habits(mut self, random: &mut Random) -> Self {
        const RHYTHM_SPREAD: f32 = 0.25;
        const TASTE_SPREAD: f32 = 0.12;

        for rhythm in [
            &mut self.hesitation,
            &mut self.step_least,
            &mut self.step_spread,
            &mut self.hopping,
        ] {
            *rhythm *= 1.0 + random.plus_or_minus(RHYTHM_SPREAD);
        }
        for taste in [
            &mut self.range,
            &mut self.weave,
            &mut self.hunting,
            &mut self.prefire,
            &mut self.stealth,
        ] {
            *taste *= 1.0 + random.plus_or_minus(TASTE_SPREAD);
        }
        self
    }

    /// Returns every parameter's range and value, in the order of the table.
    pub(super) fn entries(&mut self) -> impl Iterator<Item = (&'static ParamRange, &mut f32)> {
        Self::RANGES.iter().zip(self.values_mut())
    }

    /// Returns these parameters with a file's values in place. All must then be within range.
    pub(super) fn overridden_by(
        self,
        stored: &StoredForGame,
    ) -> Result<Self, PersonalityFileError> {
        let mut params = stored.laid_over(self);
        for (range, value) in params.entries() {
            range.check(*value)?;
        }
        Ok(params)
    }
}
