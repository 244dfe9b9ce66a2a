//! `stringphone play`: a guest in a terminal. It shares no code with the server.
//!
//! | Module | Job |
//! | --- | --- |
//! | `options` | reads the command line |
//! | `way` | reaches the room's host: over UDP, through a site's WebSocket, or on a thread of its own |
//! | `input` | turns keys or piped lines into commands |
//! | `output` | shows the room to a person, or to a program as JSON |
//! | `commands` | knows the words that are typed after a slash |

mod commands;
mod input;
mod options;
mod output;
mod way;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Context, Result, bail};
use stringphone_shared::Time;
use stringphone_shared::games::Game;
use stringphone_shared::lab::Tap;
use stringphone_shared::physical::udp::entropy;
use stringphone_shared::room::{Connection, Event, Guest, Snapshot, Visit};

use input::{RawMode, Script};
pub use options::Options;
use output::{Lines, Printer, Screen, warn};
use way::Way;

/// How long the first call may take, on a network that the lab has not made worse.
const FIRST_CALL: Duration = Duration::from_secs(8);

pub fn run(games: &'static [Game], options: &Options) -> Result<ExitCode> {
    let printer: &mut dyn Printer = match options.json {
        true => &mut Lines::default(),
        false => &mut Screen::new(games),
    };
    let Err(error) = visit_room(games, options, printer) else { return Ok(ExitCode::SUCCESS) };
    printer.error(&format!("{error:#}"))?;
    Ok(ExitCode::FAILURE)
}

fn visit_room(games: &'static [Game], options: &Options, printer: &mut dyn Printer) -> Result<()> {
    let (visit, address) = (options.visit()?, options.udp.as_deref().unwrap_or_default());
    let way = match (&options.link, &visit) {
        (Some(invite), Visit::Join(room) | Visit::Resume(room, _)) => {
            Way::by_link(invite, Some(*room))
        }
        (Some(invite), _) => Way::by_link(invite, None),
        (None, _) if options.host.is_some() => {
            Way::as_host(games, address, options.plain_udp.clone())
        }
        (None, _) => Way::over_udp(address),
    }?;
    let (udp, host, started) = (&way.udp, way.host, UNIX_EPOCH.elapsed()?);
    let mut guest = Guest::new(udp.now(), host, games, visit, options.entrant(), entropy()?);
    guest.set_prediction(!options.lab.no_prediction);
    let mut tap = Tap::new(host, entropy()?);
    tap.set_conditions(options.lab.conditions());

    let outcome = converse(&way, &mut guest, &mut tap, printer);
    guest.leave();
    udp.flush(&mut guest);
    if let Some(path) = &options.lab.pcap {
        let capture = tap.trace.pcap(udp.local_addr()?, host, started);
        std::fs::write(path, capture)
            .with_context(|| format!("Cannot write {}", path.display()))?;
    }
    outcome
}

fn converse(way: &Way, guest: &mut Guest, tap: &mut Tap, printer: &mut dyn Printer) -> Result<()> {
    let Way { udp, place, .. } = way;
    let timeout = FIRST_CALL * if tap.conditions() == Default::default() { 1 } else { 8 };
    // Raw mode would garble the lines of a program to which the output is piped.
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    let _raw_mode = is_interactive.then(RawMode::start).transpose()?;
    let mut script = Script::start(udp, is_interactive);
    let (mut was_online, mut shown) = (true, None::<Arc<Snapshot>>);
    // A welcome's chat comes before its snapshot, and is printed after it.
    let mut early_chat = Vec::new();
    let mut has_knocked = false;
    loop {
        while let Some(event) = guest.poll_event() {
            match event {
                Event::Changed(room) => {
                    way.set_room(room.room);
                    printer.changed(shown.insert(room), place, guest.token())?;
                }
                Event::Ticked(state) => {
                    if let Some(room) = &shown {
                        printer.ticked(room, &state)?;
                    }
                }
                Event::Said(line) => early_chat.push(line),
                Event::Refused(refusal) => printer.error(&refusal.message)?,
                _ => {}
            }
            if shown.is_some() {
                early_chat.drain(..).try_for_each(|line| printer.said(&line))?;
            }
        }
        match (guest.connection(), guest.confirmed()) {
            (Connection::Shut(refusal), _) => return Err(refusal.into()),
            (Connection::Dialling { failures: 1.. }, None)
                if udp.now() >= Time::default() + timeout && !has_knocked =>
            {
                bail!(
                    "No answer from {place}. Check that a relay runs there, and that the room's host is not away."
                )
            }
            (Connection::Knocking, _) if !has_knocked => {
                has_knocked = true;
                warn("Waiting for the room's opener to let you in...")?;
            }
            (Connection::Dialling { .. }, Some(_)) if was_online => {
                was_online = false;
                warn(&format!("Lost touch with {place}. Calling again..."))?;
            }
            (Connection::StoreDown, _) if was_online => {
                was_online = false;
                printer.error("The relay cannot save moves at present. They wait until it can.")?;
            }
            (Connection::Online { .. }, _) if !was_online => {
                was_online = true;
                warn("Back in the room.")?;
            }
            _ => {}
        }
        if let Err(error) = script.advance(udp.now(), guest) {
            printer.error(&error.to_string())?;
        }
        if script.is_finished(guest) {
            return Ok(());
        }
        if let Some(input) = udp.step(&mut tap.around(guest)) {
            script.take(input);
        }
    }
}
