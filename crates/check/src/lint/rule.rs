//! The table of the lint's rules.

use fragmind_world::WaypointLayout;
use strum::IntoStaticStr;

/// How much a finding matters. The most serious sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What a rule examines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Input {
    WaypointKeys,
    Geometry,
    MapScript,
}

/// The layouts of waypoints for which a rule holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    AllLayouts,
    /// The rule does not hold for waypoints that are searched for routes.
    PathwaysOnly,
}

/// A kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    input: Input,
    scope: Scope,
}

/// Defines a constant for each rule, and `Rule::ALL`, so that no rule can be left out of that list.
macro_rules! rules {
    ($($constant:ident = $name:literal, $severity:ident, $input:ident, $scope:ident;)*) => {
        impl Rule {
            $(
                pub(super) const $constant: Self = Self {
                    name: $name,
                    severity: Severity::$severity,
                    input: Input::$input,
                    scope: Scope::$scope,
                };
            )*
            pub const ALL: &[Self] = &[$(Self::$constant),*];
        }
    };
}

rules! {
    DANGLING_TARGET = "dangling-target", Error, WaypointKeys, AllLayouts;
    DUPLICATE_NAME = "duplicate-name", Error, WaypointKeys, AllLayouts;
    SELF_TARGET = "self-target", Note, WaypointKeys, AllLayouts;
    UNKNOWN_ITEMS = "unknown-items", Warning, WaypointKeys, PathwaysOnly;
    MIXED_ITEMS = "mixed-items", Warning, WaypointKeys, PathwaysOnly;
    INCOMPLETE_JUMP = "incomplete-jump", Warning, WaypointKeys, PathwaysOnly;
    INCOMPLETE_CAMP = "incomplete-camp", Warning, WaypointKeys, PathwaysOnly;
    IN_SOLID = "in-solid", Error, Geometry, AllLayouts;
    TOO_LOW = "too-low", Warning, Geometry, PathwaysOnly;
    NEAR_LEDGE = "near-ledge", Warning, Geometry, PathwaysOnly;
    NO_LINE_OF_SIGHT = "no-line-of-sight", Warning, Geometry, AllLayouts;
    UNWALKABLE = "unwalkable", Error, Geometry, AllLayouts;
    ENDPOINT_NEAR_TELEPORTER = "endpoint-near-teleporter", Warning, Geometry, PathwaysOnly;
    TELEPORTER_WITHOUT_ENDPOINT = "teleporter-without-endpoint", Warning, Geometry, PathwaysOnly;
    ITEM_OUT_OF_REACH = "item-out-of-reach", Warning, Geometry, PathwaysOnly;
    MISPLACED_SWIM_FLAG = "misplaced-swim-flag", Warning, Geometry, PathwaysOnly;
    SPAWN_WITHOUT_PATHWAY = "spawn-without-pathway", Warning, Geometry, AllLayouts;
    UNCOVERED_AREA = "uncovered-area", Warning, Geometry, AllLayouts;
    SPECIAL_OFF_PATH = "special-off-path", Warning, Geometry, PathwaysOnly;
    UNKNOWN_NAME = "unknown-name", Error, MapScript, AllLayouts;
    UNKNOWN_INPUT = "unknown-input", Error, MapScript, AllLayouts;
    UNKNOWN_OUTPUT = "unknown-output", Error, MapScript, AllLayouts;
    UNKNOWN_CLASS = "unknown-class", Error, MapScript, AllLayouts;
    UNKNOWN_TEAM = "unknown-team", Warning, MapScript, AllLayouts;
    UNKNOWN_COMMAND = "unknown-command", Error, MapScript, AllLayouts;
    IDLE_GENERATOR = "idle-generator", Warning, MapScript, AllLayouts;
    OFF_FLOOR = "off-floor", Warning, MapScript, AllLayouts;
}

impl Rule {
    /// Tells whether the rule is about waypoints, and not about the map script.
    pub fn is_for_waypoints(self) -> bool {
        self.input != Input::MapScript
    }

    pub(super) fn needs_geometry(self) -> bool {
        self.input == Input::Geometry
    }

    pub(super) fn applies_to(self, layout: WaypointLayout) -> bool {
        match self.scope {
            Scope::AllLayouts => true,
            Scope::PathwaysOnly => layout == WaypointLayout::Pathways,
        }
    }
}
