//! The command line of `stringphone play`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, value_parser};
use stringphone_shared::games;
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::{Entrant, TimeControl, Visit};

use super::commands;
use super::way::{Invite, code_in};
use crate::network::PlainUdp;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("way_in"), after_help = commands::HELP)]
pub struct Options {
    /// An invite link, or a site's address with --new, --quick or --room. It works from anywhere
    #[arg(required_unless_present = "udp", conflicts_with_all = ["udp", "host"])]
    pub link: Option<Invite>,
    /// The UDP address of a relay or host on a local network, as HOST:PORT. With --host, where to listen
    #[arg(long, value_name = "ADDR", requires = "way_in")]
    pub udp: Option<String>,
    /// Open a room for this game
    #[arg(long, value_name = "GAME", group = "way_in")]
    new: Option<String>,
    /// Listen, and be the host of a room for this game. It needs no relay
    #[arg(long, value_name = "GAME", group = "way_in")]
    pub host: Option<String>,
    /// Play this game against a stranger
    #[arg(long, value_name = "GAME", group = "way_in")]
    quick: Option<String>,
    /// Join or watch the room with this code or invite link
    #[arg(long, value_name = "CODE", group = "way_in")]
    room: Option<String>,
    /// Start the match once this many are seated
    #[arg(long, value_name = "N", conflicts_with_all = ["room", "quick"])]
    seats: Option<u8>,
    /// Minutes for each player, and seconds added for each move, such as 5+3
    #[arg(long, value_name = "M+S", conflicts_with_all = ["room", "quick"])]
    clock: Option<TimeControl>,
    /// One of the game's options, such as speed=fast. Give it as often as you like
    #[arg(long = "option", value_name = "NAME=VALUE", conflicts_with_all = ["room", "quick"], value_parser = parse_option)]
    game_options: Vec<(String, String)>,
    /// Return to the place that this token holds
    #[arg(long, value_name = "T", conflicts_with_all = ["new", "host", "quick"])]
    token: Option<String>,
    /// What the others call you
    #[arg(long)]
    name: Option<String>,
    /// Print a line of JSON for each change, in place of a board
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub plain_udp: PlainUdp,
    #[command(flatten)]
    pub lab: Lab,
}

impl Options {
    /// A flag wins over what the link says.
    pub fn visit(&self) -> Result<Visit> {
        if let Some(game) = self.new.as_ref().or(self.host.as_ref()) {
            return Ok(Visit::Open { game: game.clone(), seats: self.seats });
        }
        if let Some(game) = &self.quick {
            return Ok(Visit::Quick(game.clone()));
        }
        let link = self.link.as_ref();
        let typed = self.room.as_deref().map(|typed| code_in(typed).unwrap_or(typed));
        let code = typed.or_else(|| link?.room.as_deref());
        let code = code
            .context("That link names no room. Add --room CODE, --new GAME or --quick GAME.")?
            .parse()?;
        ensure!(
            self.seats.is_none() && self.clock.is_none() && self.game_options.is_empty(),
            "--seats, --clock and --option are for a new room."
        );
        Ok(match self.token.as_ref().or_else(|| link?.token.as_ref()) {
            Some(token) => Visit::Resume(code, token.parse()?),
            None => Visit::Join(code),
        })
    }

    pub fn entrant(&self) -> Entrant {
        let chosen = self.game_options.iter();
        Entrant {
            options: chosen
                .fold(games::Options::default(), |all, (name, value)| all.with(name, value)),
            clock: self.clock,
            ..Entrant::named(self.name.clone())
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Network lab (each acts on both directions)")]
pub struct Lab {
    /// Delay every datagram
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u32).range(..=2000))]
    delay: u32,
    /// Vary that delay by up to this much
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u32).range(..=2000))]
    jitter: u32,
    /// Lose this share of datagrams
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = parse_percent)]
    loss: u32,
    /// Deliver this share twice
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = parse_percent)]
    duplicate: u32,
    /// Let later datagrams overtake this share
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = parse_percent)]
    reorder: u32,
    /// In a tick game, do not run ahead of the host
    #[arg(long)]
    pub no_prediction: bool,
    /// On leaving, save the last 2,000 datagrams here, with the seat's token masked
    #[arg(long, value_name = "FILE")]
    pub pcap: Option<PathBuf>,
}

impl Lab {
    pub fn conditions(&self) -> Conditions {
        Conditions {
            delay_ms: self.delay,
            jitter_ms: self.jitter,
            loss_percent: self.loss,
            duplicate_percent: self.duplicate,
            reorder_percent: self.reorder,
            ..Conditions::default()
        }
    }
}

fn parse_percent(typed: &str) -> Result<u32, String> {
    let percent =
        typed.trim().trim_end_matches(['%', ' ']).parse().ok().filter(|&percent| percent <= 100);
    percent.ok_or_else(|| "give a whole percentage from 0 to 100, such as 30".into())
}

fn parse_option(typed: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        typed.split_once('=').ok_or("write it as NAME=VALUE, such as speed=fast")?;
    Ok((name.into(), value.into()))
}
