//! `--events`: one JSON object for each thing that happens.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use fragmind::native::{Change, Special, Team};
use fragmind_arena::{Arena, Event};
use fragmind_director::Directed;
use fragmind_formats::WholeFile;
use serde::Serialize;

#[derive(Serialize)]
struct Line<'a> {
    t: f64,
    #[serde(flatten)]
    what: What<'a>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum What<'a> {
    Join {
        bot: &'a str,
    },
    Leave {
        bot: &'a str,
    },
    Spawn {
        bot: &'a str,
    },
    Flag {
        bot: Option<&'a str>,
        flag: &'a str,
        action: &'a str,
    },
    Behaviour {
        bot: &'a str,
        from: &'a str,
        to: &'a str,
        why: &'a str,
    },
    Kill {
        killer: Option<&'a str>,
        victim: &'a str,
        weapon: &'a str,
    },
    Pickup {
        bot: &'a str,
        classname: &'a str,
    },
    Say {
        bot: &'a str,
        text: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        context: Option<&'a str>,
    },
    Stuck {
        bot: &'a str,
        origin: [f32; 3],
    },
    Waypoint {
        bot: &'a str,
        name: &'a str,
    },
    Research {
        team: &'a str,
        name: &'a str,
    },
    Output {
        entity: &'a str,
        output: &'a str,
    },
    Round {
        state: &'a str,
        winner: Option<Team>,
    },
    Spectate {
        bot: &'a str,
    },
    Special {
        bot: &'a str,
        action: &'a str,
    },
    #[serde(untagged)]
    Asset {
        event: &'a str,
        name: &'a str,
        bot: Option<&'a str>,
        owner: Option<Team>,
        action: &'a str,
    },
}

pub struct EventLog(WholeFile);

impl EventLog {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self(WholeFile::create(path)?))
    }

    pub fn write(&mut self, time: f64, event: &Event, arena: &Arena) -> Result<()> {
        let (state, game) = (&arena.state, &arena.state.playfield().game);
        let what = match *event {
            Event::Join(bot) => What::Join { bot: state.name(bot) },
            Event::Leave(bot) => What::Leave { bot: state.name(bot) },
            Event::Flag(team, action, bot) => {
                What::Flag { bot: bot.map(|bot| state.name(bot)), flag: team.name(), action: action.name() }
            }
            Event::Asset { asset, deed, by } => {
                let name = state.playfield().level.sites.get(asset.site).map_or("", |site| &site.name);
                What::Asset {
                    event: asset.kind.name(),
                    name,
                    bot: by.map(|bot| state.name(bot)),
                    owner: asset.team,
                    action: deed.name(),
                }
            }
            Event::Research(team, project) => What::Research {
                team: team.name(),
                name: game.industry.as_ref().map_or("", |rules| &rules.projects[project].name),
            },
            Event::Stuck(bot) => {
                What::Stuck { bot: state.name(bot), origin: state.bodies[usize::from(bot)].origin.round().into() }
            }
            Event::Output { device, output } => {
                What::Output { entity: &state.playfield().level.devices[device].name, output }
            }
            Event::Arrival(bot, site) => {
                What::Waypoint { bot: state.name(bot), name: &state.playfield().level.sites[site].name }
            }
            Event::Round(round, winner) => What::Round { state: round.name(), winner },
            Event::Spectate(bot) => What::Spectate { bot: state.name(bot) },
            Event::Special(bot, special) => {
                let action = match special {
                    Special::Cloak => "cloak",
                    Special::Uncloak => "uncloak",
                    Special::Disguise(_) => "disguise",
                    _ => "taunt",
                };
                What::Special { bot: state.name(bot), action }
            }
            Event::Building { building, deed, by } => What::Asset {
                event: "building",
                name: building.kind.name(),
                bot: by.map(|bot| state.name(bot)),
                owner: building.team,
                action: deed.name(),
            },
            Event::Spawn(bot) => What::Spawn { bot: state.name(bot) },
            Event::Behaviour(bot, Change { from, to, why }) => What::Behaviour { bot: state.name(bot), from, to, why },
            Event::Kill { killer, victim, cause } => What::Kill {
                killer: killer.map(|killer| state.name(killer)),
                victim: state.name(victim),
                weapon: cause.name(game),
            },
            Event::Pickup(bot, item, pickup) => {
                let in_map = pickup.map(|pickup| &state.playfield().level.pickups[pickup].classname);
                What::Pickup { bot: state.name(bot), classname: in_map.unwrap_or(&game.items[item].classname) }
            }
            Event::Waypoint(bot, point) => {
                What::Waypoint { bot: state.name(bot), name: &arena.bots.engine().venue().level.waypoints[point].name }
            }
            Event::Say { bot, ref text, ref context } => {
                What::Say { bot: state.name(bot), text, context: context.as_deref() }
            }
        };
        Ok(writeln!(self.0, "{}", serde_json::to_string(&Line { t: to_milliseconds(time), what })?)?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.0.finish()?)
    }
}

/// Rounds away the noise of adding up ticks.
pub fn to_milliseconds(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}
