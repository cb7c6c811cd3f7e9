//! When a bot uses a weapon, and how. The names are those of Grave Bot's `botweapon`.

use std::fmt;

use fragmind_support::text;

/// For one weapon. A switch is 0 or 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WeaponPreference {
    /// Lower goes first, and below 0 it is never used.
    pub priority: f32,
    /// The worst of Grave Bot's skills that uses it.
    pub skill: f32,
    pub can_use_underwater: f32,
    /// Seconds of holding fire after a reload.
    pub reload_delay: f32,
    pub primary_fire_percent: f32,
    /// Primary and secondary.
    pub fires: [Fire; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fire {
    pub min_ammo: f32,
    pub min_distance: f32,
    pub max_distance: f32,
    /// The trigger is held down, and not tapped.
    pub hold: f32,
    pub charge: f32,
    pub charge_delay: f32,
    /// The least time between shots.
    pub delay: f32,
}

/// One property of one weapon, set to a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Tweak {
    pub class: String,
    pub(crate) field: &'static str,
    pub(crate) value: f32,
}

impl Tweak {
    pub fn new(class: &str, field: &str, value: f32) -> Result<Self, String> {
        let field = text::one_of(
            "properties",
            field,
            &WeaponPreference::UNRESTRICTED.clone().fields().map(|(name, _)| name),
            |name| name,
        )?;
        let is_sound = value.is_finite()
            && (value >= 0.0 || field == "priority")
            && (value <= 100.0 || field != "primary_fire_percent");
        is_sound
            .then(|| Self { class: class.to_ascii_lowercase(), field, value })
            .ok_or(format!("{field} cannot be {value}"))
    }

    /// Whether it sets the same property as `other`.
    pub fn replaces(&self, other: &Self) -> bool {
        self.class == other.class && self.field == other.field
    }
}

impl WeaponPreference {
    pub const UNRESTRICTED: Self = Self {
        priority: 0.0,
        skill: 5.0,
        can_use_underwater: 1.0,
        reload_delay: 0.0,
        primary_fire_percent: 50.0,
        fires: [Fire {
            min_ammo: 0.0,
            min_distance: 0.0,
            max_distance: 99_999.0,
            hold: 1.0,
            charge: 1.0,
            charge_delay: 1.0,
            delay: 0.0,
        }; 2],
    };

    fn fields(&mut self) -> [(&'static str, &mut f32); 19] {
        let [primary, secondary] = &mut self.fires;
        [
            ("priority", &mut self.priority),
            ("skill", &mut self.skill),
            ("can_use_underwater", &mut self.can_use_underwater),
            ("reload_delay", &mut self.reload_delay),
            ("primary_fire_percent", &mut self.primary_fire_percent),
            ("min_primary_ammo", &mut primary.min_ammo),
            ("primary_min_distance", &mut primary.min_distance),
            ("primary_max_distance", &mut primary.max_distance),
            ("primary_fire_hold", &mut primary.hold),
            ("primary_fire_charge", &mut primary.charge),
            ("primary_charge_delay", &mut primary.charge_delay),
            ("primary_fire_delay", &mut primary.delay),
            ("min_secondary_ammo", &mut secondary.min_ammo),
            ("secondary_min_distance", &mut secondary.min_distance),
            ("secondary_max_distance", &mut secondary.max_distance),
            ("secondary_fire_hold", &mut secondary.hold),
            ("secondary_fire_charge", &mut secondary.charge),
            ("secondary_charge_delay", &mut secondary.charge_delay),
            ("secondary_fire_delay", &mut secondary.delay),
        ]
    }

    pub fn apply(&mut self, tweak: &Tweak) {
        self.fields().into_iter().filter(|(name, _)| *name == tweak.field).for_each(|(_, value)| *value = tweak.value);
    }
}

impl fmt::Display for WeaponPreference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clone().fields().iter().try_for_each(|(name, value)| write!(f, "\n  {name:<24}{value}"))
    }
}
