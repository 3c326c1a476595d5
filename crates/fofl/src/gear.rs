//! What can be worn and held together, and changing it.

use fablehowl_campaign::{Flow, Table, Who, Worn, tale};
use fablehowl_rules::Id;

use crate::{
    Bar, Fofl, Play, Stage, action,
    numbers::{Category, Stat},
    pack::{Burden, Content, Item},
    terms::Slot,
};

/// F34: the two-handed weapon and the shield, if both are among these.
fn clash(content: &Content, held: impl Fn(Slot) -> Option<Id>) -> Option<(Id, Id)> {
    let (weapon, shield) = (held(Slot::Weapon)?, held(Slot::Shield)?);
    content.items.get(weapon)?.weapon.as_ref()?.two_handed.then_some((weapon, shield))
}

pub(crate) fn clash_in_words(content: &Content, weapon: Id, shield: Id) -> String {
    format!("{} takes two hands, and cannot be held with {}.", content.items.name(weapon), content.items.name(shield))
}

/// Puts each item in the first free slot that suits it, or names the one that will not go on.
pub(crate) fn dress(content: &Content, items: &[Id]) -> Result<Vec<Worn>, (Id, String)> {
    let slots = |item| {
        let entry = content.items.get(item).ok_or_else(|| content.items.lacks(item))?;
        Ok((entry.name.as_str(), entry.kind.slots().iter().map(|slot| content.terms.slot(*slot))))
    };
    Worn::dress(items, slots, |worn| {
        let held = |slot| worn.iter().find(|worn| worn.slot == content.terms.slot(slot)).map(|worn| worn.item);
        clash(content, held).map(|(weapon, shield)| clash_in_words(content, weapon, shield))
    })
}

/// F33, F34: the Strength score it takes, if it is heavy.
pub(crate) fn strength_for(content: &Content, item: &Item) -> Option<i32> {
    let armor = item.armor.filter(|armor| armor.burden == Burden::Heavy).map(|_| content.settings.heavy_armor_strength);
    armor.or(item.weapon.as_ref().filter(|weapon| weapon.heavy).map(|_| content.settings.heavy_weapon_strength))
}

/// The first free slot that suits the item, or else its usual one.
pub(crate) fn slot_for(stage: &Stage<'_>, who: Who, item: Id) -> Option<Slot> {
    let slots = stage.content.items.get(item)?.kind.slots();
    slots.iter().find(|slot| stage[who].worn_in(stage.content.terms.slot(**slot)).is_none()).or(slots.first()).copied()
}

/// What bars putting this in the slot, or emptying it. In a fight that takes the Utility action.
pub(crate) fn bar(stage: &Stage<'_>, who: Who, slot: Slot, item: Option<Id>) -> Option<Bar> {
    let (content, is_fighting) = (stage.content, stage.world().is_fighting(who));
    let held = |each| if each == slot { item } else { stage[who].worn_in(content.terms.slot(each)) };
    let strength = stage.profile(who).numbers.scores[Stat::Strength as usize];
    let too_weak = item.and_then(|item| {
        let needs = strength_for(content, content.items.get(item)?).filter(|needs| strength < *needs)?;
        Some(Bar::TooWeak { item, needs })
    });
    (action::chore_bar(stage, who, if is_fighting { Category::Utility } else { Category::Free }))
        .or((is_fighting && slot == Slot::Armor).then_some(Bar::ArmorInAFight))
        .or(too_weak)
        .or(clash(content, held)
            .filter(|_| slot <= Slot::Shield)
            .map(|(weapon, shield)| Bar::HandsFull { weapon, shield }))
}

pub(crate) fn equip<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, item: Option<Id>, slot: Option<Id>) -> Flow<()> {
    let content = play.content();
    let refuse = |cause: String| play.refuse(tale![cause]);
    let named = slot.map(|slot| Slot::try_from(slot.to_string())).transpose().map_err(refuse)?;
    if let Some(item) = item.filter(|item| play.stage[who].carries(*item) == 0) {
        return Err(play.refuse(Bar::Lacks(item).words(&play.stage, who)));
    }
    let suits =
        |slot: &Slot| item.is_none_or(|item| content.items.get(item).is_some_and(|it| it.kind.slots().contains(slot)));
    let slot = named.or_else(|| slot_for(&play.stage, who, item?)).filter(suits);
    let slot = slot.ok_or_else(|| refuse("That cannot be worn or held there.".to_owned()))?;
    let old = play.stage[who].worn_in(content.terms.slot(slot));
    let told = item.or(old).ok_or_else(|| refuse("There is nothing there to put away.".to_owned()))?;
    action::heed(play, who, bar(&play.stage, who, slot, item))?;
    action::take_for_a_chore(play, who, Category::Utility);
    play.wear(who, content.terms.slot(slot), item);
    play.tell(|_| tale![who, if item.is_some() { " takes up " } else { " puts away " }, content.items.name(told), "."]);
    Ok(())
}
