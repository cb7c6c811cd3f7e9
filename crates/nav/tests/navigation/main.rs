//! Each level here can be crossed in one way only, and a path follower has to cross it at any tick
//! rate.

mod cache;
mod crowds;
mod harness;
mod ladders;
mod launchers;
mod levels;
mod movers;
mod on_foot;
mod openings;
mod tricks;
