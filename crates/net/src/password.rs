//! A server's password.

use std::str::FromStr;

const MAX_PASSWORD_BYTES: usize = 256;

/// A password that can be sent in an info string.
#[derive(Clone)]
pub struct Password(String);

#[derive(Debug, thiserror::Error)]
#[error("a password can have {MAX_PASSWORD_BYTES} characters, none of them \\, \" or ;")]
pub struct InvalidPassword;

impl Password {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Password {
    type Err = InvalidPassword;

    fn from_str(password: &str) -> Result<Self, InvalidPassword> {
        let is_forbidden = |c: char| c.is_control() || "\\\";".contains(c);
        if password.len() > MAX_PASSWORD_BYTES || password.contains(is_forbidden) {
            return Err(InvalidPassword);
        }
        Ok(Self(password.to_owned()))
    }
}
