//! The log, which holds nothing of any player's, and the private file for what a panic may quote.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

use super::store::create_private;

/// Once the file of faults is this large, it begins afresh.
const MAX_FAULT_BYTES: u64 = 16 << 20;

/// The file's path is global because the panic hook is.
static FAULT_FILE: OnceLock<PathBuf> = OnceLock::new();

pub fn start() {
    let level = EnvFilter::try_from_default_env().unwrap_or_else(|_| "info".into());
    // Libraries log addresses, ICE passwords and whole frames, so only our own lines pass, at any level.
    let own = filter_fn(|line| line.target().starts_with(env!("CARGO_CRATE_NAME")));
    let lines = fmt::layer().with_ansi(io::stderr().is_terminal()).with_writer(io::stderr);
    tracing_subscriber::registry().with(level).with(lines.with_filter(own)).init();
}

/// From now on the log says only where a panic was. Its message, which may quote a move, goes to the file.
pub fn keep_faults_in(path: PathBuf) {
    let path = FAULT_FILE.get_or_init(|| path);
    std::panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        tracing::error!("a panic at {place}. Its message is in {}", path.display());
        write(path, &format!("{panic}\n{}", std::backtrace::Backtrace::capture()));
    }));
}

/// Takes the moves that have led to a game's fault.
pub fn report_fault(report: String) {
    if let Some(path) = FAULT_FILE.get() {
        tracing::error!(
            "the game {} has failed, and its match is ended. The moves are in {}",
            report.split(':').next().unwrap_or_default(),
            path.display()
        );
        tokio::task::spawn_blocking(move || write(path, &report));
    }
}

fn write(path: &Path, text: &str) {
    let append = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = create_private(path)?;
        if file.metadata()?.len() > MAX_FAULT_BYTES {
            file.set_len(0)?;
        }
        let time = humantime::format_rfc3339_seconds(SystemTime::now());
        file.write_all(format!("{time} {text}\n").as_bytes())
    };
    if let Err(error) = append() {
        tracing::error!(%error, "cannot write {}", path.display());
    }
}
