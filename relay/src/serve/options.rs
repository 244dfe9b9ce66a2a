//! The flags of `stringphone serve`. `docs/hosting.md` and `docs/limits.md` give the reasons for the defaults.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use axum::http::Uri;
use clap::builder::BoolishValueParser;
use clap::value_parser;
use ipnet::IpNet;
use stringphone_shared::room::{Limits, clean_name};

use super::admission::Quotas;
use super::store::StoreFlag;
use super::tls::TlsOptions;
use crate::network::{PlainUdp, parse_network};

/// Open files that are kept for the store, the logs and the listening sockets.
pub const SPARE_FILES: u32 = 32;

#[derive(clap::Args)]
pub struct Options {
    /// Where to serve the page and its WebSockets, or with https to redirect [default: 0.0.0.0:8080, or with https its port 80]
    #[arg(long, env = "STRINGPHONE_HTTP", value_name = "ADDR")]
    pub http: Option<SocketAddr>,
    /// Where rooms are hosted, for terminal peers and for the relay's own sockets
    #[arg(long, env = "STRINGPHONE_UDP", value_name = "ADDR", default_value = "0.0.0.0:8080")]
    pub udp: SocketAddr,
    #[command(flatten)]
    pub plain_udp: PlainUdp,
    /// The address that invite links use, if players reach the relay through a proxy or a name
    #[arg(long, env = "STRINGPHONE_PUBLIC_URL", value_name = "URL", value_parser = parse_url)]
    pub public_url: Option<String>,
    /// The address at which phones reach the UDP port, if that is not the site's own name with the --udp port
    #[arg(long, env = "STRINGPHONE_PUBLIC_UDP", value_name = "ADDR", value_parser = parse_address)]
    pub public_udp: Option<SocketAddr>,
    #[command(flatten)]
    pub store: StoreFlag,
    /// Use a Redis that can lose confirmed moves, or that does not show its settings
    #[arg(long, env = "STRINGPHONE_ACCEPT_REDIS_LOSS", value_parser = BoolishValueParser::new())]
    pub accept_redis_loss: bool,
    /// Also serve /metrics to these addresses or networks [default: only this machine]
    #[arg(long, env = "STRINGPHONE_ALLOW_METRICS", value_name = "NETWORK", value_delimiter = ',', value_parser = parse_network)]
    pub allow_metrics: Vec<IpNet>,
    /// Where to list and close rooms. It asks for no password, so keep it on loopback [default: nowhere]
    #[arg(long, env = "STRINGPHONE_ADMIN", value_name = "ADDR")]
    pub admin: Option<SocketAddr>,
    /// With Redis, the address at which the other relays reach this one's UDP port
    #[arg(long, env = "STRINGPHONE_ADVERTISE", value_name = "ADDR")]
    pub advertise: Option<SocketAddr>,
    /// Believe X-Forwarded-For from these addresses or networks
    #[arg(long, env = "STRINGPHONE_TRUSTED_PROXY", value_name = "NETWORK", default_value = "127.0.0.0/8,::1", value_delimiter = ',', value_parser = parse_network)]
    pub trusted_proxy: Vec<IpNet>,
    /// Other sites whose pages may open WebSockets here, or * for any
    #[arg(long, env = "STRINGPHONE_ALLOW_ORIGIN", value_name = "URL", value_delimiter = ',')]
    pub allow_origin: Vec<String>,
    /// The games to offer, in this order [default: all]
    #[arg(long, env = "STRINGPHONE_GAMES", value_name = "A,B", value_delimiter = ',')]
    pub games: Vec<String>,
    /// Also offer these web games: a folder with an index.html, a .xdc or .zip file, or a folder of those
    #[arg(long, env = "STRINGPHONE_WEB_GAMES", value_name = "PATH")]
    pub web_games: Vec<PathBuf>,
    /// Where to serve the web games' own origin [default: the port after the page's, or 8443 beside 443]
    #[arg(long, env = "STRINGPHONE_WEB_HTTP", value_name = "ADDR")]
    pub web_http: Option<SocketAddr>,
    /// The address of the web games' origin, if players reach it through a proxy
    #[arg(long, env = "STRINGPHONE_WEB_URL", value_name = "URL", value_parser = parse_origin)]
    pub web_url: Option<String>,
    /// What the page calls the site
    #[arg(long, env = "STRINGPHONE_SITE_NAME", value_name = "NAME", value_parser = clean_name)]
    pub site_name: Option<String>,
    /// Serve the page from this folder, in place of the one that is built in
    #[arg(long, env = "STRINGPHONE_PAGE", value_name = "DIR")]
    pub page: Option<PathBuf>,
    #[command(flatten)]
    pub tls: TlsOptions,
    #[command(flatten)]
    pub bounds: Bounds,
}

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Bounds {
    /// Browsers and terminal peers at once. The limit on open files may lower it
    #[arg(long, env = "STRINGPHONE_MAX_CONNECTIONS", value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..))]
    pub max_connections: u32,
    /// Connections from one address, which may also make a tenth as many new ones a second
    #[arg(long, env = "STRINGPHONE_MAX_PER_ADDRESS", value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub max_per_address: u32,
    /// WebRTC data channels at once, with those that are still opening. Further pages keep to their WebSockets
    #[arg(long, env = "STRINGPHONE_MAX_CHANNELS", value_name = "N", default_value_t = 2000)]
    pub max_channels: usize,
    /// Rooms in memory
    #[arg(long, env = "STRINGPHONE_MAX_ROOMS", value_name = "N", default_value_t = 20_000)]
    pub max_rooms: usize,
    /// Players and spectators in one room
    #[arg(long, env = "STRINGPHONE_MAX_MEMBERS", value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(2..=250))]
    pub max_members: u16,
    /// Threads that think for computer players
    #[arg(long = "max-thinkers", env = "STRINGPHONE_MAX_THINKERS", value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    pub bot_threads: u8,
    /// The largest message from a player, not counting a move that it holds
    #[arg(long, env = "STRINGPHONE_MAX_MESSAGE", value_name = "BYTES", default_value_t = 8192, value_parser = value_parser!(u32).range(1024..=65_536))]
    pub max_message: u32,
    /// Messages a second from one connection, and four times as many datagrams
    #[arg(long, env = "STRINGPHONE_MESSAGE_RATE", value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
    pub message_rate: u32,
    /// New rooms a minute from one address. Five minutes' worth may come at once
    #[arg(long, env = "STRINGPHONE_ROOM_RATE", value_name = "N", default_value_t = 120, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub room_rate: u32,
    /// Wrong room codes a minute from one address. Five minutes' worth may come at once
    #[arg(long, env = "STRINGPHONE_WRONG_CODE_RATE", value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub wrong_code_rate: u32,
    /// How long a client may stay silent, stop reading, or take over a request's headers
    #[arg(long, env = "STRINGPHONE_CLIENT_TIMEOUT", value_name = "TIME", default_value = "30s", value_parser = parse_time)]
    pub client_timeout: Duration,
    /// How long a player may be away before the others may claim the win
    #[arg(long, env = "STRINGPHONE_GRACE", value_name = "TIME", default_value = "60s", value_parser = parse_time)]
    pub grace: Duration,
    /// How long an empty room stays in memory, if there is a store to load it from
    #[arg(long, env = "STRINGPHONE_ROOM_IDLE", value_name = "TIME", default_value = "5m", value_parser = parse_time)]
    pub room_idle: Duration,
    /// How long an empty room is kept at all
    #[arg(long, env = "STRINGPHONE_ROOM_EXPIRY", value_name = "TIME", default_value = "7d", value_parser = parse_time)]
    pub room_expiry: Duration,
    /// The size at which the store's file counts as full
    #[arg(long, env = "STRINGPHONE_MAX_STORE_KB", value_name = "N", default_value_t = 4_000_000)]
    pub max_store_kb: u32,
}

