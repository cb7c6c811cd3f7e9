//! The plug-in's bots. They outlast maps, though the server drops its fake clients at each change.

mod bot;
mod controls;
mod satchel_buttons;
mod weapon_timing;

use fragmind::Bots;
use fragmind::native::{Console, Slot, Team};
use fragmind_support::text::sanitize_name;

pub use self::bot::{Bot, BotContext};
use crate::engine::{Client, Server};

#[derive(Default)]
pub struct Squad {
    /// The oldest is first.
    pub bots: Vec<Bot>,
    /// These clients have been kicked, which the server does only after the frame.
    leaving_user_ids: Vec<i32>,
}

impl Squad {
    pub fn names(&self) -> Vec<String> {
        self.bots.iter().map(|bot| bot.name.clone()).collect()
    }

    /// Returns whether a client is one of the bots, or was until a moment ago.
    pub fn owns(&self, client: &Client) -> bool {
        let is_its_client = |bot: &Bot| bot.user_id() == Some(client.user_id);
        self.bots.iter().any(is_its_client) || self.leaving_user_ids.contains(&client.user_id)
    }

    /// Adds a bot, which joins the server in one of the next frames.
    pub fn add(&mut self, console: &mut Console, weaker_team: Option<Team>) {
        let is_free = |lineup_index: &usize| {
            self.bots
                .iter()
                .all(|bot| bot.lineup_index != *lineup_index)
        };
        let lineup_index = (0..).find(is_free).unwrap_or(0);
        let taken = self.names();
        let mut recruit = console.recruit_beside(lineup_index, &taken);
        let name = match recruit.name.as_deref().map(sanitize_name) {
            Some(name) if !name.is_empty() && !taken.contains(&name) => name,
            Some(_) | None => {
                let taken: Vec<&str> = taken.iter().map(String::as_str).collect();
                console.unused_name(recruit.spec, &taken)
            }
        };
        recruit.team = recruit.team.or(weaker_team);
        self.bots.push(Bot::new(name, lineup_index, recruit));
    }

    pub fn remove(&mut self, index: usize, server: &Server, brains: Option<&mut Bots>) {
        let mut bot = self.bots.remove(index);
        if let Some(user_id) = bot.user_id() {
            server.kick(user_id);
            self.leaving_user_ids.push(user_id);
        }
        bot.leave_server(brains);
    }

    /// Leaves all the bots waiting to join.
    pub fn forget_clients(&mut self) {
        for bot in &mut self.bots {
            bot.leave_server(None);
        }
    }

    /// Removes the bots that the server has dropped by itself, as when an operator has kicked them.
    /// Returns how many they were. `clients` is by slot.
    pub fn remove_dropped(
        &mut self,
        clients: &[Option<Client>],
        mut brains: Option<&mut Bots>,
    ) -> usize {
        let is_connected = |user_id: i32| {
            clients
                .iter()
                .flatten()
                .any(|client| client.user_id == user_id)
        };
        self.leaving_user_ids
            .retain(|&user_id| is_connected(user_id));

        let has_been_dropped =
            |bot: &mut Bot| bot.user_id().is_some_and(|user_id| !is_connected(user_id));
        let mut count = 0;
        for mut bot in self.bots.extract_if(.., has_been_dropped) {
            bot.leave_server(brains.as_deref_mut());
            count += 1;
        }
        count
    }
}

pub fn remove_player_in_slot(brains: &mut Bots, slot: Slot) {
    if let Some(player) = brains.player_in(slot) {
        brains.remove(player).expect("the handle is fresh");
    }
}
