//! The flags of a waypoint.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

bitflags! {
    /// What a waypoint is for, and how to get there. The low 32 bits are those of HPB's and Grave
    /// Bot's files.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Marks: u64 {
        /// This bit and the next hold a team's number, from 0 to 3.
        const TEAM_1 = 1;
        const TEAM_2 = 1 << 1;
        /// Only the team with that number uses the point.
        const TEAM_ONLY = 1 << 2;
        const CROUCH = 1 << 3;
        const LADDER = 1 << 4;
        const LIFT = 1 << 5;
        const DOOR = 1 << 6;
        const HEALTH = 1 << 7;
        const ARMOUR = 1 << 8;
        const AMMO = 1 << 9;
        const SNIPER = 1 << 10;
        /// Something here can be carried off, such as a flag.
        const FLAG = 1 << 11;
        /// Whatever has been carried off is brought here.
        const FLAG_GOAL = 1 << 12;
        const PRONE = 1 << 13;
        /// The point is no place to go to. It shows a bot at the point before it where to aim.
        const AIM = 1 << 14;
        const SENTRY = 1 << 15;
        const DISPENSER = 1 << 16;
        const WEAPON = 1 << 17;
        const JUMP = 1 << 18;
        const ITEM = 1 << 19;
        const DUCK_JUMP = 1 << 20;
        const DEFEND = 1 << 21;
        const DOUBLE_JUMP = 1 << 22;
        /// The point is kept only so that the numbers of the others stay as they are.
        const DELETED = 1 << 31;
        /// A bot swims on its way here.
        const SWIM = 1 << 32;
        /// A bot hops here, onto a button in the floor.
        const PRESS = 1 << 33;
        const CAMP = 1 << 34;
        /// A bot is as likely to stop here as to take a link.
        const MAY_END = 1 << 35;
    }
}
