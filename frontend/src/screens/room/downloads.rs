//! Fetches the code that a room turns out to need, while the room stays on screen.

use stringphone_shared::room::Snapshot;
use yew::Callback;

use crate::browser::chunk::Download;
use crate::browser::storage::Scope;
use crate::games::Catalogue;
use crate::session::Probe;
use crate::{chunk, lab};

const LAB_KEY: &str = "1.lab";

pub enum Arrival {
    Game,
    Lab(Box<dyn Probe>),
}

pub struct Downloads {
    games: Vec<(&'static str, Download)>,
    lab: Option<Download>,
    /// It is given `None` after each failure.
    report: Callback<Option<Arrival>>,
}

/// Names the game that is played, and the next one.
pub fn games_of(room: &Snapshot) -> impl Iterator<Item = &str> {
    [&room.current.game]
        .into_iter()
        .chain(room.next.as_ref().map(|next| &next.game))
        .map(String::as_str)
}

pub fn was_lab_open() -> bool {
    Scope::Tab.get(LAB_KEY).is_some_and(|open| open == "true")
}

impl Downloads {
    pub fn new(report: Callback<Option<Arrival>>) -> Self {
        Self { games: Vec::new(), lab: None, report }
    }

    pub fn missing_games(&self) -> Vec<&'static str> {
        self.games.iter().map(|(id, _)| *id).collect()
    }

    pub fn update(&mut self, catalogue: Catalogue, room: &Snapshot) {
        self.games
            .retain(|(id, _)| catalogue.is_missing(id) && games_of(room).any(|game| game == *id));
        for entry in games_of(room).filter_map(|id| catalogue.entry(id)) {
            if entry.is_missing() && !self.missing_games().contains(&entry.info.id) {
                let fetch = || Box::pin(async { entry.fetch().await.map(|()| Arrival::Game) }) as _;
                self.games.push((entry.info.id, Download::start(fetch, self.report.clone())));
            }
        }
    }

    pub fn set_lab(&mut self, is_open: bool) {
        Scope::Tab.set(LAB_KEY, &is_open.to_string());
        let probe = || chunk!(lab: Box<dyn Probe> = lab::new_probe());
        let fetch = move || Box::pin(async move { probe().await.map(Arrival::Lab) }) as _;
        self.lab = is_open.then(|| Download::start(fetch, self.report.clone()));
    }
}
