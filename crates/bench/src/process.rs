//! Running the `fragmind` program, and reading a process's CPU time and memory from Linux's
//! `/proc`.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const MEMORY_POLL_INTERVAL: Duration = Duration::from_millis(2);
const KILOBYTES_PER_MEGABYTE: f64 = 1024.0;
pub const BYTES_PER_MEGABYTE: f64 = 1024.0 * KILOBYTES_PER_MEGABYTE;
const CLOCK_TICKS_PER_SECOND: f64 = 100.0;
/// In a process's `stat`, this many fields lie between its name and its user and system time.
const FIELDS_BEFORE_CPU_TIMES: usize = 11;
const CPU_TIME_FIELDS: usize = 2;

/// The output of one run of `fragmind`, and what it cost.
pub struct MeasuredRun {
    pub json: Value,
    pub wall_seconds: f64,
    pub cpu_seconds: f64,
    pub peak_megabytes: f64,
}

struct ResourceUsage {
    cpu_seconds: f64,
    peak_megabytes: f64,
}

/// Runs the `fragmind` binary that lies beside this one. `arguments` are separated by spaces.
pub fn run_fragmind(arguments: &str) -> Result<MeasuredRun> {
    let binary = std::env::current_exe()?.with_file_name("fragmind");
    let output = tempfile::NamedTempFile::new()?;
    let mut command = Command::new(&binary);
    command
        .args(arguments.split(' '))
        .arg("--json")
        .stdout(output.reopen()?)
        .stderr(Stdio::null());

    let start = Instant::now();
    let usage = command
        .spawn()
        .with_context(|| format!("cannot run {}", binary.display()))
        .and_then(wait_and_measure)
        .with_context(|| format!("fragmind {arguments}"))?;
    let wall_seconds = start.elapsed().as_secs_f64();

    Ok(MeasuredRun {
        json: serde_json::from_slice(&fs::read(output)?)?,
        wall_seconds,
        cpu_seconds: usage.cpu_seconds,
        peak_megabytes: usage.peak_megabytes,
    })
}

/// Returns the memory that this process has in use now.
pub fn resident_megabytes() -> Option<f64> {
    status_megabytes("/proc/self", "VmRSS")
}

/// Returns the most memory that this process has had in use.
pub fn peak_megabytes() -> Option<f64> {
    status_megabytes("/proc/self", "VmHWM")
}

fn wait_and_measure(mut child: Child) -> Result<ResourceUsage> {
    let proc_folder = format!("/proc/{}", child.id());
    // A process that has ended shows no memory, but keeps its times until it is waited for.
    let mut peak_megabytes = 0.0;
    while let Some(peak_so_far) = status_megabytes(&proc_folder, "VmHWM") {
        peak_megabytes = peak_so_far;
        std::thread::sleep(MEMORY_POLL_INTERVAL);
    }
    let cpu_seconds = cpu_seconds(&proc_folder)?;
    let status = child.wait()?;
    ensure!(status.success(), "it has failed");
    Ok(ResourceUsage {
        cpu_seconds,
        peak_megabytes,
    })
}

fn cpu_seconds(proc_folder: &str) -> Result<f64> {
    let stat = fs::read_to_string(format!("{proc_folder}/stat"))?;
    // The name is in brackets and may hold spaces, so the fields are counted from its end.
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let clock_ticks: f64 = after_name
        .split_whitespace()
        .skip(FIELDS_BEFORE_CPU_TIMES)
        .take(CPU_TIME_FIELDS)
        .filter_map(|field| field.parse::<f64>().ok())
        .sum();
    Ok(clock_ticks / CLOCK_TICKS_PER_SECOND)
}

/// Reads one of the memory figures in a process's `status`.
fn status_megabytes(proc_folder: &str, key: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("{proc_folder}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with(key))?;
    let kilobytes: f64 = line.split_whitespace().nth(1)?.parse().ok()?;
    Some(kilobytes / KILOBYTES_PER_MEGABYTE)
}
