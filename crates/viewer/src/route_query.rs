//! Answers the page's route tool, which asks for the route between two positions.

use fragmind::native::Vec3;
use fragmind_bot::Venue;
use fragmind_nav::RouteStatus;
use serde_json::json;

use crate::action::is_within_world;
use crate::broadcast::{Audience, Broadcast, MessageType, TabId};

pub(crate) fn send_route(broadcast: &Broadcast, tab: TabId, venue: &Venue, from: Vec3, to: Vec3) {
    let mut points = Vec::new();
    let is_valid = is_within_world(from) && is_within_world(to);
    let reach = if is_valid {
        venue
            .nav
            .find_route(&*venue.level.collision, from, to, &mut points)
    } else {
        RouteStatus::NoRoute
    };
    let reach_name = match reach {
        RouteStatus::Complete => "whole",
        RouteStatus::Partial => "partial",
        RouteStatus::NoRoute => "none",
    };
    broadcast.send(
        MessageType::Route,
        Audience::Only(tab),
        json!({ "points": points, "reach": reach_name }),
    );
}
