//! The report's page, and what it points out first.

use fragmind_arena::Arena;
use fragmind_support::files::seal;
use fragmind_team::HasEngine;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::heat::{Atlas, RAMP};
use super::tables::Section;
use super::{Chronicle, TITLE_SUFFIX};

impl Chronicle {
    /// One page of HTML that needs no other file.
    pub fn report(&self, arena: &Arena) -> String {
        let (state, venue) = (&arena.state, arena.bots.engine().venue());
        let (atlas, minutes) = (Atlas::new(venue), state.time() / 60.0);
        let kills: u32 = self.weapons.values().map(|weapon| weapon.kills).sum();
        let lives = self
            .spawns
            .values()
            .fold((0.0, 0), |(seconds, lives), spawn| (seconds + spawn.seconds, lives + spawn.lives));
        let figures = [
            (format!("{minutes:.0}"), "minutes played"),
            (arena.specs.iter().flatten().count().to_string(), "bots"),
            (format!("{:.1}", f64::from(kills) / minutes.max(1e-6)), "kills a minute"),
            (format!("{:.0} s", lives.0 / f64::from(lives.1.max(1))), "mean life"),
            (
                format!("{:.0} s", state.players.iter().fold(0.0, |sum, player| sum + player.tally.stuck_seconds)),
                "stuck, in all",
            ),
        ];
        let sections = [
            self.pickup_use(venue, &atlas, state.time()),
            self.spawn_fairness(venue, &atlas),
            self.weapon_balance(),
            self.stalls(&atlas),
            Section::lint(venue, &atlas),
        ];
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (venue.level.name) (TITLE_SUFFIX) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    (atlas.definitions())
                    h1 { (venue.level.name) " " small { (venue.mode) " · " (venue.game.name) } }
                    .figures { @for (figure, meaning) in figures { p { b { (figure) } (meaning) } } }
                    ul.verdicts {
                        @for Section { title, verdict, is_worrying, .. } in &sections {
                            li.worrying[*is_worrying] { a href={ "#" (title) } { (title) } " " (verdict) }
                        }
                    }
                    (self.heat_maps(&atlas))
                    @for Section { title, body, .. } in sections { h2 id=(title) { (title) } .section { (body) } }
                }
            }
        };
        seal::apply(&page.into_string())
    }

    fn heat_maps(&self, atlas: &Atlas<'_>) -> Markup {
        let maps =
            [("Traffic", &self.traffic, 1), ("Where the killer stood", &self.kills, 4), ("Deaths", &self.deaths, 4)];
        let maps = maps.map(|(title, heat, spread)| (title, atlas.heat_maps(heat, spread)));
        html! {
            h2 { "Heat maps " small { "north is up · seldom " @for colour in RAMP { i style={ "background:" (colour) } {} } " often" } }
            @for (storey, heights) in atlas.storeys.iter().enumerate().rev() {
                .maps {
                    @for (title, maps) in &maps {
                        figure {
                            figcaption {
                                (title)
                                small {
                                    @if heights.start > Atlas::EVERYWHERE.start { " above z " (heights.start) }
                                    @if heights.end < Atlas::EVERYWHERE.end { " below z " (heights.end) }
                                }
                            }
                            (maps[storey])
                        }
                    }
                }
            }
        }
    }
}
