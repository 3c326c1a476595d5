//! What can be worn and held together.

use fablehowl_campaign::Worn;
use fablehowl_rules::Id;

use crate::{pack::Content, terms::Slot};

/// H29, H30: why these two cannot be held at once, if they cannot.
fn clash(content: &Content, worn: &[Worn]) -> Option<String> {
    let held = |slot| {
        worn.iter().find(|worn| worn.slot == content.terms.slot(slot)).and_then(|worn| content.items.get(worn.item))
    };
    let off_hand = held(Slot::OffHand).filter(|item| item.weapon.is_some())?;
    let unpaired = [Some(off_hand), held(Slot::MainHand)]
        .into_iter()
        .flatten()
        .find(|item| item.weapon.as_ref().is_some_and(|weapon| !weapon.kind.pairs()))?;
    Some(format!("{} cannot be one of two weapons: only simple and exotic weapons pair.", unpaired.name))
}

/// Puts each item in the first free slot that suits it, or names the one that will not go on.
pub(crate) fn dress(content: &Content, items: &[Id]) -> Result<Vec<Worn>, (Id, String)> {
    let mut worn: Vec<Worn> = Vec::new();
    for &item in items {
        let entry = content.items.get(item).ok_or_else(|| (item, content.items.lacks(item)))?;
        let mut slots = entry.kind.slots().iter().map(|slot| content.terms.slot(*slot));
        let slot = slots.find(|slot| worn.iter().all(|worn| worn.slot != *slot));
        worn.push(Worn {
            slot: slot.ok_or_else(|| (item, format!("There is no free place to wear or hold {}.", entry.name)))?,
            item,
        });
        if let Some(cause) = clash(content, &worn) {
            return Err((item, cause));
        }
    }
    Ok(worn)
}
