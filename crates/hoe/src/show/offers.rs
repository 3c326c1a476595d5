//! The buttons of a turn.

use fablehowl_campaign::{
    Command, Who, tale,
    view::{Candidate, Odds, Offer, Targeting},
};
use fablehowl_rules::Id;

use super::{counted, figures, odds::Tipster, reading::Reader};
use crate::{
    Lens, action, change, gear, magic,
    moves::{Bar, Move, Takes},
    numbers::{Skill, Value},
    pack::{ItemKind, Spell},
    rolls::skill_dice,
    situation::Situation,
    targets,
    terms::{Basic, Slot},
};

/// The headings, in the order shown.
const GROUPS: [&str; 6] =
    ["Attack", "Quick, before the main action", "Main action", "Items", "Change weapons", "Other"];

pub(super) fn all(lens: &Lens<'_>, who: Who, odds: Odds) -> Vec<Offer> {
    let (stage, is_fighting) = (lens.stage, lens.stage.world().is_fighting(who));
    let applies = |chosen: &Move<'_>| match chosen {
        Move::Basic(Basic::PotionOfChange) if is_fighting => false,
        Move::Basic(_) => chosen.bar(stage, who).is_none_or(Bar::is_waivable),
        _ => true,
    };
    let is_held = |item: &Id| {
        stage.content.items.get(*item).is_some_and(|it| matches!(it.kind, ItemKind::Weapon | ItemKind::Shield))
    };
    let swaps = stage[who].carried.iter().map(|stack| stack.item).filter(|item| is_fighting && is_held(item)).flat_map(
        |item| {
            let name = stage.content.items.name(item);
            readying(lens, who, item)
                .into_iter()
                .map(move |it| Offer { label: format!("{name}: {}", it.label.to_lowercase()), ..it })
        },
    );
    let mut tipster = (odds == Odds::Exact).then(|| Tipster::new(lens, who));
    let mut offers: Vec<Offer> = Move::all(stage, who)
        .filter(applies)
        .map(|it| match &mut tipster {
            Some(tipster) => tipster.with_odds(of_move(lens, who, it), it),
            None => of_move(lens, who, it),
        })
        .chain(swaps)
        .collect();
    offers.sort_by_key(|offer| GROUPS.iter().position(|group| *group == offer.group));
    offers
}

pub(super) fn of_move<'c>(lens: &Lens<'c>, who: Who, chosen: Move<'c>) -> Offer {
    let stage = lens.stage;
    let group = match (chosen, chosen.takes()) {
        (Move::Basic(Basic::Attack), _) => GROUPS[0],
        (Move::Basic(_), _) => GROUPS[5],
        (_, Takes::WholeTurn) => GROUPS[3],
        _ if !stage.world().is_fighting(who) => "Abilities and spells",
        (_, Takes::Quick) => GROUPS[1],
        _ => GROUPS[2],
    };
    let (aim, most) = chosen.aim(stage, who);
    let targeting = aim.is_named().then(|| {
        let seen = targets::candidates(stage, who, aim).filter(|target| lens.sees(*target));
        let candidates =
            seen.map(|target| Candidate { id: stage[target].id, name: lens.name(target).to_owned(), hint: None });
        Targeting {
            least: 1,
            most,
            repeats: matches!(chosen, Move::Basic(Basic::Attack)),
            candidates: candidates.collect(),
        }
    });
    let has_nobody = targeting.as_ref().is_some_and(|targeting| targeting.candidates.is_empty());
    let barred = (chosen.bar(stage, who).map(|bar| bar.tale(who, chosen.name())))
        .or_else(|| has_nobody.then(|| tale![chosen.name(), " needs ", aim.label(), ", and there is none to aim at."]));
    let command = Command::act(stage[who].id, chosen.id(stage));
    Offer {
        text: text(lens, who, chosen),
        facts: facts(lens, who, chosen),
        barred: barred.map(|reason| reason.text(lens)),
        targeting,
        ..Offer::new(chosen.name(), group, command)
    }
}

fn text<'c>(lens: &Lens<'c>, who: Who, chosen: Move<'c>) -> String {
    let user = Situation::alone(lens.stage, who);
    match chosen {
        Move::Basic(Basic::Attack) => String::new(),
        Move::Basic(Basic::Escape) => {
            "Roll Stealth against the GM's number. Success ends the fight for your whole side.".to_owned()
        }
        Move::Basic(Basic::BreakFree) => "Pit your Strength against whoever holds you.".to_owned(),
        Move::Basic(Basic::StopCasting) => "Give up the spell. Its cooldown starts, and you can act.".to_owned(),
        Move::Basic(Basic::PotionOfChange) => {
            "Take back an ability, a spell, a skill level or a few stat points.".to_owned()
        }
        Move::Spell(spell) | Move::Scroll(_, spell) => {
            let blow = magic::blow(who, spell);
            Reader::for_user(Situation { blow: Some(&blow), ..user }, false)
                .action(&spell.action, Some(spell))
                .join(" ")
        }
        Move::Ability(_, action) | Move::Item(_, action) => {
            Reader::for_user(user, matches!(chosen, Move::Item(..))).action(action, None).join(" ")
        }
    }
}

