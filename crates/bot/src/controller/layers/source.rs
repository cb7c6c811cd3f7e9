//! Who has asked for a layer, which decides what may interrupt or end it.

use serde::{Deserialize, Serialize};

use crate::behaviours::stack::{Behaviour, Transition};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Source {
    Brain,
    Objective,
    VoiceOrder,
    MapScript,
    Order,
    Host,
    /// A host's behaviour stands in for the brain. It starts afresh after a death, where another of
    /// the host's would end.
    HostBrain,
}

impl Source {
    pub fn is_brain(self) -> bool {
        matches!(self, Self::Brain | Self::HostBrain)
    }

    /// Tells whether the layer ends when the brain has to start afresh.
    pub fn ends_on_restart(self) -> bool {
        matches!(self, Self::Objective | Self::VoiceOrder | Self::MapScript)
    }

    /// Returns the source of a behaviour that a layer of this source suspends itself for.
    fn of_nested_layer(self) -> Self {
        match self {
            Self::Brain => Self::Objective,
            Self::HostBrain => Self::Host,
            Self::Objective | Self::VoiceOrder | Self::MapScript | Self::Order | Self::Host => self,
        }
    }
}

/// A transition of the top layer.
pub(super) struct LayerChange {
    pub transition: Transition<()>,
    /// The source of the layer that the transition starts or ends.
    pub source: Source,
}

impl LayerChange {
    /// Wraps a transition that the top layer has asked for itself.
    pub fn made_by(top: Source, transition: Transition<()>) -> Self {
        let is_nesting = matches!(transition, Transition::SuspendFor(..));
        let source = if is_nesting {
            top.of_nested_layer()
        } else {
            top
        };
        Self { transition, source }
    }

    pub fn end(top: Source, reason: &'static str) -> Self {
        Self {
            transition: Transition::Done(reason),
            source: top,
        }
    }

    /// Starts a layer in place of the top one if that has the same source, and else above it.
    pub fn start(
        top: Source,
        source: Source,
        behaviour: impl Behaviour<()> + 'static,
        reason: &'static str,
    ) -> Self {
        let transition = if source == top {
            Transition::change_to(behaviour, reason)
        } else {
            Transition::suspend_for(behaviour, reason)
        };
        Self { transition, source }
    }
}
