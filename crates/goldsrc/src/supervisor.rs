//! Receives the engine's calls, and keeps a panic in the plug-in from taking the server down.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use crate::engine::Server;
use crate::plugin::{self, Plugin};

thread_local! {
    /// This is `None` from a panic until the next map.
    static PLUGIN: RefCell<Option<Plugin>> = const { RefCell::new(None) };
}

pub fn start(server: &Server) {
    for name in plugin::command_names() {
        server.add_command(name);
    }
    create_if_missing(server);
}

pub fn begin_map(server: &Server) {
    create_if_missing(server);
    run_timed(server, |plugin| plugin.begin_map(server));
}

pub fn end_map(server: &Server) {
    run_timed(server, Plugin::end_map);
}

pub fn run_frame(server: &Server) {
    let events = server.take_events();
    run_timed(server, |plugin| plugin.run_frame(server, events));
}

pub fn run_command(server: &Server, name: &str, arguments: &str) {
    let has_run = run_timed(server, |plugin| plugin.run_command(server, name, arguments));
    if !has_run {
        server.report("the command has not been run");
    }
}

/// Removes the bots, and ends the plug-in's threads.
pub fn unload(server: &Server) {
    run_guarded(server, |plugin| plugin.kick_all_bots(server));
    shut_down();
}

/// Ends the plug-in's threads, which must not outlast its code.
pub fn shut_down() {
    PLUGIN.with(|cell| {
        if let Ok(mut plugin) = cell.try_borrow_mut() {
            *plugin = None;
        }
    });
}

fn create_if_missing(server: &Server) {
    PLUGIN.with(|cell| {
        if let Ok(mut plugin) = cell.try_borrow_mut()
            && plugin.is_none()
        {
            *plugin = catch_unwind(AssertUnwindSafe(|| Plugin::new(server))).ok();
            if plugin.is_none() {
                server.report("a bug has kept it from starting");
            }
        }
    });
}

fn run_timed(server: &Server, work: impl FnOnce(&mut Plugin)) -> bool {
    run_guarded(server, |plugin| {
        let started = Instant::now();
        work(plugin);
        plugin
            .frame_times
            .add(started.elapsed(), server.game_call_time());
    })
}

/// Returns whether `work` has run to its end. It does not start if the plug-in has stopped, or if
/// one of the plug-in's own calls has made the engine call back.
fn run_guarded(server: &Server, work: impl FnOnce(&mut Plugin)) -> bool {
    PLUGIN.with(|cell| {
        let Ok(mut slot) = cell.try_borrow_mut() else {
            return false;
        };
        let Some(plugin) = slot.as_mut() else {
            return false;
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| work(plugin)));
        if outcome.is_ok() {
            return true;
        }
        server.report("stopped by a bug; the bots leave, and start afresh with the next map");
        let broken = slot.take();
        // A second panic must not reach the engine either, and there is nothing more to do about one.
        let _ = catch_unwind(AssertUnwindSafe(|| {
            broken.map(|plugin| plugin.kick_all_bots(server))
        }));
        false
    })
}
