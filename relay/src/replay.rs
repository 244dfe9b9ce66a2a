//! `stringphone replay`: judges records as people write them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use stringphone_shared::games::{Game, Playthrough, Turn, result_text};
use stringphone_shared::room::printable;

/// The longest line in bytes, which is some 10,000 moves.
const MAX_LINE: u64 = 64 * 1024;
/// How much of a wrong move is quoted, in characters.
const MAX_QUOTED: usize = 20;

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
    let is_judged =
        |game: &&Game| !game.is_real_time() && !game.has_secrets() && game.seats.contains(&2);
    let Some(game) = Game::find(games, &options.game).filter(is_judged) else {
        let ids: Vec<_> = games.iter().filter(is_judged).map(|game| game.id).collect();
        bail!("replay is for the two-player games without chance. Choose from: {}", ids.join(", "));
    };
    let source: Box<dyn Read> = match options.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
        }
        None => Box::new(io::stdin()),
    };
    let (mut source, mut status) =
        (BufReader::new(DecodeReaderBytes::new(source)), ExitCode::SUCCESS);
    let mut number = 0;
    while let Some(text) = read_line(&mut source).with_context(|| format!("line {}", number + 1))? {
        for line in text.trim_end_matches(['\r', '\n']).split('\r') {
            number += 1;
            let result = match judge(game, line) {
                Ok(None) => continue,
                Ok(Some(result)) => result,
                Err(fault) => {
                    eprintln!("error: line {number}, {fault}");
                    status = ExitCode::FAILURE;
                    "?"
                }
            };
            match writeln!(io::stdout(), "{result}") {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(status),
                written => written?,
            }
        }
    }
    Ok(status)
}

fn read_line(source: &mut impl BufRead) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = source.take(MAX_LINE + 1).read_until(b'\n', &mut bytes)?;
    ensure!(
        length as u64 <= MAX_LINE,
        "it is longer than {MAX_LINE} bytes. Put one game on each line"
    );
    Ok((length > 0).then(|| String::from_utf8_lossy(&bytes).to_lowercase()))
}

/// The result of the game on a line, unless the line is blank.
fn judge(game: &Game, line: &str) -> Result<Option<&'static str>> {
    let mut record = Playthrough::new(game, 2, &[]).context("the game is not for two")?;
    let mut ply = 0;
    for word in line.split(|c: char| c.is_whitespace() || ",;\"\u{FEFF}".contains(c)) {
        // A move's number, as in `1. e2e4`, says nothing new.
        let numbered = word.split_once('.').filter(|(number, _)| number.parse() == Ok(ply / 2 + 1));
        let mut rest = numbered.map_or(word, |(_, rest)| rest.trim_start_matches('.'));
        while !rest.is_empty() {
            ply += 1;
            rest = play_first(&mut record, rest).with_context(|| explain(&record, ply, rest))?;
        }
    }
    Ok((ply > 0).then(|| match record.turn() {
        Turn::Over { winners } => result_text(Some(&winners)),
        _ => result_text(None),
    }))
}

/// Plays the move that a word starts with, since records such as `f5d6c3` have no separators.
fn play_first<'a>(record: &mut Playthrough, word: &'a str) -> Option<&'a str> {
    if record.play(word) {
        return Some("");
    }
    let first = record
        .legal_moves()
        .into_iter()
        .filter(|legal| word.starts_with(legal))
        .max_by_key(String::len)?;
    record.play(&first).then(|| &word[first.len()..])
}

fn explain(record: &Playthrough, ply: u32, word: &str) -> String {
    let quoted: String = printable(word).chars().take(MAX_QUOTED).collect();
    match record.legal_moves().join(" ") {
        legal if legal.is_empty() => {
            format!("ply {ply}: \"{quoted}\" comes after the end of the game")
        }
        legal => format!("ply {ply}: \"{quoted}\" is not a legal move. These are: {legal}"),
    }
}
