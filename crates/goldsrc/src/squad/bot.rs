//! One bot: its place on the server, and its seat in the library.

use fragmind::Bots;
use fragmind::native::{Console, Decision, Mode, Recruit, Slot, Status, Team};
use fragmind_game::Game;
use fragmind_support::text::{sanitize_chat, sanitize_name};

use super::controls::Controls;
use super::weapon_timing::WeaponTiming;
use crate::engine::{Input, JoinError, Server};
use crate::world::{Hud, Huds, entity_index};

const USUAL_MODEL: &str = "gordon";
/// In Science and Industry's menus, this choice leaves the team or the model to the game.
const ANY_CHOICE: usize = 3;
/// That game lets a new player choose only after this time.
const MENU_DELAY_SECONDS: f64 = 1.0;
/// A bot that has asked for a weapon asks again after this time, if it does not have it in hand.
const SELECTION_RETRY_SECONDS: f64 = 0.25;

/// What a bot needs to know of the server in order to act on it.
pub struct Surroundings<'a> {
    pub server: &'a Server,
    pub console: &'a Console,
    pub huds: &'a mut Huds,
    pub mode: Mode,
    pub time: f64,
}

pub struct Bot {
    /// This is without the tag.
    pub name: String,
    /// This is the bot's place in line when brains and skills are dealt out.
    pub turn: usize,
    /// Its team is the one that the bot is on, or is asking for.
    pub recruit: Recruit,
    client: Option<FakeClient>,
}

struct FakeClient {
    slot: Slot,
    user_id: i32,
    has_brain: bool,
    /// The bot answers Science and Industry's menus at this time.
    menus_due: Option<f64>,
    next_selection: f64,
    controls: Controls,
    weapon_timing: WeaponTiming,
}

impl Bot {
    pub fn new(name: String, turn: usize, recruit: Recruit) -> Self {
        Self {
            name,
            turn,
            recruit,
            client: None,
        }
    }

    pub fn slot(&self) -> Option<Slot> {
        Some(self.client.as_ref()?.slot)
    }

    pub fn user_id(&self) -> Option<i32> {
        Some(self.client.as_ref()?.user_id)
    }

    pub fn join_server(&mut self, around: &mut Surroundings<'_>) -> Result<(), JoinError> {
        let name = format!("{}{}", around.console.tag(), self.name);
        let (index, user_id) = around.server.add_fake_client(&name, &self.info(around))?;
        let slot = (index - entity_index(0)) as Slot;
        *around.huds.of_mut(slot) = Hud::default();
        self.client = Some(FakeClient {
            slot,
            user_id,
            has_brain: false,
            menus_due: (around.mode == Mode::Industry).then_some(around.time + MENU_DELAY_SECONDS),
            next_selection: around.time,
            controls: Controls::default(),
            weapon_timing: WeaponTiming::default(),
        });
        Ok(())
    }

    /// Returns the settings that a person's client would send, but for the name.
    fn info(&self, around: &Surroundings<'_>) -> Vec<(&'static str, String)> {
        let looks = &self.recruit.looks;
        let team = self.recruit.team.filter(|_| around.mode == Mode::Team);
        let model = match team.and_then(|team| around.huds.team_names.name(team)) {
            Some(team_model) => team_model.to_owned(),
            None => sanitize_name(looks.skin.as_deref().unwrap_or(USUAL_MODEL)),
        };
        let [top, bottom] = looks.colours.map(Option::unwrap_or_default);
        vec![
            ("model", model),
            ("topcolor", top.to_string()),
            ("bottomcolor", bottom.to_string()),
            // The bot chooses its own weapon after a pickup.
            ("cl_autowepswitch", "0".to_owned()),
            // Server browsers and other plug-ins go by this.
            ("*bot", "1".to_owned()),
        ]
    }

    /// Takes the bot's brain out of the library. The server has dropped its client, or is about to.
    pub fn leave_server(&mut self, brains: Option<&mut Bots>) {
        if let (Some(client), Some(brains)) = (self.client.take(), brains) {
            crate::plugin::vacate(brains, client.slot);
        }
    }

    /// Takes the brain, the skill and the looks that the console now has for this bot.
    pub fn deal_again(&mut self, console: &mut Console) {
        let spec = console.spec_of(&self.name, self.turn);
        if spec != self.recruit.spec {
            self.recruit.spec = spec;
            self.forget_brain();
        }
        if let Some(looks) = console.looks_of(&self.name) {
            self.recruit.looks.clone_from(looks);
        }
    }

