//! The game files that are compiled into the program.

use fragmind_support::text::{self, UnknownName};

/// A host's own game starts from this file.
pub(super) const PLAIN: &str = include_str!("../../games/plain.toml");
/// This skill table serves every game file that has none of its own.
pub(super) const DEFAULT_SKILLS: &str = include_str!("../../games/skills.toml");

#[derive(Clone, Copy)]
pub(super) struct BuiltInGame {
    name: &'static str,
    pub source: &'static str,
}

const GAMES: &[BuiltInGame] = &[
    BuiltInGame {
        name: "openarena",
        source: include_str!("../../games/openarena.toml"),
    },
    BuiltInGame {
        name: "quake",
        source: include_str!("../../games/quake.toml"),
    },
    BuiltInGame {
        name: "halflife",
        source: include_str!("../../games/halflife.toml"),
    },
    BuiltInGame {
        name: "source",
        source: include_str!("../../games/source.toml"),
    },
    BuiltInGame {
        name: "industry",
        source: include_str!("../../games/industry.toml"),
    },
    BuiltInGame {
        name: "battlegrounds",
        source: include_str!("../../games/battlegrounds.toml"),
    },
    BuiltInGame {
        name: "fortress",
        source: include_str!("../../games/fortress.toml"),
    },
    BuiltInGame {
        name: "infantry",
        source: include_str!("../../games/infantry.toml"),
    },
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.name)
}

pub(super) fn find(name: &str) -> Result<BuiltInGame, UnknownName> {
    text::one_of("built-in games", name, GAMES, |game| game.name)
}
