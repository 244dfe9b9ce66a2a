//! Binds the TCP ports, and says in plain words why one cannot be had.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Result, anyhow, ensure};
use tokio::net::{TcpListener, TcpSocket};

use super::options::Options;

/// Gives the page's port, and with https the one that redirects to it.
pub fn for_page(options: &Options) -> Result<(TcpListener, Option<TcpListener>)> {
    if !options.tls.is_on() {
        return Ok((
            listen("http", options.http.unwrap_or((Ipv4Addr::UNSPECIFIED, 8080).into()))?,
            None,
        ));
    }
    let secure = listen("https", options.tls.https)?;
    let plain = match options.http {
        Some(address) => Some(listen("http", address)?),
        // Only those who type the name without https:// need this one.
        None => listen("http", (options.tls.https.ip(), 80).into())
            .inspect_err(|error| tracing::warn!("http is not redirected: {error}"))
            .ok(),
    };
    Ok((secure, plain))
}

pub fn for_web_games(options: &Options, page: SocketAddr) -> Result<TcpListener> {
    let is_shared =
        |(page, web): (&String, &String)| page.to_lowercase().starts_with(&format!("{web}/"));
    ensure!(
        !options.public_url.as_ref().zip(options.web_url.as_ref()).is_some_and(is_shared),
        "--web-url needs another name or port than --public-url, or a game could take its players' seats"
    );
    let asked = if options.tls.is_on() { options.tls.https } else { options.http.unwrap_or(page) };
    // Port 0 asks for any free port, and more networks let 8443 through than 444.
    let next = match asked.port() {
        0 => 0,
        443 => 8443,
        port => port.wrapping_add(1),
    };
    listen("web-http", options.web_http.unwrap_or((page.ip(), next).into()))
}

/// Listens with a long backlog, since everyone reconnects at once after a restart.
pub fn listen(flag: &str, address: SocketAddr) -> Result<TcpListener> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(4096)
    };
    bind().map_err(|error| explain(flag, address, error))
}

pub fn explain(flag: &str, address: SocketAddr, error: io::Error) -> anyhow::Error {
    let with_port = |port| SocketAddr::new(address.ip(), port);
    match error.kind() {
        ErrorKind::AddrInUse if address.port() == 443 => anyhow!(
            "port 443 is taken, perhaps by a web server. Stop that, or put the relay behind it, as docs/proxies.md shows"
        ),
        ErrorKind::PermissionDenied if flag == "https" => anyhow!(
            "this user may not listen on port {}. Give the program that right: sudo setcap cap_net_bind_service=+ep {}",
            address.port(),
            std::env::current_exe().unwrap_or_default().display(),
        ),
        ErrorKind::AddrInUse => anyhow!(
            "{} port {} is taken, perhaps by another Stringphone. Stop that, or choose another: --{flag} {}",
            flag.to_uppercase(),
            address.port(),
            with_port(address.port().checked_add(1).unwrap_or(8080)),
        ),
        ErrorKind::PermissionDenied => anyhow!(
            "this user may not listen on port {}. Choose one above 1023: --{flag} {}",
            address.port(),
            with_port(8080),
        ),
        _ => anyhow!("cannot listen at --{flag} {address}: {error}"),
    }
}
