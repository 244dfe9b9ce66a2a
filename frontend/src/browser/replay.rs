//! A finished match as a link. People keep these, so version 1 must open for good.

use stringphone_shared::games::Seat;
use stringphone_shared::room::{MAX_NAME, Snapshot, printable};

use super::url::{escape, parameter};

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub game: String,
    /// The names are in the order of the seats.
    pub names: Vec<String>,
    pub moves: Vec<String>,
    /// These are the outcomes of chance, such as the rolls of dice.
    pub chance: Vec<String>,
    /// A draw has no winners.
    pub winners: Vec<Seat>,
}

impl Replay {
    pub fn of(room: &Snapshot) -> Self {
        let current = &room.current;
        Self {
            game: current.game.clone(),
            names: room.players().map(|(_, member)| member.name.clone()).collect(),
            moves: current.position.moves.clone(),
            chance: current.chance.clone(),
            winners: current.winners.clone(),
        }
    }

    pub fn from_address(game: String) -> Option<Self> {
        parameter("v").filter(|version| version == "1")?;
        let words =
            |key| Some(parameter(key)?.split_whitespace().map(String::from).collect::<Vec<_>>());
        let name = |seat| {
            Some(printable(&parameter(&format!("p{seat}"))?).chars().take(MAX_NAME).collect())
        };
        Some(Self {
            game,
            names: (0..8).map_while(name).collect(),
            moves: words("moves")?,
            chance: words("chance").unwrap_or_default(),
            // The winners come last, so a link that was cut short is refused and not shown as a shorter match.
            winners: words("won")
                .filter(|seats| !seats.is_empty())?
                .iter()
                .filter_map(|seat| seat.parse().ok().map(Seat))
                .collect(),
        })
    }

    pub fn query(&self) -> String {
        let words =
            |list: &[String]| list.iter().map(|word| escape(word)).collect::<Vec<_>>().join("+");
        let mut query = format!("?replay={}&v=1", escape(&self.game));
        for (seat, name) in self.names.iter().enumerate() {
            query += &format!("&p{seat}={}", escape(name));
        }
        if !self.chance.is_empty() {
            query += &format!("&chance={}", words(&self.chance));
        }
        let mut winners: Vec<_> = self.winners.iter().map(|seat| seat.0.to_string()).collect();
        winners.extend(winners.is_empty().then(|| "none".into()));
        format!("{query}&moves={}&won={}", words(&self.moves), words(&winners))
    }
}
