//! Moves SQLite's log into the store's file, and flushes both, on a thread of its own.
//!
//! SQLite does that in the middle of a commit once the log is long, and every move waits meanwhile. With
//! this thread it finds little left to do.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;
use rusqlite::Connection;

/// This is also about as much as power loss can cost.
const INTERVAL: Duration = Duration::from_secs(1);

pub struct Flusher {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Flusher {
    pub fn start(path: &Path) -> Result<Self> {
        let (connection, file) = (Connection::open(path)?, File::open(path)?);
        // A read opens the log now, before clients can use up the relay's files.
        connection.execute_batch("PRAGMA user_version")?;
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut moved = None;
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // A failure here is left for the next commit to meet, and to report.
                let pages = connection
                    .query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |row| row.get::<_, i64>(2));
                if std::mem::replace(&mut moved, pages.ok()) != moved {
                    let _ = file.sync_data();
                }
            }
        });
        Ok(Self { stop, thread: Some(thread) })
    }
}

impl Drop for Flusher {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
