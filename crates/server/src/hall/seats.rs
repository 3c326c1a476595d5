//! Who sits at the table.

use std::time::Instant;

use fablehowl_campaign::view::Named;
use fablehowl_rules::Id;
use fablehowl_store::{ReclaimRow, SeatRow};

use super::Hall;
use crate::{
    access::Pass,
    error::{ApiError, Result},
    limits::{MOST_SEATS, tidy_name},
    secret,
    view::{Me, SeatRole},
};

/// In place of a seat, the view of a player who runs nobody.
const ANYONE: &str = "anyone";

fn seated_at(seat: &SeatRow) -> Me {
    Me { seat: Some(Id::known(&seat.id)), name: seat.name.clone(), role: SeatRole::of(seat.is_gm) }
}

impl Hall {
    pub(super) fn seat(&self, id: Id) -> Result<&SeatRow> {
        let seat = self.seats.iter().find(|seat| seat.id == id.as_str());
        seat.ok_or_else(|| ApiError::not_found("There is no such seat at this table."))
    }

    pub(super) fn check_is_player(&self, id: Id) -> Result<()> {
        match self.seat(id) {
            Ok(seat) if !seat.is_gm => Ok(()),
            _ => Err(ApiError::refused("No player at this table has that seat.")),
        }
    }

    pub fn players(&self) -> Vec<Named> {
        self.seats.iter().filter(|seat| !seat.is_gm).map(|seat| Named::new(&seat.id, &seat.name)).collect()
    }

    pub(super) fn count_players(&mut self) {
        self.playing.set_players(self.players().iter().map(|player| player.id).collect());
    }

    pub fn holder_of(&self, pass: &Pass) -> Option<Me> {
        match pass {
            Pass::Host => Some(Me { seat: None, name: "GM".to_owned(), role: SeatRole::Gm }),
            Pass::Seat(fingerprint) => self.seats.iter().find(|seat| seat.fingerprint == *fingerprint).map(seated_at),
        }
    }

    /// Lets in one request, within the seat's rate limit.
    pub fn admit(&mut self, pass: &Pass) -> Result<Me> {
        let me = self.holder_of(pass).ok_or_else(ApiError::no_seat)?;
        self.allowances.entry(me.seat).or_default().spend(Instant::now())?;
        Ok(me)
    }

    pub fn admit_newcomer(&mut self) -> Result<()> {
        self.newcomers.spend(Instant::now())
    }

    /// Whose view to give someone who asks to see it as `through`.
    pub fn eyes(&self, me: &Me, through: Option<Id>) -> Result<Me> {
        match through {
            None => Ok(me.clone()),
            Some(_) if !me.is_gm() => Err(ApiError::forbidden("Only the GM can see the table as someone else.")),
            Some(seat) if seat.as_str() == ANYONE => {
                Ok(Me { seat: None, name: "Any player".to_owned(), role: SeatRole::Player })
            }
            Some(seat) => self.seat(seat).map(seated_at),
        }
    }

    /// Gives the new seat and its secret.
    pub fn add_seat(&mut self, name: &str, role: SeatRole) -> Result<(Id, String)> {
        let name = tidy_name(name)?;
        if let Some(taken) = self.seats.iter().find(|seat| seat.name.to_lowercase() == name.to_lowercase()) {
            let way_back = if taken.is_gm { "" } else { " If that is you, pick the name under \"That's me\"." };
            return Err(ApiError::refused(format!("{} already has a seat here.{way_back}", taken.name)));
        }
        if self.seats.len() >= MOST_SEATS {
            return Err(ApiError::refused(format!("All {MOST_SEATS} seats are taken. The GM can free one.")));
        }
        let (id, secret) = (Id::known(&secret::name()), secret::secret());
        let seat = SeatRow {
            id: id.to_string(),
            name,
            is_gm: role == SeatRole::Gm,
            fingerprint: secret::fingerprint(&secret),
        };
        let saved = seat.clone();
        self.save(move |writer, campaign| writer.add_seat(campaign, &saved))?;
        self.seats.push(seat);
        self.count_players();
        self.broadcast()?;
        Ok((id, secret))
    }

    /// Gives the seat's new secret.
    pub fn reissue(&mut self, seat: Id) -> Result<String> {
        let secret = secret::secret();
        self.hand_over(seat, Some(secret::fingerprint(&secret)))?;
        Ok(secret)
    }

    pub fn revoke(&mut self, seat: Id) -> Result<()> {
        self.hand_over(seat, None)
    }

    /// Signs out whoever holds the seat, in favour of this fingerprint or of nobody.
    fn hand_over(&mut self, id: Id, fingerprint: Option<String>) -> Result<()> {
        self.seat(id)?;
        let saved = fingerprint.clone();
        self.save(move |writer, campaign| writer.hand_over_seat(campaign, id.as_str(), saved.as_deref()))?;
        self.reclaims.retain(|reclaim| reclaim.seat != id.as_str());
        self.dismiss(id);
        if let Some(fingerprint) = fingerprint {
            let seat = self.seats.iter_mut().filter(|seat| seat.id == id.as_str());
            seat.for_each(|seat| seat.fingerprint.clone_from(&fingerprint));
        } else {
            self.seats.retain(|seat| seat.id != id.as_str());
            self.forget(id);
            self.count_players();
        }
        self.broadcast()
    }

    /// Asks the GM for a player's seat, in place of any earlier request for it. Gives the code and the secret.
    pub fn reclaim(&mut self, seat: Id) -> Result<(String, String)> {
        self.check_is_player(seat)?;
        let (code, secret) = (secret::code(), secret::secret());
        let fingerprint = secret::fingerprint(&secret);
        let reclaim = ReclaimRow { id: secret::name(), seat: seat.to_string(), code: code.clone(), fingerprint };
        let saved = reclaim.clone();
        self.save(move |writer, campaign| writer.set_reclaim(campaign, &saved))?;
        self.reclaims.retain(|earlier| earlier.seat != reclaim.seat);
        self.reclaims.push(reclaim);
        self.broadcast()?;
        Ok((code, secret))
    }

    pub fn settle_reclaim(&mut self, id: &str, approve: bool) -> Result<()> {
        let reclaim = self.reclaims.iter().find(|reclaim| reclaim.id == id);
        let reclaim = reclaim.ok_or_else(|| ApiError::not_found("That request is no longer waiting."))?;
        let seat = Id::known(&reclaim.seat);
        if approve {
            return self.hand_over(seat, Some(reclaim.fingerprint.clone()));
        }
        self.save(move |writer, campaign| writer.drop_reclaim(campaign, seat.as_str()))?;
        self.reclaims.retain(|reclaim| reclaim.id != id);
        self.broadcast()
    }
}
