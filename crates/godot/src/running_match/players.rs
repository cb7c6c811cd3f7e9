//! Keeping the match's bots and people in step with their nodes.

use fragmind::{Error, Order, PlayerId, PlayerState, Result, Vec3};
use fragmind_support::label;
use godot::prelude::*;

use super::RunningMatch;
use super::entities::EntityHandle;
use super::signals::BotSignal;
use crate::behaviour::ScriptBehaviour;
use crate::convert::living_node;
use crate::nodes::{FragmindBot, FragmindPerson, Report, Request, body_of};

pub(super) struct Player {
    pub id: PlayerId,
    /// This is as the node has last told it, or in a preview as the ghost has moved.
    state: PlayerState,
    reports: Vec<Report>,
    /// The changes of behaviour up to this game time have been signalled.
    signalled_until: f64,
}

impl RunningMatch {
    /// Adds or updates a bot or a person. Other nodes are ignored.
    pub(super) fn update_player(&mut self, member: &Gd<Node3D>, is_preview: bool) -> Result<()> {
        let body = || {
            body_of(member)
                .ok_or_else(|| Error::Invalid("it must be a child of a CharacterBody3D".to_owned()))
        };
        let mut bot = member.clone().try_cast::<FragmindBot>().ok();
        let update = match (&mut bot, member.clone().try_cast::<FragmindPerson>()) {
            (Some(bot), _) => bot.bind_mut().take_update(&body()?),
            (None, Ok(mut person)) => person.bind_mut().take_update(&body()?),
            (None, Err(_)) => return Ok(()),
        };

        let node = member.instance_id();
        let id = match (self.players.get(&node), &bot) {
            (Some(known), _) => known.id,
            (None, Some(bot)) => {
                bot.clone().bind_mut().renew_brain();
                self.bots.add_bot(bot.bind().options())?
            }
            (None, None) => self
                .bots
                .add_person(&body()?.get_name().to_string(), update.team)?,
        };
        self.roster.set(id, node, body()?.instance_id());
        let player = self.players.entry(node).or_insert(Player {
            id,
            state: update.state,
            reports: Vec::new(),
            signalled_until: f64::MIN,
        });
        if !is_preview || bot.is_none() {
            player.state = update.state;
        }
        player.reports = update.reports;
        self.bots.set_team(id, update.team)?;
        self.bots.update(id, &player.state)
    }

    /// This comes after all the updates, since a report or an order may name any player or item.
    pub(super) fn pass_on_reports(&mut self) {
        let pending: Vec<_> = self
            .players
            .iter_mut()
            .map(|(&node, player)| (node, player.id, std::mem::take(&mut player.reports)))
            .collect();
        for (node, player, reports) in pending {
            let Some(node) = living_node::<Node>(node) else {
                continue;
            };
            let mut outcomes: Vec<Result<()>> = reports
                .into_iter()
                .map(|report| self.pass_on_report(player, report))
                .collect();
            if let Ok(bot) = node.clone().try_cast::<FragmindBot>() {
                outcomes.push(self.pass_on_requests(player, bot));
            }
            for error in outcomes.into_iter().filter_map(Result::err) {
                godot_error!("{}: {error}.", node.get_path());
            }
        }
    }

    fn pass_on_report(&mut self, player: PlayerId, report: Report) -> Result<()> {
        match report {
            Report::Shot { weapon } => self.bots.report_shot(player, weapon),
            Report::Rounds { weapon, rounds } => self.bots.set_rounds(player, weapon, rounds),
            Report::Damage { attacker, damage } => {
                let attacker = attacker.and_then(|attacker| self.roster.player_of(attacker));
                self.bots.report_damage(player, attacker, damage)
            }
            Report::Pickup { item } => match self.entities.get(&item) {
                Some(&EntityHandle::Item(item)) => self.bots.report_pickup(player, item),
                // The item has come and gone between two frames, or before the match.
                Some(
                    EntityHandle::Door(_)
                    | EntityHandle::Link(_)
                    | EntityHandle::Objective(_)
                    | EntityHandle::Smoke(_),
                )
                | None => Ok(()),
            },
        }
    }

    fn pass_on_requests(&mut self, player: PlayerId, mut bot: Gd<FragmindBot>) -> Result<()> {
        let new_brain = bot.bind_mut().take_new_brain();
        if let Some(brain) = new_brain {
            self.bots
                .set_brain(player, ScriptBehaviour::new(brain, &self.roster))?;
        }
        let request = bot.bind_mut().take_request();
        match request {
            None => Ok(()),
            Some(Request::Resume) => self.bots.resume(player),
            Some(Request::Order(order)) => self.bots.order(player, order),
            Some(Request::Follow(leader)) => {
                let no_player = || {
                    Error::Invalid(
                        "the node to follow has no FragmindBot or FragmindPerson".to_owned(),
                    )
                };
                let leader = self.roster.player_of(leader).ok_or_else(no_player)?;
                self.bots.order(player, Order::Follow(leader))
            }
            Some(Request::Interrupt { behaviour, reason }) => self.bots.interrupt(
                player,
                ScriptBehaviour::new(behaviour, &self.roster),
                label::intern(&reason),
            ),
        }
    }

    /// Writes each bot's command into its node. A behaviour may have freed nodes meanwhile.
    pub(super) fn write_commands(&mut self, signals: &mut Vec<BotSignal>) {
        for node in Vec::from_iter(self.players.keys().copied()) {
            if let Some(bot) = living_node::<FragmindBot>(node)
                && let Err(error) = self.write_command(bot, signals)
            {
                godot_error!("A bot has no command: {error}.");
            }
        }
    }

    fn write_command(
        &mut self,
        mut bot: Gd<FragmindBot>,
        signals: &mut Vec<BotSignal>,
    ) -> Result<()> {
        let node = bot.instance_id();
        let id = self.players[&node].id;
        let command = self.bots.command(id)?;
        let link = command.link.and_then(|link| self.node_of_link(link.id));
        let target = self
            .bots
            .target(id)?
            .and_then(|target| self.roster.body_of(target));
        bot.bind_mut()
            .write_command(&command, self.bots.behaviour(id)?, link, target);

        let signalled_until = self.players[&node].signalled_until;
        for reason in self
            .bots
            .reasons(id)?
            .filter(|reason| reason.time > signalled_until)
        {
            signals.push(BotSignal::BehaviourChanged { bot: node, reason });
            self.players
                .entry(node)
                .and_modify(|player| player.signalled_until = reason.time);
        }
        // A dead bot holds the trigger to ask for a respawn.
        if command.fire && !bot.bind().is_alive() {
            signals.push(BotSignal::RespawnRequested { bot: node });
        }
        Ok(())
    }

    pub(super) fn move_ghosts(&mut self) {
        for player in self.players.values_mut() {
            // This fails for a person, who stays where they are.
            let _ = self.bots.move_bot(player.id, &mut player.state);
        }
    }

    /// Lists each living player with the position of their feet.
    pub fn living_players(&self) -> impl Iterator<Item = (PlayerId, Vec3)> {
        let living = self
            .players
            .values()
            .filter(|player| player.state.health > 0);
        living.map(|player| (player.id, player.state.position))
    }
}
