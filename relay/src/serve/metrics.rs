//! `/metrics`, in Prometheus's text format.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Metric(AtomicU64);

impl Metric {
    pub fn add(&self, more: u64) {
        self.0.fetch_add(more, Relaxed);
    }

    pub fn set(&self, value: u64) {
        self.0.store(value, Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

macro_rules! metrics {
    ($($kind:ident $field:ident: $help:literal,)*) => {
        pub struct Metrics { $(pub $field: Metric,)* }

        pub static METRICS: Metrics = Metrics { $($field: Metric(AtomicU64::new(0)),)* };

        pub fn render() -> String {
            [$(lines(stringify!($kind), stringify!($field), $help, METRICS.$field.get()),)*].concat()
        }
    };
}

metrics! {
    gauge connections: "Browsers and native peers that are connected.",
    gauge channels: "WebRTC data channels, with those that are still opening.",
    gauge rooms: "Rooms in memory.",
    gauge tasks: "Live tasks.",
    gauge store_down: "1 while the store fails.",
    counter datagrams_in: "Datagrams that reached the host.",
    counter datagrams_out: "Datagrams that the host sent.",
    counter datagrams_dropped: "Datagrams past a connection's rate.",
    counter websocket_datagrams: "Datagrams that WebSockets carried, both ways.",
    counter channel_datagrams: "Datagrams that data channels carried, both ways.",
    counter channels_opened: "Data channels that came into use.",
    counter channels_lost: "Data channels that never opened, or fell silent.",
    counter records: "Records written to the store.",
    counter batches: "Transactions that held those records.",
    counter turned_away: "Calls refused for want of space.",
    counter wrong_codes: "Room codes and tokens that led nowhere.",
}

fn lines(kind: &str, name: &str, help: &str, value: u64) -> String {
    let name = format!("stringphone_{name}{}", if kind == "counter" { "_total" } else { "" });
    format!("# HELP {name} {help}\n# TYPE {name} {kind}\n{name} {value}\n")
}
