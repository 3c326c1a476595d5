//! Portraits, pictures of places, and the backdrop under the grid.

use fablehowl_rules::Id;
use fablehowl_store::Picture;

use super::Hall;
use crate::{
    error::{ApiError, Result},
    secret,
    view::Me,
};

/// Its kind is told by how the file begins, so that nothing else is ever served as a picture.
pub fn picture_of(bytes: Vec<u8>) -> Result<Picture> {
    let media_type = match bytes[..] {
        [0x89, b'P', b'N', b'G', ..] => "image/png",
        [0xFF, 0xD8, 0xFF, ..] => "image/jpeg",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "image/webp",
        _ => return Err(ApiError::bad_input("That is not a PNG, JPEG or WebP picture.")),
    };
    Ok(Picture { version: secret::name(), media_type: media_type.to_owned(), bytes })
}

impl Hall {
    pub fn portrait(&self, me: &Me, who: Id) -> Result<Picture> {
        let missing = || ApiError::not_found("There is no such portrait.");
        if !self.playing.knows_name(me.viewer(), who) {
            return Err(missing());
        }
        self.read(|reader, campaign| reader.portrait(campaign, who.as_str()))?.ok_or_else(missing)
    }

    /// Sets the portrait from a file or, given none, removes it.
    pub fn set_portrait(&mut self, me: &Me, who: Id, file: Option<Vec<u8>>) -> Result<()> {
        self.check_runs(me, who)?;
        let picture = file.map(picture_of).transpose()?;
        let version = picture.as_ref().map(|picture| picture.version.clone());
        self.save(move |writer, campaign| writer.set_portrait(campaign, who.as_str(), picture.as_ref()))?;
        match version {
            Some(version) => self.portraits.insert(who, version),
            None => self.portraits.remove(&who),
        };
        self.broadcast()
    }

    pub fn place_picture(&self, me: &Me, place: Id) -> Result<Picture> {
        let found = self.read(|reader, campaign| reader.place_picture(campaign, place.as_str()))?;
        let known = found.filter(|_| self.playing.knows_place(me.viewer(), place));
        known.ok_or_else(|| ApiError::not_found("There is no such picture."))
    }

    /// Sets the picture from a file or, given none, removes it.
    pub fn set_place_picture(&mut self, me: &Me, place: Id, file: Option<Vec<u8>>) -> Result<()> {
        if !self.playing.knows_place(me.viewer(), place) {
            return Err(ApiError::not_found("There is no such place."));
        }
        let picture = file.map(picture_of).transpose()?;
        let version = picture.as_ref().map(|picture| picture.version.clone());
        self.save(move |writer, campaign| writer.set_place_picture(campaign, place.as_str(), picture.as_ref()))?;
        self.place_pictures.remove(&place);
        self.place_pictures.extend(version.map(|version| (place, version)));
        self.broadcast()
    }

    pub fn backdrop(&self) -> Result<Picture> {
        let found = self.read(|reader, campaign| reader.backdrop(campaign))?;
        found.ok_or_else(|| ApiError::not_found("The grid has no picture."))
    }

    /// Sets the backdrop from a file or, given none, removes it.
    pub fn set_backdrop(&mut self, file: Option<Vec<u8>>) -> Result<()> {
        let picture = file.map(picture_of).transpose()?;
        let version = picture.as_ref().map(|picture| picture.version.clone());
        self.save(move |writer, campaign| writer.set_backdrop(campaign, picture.as_ref()))?;
        self.backdrop = version;
        self.broadcast()
    }
}
