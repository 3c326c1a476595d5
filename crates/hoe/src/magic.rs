//! Starting a spell, holding it, and its landing.

use fablehowl_campaign::{Flow, Table, Who, Word, tale, view::Tone};
use fablehowl_rules::{Sum, pack::Entry};

use crate::{
    Hoe, Play, Stage, action,
    body::Casting,
    happening::Happening,
    numbers::{Skill, Test, Trait, Value},
    pack::{Flag, Moment, Spell},
    rolls,
    situation::{Blow, Means, Passing, Situation},
    steps::{self, Doing},
    targets,
    triggers::{self, Expiring, Occasion},
};

#[inline]
pub(crate) fn blow(by: Who, spell: &Spell) -> Blow {
    Blow { by, means: Means::Spell(spell.archetype), element: Some(spell.element), critical: false }
}

#[inline]
pub(crate) fn by_tier(minimums: [i32; 5], spell: &Spell) -> i32 {
    minimums[usize::from(spell.tier.clamp(1, 5)) - 1]
}

/// One that has a casting time keeps at least a round of it.
#[inline]
pub(crate) fn casting_time(stage: &Stage<'_>, who: Who, spell: &Spell) -> i32 {
    if spell.casting_time == 0 {
        return 0;
    }
    let caster = Situation { blow: Some(&blow(who, spell)), ..Situation::alone(stage, who) };
    caster.total(Value::Trait(Trait::CastingTime)).saturating_add(spell.casting_time.into()).max(1)
}

/// H40, H42, H46
fn roll<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    who: Who,
    skill: Skill,
    spell: &Spell,
    from_scroll: bool,
) -> Flow<Sum<T::Why>> {
    let mut roll = rolls::roll(play, who, Test::Skill(skill), None, Some(&blow(who, spell)))?;
    if from_scroll {
        roll.add(-play.content().settings.scroll_penalty, || "Scroll or rune");
    }
    Ok(roll)
}

/// H40: the Magic roll, and whether it starts the spell.
pub(crate) fn attempt<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    who: Who,
    spell: &Spell,
    from_scroll: bool,
) -> Flow<(Sum<T::Why>, bool)> {
    let roll = roll(play, who, Skill::Magic, spell, from_scroll)?;
    let starts = roll.total() >= by_tier(play.content().settings.spell_minimums, spell);
    Ok((roll, starts))
}

/// H40, H41. Outside a fight, nobody counts the rounds.
pub(crate) fn start<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    who: Who,
    spell: &'c Entry<Spell>,
    from_scroll: bool,
    named: &[Who],
) -> Flow<()> {
    let (roll, starts) = attempt(play, who, spell, from_scroll)?;
    let needed = by_tier(play.content().settings.spell_minimums, spell);
    let rounds = if play.stage.is_fighting(who) { casting_time(&play.stage, who, spell) } else { 0 };
    play.tell(|_| {
        let tale = match (starts, rounds) {
            (false, _) => tale![who, " fumbles ", &spell.name, Word::Private(who, format!(", which needs {needed}"))],
            (true, 0) => tale![who, " casts ", &spell.name].then(action::aimed_at(who, named)),
            (true, _) => tale![who, " begins to cast ", &spell.name].then(action::aimed_at(who, named)),
        };
        tale.then(tale!["."]).roll(Skill::Magic.label(), &roll, who)
    });
    if !starts {
        return Ok(());
    }
    let targets = named.iter().map(|target| play.id(*target)).collect();
    let casting = Casting { spell: spell.id, from_scroll, targets, roll: roll.total(), rounds_left: rounds };
    if rounds == 0 {
        return land(play, who, spell, &casting, named);
    }
    // Only the GM's waiver lets one spell begin during another.
    interrupt(play, who);
    play.emit_own_on(who, Happening::CastingSet { who: play.id(who), casting: Some(casting) });
    Ok(())
}

/// H41: as the caster's turn starts.
#[inline]
pub(crate) fn finish<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let casting = play.stage[who].body.poise.casting.as_ref().filter(|it| it.rounds_left <= 0);
    casting.cloned().map_or(Ok(()), |casting| release(play, who, &casting))
}

