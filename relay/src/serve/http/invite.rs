//! The addresses at which friends can reach this relay.

use std::net::{IpAddr, SocketAddr};

use qrcodegen::{QrCode, QrCodeEcc};

use crate::address::{best_lan_address, from_this_machine, is_container_address};

/// The addresses that the page puts in invites, since a link to `localhost` is no use to a friend.
pub struct Links {
    pub scheme: &'static str,
    local: String,
    pub lan: Option<String>,
    pub public: Option<String>,
}

impl Links {
    pub fn find(scheme: &'static str, http: SocketAddr, public: Option<String>) -> Self {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let addresses: Vec<_> =
            interfaces.iter().map(|each| (each.name.as_str(), each.ip())).collect();
        let is_contained =
            best_lan_address(&addresses).is_some_and(|ip| is_container_address(ip.into()));
        if is_contained && public.is_none() && http.ip().is_unspecified() {
            tracing::warn!(
                "in a container, the address for phones cannot be known. Set --public-url for a QR code"
            );
        }
        Self::among(scheme, if is_contained { &[] } else { &addresses }, http, public)
    }

    fn among(
        scheme: &'static str,
        interfaces: &[(&str, IpAddr)],
        http: SocketAddr,
        public: Option<String>,
    ) -> Self {
        let lan = match http.ip() {
            ip if ip.is_unspecified() => best_lan_address(interfaces).map(IpAddr::V4),
            ip if ip.is_loopback() => None,
            ip => Some(ip),
        };
        let url = |address| format!("{scheme}://{address}/");
        let lan = lan.map(|ip| url(SocketAddr::new(ip, http.port())));
        Self { scheme, local: url(from_this_machine(http)), lan, public }
    }

    pub fn banner(&self, site: &str, game: &str, udp: SocketAddr) -> String {
        let mut text = format!("\n{site} is up. Stop it with Ctrl-C.\n\n");
        // A certificate for a name is not valid at an address.
        let by_address =
            |url| Option::filter(url, |_| self.scheme == "http" || self.public.is_none());
        for (label, url) in [
            ("On this computer", by_address(Some(&self.local))),
            ("On your network ", by_address(self.lan.as_ref())),
            ("From anywhere   ", self.public.as_ref()),
        ] {
            text.extend(url.iter().map(|url| format!("  {label}  {url}\n")));
        }
        text += &format!(
            "  In a terminal     {} play --udp {} --new {game}\n\n",
            std::env::args().next().unwrap_or_default(),
            from_this_machine(udp)
        );
        match self.public.as_ref().or(self.lan.as_ref()) {
            Some(url) => text + &qr_code(url),
            None => {
                text + "There is no QR code, since the relay knows no address for phones. See --http and --public-url.\n"
            }
        }
    }
}

pub fn secure_url(host: &str, port: u16) -> String {
    if port == 443 { format!("https://{host}/") } else { format!("https://{host}:{port}/") }
}

/// Draws two rows of modules on each line, black on white whatever the terminal's colours.
fn qr_code(url: &str) -> String {
    const QUIET_ZONE: i32 = 2;
    let Ok(code) = QrCode::encode_text(url, QrCodeEcc::Low) else { return String::new() };
    let span = -QUIET_ZONE..code.size() + QUIET_ZONE;
    let block = |x, y| match (code.get_module(x, y), code.get_module(x, y + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    let line = |y| {
        format!("  \x1b[30;107m{}\x1b[0m\n", span.clone().map(|x| block(x, y)).collect::<String>())
    };
    span.clone().step_by(2).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links(bound: &str) -> Links {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("bridge100", "192.168.64.1"),
            ("eth0", "169.254.3.4"),
            ("wlan0", "10.0.0.7"),
        ];
        Links::among(
            "http",
            &interfaces.map(|(name, ip)| (name, ip.parse().unwrap())),
            bound.parse().unwrap(),
            None,
        )
    }

    #[test]
    fn the_qr_code_points_at_the_real_network_not_at_localhost_or_a_container() {
        let banner = links("0.0.0.0:8080").banner(
            "Stringphone",
            "connect4",
            "0.0.0.0:8080".parse().unwrap(),
        );
        assert!(
            banner.contains("http://127.0.0.1:8080/") && banner.contains("http://10.0.0.7:8080/")
        );
        assert!(banner.ends_with(&qr_code("http://10.0.0.7:8080/")));
    }

    #[test]
    fn only_an_address_that_is_listened_on_is_offered() {
        assert_eq!(links("127.0.0.1:8080").lan, None);
        assert_eq!(links("172.17.0.1:80").lan.unwrap(), "http://172.17.0.1:80/");
    }
}