impl Bounds {
    pub fn for_rooms(&self, has_store: bool) -> Limits {
        let mut limits = Limits::default();
        // A closed link keeps its place for a minute. The limiter counts the live ones.
        limits.links = (self.max_connections as usize).saturating_mul(4).max(10_000);
        limits.rooms = self.max_rooms;
        limits.members = self.max_members.into();
        limits.message_rate = self.message_rate;
        limits.message_size = self.max_message as usize;
        limits.grace = self.grace;
        limits.thinkers = usize::from(self.bot_threads) + 1;
        limits.has_store = has_store;
        limits.idle =
            if has_store { self.room_idle.min(self.room_expiry) } else { self.room_expiry };
        limits
    }

    /// Lowers the limit on connections to what `files` open files allow. A browser takes two
    /// files, and an HTTP request one.
    pub fn for_admission(&self, files: u32, plain_udp: PlainUdp) -> Quotas {
        // A browser fetches a page over as many as six connections, and a class does so all at once.
        let max_requests = ((files - SPARE_FILES) / 2).min(1024.max(files / 16));
        let browsers = (files - SPARE_FILES - max_requests) / 2;
        Quotas {
            max_connections: self.max_connections.min(browsers),
            max_requests,
            max_per_address: self.max_per_address,
            message_rate: self.message_rate,
            room_rate: self.room_rate,
            wrong_code_rate: self.wrong_code_rate,
            plain_udp,
        }
    }
}

