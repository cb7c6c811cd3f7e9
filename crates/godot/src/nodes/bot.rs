//! A bot's player.

use fragmind::{BotOptions, Command, LinkKind, Order};
use godot::prelude::*;

use super::player::player_class;
use crate::behaviour::FragmindBehaviour;
use crate::convert::{living_node, to_array, to_vector};
use crate::resources::FragmindSkill;

/// What a script has asked of a bot since the last physics frame.
pub enum Request {
    Order(Order),
    Follow(InstanceId),
    Interrupt {
        behaviour: Gd<FragmindBehaviour>,
        reason: String,
    },
    Resume,
}

player_class! {
    /// Makes a `CharacterBody3D` a bot. Add it as a child of the body.
    ///
    /// Before your `_physics_process`, the level sets `desired_velocity`, `aim` and the `wants_` properties.
    /// Apply them as you would a person's input, or add a `FragmindController` beside this node to do so.
    /// Keep `health` up to date, and report the bot's shots and the damage that it takes.
    pub struct FragmindBot {
        /// The bot chats under this name. Without one it chooses its own.
        #[export]
        bot_name: GString,
        /// Without this, the bot is a tactician of normal skill.
        #[export]
        skill: Option<Gd<FragmindSkill>>,
        /// The bot wants to move at this velocity. It is level except on a link: jumping and gravity are yours.
        #[var(no_set)]
        desired_velocity: Vector3,
        /// The bot looks and shoots in this global direction.
        #[var(no_set)]
        #[init(val = Vector3::FORWARD)]
        aim: Vector3,
        /// The bot wants the weapon with this number in hand.
        #[var(no_set)]
        desired_weapon: u32,
        /// The bot jumps. This is true for one frame.
        #[var(no_set)]
        wants_jump: bool,
        /// The bot crouches for as long as this is true.
        #[var(no_set)]
        wants_crouch: bool,
        /// The bot holds the trigger.
        #[var(no_set)]
        wants_fire: bool,
        /// The bot wants to reload. Finish a reload that has begun, whatever this says.
        #[var(no_set)]
        wants_reload: bool,
        /// The bot looks down its sights.
        #[var(no_set)]
        wants_sights: bool,
        /// The bot sprints. `desired_velocity` is that much faster already.
        #[var(no_set)]
        wants_sprint: bool,
        /// The bot holds the use key, at a shut door or a bomb.
        #[var(no_set)]
        wants_use: bool,
        /// The bot is on a teleporter. Put its feet at `link_destination`.
        #[var(no_set)]
        wants_teleport: bool,
        /// The link that the bot is on ends here.
        #[var(no_set)]
        link_destination: Vector3,
        /// This is the name of what the bot is doing, such as "fight".
        #[var(no_set)]
        behaviour: GString,
        link: Option<InstanceId>,
        target: Option<InstanceId>,
        request: Option<Request>,
        brain: Option<Gd<FragmindBehaviour>>,
        is_brain_new: bool,
    }

    impl {
        /// The bot has changed what it is doing.
        #[signal]
        pub fn behaviour_changed(from: GString, to: GString, reason: GString);

        /// The bot has chatted, or has called out to its team.
        #[signal]
        pub fn said(text: GString);

        /// The bot is dead, and asks for a new life in each frame. Move its body, and raise `health`.
        #[signal]
        pub fn respawn_requested();

        /// Returns the `FragmindLink` or the `NavigationLink3D` that the bot is on, or `null`. While it is on
        /// one, apply all of `desired_velocity`, and no gravity.
        #[func]
        fn get_link(&self) -> Option<Gd<Node3D>> {
            living_node(self.link?)
        }

        /// Returns the body of the player whom the bot is fighting, or `null`.
        #[func]
        fn get_target(&self) -> Option<Gd<Node3D>> {
            living_node(self.target?)
        }

        /// Sends the bot to a global position, firing on its way. It is then left to itself.
        #[func]
        fn go_to(&mut self, position: Vector3) {
            self.request = Some(Request::Order(Order::GoTo(to_array(position))));
        }

        /// Sends the bot to a global position, where it stays and fights.
        #[func]
        fn guard(&mut self, position: Vector3) {
            self.request = Some(Request::Order(Order::Guard(to_array(position))));
        }

        /// Has the bot keep near another player's body, for as long as it knows where that is.
        #[func]
        fn follow(&mut self, leader: Gd<Node>) {
            self.request = Some(Request::Follow(leader.instance_id()));
        }

        /// Runs a behaviour of yours until it is done or the bot dies, in place of any earlier one or any order.
        #[func]
        fn interrupt(&mut self, behaviour: Gd<FragmindBehaviour>, reason: GString) {
            self.request = Some(Request::Interrupt { behaviour, reason: reason.to_string() });
        }

        /// Ends an order, or a behaviour that has interrupted the bot.
        #[func]
        fn resume(&mut self) {
            self.request = Some(Request::Resume);
        }

        /// Makes a behaviour of yours the bot's brain. It is entered afresh after each death.
        #[func]
        fn set_brain(&mut self, behaviour: Gd<FragmindBehaviour>) {
            self.brain = Some(behaviour);
            self.is_brain_new = true;
        }
    }
}

impl FragmindBot {
    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    pub fn take_new_brain(&mut self) -> Option<Gd<FragmindBehaviour>> {
        let is_new = std::mem::take(&mut self.is_brain_new);
        if is_new { self.brain.clone() } else { None }
    }

    /// Has the script's brain given to the bot again, since it has joined another match.
    pub fn renew_brain(&mut self) {
        self.is_brain_new = true;
    }

    pub fn options(&self) -> BotOptions {
        let skill = self.skill.as_ref();
        let mut options = skill
            .map(|skill| skill.bind().describe())
            .unwrap_or_default();
        options.name = (!self.bot_name.is_empty()).then(|| self.bot_name.to_string());
        options.team = self.team.into();
        options
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// `link` and `target` are the nodes of the command's link and of the bot's enemy.
    pub fn write_command(
        &mut self,
        command: &Command,
        behaviour: &str,
        link: Option<InstanceId>,
        target: Option<InstanceId>,
    ) {
        self.desired_velocity = to_vector(command.velocity);
        self.aim = to_vector(command.aim);
        self.desired_weapon = command.weapon as u32;
        self.wants_jump = command.jump;
        self.wants_crouch = command.crouch;
        self.wants_fire = command.fire && self.is_alive();
        self.wants_reload = command.reload;
        self.wants_sights = command.sights;
        self.wants_sprint = command.sprint;
        self.wants_use = command.operate;
        self.wants_teleport = command
            .link
            .is_some_and(|link| link.kind == LinkKind::Teleporter);
        self.link_destination = command
            .link
            .map_or(Vector3::ZERO, |link| to_vector(link.destination));
        self.behaviour = behaviour.into();
        self.link = link;
        self.target = target;
    }

    /// Has the bot let go of all its keys, since there is no match to think for it.
    pub fn stop(&mut self) {
        let mut idle = Command::default();
        idle.aim = to_array(self.aim);
        idle.weapon = self.desired_weapon as usize;
        self.write_command(&idle, "", None, None);
    }
}
