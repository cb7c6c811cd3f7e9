//! When a bot uses a weapon, and how. The properties are those of Grave Bot's `botweapon` command.
//!
//! That command sets every property to a number, so a switch is stored as 0 or 1.

use std::fmt;

use fragmind_support::text::{self, UnknownName};
use serde::{Deserialize, Serialize};

const PROPERTY_COUNT: usize = 19;

/// The preferences for one weapon.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct WeaponPreference {
    /// A lower priority goes first. Below 0, the weapon is never used.
    pub priority: f32,
    /// The worst of Grave Bot's skills that uses the weapon. On that scale 1 is the best.
    pub worst_botskill: f32,
    pub can_use_underwater: f32,
    /// The bot holds its fire for this long after a reload.
    pub reload_delay_seconds: f32,
    pub primary_fire_percent: f32,
    pub primary: FirePreference,
    pub secondary: FirePreference,
}

/// The preferences for a weapon's primary or secondary fire.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct FirePreference {
    pub min_ammo: f32,
    pub min_distance: f32,
    pub max_distance: f32,
    /// The bot holds the trigger down instead of tapping it.
    pub holds_trigger: f32,
    /// The bot charges a shot for `charge_seconds` before it releases it.
    pub charges: f32,
    pub charge_seconds: f32,
    /// The least time between two shots.
    pub min_interval_seconds: f32,
}

impl FirePreference {
    pub const UNRESTRICTED: Self = Self {
        min_ammo: 0.0,
        min_distance: 0.0,
        max_distance: 99_999.0,
        holds_trigger: 1.0,
        charges: 1.0,
        charge_seconds: 1.0,
        min_interval_seconds: 0.0,
    };
}

impl WeaponPreference {
    pub const UNRESTRICTED: Self = Self {
        priority: 0.0,
        worst_botskill: 5.0,
        can_use_underwater: 1.0,
        reload_delay_seconds: 0.0,
        primary_fire_percent: 50.0,
        primary: FirePreference::UNRESTRICTED,
        secondary: FirePreference::UNRESTRICTED,
    };

    /// Returns whether the weapon is ever used.
    pub fn is_enabled(&self) -> bool {
        self.priority >= 0.0
    }

    pub fn apply(&mut self, tweak: &WeaponTweak) {
        for (name, value) in self.properties() {
            if name == tweak.property {
                *value = tweak.value;
            }
        }
    }

    /// Returns every property under its name in the console.
    fn properties(&mut self) -> [(&'static str, &mut f32); PROPERTY_COUNT] {
        [
            ("priority", &mut self.priority),
            ("skill", &mut self.worst_botskill),
            ("can_use_underwater", &mut self.can_use_underwater),
            ("reload_delay", &mut self.reload_delay_seconds),
            ("primary_fire_percent", &mut self.primary_fire_percent),
            ("min_primary_ammo", &mut self.primary.min_ammo),
            ("primary_min_distance", &mut self.primary.min_distance),
            ("primary_max_distance", &mut self.primary.max_distance),
            ("primary_fire_hold", &mut self.primary.holds_trigger),
            ("primary_fire_charge", &mut self.primary.charges),
            ("primary_charge_delay", &mut self.primary.charge_seconds),
            ("primary_fire_delay", &mut self.primary.min_interval_seconds),
            ("min_secondary_ammo", &mut self.secondary.min_ammo),
            ("secondary_min_distance", &mut self.secondary.min_distance),
            ("secondary_max_distance", &mut self.secondary.max_distance),
            ("secondary_fire_hold", &mut self.secondary.holds_trigger),
            ("secondary_fire_charge", &mut self.secondary.charges),
            ("secondary_charge_delay", &mut self.secondary.charge_seconds),
            (
                "secondary_fire_delay",
                &mut self.secondary.min_interval_seconds,
            ),
        ]
    }
}

/// Lists the properties, each on a new line.
impl fmt::Display for WeaponPreference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut copy = *self;
        for (name, value) in copy.properties() {
            write!(f, "\n  {name:<24}{value}")?;
        }
        Ok(())
    }
}

/// A value for one property of one weapon.
#[derive(Clone, Debug, PartialEq)]
pub struct WeaponTweak {
    /// The weapon's classname, in lower case.
    pub classname: String,
    property: &'static str,
    value: f32,
}

/// Why a weapon's property cannot be set.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WeaponTweakError {
    #[error(transparent)]
    UnknownProperty(#[from] UnknownName),
    #[error("{property} cannot be {value}")]
    OutOfRange { property: &'static str, value: f32 },
}

impl WeaponTweak {
    /// Creates a tweak for the weapon with the classname `class`.
    ///
    /// # Errors
    /// Fails if there is no such property, or if the property cannot have this value.
    pub fn new(class: &str, property: &str, value: f32) -> Result<Self, WeaponTweakError> {
        let mut example = WeaponPreference::UNRESTRICTED;
        let names = example.properties().map(|(name, _)| name);
        let property = text::one_of("properties", property, &names, |name| name)?;
        let is_in_range = match property {
            "priority" => true,
            "primary_fire_percent" => (0.0..=100.0).contains(&value),
            _ => value >= 0.0,
        };
        if !value.is_finite() || !is_in_range {
            return Err(WeaponTweakError::OutOfRange { property, value });
        }
        Ok(Self {
            classname: class.to_ascii_lowercase(),
            property,
            value,
        })
    }

    /// Returns whether this sets the same property of the same weapon as `other`.
    pub fn replaces(&self, other: &Self) -> bool {
        self.classname == other.classname && self.property == other.property
    }
}
