//! The server's command line.

use std::process::ExitCode;

use clap::Parser;
use stringphone_shared::games::Game;

use crate::listing::Listing;
use crate::{copy, replay, serve, terminal};

/// Some games, and the program that serves them.
pub struct Site(Listing);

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
    /// A site that is named after its program. Its default store is in a folder that is named after its first game.
    pub fn new(games: &[Game]) -> Self {
        let program = std::env::current_exe().unwrap_or_default();
        let mut name =
            program.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
        name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        let folder = games.first().map_or("Stringphone", |game| game.info.title);
        Self(Listing { name: name.leak(), folder, games: games.to_vec().leak(), chunks: &[] })
    }

    /// Names the site. The default store is in a folder of this name, so a new name starts with no rooms.
    pub fn named(self, name: &'static str) -> Self {
        Self(Listing { name, folder: name, ..self.0 })
    }

    #[doc(hidden)]
    pub fn with_chunks(self, chunks: &[&'static str]) -> Self {
        let ids = self.0.games.iter().map(|game| game.info.id);
        Self(Listing { chunks: Vec::leak(ids.zip(chunks.iter().copied()).collect()), ..self.0 })
    }

    /// Reads the command line, and runs `serve`, `play`, `replay`, `backup` or `restore`.
    pub fn run(self) -> ExitCode {
        let outcome = match Command::parse() {
            Command::Serve(options) => serve::run(&self.0, *options).map(|()| ExitCode::SUCCESS),
            Command::Play(options) => terminal::run(self.0.games, &options),
            Command::Backup(options) => {
                copy::back_up(self.0.folder, &options).map(|()| ExitCode::SUCCESS)
            }
            Command::Restore(options) => {
                copy::restore(self.0.folder, &options).map(|()| ExitCode::SUCCESS)
            }
            Command::Replay(options) => replay::run(self.0.games, &options),
        };
        outcome.unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        })
    }
}
