//! The trait that the built-in thinkers and a host's own implement.

use std::fmt;

use super::soldier::Soldier;

/// The thinker to change to and the reason, or `None` to carry on.
pub type Handover = Option<(&'static dyn Thinker, &'static str)>;

/// One way for a soldier to behave. It holds no state, and so serves any number of soldiers at
/// once.
pub trait Thinker: Send + Sync {
    /// Returns the name that the event log and the viewer show. Thinkers of the same name are
    /// equal.
    fn name(&self) -> &'static str;

    /// Returns the seconds between thoughts, each of which starts with a scan.
    fn delay(&self) -> f32;

    /// Returns the voice context that a soldier reports on changing to this thinker.
    fn context(&self) -> &'static str;

    /// Returns the reason, if there is one, for which this thinker should take a soldier over from
    /// whichever is running. Only thinkers that a host has added are asked.
    fn claim(&self, _soldier: &Soldier<'_, '_>) -> Option<&'static str> {
        None
    }

    /// Decides whether another thinker should take over. If none should, [`Self::think`] follows.
    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover;

    /// Tells the soldier what to do. That holds until the soldier is told something else.
    fn think(&self, soldier: &mut Soldier<'_, '_>);

    /// Runs when this thinker takes over.
    fn enter(&self, _soldier: &mut Soldier<'_, '_>) {}

    /// Runs when this thinker hands over.
    fn exit(&self, _soldier: &mut Soldier<'_, '_>) {}
}

impl fmt::Debug for dyn Thinker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl PartialEq for dyn Thinker {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}
