//! What a bot's class lets it do: cloak, repair buildings, or heal teammates.

use fragmind_game::{ClassId, Stealth, WeaponAction, WeaponId};
use fragmind_movement::Special;
use fragmind_world::Vec3;

use crate::context::{BotContext, FirePolicy};

impl BotContext<'_> {
    /// Returns the rules of cloak and disguise, if the bot is a spy.
    pub fn stealth(&self) -> Option<Stealth> {
        self.venue.game.class(self.status.inventory.class)?.stealth
    }

    /// Returns a disguise as a class that is drawn at random.
    pub fn random_disguise(&mut self) -> Special {
        let class = self.random.below(self.venue.game.classes.len());
        Special::Disguise(class as ClassId)
    }

    /// Returns the weapon that repairs buildings, if the bot is an engineer.
    pub fn wrench(&self) -> Option<WeaponId> {
        let game = &self.venue.game;
        game.buildings.as_ref()?;
        self.status
            .inventory
            .usable_weapons(game)
            .find(|&weapon| game.weapons[weapon].has_action(WeaponAction::Repair))
    }

    /// Returns the weapon that heals teammates, if the bot is a medic.
    pub fn medigun(&self) -> Option<WeaponId> {
        let game = &self.venue.game;
        self.status
            .inventory
            .usable_weapons(game)
            .find(|&weapon| game.weapons[weapon].healing().is_some())
    }

    /// Holds a wrench or a medigun to whatever is at `place`.
    pub fn use_tool_on(&mut self, place: Vec3, tool: WeaponId) {
        self.intent.shoot_at = Some(place);
        self.intent.weapon = Some(tool);
        self.intent.fire_policy = FirePolicy::WhenFacing;
    }
}
