//! A server's address as the operator gives it.

use std::fmt;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use anyhow::{Context, Result};
use fragmind_support::text::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    host: String,
    port: Option<u16>,
}

#[derive(Debug, thiserror::Error)]
#[error("{} is not a server's address; give HOST or HOST:PORT", printable(.0))]
pub struct InvalidAddress(String);

impl ServerAddress {
    pub fn with_default_port(&self, port: u16) -> Self {
        Self {
            host: self.host.clone(),
            port: self.port.or(Some(port)),
        }
    }

    /// Returns whether `other` names this server. It may leave the port out.
    pub fn is_named_by(&self, other: &Self) -> bool {
        self.host == other.host && other.port.is_none_or(|port| self.port == Some(port))
    }

    /// Looks the host up. IPv4 comes first, since that is all that most servers listen on.
    pub fn resolve(&self) -> Result<SocketAddr> {
        let problem = "that is not a server's address, since no host of that name is found";
        let found = (self.host.as_str(), self.port.unwrap_or_default()).to_socket_addrs();
        found
            .context(problem)?
            .min_by_key(SocketAddr::is_ipv6)
            .context(problem)
    }
}

impl FromStr for ServerAddress {
    type Err = InvalidAddress;

    fn from_str(text: &str) -> Result<Self, InvalidAddress> {
        let invalid = || InvalidAddress(text.to_owned());
        let is_bare_ip = without_brackets(text).parse::<IpAddr>().is_ok();
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !is_bare_ip => (host, Some(port.parse().map_err(|_| invalid())?)),
            Some(_) | None => (text, None),
        };
        let host = without_brackets(host);
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-._:%".contains(c);
        if host.is_empty() || !host.chars().all(is_allowed) || port == Some(0) {
            return Err(invalid());
        }
        Ok(Self {
            host: host.to_ascii_lowercase(),
            port,
        })
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_ipv6 = self.host.contains(':');
        match self.port {
            Some(port) if is_ipv6 => write!(f, "[{}]:{port}", self.host),
            Some(port) => write!(f, "{}:{port}", self.host),
            None => f.write_str(&self.host),
        }
    }
}

fn without_brackets(host: &str) -> &str {
    host.strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .unwrap_or(host)
}
