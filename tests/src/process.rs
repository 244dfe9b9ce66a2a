//! A child process and its output.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::eventually;

/// Dropping it kills the child and all that the child started.
pub struct Process {
    child: Child,
    lines: Arc<Mutex<Vec<String>>>,
    readers: Vec<JoinHandle<()>>,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let started = command.process_group(0).spawn();
        let mut child = started.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let lines = Arc::new(Mutex::new(Vec::new()));
        let collect = |output: Box<dyn Read + Send>| {
            let lines = lines.clone();
            let read = BufReader::new(output).lines().map_while(Result::ok);
            thread::spawn(move || read.for_each(|line| lines.lock().unwrap().push(line)))
        };
        let readers = vec![
            collect(Box::new(child.stdout.take().unwrap())),
            collect(Box::new(child.stderr.take().unwrap())),
        ];
        Self { child, lines, readers }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Standard output and standard error so far.
    pub fn lines(&self) -> Vec<String> {
        self.lines.lock().unwrap().clone()
    }

    /// Waits for a line that holds `text`, and gives what follows it there.
    #[track_caller]
    pub fn prints(&self, text: &str) -> String {
        eventually(|| {
            let lines = self.lines();
            let rest = lines.iter().find_map(|line| Some(line.split_once(text)?.1.to_string()));
            rest.ok_or((text, lines))
        })
    }

    pub fn write(&self, input: impl AsRef<[u8]>) {
        self.child.stdin.as_ref().unwrap().write_all(input.as_ref()).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Ends the input, and waits for the child to exit and for all its output.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        drop(self.child.stdin.take());
        let status = eventually(|| self.child.try_wait().unwrap().ok_or_else(|| self.lines()));
        self.readers.drain(..).for_each(|reader| reader.join().unwrap());
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Once the child has been waited for, its id may belong to another.
        if let Ok(None) = self.child.try_wait() {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
