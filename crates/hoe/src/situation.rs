//! A creature's numbers at one moment: against this foe, with this weapon, in this round.

use fablehowl_campaign::{Effect, Who};
use fablehowl_rules::{Explain, Id, Silent, Sum};

use crate::{
    Stage,
    numbers::{Archetype, Element, Name, Quantity, Skill, Value, WeaponType},
    pack::{Condition, Content, Fact, Modifier, State},
    profile::{Profile, add_modifier, is_flat},
    source::Source,
    surprise,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Means {
    /// With its place among its wielder's arms.
    Weapon(WeaponType, u8),
    Spell(Archetype),
    Other,
}

/// The attack, spell or damage being resolved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub by: Who,
    pub means: Means,
    pub element: Option<Element>,
    pub critical: bool,
}

/// What a formula can name that is no number of the creature's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passing {
    pub power: i32,
    pub magic_roll: i32,
    pub dealt: i32,
}

/// A condition on something that is not here holds neither way, so a sheet shows only what is always so.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'s, 'c> {
    pub stage: &'s Stage<'c>,
    pub who: Who,
    pub profile: &'s Profile,
    pub other: Option<Who>,
    pub blow: Option<&'s Blow>,
}

impl<'s, 'c> Situation<'s, 'c> {
    #[inline(always)]
    pub fn new(stage: &'s Stage<'c>, who: Who, other: Option<Who>, blow: Option<&'s Blow>) -> Self {
        Self { stage, who, profile: stage.profile(who), other, blow }
    }

    #[inline(always)]
    pub fn alone(stage: &'s Stage<'c>, who: Who) -> Self {
        Self::new(stage, who, None, None)
    }

    #[inline(always)]
    pub fn facing(stage: &'s Stage<'c>, who: Who, other: Who, blow: &'s Blow) -> Self {
        Self::new(stage, who, Some(other), Some(blow))
    }

    /// A copy for a call that is seldom made, so that the usual way can keep this one in registers.
    #[inline(always)]
    fn aside(self) -> Self {
        Self::new(self.stage, self.who, self.other, self.blow)
    }

    #[inline(always)]
    pub fn total(self, value: Value) -> i32 {
        let mut sum = Sum::<Silent>::default();
        self.add(value, &mut sum);
        sum.total()
    }

    #[inline(always)]
    pub fn add<E: Explain>(self, value: Value, sum: &mut Sum<E>) {
        let (content, profile) = (self.stage.content, self.profile);
        profile.add(content, || &self.stage[self.who].effects, value, sum);
        if value == Value::Skill(Skill::Magic) && profile.fixed(value).is_none() {
            // H7
            let archetype = match self.blow.map(|blow| blow.means) {
                Some(Means::Spell(archetype)) => archetype,
                _ => profile.outfit.archetype,
            };
            profile.add_stat_share(content, archetype.stat(), sum);
        }
        if profile.is_situational(value) {
            *sum = self.aside().with_situational(value, std::mem::take(sum));
        }
    }

    #[inline(never)]
    fn with_situational<E: Explain>(self, value: Value, mut sum: Sum<E>) -> Sum<E> {
        self.add_situational(value, &mut sum);
        sum
    }

    #[inline(always)]
    fn add_situational<E: Explain>(self, value: Value, sum: &mut Sum<E>) {
        let (content, profile) = (self.stage.content, self.profile);
        if profile.fixed(value).is_some() {
            return;
        }
        for (source, modifier) in profile.outfit.situational.iter().filter(|(_, it)| it.value == value) {
            self.add_modifier(modifier, *source, true, sum);
        }
        if profile.of_effects.situational & value.bit() == 0 {
            return;
        }
        for (source, counts) in profile.effect_sources(content, &self.stage[self.who].effects) {
            for modifier in source.traits(content).modify.iter().filter(|it| it.value == value && !is_flat(it)) {
                self.add_modifier(modifier, source, counts, sum);
            }
        }
    }

    /// What a weapon itself adds to the attacks made with it.
    #[inline(always)]
    pub fn add_weapons_own<E: Explain>(self, arm: u8, value: Value, sum: &mut Sum<E>) {
        for (source, modifier) in &self.profile.outfit.weapons_own {
            if modifier.value == value && source.arm() == Some(arm) {
                *sum = self.aside().with_modifier(modifier, *source, std::mem::take(sum));
            }
        }
    }

    #[inline(never)]
    fn with_modifier<E: Explain>(self, modifier: &Modifier, source: Source, mut sum: Sum<E>) -> Sum<E> {
        self.add_modifier(modifier, source, true, &mut sum);
        sum
    }

