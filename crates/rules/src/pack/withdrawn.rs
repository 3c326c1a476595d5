//! `[hide]` and `[kept]`: entries that still work, and are no longer offered.

use std::collections::BTreeMap;

use super::{Place, Reader, Shelf, Standing};
use crate::{Id, unknown_word};

/// One line of either table: `item = ["dagger"]`.
pub(super) struct Withdrawn {
    section: String,
    ids: Vec<Id>,
    standing: Standing,
    place: Place,
}

impl Reader<'_> {
    pub(super) fn read_withdrawn(&mut self) {
        for (table, standing) in [("hide", Standing::Hidden), ("kept", Standing::Kept)] {
            for (sheet, value) in self.take(table) {
                let place = sheet.place(&value, table);
                match sheet.read::<BTreeMap<String, Vec<Id>>>(value, table) {
                    Ok(lists) => self.withdrawn.extend(lists.into_iter().map(|(section, ids)| Withdrawn {
                        section,
                        ids,
                        standing,
                        place: place.clone(),
                    })),
                    Err(fault) => self.faults.push(fault),
                }
            }
        }
    }

    /// An entry that a still later pack writes anew is offered again.
    pub(super) fn withdraw_from<T>(&mut self, shelf: &mut Shelf<T>, section: &str) {
        for Withdrawn { ids, standing, place, .. } in self.withdrawn.extract_if(.., |it| it.section == section) {
            for id in ids {
                self.faults.extend(shelf.dangling(id, &place));
                if let Some(entry) = shelf.get_mut(id).filter(|entry| entry.place.pack <= place.pack) {
                    entry.standing = standing;
                }
            }
        }
    }

    pub(super) fn refuse_stray_withdrawals(&mut self) {
        for Withdrawn { section, place, .. } in std::mem::take(&mut self.withdrawn) {
            let message = unknown_word(&section, self.sections().iter().map(|it| it.name));
            self.faults.push(place.fault(&section.to_lowercase(), message));
        }
    }
}
