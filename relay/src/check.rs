//! A site's test of its games: the kit, and the checks that need a clock or a file.

use std::io::{Write, stderr};
use std::time::{Duration, Instant};

use stringphone_shared::games::Game;
use stringphone_shared::kit::{self, Fault};
use stringphone_shared::room::guard;

/// A step that takes so long is felt in every other room.
const SLOW_MOVE: Duration = Duration::from_millis(50);
const SLOW_TICK: Duration = Duration::from_millis(4);
/// One slow step may be the machine's doing, so it takes this many, unless they are very slow.
const SLOW_STEPS: u32 = 20;

/// Warns of rules that are slow, and runs [`kit::check`]. Under a site's `./dev test`, it also compares this
/// build of the rules with the page's.
pub fn check(game: &'static Game) -> Result<(), Fault> {
    if let Ok(Some(time)) = guard(|| slow_step(game)) {
        warn(
            game,
            &format!(
                "a step takes {time:.0?}. All rooms share one thread, and a call of 3 s ends its match"
            ),
        );
    }
    kit::check(game)?;
    let Some(file) = std::env::var_os("STRINGPHONE_WASM_TRACE") else {
        warn(game, "the rules were not compared with a phone's. ./dev test does that");
        return Ok(());
    };
    let text = std::fs::read_to_string(file).expect("./dev test has written the trace");
    let mut states = text
        .lines()
        .filter_map(|line| {
            serde_json::from_str(line.strip_prefix(game.info.id)?.strip_prefix(' ')?).ok()
        })
        .peekable();
    // Rules that have no view never run on a phone.
    if states.peek().is_some() { kit::check_trace(game, states) } else { Ok(()) }
}

fn slow_step(game: &Game) -> Option<Duration> {
    let (limit, mut last, mut lost) = (
        if game.info.is_real_time { SLOW_TICK } else { SLOW_MOVE },
        Instant::now(),
        Duration::ZERO,
    );
    kit::trace(game)
        .map(|_| std::mem::replace(&mut last, Instant::now()).elapsed())
        .filter(|&time| time > limit)
        .find(|&time| {
            lost += time;
            lost > limit * SLOW_STEPS
        })
}

/// A test that passes hides what `eprintln!` writes.
fn warn(game: &Game, text: &str) {
    let _ = writeln!(stderr(), "warning: {}: {text}", game.info.title);
}
