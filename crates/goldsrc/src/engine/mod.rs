//! The layer between GoldSrc's C interface and the rest of the plug-in, which is all safe Rust.
//!
//! Every `unsafe` block here rests on the same terms. The engine calls from one thread. Its tables
//! and globals last until it shuts down, and its entities and strings until the map ends, which
//! never happens during one of our calls. The pointers that it passes are null or valid.

mod binding;
mod entity;
mod events;
mod fake_client;
mod hooks;
mod layout;
mod metamod;
mod proxy;
mod server;
mod tables;

pub use self::entity::{Buttons, Entity, WORLD_ENTITY};
pub use self::events::{Event, Field, Message};
pub use self::fake_client::{FakeClientId, Input, JoinError};
pub use self::server::{Beam, Client, Server};
