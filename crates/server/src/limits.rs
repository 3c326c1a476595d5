//! The limits that docs/hosting.md lists.

use std::time::{Duration, Instant};

use axum::http::StatusCode;

use crate::error::{ApiError, Result};

/// In bytes.
pub const LARGEST_BODY: usize = 256 << 10;
pub const LARGEST_PORTRAIT: usize = 1 << 20;
pub const LARGEST_CHARACTER: usize = 16 << 20;
pub const LARGEST_BACKDROP: usize = 4 << 20;
/// A pack or a spreadsheet of 4 MB, written as JSON.
pub const LARGEST_LIBRARY_CHANGE: usize = 8 << 20;
pub const LARGEST_WIKI_PICTURE: usize = 4 << 20;
pub const LARGEST_WIKI_IMPORT: u64 = 4 << 30;

/// In characters.
pub const LONGEST_NAME: usize = 60;
pub const LONGEST_KEY: usize = 100;
pub const LONGEST_MESSAGE: usize = 1000;
pub const LONGEST_TEXT: usize = 20_000;

pub const MOST_DIFFICULTIES: usize = 20;
pub const MOST_SEATS: usize = 40;
pub const MOST_SOCKETS_A_SEAT: usize = 16;
/// Loopback is not counted, since a proxy brings everyone in that way.
pub const MOST_CONNECTIONS_A_DEVICE: usize = 256;
pub const LONGEST_SILENCE: Duration = Duration::from_secs(120);

pub const MOST_ENCOUNTERS: usize = 200;
pub const MOST_GROUPS_OF_FOES: usize = 20;
pub const MOST_FIGHTS_A_SIMULATION: u64 = 1_000_000;
pub const MOST_SIMULATIONS: usize = 32;
pub const MOST_SIMULATIONS_A_CAMPAIGN: usize = 8;
pub const LONGEST_REPLAY: usize = 5_000;
/// A simulation that nobody asks after for this long is cancelled and forgotten.
pub const LONGEST_UNWATCHED: Duration = Duration::from_secs(30);

/// A seat may make this many requests at once, and regains one in each `REQUEST_INTERVAL`.
const MOST_REQUESTS_AT_ONCE: u32 = 500;
const REQUEST_INTERVAL: Duration = Duration::from_millis(20);

/// One seat's rate limit: the moment at which it will have its whole allowance again.
#[derive(Default)]
pub struct Allowance(Option<Instant>);

impl Allowance {
    pub fn spend(&mut self, now: Instant) -> Result<()> {
        let whole_at = self.0.map_or(now, |whole_at| whole_at.max(now)) + REQUEST_INTERVAL;
        if whole_at - now > REQUEST_INTERVAL * MOST_REQUESTS_AT_ONCE {
            return Err(ApiError::new(
                StatusCode::TOO_MANY_REQUESTS,
                "That is too much at once. Try again in a moment.",
            ));
        }
        self.0 = Some(whole_at);
        Ok(())
    }
}

pub fn check_length(what: &str, text: &str, longest: usize) -> Result<()> {
    if text.chars().count() > longest {
        return Err(ApiError::bad_input(format!("{what} can have at most {longest} characters.")));
    }
    Ok(())
}

/// A name on one line, with single spaces.
pub fn tidy_name(name: &str) -> Result<String> {
    let words = name.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    check_length("A name", &name, LONGEST_NAME)?;
    if name.is_empty() { Err(ApiError::bad_input("Give a name.")) } else { Ok(name) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_has_500_requests_at_once_and_50_more_each_second() {
        let (mut allowance, start) = (Allowance::default(), Instant::now());
        let mut granted =
            |after| (0..1000).filter(|_| allowance.spend(start + Duration::from_secs(after)).is_ok()).count();
        assert_eq!([granted(0), granted(1), granted(3600)], [500, 50, 500]);
    }
}
