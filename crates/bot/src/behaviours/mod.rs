//! The behaviour stack, and the behaviours that any brain can use.

pub(crate) mod class_equipment;
pub(crate) mod engineer;
pub(crate) mod host_behaviour;
pub(crate) mod item_value;
pub(crate) mod map_script;
pub(crate) mod order;
mod retreat_goal;
pub(crate) mod rocket_jump;
mod saved_host_behaviour;
pub(crate) mod stack;
pub(crate) mod tactical;
#[cfg(test)]
mod tests;
pub(crate) mod voice_orders;
pub(crate) mod wander;

crate::saving::shared_behaviours!(
    engineer::BuildSentry,
    engineer::UseTeleporter,
    host_behaviour::HostBehaviour,
    order::ObeyOrder,
    rocket_jump::RocketJump,
    voice_orders::VoiceOrder,
    crate::objectives::PlayObjective,
);
