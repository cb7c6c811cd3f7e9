//! What `botinfo` and `botrole` print.

use fragmind_bot::{Mission, Role, Status};
use fragmind_game::Game;
use fragmind_support::text::printable;
use fragmind_team::{Bots, Member, without_rank};
use fragmind_world::PlayerId;

use super::error::RunError;

/// A bot in play.
pub(super) struct NamedBot<'a> {
    pub player: PlayerId,
    pub name: &'a str,
    pub member: &'a Member,
}

pub(super) fn bots_in_play(bots: &Bots) -> impl Iterator<Item = NamedBot<'_>> {
    let roster = bots.roster();
    roster.iter().map(|(player, member)| NamedBot {
        player,
        name: roster.name(player),
        member,
    })
}

/// Finds a bot by its name, in any case and with or without its rank.
pub(super) fn find_bot<'a>(bots: &'a Bots, name: &str) -> Result<NamedBot<'a>, RunError> {
    bots_in_play(bots)
        .find(|bot| {
            bot.name.eq_ignore_ascii_case(name) || without_rank(bot.name).eq_ignore_ascii_case(name)
        })
        .ok_or_else(|| RunError::UnknownBot {
            name: name.to_owned(),
        })
}

pub(super) fn describe_bot(bots: &Bots, bot: &NamedBot<'_>) -> String {
    let venue = bots.venue();
    let Member {
        recruit,
        controller,
        status,
        ..
    } = bot.member;
    let name = printable(bot.name);
    let brain = recruit.spec.brain;
    let skill = recruit.spec.skill;
    let mut text = format!(
        "{name}: {brain}, {skill} (botskill {}){}",
        skill.botskill(),
        recruit.looks
    );
    if let Some(status) = status {
        text += &describe_status(status, &venue.game);
    }
    text += &format!("\n  {}", controller.behaviour_name());
    if let Some(goal) = controller.goal() {
        text += &format!(", heading for {}", printable(&venue.describe_goal(goal)));
    }
    text
}

fn describe_status(status: &Status, game: &Game) -> String {
    let inventory = &status.inventory;
    let mut weapons = Vec::new();
    for (id, weapon) in game.weapons.iter().enumerate() {
        let is_primary = game.primary_weapon(id) == id;
        if is_primary && inventory.has_weapon(id) {
            weapons.push(match weapon.ammo {
                Some(ammo) => format!("{} {}", weapon.name, inventory.ammo[ammo]),
                None => weapon.name.clone(),
            });
        }
    }
    format!(
        "\n  at {:.0}, health {}, armour {}\n  holding {}, of {}",
        status.body.origin,
        inventory.health,
        inventory.armour,
        printable(&game.weapons[status.weapon].name),
        printable(&weapons.join(", ")),
    )
}

pub(super) fn describe_role(bot: &NamedBot<'_>) -> String {
    let controller = &bot.member.controller;
    let role = match (bot.member.team, controller.role) {
        (None, _) => "has no team",
        (Some(_), Role::Attack) => "attacks",
        (Some(_), Role::Defend) => "defends",
    };
    let mission = match controller.mission {
        None => String::new(),
        Some(Mission::Raid(objective)) => format!(", after target {objective}"),
        Some(Mission::Guard(objective)) => format!(", guarding target {objective}"),
        Some(Mission::Escort(_)) => ", escorting a carrier".to_owned(),
        Some(Mission::Hold(position)) => format!(", holding {position:.0}"),
    };
    format!(
        "{:<12} {role}{mission}: {}",
        printable(bot.name),
        controller.behaviour_name()
    )
}
