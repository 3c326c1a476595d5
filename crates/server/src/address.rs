//! Where the server can be found, and the links that lead there.

use std::{net::IpAddr, str::FromStr};

use axum::http::Uri;
use qrcode::{QrCode, render::svg};

use crate::error::{ApiError, Result};

/// The address that people reach the server by, when that is a name or lies behind a proxy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    /// As a browser writes it in the Origin header.
    pub(crate) origin: String,
    pub(crate) host: String,
}

impl PublicUrl {
    pub(crate) fn is_https(&self) -> bool {
        self.origin.starts_with("https:")
    }
}

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unreadable = || "write it like https://table.example.org or http://laptop.local:4695".to_owned();
        let uri: Uri = text.trim().to_lowercase().parse().map_err(|_| unreadable())?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.host()) else {
            return Err(unreadable());
        };
        if uri.path() != "/" || uri.query().is_some() {
            return Err("fablehowl needs a name of its own, with nothing after it".to_owned());
        }
        let port = uri.port_u16().filter(|port| !matches!((scheme, port), ("http", 80) | ("https", 443)));
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Ok(Self { origin: format!("{scheme}://{host}{port}"), host: host.to_owned() })
    }
}

#[derive(Clone, Debug)]
pub struct Address {
    pub port: u16,
    pub public: Option<PublicUrl>,
}

impl Address {
    /// Where the host finds it.
    pub fn for_the_host(&self) -> String {
        self.public.as_ref().map_or_else(|| format!("http://localhost:{}", self.port), |url| url.origin.clone())
    }

    /// Where phones may find it, the likeliest first.
    pub fn for_phones(&self) -> Vec<String> {
        // Cookies are then Secure, and no plain address could keep one.
        if let Some(url) = self.public.as_ref().filter(|url| url.is_https()) {
            return vec![url.origin.clone()];
        }
        let interfaces = if_addrs::get_if_addrs().inspect_err(|error| tracing::warn!("No network was found: {error}"));
        let working = interfaces.iter().flatten().filter(|interface| interface.is_oper_up());
        let mut own: Vec<_> = working
            .filter_map(|interface| if let IpAddr::V4(ip) = interface.ip() { Some(ip) } else { None })
            .filter(|ip| !ip.is_loopback() && !ip.is_link_local())
            .collect();
        // Home networks are mostly 192.168; containers and virtual machines mostly take 172.
        own.sort_by_key(|ip| (!ip.is_private(), ip.octets()[0] != 192, ip.octets()[0] == 172));
        let own = own.into_iter().map(|ip| format!("http://{ip}:{}", self.port));
        self.public.iter().map(|url| url.origin.clone()).chain(own).collect()
    }
}

pub fn qr_svg(url: &str) -> Result<String> {
    let code = QrCode::new(url).map_err(|error| ApiError::fault("The QR code could not be drawn.", error))?;
    Ok(code.render::<svg::Color<'_>>().build())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_is_written_as_a_browser_would() {
        let origin = |text: &str| text.parse::<PublicUrl>().ok().map(|url| url.origin);
        assert_eq!(origin("HTTPS://Table.Example:443/").as_deref(), Some("https://table.example"));
        assert_eq!(origin("http://table.example:443").as_deref(), Some("http://table.example:443"));
        for refused in ["table.example", "ftp://table.example", "https://example.org/table", ""] {
            assert_eq!(origin(refused), None, "{refused}");
        }
    }
}
