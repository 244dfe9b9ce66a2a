//! The site's games, each with the view that this page has for it. Screens get them as a property.

use std::cell::OnceCell;

use serde_json::Value;
use stringphone_shared::games::{Game, GameOption, Info};
use wasm_bindgen_futures::spawn_local;

use super::erased::{Code, View};
use super::traits::About;
use super::web;
use crate::chunk;

const PLAIN_PICTURE: &str = r##"<svg viewBox="0 0 96 96" aria-hidden="true" stroke="#2b2340" stroke-width="2.5" stroke-linecap="round">
<rect x="2" y="2" width="92" height="92" rx="14" fill="#fffaf0"/><path d="M20 24h56M20 40h38" stroke-width="6"/>
<rect x="16" y="58" width="28" height="22" rx="7" fill="#f9bd2f"/><rect x="52" y="58" width="28" height="22" rx="7" fill="#2563d9"/></svg>"##;

#[derive(Clone, Copy)]
pub struct Catalogue {
    pub site_name: &'static str,
    pub entries: &'static [View],
    all_rules: &'static OnceCell<Vec<Game>>,
}

impl Catalogue {
    /// `site` is what the relay says of itself. Call this once for a page: hosts need `'static` rules,
    /// so the lists are leaked.
    pub fn new(views: &'static [View], site: Option<&Value>) -> Self {
        let listed = |site: &Value| list(&site["games"]).map(|game| entry(game, views)).collect();
        Self {
            site_name: site.map_or("Stringphone", |site| text(&site["name"])),
            entries: site.map_or(views, |site| Vec::leak(listed(site))),
            all_rules: Box::leak(Box::default()),
        }
    }

    pub fn entry(self, id: &str) -> Option<&'static View> {
        self.entries.iter().find(|entry| entry.info.id.eq_ignore_ascii_case(id))
    }

    pub fn info(self, id: &str) -> Option<&'static Info> {
        Some(&self.entry(id)?.info)
    }

    /// Gives the id of the game with the most seats.
    pub fn widest(self) -> &'static str {
        let infos = self.entries.iter().map(|entry| &entry.info);
        infos.max_by_key(|info| info.seats.end()).map_or("", |info| info.id)
    }

    /// Gives a game's code, if this page has fetched that version of it.
    pub fn code(self, id: &str, version: u32) -> Option<&'static Code> {
        self.entry(id)?.code().filter(|code| code.game.info.version == version)
    }

    pub fn is_missing(self, id: &str) -> bool {
        self.entry(id).is_some_and(View::is_missing)
    }

    /// Gives one game's rules, or none if this page has no code for it.
    pub fn rules(self, id: &str) -> &'static [Game] {
        self.entry(id).and_then(View::code).map_or(&[], |code| std::slice::from_ref(&code.game))
    }

    /// Gives the rules of every Rust game that has a view, once [`fetch_all`](Self::fetch_all) has succeeded.
    pub fn all_rules(self) -> &'static [Game] {
        self.all_rules.get().map_or(&[], Vec::as_slice)
    }

    pub fn prefetch(self, id: &str) {
        if let Some(entry) = self.entry(id) {
            spawn_local(async { _ = entry.fetch().await });
        }
    }

    pub async fn fetch(self, id: &str) -> Option<&'static [Game]> {
        if let Some(entry) = self.entry(id) {
            entry.fetch().await?;
        }
        Some(self.rules(id))
    }

    pub async fn fetch_all(self) -> Option<&'static [Game]> {
        let entries = || self.entries.iter().filter(|entry| !entry.info.is_web);
        entries().for_each(|entry| self.prefetch(entry.info.id));
        let mut rules = Vec::new();
        for entry in entries() {
            rules.extend_from_slice(self.fetch(entry.info.id).await?);
        }
        Some(self.all_rules.get_or_init(|| rules))
    }
}

/// A view is of use only if it was built for the rules that the relay has.
fn entry(game: &Value, views: &[View]) -> View {
    let is_its = |view: &&View| game["id"] == view.info.id && game["version"] == view.info.version;
    views.iter().find(is_its).cloned().unwrap_or_else(|| {
        let info = Info {
            id: text(&game["id"]),
            title: text(&game["title"]),
            seats: number(&game["seats"][0]) as u8..=number(&game["seats"][1]) as u8,
            help: text(&game["help"]),
            options: list(&game["options"]).map(option).collect::<Vec<_>>().leak(),
            version: number(&game["version"]) as u32,
            is_real_time: game["real_time"] == true,
            has_turns: game["turns"] == true,
            has_secrets: game["secrets"] == true,
            has_levels: game["levels"] == true,
            has_drop_in: false,
            is_web: game["web"].is_object(),
            controllers: number(&game["controllers"]) as u8,
        };
        if info.is_web {
            return web_entry(info, &game["web"]);
        }
        let (blurb, rules) = (info.help.lines().next().unwrap_or_default(), info.help);
        View::plain(info, About { blurb, rules, picture: PLAIN_PICTURE })
    })
}

fn web_entry(info: Info, web: &Value) -> View {
    // The relay makes the icon's name from the game's id, so it needs no escaping.
    let icon = web["icon"].as_str().map(|icon| &*format!(r#"<svg viewBox="0 0 96 96" aria-hidden="true"><image href="{icon}" x="4" y="4" width="88" height="88" style="clip-path:inset(0 round 14px)"/></svg>"#).leak());
    let source = web["source"]
        .as_str()
        .filter(|url| !url.is_empty())
        .map(|url| format!("\nIts source code is at {url}"));
    let blurb = text(&web["blurb"]);
    let rules = format!("{blurb}{}", source.unwrap_or_default()).leak().trim();
    View::plain(info, About { blurb, rules, picture: icon.unwrap_or(PLAIN_PICTURE) })
        .fetched_by(|| Box::pin(chunk!(web: View = View::of_web_board(web::board))))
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
