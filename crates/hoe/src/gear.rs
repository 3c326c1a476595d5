//! What can be worn and held together, and changing it.

use fablehowl_campaign::{Event, Flow, Table, Tale, Who, Worn, tale};
use fablehowl_rules::Id;

use crate::{
    Hoe, Play, Stage, action,
    moves::{Bar, Takes, turn_bar},
    pack::{Content, Flag},
    terms::Slot,
};

pub(crate) const CHANGING_GEAR: &str = "Changing gear";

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
    let slots = |item| {
        let entry = content.items.get(item).ok_or_else(|| content.items.lacks(item))?;
        Ok((entry.name.as_str(), entry.kind.slots().iter().map(|slot| content.terms.slot(*slot))))
    };
    Worn::dress(items, slots, |worn| clash(content, worn))
}

/// Why the item cannot go in that slot beside what is held already, if it cannot.
pub(crate) fn clash_with_held(stage: &Stage<'_>, who: Who, item: Id, slot: Slot) -> Option<String> {
    let slot = stage.content.terms.slot(slot);
    let others = stage[who].worn.iter().copied().filter(|worn| worn.slot != slot);
    clash(stage.content, &others.chain([Worn { slot, item }]).collect::<Vec<_>>())
}

/// H23, H54
pub(crate) fn bar(stage: &Stage<'_>, who: Who) -> Option<Bar> {
    turn_bar(stage, who, Takes::WholeTurn).or(stage.profile(who).has(Flag::Grappled).then_some(Bar::Grappled))
}

/// The slot that is meant: the one named, or else the first free one that suits the item, or else its usual one.
fn place(stage: &Stage<'_>, who: Who, item: Option<Id>, slot: Option<Id>) -> Result<Slot, Tale> {
    let content = stage.content;
    let named = slot.map(|slot| Slot::try_from(slot.to_string())).transpose().map_err(|cause| tale![cause])?;
    let is_free = |slot: &Slot| stage[who].worn_in(content.terms.slot(*slot)).is_none();
    let Some(item) = item else {
        return named.filter(|slot| !is_free(slot)).ok_or_else(|| tale![who, " has nothing there."]);
    };
    let entry = content.items.get(item).ok_or_else(|| tale![content.items.lacks(item)])?;
    if stage[who].carries(item) < 1 {
        return Err(tale![who, " is not carrying ", &entry.name, "."]);
    }
    let suits = entry.kind.slots();
    let fits = |slot: &Slot| is_free(slot) && clash_with_held(stage, who, item, *slot).is_none();
    let slot = match named {
        Some(slot) if !suits.contains(&slot) => return Err(tale![&entry.name, " does not go there."]),
        Some(slot) => Some(slot),
        None => suits.iter().copied().find(fits).or(suits.first().copied()),
    };
    let slot = slot.ok_or_else(|| tale![&entry.name, " cannot be worn or held."])?;
    clash_with_held(stage, who, item, slot).map_or(Ok(slot), |cause| Err(tale![cause]))
}

/// H23. With no item, it empties the slot.
pub(crate) fn equip<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, item: Option<Id>, slot: Option<Id>) -> Flow<()> {
    let (content, id) = (play.content(), play.id(who));
    let slot = content.terms.slot(place(&play.stage, who, item, slot).map_err(|reason| play.refuse(reason))?);
    action::heed(play, bar(&play.stage, who), who, CHANGING_GEAR)?;
    action::spend(play, who, Takes::WholeTurn, slot, |play| {
        let old = play.stage[who].worn_in(slot);
        for (item, by) in [(item, -1), (old, 1)] {
            item.into_iter().for_each(|item| play.emit(Event::CarriedChanged { who: id, item, by }));
        }
        play.emit(Event::WornSet { who: id, slot, item });
        play.tell(|_| match [item, old].map(|item| item.map(|item| content.items.name(item))) {
            [Some(new), Some(old)] => tale![who, " swaps ", old, " for ", new, "."],
            [Some(new), None] => tale![who, " readies ", new, "."],
            [None, old] => tale![who, " puts ", old.unwrap_or_default(), " away."],
        });
        Ok(())
    })
}