fn facts(lens: &Lens<'_>, who: Who, chosen: Move<'_>) -> Vec<String> {
    let stage = lens.stage;
    let mut facts = match chosen {
        Move::Basic(Basic::Attack) => (figures::weapons(stage, who).iter())
            .map(|[attack, damage]| {
                format!("{}: {:+} to hit, {} damage", attack.detail, attack.value.total, damage.value.total)
            })
            .collect(),
        Move::Basic(Basic::PotionOfChange) => match change::price(stage, who) {
            (gold, 0) => vec![format!("{gold} gold")],
            (gold, experience) => vec![format!("{gold} gold"), format!("{experience} experience")],
        },
        Move::Spell(spell) => spell_facts(lens, who, spell, 0),
        Move::Scroll(_, spell) => spell_facts(lens, who, spell, stage.content.settings.scroll_penalty),
        _ => Vec::new(),
    };
    if let Move::Item(item, _) | Move::Scroll(item, _) = chosen {
        facts.extend(Some(stage[who].carries(item.id)).filter(|count| *count > 0).map(|count| format!("{count} left")));
    }
    if let Some(action) = chosen.action().filter(|_| !matches!(chosen, Move::Scroll(..))) {
        let blow = if let Move::Spell(spell) = chosen { Some(magic::blow(who, spell)) } else { None };
        let turns = action::cooldown(stage, who, action, blow.as_ref());
        facts.extend((turns > 0 && stage.world().is_fighting(who)).then(|| format!("Cooldown {turns}")));
        facts.extend(action.once_per_rest.then(|| "Once between rests".to_owned()));
    }
    facts
}

fn spell_facts(lens: &Lens<'_>, who: Who, spell: &Spell, penalty: i32) -> Vec<String> {
    let (stage, blow) = (lens.stage, magic::blow(who, spell));
    let bonus = Situation { blow: Some(&blow), ..Situation::alone(stage, who) }
        .total(Value::Skill(Skill::Magic))
        .saturating_sub(penalty);
    let needed = magic::by_tier(stage.content.settings.spell_minimums, spell);
    let rounds =
        Some(magic::casting_time(stage, who, spell)).filter(|rounds| *rounds > 0 && stage.world().is_fighting(who));
    let start = format!("Magic {} {bonus:+}, needs {needed}", skill_dice(stage, who, Skill::Magic));
    [start].into_iter().chain(rounds.map(|rounds| format!("Lands in {}", counted(rounds, "turn")))).collect()
}

fn changing_gear(lens: &Lens<'_>, who: Who, label: &str, command: Command) -> Offer {
    Offer {
        facts: lens.stage.world().is_fighting(who).then(|| "Takes the whole turn".to_owned()).into_iter().collect(),
        barred: gear::bar(lens.stage, who).map(|bar| bar.tale(who, gear::CHANGING_GEAR).text(lens)),
        ..Offer::new(label, GROUPS[4], command)
    }
}

/// One offer for each place where a carried item can go.
pub(super) fn readying(lens: &Lens<'_>, who: Who, item: Id) -> Vec<Offer> {
    let stage = lens.stage;
    let slots = stage.content.items.get(stage.world().realm.base_of(item)).map_or(&[][..], |entry| entry.kind.slots());
    let offers = slots.iter().filter_map(|&slot| {
        let clash = gear::clash_with_held(stage, who, item, slot);
        let label = if slots.len() == 1 { "Equip" } else { slot.label() };
        let command = Command::Equip { who: stage[who].id, item, slot: Some(stage.content.terms.slot(slot)) };
        let offer = changing_gear(lens, who, label, command);
        (clash.is_none() || slot == slots[0]).then(|| Offer { barred: clash.or(offer.barred.clone()), ..offer })
    });
    offers.collect()
}

pub(super) fn put_away(lens: &Lens<'_>, who: Who, slot: Slot) -> Offer {
    changing_gear(
        lens,
        who,
        "Put away",
        Command::Unequip { who: lens.stage[who].id, slot: lens.stage.content.terms.slot(slot) },
    )
}
