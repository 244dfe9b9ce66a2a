//! Reads records of two-player games as people and their programs write them: one game a line, or PGN.

use super::notation::result_text;
use super::{Game, Info, MoveMatch, Options, Seat, Standings, Turn};

/// How much of a wrong word is quoted, in characters.
const MAX_QUOTED: usize = 20;
/// The most moves that a record may have. The longest chess game had 538.
const MAX_PLIES: usize = 10_000;
/// A game keeps so many tags, and so many lines that may be prose wait to be judged.
const MAX_KEPT: usize = 64;
const STANDARD_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

/// One game that was read.
#[derive(Debug, Default)]
pub struct GameRecord {
    /// The names in the `White` and `Black` tags, in the order of the seats.
    pub names: [String; 2],
    /// The moves, in the game's own notation.
    pub moves: Vec<String>,
    /// If the moves end the game they decide, and else the record's own result does. It is `None` if there is neither.
    pub winners: Option<Vec<Seat>>,
    /// The other tags, each with its name in lower case.
    pub tags: Vec<(String, String)>,
}

/// Takes lines, and gives each game, or a message with the line and the cause of what is wrong with it.
pub struct RecordReader<'a> {
    game: &'a Game,
    line: usize,
    current: Option<Reading>,
    finished: Vec<Result<GameRecord, String>>,
    /// The faults of lines that began with no move. Among PGN games such lines are prose, and no games at all.
    doubtful: Vec<String>,
    has_seen_tags: bool,
    is_after_blank: bool,
}

struct Reading {
    game: &'static str,
    sides: [&'static str; 2],
    position: MoveMatch,
    record: GameRecord,
    fault: Option<String>,
    has_tags: bool,
    has_numbers: bool,
    has_words: bool,
    is_in_comment: bool,
    /// How many variations are open.
    depth: u32,
}

impl<'a> RecordReader<'a> {
    /// Whether a game's moves alone tell how a match for two went.
    pub fn can_read(game: &Info) -> bool {
        game.has_turns && !game.has_secrets && game.seats.contains(&2)
    }

    /// A reader for a game that it [`can_read`](Self::can_read).
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            line: 0,
            current: None,
            finished: Vec::new(),
            doubtful: Vec::new(),
            has_seen_tags: false,
            is_after_blank: false,
        }
    }

    /// Gives the games that this line has completed.
    pub fn read_line(&mut self, line: &str) -> Vec<Result<GameRecord, String>> {
        self.line += 1;
        let mut rest = line.trim_start_matches('\u{FEFF}').trim();
        if self.current.as_ref().is_some_and(|reading| !self.continues(reading, rest)) {
            self.end_game();
        }
        self.is_after_blank = rest.is_empty();
        while !rest.is_empty()
            && (!rest.starts_with(['#', '%'])
                || self.current.as_ref().is_some_and(|reading| reading.is_in_comment))
        {
            let (game, line) = (self.game, self.line);
            let reading = self.current.get_or_insert_with(|| Reading::new(game));
            let (token, others) = reading.split(rest);
            rest = others.trim_start_matches(is_separator);
            match reading.read(token) {
                Ok(true) => {}
                Ok(false) => self.end_game(),
                Err(cause) => _ = reading.fault.get_or_insert(format!("line {line}, {cause}")),
            }
        }
        if self.current.as_ref().is_some_and(|reading| {
            !(reading.has_tags
                || reading.has_numbers
                || (reading.is_in_comment && !reading.has_words))
        }) {
            self.end_game();
        }
        std::mem::take(&mut self.finished)
    }

    /// Gives the last game, at the end of the input.
    pub fn finish(mut self) -> Vec<Result<GameRecord, String>> {
        self.end_game();
        self.settle_doubts();
        self.finished
    }

    /// Gives the games that are complete, and a fault for a line that is too long to read.
    pub fn skip_line(&mut self, cause: &str) -> Vec<Result<GameRecord, String>> {
        self.line += 1;
        self.current.take_if(|reading| reading.has_tags && !reading.has_words);
        self.end_game();
        self.settle_doubts();
        self.finished.push(Err(format!("line {}: {cause}", self.line)));
        std::mem::take(&mut self.finished)
    }

    fn settle_doubts(&mut self) {
        self.finished.extend(self.doubtful.drain(..).filter(|_| !self.has_seen_tags).map(Err));
    }

    /// PGN is wrapped, so a game with tags or move numbers goes on until a line must begin another.
    fn continues(&self, reading: &Reading, line: &str) -> bool {
        let mut words = line.split(is_separator).filter(|word| !word.is_empty());
        let first_number =
            words.clone().find_map(|word| word.split_once('.')?.0.parse::<u32>().ok());
        let could_open = |word| Reading::new(self.game).play(word).is_ok();
        match () {
            () if line.is_empty() => true,
            // A comment or a variation that is never closed must not swallow the next game.
            () if line.starts_with('[') && line.ends_with("\"]") => !reading.has_words,
            () if reading.is_in_comment || reading.depth > 0 => {
                reading.has_tags || !line.starts_with("1.")
            }
            () if line.starts_with('[') => !reading.has_words,
            () if reading.has_tags => {
                !(self.is_after_blank
                    && reading.has_words
                    && line.starts_with(char::is_alphabetic)
                    && reading.position.read_move(words.next().unwrap_or_default()).is_none())
            }
            () => first_number
                .map_or_else(|| !words.next().is_some_and(could_open), |number| number > 1),
        }
    }

    fn end_game(&mut self) {
        let Some(Reading {
            position,
            mut record,
            mut fault,
            has_words,
            has_tags,
            has_numbers,
            is_in_comment,
            depth,
            ..
        }) = self.current.take()
        else {
            return;
        };
        if is_in_comment || depth > 0 {
            fault.get_or_insert(format!(
                "line {}: a comment or a variation is never closed",
                self.line
            ));
        }
        // Elsewhere players may go on past a position that our rules call a draw, and then resign or lose on time.
        if let Turn::Over { winners } = position.turn()
            && (!winners.is_empty() || record.winners.is_none())
        {
            if let Some(stated) = record.winners.as_ref().filter(|&stated| *stated != winners) {
                let (stated, true_result) =
                    (result_text(Some(stated)), result_text(Some(&winners)));
                fault.get_or_insert(format!(
                    "line {}: the result is given as {stated}, but the moves end in {true_result}",
                    self.line
                ));
            }
            record.winners = Some(winners);
        }
        self.has_seen_tags |= has_tags;
        if !has_tags
            && !has_numbers
            && record.moves.is_empty()
            && self.doubtful.len() < MAX_KEPT
            && let Some(fault) = fault.take()
        {
            return self.doubtful.push(fault);
        }
        self.settle_doubts();
        self.finished.extend(fault.map(Err).or(has_words.then_some(Ok(record))));
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",\"\u{FEFF}".contains(letter)
}

