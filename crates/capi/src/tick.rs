//! One tick: reports go in, and commands come out.

use fragmind::{Command, ItemId, PlayerState};

use crate::FmStatus;
use crate::bots::{FmPlayer, id, optional};
use crate::boundary::{FmVec3, out};
use crate::links::{self, FmLinkId};
use crate::objects::{FmBots, on_bots};
use crate::tables::FmItemId;
use crate::tagged::{self, Output, Tagged, impl_tagged};

/// The game describes a player at one moment with this struct.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmPlayerState {
    pub size: u32,
    pub position: FmVec3,
    pub velocity: FmVec3,
    /// The player looks in this direction. Left at zero, a bot looks where its last command did.
    pub aim: FmVec3,
    /// At 0 or less the player is dead.
    pub health: i32,
    pub armour: i32,
    /// The weapon can fire after this many seconds. It may be left at 0.
    pub cooldown: f32,
    /// The player holds this weapon, if `tells_weapon` is set. Otherwise a bot has whichever it
    /// last asked for.
    pub weapon: u32,
    pub tells_weapon: bool,
    pub on_ground: bool,
    pub crouched: bool,
    /// The weapon in hand has this many rounds in its magazine, if `tells_magazine` is set. Set
    /// `tells_weapon` with it. Otherwise bots never reload.
    pub magazine: i32,
    /// The player is this hard to make out: from 0, which is plain to see, to 1, which is not at all.
    pub camouflage: f32,
    pub tells_magazine: bool,
    pub reloading: bool,
}

impl_tagged!(
    FmPlayerState: position, velocity, aim, health, armour, cooldown, weapon, tells_weapon, on_ground, crouched,
    magazine, camouflage, tells_magazine, reloading
);

/// A command says what a bot does until the next tick. Move the bot by either `velocity` or the two
/// keys.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmCommand {
    pub size: u32,
    /// The bot looks and shoots in this direction, which has a length of 1.
    pub aim: FmVec3,
    /// The bot wants this velocity. It is level except in water, on ladders and on links: jumping
    /// and gravity are left to you.
    pub velocity: FmVec3,
    /// These are the keys along the aim and across it, from -1 to 1.
    pub forward: f32,
    pub right: f32,
    /// The bot wants to hold this weapon.
    pub weapon: u32,
    pub jump: bool,
    pub crouch: bool,
    /// A dead bot fires when it wants to respawn.
    pub fire: bool,
    pub secondary_fire: bool,
    pub reload: bool,
    /// The bot is at a shut door, a button or a bomb, and holds the use key.
    pub operate: bool,
    /// The bot is on this link of yours, and waits for you to move it along. Otherwise this is 0.
    pub link: FmLinkId,
    /// These are that link's kind, and the end of it that the bot is going to.
    pub link_kind: u32,
    pub link_destination: FmVec3,
    /// The bot is on a ladder. Apply all of `velocity`, and no gravity.
    pub climbing: bool,
    /// The bot looks down its sights.
    pub sights: bool,
    /// The bot sprints. `velocity` is that much faster already.
    pub sprint: bool,
}

impl_tagged!(
    FmCommand: aim, velocity, forward, right, weapon, jump, crouch, fire, secondary_fire, reload, operate, link,
    link_kind, link_destination, climbing, sights, sprint
);

impl From<FmPlayerState> for PlayerState {
    fn from(given: FmPlayerState) -> Self {
        let mut state = Self::new(given.position.into(), given.health);
        state.velocity = given.velocity.into();
        state.aim = given.aim.into();
        state.armour = given.armour;
        state.cooldown = given.cooldown;
        state.weapon = given.tells_weapon.then_some(given.weapon as usize);
        state.on_ground = given.on_ground;
        state.crouched = given.crouched;
        state.magazine = given.tells_magazine.then_some(given.magazine);
        state.camouflage = given.camouflage;
        state.reloading = given.reloading;
        state
    }
}

impl From<Command> for FmCommand {
    fn from(command: Command) -> Self {
        Self {
            size: Self::SIZE,
            aim: command.aim.into(),
            velocity: command.velocity.into(),
            forward: command.forward,
            right: command.right,
            weapon: command.weapon as u32,
            jump: command.jump,
            crouch: command.crouch,
            fire: command.fire,
            secondary_fire: command.secondary_fire,
            reload: command.reload,
            operate: command.operate,
            link: command.link.map_or(0, |link| link.id.to_bits()),
            link_kind: command.link.map_or(0, |link| links::kind_number(link.kind)),
            link_destination: command
                .link
                .map_or(FmVec3::default(), |link| link.destination.into()),
            climbing: command.climbing,
            sights: command.sights,
            sprint: command.sprint,
        }
    }
}

/// Reports the current state of a player. Call it for each bot and person before each `fm_think`.
/// The bots work out deaths, respawns and footsteps from it.
///
/// Fails with FM_ERROR_STALE if the player has been removed, and FM_ERROR_INVALID if a value is
/// not a number or out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_update(
    bots: FmBots,
    player: FmPlayer,
    state: *const FmPlayerState,
) -> FmStatus {
    on_bots(bots, |bots| {
        let given = unsafe { tagged::read(state) }?;
        bots.update(id(player), &given.into())?;
        Ok(())
    })
}

/// Reports a shot. Bots hear it, and it uses one of the shooter's rounds.
///
/// Fails with FM_ERROR_INVALID if the game has no such weapon.
#[unsafe(no_mangle)]
pub extern "C" fn fm_report_shot(bots: FmBots, shooter: FmPlayer, weapon: u32) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.report_shot(id(shooter), weapon as usize)?)
    })
}

