//! Behaviours that are written in GDScript, and the adapter through which a bot runs them.

mod mind;
mod place_query;

use fragmind::{Behaviour, Bot, Transition};
use fragmind_support::label::{self, Label};
use godot::classes::Script;
use godot::prelude::*;
use send_wrapper::SendWrapper;

use self::mind::FragmindMind;
use crate::running_match::Roster;

/// Something that a bot does, written in a script that extends this class.
///
/// Run it with the `interrupt` or `set_brain` of a `FragmindBot`. It says where to go and whom to fight.
/// Finding the way, dodging and aiming are done for it, at the bot's skill.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct FragmindBehaviour {
    /// Signals and the debug drawing show this name. Without one, that is the name of the script's file.
    #[var]
    name: GString,
    /// This many seconds pass between updates.
    #[var]
    #[init(val = 0.1)]
    think_delay: f32,
    base: Base<RefCounted>,
}

#[godot_api]
impl FragmindBehaviour {
    /// Runs when the behaviour begins. The bot then stands still and aims at nobody.
    #[func(virtual, gd_self)]
    fn enter(_this: Gd<Self>, _mind: Gd<FragmindMind>) {}

    /// Decides what the bot does. What it asks of `mind` holds until it asks for something else.
    #[func(virtual, gd_self)]
    fn update(_this: Gd<Self>, mind: Gd<FragmindMind>) {
        godot_error!("A FragmindBehaviour needs a script with an _update method.");
        mind.clone().bind_mut().done("has no _update".into());
    }

    /// Runs when the behaviour ends, unless that is because the bot has left the match.
    #[func(virtual, gd_self)]
    fn exit(_this: Gd<Self>, _mind: Gd<FragmindMind>) {}
}

/// The library asks for behaviours that could be sent to other threads, but the add-on's matches use none.
pub struct ScriptBehaviour {
    name: Label,
    script: SendWrapper<Gd<FragmindBehaviour>>,
    roster: SendWrapper<Roster>,
}

impl ScriptBehaviour {
    pub fn new(script: Gd<FragmindBehaviour>, roster: &Roster) -> Self {
        let file_name = |file: Gd<Script>| file.get_path().get_file().get_basename();
        let mut name = script.bind().name.clone();
        if name.is_empty() {
            name = script.get_script().map(file_name).unwrap_or_default();
        }
        Self {
            name: label::intern(&name.to_string()),
            script: SendWrapper::new(script),
            roster: SendWrapper::new(roster.clone()),
        }
    }

    fn call(
        &self,
        bot: &mut Bot<'_, '_>,
        method: fn(Gd<FragmindBehaviour>, Gd<FragmindMind>),
    ) -> Transition {
        FragmindMind::lend(bot, &self.roster, |mind| {
            method(Gd::clone(&self.script), mind)
        })
    }
}

impl Behaviour for ScriptBehaviour {
    fn name(&self) -> &'static str {
        self.name
    }

    fn think_delay(&self) -> f32 {
        self.script.bind().think_delay
    }

    fn enter(&mut self, bot: &mut Bot<'_, '_>) {
        self.call(bot, FragmindBehaviour::enter);
    }

    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition {
        self.call(bot, FragmindBehaviour::update)
    }

    fn exit(&mut self, bot: &mut Bot<'_, '_>) {
        self.call(bot, FragmindBehaviour::exit);
    }
}