/// `Some(None)` is the result of a game that is unfinished.
fn read_result(word: &str) -> Option<Option<Vec<Seat>>> {
    Some(match word.replace('–', "-").as_str() {
        "1-0" => Some(vec![Seat(0)]),
        "0-1" => Some(vec![Seat(1)]),
        "1/2-1/2" | "½-½" | "1/2" => Some(Vec::new()),
        "*" => None,
        _ => return None,
    })
}

/// A result may be given as each side's discs or points.
fn read_score(word: &str) -> Option<Vec<Seat>> {
    let (first, second) = word.split_once(['-', '–', ':'])?;
    let scores = [first.trim().parse::<u8>().ok()?, second.trim().parse().ok()?];
    Some(Standings::by_rank(&scores).winners)
}

/// Books mark who stands better with signs, a novelty with N, and a diagram with D.
fn is_remark(word: &str) -> bool {
    ["N", "TN", "D"].contains(&word) || word.chars().all(|sign| "+-–=/~±∓⩲⩱∞□#".contains(sign))
}

impl Reading {
    fn new(game: &Game) -> Self {
        let position = game.start(2, &Options::default()).expect("the game is for two");
        Self {
            game: game.info.id,
            sides: game.sides,
            position,
            record: GameRecord::default(),
            fault: None,
            has_tags: false,
            has_numbers: false,
            has_words: false,
            is_in_comment: false,
            depth: 0,
        }
    }

