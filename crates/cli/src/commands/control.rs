//! `fragmind control`: runs a console command in a running `join`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use crate::control_protocol::{Request, Response};
use crate::terminal;

#[derive(Args)]
pub struct Options {
    /// The socket that `join --control` has made
    path: PathBuf,
    /// A console command, or `reload` to read the files again
    #[arg(required = true, allow_negative_numbers = true)]
    command: Vec<String>,
    /// Run it on this server only [default: on all]
    #[arg(long, value_name = "ADDRESS")]
    server: Option<String>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let request = Request {
        command: command_line(&options.command),
        server: options.server.clone(),
    };
    let response = exchange(&options.path, &request)?;
    if options.json || !response.output.is_empty() {
        terminal::report(options.json, &response, || response.output.join("\n"))?;
    }
    if !response.problems.is_empty() {
        bail!("{}", response.problems.join(terminal::PROBLEM_SEPARATOR));
    }
    Ok(())
}

/// A single argument is a whole line. Among several, each is one word, as the shell has parted them.
fn command_line(arguments: &[String]) -> String {
    if let [line] = arguments {
        return line.clone();
    }
    let quote = |word: &String| {
        let needs_quotes = word.is_empty() || word.contains(char::is_whitespace);
        if needs_quotes {
            format!("\"{word}\"")
        } else {
            word.clone()
        }
    };
    let words: Vec<String> = arguments.iter().map(quote).collect();
    words.join(" ")
}

#[cfg(unix)]
fn exchange(path: &Path, request: &Request) -> Result<Response> {
    use std::io::{BufReader, ErrorKind, Write};
    use std::os::unix::net::UnixStream;
    use std::time::Duration;

    use anyhow::Context;
    use fragmind_support::text::printable;

    const TIMEOUT: Duration = Duration::from_secs(30);

    let name = printable(&path.to_string_lossy());
    let mut stream = match UnixStream::connect(path) {
        Ok(stream) => stream,
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            bail!("{name} is another user's; run this as the user of `fragmind join`, or as root")
        }
        Err(error) => bail!("no `fragmind join --control {name}` is running: {error}"),
    };
    stream.set_read_timeout(Some(TIMEOUT))?;
    writeln!(stream, "{}", serde_json::to_string(request)?)
        .with_context(|| format!("{name} does not take the command"))?;
    serde_json::from_reader(BufReader::new(stream))
        .with_context(|| format!("{name} has given no answer"))
}

#[cfg(not(unix))]
fn exchange(_path: &Path, _request: &Request) -> Result<Response> {
    bail!(crate::control_protocol::NEEDS_UNIX)
}
