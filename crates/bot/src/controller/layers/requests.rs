//! What has been asked of a bot since its last update, and which request goes first.

use super::source::{LayerChange, Source};
use crate::behaviours::host_behaviour::{CustomBehaviour, HostBehaviour};
use crate::behaviours::map_script::{self, Cue};
use crate::behaviours::order::{ObeyOrder, Order};
use crate::behaviours::stack::Transition;
use crate::behaviours::voice_orders::VoiceOrder;
use crate::context::BotContext;
use fragmind_support::label::{self, Label};
use serde::{Deserialize, Serialize};

const RESTART_REASON: &str = "starts afresh";
const HOST_BRAIN_REASON: &str = "the host has given it a brain";

/// Either kind of request first ends every layer above the brain.
#[derive(Serialize, Deserialize)]
pub(super) enum HostRequest {
    Interrupt {
        behaviour: Box<dyn CustomBehaviour>,
        #[serde(with = "label")]
        reason: Label,
    },
    Resume {
        #[serde(with = "label")]
        reason: Label,
    },
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct PendingRequests {
    /// The reason for which the brain must start afresh.
    #[serde(with = "label::optional")]
    pub restart: Option<Label>,
    pub has_respawned: bool,
    pub host_brain: Option<Box<dyn CustomBehaviour>>,
    pub host_request: Option<HostRequest>,
    pub order: Option<Order>,
    pub voice_order: Option<VoiceOrder>,
    cue: Option<Cue>,
    /// A spy's cues suspend nothing, and are carried out one in each tick.
    spy_cues: Vec<Cue>,
}

impl PendingRequests {
    /// Of two cues that wait for the same update, the later counts unless its priority is lower.
    pub fn add_cue(&mut self, cue: Cue) {
        if cue.priority().is_none() {
            self.spy_cues.push(cue);
        } else if cue.priority() >= self.cue.and_then(Cue::priority) {
            self.cue = Some(cue);
        }
    }

    /// Serves the most pressing request. Returns `None` if the top layer may carry on.
    pub fn arbitrate(
        &mut self,
        top: Source,
        top_name: &str,
        bot: &mut BotContext<'_>,
    ) -> Option<LayerChange> {
        self.make_way_for_restart(top)
            .or_else(|| self.make_way_for_host(top))
            .or_else(|| self.end_host_behaviour_on_respawn(top))
            .or_else(|| self.start_host_brain(top))
            .or_else(|| self.start_host_behaviour(top))
            .or_else(|| self.follow_map_script(top, top_name, bot))
            .or_else(|| self.start_order(top))
            .or_else(|| self.start_voice_order(top, bot))
    }

    fn make_way_for_restart(&self, top: Source) -> Option<LayerChange> {
        let must_end = self.restart.is_some() && top.ends_on_restart();
        must_end.then(|| LayerChange::end(top, RESTART_REASON))
    }

    /// Ends the layers above the brain, one at a time, so that a brain is on top when the host's
    /// requests are served.
    fn make_way_for_host(&self, top: Source) -> Option<LayerChange> {
        if top.is_brain() {
            return None;
        }
        let reason = match self.host_request {
            Some(HostRequest::Interrupt { reason, .. } | HostRequest::Resume { reason }) => reason,
            None if self.host_brain.is_some() => HOST_BRAIN_REASON,
            None => return None,
        };
        Some(LayerChange::end(top, reason))
    }

    fn end_host_behaviour_on_respawn(&self, top: Source) -> Option<LayerChange> {
        let must_end = self.has_respawned && top == Source::Host;
        must_end.then(|| LayerChange::end(top, RESTART_REASON))
    }

    fn start_host_brain(&mut self, top: Source) -> Option<LayerChange> {
        let behaviour = self.host_brain.take()?;
        Some(LayerChange::start(
            top,
            Source::HostBrain,
            HostBehaviour(behaviour),
            HOST_BRAIN_REASON,
        ))
    }

    fn start_host_behaviour(&mut self, top: Source) -> Option<LayerChange> {
        match self.host_request.take()? {
            HostRequest::Interrupt { behaviour, reason } => Some(LayerChange::start(
                top,
                Source::Host,
                HostBehaviour(behaviour),
                reason,
            )),
            HostRequest::Resume { .. } => None,
        }
    }

    fn follow_map_script(
        &mut self,
        top: Source,
        top_name: &str,
        bot: &mut BotContext<'_>,
    ) -> Option<LayerChange> {
        const REASON: &str = "the map's script says so";

        if bot.decision.special.is_none() && !self.spy_cues.is_empty() {
            let cue = self.spy_cues.remove(0);
            bot.decision.special = cue.spy_action(bot);
        }
        let cue = self.cue.take()?;
        let act = map_script::act_for(cue, bot)?;
        let is_repeat = top == Source::MapScript && top_name == act.name();
        let transition = if is_repeat {
            Transition::ChangeTo(act, REASON)
        } else {
            Transition::SuspendFor(act, REASON)
        };
        Some(LayerChange {
            transition,
            source: Source::MapScript,
        })
    }

    fn start_order(&mut self, top: Source) -> Option<LayerChange> {
        let order = self.order.take()?;
        let reason = if top == Source::Order {
            "new order"
        } else {
            "ordered"
        };
        Some(LayerChange::start(
            top,
            Source::Order,
            ObeyOrder(order),
            reason,
        ))
    }

    fn start_voice_order(&mut self, top: Source, bot: &mut BotContext<'_>) -> Option<LayerChange> {
        let order = self.voice_order.take()?;
        let obeys = order.objection(bot).is_none() && top != Source::Order;
        bot.decision.obeys = Some(obeys);
        obeys.then(|| {
            LayerChange::start(top, Source::VoiceOrder, order, "a teammate has called out")
        })
    }
}
