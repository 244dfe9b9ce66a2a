//! A whole site for your games: the relay with its stores and limits, a terminal peer, and a judge of records.
//!
//! ```no_run
//! use stringphone_shared::games::{Game, stock::tictactoe::TicTacToe};
//!
//! fn main() -> std::process::ExitCode {
//!     stringphone::Site::new(&[Game::turns::<TicTacToe>()]).run()
//! }
//! ```

#![warn(missing_docs)]

mod address;
mod bot;
mod copy;
mod network;
mod replay;
mod serve;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use stringphone_shared::games::Game;

/// Some games, and the program that serves them.
pub struct Site {
    games: &'static [Game],
    name: &'static str,
}

/// Play with friends from a link: no account, no install.
#[derive(Parser)]
#[command(name = "stringphone", version)]
enum Command {
    /// Run the relay: the web app, its WebSockets, and rooms behind a UDP port
    Serve(Box<serve::Options>),
    /// Play in this terminal, by an invite link or over plain UDP
    Play(Box<terminal::Options>),
    /// Judge game records: PGN, or one game a line
    Replay(replay::Options),
    /// Copy the store to a file, also while a relay runs
    Backup(copy::Options),
    /// Put a backup in the place of the store, and keep what was there
    Restore(copy::Options),
}

impl Site {
    /// A site that is named after its first game.
    pub fn new(games: &[Game]) -> Self {
        Self {
            games: games.to_vec().leak(),
            name: games.first().map_or("Stringphone", |game| game.info.title),
        }
    }

    /// Names the site. The default store is in a folder of this name, so a new name starts with no rooms.
    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Reads the command line, and runs `serve`, `play`, `replay`, `backup` or `restore`.
    pub fn run(self) -> ExitCode {
        let outcome = match Command::parse() {
            Command::Serve(options) => {
                serve::run(self.name, self.games, *options).map(|()| ExitCode::SUCCESS)
            }
            Command::Play(options) => terminal::run(self.games, &options),
            Command::Backup(options) => {
                copy::back_up(self.name, &options).map(|()| ExitCode::SUCCESS)
            }
            Command::Restore(options) => {
                copy::restore(self.name, &options).map(|()| ExitCode::SUCCESS)
            }
            Command::Replay(options) => replay::run(self.games, &options),
        };
        outcome.unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        })
    }
}
