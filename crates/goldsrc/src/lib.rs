//! fragmind's bots on a Half-Life server. This crate loads as a Metamod plug-in, or as a proxy that
//! loads the game's real library.
//!
//! `engine` is the only part that speaks C. It calls `supervisor`, which runs `plugin` once a frame:
//! `world` turns the server's entities and messages into a frame for the `fragmind` crate, and `squad` turns
//! the bots' decisions into the commands of fake clients.

#[allow(unsafe_code, reason = "it calls the engine and is called by it")]
mod engine;
mod frame_times;
mod game_folder;
mod level_loader;
mod plugin;
mod recording;
mod rules;
mod squad;
mod supervisor;
mod teams;
mod waypoint_drawing;
mod world;