    /// Makes the next [`Self::ensure_brain`] start a new one.
    pub fn forget_brain(&mut self) {
        if let Some(client) = &mut self.client {
            client.has_brain = false;
        }
    }

    pub fn ensure_brain(&mut self, brains: &mut Bots) {
        if let Some(client) = self.client.as_mut().filter(|client| !client.has_brain) {
            let recruit = Recruit {
                name: Some(self.name.clone()),
                ..self.recruit.clone()
            };
            brains.seat(client.slot, recruit);
            client.has_brain = true;
        }
    }

    /// Tells the server the bot's present tag and looks. In team play its model is its team.
    pub fn update_info(&self, around: &Surroundings<'_>) {
        if let Some(slot) = self.slot() {
            let mut info = self.info(around);
            info.push(("name", format!("{}{}", around.console.tag(), self.name)));
            around.server.change_client_info(entity_index(slot), &info);
        }
    }

    pub fn change_team(&mut self, team: Team, around: &Surroundings<'_>) {
        self.recruit.team = Some(team);
        if around.mode != Mode::Industry {
            self.update_info(around);
        } else if let Some(client) = &mut self.client {
            client.menus_due = Some(around.time);
        }
    }

    /// Adds to the bot's status what only its own hands know.
    pub fn complete_status(&mut self, statuses: &mut [Status], game: &Game, time: f64) {
        if let Some(client) = &mut self.client {
            let status = &mut statuses[usize::from(client.slot)];
            client.weapon_timing.update(status, game, time);
        }
    }

    /// The server moves a client only by its commands, so a bot without any would hang in the air.
    pub fn stand_idle(&self, server: &Server, milliseconds: u8) {
        let Some(entity) = self
            .slot()
            .and_then(|slot| server.entity(entity_index(slot)))
        else {
            return;
        };
        let input = Input {
            view: entity.player.view,
            ..Input::default()
        };
        server.run_input(entity.index, &input, milliseconds);
    }

    pub fn act(
        &mut self,
        decision: &Decision,
        status: &Status,
        game: &Game,
        around: &Surroundings<'_>,
        milliseconds: u8,
    ) {
        let Some(client) = &mut self.client else {
            return;
        };
        let Some(entity) = around.server.entity(entity_index(client.slot)) else {
            return;
        };
        client.answer_menus(self.recruit.team, around);
        client.select_weapon(decision, status, game, around);
        if !decision.speech.is_empty() && around.console.allows_chat_by(&self.name) {
            client.say(decision, around.server);
        }
        let command = &decision.command;
        let input = client
            .controls
            .input(command, status, &entity, game, around.time);
        client
            .weapon_timing
            .note_buttons(input.buttons, status, game, around.time);
        around.server.run_input(entity.index, &input, milliseconds);
    }
}

impl FakeClient {
    fn answer_menus(&mut self, team: Option<Team>, around: &Surroundings<'_>) {
        if self.menus_due.take_if(|due| around.time >= *due).is_none() {
            return;
        }
        let team_choice = team.map_or(ANY_CHOICE, |team| team.index() + 1);
        for (menu, choice) in [("setteam", team_choice), ("setmodel", ANY_CHOICE)] {
            let choice = choice.to_string();
            around
                .server
                .send_client_command(entity_index(self.slot), menu, Some(&choice));
        }
    }

    fn select_weapon(
        &mut self,
        decision: &Decision,
        status: &Status,
        game: &Game,
        around: &Surroundings<'_>,
    ) {
        let Some(wanted) = decision
            .command
            .weapon
            .map(|weapon| game.primary_weapon(weapon))
        else {
            return;
        };
        if wanted == status.weapon
            || !status.inventory.is_alive()
            || around.time < self.next_selection
        {
            return;
        }
        self.next_selection = around.time + SELECTION_RETRY_SECONDS;
        if let Some(class) = around.huds.class_of(wanted, game) {
            around
                .server
                .send_client_command(entity_index(self.slot), class, None);
        }
    }

    /// Half-Life has no voice commands, so team chat carries them.
    fn say(&self, decision: &Decision, server: &Server) {
        let is_voice_line = !decision.speech_context.is_empty();
        let command = if is_voice_line { "say_team" } else { "say" };
        let text = sanitize_chat(&decision.speech);
        server.send_client_command(entity_index(self.slot), command, Some(&text));
    }
}
