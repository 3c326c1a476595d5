//! One creature at one moment: what its conditions come to, and so which of its standing rules apply.

use fablehowl_campaign::{Effect, Lanes, Life, Square, Who};
use fablehowl_rules::{Explain, Id, Part, Silent, Sum, mostly_one, seldom};

use crate::{
    Stage,
    about::About,
    numbers::{Formula, Name, Quantity, Trait},
    pack::{Condition, Content, Fact, Flag, Modifier, RollKind, RollRule, State},
    profile::Profile,
    rolls::Twists,
    source::{Held, Passing, Source},
    targets,
};

#[derive(Clone, Copy)]
pub(crate) struct Situation<'s, 'c> {
    pub stage: &'s Stage<'c>,
    pub who: Who,
    pub profile: &'s Profile,
    pub other: Option<Who>,
    pub about: &'s About<'s>,
}

/// Whether the word is an effect kind's id, one of its tags, or true of it as "harmful" or "helpful".
pub(crate) fn is_called(content: &Content, kind: Id, word: Id) -> bool {
    let terms = &content.terms;
    kind == word
        || content
            .effects
            .get(kind)
            .is_some_and(|it| it.is(word) || word == if it.harmful { terms.harmful } else { terms.helpful })
}

/// Whether `who` is under an effect with this flag that `by` caused.
#[inline(always)]
pub(crate) fn is_under(stage: &Stage<'_>, who: Who, flag: Flag, by: Who) -> bool {
    seldom(stage.profile(who).has(flag)) && is_caused_by(stage, who, flag, by)
}

#[inline(never)]
fn is_caused_by(stage: &Stage<'_>, who: Who, flag: Flag, by: Who) -> bool {
    let has_it =
        |effect: &Effect| stage.content.effects.get(effect.kind).is_some_and(|it| it.traits.flags.contains(&flag));
    stage[who].effects.iter().any(|it| it.source == Some(stage[by].id) && has_it(it))
}

#[inline]
pub(crate) fn can_see(stage: &Stage<'_>, who: Who, other: Who) -> bool {
    let is_plain =
        !stage.profile(who).has(Flag::Blind) && !stage.profile(other).has(Flag::Unseen) && !stage[other].veil.hidden;
    is_plain && targets::in_sight(stage, who, other)
}

#[inline(never)]
fn sees_standing(stage: &Stage<'_>, who: Who, other: Id) -> bool {
    stage.world().find(other).is_some_and(|other| stage[other].is_up() && can_see(stage, who, other))
}

/// In the fight, who stands and is known to be there.
#[inline(never)]
pub(crate) fn has_a_foe_within(stage: &Stage<'_>, who: Who, feet: i16, besides: Option<Who>) -> bool {
    let (at, squads) = (stage.world().square(who), stage.squads_against(stage[who].side));
    let mut has = false;
    mostly_one(squads, |squad| has |= (squad.feet_from(at).simd_le(Lanes::splat(feet)) & squad.besides(besides)).any());
    has
}

/// Whether they are under an effect that is called so, `from` anyone or from this creature.
#[inline(never)]
pub(crate) fn bears(stage: &Stage<'_>, who: Who, word: Id, from: Option<Who>) -> bool {
    let source = from.map(|from| stage[from].id);
    let mut effects = stage[who].effects.iter().filter(|effect| source.is_none() || effect.source == source);
    effects.any(|effect| is_called(stage.content, effect.kind, word))
}

impl<'s, 'c> Situation<'s, 'c> {
    #[inline(always)]
    pub fn new(stage: &'s Stage<'c>, who: Who, other: Option<Who>, about: &'s About<'s>) -> Self {
        Self { stage, who, profile: stage.profile(who), other, about }
    }

    #[inline(always)]
    pub fn alone(stage: &'s Stage<'c>, who: Who) -> Self {
        Self::new(stage, who, None, &About::NOTHING)
    }

    #[inline(always)]
    pub fn facing(stage: &'s Stage<'c>, who: Who, other: Who, about: &'s About<'s>) -> Self {
        Self::new(stage, who, Some(other), about)
    }

    /// A copy for a call that is seldom made, so that the usual way can keep this one in registers.
    #[inline(always)]
    fn aside(self) -> Self {
        Self::new(self.stage, self.who, self.other, self.about)
    }

