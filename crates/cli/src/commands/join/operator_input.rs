//! Signals, and the commands that are typed on standard input.

use std::io::BufRead;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use fragmind_control::Script;
use fragmind_support::text;

use super::service::Service;
use crate::control_protocol::RELOAD_COMMAND;

const READ_RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Makes SIGHUP read the files again, and SIGINT and SIGTERM make the bots leave.
#[cfg(unix)]
pub fn handle_signals(service: Arc<Service>) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            if signal == SIGHUP {
                service.reload();
            } else {
                service.quit();
            }
        }
    });
    Ok(())
}

/// Makes the bots leave on Ctrl-C.
#[cfg(not(unix))]
pub fn handle_signals(service: Arc<Service>) -> Result<()> {
    Ok(ctrlc::set_handler(move || service.quit())?)
}

/// Runs what is typed. The end of the input does not stop the bots, so that they can run as a
/// service.
pub fn read_standard_input(service: Arc<Service>) {
    std::thread::spawn(move || {
        // A job in the background that reads its terminal is stopped, unless it blocks this signal.
        // Then the read just fails.
        #[cfg(unix)]
        let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTIN).thread_block();
        for line in std::io::stdin().lock().split(b'\n') {
            match line {
                Ok(line) => run_line(&service, &text::decode(&line)),
                Err(_) => std::thread::sleep(READ_RETRY_INTERVAL),
            }
        }
    });
}

fn run_line(service: &Service, line: &str) {
    if line.trim().eq_ignore_ascii_case(RELOAD_COMMAND) {
        service.reload();
    } else {
        service.run_everywhere(&Script::typed(line));
    }
}
