//! `--events`: one JSON object for each thing that happens.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fragmind::native::{Change, Special, Team};
use fragmind_arena::{Arena, Event, EventFormat, ObjectiveEvent};
use fragmind_support::files::{Destination, OutputStream};
use fragmind_team::HasEngine;
use serde::{Deserialize, Serialize};

/// No line of a log is this long, so no more of one is read.
const MAX_LINE_BYTES: u64 = 1 << 20;
const LINE_START: &[u8] = br#"{"t":"#;

/// One line of the log. Its text is borrowed for writing, and owned for reading.
#[derive(Serialize, Deserialize)]
struct Line<Text> {
    t: f64,
    #[serde(flatten)]
    entry: Entry<Text>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Entry<Text> {
    Join {
        bot: Text,
    },
    Leave {
        bot: Text,
    },
    Spawn {
        bot: Text,
    },
    Flag {
        bot: Option<Text>,
        flag: Text,
        action: Text,
    },
    Objective {
        name: Text,
        bot: Option<Text>,
        team: Option<Team>,
        action: Text,
    },
    Behaviour {
        bot: Text,
        from: Text,
        to: Text,
        why: Text,
    },
    Kill {
        killer: Option<Text>,
        victim: Text,
        weapon: Text,
    },
    Pickup {
        bot: Text,
        classname: Text,
    },
    Say {
        bot: Text,
        text: Text,
        #[serde(skip_serializing_if = "Option::is_none")]
        context: Option<Text>,
    },
    Stuck {
        bot: Text,
        origin: [f32; 3],
    },
    Waypoint {
        bot: Text,
        name: Text,
    },
    Research {
        team: Text,
        name: Text,
    },
    Output {
        entity: Text,
        output: Text,
    },
    Round {
        state: Text,
        winner: Option<Team>,
        #[serde(skip_serializing_if = "Option::is_none")]
        attackers: Option<Team>,
    },
    Spectate {
        bot: Text,
    },
    Special {
        bot: Text,
        action: Text,
    },
    /// A mode names this event after the thing that it is about, such as `flag` or `building`.
    #[serde(untagged)]
    Labelled {
        event: Text,
        name: Text,
        bot: Option<Text>,
        owner: Option<Team>,
        action: Text,
    },
}

pub struct EventLog(OutputStream);

impl EventLog {
    pub fn create(destination: &Destination) -> Result<Self> {
        Ok(Self(destination.stream()?))
    }

    pub fn write(&mut self, time: f64, event: &Event, arena: &Arena) -> Result<()> {
        let line = Line {
            t: to_milliseconds(time),
            entry: entry_for(event, arena),
        };
        writeln!(self.0, "{}", serde_json::to_string(&line)?)?;
        Ok(())
    }

