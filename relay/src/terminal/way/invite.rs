//! An invite link, as people paste it.

use std::str::FromStr;

use axum::http::Uri;
use stringphone_shared::room::RoomCode;

const ADVICE: &str = "give the whole link, such as https://example.org/?room=K7QFX2. A code alone needs --udp and --room";

#[derive(Clone, Debug, PartialEq)]
pub struct Invite {
    /// The page's address, which ends with a slash.
    pub site: String,
    pub room: Option<String>,
    /// A private link holds its member's token.
    pub token: Option<String>,
}

impl Invite {
    pub fn socket_url(&self, room: Option<RoomCode>) -> String {
        let query = room.map(|room| format!("?room={room}")).unwrap_or_default();
        format!("{}ws{query}", self.site.replacen("http", "ws", 1))
    }
}

impl FromStr for Invite {
    type Err = &'static str;

    /// A link without its scheme is taken to have TLS, since the other guess could give a token away.
    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed = typed
            .trim()
            .trim_start_matches(['<', '(', '"'])
            .trim_end_matches(['>', ')', '"', '.', ',', '!']);
        let (scheme, rest) = typed.split_once("://").unwrap_or(("https", typed));
        let (scheme, page) =
            (scheme.to_ascii_lowercase(), rest.split(['?', '#']).next().unwrap_or_default());
        let site =
            format!("{scheme}://{}/", page.trim_end_matches("index.html").trim_end_matches('/'));
        let is_link = typed.contains(['.', '/', ':']) && matches!(&*scheme, "http" | "https");
        site.parse::<Uri>().ok().filter(|_| is_link).ok_or(ADVICE)?;
        Ok(Self {
            site,
            room: code_in(typed).map(Into::into),
            token: field(typed, "seat=").map(Into::into),
        })
    }
}

pub fn code_in(link: &str) -> Option<&str> {
    field(link, "room=").or_else(|| field(link, "tv="))
}

/// A chat app may have put punctuation after a link.
fn field<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let start = link.to_ascii_lowercase().find(name)? + name.len();
    link[start..].split(|letter: char| !letter.is_ascii_alphanumeric()).next()
}

#[cfg(test)]
#[test]
fn a_link_is_read_as_people_paste_it() {
    for typed in [
        "https://example.org/games/?room=K7QFX2",
        " <HTTPS://example.org/games?ROOM=K7QFX2>.\r",
        "example.org/games/index.html?from=chat&tv=K7QFX2)",
    ] {
        let invite: Invite = typed.parse().unwrap();
        let room = invite.room.as_ref().map(|code| code.parse().unwrap());
        assert_eq!(invite.socket_url(room), "wss://example.org/games/ws?room=K7QFX2");
    }
    assert!(
        ["K7QFX2", "ftp://example.org/", "http://"]
            .iter()
            .all(|typed| typed.parse::<Invite>().is_err())
    );
}
