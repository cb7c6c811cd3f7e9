//! What the hooks overhear. It is queued until the next frame, because the game also calls the
//! hooks while the plug-in is moving a bot.

use std::cell::RefCell;

use fragmind::native::Vec3;

/// Nothing takes the events while the server is paused, so there is a limit.
const MAX_EVENTS: usize = 16_384;

/// Something that the game or a client has done. Entities are named by their indices.
#[derive(Debug)]
pub enum Event {
    Message(Message),
    /// The match is over, and the scores are shown.
    Intermission,
    Sound {
        entity: usize,
        origin: Vec3,
        sample: String,
        /// The sound has faded out at this distance.
        range: f32,
    },
    /// Clients have been told to play an effect of this entity's, which for a player is a shot.
    Effect {
        entity: usize,
    },
    TeamChat {
        player: usize,
        text: String,
    },
}

/// One of the game's own messages to its clients.
#[derive(Debug)]
pub struct Message {
    pub name: String,
    /// This is `None` if the message goes to several clients.
    pub recipient: Option<usize>,
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub enum Field {
    Integer(i32),
    Coordinate(f32),
    Text(String),
}

thread_local! {
    static QUEUE: RefCell<Vec<Event>> = const { RefCell::new(Vec::new()) };
    static UNFINISHED_MESSAGE: RefCell<Option<Message>> = const { RefCell::new(None) };
}

pub fn push(event: Event) {
    QUEUE.with_borrow_mut(|queue| {
        if queue.len() < MAX_EVENTS {
            queue.push(event);
        }
    });
}

pub fn take_all() -> Vec<Event> {
    QUEUE.take()
}

/// Starts to collect a message. Without a name it is one of the engine's, and is passed over.
pub fn begin_message(name: Option<String>, recipient: Option<usize>) {
    UNFINISHED_MESSAGE.set(name.map(|name| Message {
        name,
        recipient,
        fields: Vec::new(),
    }));
}

pub fn add_field(field: Field) {
    UNFINISHED_MESSAGE.with_borrow_mut(|message| {
        if let Some(message) = message {
            message.fields.push(field);
        }
    });
}

pub fn end_message() {
    if let Some(message) = UNFINISHED_MESSAGE.take() {
        push(Event::Message(message));
    }
}
