use std::mem::ManuallyDrop;

use fablehowl_rules::{Explain, Id, Sum};

use crate::{
    Ask, Effect, Event, Flow, Game, Handful, Life, Refusal, Stage, Stop, Table, Tale, Timer, Who, World, tale,
    view::Tone,
};

/// The most effects one creature bears. Past it, the oldest gives way.
pub(crate) const MOST_EFFECTS: usize = 40;

/// Dropping an event is a call that the compiler does not see through, and the commonest own nothing.
#[inline(always)]
fn discard<G: Game>(event: ManuallyDrop<Event<G>>) {
    match &*event {
        Event::Used { .. }
        | Event::Hurt { .. }
        | Event::Healed { .. }
        | Event::LifeSet { .. }
        | Event::Spent { .. }
        | Event::Placed { .. }
        | Event::PlaceReached { .. }
        | Event::EffectGained { effect: Effect { label: None, .. }, .. }
        | Event::EffectChanged { .. }
        | Event::EffectEnded { .. } => {}
        Event::Game(own) if G::owns_nothing(own) => {}
        _ => drop(ManuallyDrop::into_inner(event)),
    }
}

/// The rules at work: a stage that events change, and a table that supplies dice and choices.
pub struct Play<'c, G: Game, T> {
    pub stage: Stage<'c, G>,
    pub table: T,
}

impl<'c, G: Game, T: Table<G>> Play<'c, G, T> {
    #[inline]
    pub fn world(&self) -> &World<G> {
        self.stage.world()
    }

