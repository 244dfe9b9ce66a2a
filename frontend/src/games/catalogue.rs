//! The site's games, each with what this edition of the page has of it. Screens get them as a property.

use std::ops::RangeInclusive;

use serde_json::Value;
use stringphone_shared::games::{Game, GameOption};

use super::view::{About, Code, View};
use crate::session::NewFastPath;

const PLAIN_PICTURE: &str = r##"<svg viewBox="0 0 96 96" aria-hidden="true" stroke="#2b2340" stroke-width="2.5" stroke-linecap="round">
<rect x="2" y="2" width="92" height="92" rx="14" fill="#fffaf0"/><path d="M20 24h56M20 40h38" stroke-width="6"/>
<rect x="16" y="58" width="28" height="22" rx="7" fill="#f9bd2f"/><rect x="52" y="58" width="28" height="22" rx="7" fill="#2563d9"/></svg>"##;

#[derive(Clone, Copy)]
pub struct Catalogue {
    pub site_name: &'static str,
    pub entries: &'static [Entry],
    /// The rules of the views whose code this edition has.
    pub games: &'static [Game],
}

pub struct Entry {
    pub id: &'static str,
    pub title: &'static str,
    pub seats: RangeInclusive<u8>,
    pub is_real_time: bool,
    pub has_turns: bool,
    pub options: &'static [GameOption],
    pub about: About,
    /// A game with no view is played online only, on a plain board.
    pub view: Option<&'static View>,
}

impl Catalogue {
    /// `site` is what the relay says of itself. Call this once for a page: hosts and guests need
    /// `'static` rules, so the lists are leaked.
    pub fn new(views: &'static [View], site: Option<&Value>) -> Self {
        let entries: Vec<_> = match site.and_then(|site| site["games"].as_array()) {
            Some(games) => games.iter().map(|game| Entry::listed(game, views)).collect(),
            None => views.iter().map(Entry::of).collect(),
        };
        let games: Vec<_> = entries
            .iter()
            .filter_map(|entry| Some(entry.view?.code.as_ref()?.game.clone()))
            .collect();
        Self {
            site_name: site.map_or("Stringphone", |site| text(&site["name"])),
            entries: entries.leak(),
            games: games.leak(),
        }
    }

    pub fn entry(self, id: &str) -> Option<&'static Entry> {
        self.entries.iter().find(|entry| entry.id.eq_ignore_ascii_case(id))
    }

    /// Gives a game's code, if this page has that version of it.
    pub fn code(self, id: &str, version: u32) -> Option<&'static Code> {
        self.entry(id)?.view?.code.as_ref().filter(|code| code.game.version == version)
    }

    pub(crate) fn new_fast_path(self) -> Option<NewFastPath> {
        self.entries.iter().find_map(|entry| entry.view?.code.as_ref()?.new_fast_path)
    }

    /// Says whether the game has a view whose code this edition lacks.
    pub fn needs_full_edition(self, id: &str) -> bool {
        self.entry(id).and_then(|entry| entry.view).is_some_and(|view| view.code.is_none())
    }
}

impl Entry {
    fn of(view: &'static View) -> Self {
        let View { id, title, is_real_time, .. } = *view;
        let game = view.code.as_ref().map(|code| &code.game);
        let (has_turns, options) =
            game.map_or((!is_real_time, &[][..]), |game| (game.has_turns(), game.options));
        Self {
            id,
            title,
            seats: view.seats.clone(),
            is_real_time,
            has_turns,
            options,
            about: view.about.clone(),
            view: Some(view),
        }
    }

    fn listed(game: &Value, views: &'static [View]) -> Self {
        let is_its = |view: &&View| {
            game["id"] == view.id
                && view.code.as_ref().is_none_or(|code| game["version"] == code.game.version)
        };
        let (view, help) = (views.iter().find(is_its), text(&game["help"]));
        let plain = || About {
            blurb: help.lines().next().unwrap_or_default(),
            rules: help,
            picture: PLAIN_PICTURE,
        };
        Self {
            id: text(&game["id"]),
            title: text(&game["title"]),
            seats: number(&game["seats"][0]) as u8..=number(&game["seats"][1]) as u8,
            is_real_time: game["real_time"] == true,
            has_turns: game["turns"] == true,
            options: list(&game["options"]).map(option).collect::<Vec<_>>().leak(),
            about: view.map_or_else(plain, |view| view.about.clone()),
            view,
        }
    }
}

fn option(json: &Value) -> GameOption {
    let (name, label, default) = (text(&json["name"]), text(&json["label"]), &json["default"]);
    match json["kind"].as_str() {
        Some("choice") => GameOption::choice(
            name,
            label,
            list(&json["choices"]).map(text).collect::<Vec<_>>().leak(),
            text(default),
        ),
        Some("number") => GameOption::number(
            name,
            label,
            number(&json["min"])..=number(&json["max"]),
            number(default),
        ),
        _ => GameOption::switch(name, label, *default == true),
    }
}

fn text(json: &Value) -> &'static str {
    json.as_str().unwrap_or_default().to_string().leak()
}

fn number(json: &Value) -> i32 {
    json.as_i64().unwrap_or_default() as i32
}

fn list(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}

impl PartialEq for Catalogue {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.entries, other.entries)
    }
}