/// Checks `--public-url`, and ends it with the slash that relative links need.
fn parse_url(typed: &str) -> Result<String, String> {
    let advice =
        || "give a whole address with no query, such as https://example.org/games/".to_string();
    let url: Uri = typed.trim().parse().map_err(|_| advice())?;
    match (url.scheme_str().map(str::to_ascii_lowercase).as_deref(), url.authority(), url.query()) {
        (Some(scheme @ ("http" | "https")), Some(host), None) => {
            Ok(format!("{scheme}://{host}{}/", url.path().trim_end_matches('/')))
        }
        _ => Err(advice()),
    }
}

fn parse_address(typed: &str) -> Result<SocketAddr, String> {
    let found =
        typed.trim().to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| "give an address or a name with its port, such as example.org:8080".into())
}

fn parse_time(typed: &str) -> Result<Duration, String> {
    if typed.split(|letter: char| !letter.is_alphabetic()).any(|unit| unit == "M") {
        return Err("M could mean minutes or months. Write 1min or 1month".into());
    }
    let sensible = Duration::from_millis(100)..=Duration::from_secs(100 * 365 * 24 * 3600);
    let time = humantime::parse_duration(&typed.to_lowercase())
        .ok()
        .filter(|time| sensible.contains(time));
    time.ok_or_else(|| "give a time with its unit, such as 90s, 5m or 7d".into())
}

/// Games name their files from the root, so their origin can have no path.
fn parse_origin(typed: &str) -> Result<String, String> {
    let url = parse_url(typed)?.trim_end_matches('/').to_lowercase();
    (url.matches('/').count() == 2).then_some(url).ok_or(
        "give a name or a port of its own with no path, such as https://web.example.org".into(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_that_could_mean_two_things_is_refused_with_both() {
        assert!(
            ["1M", "1 M", "2d3M"]
                .iter()
                .all(|typed| parse_time(typed).unwrap_err().contains("minutes or months"))
        );
        assert_eq!(
            [parse_time("1m"), parse_time("1MIN"), parse_time("60 S")],
            [const { Ok(Duration::from_secs(60)) }; 3]
        );
    }

    #[test]
    fn a_public_url_keeps_its_port_and_prefix() {
        assert_eq!(
            parse_url(" HTTPS://example.org:444/games").unwrap(),
            "https://example.org:444/games/"
        );
        assert_eq!(parse_url("http://example.org").unwrap(), "http://example.org/");
        assert!(parse_url("example.org").is_err());
    }
}
