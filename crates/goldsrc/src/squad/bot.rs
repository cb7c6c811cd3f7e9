//! One bot: its place on the server, and its seat in the library.

use fragmind::Bots;
use fragmind::native::{Console, Decision, Mode, Recruit, Slot, Status, Team};
use fragmind_game::Game;
use fragmind_support::Random;
use fragmind_support::text::{sanitize_chat, sanitize_name};

use super::controls::Controls;
use super::remove_player_in_slot;
use super::weapon_timing::WeaponTiming;
use crate::engine::{FakeClientId, Input, JoinError, Server};
use crate::level_loader::seed_from_clock;
use crate::world::{Hud, Huds, entity_index};

const USUAL_MODEL: &str = "gordon";
/// In Science and Industry's menus, this choice leaves the team or the model to the game.
const ANY_CHOICE: usize = 3;
/// Science and Industry lets a new player choose only after this time.
const MENU_DELAY_SECONDS: f64 = 1.0;
/// A bot that has asked for a weapon asks again after this time, if it does not have it in hand.
const SELECTION_RETRY_SECONDS: f64 = 0.25;

/// What a bot needs to know of the server in order to act on it.
pub struct BotContext<'a> {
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
    pub lineup_index: usize,
    /// Its team is the one that the bot is on, or is asking for.
    pub recruit: Recruit,
    client: Option<FakeClient>,
    controls: Controls,
    random: Random,
}

struct FakeClient {
    slot: Slot,
    id: FakeClientId,
    has_brain: bool,
    /// The bot answers Science and Industry's menus at this time.
    menus_due: Option<f64>,
    next_selection: f64,
    weapon_timing: WeaponTiming,
}

impl Bot {
    pub fn new(name: String, lineup_index: usize, recruit: Recruit) -> Self {
        Self {
            name,
            lineup_index,
            recruit,
            client: None,
            controls: Controls::default(),
            random: Random::new(seed_from_clock(), lineup_index as u64),
        }
    }

    pub fn slot(&self) -> Option<Slot> {
        Some(self.client.as_ref()?.slot)
    }

    pub fn user_id(&self) -> Option<i32> {
        Some(self.client.as_ref()?.id.user_id)
    }

    fn tagged_name(&self, console: &Console) -> String {
        format!("{}{}", console.tag(), self.name)
    }

    pub fn join_server(&mut self, context: &mut BotContext<'_>) -> Result<(), JoinError> {
        let name = self.tagged_name(context.console);
        let id = context.server.add_fake_client(&name, &self.info(context))?;
        let slot = (id.entity_index - entity_index(0)) as Slot;
        *context.huds.of_mut(slot) = Hud::default();
        self.client = Some(FakeClient {
            slot,
            id,
            has_brain: false,
            menus_due: (context.mode == Mode::Industry)
                .then_some(context.time + MENU_DELAY_SECONDS),
            next_selection: context.time,
            weapon_timing: WeaponTiming::default(),
        });
        Ok(())
    }

    /// Returns the settings that a person's client would send, but for the name.
    fn info(&self, context: &BotContext<'_>) -> Vec<(&'static str, String)> {
        let looks = &self.recruit.looks;
        let team = self.recruit.team.filter(|_| context.mode == Mode::Team);
        let model = match team.and_then(|team| context.huds.team_names.name(team)) {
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

    /// Forgets the bot's client, which the server has dropped or is about to, and removes its brain.
    pub fn leave_server(&mut self, brains: Option<&mut Bots>) {
        let client = self.client.take();
        if let (Some(client), Some(brains)) = (client, brains) {
            remove_player_in_slot(brains, client.slot);
        }
    }

    /// Takes the brain, the skill and the looks that the console now has for this bot.
    pub fn refresh_spec_and_looks(&mut self, console: &mut Console) {
        let spec = console.spec_of(&self.name, self.lineup_index);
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
    pub fn update_info(&self, context: &BotContext<'_>) {
        if let Some(slot) = self.slot() {
            let mut info = self.info(context);
            info.push(("name", self.tagged_name(context.console)));
            context.server.change_client_info(entity_index(slot), &info);
        }
    }

    pub fn change_team(&mut self, team: Team, context: &BotContext<'_>) {
        self.recruit.team = Some(team);
        if context.mode != Mode::Industry {
            self.update_info(context);
        } else if let Some(client) = &mut self.client {
            client.menus_due = Some(context.time);
        }
    }

    /// Adds to the bot's status its weapon's timers for reloading, refiring and charging.
    pub fn complete_status(&mut self, statuses: &mut [Status], game: &Game, time: f64) {
        if let Some(client) = &mut self.client {
            let status = &mut statuses[usize::from(client.slot)];
            client.weapon_timing.update(status, game, time);
        }
    }

    /// The server moves a client only by its commands, so a bot without any would hang in the air.
    pub fn stand_idle(&self, server: &Server, milliseconds: u8) {
        let Some(client) = &self.client else {
            return;
        };
        let Some(entity) = server.entity(client.id.entity_index) else {
            return;
        };
        let input = Input {
            view: entity.player.view,
            ..Input::default()
        };
        server.run_input(client.id, &input, milliseconds);
    }

    pub fn act(
        &mut self,
        decision: &Decision,
        status: &Status,
        game: &Game,
        context: &BotContext<'_>,
        milliseconds: u8,
    ) {
        let Some(client) = &mut self.client else {
            return;
        };
        let Some(entity) = context.server.entity(entity_index(client.slot)) else {
            return;
        };
        client.answer_menus(self.recruit.team, context);
        client.select_weapon(decision, status, game, context);
        if !decision.speech.is_empty() && context.console.allows_chat_by(&self.name) {
            client.say(decision, context.server);
        }
        let command = &decision.command;
        let input = Input {
            seed: self.random.below(i32::MAX as usize) as u32,
            ..self
                .controls
                .input(command, status, &entity, game, context.time)
        };
        client
            .weapon_timing
            .note_buttons(input.buttons, status, game, context.time);
        context.server.run_input(client.id, &input, milliseconds);
    }
}

impl FakeClient {
    fn answer_menus(&mut self, team: Option<Team>, context: &BotContext<'_>) {
        let is_due = self.menus_due.is_some_and(|due| context.time >= due);
        if !is_due {
            return;
        }
        self.menus_due = None;
        let team_choice = team.map_or(ANY_CHOICE, |team| team.index() + 1);
        for (menu, choice) in [("setteam", team_choice), ("setmodel", ANY_CHOICE)] {
            let choice = choice.to_string();
            context
                .server
                .send_client_command(entity_index(self.slot), menu, Some(&choice));
        }
    }

    fn select_weapon(
        &mut self,
        decision: &Decision,
        status: &Status,
        game: &Game,
        context: &BotContext<'_>,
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
            || context.time < self.next_selection
        {
            return;
        }
        self.next_selection = context.time + SELECTION_RETRY_SECONDS;
        if let Some(class) = context.huds.class_of(wanted, game) {
            context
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