    #[inline(always)]
    fn add_modifier<E: Explain>(self, modifier: &Modifier, source: Source, counts: bool, sum: &mut Sum<E>) {
        if self.meets(&modifier.conditions) {
            let passing = Passing { power: source.power(), ..Passing::default() };
            let amount = modifier.by.typical(|name| self.named(name, passing));
            add_modifier(sum, amount, counts, || source.name(self.stage.content));
        }
    }

    #[inline(never)]
    fn skill(self, skill: Skill) -> i32 {
        self.total(Value::Skill(skill))
    }

    #[inline(always)]
    pub fn named(self, name: Name, passing: Passing) -> i32 {
        let profile = self.profile;
        match name {
            Name::Stat(stat) => profile.stat(stat),
            Name::Skill(skill) => self.aside().skill(skill),
            Name::Quantity(Quantity::Level) => profile.outfit.level,
            Name::Quantity(Quantity::Power) => passing.power,
            Name::Quantity(Quantity::MagicRoll) => passing.magic_roll,
            Name::Quantity(Quantity::Dealt) => passing.dealt,
            Name::Quantity(Quantity::Wounds) => profile.most_health() - self.stage.health(self.who),
            Name::Quantity(Quantity::MaxHealth) => profile.most_health(),
        }
    }

    #[inline]
    pub fn meets(self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(condition))
    }

    pub fn holds(&self, &Condition { negated, of_target, fact }: &Condition) -> bool {
        let (who, other) = if of_target { (self.other, Some(self.who)) } else { (Some(self.who), self.other) };
        who.and_then(|who| Self::new(self.stage, who, other, self.blow).judge(fact)) == Some(!negated)
    }

    #[inline]
    fn judge(self, fact: Fact) -> Option<bool> {
        let (stage, who) = (self.stage, self.who);
        let (profile, outfit) = (|| self.profile, || &self.profile.outfit);
        Some(match fact {
            Fact::State(State::Melee) => {
                matches!(self.blow?.means, Means::Weapon(kind, _) if kind != WeaponType::Ranged)
            }
            Fact::State(State::Weapon) => matches!(self.blow?.means, Means::Weapon(..)),
            Fact::State(State::Spell) => matches!(self.blow?.means, Means::Spell(_)),
            Fact::State(State::Critical) => self.blow?.critical,
            Fact::State(State::Unarmed) => outfit().unarmed,
            Fact::State(State::Paired) => outfit().arms.is_full(),
            Fact::State(State::Shield) => outfit().shield,
            Fact::State(State::Armored) => outfit().armored,
            Fact::State(State::Bloodied) => stage.health(who) <= profile().most_health() / 2,
            Fact::State(State::Unhurt) => stage.health(who) >= profile().most_health(),
            Fact::State(State::Casting) => stage[who].body.poise.casting.is_some(),
            Fact::State(State::Surprised) => surprise::is_surprised(stage, who, self.other?),
            Fact::State(State::FirstRound) => stage.world().fight.as_ref().is_some_and(|fight| fight.round == 1),
            Fact::State(State::Outnumbered) => self.is_outnumbered(),
            Fact::Wields(kind) => match self.blow {
                Some(Blow { by, means: Means::Weapon(swung, _), .. }) if *by == who => *swung == kind,
                _ => outfit().arms[0].kind == kind,
            },
            Fact::Element(element) => self.blow?.element == Some(element),
            Fact::Has(word) => profile().may_bear(word) && self.has(word),
            Fact::Is(tag) => outfit().tags.contains(&tag),
        })
    }

    #[inline(never)]
    fn has(self, word: Id) -> bool {
        self.stage[self.who].effects.iter().any(|effect| is_called(self.stage.content, effect, word))
    }

    /// The hidden do not count, since a bonus would give them away (P10).
    #[inline(never)]
    fn is_outnumbered(self) -> bool {
        let (stage, side) = (self.stage, self.stage[self.who].side);
        let seen = |those: &[Who]| those.iter().filter(|each| !stage[**each].veil.hidden).count();
        seen(stage.foes_of(side)) > seen(stage.standing(side))
    }
}

/// Whether an effect has this id or tag, or is "harmful" or "helpful" as the word says.
#[inline]
pub(crate) fn is_called(content: &Content, effect: &Effect, word: Id) -> bool {
    effect.kind == word
        || content.effects.get(effect.kind).is_some_and(|kind| {
            kind.tags.contains(&word)
                || word == if kind.harmful { content.terms.harmful } else { content.terms.helpful }
        })
}
