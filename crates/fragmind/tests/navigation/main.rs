//! Navigation as a game sees it, in metres and with round bodies.

mod answers;
mod baking;
mod harness;
mod links;
mod openings;
mod rebuilding;
