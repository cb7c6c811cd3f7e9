/// Why a connection is over. Texts are the server's own, made safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Ending {
    #[error("no answer; check the address and port, and that the server is running")]
    Silent,
    #[error("the server has stopped answering")]
    TimedOut,
    #[error("the server wants a password, or another one; give it with --password")]
    WrongPassword,
    #[error("the server is full")]
    Full,
    #[error("the server refused the connection: {0}")]
    Refused(String),
    #[error("kicked from the server")]
    Kicked,
    #[error("the server is pure and rejects the game's files here; install the .pk3 files that it uses")]
    Unpure,
    #[error("the server closed the connection: {0}")]
    Dropped(String),
    #[error("the map here is not the server's")]
    OtherMap,
    #[error("the server is locked until its match is over")]
    Locked,
    #[error("left the server")]
    Left,
}

impl Ending {
    pub fn of_refusal(reason: String) -> Self {
        match reason.to_lowercase() {
            said if said.contains("password") => Self::WrongPassword,
            said if said.contains("is full") => Self::Full,
            _ => Self::Refused(reason),
        }
    }

    pub fn of_drop(reason: String) -> Self {
        match reason.to_lowercase() {
            said if said.contains("kicked") => Self::Kicked,
            said if said.contains("unpure") => Self::Unpure,
            said if said.contains("server locked") => Self::Locked,
            _ => Self::Dropped(reason),
        }
    }
}