#[inline(never)]
fn release<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, casting: &Casting) -> Flow<()> {
    play.emit_own_on(who, Happening::CastingSet { who: play.id(who), casting: None });
    let Some(spell) = play.content().spells.get(casting.spell) else { return Ok(()) };
    let aim = spell.action.targets;
    let is_there =
        |target: &Who| targets::unfit(&play.stage, who, aim, *target).is_none_or(|unfit| unfit.is_waivable());
    let mut named = targets::gather(casting.targets.iter().filter_map(|id| play.world().find(*id)).filter(is_there));
    for _ in named.len()..casting.targets.len() {
        let another = targets::choose_another(play, who, aim, &named)?;
        named.extend(another);
    }
    play.tell(|_| tale![who, "'s ", &spell.name, " takes effect"].then(action::aimed_at(who, &named)).then(tale!["."]));
    land(play, who, spell, casting, &named)
}

fn land<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    who: Who,
    spell: &'c Entry<Spell>,
    casting: &Casting,
    named: &[Who],
) -> Flow<()> {
    let aim = spell.action.targets;
    match aim.is_named() {
        true => land_on(play, who, spell, casting, named),
        false => land_on(play, who, spell, casting, &targets::implied(&play.stage, who, aim)),
    }
}

pub(crate) fn land_on<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    who: Who,
    spell: &'c Entry<Spell>,
    casting: &Casting,
    targets: &[Who],
) -> Flow<()> {
    let (blow, expiring) = (blow(who, spell), Expiring::at(&play.stage, Moment::SpellLanded, who));
    if !casting.from_scroll {
        action::use_up(play, who, spell.id, &spell.action, Some(&blow));
    }
    let passing = Passing { magic_roll: casting.roll, ..Passing::default() };
    let doing = Doing { spell: Some(spell), blow: Some(blow), passing, ..Doing::new(who, spell.id, &spell.name) };
    steps::perform(play, &doing, &spell.action.steps, targets)?;
    let occasion = Occasion { other: targets.first().copied(), blow: Some(&blow), ..Occasion::default() };
    triggers::run(play, Moment::SpellLanded, who, &occasion)?;
    expiring.end(play, who);
    Ok(())
}

/// H42
#[inline]
pub(crate) fn hold_concentration<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let Some(Casting { spell, from_scroll, .. }) = play.stage[who].body.poise.casting else { return Ok(()) };
    let content = play.content();
    let Some(spell) = content.spells.get(spell).filter(|_| !play.stage.profile(who).has(Flag::Unshakable)) else {
        return Ok(());
    };
    let needed = by_tier(content.settings.concentration_minimums, spell);
    let holds = |roll: &Sum<T::Why>| roll.total() >= needed;
    let roll = play.roll_for_gist(|play| roll(play, who, Skill::Concentration, spell, from_scroll), holds)?;
    let holds = holds(&roll);
    play.tell(|_| {
        let verb = if holds { " keeps their concentration" } else { " loses their concentration" };
        tale![who, verb, Word::Private(who, format!(", needing {needed}")), "."].roll(
            Skill::Concentration.label(),
            &roll,
            who,
        )
    });
    if !holds {
        interrupt(play, who);
    }
    Ok(())
}

/// H32, H42: ruins the spell under way, if there is one, and starts its cooldown.
#[inline]
pub(crate) fn interrupt<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who) {
    let Some(Casting { spell, from_scroll, .. }) = play.stage[who].body.poise.casting else { return };
    play.emit_own_on(who, Happening::CastingSet { who: play.id(who), casting: None });
    let spells = &play.content().spells;
    play.tell(|_| tale![who, "'s ", spells.name(spell), " is interrupted."].tone(Tone::Harm));
    if let Some(spell) = spells.get(spell).filter(|_| !from_scroll) {
        action::use_up(play, who, spell.id, &spell.action, Some(&blow(who, spell)));
    }
}
