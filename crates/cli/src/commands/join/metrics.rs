//! The servers' figures in Prometheus' text format, over HTTP.

use std::net::{AddrParseError, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use fragmind_net::ServerReport;

use super::service::Service;
use crate::terminal;

const TEXT_FORMAT: &str = "text/plain; version=0.0.4; charset=utf-8";

/// A figure that each server has.
struct Metric {
    name: &'static str,
    kind: &'static str,
    help: &'static str,
    read: fn(&ServerReport) -> u64,
}

const METRICS: [Metric; 5] = [
    Metric {
        name: "fragmind_server_up",
        kind: "gauge",
        help: "Whether the server answers.",
        read: |report| report.up.into(),
    },
    Metric {
        name: "fragmind_people",
        kind: "gauge",
        help: "People on the server, spectators included.",
        read: |report| report.people as u64,
    },
    Metric {
        name: "fragmind_bots",
        kind: "gauge",
        help: "Bots of this process on the server.",
        read: |report| report.bots as u64,
    },
    Metric {
        name: "fragmind_bots_waiting",
        kind: "gauge",
        help: "Bots that are trying to get onto the server.",
        read: |report| (report.players.len() - report.bots) as u64,
    },
    Metric {
        name: "fragmind_disconnects_total",
        kind: "counter",
        help: "Connections that bots have lost or failed to make.",
        read: |report| report.disconnects,
    },
];

/// Reads `PORT`, which is on the loopback address, or `IP:PORT`.
pub fn parse_address(text: &str) -> Result<SocketAddr, AddrParseError> {
    match text.parse() {
        Ok(port) => Ok(SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port)),
        Err(_) => text.parse(),
    }
}

/// Starts a thread that serves `/metrics`.
pub fn serve(address: SocketAddr, service: Arc<Service>) -> Result<()> {
    let listener = TcpListener::bind(address).with_context(|| {
        format!("cannot serve metrics on {address}; choose another port with --metrics")
    })?;
    listener.set_nonblocking(true)?;
    terminal::note(&format!(
        "the metrics are at http://{}/metrics",
        listener.local_addr()?
    ));

    let page = move || std::future::ready(([(CONTENT_TYPE, TEXT_FORMAT)], render(&service)));
    let router = Router::new().route("/metrics", get(page));
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    std::thread::spawn(move || {
        let outcome = runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
        });
        if let Err(error) = outcome {
            terminal::warn(&format!("the metrics are no longer served: {error}"));
        }
    });
    Ok(())
}

fn render(service: &Service) -> String {
    let servers = service.status(None);
    let mut text = String::new();
    for Metric {
        name,
        kind,
        help,
        read,
    } in METRICS
    {
        text += &header(name, kind, help);
        // An address has no character that a label would have to escape.
        for server in &servers {
            text += &format!(
                "{name}{{server=\"{}\"}} {}\n",
                server.address,
                read(&server.report)
            );
        }
    }
    let name = "fragmind_last_reload_failed";
    text += &header(
        name,
        "gauge",
        "Whether the last reload has left old settings in force.",
    );
    text + &format!("{name} {}\n", u8::from(service.has_reload_failed()))
}

fn header(name: &str, kind: &str, help: &str) -> String {
    format!("# HELP {name} {help}\n# TYPE {name} {kind}\n")
}