    /// `cause` is whoever caused the effect that these conditions are part of.
    #[inline(always)]
    pub fn meets(&self, conditions: &[Condition], cause: Option<Id>) -> bool {
        for condition in conditions {
            if !self.judge(condition, cause) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    pub fn judge(&self, condition: &Condition, cause: Option<Id>) -> bool {
        let holds =
            if condition.bit == 0 { self.finds(condition, cause) } else { self.about.facts & condition.bit != 0 };
        holds != condition.negated
    }

    #[inline(never)]
    fn finds(&self, &Condition { fact, of_target, .. }: &Condition, cause: Option<Id>) -> bool {
        let &Self { stage, about, .. } = self;
        let (subject, facing) = if of_target { (self.other, Some(self.who)) } else { (Some(self.who), self.other) };
        let has = |who: Who, word: Id, from| stage.profile(who).may_bear(word) && bears(stage, who, word, from);
        match fact {
            Fact::State(State::FirstRound) => stage.world().fight.as_ref().is_some_and(|fight| fight.round == 1),
            // An effect that the GM gave with no source holds until the GM ends it.
            Fact::State(State::SourceInSight) => cause.is_none_or(|source| sees_standing(stage, self.who, source)),
            Fact::State(state) => subject.is_some_and(|who| is_in(stage, who, facing, state, cause)),
            Fact::Rolls(_) | Fact::Damage(_) => about.facts & fact.bit() != 0,
            Fact::Using(word) => about.using.is(word),
            Fact::Against(word) => about.at_stake.has_an_effect(|kind| is_called(stage.content, kind, word)),
            Fact::Has(word) => subject.is_some_and(|who| has(who, word, None)),
            Fact::Marked(word) => subject.zip(facing).is_some_and(|(who, by)| has(who, word, Some(by))),
            Fact::Is(_) | Fact::Wields(_) => subject.is_some_and(|who| is_outfitted(stage, who, fact)),
        }
    }

    /// Adds every modifier to this that applies.
    #[inline(always)]
    pub fn add<E: Explain>(self, to: Trait, sum: &mut Sum<E>) {
        let profile = self.profile;
        profile.add_bonus(self.stage.content, to, sum);
        if seldom(profile.tally.marks.conditional.bonuses & (1 << to as u32) != 0) {
            *sum = self.aside().add_conditional(to, std::mem::take(sum));
        }
    }

    #[inline(never)]
    fn add_conditional<E: Explain>(self, to: Trait, mut sum: Sum<E>) -> Sum<E> {
        for (held, modifier) in &self.profile.outfit.modifiers[to as usize] {
            self.add_if_it_holds(held, modifier, &mut sum);
        }
        if seldom(self.profile.borne.bonuses & (1 << to as u32) != 0) {
            self.add_those_of_effects(to, sum)
        } else {
            sum
        }
    }

    #[inline(never)]
    fn add_those_of_effects<E: Explain>(&self, to: Trait, mut sum: Sum<E>) -> Sum<E> {
        for effect in self.profile.effects.iter().filter(|held| held.bearing.bonuses & (1 << to as u32) != 0) {
            let modifiers = effect.source.page(self.stage.content).traits.modify.iter();
            for modifier in modifiers.filter(|it| it.value == to.into() && !it.conditions.is_empty()) {
                self.add_if_it_holds(effect, modifier, &mut sum);
            }
        }
        sum
    }

    #[inline(always)]
    fn add_if_it_holds<E: Explain>(&self, held: &Held, modifier: &Modifier, sum: &mut Sum<E>) {
        if self.meets(&modifier.conditions, held.cause) {
            sum.add(self.profile.numbers.worth(&modifier.by, held.passing), || {
                held.source.page(self.stage.content).name
            });
        }
    }

    #[inline(always)]
    pub fn bonus(self, to: Trait) -> i32 {
        self.figure(|own, sum| own.add(to, sum))
    }

    /// The total of a number that nobody needs explained.
    #[inline(always)]
    pub fn figure(self, add: impl FnOnce(Self, &mut Sum<Silent>)) -> i32 {
        let mut sum = Sum::default();
        add(self, &mut sum);
        sum.total()
    }

    /// What applies to this kind of roll, with a line for each cause.
    #[inline(always)]
    pub fn twists<E: Explain>(self, kind: RollKind, why: &mut E) -> Twists {
        let tally = &self.profile.tally;
        if !E::LISTENS && !seldom(tally.marks.conditional.twists & (1 << kind as u32) != 0) {
            return tally.marks.twists(kind);
        }
        self.aside().judge_twists(kind, why)
    }

    #[inline(never)]
    fn judge_twists<E: Explain>(self, kind: RollKind, why: &mut E) -> Twists {
        let mut twists = self.profile.tally.marks.twists(kind);
        for (held, rule) in &self.profile.outfit.rolls[kind as usize] {
            twists = twists | self.twist(held, rule, why);
        }
        if E::LISTENS || seldom(self.profile.borne.twists & (1 << kind as u32) != 0) {
            twists = twists | self.twists_of_effects(kind, why);
        }
        twists
    }

    #[inline(never)]
    fn twists_of_effects<E: Explain>(&self, kind: RollKind, why: &mut E) -> Twists {
        let mut twists = Twists::default();
        for effect in self.profile.effects.iter().filter(|it| E::LISTENS || it.bearing.twists & (1 << kind as u32) != 0)
        {
            for rule in effect.source.page(self.stage.content).traits.rolls.iter().filter(|rule| rule.on == kind) {
                twists = twists | self.twist(effect, rule, why);
            }
        }
        twists
    }

    #[inline(always)]
    fn twist<E: Explain>(&self, held: &Held, rule: &RollRule, why: &mut E) -> Twists {
        if !self.meets(&rule.conditions, held.cause) {
            return Twists::default();
        }
        why.note(|| {
            // The attacker reads these lines, and can see a defender's effects but not its nature.
            let is_plain = rule.on != RollKind::Attacked || matches!(held.source, Source::Effect(_));
            let name = if is_plain { held.source.page(self.stage.content).name } else { "the target" };
            Part::new(format!("{}: {name}", rule.is.label()))
        });
        Twists::default().and(rule.is)
    }

    #[inline(always)]
    pub fn named(&self, name: Name, passing: Passing) -> i32 {
        match name {
            Name::Quantity(quantity) if seldom(quantity >= Quantity::Wounds) => self.aside().bodily(quantity),
            _ => self.profile.numbers.named(name, passing),
        }
    }

    #[inline(never)]
    fn bodily(&self, quantity: Quantity) -> i32 {
        match quantity {
            Quantity::Wounds => self.profile.most_health - self.stage.health(self.who),
            Quantity::MaxHealth => self.profile.most_health,
            _ => self.speed(),
        }
    }

    /// A formula that has no dice.
    #[inline(always)]
    pub fn worth(self, formula: &Formula, passing: Passing) -> i32 {
        match formula.as_number() {
            Some(number) => number,
            None => self.aside().work_out(formula, passing),
        }
    }

    #[inline(never)]
    fn work_out(self, formula: &Formula, passing: Passing) -> i32 {
        formula.typical(|name| self.named(name, passing))
    }
}

#[inline(always)]
fn is_in(stage: &Stage<'_>, who: Who, facing: Option<Who>, state: State, cause: Option<Id>) -> bool {
    let (world, profile) = (stage.world(), stage.profile(who));
    let is_beside = |other: Who| world.feet_between(who, other).is_none_or(|feet| feet <= Square::FEET);
    match state {
        State::Unarmed | State::Shield | State::Armored | State::HeavyArmor => {
            is_outfitted(stage, who, Fact::State(state))
        }
        State::Bloodied => stage.health(who) <= profile.most_health / 2,
        State::Unhurt => stage.health(who) == profile.most_health,
        State::Dying => stage[who].life == Life::Fallen,
        State::Moved => stage[who].body.turn.moved,
        State::Flanked => {
            let flanks = |foe: Who| is_beside(foe) && Some(foe) != facing && !stage[foe].veil.hidden;
            match world.fight {
                Some(_) => has_a_foe_within(stage, who, Square::FEET as i16, facing),
                None => world.everyone().any(|it| stage[it].is_up() && targets::are_foes(stage, who, it) && flanks(it)),
            }
        }
        State::Adjacent => facing.is_some_and(is_beside),
        State::Touching => {
            facing.is_some_and(|it| is_under(stage, who, Flag::Held, it) || is_under(stage, it, Flag::Held, who))
        }
        _ => cause == Some(stage[who].id),
    }
}

#[inline(never)]
fn is_outfitted(stage: &Stage<'_>, who: Who, fact: Fact) -> bool {
    stage.profile(who).outfit.decides(stage.content, fact) == Some(true)
}