/// Reports that a player has been hurt. Their health still comes from `fm_update`. `attacker` may
/// be 0.
///
/// Fails with FM_ERROR_STALE if either player has been removed, and with FM_ERROR_INVALID unless
/// `damage` is from 0 to a million.
#[unsafe(no_mangle)]
pub extern "C" fn fm_report_damage(
    bots: FmBots,
    victim: FmPlayer,
    attacker: FmPlayer,
    damage: i32,
) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.report_damage(id(victim), optional(attacker), damage)?)
    })
}

/// Reports that a player has taken an item. Bots hear it, and the player gets its weapon or rounds.
/// The item is away until you call `fm_set_item` for it.
///
/// Fails with FM_ERROR_STALE if the player or the item has been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_report_pickup(bots: FmBots, player: FmPlayer, item: FmItemId) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.report_pickup(id(player), ItemId::from_bits(item))?)
    })
}

/// Reports a projectile. Call it in each tick of the flight, with the same `number`. `owner` may be
/// 0.
///
/// Fails with FM_ERROR_INVALID if the game has no such weapon, or a vector is not a number.
#[unsafe(no_mangle)]
pub extern "C" fn fm_report_projectile(
    bots: FmBots,
    number: u32,
    owner: FmPlayer,
    weapon: u32,
    position: FmVec3,
    velocity: FmVec3,
) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.report_projectile(
            number,
            optional(owner),
            weapon as usize,
            position.into(),
            velocity.into(),
        )?)
    })
}

/// Reports any other sound that a player has made, which bots nearby hear.
///
/// Fails with FM_ERROR_STALE if the player has been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_report_noise(bots: FmBots, player: FmPlayer) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.report_noise(id(player))?))
}

/// Reports a sound of your game's own, which a person would hear from `range` away. Bots take it for a
/// sign of an enemy, unless its `source` is on their team. `source` may be 0.
///
/// Fails with FM_ERROR_INVALID if the position is not a number, or the range is negative.
#[unsafe(no_mangle)]
pub extern "C" fn fm_report_sound(
    bots: FmBots,
    position: FmVec3,
    range: f32,
    source: FmPlayer,
) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.report_sound(position.into(), range, optional(source))?)
    })
}

/// Reports red's and blue's scores. Among teams of one size, the console gives a new bot to the one
/// that is behind.
#[unsafe(no_mangle)]
pub extern "C" fn fm_report_scores(bots: FmBots, red: i32, blue: i32) -> FmStatus {
    on_bots(bots, |bots| {
        bots.report_scores(red, blue);
        Ok(())
    })
}

/// Reports any one team's score.
///
/// Fails with FM_ERROR_INVALID if `team` is FM_NO_TEAM or out of range.
#[unsafe(no_mangle)]
pub extern "C" fn fm_report_score(bots: FmBots, team: u32, score: i32) -> FmStatus {
    on_bots(bots, |bots| {
        let team = crate::bots::team(team)?
            .ok_or_else(|| fragmind::Error::Invalid("a score needs a team".to_owned()))?;
        bots.report_score(team, score);
        Ok(())
    })
}

/// Sets the rounds that a living player has for a weapon. A negative number takes the weapon away.
#[unsafe(no_mangle)]
pub extern "C" fn fm_set_rounds(
    bots: FmBots,
    player: FmPlayer,
    weapon: u32,
    rounds: i32,
) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.set_rounds(id(player), weapon as usize, (rounds >= 0).then_some(rounds))?)
    })
}

/// Lets every bot decide what to do for the next `seconds`. Read the result with `fm_command`.
///
/// Fails with FM_ERROR_INVALID unless `seconds` is from 0.0001 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn fm_think(bots: FmBots, seconds: f32) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.think(seconds)?))
}

/// Gives what a bot has decided in the last `fm_think`.
///
/// Fails with FM_ERROR_STALE if the bot has been removed, and FM_ERROR_INVALID if it is a person.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_command(
    bots: FmBots,
    bot: FmPlayer,
    command: *mut FmCommand,
) -> FmStatus {
    on_bots(bots, |bots| {
        let decided = bots.command(id(bot))?;
        let output = unsafe { Output::new(command) }?;
        output.write(decided.into());
        Ok(())
    })
}

/// Moves `state` by the bot's command through the last time step, for a game that has no character
/// controller.
///
/// Fails with FM_ERROR_STALE if the bot has been removed, and FM_ERROR_INVALID if it is a person.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_move_bot(
    bots: FmBots,
    bot: FmPlayer,
    state: *mut FmPlayerState,
) -> FmStatus {
    on_bots(bots, |bots| {
        let given = unsafe { tagged::read(state) }?;
        let output = unsafe { Output::new(state) }?;
        let mut moved = PlayerState::from(given);
        bots.move_bot(id(bot), &mut moved)?;
        output.write(FmPlayerState {
            position: moved.position.into(),
            velocity: moved.velocity.into(),
            on_ground: moved.on_ground,
            crouched: moved.crouched,
            ..given
        });
        Ok(())
    })
}

/// Tells whether the line between two places is free of the level's geometry and of closed
/// barriers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_is_clear(
    bots: FmBots,
    from: FmVec3,
    to: FmVec3,
    is_clear: *mut bool,
) -> FmStatus {
    on_bots(bots, |bots| {
        let is_clear = unsafe { out(is_clear) }?;
        is_clear.write(bots.is_clear(from.into(), to.into())?);
        Ok(())
    })
}
