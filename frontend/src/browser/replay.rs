//! A finished match as a link. People keep these, so version 1 must open for good.

use js_sys::Date;
use stringphone_shared::games::{Game, GameRecord, Options, Seat, Transcript};
use stringphone_shared::room::{
    Ending, Handover, MAX_NAME, PastMatch, Snapshot, TimeControl, printable,
};

use super::url::{Query, escape, unescape};

const ENDINGS: [(Ending, &str); 9] = [
    (Ending::Resigned, "resigned"),
    (Ending::Abandoned, "away"),
    (Ending::OutOfTime, "time"),
    (Ending::Agreed, "agreed"),
    (Ending::TooLong, "long"),
    (Ending::CalledOff, "off"),
    (Ending::Removed, "removed"),
    (Ending::Unfinished, "open"),
    (Ending::Other, "other"),
];

/// A finished match, as a game's [`Export`](crate::games::Export) is given it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// The game's id.
    pub game: String,
    /// The version of its rules.
    pub version: u32,
    /// The match's options.
    pub options: Options,
    /// The names are those at the end, in the order of the seats.
    pub names: Vec<String>,
    /// The moves, in the game's notation.
    pub moves: Vec<String>,
    /// The seat that made each move. It may be empty in a game with turns.
    pub movers: Vec<Seat>,
    /// The outcomes of chance, such as the rolls of dice.
    pub chance: Vec<String>,
    /// A draw has no winners.
    pub winners: Vec<Seat>,
    /// How the match ended early. There is no ending if the moves ended it, or in links from the first release.
    pub ending: Option<Ending>,
    /// The time control, if it was timed.
    pub clock: Option<TimeControl>,
    /// The day on which it began, as in `2026.12.29`.
    pub date: Option<String>,
    pub(crate) dropouts: Vec<Dropout>,
}

/// A player who gave a seat up after so many moves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dropout {
    pub seat: Seat,
    pub ply: usize,
    pub cause: Ending,
    pub name: String,
}

impl Replay {
    pub(crate) fn of(room: &Snapshot) -> Self {
        let current = &room.current;
        Self {
            game: current.game.clone(),
            version: current.version,
            options: current.options.clone(),
            movers: current.position.movers.clone(),
            names: room.players().map(|(_, member)| member.name.clone()).collect(),
            moves: current.position.moves.clone(),
            chance: current.chance.clone(),
            winners: current.winners.clone(),
            ending: current.ending,
            clock: current.clocks.as_ref().map(|clocks| clocks.control),
            date: current.date.map(local_day),
            dropouts: current.handovers.iter().map(Dropout::of).collect(),
        }
    }

    pub(crate) fn of_past(past: &PastMatch) -> Self {
        Self {
            game: past.game.clone(),
            version: past.version,
            options: past.options.clone(),
            movers: past.movers.clone(),
            names: past.names.clone(),
            moves: past.moves.clone(),
            chance: past.chance.clone(),
            winners: past.winners.clone(),
            ending: past.ending,
            clock: past.clock,
            date: past.date.map(local_day),
            dropouts: past.handovers.iter().map(Dropout::of).collect(),
        }
    }

    pub(crate) fn of_record(
        game: &Game,
        GameRecord { names, moves, winners, tags }: GameRecord,
    ) -> Self {
        let tag =
            |wanted| tags.iter().find(|(name, _)| name == wanted).map_or("", |(_, value)| value);
        let ending = match winners.as_deref() {
            None => Ending::Unfinished,
            Some(_) if tag("termination").to_ascii_lowercase().contains("time") => {
                Ending::OutOfTime
            }
            Some([]) => Ending::Agreed,
            Some(_) => Ending::Other,
        };
        Self {
            game: game.info.id.into(),
            version: game.info.version,
            options: Options::default(),
            movers: Vec::new(),
            names: (0..).zip(names).map(|(seat, name)| clean_name(&name, Seat(seat))).collect(),
            moves,
            chance: Vec::new(),
            ending: Some(ending),
            clock: read_clock(tag("timecontrol")),
            date: read_day(tag("date")),
            winners: winners.unwrap_or_default(),
            dropouts: Vec::new(),
        }
    }

    pub(crate) fn transcript(&self) -> Transcript {
        let Self { options, chance, moves, movers, .. } = self.clone();
        Transcript { seats: self.names.len() as u8, options, chance, moves, movers }
    }

    pub(crate) fn parse(game: String, query: &Query) -> Option<Self> {
        query.word("v").filter(|version| version == "1")?;
        let words = |text: String| text.split_whitespace().map(unescape).collect::<Vec<_>>();
        let list = |key| query.text(key).map(words).unwrap_or_default();
        let name = |seat: u8| Some(clean_name(&query.text(&format!("p{seat}"))?, Seat(seat)));
        let dropout = |index: u8| Dropout::parse(&query.text(&format!("out{index}"))?);
        let seats = |text| {
            words(text).iter().map(|seat| seat.parse().ok().map(Seat)).collect::<Option<Vec<_>>>()
        };
        // The winners come last, so a link that was cut short is refused and not shown as a shorter match.
        let winners = match query.word("won").filter(|seats| !seats.is_empty())? {
            none if none == "none" => Vec::new(),
            some => seats(some)?,
        };
        Some(Self {
            game,
            names: (0..u8::MAX).map_while(name).collect(),
            version: query.word("rules").map_or(Some(1), |version| version.parse().ok())?,
            options: query.options(),
            moves: words(query.text("moves")?),
            movers: seats(query.text("by").unwrap_or_default())?,
            chance: list("chance"),
            winners,
            ending: query.word("end").as_deref().and_then(parse_ending),
            clock: query.text("clock").and_then(|text| read_clock(&text)),
            date: query.text("date").and_then(|text| read_day(&text)),
            dropouts: (0..u8::MAX).map_while(dropout).collect(),
        })
    }

