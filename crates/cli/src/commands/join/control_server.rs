//! The socket on which a running `join` takes the commands of `fragmind control`.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use fragmind_control::Script;
use fragmind_support::text::printable;
use nix::sys::stat::{Mode, umask};

use super::address::ServerAddress;
use super::service::Service;
use crate::control_protocol::{QUIT_COMMAND, RELOAD_COMMAND, Request, Response, STATUS_COMMAND};

const MAX_REQUEST_BYTES: u64 = 64 * 1024;
const CLIENT_TIMEOUT: Duration = Duration::from_secs(5);
const ACCEPT_RETRY_INTERVAL: Duration = Duration::from_millis(100);

/// A listening socket, whose file is removed when this is dropped.
pub struct ControlSocket {
    listener: UnixListener,
    path: PathBuf,
    /// Each request holds this for reading, so that the process does not end before its answer.
    answering: Arc<RwLock<()>>,
}

impl ControlSocket {
    pub fn bind(path: &Path) -> Result<Self> {
        let bind = || {
            remove_stale_socket(path)?;
            // The socket must never be open to others, not even until its mode could be changed.
            let usual_mask = umask(Mode::S_IXUSR | Mode::S_IRWXG | Mode::S_IRWXO);
            let listener = UnixListener::bind(path);
            umask(usual_mask);
            anyhow::Ok(listener?)
        };
        let listener = bind().with_context(|| {
            format!(
                "cannot make the control socket {}",
                printable(&path.to_string_lossy())
            )
        })?;
        Ok(Self {
            listener,
            path: path.to_owned(),
            answering: Arc::default(),
        })
    }

    /// Starts to answer requests, each on a thread of its own.
    pub fn serve(&self, service: Arc<Service>) -> Result<()> {
        let listener = self.listener.try_clone()?;
        let answering = Arc::clone(&self.answering);
        std::thread::spawn(move || {
            for stream in listener.incoming() {
                let Ok(stream) = stream else {
                    std::thread::sleep(ACCEPT_RETRY_INTERVAL);
                    continue;
                };
                let service = Arc::clone(&service);
                let answering = Arc::clone(&answering);
                std::thread::spawn(move || {
                    if let Err(error) = serve_client(&stream, &service, &answering) {
                        tracing::debug!("a control connection has failed: {error}");
                    }
                });
            }
        });
        Ok(())
    }
}

impl Drop for ControlSocket {
    fn drop(&mut self) {
        // A file that stays behind is replaced by the next run.
        let _ = std::fs::remove_file(&self.path);
        drop(self.answering.write());
    }
}

/// Removes a socket that a killed process has left. Anything else at `path` is kept.
fn remove_stale_socket(path: &Path) -> Result<()> {
    let Ok(metadata) = path.symlink_metadata() else {
        return Ok(());
    };
    ensure!(
        metadata.file_type().is_socket(),
        "something else is there already"
    );
    match UnixStream::connect(path) {
        Ok(_) => bail!("another process is listening on it"),
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
            Ok(std::fs::remove_file(path)?)
        }
        Err(error) => Err(error.into()),
    }
}

fn serve_client(
    mut stream: &UnixStream,
    service: &Service,
    answering: &RwLock<()>,
) -> io::Result<()> {
    stream.set_read_timeout(Some(CLIENT_TIMEOUT))?;
    stream.set_write_timeout(Some(CLIENT_TIMEOUT))?;
    let mut line = Vec::new();
    BufReader::new(stream.take(MAX_REQUEST_BYTES)).read_until(b'\n', &mut line)?;

    let _answering = answering.read().unwrap_or_else(PoisonError::into_inner);
    let response = respond(&line, service).unwrap_or_else(|error| Response {
        problems: vec![format!("{error:#}")],
        ..Response::default()
    });
    writeln!(stream, "{}", serde_json::to_string(&response)?)
}

fn respond(line: &[u8], service: &Service) -> Result<Response> {
    let request: Request =
        serde_json::from_slice(line).context("the request is too long or malformed")?;
    let address: Option<ServerAddress> = request.server.as_deref().map(str::parse).transpose()?;
    let command = request.command.trim();
    if command.eq_ignore_ascii_case(RELOAD_COMMAND) {
        ensure!(
            address.is_none(),
            "`{RELOAD_COMMAND}` is for all the servers; leave out --server"
        );
        return Ok(Response {
            problems: service.reload(),
            ..Response::default()
        });
    }

    let servers = service.status(address.as_ref());
    if let Some(address) = &address {
        ensure!(
            !servers.is_empty(),
            "the bots are not on {address}; `status` lists their servers"
        );
    }
    let script = Script::typed(command);
    if !script.problems.is_empty() {
        return Ok(Response {
            problems: script.problems,
            ..Response::default()
        });
    }
    let answer = service.ask(&script, address.as_ref());
    if command.eq_ignore_ascii_case(STATUS_COMMAND) {
        // A server whose bots are not running is part of the status, and no failure of the command.
        return Ok(Response {
            servers: Some(serde_json::to_value(servers)?),
            output: [answer.output, answer.problems].concat(),
            problems: Vec::new(),
        });
    }
    if command.eq_ignore_ascii_case(QUIT_COMMAND) && address.is_none() {
        service.quit();
        return Ok(Response::default());
    }
    Ok(Response {
        servers: None,
        output: answer.output,
        problems: answer.problems,
    })
}
