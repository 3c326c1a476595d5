//! What can be worn and held together.

use fablehowl_campaign::Worn;
use fablehowl_rules::Id;

use crate::{pack::Content, terms::Slot};

/// F34: why these cannot be held at once, if they cannot.
pub(crate) fn clash(content: &Content, worn: &[Worn]) -> Option<String> {
    let held = |slot| content.items.get(worn.iter().find(|worn| worn.slot == content.terms.slot(slot))?.item);
    let (weapon, shield) = (held(Slot::Weapon)?, held(Slot::Shield)?);
    let message = || format!("{} takes two hands, and cannot be held with {}.", weapon.name, shield.name);
    weapon.weapon.as_ref()?.two_handed.then(message)
}

/// Puts each item in the first free slot that suits it, or names the one that will not go on.
pub(crate) fn dress(content: &Content, items: &[Id]) -> Result<Vec<Worn>, (Id, String)> {
    let slots = |item| {
        let entry = content.items.get(item).ok_or_else(|| content.items.lacks(item))?;
        Ok((entry.name.as_str(), entry.kind.slots().iter().map(|slot| content.terms.slot(*slot))))
    };
    Worn::dress(items, slots, |worn| clash(content, worn))
}
