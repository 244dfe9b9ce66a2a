//! How soon a Connect4 review gives its first verdict, and how soon it is done, on a slow CPU.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use stringphone_tests::{Phone, Relay, eventually};

const SLOWDOWN: usize = 4;
/// A short match, one of the usual length, and a draw that fills the board.
const MATCHES: [&str; 3] = [
    "4 4 4 4 3 5 5 3 3 5 2 1 5 3 2 2 7 2",
    "4 2 2 7 1 2 6 4 6 1 2 6 3 5 6 7 1 3 4 4 4 4 1 2 2 1 3 3",
    "4 2 2 7 1 2 6 4 6 1 2 6 3 5 6 7 1 3 4 4 4 4 1 2 2 1 3 3 5 6 3 5 1 7 6 3 7 7 7 5 5 5",
];

/// Notes when the review's progress bar first moves, and when it goes.
const STOPWATCH: &str = "(times => {
    document.addEventListener('click', () => times[0] ??= performance.now(), true);
    new MutationObserver(() => {
        const bar = document.querySelector('progress');
        if (bar?.value > 0) times[1] ??= performance.now();
        if (!bar && times[1]) times[2] ??= performance.now();
    }).observe(document, {subtree: true, childList: true, attributes: true});
})(window.times = [])";

fn main() {
    let relay = Relay::start();
    for moves in MATCHES {
        let phone = Phone::at(&(relay.url() + "?open"));
        phone.fill("The record", moves);
        phone.tap("Replay");
        phone.shows("Review");
        phone.eval(STOPWATCH);
        let [start, first, end]: [f64; 3] = slowly(|| {
            phone.tap("Review");
            eventually(|| serde_json::from_value(phone.eval("times")))
        });
        println!(
            "{} moves: the first verdict after {:.0} ms, and done after {:.0} ms",
            moves.split(' ').count(),
            first - start,
            end - start
        );
    }
}

/// Chromium's throttle does not reach workers, so busy threads take the cores instead.
fn slowly<T>(work: impl FnOnce() -> T) -> T {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 1..SLOWDOWN * thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::black_box(());
                }
            });
        }
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
        is_done.store(true, Relaxed);
        result.unwrap()
    })
}
