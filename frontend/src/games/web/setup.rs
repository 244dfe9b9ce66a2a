//! Where a web game is, and all that it is told of its room.

use serde_json::{Value, json};
use stringphone_shared::Random;
use stringphone_shared::room::{Member, MemberId, Snapshot, WebGuest};

use crate::browser::url::escape;
use crate::browser::{site, window};

#[derive(Clone, PartialEq)]
pub struct Place {
    pub origin: String,
    pub entry: String,
    /// What a player who cannot reach the origin should ask of the site's host.
    pub advice: String,
    /// For each controller of a couch game, its controls with their `button`, `label` and `key`.
    pub controllers: Value,
}

impl Place {
    pub fn of(game: &str) -> Self {
        let (site, location) = (site::read().unwrap_or_default(), window().location());
        let (origin, advice) = match (site["web"]["url"].as_str(), &site["web"]["port"]) {
            (Some(url), _) => (url.into(), "check that this address leads to --web-http".into()),
            (None, port) => {
                let host = location.hostname().unwrap_or_default();
                (
                    format!("{}//{host}:{port}", location.protocol().unwrap_or_default()),
                    format!("open port {port}, or to set --web-url if there is a proxy"),
                )
            }
        };
        let listed =
            site["games"].as_array().and_then(|games| games.iter().find(|each| each["id"] == game));
        let details = listed.map_or(&Value::Null, |game| &game["web"]);
        let path: Vec<_> =
            details["entry"].as_str().unwrap_or_default().split('/').map(escape).collect();
        Self {
            entry: format!("{origin}/~{game}/{}", path.join("/")),
            origin,
            advice,
            controllers: details["controllers"].clone(),
        }
    }
}

/// It holds no token and no room code. An address comes from the match's seed, so it links no two matches.
pub fn setup(room: &Snapshot, place: &Place) -> Value {
    let seed = room.current.position.view["seed"]
        .as_str()
        .and_then(|hex| u64::from_str_radix(hex, 16).ok());
    let draw = |MemberId(id)| Random::seeded(seed.unwrap_or_default() ^ u64::from(id)).draw();
    let address = |member| format!("{:016x}", draw(member));
    let describe = |member: &Member| json!({"name": member.name, "addr": address(member.id)});
    let players: Vec<_> = match room.current.seats {
        0 => room.members.iter().filter(|member| !member.screen).map(describe).collect(),
        _ => room.players().map(|(_, member)| describe(member)).collect(),
    };
    json!({
        "addr": address(room.you),
        "name": room.member(room.you).map_or("", |member| &member.name),
        "seat": room.current.seat,
        "players": players,
        "seed": draw(MemberId(0)) as u32,
        "controllers": place.controllers,
        "holders": room.current.position.view["holders"],
        "maxSize": WebGuest::MAX_SIZE,
        "interval": WebGuest::INTERVAL.as_millis() as u32,
    })
}
