//! The flags that make this peer's network worse, as the page's lab does.

use std::path::PathBuf;

use clap::value_parser;
use stringphone_shared::physical::sim::Conditions;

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
