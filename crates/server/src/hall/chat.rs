//! The table's chat.

use super::{Hall, Topic, owner};
use crate::{
    error::{ApiError, Result},
    limits::{LONGEST_KEY, LONGEST_MESSAGE, check_length},
    view::{ChatMessage, Me},
};

const MOST_SHOWN: u32 = 200;

impl Hall {
    pub fn chat(&self) -> Result<Vec<ChatMessage>> {
        let rows = self.read(|reader, campaign| reader.chat(campaign, MOST_SHOWN))?;
        Ok(rows.into_iter().rev().map(|(name, text)| ChatMessage { name, text }).collect())
    }

    pub fn say(&mut self, me: &Me, key: &str, text: &str) -> Result<()> {
        check_length("A key", key, LONGEST_KEY)?;
        check_length("A message", text, LONGEST_MESSAGE)?;
        if key.is_empty() || text.trim().is_empty() {
            return Err(ApiError::bad_input("A message needs a key and some text."));
        }
        let (key, name, text) = (format!("{} {key}", owner(me)), me.name.clone(), text.trim().to_owned());
        self.save(move |writer, campaign| writer.say(campaign, &key, &name, &text))?;
        self.touch(Topic::Chat);
        self.broadcast()
    }
}
