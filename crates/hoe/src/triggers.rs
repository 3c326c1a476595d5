//! What fires, and what ends, at a moment of a creature's.

use fablehowl_campaign::{Event, Flow, Table, Who};
use fablehowl_rules::Id;
use smallvec::SmallVec;

use crate::{
    Hoe, Play, Stage,
    happening::Happening,
    pack::{Moment, Once, Trigger},
    situation::{Blow, Means, Passing, Situation},
    source::Source,
    steps::{self, Doing},
};

/// What a trigger does can set off other triggers, but those set off no more.
const DEEPEST: u8 = 2;

/// What is known of a moment.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occasion<'b> {
    pub other: Option<Who>,
    pub blow: Option<&'b Blow>,
    pub dealt: i32,
    /// How many triggers deep it came about.
    pub depth: u8,
}

/// The kinds of effect that end at a moment. They are noted first, so that what the moment itself brings stays.
pub(crate) struct Expiring(SmallVec<[Id; 4]>);

impl Expiring {
    #[inline(always)]
    pub fn at(stage: &Stage<'_>, moment: Moment, who: Who) -> Self {
        let mut ending = SmallVec::new();
        if stage.profile(who).of_effects.endings & moment.bit() != 0 {
            let kinds = stage[who].effects.iter().filter_map(|effect| stage.content.effects.get(effect.kind));
            kinds.filter(|kind| kind.ends_on.contains(&moment)).for_each(|kind| ending.push(kind.id));
        }
        Self(ending)
    }

    #[inline]
    pub fn end<T: Table<Hoe>>(self, play: &mut Play<'_, T>, who: Who) {
        if !self.0.is_empty() {
            play.end_effects(who, |effect| self.0.contains(&effect.kind));
        }
    }
}

#[inline(always)]
pub(crate) fn fire<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    moment: Moment,
    who: Who,
    occasion: &Occasion<'_>,
) -> Flow<()> {
    if play.stage.profile(who).heeds(moment) { fire_and_expire(play, moment, who, occasion) } else { Ok(()) }
}

#[inline(never)]
fn fire_and_expire<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    moment: Moment,
    who: Who,
    occasion: &Occasion<'_>,
) -> Flow<()> {
    if play.stage.profile(who).of_effects.endings & moment.bit() == 0 {
        return run(play, moment, who, occasion);
    }
    let expiring = Expiring::at(&play.stage, moment, who);
    run(play, moment, who, occasion)?;
    expiring.end(play, who);
    Ok(())
}

/// Runs the triggers alone, and ends nothing.
pub(crate) fn run<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    moment: Moment,
    who: Who,
    occasion: &Occasion<'_>,
) -> Flow<()> {
    let (content, profile) = (play.content(), play.stage.profile(who));
    if occasion.depth >= DEEPEST || !profile.heeds(moment) {
        return Ok(());
    }
    let swung = occasion.blow.and_then(|blow| if let Means::Weapon(_, arm) = blow.means { Some(arm) } else { None });
    let is_idle = |source: Source| moment.is_about_a_weapon() && source.arm().is_some_and(|it| Some(it) != swung);
    let mut due = SmallVec::<[(Source, &Trigger); 4]>::new();
    for &(on, source, place) in &profile.outfit.triggers {
        if on == moment && !is_idle(source) {
            due.push((source, &source.traits(content).triggers[place]));
        }
    }
    if profile.of_effects.triggers & moment.bit() != 0 {
        for (source, _) in profile.effect_sources(content, &play.stage[who].effects).filter(|(_, counts)| *counts) {
            source.traits(content).triggers.iter().filter(|it| it.on == moment).for_each(|it| due.push((source, it)));
        }
    }
    for &(source, trigger) in &due {
        let own = Situation::new(&play.stage, who, occasion.other, occasion.blow);
        if play.stage[who].is_up() && own.meets(&trigger.conditions) {
            set_off(play, who, source, trigger, occasion)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn set_off<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    who: Who,
    source: Source,
    trigger: &'c Trigger,
    &Occasion { other, blow, dealt, depth }: &Occasion<'_>,
) -> Flow<()> {
    let (entry, name) = (source.id(play.content()), source.name(play.content()));
    if !use_up(play, who, entry, trigger.once) {
        return Ok(());
    }
    let doing = Doing {
        blow: blow.copied(),
        from_item: matches!(source, Source::Item(_)),
        passing: Passing { power: source.power(), dealt, magic_roll: 0 },
        depth: depth + 1,
        falling: trigger.on == Moment::Falling,
        ..Doing::new(who, entry, name)
    };
    steps::perform(play, &doing, &trigger.steps, &[other.unwrap_or(who)])
}

/// Returns whether there was a use left. Rounds and fights set no limit outside a fight.
fn use_up<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, entry: Id, once: Option<Once>) -> bool {
    let (creature, round) = (&play.stage[who], play.world().fight.as_ref().map(|fight| fight.round));
    let last = creature.body.poise.last_fired(entry);
    match (once, round) {
        (Some(Once::Rest), _) if creature.has_spent(entry) > 0 => return false,
        (Some(Once::Rest), _) => play.emit(Event::Spent { who: creature.id, of: entry, total: 1 }),
        (Some(Once::Round), Some(_)) if last == round => return false,
        (Some(Once::Fight), Some(_)) if last.is_some() => return false,
        (Some(_), Some(round)) => play.emit_own_on(who, Happening::Fired { who: creature.id, entry, round }),
        _ => {}
    }
    true
}