    /// Splits off the next token: a tag, a comment, a bracket or a word.
    fn split<'t>(&self, text: &'t str) -> (&'t str, &'t str) {
        let through = |end: &str| text.find(end).map_or(text.len(), |at| at + end.len());
        text.split_at(match text.as_bytes()[0] {
            first if self.is_in_comment || first == b'{' => through("}"),
            b'[' => through("\"]"),
            b';' if self.has_tags => text.len(),
            b'(' | b')' | b';' => 1,
            _ => text
                .find(|letter| is_separator(letter) || "{();".contains(letter))
                .unwrap_or(text.len()),
        })
    }

    /// Says whether the game goes on after this token.
    fn read(&mut self, token: &str) -> Result<bool, String> {
        match token.as_bytes().first() {
            first if self.is_in_comment || first == Some(&b'{') => {
                self.is_in_comment = !token.ends_with('}')
            }
            Some(b'(') => {
                self.depth += 1;
                self.has_words
                    .then_some(())
                    .ok_or("a record must begin with a move or a PGN tag")?;
            }
            Some(b')') if self.depth > 0 => self.depth -= 1,
            None | Some(b';' | b'$') => {}
            _ if self.depth > 0 => {}
            Some(b'[') => self.read_tag(token)?,
            _ => {
                self.has_words = true;
                if let Some(winners) = read_result(token) {
                    self.record.winners = winners;
                    return Ok(false);
                }
                self.read_word(token)?;
            }
        }
        Ok(true)
    }

    fn read_tag(&mut self, tag: &str) -> Result<(), String> {
        self.has_tags = true;
        let (name, value) = tag
            .trim_matches(['[', ']'])
            .split_once('"')
            .ok_or("a tag is written [Name \"value\"]")?;
        let value =
            value.strip_suffix('"').unwrap_or(value).replace("\\\"", "\"").replace("\\\\", "\\");
        match name.trim().to_ascii_lowercase().as_str() {
            side if let Some(seat) =
                self.sides.iter().position(|own| own.eq_ignore_ascii_case(side)) =>
            {
                self.record.names[seat] = value
            }
            "result" => {
                self.record.winners =
                    read_result(value.trim()).unwrap_or_else(|| read_score(&value))
            }
            "fen" if !value.starts_with(STANDARD_START) => {
                return Err("only games from the usual opening position can be read".into());
            }
            "variant"
                if !["standard", "normal", self.game, ""]
                    .contains(&value.to_ascii_lowercase().as_str()) =>
            {
                return Err(format!("the variant \"{}\" is not played here", quoted(&value)));
            }
            other if self.record.tags.len() < MAX_KEPT => {
                self.record.tags.push((other.into(), value))
            }
            _ => {}
        }
        Ok(())
    }

    fn read_word(&mut self, word: &str) -> Result<(), String> {
        // A move's number says nothing new. Where moves are digits too, it must be the right one.
        let is_number = |(digits, rest): &(&str, &str)| {
            digits.parse::<usize>().is_ok_and(|number| {
                number == self.record.moves.len() / 2 + 1
                    || !rest.starts_with(|next: char| next.is_ascii_digit())
            })
        };
        let numbered = word.split_once('.').filter(is_number);
        self.has_numbers |= numbered.is_some();
        let word = numbered
            .map_or(word, |(_, rest)| rest)
            .trim_start_matches(['.', '…'])
            .trim_end_matches(['!', '?']);
        // Where moves are digits, a dash may part two of them.
        let is_final_score = read_score(word).is_some()
            && (self.has_tags || matches!(self.position.turn(), Turn::Over { .. }));
        // The rules make a forced pass by themselves.
        let says_nothing = ["pass", "pa", "ps", "e.p.", "e.p", "ep"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
            || (is_remark(word) && !self.record.moves.is_empty());
        if self.fault.is_some()
            || is_final_score
            || (says_nothing && self.position.read_move(word).is_none())
        {
            Ok(())
        } else {
            self.play(word)
        }
    }

    /// Plays all of a word, which may hold many moves, as `f5d6c3` does.
    fn play(&mut self, mut word: &str) -> Result<(), String> {
        while !word.is_empty() {
            let mover = self.position.mover();
            let goes_on = !self.position.acting().is_empty();
            let legal = if goes_on { self.position.legal_moves(mover) } else { Vec::new() };
            let starts_it = |text: &&String| {
                word.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text))
            };
            let whole = self.position.read_move(word).map(|text| (text, word.len()));
            let found = whole.or_else(|| {
                legal
                    .iter()
                    .filter(starts_it)
                    .max_by_key(|text| text.len())
                    .map(|text| (text.clone(), text.len()))
            });
            let ply = self.record.moves.len() + 1;
            match found.filter(|(text, _)| {
                (self.has_tags || !legal.is_empty())
                    && ply <= MAX_PLIES
                    && self.position.replay(mover, text)
            }) {
                Some((text, length)) => {
                    self.record.moves.push(text);
                    word = &word[length..];
                }
                None if legal.is_empty() => {
                    return Err(format!(
                        "ply {ply}: \"{}\" comes after the end of the game",
                        quoted(word)
                    ));
                }
                None => {
                    let legal: Vec<_> = legal
                        .iter()
                        .filter_map(|text| self.position.notation(mover, text))
                        .collect();
                    return Err(format!(
                        "ply {ply}: \"{}\" is not a legal move. These are: {}",
                        quoted(word),
                        legal.join(" ")
                    ));
                }
            }
        }
        Ok(())
    }
}

fn quoted(word: &str) -> String {
    word.chars().filter(|letter| !letter.is_control()).take(MAX_QUOTED).collect()
}
