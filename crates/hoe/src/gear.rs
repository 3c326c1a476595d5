//! What can be worn and held together, and changing it.

use fablehowl_campaign::{Event, Flow, Table, Tale, Who, Worn, tale, view::Tone};
use fablehowl_rules::Id;

use crate::{
    Hoe, Play, Stage, action,
    moves::{Bar, Takes, turn_bar},
    pack::{Content, Flag, ItemKind},
    terms::Slot,
};

pub(crate) const CHANGING_GEAR: &str = "Changing gear";

/// H29, H30: why these two cannot be held at once, if they cannot.
fn clash(content: &Content, worn: &[Worn]) -> Option<String> {
    let held = |slot| {
        let worn = worn.iter().find(|worn| worn.slot == content.terms.slot(slot))?;
        let item = content.items.get(worn.item)?;
        Some((if worn.make.disguised { "An unknown weapon" } else { &item.name }, item.weapon.as_ref()?))
    };
    let (name, _) =
        [Some(held(Slot::OffHand)?), held(Slot::MainHand)].into_iter().flatten().find(|(_, it)| !it.kind.pairs())?;
    Some(format!("{name} cannot be one of two weapons: only simple and exotic weapons pair."))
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
    let (realm, worn) = (&stage.world().realm, Worn::plain(slot, stage.world().realm.base_of(item)));
    let make = realm.piece(item).map(|piece| piece.make).unwrap_or_default();
    clash(stage.content, &others.chain([Worn { make, ..worn }]).collect::<Vec<_>>())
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
    let (base, name) = (stage.world().realm.base_of(item), &stage.item_name(item));
    let entry = content.items.get(base).ok_or_else(|| tale![content.items.lacks(base)])?;
    if stage[who].carries(item) < 1 {
        return Err(tale![who, " is not carrying ", name, "."]);
    }
    let suits = entry.kind.slots();
    let fits = |slot: &Slot| is_free(slot) && clash_with_held(stage, who, item, *slot).is_none();
    let slot = match named {
        Some(slot) if !suits.contains(&slot) => return Err(tale![name, " does not go there."]),
        Some(slot) => Some(slot),
        None => suits.iter().copied().find(fits).or(suits.first().copied()),
    };
    let slot = slot.ok_or_else(|| tale![name, " cannot be worn or held."])?;
    clash_with_held(stage, who, item, slot).map_or(Ok(slot), |cause| Err(tale![cause]))
}

/// H23. With no item, it empties the slot.
pub(crate) fn equip<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, item: Option<Id>, slot: Option<Id>) -> Flow<()> {
    let slot = play.content().terms.slot(place(&play.stage, who, item, slot).map_err(|reason| play.refuse(reason))?);
    action::heed(play, bar(&play.stage, who), who, CHANGING_GEAR)?;
    action::spend(play, who, Takes::WholeTurn, slot, |play| {
        let old = play.stage[who].worn.iter().find(|worn| worn.slot == slot).map(Worn::id);
        play.wear(who, slot, item);
        play.tell(|stage| match [item, old].map(|item| item.map(|item| stage.item_name(item))) {
            [Some(new), Some(old)] => tale![who, " swaps ", old, " for ", new, "."],
            [Some(new), None] => tale![who, " readies ", new, "."],
            [None, old] => tale![who, " puts ", old.unwrap_or_default(), " away."],
        });
        Ok(())
    })
}

/// H65: a critical hit costs the shield a point of durability, or else the armour. Practice leaves no mark.
#[cold]
pub(crate) fn dent<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) {
    let (content, id) = (play.content(), play.id(who));
    let whole = |kind: ItemKind| {
        let mut worn = play.stage[who].worn.iter().filter(|it| i32::from(it.make.wear) < content.settings.durability);
        worn.find(|it| content.items.get(it.item).is_some_and(|item| item.kind == kind)).copied()
    };
    let is_practice = play.world().fight.as_ref().is_some_and(|fight| fight.practice.is_some());
    let Some(mut worn) = whole(ItemKind::Shield).or_else(|| whole(ItemKind::Armor)).filter(|_| !is_practice) else {
        return;
    };
    worn.make.wear += 1;
    let left = content.settings.durability - i32::from(worn.make.wear);
    play.tell(|stage| {
        let tale = tale![who, "'s ", stage.item_name(worn.id())];
        match left {
            0 => tale.then(tale![" is broken, and gives no rating until it is repaired."]).tone(Tone::Harm),
            _ => tale.then(tale![" is down to durability ", left, "."]).tone(Tone::Quiet),
        }
    });
    play.emit(match left {
        0 => Event::WornSet { who: id, slot: worn.slot, worn: Some(worn) },
        _ => Event::Dented { who: id, slot: worn.slot, wear: worn.make.wear },
    });
}
