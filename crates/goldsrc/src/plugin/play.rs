//! One step of play: the bots sense, think and act.

use fragmind::native::{Frame, Mode, Team};

use super::{MILLISECONDS_PER_SECOND, Plugin};
use crate::engine::{Event, Server};
use crate::world::{entity_index, slot_of, team_of};

/// A bot that the server has turned away tries again after this time.
const JOIN_RETRY_SECONDS: f64 = 5.0;

impl Plugin {
    pub(super) fn handle_event(&mut self, event: Event, server: &Server) {
        let Some(map) = &mut self.map else {
            return;
        };
        map.is_intermission |= matches!(event, Event::Intermission);
        let obituary = match &event {
            Event::Message(message) => map.huds.read(message, server),
            Event::Intermission
            | Event::Sound { .. }
            | Event::Effect { .. }
            | Event::TeamChat { .. } => None,
        };
        let Some(level) = &mut self.level else {
            return;
        };
        level.world.listen(&event, server);
        if let Some(obituary) = obituary {
            level.world.add_kill(obituary.kill);
            if let Some(commentary) = level.brains.commentary() {
                commentary.kill(obituary.kill.killer, obituary.kill.victim, &obituary.cause);
            }
        }
        if let Event::TeamChat { player, text } = event
            && let Some(speaker) = slot_of(player, server)
        {
            level.brains.hear_from(speaker, &text);
        }
    }

    pub(super) fn play(&mut self, server: &Server, milliseconds: u8) {
        let seconds = (f64::from(milliseconds) / MILLISECONDS_PER_SECOND) as f32;
        let should_act = self.think(server, seconds);
        if should_act {
            self.act(server, milliseconds);
            self.draw_waypoints(server);
            self.record(server);
        } else {
            for bot in &self.squad.bots {
                bot.stand_idle(server, milliseconds);
            }
        }
    }

    /// Runs the bots' brains. Returns whether their decisions should be carried out.
    fn think(&mut self, server: &Server, seconds: f32) -> bool {
        let scores = self.team_scores(server);
        let (Some(map), Some(level)) = (&mut self.map, &mut self.level) else {
            return false;
        };
        let world = &mut level.world;
        world.observe(server, &map.clients, &mut map.huds, seconds);
        for bot in &mut self.squad.bots {
            bot.ensure_brain(&mut level.brains);
            bot.complete_status(
                &mut world.statuses,
                &world.venue.playfield().game,
                self.time,
            );
        }
        let frame = Frame {
            is_intermission: map.is_intermission,
            seconds_left: server
                .number_setting("mp_timeleft")
                .filter(|&seconds| seconds > 0.0),
            ..world.frame(self.time, seconds, &scores)
        };
        let result = level.brains.think_frame(&frame, &world.statuses);
        world.end_frame();

        // The cause may last for many frames.
        if let Err(error) = &result
            && !level.has_reported_bad_frame
        {
            level.has_reported_bad_frame = true;
            server.report(&format!("the bots skip a frame: {error}"));
        }
        // A button in the intermission would cut it short for the people.
        result.is_ok() && !map.is_intermission
    }

    fn act(&mut self, server: &Server, milliseconds: u8) {
        let (Some(map), Some(level)) = (&mut self.map, &self.level) else {
            return;
        };
        let context = map.bot_context(server, &self.console, self.time);
        let game = &level.world.venue.playfield().game;
        for bot in &mut self.squad.bots {
            if let Some(slot) = bot.slot()
                && let Some(decision) = level.brains.decision(slot)
            {
                let status = &level.world.statuses[usize::from(slot)];
                bot.act(decision, status, game, &context, milliseconds);
            }
        }
    }

    /// Only one bot joins in a frame, since the game takes its time over each.
    pub(super) fn let_one_bot_join(&mut self, server: &Server) {
        if self.level.is_none() {
            return;
        }
        let Some(map) = &mut self.map else {
            return;
        };
        let Some(bot) = self.squad.bots.iter_mut().find(|bot| bot.slot().is_none()) else {
            return;
        };
        if map.is_intermission || self.time < map.next_join {
            return;
        }
        let mut context = map.bot_context(server, &self.console, self.time);
        let Err(error) = bot.join_server(&mut context) else {
            return;
        };
        map.next_join = self.time + JOIN_RETRY_SECONDS;
        if !map.has_reported_refusal {
            map.has_reported_refusal = true;
            server.report(&format!("{} waits to join, since {error}", bot.name));
        }
    }

    /// Returns each team's frags. Without teams there are none.
    pub(super) fn team_scores(&self, server: &Server) -> Vec<i32> {
        let Some(map) = self.map.as_ref().filter(|map| map.rules.mode.has_teams()) else {
            return Vec::new();
        };
        let mode = map.rules.mode;
        let team_count = if mode == Mode::Industry {
            Team::RED_AND_BLUE.len()
        } else {
            map.huds.team_names.listed_count()
        };
        let mut scores = vec![0; team_count];
        for (slot, _) in (0..)
            .zip(&map.clients)
            .filter(|(_, client)| client.is_some())
        {
            if let Some(entity) = server.entity(entity_index(slot))
                && let Some(team) = team_of(&entity, map.huds.of(slot), mode)
                && let Some(score) = scores.get_mut(team.index())
            {
                *score += entity.player.frags as i32;
            }
        }
        scores
    }

    fn draw_waypoints(&mut self, server: &Server) {
        let (Some(map), Some(level)) = (&mut self.map, &self.level) else {
            return;
        };
        if map.waypoint_drawing.is_due(self.time)
            && let Some(view) = self.console.waypoint_view(&level.brains)
        {
            map.waypoint_drawing.draw(server, &view, self.time);
        }
    }

    fn record(&mut self, server: &Server) {
        let (Some(recording), Some(level)) = (&mut self.recording, &mut self.level) else {
            return;
        };
        if let Some(commentary) = level.brains.commentary() {
            for slot in (0..).take(server.max_clients()) {
                if let Some(entity) = server.entity(entity_index(slot)) {
                    commentary.score(slot, entity.player.frags as i32);
                }
            }
        }
        let written = level
            .brains
            .stream()
            .try_for_each(|line| recording.write(line));
        if let Err(error) = written {
            server.report(&error.to_string());
            self.recording = None;
            level.brains.stop_stream();
        }
    }
}
