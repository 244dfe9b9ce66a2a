//! Datagrams as a sequence diagram, and one of them layer by layer.

use std::net::SocketAddr;

use stringphone_shared::lab::{Datagram, Fate, Kind};
use yew::prelude::*;

pub fn kind_name(datagram: &Datagram) -> &str {
    match datagram.kind {
        Kind::Data => "data",
        Kind::Resend => "resend",
        Kind::Heartbeat => "heartbeat",
        Kind::Ack => "ack",
        Kind::Latest => "latest",
        Kind::Unordered => "once",
        _ => datagram.header().split(' ').nth(1).unwrap_or("junk"),
    }
}

/// Gives a name such as "data 4" or "ack 3".
pub fn short_name(datagram: &Datagram) -> String {
    let number = ["seq", "latest", "once", "ack"].into_iter().find_map(|key| datagram.field(key));
    [Some(kind_name(datagram)), number].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn arrow(datagram: &Datagram, choose: &Callback<Datagram>) -> Html {
    let body = datagram.body().unwrap_or_default();
    let message = body.strip_prefix(r#"{"type":""#).and_then(|rest| rest.split('"').next());
    let fate = match datagram.fate {
        Fate::Dropped => Some("dropped"),
        Fate::Duplicated => Some("duplicate"),
        _ => None,
    };
    let (chosen, tenths) = (datagram.clone(), datagram.at.as_millis() / 100);
    html! {
        <button key={datagram.number} class={classes!("trip", if datagram.outgoing { "out" } else { "in" }, kind_name(datagram).to_string(), fate)}
            onclick={choose.reform(move |_| chosen.clone())}>
            <span><b>{ short_name(datagram) }</b>{ " " }{ message }{ " " }<em>{ fate }</em><i class="unseen">{ if datagram.outgoing { "sent" } else { "received" } }</i></span>
            <time>{ tenths / 10 }{ "." }{ tenths % 10 }</time>
        </button>
    }
}

pub fn layers(datagram: &Datagram, route: Option<(SocketAddr, SocketAddr)>) -> Html {
    let line = |bytes: &[u8]| {
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x} ")).collect();
        let text: String = bytes
            .iter()
            .map(|&byte| if byte.is_ascii_graphic() { byte.into() } else { '.' })
            .collect();
        format!("{hex:25}{text}\n")
    };
    let meaning = |word: &str| {
        let (key, value) = word.split_once('=').unwrap_or((word, ""));
        let meaning = match key {
            "link" => "names the link, and proves the caller's address".into(),
            "ack" => format!("all pieces up to {value} have arrived"),
            "seq" => format!("this is piece {value}, sent until it is acknowledged"),
            "once" => "unreliable: never sent again, and taken in any order".into(),
            "latest" => "unreliable: never sent again, and dropped if a later one has come".into(),
            "more" => "the message goes on in the next piece".into(),
            _ => String::new(),
        };
        html! { <p><code>{ word }</code>{ " " }<span class="faint">{ meaning }</span></p> }
    };
    let ends = route.map(|(own, host)| if datagram.outgoing { (own, host) } else { (host, own) });
    html! {
        <div class="layers">
            <h3>{ "Game message" }</h3>
            <pre translate="no">{ datagram.body().unwrap_or_else(|| "None: this datagram is the link's own.".into()) }</pre>
            <h3>{ "Link header" }</h3>
            { for datagram.header().split(' ').map(meaning) }
            <h3>{ datagram.bytes.len() }{ " bytes" }{ ends.map(|(from, to)| format!(" of UDP, from {from} to {to}")) }</h3>
            <pre translate="no">{ datagram.bytes.chunks(8).map(line).collect::<String>() }</pre>
        </div>
    }
}