    /// Completes the log. Returns the path of the backup, if it has replaced someone's work.
    pub fn finish(self) -> Result<Option<PathBuf>> {
        Ok(self.0.finish()?)
    }
}

fn entry_for<'a>(event: &'a Event, arena: &'a Arena) -> Entry<&'a str> {
    let state = &arena.state;
    let game = &state.playfield().game;
    match *event {
        Event::Join(bot) => Entry::Join {
            bot: state.name(bot),
        },
        Event::Leave(bot) => Entry::Leave {
            bot: state.name(bot),
        },
        Event::Objective(ObjectiveEvent {
            label,
            ref name,
            owner,
            action,
            player,
            format,
        }) => {
            let bot = player.map(|player| state.name(player));
            let action = action.name();
            match format {
                EventFormat::General => {
                    let team = player.and_then(|player| state.players[usize::from(player)].team);
                    Entry::Objective {
                        name,
                        bot,
                        team,
                        action,
                    }
                }
                EventFormat::ByLabel => Entry::Labelled {
                    event: label,
                    name,
                    bot,
                    owner,
                    action,
                },
                EventFormat::TeamFlag => Entry::Flag {
                    bot,
                    flag: name,
                    action,
                },
            }
        }
        Event::Research(team, project) => Entry::Research {
            team: team.name(),
            name: game
                .industry
                .as_ref()
                .map_or("", |rules| &rules.projects[project].name),
        },
        Event::Stuck(bot) => Entry::Stuck {
            bot: state.name(bot),
            origin: state.bodies[usize::from(bot)].origin.round().into(),
        },
        Event::Output {
            logic_entity,
            output,
        } => Entry::Output {
            entity: &state.playfield().level.logic_entities[logic_entity].name,
            output,
        },
        Event::Arrival(bot, site) => Entry::Waypoint {
            bot: state.name(bot),
            name: &state.playfield().level.sites[site].name,
        },
        Event::Round(round, winner) => Entry::Round {
            state: round.name(),
            winner,
            attackers: state.attackers(),
        },
        Event::Spectate(bot) => Entry::Spectate {
            bot: state.name(bot),
        },
        Event::Special(bot, special) => {
            let action = match special {
                Special::Cloak => "cloak",
                Special::Uncloak => "uncloak",
                Special::Disguise(_) => "disguise",
                // The enum is non-exhaustive, and a taunt is the only other special that is logged.
                _ => "taunt",
            };
            Entry::Special {
                bot: state.name(bot),
                action,
            }
        }
        Event::Building {
            building,
            action,
            player,
        } => Entry::Labelled {
            event: "building",
            name: building.kind.name(),
            bot: player.map(|bot| state.name(bot)),
            owner: building.team,
            action: action.name(),
        },
        Event::Spawn(bot) => Entry::Spawn {
            bot: state.name(bot),
        },
        Event::Behaviour(bot, Change { from, to, why }) => Entry::Behaviour {
            bot: state.name(bot),
            from,
            to,
            why,
        },
        Event::Kill {
            killer,
            victim,
            cause,
        } => Entry::Kill {
            killer: killer.map(|killer| state.name(killer)),
            victim: state.name(victim),
            weapon: cause.name(game),
        },
        Event::Pickup(bot, item, pickup) => {
            let in_map = pickup.map(|pickup| &state.playfield().level.pickups[pickup].classname);
            Entry::Pickup {
                bot: state.name(bot),
                classname: in_map.unwrap_or(&game.items[item].classname),
            }
        }
        Event::Waypoint(bot, point) => Entry::Waypoint {
            bot: state.name(bot),
            name: &arena.bots.engine().venue().level.waypoints[point].name,
        },
        Event::Say {
            bot,
            ref text,
            ref context,
        } => Entry::Say {
            bot: state.name(bot),
            text,
            context: context.as_deref(),
        },
    }
}

/// Tells whether the file is an event log, with every line exactly as it would be written.
pub fn is_unedited(path: &Path) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    let mut reader = BufReader::new(file);
    let mut has_events = false;
    let mut has_joins = false;
    loop {
        let mut line = Vec::new();
        let Ok(length) = reader
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
        else {
            return false;
        };
        let Some(whole_line) = line.strip_suffix(b"\n") else {
            // The log of a killed run ends in the middle of a line.
            let is_cut_short = line.starts_with(LINE_START) || LINE_START.starts_with(&line);
            return has_events && is_cut_short && (length as u64) < MAX_LINE_BYTES;
        };
        let Ok(parsed) = serde_json::from_slice::<Line<String>>(whole_line) else {
            return false;
        };
        let is_as_written =
            serde_json::to_vec(&parsed).is_ok_and(|rewritten| rewritten == whole_line);
        has_joins |= matches!(parsed.entry, Entry::Join { .. });
        // A file in which bots act without having joined is an extract that someone has made.
        let needs_player = !matches!(
            parsed.entry,
            Entry::Output { .. }
                | Entry::Round { .. }
                | Entry::Research { .. }
                | Entry::Labelled { bot: None, .. }
                | Entry::Objective { bot: None, .. }
        );
        if !is_as_written || (needs_player && !has_joins) {
            return false;
        }
        has_events = true;
    }
}

/// Rounds away the noise of adding up ticks.
pub fn to_milliseconds(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}