    /// The packs, borrowed for longer than this play is.
    #[inline]
    pub fn content(&self) -> &'c G::Content {
        self.stage.content
    }

    #[inline]
    pub fn id(&self, who: Who) -> Id {
        self.stage[who].id
    }

    /// Records an outcome and applies it, so that later steps see it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn emit(&mut self, event: Event<G>) {
        let event = ManuallyDrop::new(event);
        self.table.record(&event);
        self.stage.apply(&event);
        discard(event);
    }

    /// The same without a search for the creature that it names. It is for the events of every turn: those of health,
    /// life, effects, what is spent and where a token stands.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn emit_on(&mut self, who: Who, event: Event<G>) {
        let event = ManuallyDrop::new(event);
        self.table.record(&event);
        self.stage.apply_to(who, &event);
        discard(event);
    }

    /// The same for a game's event that changes one creature's body.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn emit_own_on(&mut self, who: Who, event: G::Event) {
        self.emit_on(who, Event::Game(event));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn emit_own(&mut self, event: G::Event) {
        self.emit(Event::Game(event));
    }

    #[inline]
    pub fn tell(&mut self, tale: impl FnOnce(&Stage<'c, G>) -> Tale) {
        if T::Why::LISTENS {
            self.table.tell(tale(&self.stage).told(self.stage.world()));
        }
    }

    /// Rolls into a sum, and returns what the dice came to.
    #[inline(always)]
    pub fn roll(&mut self, who: Who, dice: Handful, purpose: &'static str, into: &mut Sum<T::Why>) -> Flow<i32> {
        let total = self.table.roll(&self.stage, who, dice, purpose, &mut into.why)?;
        into.add(total, || dice.to_string());
        Ok(total)
    }

    /// [`Table::oppose`] for one roll.
    #[inline(always)]
    pub fn roll_for_gist<R, K: PartialEq>(
        &mut self,
        roll: impl Fn(&mut Self) -> Flow<R>,
        gist: impl Fn(&R) -> K,
    ) -> Flow<R> {
        T::oppose(self, roll, |_| Ok(()), |rolled, ()| gist(rolled)).map(|(rolled, ())| rolled)
    }

    #[inline]
    pub fn choose(&mut self, choice: G::Choice, ask: impl FnOnce(&Stage<'c, G>) -> Ask) -> Flow<i32> {
        self.table.choose(&self.stage, choice, || ask(&self.stage))
    }

    /// Something that cannot be done, whoever says so.
    #[cold]
    pub fn refuse(&self, reason: Tale) -> Stop {
        Stop::Refused(Box::new(Refusal { reason: reason.told(self.world()), waivable: false }))
    }

    /// Something a rule forbids. It goes ahead, on the record, if the GM has waived the rules.
    #[cold]
    pub fn forbid(&mut self, reason: Tale) -> Flow<()> {
        if !self.table.waives() {
            return Err(Stop::Refused(Box::new(Refusal { reason: reason.told(self.world()), waivable: true })));
        }
        self.tell(|_| tale!["The GM waives a rule: "].then(reason).tone(Tone::Ruling));
        Ok(())
    }

    /// Takes health away and returns whether any is left. Felling is the game's business.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn wound(&mut self, who: Who, amount: i32, by: Option<Who>, with: Option<Id>) -> bool {
        let left = (self.stage.health(who) - amount.max(0)).max(0);
        if amount > 0 {
            let wounds = G::most_health(&self.stage, who) - left;
            self.emit_on(who, Event::Hurt { who: self.id(who), by: by.map(|by| self.id(by)), with, amount, wounds });
        }
        left > 0
    }

    /// Gives health to someone standing, up to their maximum.
    pub fn mend(&mut self, who: Who, amount: i32) {
        if amount > 0 && self.stage[who].life == Life::Standing {
            let wounds = (G::most_health(&self.stage, who) - self.stage.health(who) - amount).max(0);
            self.emit_on(who, Event::Healed { who: self.id(who), amount, wounds });
        }
    }

    /// Puts someone back on their feet with this much health.
    pub fn raise(&mut self, who: Who, health: i32) {
        let (id, amount) = (self.id(who), health.max(1));
        self.emit_on(who, Event::LifeSet { who: id, life: Life::Standing });
        self.emit_on(
            who,
            Event::Healed { who: id, amount, wounds: (G::most_health(&self.stage, who) - amount).max(0) },
        );
    }

    /// A timer of so many rounds, counted at the creator's place or else from the turn in progress.
    #[inline]
    pub fn rounds(&self, left: i32, creator: Option<Who>) -> Timer {
        let creator = creator.filter(|creator| self.stage.is_fighting(*creator)).map(|creator| self.id(creator));
        let at = creator.or_else(|| self.world().fight.as_ref()?.acting());
        Timer::Rounds { left, at, waiting: at.is_none() }
    }

    /// Adds an effect. One just like it from the same source that would end no later is renewed instead.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_effect(&mut self, who: Who, effect: Effect) {
        let effects = &self.stage[who].effects;
        let alike = if G::may_bear(self.stage.profile(who), effect.kind) { &effects[..] } else { &[] };
        let renewed = alike.iter().position(|old| {
            old.kind == effect.kind
                && (old.source, old.strength, &old.label) == (effect.source, effect.strength, &effect.label)
                && std::mem::discriminant(&old.timer) == std::mem::discriminant(&effect.timer)
                && old.timer.rounds_left() <= effect.timer.rounds_left()
                && !matches!((old.timer, effect.timer), (Timer::Until(old), Timer::Until(new)) if old > new)
        });
        if let Some(index) = renewed.or((effects.len() >= MOST_EFFECTS).then_some(0)) {
            self.emit_on(who, Event::EffectEnded { who: self.id(who), index });
        }
        self.emit_on(who, Event::EffectGained { who: self.id(who), effect });
    }

    pub fn end_effect(&mut self, who: Who, index: usize) {
        self.tell(|stage| {
            tale![G::effect_name(stage.content, &stage[who].effects[index]), " ends for ", who, "."].tone(Tone::Quiet)
        });
        self.emit_on(who, Event::EffectEnded { who: self.id(who), index });
        G::effect_ended(self, who);
    }

    /// Ends each of a creature's effects that `ends` picks, and returns how many there were.
    #[inline]
    pub fn end_effects(&mut self, who: Who, ends: impl Fn(&Effect) -> bool) -> usize {
        let mut ended = 0;
        while let Some(index) = self.stage[who].effects.iter().position(&ends) {
            self.end_effect(who, index);
            ended += 1;
        }
        ended
    }

    /// Takes a round off each of a creature's effects that `counts` picks, and ends those that run out.
    pub fn count_down(&mut self, who: Who, counts: impl Fn(&Effect) -> bool) {
        for index in (0..self.stage[who].effects.len()).rev() {
            let Some(effect) = self.stage[who].effects.get(index).filter(|effect| counts(effect)) else { continue };
            let (strength, mut timer) = (effect.strength, effect.timer);
            match &mut timer {
                Timer::Rounds { left: ..=1, .. } | Timer::Ticks { left: ..=1 } => self.end_effect(who, index),
                Timer::Rounds { left, .. } | Timer::Ticks { left } => {
                    *left -= 1;
                    self.emit_on(who, Event::EffectChanged { who: self.id(who), index, strength, timer });
                }
                _ => {}
            }
        }
    }
}
