//! The `stringphone` command.

mod address;
mod bot;
mod play;
mod replay;
mod serve;

use std::process::ExitCode;

use clap::Parser;

/// Play with friends from a link: no account, no install.
#[derive(Parser)]
#[command(name = "stringphone", version)]
enum Command {
    /// Run the relay: the web app, its WebSockets, and rooms behind a UDP port
    Serve(Box<serve::Options>),
    /// Play in this terminal, over plain UDP
    Play(play::Options),
    /// Judge game records, one game a line
    Replay(replay::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Serve(options) => serve::run(*options).map(|()| ExitCode::SUCCESS),
        Command::Play(options) => play::run(&options),
        Command::Replay(options) => replay::run(&options),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
