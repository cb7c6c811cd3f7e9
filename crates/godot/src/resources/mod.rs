//! The resources, which describe the game and hold what has been baked.

mod movement;
mod navigation;
mod skill;
mod weapon;

pub use self::movement::FragmindMovement;
pub use self::navigation::FragmindNavigation;
pub use self::skill::FragmindSkill;
pub use self::weapon::FragmindWeapon;
