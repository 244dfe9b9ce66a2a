//! Watches the calls into games. Rules that loop or overflow their stack cannot be stopped, so the relay then
//! replaces itself with a new process. That ends their match, and loads every other room from the store.

use std::cell::Cell;
use std::net::SocketAddr;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, io, thread};

use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGBUS, SIGINT, SIGSEGV, SIGTERM};
use stringphone_shared::room::{Call, Watch};

/// Time is counted in looks, so that none passes while the whole process is stopped.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A call that is seen so often has held the rooms' thread up, and one that is seen so often has run away.
const SLOW: u32 = 2;
const RUNAWAY: u32 = 30;
const MAX_REMEMBERED: usize = 16;
const VARIABLE: &str = "STRINGPHONE_HANDOVER";

/// These are global because a signal's handler is.
static RUNNING: Mutex<Vec<Running>> = Mutex::new(Vec::new());
static OVERFLOWED: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IS_IN_GAME: Cell<bool> = const { Cell::new(false) };
}

struct Running {
    thread: usize,
    call: Call,
    looks: u32,
}

/// What one process tells the next.
#[derive(Serialize, Deserialize)]
pub struct Handover {
    /// The addresses for the page and for UDP, whose ports may have been left to chance.
    pub addresses: [SocketAddr; 2],
    /// The calls that never returned, the newest last.
    pub runaways: Vec<Call>,
    has_overflowed: bool,
}

/// A computer's thread holds no room up, and may think for longer.
pub struct Watchdog {
    pub is_for_rooms: bool,
}

impl Handover {
    /// Reads what the last process has left, and logs it. That could not, as its runaway may have held the log's lock.
    pub fn receive() -> Option<Self> {
        let handover: Self = serde_json::from_str(&env::var(VARIABLE).ok()?).ok()?;
        let fault = if handover.has_overflowed {
            "overflowed the stack"
        } else {
            "did not return within 3 s"
        };
        tracing::error!(
            game = &*handover.runaways.last()?.game,
            "a game's rules {fault}. The relay has restarted, and that match is ended"
        );
        Some(handover)
    }
}

pub fn start(addresses: [SocketAddr; 2], mut runaways: Vec<Call>) -> io::Result<()> {
    let (program, is_stopping) = (env::current_exe()?, Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_stopping.clone())?;
    }
    park_overflows();
    runaways.retain(|call| call.place.is_some());
    runaways.drain(..runaways.len().saturating_sub(MAX_REMEMBERED));
    thread::spawn(move || {
        runaways.push(await_runaway());
        if !is_stopping.load(Relaxed) {
            let handover =
                Handover { addresses, runaways, has_overflowed: OVERFLOWED.load(Relaxed) != 0 };
            let handover = serde_json::to_string(&handover).expect("a handover is JSON");
            let error =
                Command::new(program).args(env::args_os().skip(1)).env(VARIABLE, handover).exec();
            tracing::error!(%error, "a game's rules have run away, and the relay cannot restart");
        }
        std::process::exit(1);
    });
    Ok(())
}

fn await_runaway() -> Call {
    loop {
        thread::sleep(LOOK_EVERY);
        for each in running().iter_mut() {
            each.looks += 1;
            if each.looks >= RUNAWAY || each.thread == OVERFLOWED.load(Relaxed) {
                return each.call.clone();
            }
        }
    }
}

impl Watch for Watchdog {
    fn begin(&self, call: Call) {
        running().push(Running { thread: this_thread(), call, looks: 0 });
        IS_IN_GAME.set(true);
    }

    fn end(&self) {
        IS_IN_GAME.set(false);
        let ended = running().extract_if(.., |each| each.thread == this_thread()).next();
        if let Some(Running { call, looks, .. }) =
            ended.filter(|ended| self.is_for_rooms && ended.looks >= SLOW)
        {
            tracing::warn!(
                game = &*call.game,
                "a game's rules are slow, and have held every room up for about {:?}",
                LOOK_EVERY * looks
            );
        }
    }
}

fn running() -> MutexGuard<'static, Vec<Running>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Names the thread in a way that a signal's handler may ask for.
fn this_thread() -> usize {
    IS_IN_GAME.with(|flag| flag.as_ptr().addr())
}

/// An overflow would abort the process. In a game's code it parks the thread instead, for the watchdog to find.
#[expect(unsafe_code, reason = "no safe call can handle this signal")]
fn park_overflows() {
    extern "C" fn park(_signal: libc::c_int) {
        while IS_IN_GAME.get() {
            OVERFLOWED.store(this_thread(), Relaxed);
            thread::sleep(LOOK_EVERY);
        }
    }
    // SAFETY: The handler only reads a thread-local that needs no set-up, stores an atomic and sleeps. It runs on the
    // spare stack that Rust gives each thread. If it returns, the fault comes again and ends the process as usual.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = park as *const () as usize;
        action.sa_flags = libc::SA_ONSTACK | libc::SA_RESETHAND;
        for signal in [SIGSEGV, SIGBUS] {
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}