    pub(crate) fn query(&self) -> String {
        // An item is escaped twice, so that a space within it is not taken for a separator.
        let words = |list: &[String]| {
            list.iter().map(|word| escape(&escape(word))).collect::<Vec<_>>().join("+")
        };
        let mut query = format!("?replay={}&v=1", escape(&self.game));
        for (seat, name) in self.names.iter().enumerate() {
            query += &format!("&p{seat}={}", escape(name));
        }
        for (index, Dropout { seat, ply, cause, name }) in self.dropouts.iter().enumerate() {
            query +=
                &format!("&out{index}={}.{ply}.{}.{}", seat.0, ending_word(*cause), escape(name));
        }
        let options: Vec<_> =
            self.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let movers: Vec<_> = self.movers.iter().map(|seat| seat.0.to_string()).collect();
        let version = Vec::from_iter((self.version != 1).then(|| self.version.to_string()));
        for (key, list) in
            [("rules", &version), ("options", &options), ("chance", &self.chance), ("by", &movers)]
        {
            if !list.is_empty() {
                query += &format!("&{key}={}", words(list));
            }
        }
        query.extend(self.date.iter().map(|date| format!("&date={date}")));
        query.extend(
            self.clock.map(|clock| format!("&clock={}+{}", clock.seconds, clock.increment)),
        );
        if let Some(ending) = self.ending {
            query += &format!("&end={}", ending_word(ending));
        }
        let mut winners: Vec<_> = self.winners.iter().map(|seat| seat.0.to_string()).collect();
        winners.extend(winners.is_empty().then(|| "none".into()));
        format!("{query}&moves={}&won={}", words(&self.moves), words(&winners))
    }

    /// Names who had made each seat's moves when so many had been made.
    pub(crate) fn names_at(&self, ply: usize) -> Vec<String> {
        let name = |(seat, last): (u8, &String)| {
            let mut dropouts = self.dropouts.iter().filter(|dropout| dropout.seat == Seat(seat));
            match (dropouts.clone().find(|dropout| ply <= dropout.ply), dropouts.next_back()) {
                (Some(playing), _) => playing.name.clone(),
                (None, Some(gone)) => format!("{last} for {}", gone.name),
                (None, None) => last.clone(),
            }
        };
        (0..=u8::MAX).zip(&self.names).map(name).collect()
    }
}

impl Dropout {
    fn of(Handover { seat, ply, cause, name, .. }: &Handover) -> Self {
        Self { seat: *seat, ply: *ply as usize, cause: *cause, name: name.clone() }
    }

    fn parse(text: &str) -> Option<Self> {
        let mut parts = text.splitn(4, '.');
        let (seat, ply) = (Seat(parts.next()?.parse().ok()?), parts.next()?.parse().ok()?);
        Some(Self {
            seat,
            ply,
            cause: parse_ending(parts.next()?)?,
            name: clean_name(parts.next()?, seat),
        })
    }
}

/// The first release called whoever played the computer "You", which is wrong on any other screen.
fn clean_name(written: &str, seat: Seat) -> String {
    match printable(written) {
        name if name.is_empty() || name.eq_ignore_ascii_case("you") => {
            format!("Player {}", seat.index() + 1)
        }
        name => name.chars().take(MAX_NAME).collect(),
    }
}

fn local_day(seconds: u32) -> String {
    let date = Date::new(&(1000.0 * f64::from(seconds)).into());
    let [month, day] = [date.get_month() + 1, date.get_date()]
        .map(|number| format!("{}{}", number / 10, number % 10));
    format!("{}.{month}.{day}", date.get_full_year())
}

fn read_day(text: &str) -> Option<String> {
    (text.len() == 10 && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
        .then(|| text.into())
}

/// Reads seconds and an increment, as PGN has them. In a link the plus has become a space.
fn read_clock(text: &str) -> Option<TimeControl> {
    let (seconds, increment) = text
        .trim_start_matches("1/")
        .split_once(['+', ' '])
        .unwrap_or((text.trim_start_matches("1/"), "0"));
    Some(TimeControl { seconds: seconds.parse().ok()?, increment: increment.parse().ok()? })
}

fn parse_ending(word: &str) -> Option<Ending> {
    ENDINGS.into_iter().find(|(_, known)| *known == word).map(|(ending, _)| ending)
}

fn ending_word(ending: Ending) -> &'static str {
    ENDINGS.into_iter().find(|(known, _)| *known == ending).map_or("", |(_, word)| word)
}
