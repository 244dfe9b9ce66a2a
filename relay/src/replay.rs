//! `stringphone replay`: judges records as people write them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytes;
use stringphone_shared::games::{Game, GameRecord, RecordReader, result_text};

/// The longest line in bytes, which holds any game with its comments.
const MAX_LINE: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(
    after_help = "Prints 1-0, 0-1, 1/2-1/2 or * (unfinished) for each game, and ? for one with an illegal move."
)]
pub struct Options {
    /// A game for two without chance
    game: String,
    /// The records [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(games: &[Game], options: &Options) -> Result<ExitCode> {
    let Some(game) =
        Game::find(games, &options.game).filter(|game| RecordReader::can_read(&game.info))
    else {
        let ids: Vec<_> = games
            .iter()
            .filter(|game| RecordReader::can_read(&game.info))
            .map(|game| game.info.id)
            .collect();
        bail!("replay is for the two-player games without chance. Choose from: {}", ids.join(", "));
    };
    let source: Box<dyn Read> = match options.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
        }
        None => Box::new(io::stdin()),
    };
    let mut status = ExitCode::SUCCESS;
    match judge(game, BufReader::new(DecodeReaderBytes::new(source)), &mut status) {
        Err(error)
            if error
                .downcast_ref()
                .is_none_or(|error: &io::Error| error.kind() != io::ErrorKind::BrokenPipe) =>
        {
            Err(error)
        }
        _ => Ok(status),
    }
}

fn judge(game: &Game, mut source: impl BufRead, status: &mut ExitCode) -> Result<()> {
    let mut print = |record: Result<GameRecord, String>| {
        let result =
            record.map(|record| result_text(record.winners.as_deref())).unwrap_or_else(|fault| {
                eprintln!("error: {fault}");
                *status = ExitCode::FAILURE;
                "?"
            });
        writeln!(io::stdout(), "{result}")
    };
    let (mut reader, mut bytes) = (RecordReader::new(game), Vec::new());
    while source.by_ref().take(MAX_LINE + 1).read_until(b'\n', &mut bytes)? > 0 {
        if bytes.len() as u64 > MAX_LINE && !bytes.ends_with(b"\n") {
            source.skip_until(b'\n')?;
            reader
                .skip_line("it is longer than 1 MB. Put one game on each line")
                .into_iter()
                .try_for_each(&mut print)?;
        } else {
            let text = String::from_utf8_lossy(&bytes);
            text.trim_end_matches(['\r', '\n'])
                .split('\r')
                .flat_map(|line| reader.read_line(line))
                .try_for_each(&mut print)?;
        }
        bytes.clear();
    }
    Ok(reader.finish().into_iter().try_for_each(print)?)
}
