//! fragmind's bots on a Half-Life server. The library loads as a Metamod plug-in, or stands in for
//! the game's library and loads the real one.
//!
//! `engine` is the only part that speaks C. It calls `supervisor`, which runs `plugin` once a frame:
//! `world` turns the server's entities and messages into a frame for the library, and `squad` turns
//! the library's decisions into the commands of fake clients.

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
