//! The potion of change (H16).

use std::sync::Arc;

use fablehowl_campaign::{Ask, Event, Flow, Table, Who, Word, tale};
use fablehowl_rules::Id;

use crate::{
    Choice, Hoe, Play, Stage,
    character::{self, Choices, stat_cost},
    choice::option,
    experience,
    happening::Happening,
    moves::Bar,
    numbers::TIERS,
    pack::Content,
};

/// In gold, and in experience.
pub(crate) fn price(stage: &Stage<'_>, who: Who) -> (i32, i32) {
    let settings = &stage.content.settings;
    let times = stage.profile(who).outfit.level.saturating_mul(stage[who].body.potions_drunk.saturating_add(1));
    (settings.change_price.saturating_mul(times), settings.change_experience_price.saturating_mul(times))
}

/// The potion never costs a level.
fn spare_experience(stage: &Stage<'_>, who: Who) -> i32 {
    (stage[who].body.experience - experience::threshold(&stage.content.settings, stage.profile(who).outfit.level))
        .max(0)
}

pub(crate) fn unaffordable(stage: &Stage<'_>, who: Who) -> Option<Bar> {
    let (gold, experience) = price(stage, who);
    (stage[who].gold < gold || spare_experience(stage, who) < experience).then_some(Bar::Price { gold, experience })
}

/// Something the potion could take back, and the build without it.
struct Refund {
    id: Id,
    what: String,
    after: Choices,
}

fn refunds(content: &Content, choices: &Choices) -> Vec<Refund> {
    let settings = &content.settings;
    let refund = |id, what, change: &dyn Fn(&mut Choices)| {
        let mut after = choices.clone();
        change(&mut after);
        Refund { id, what, after }
    };
    let abilities = choices.abilities.iter().map(|&id| {
        refund(id, content.abilities.name(id).to_owned(), &|after| after.abilities.retain(|each| *each != id))
    });
    let spells = choices
        .spells
        .iter()
        .map(|&id| refund(id, content.spells.name(id).to_owned(), &|after| after.spells.retain(|each| *each != id)));
    let skills = choices.skills.iter().map(|(&skill, &level)| {
        let what = format!("{}, down to {}", skill.label(), TIERS[(level - 1).clamp(0, 5) as usize]);
        refund(Id::known(skill.key()), what, &|after| after.set_skill(skill, level - 1))
    });
    let stats = choices.stats.iter().filter_map(|(&stat, &value)| {
        let is_covered =
            |to: &i32| stat_cost(settings, value) - stat_cost(settings, *to) <= settings.change_stat_points;
        let to = (settings.stat_start..value).find(is_covered)?;
        let what = format!("{} {value}, down to {to}", stat.label());
        Some(refund(Id::known(stat.key()), what, &|after| after.set_stat(settings, stat, to)))
    });
    abilities.chain(spells).chain(skills).chain(stats).collect()
}

pub(crate) fn drink<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let (content, level) = (play.content(), play.stage.profile(who).outfit.level);
    let before = play.stage[who].body.choices().cloned().unwrap_or_default();
    let refunds = refunds(content, &before);
    if refunds.is_empty() {
        return Err(play.refuse(tale![who, " has bought nothing that the potion could take back."]));
    }
    let in_the_way =
        |refund: &Refund| character::in_a_row(&character::new_problems(content, &before, &refund.after, level));
    let answer = play.choose(Choice::Refund, |_| Ask {
        of: Some(who),
        habit: "refund",
        prompt: tale!["What does the potion take back from ", who, "?"],
        options: refunds.iter().enumerate().map(|(place, it)| option(it.id, place, &it.what, in_the_way(it))).collect(),
        advised: None,
    })?;
    let refund = &refunds[(answer as usize).min(refunds.len() - 1)];
    let dependants = in_the_way(refund);
    if !dependants.is_empty() {
        play.forbid(tale!["Something else depends on that. ", dependants])?;
    }
    let (id, (gold, experience)) = (play.id(who), price(&play.stage, who));
    let (gold, experience) = (gold.min(play.stage[who].gold), experience.min(spare_experience(&play.stage, who)));
    play.emit(Event::GoldChanged { who: id, carried: -gold, banked: 0 });
    play.emit_own(Happening::ExperienceSet { who: id, to: play.stage[who].body.experience - experience });
    play.emit_own(Happening::PotionDrunk { who: id });
    play.emit_own(Happening::Rebuilt { who: id, choices: Arc::new(refund.after.clone()) });
    play.tell(|_| {
        let also = if experience > 0 { format!(" and {experience} experience") } else { String::new() };
        let details = Word::Private(who, format!(" for {gold} gold{also}, and gives up {}", refund.what));
        tale![who, " drinks a potion of change", details, "."].remembered_by(who).booked()
    });
    Ok(())
}
