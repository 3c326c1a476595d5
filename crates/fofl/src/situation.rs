//! One creature at one moment: what its conditions come to, and so which of its standing rules apply.

use fablehowl_campaign::{Effect, Life, Square, Who};
use fablehowl_rules::{Explain, Id, Part, Silent, Sum};

use crate::{
    Stage,
    numbers::{DamageType, Formula, Name, Quantity, Stat, Trait},
    pack::{Burden, Condition, Content, Fact, Flag, RollKind, State, Step},
    profile::Profile,
    rolls::Twists,
    source::{Passing, Source},
    targets,
};

/// What is being resolved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct About<'c> {
    pub melee: bool,
    pub weapon: bool,
    pub special: bool,
    pub reaction: bool,
    pub critical: bool,
    pub natural_twenty: bool,
    pub advantage: bool,
    pub stat: Option<Stat>,
    pub damage: Option<DamageType>,
    /// The id and tags of the entry in use.
    pub using: Option<(Id, &'c [Id])>,
    /// What failing the save would bring: steps, or an effect that stays.
    pub at_stake: &'c [Step],
    pub against: Option<Id>,
}

impl About<'_> {
    pub const NOTHING: Self = Self {
        melee: false,
        weapon: false,
        special: false,
        reaction: false,
        critical: false,
        natural_twenty: false,
        advantage: false,
        stat: None,
        damage: None,
        using: None,
        at_stake: &[],
        against: None,
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Situation<'s, 'c> {
    pub stage: &'s Stage<'c>,
    pub who: Who,
    pub other: Option<Who>,
    pub about: &'s About<'c>,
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
    stage.profile(who).has(flag) && is_caused_by(stage, who, flag, by)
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

impl<'s, 'c> Situation<'s, 'c> {
    #[inline]
    pub fn alone(stage: &'s Stage<'c>, who: Who) -> Self {
        Self { stage, who, other: None, about: &About::NOTHING }
    }

    #[inline]
    pub fn facing(stage: &'s Stage<'c>, who: Who, other: Who, about: &'s About<'c>) -> Self {
        Self { stage, who, other: Some(other), about }
    }

    #[inline]
    pub fn profile(self) -> &'s Profile {
        self.stage.profile(self.who)
    }

    /// `cause` is whoever caused the effect that these conditions are part of.
    #[inline]
    pub fn meets(self, conditions: &[Condition], cause: Option<Id>) -> bool {
        conditions.iter().all(|condition| self.judge(*condition, cause))
    }

    pub fn judge(self, Condition { negated, of_target, fact }: Condition, cause: Option<Id>) -> bool {
        let Self { stage, about, .. } = self;
        let (subject, facing) = if of_target { (self.other, Some(self.who)) } else { (Some(self.who), self.other) };
        let has = |who: Who, word: Id, from: Option<Id>| {
            let mut effects = stage[who].effects.iter().filter(|effect| from.is_none() || effect.source == from);
            effects.any(|effect| is_called(stage.content, effect.kind, word))
        };
        let holds = match fact {
            Fact::State(state) if state.is_about_the_deed() => self.deed_is(state, cause),
            Fact::State(state) => subject.is_some_and(|who| is_in(stage, who, facing, state, cause)),
            Fact::Rolls(stat) => about.stat == Some(stat),
            Fact::Damage(kind) => about.damage == Some(kind),
            Fact::Using(word) => about.using.is_some_and(|(id, tags)| id == word || tags.contains(&word)),
            Fact::Against(word) => {
                let is_it = |kind: Id| is_called(stage.content, kind, word);
                about.against.is_some_and(is_it)
                    || Step::any(about.at_stake, &|step| matches!(step, Step::Apply { effect, .. } if is_it(*effect)))
            }
            Fact::Has(word) => subject.is_some_and(|who| has(who, word, None)),
            Fact::Marked(word) => subject.zip(facing).is_some_and(|(who, by)| has(who, word, Some(stage[by].id))),
            Fact::Is(word) => subject.is_some_and(|who| stage.profile(who).outfit.kinds.contains(&word)),
            Fact::Wields(word) => {
                let weapon = subject.and_then(|who| stage.profile(who).outfit.arm.item);
                weapon.is_some_and(|item| stage.content.items[item].is(word))
            }
        };
        holds != negated
    }

    fn deed_is(self, state: State, cause: Option<Id>) -> bool {
        let (about, world) = (self.about, self.stage.world());
        match state {
            State::Melee => about.melee,
            State::Weapon => about.weapon,
            State::Special => about.special,
            State::Reaction => about.reaction,
            State::Critical => about.critical,
            State::NaturalTwenty => about.natural_twenty,
            State::Advantage => about.advantage,
            State::FirstRound => world.fight.as_ref().is_some_and(|fight| fight.round == 1),
            // An effect that the GM gave with no source holds until the GM ends it.
            _ => cause.is_none_or(|id| {
                world.find(id).is_some_and(|it| world[it].is_up() && can_see(self.stage, self.who, it))
            }),
        }
    }

    /// Adds every modifier to this that applies.
    #[inline]
    pub fn add<E: Explain>(self, to: Trait, sum: &mut Sum<E>) {
        let profile = self.profile();
        profile.add_bonus(self.stage.content, to, sum);
        if profile.tally.marks.conditional.bonuses & (1 << to as u32) != 0 {
            self.add_conditional(to, sum);
        }
    }

    #[inline(never)]
    fn add_conditional<E: Explain>(self, to: Trait, sum: &mut Sum<E>) {
        let profile = self.profile();
        profile.search(
            |it| it.bonuses & (1 << to as u32) != 0,
            |held| {
                let page = held.source.page(self.stage.content);
                for modifier in
                    page.traits.modify.iter().filter(|it| it.value == to.into() && !it.conditions.is_empty())
                {
                    if self.meets(&modifier.conditions, held.cause) {
                        sum.add(profile.numbers.worth(&modifier.by, held.passing), || page.name);
                    }
                }
            },
        );
    }

    #[inline]
    pub fn bonus(self, to: Trait) -> i32 {
        self.figure(|own, sum| own.add(to, sum))
    }

    /// The total of a number that nobody needs explained.
    #[inline]
    pub fn figure(self, add: impl FnOnce(Self, &mut Sum<Silent>)) -> i32 {
        let mut sum = Sum::default();
        add(self, &mut sum);
        sum.total()
    }

    /// What applies to this kind of roll, with a line for each cause.
    #[inline]
    pub fn twists<E: Explain>(self, kind: RollKind, why: &mut E) -> Twists {
        let tally = &self.profile().tally;
        if !E::LISTENS && tally.marks.conditional.twists & (1 << kind as u16) == 0 {
            return Twists(tally.marks.twists[kind as usize]);
        }
        self.judge_twists(kind, why)
    }

    #[inline(never)]
    fn judge_twists<E: Explain>(self, kind: RollKind, why: &mut E) -> Twists {
        let mut twists = Twists(self.profile().tally.marks.twists[kind as usize]);
        self.profile().search(
            |it| E::LISTENS || it.twists & (1 << kind as u16) != 0,
            |held| {
                let page = held.source.page(self.stage.content);
                for rule in
                    page.traits.rolls.iter().filter(|it| it.on == kind && self.meets(&it.conditions, held.cause))
                {
                    twists = twists.and(rule.is);
                    // The attacker reads these lines, and can see a defender's effects but not its nature.
                    let is_plain = kind != RollKind::Attacked || matches!(held.source, Source::Effect(_));
                    why.note(|| {
                        Part::new(format!("{}: {}", rule.is.label(), if is_plain { page.name } else { "the target" }))
                    });
                }
            },
        );
        twists
    }

    #[inline]
    pub fn named(self, name: Name, passing: Passing) -> i32 {
        let most = self.profile().most_health;
        match name {
            Name::Quantity(Quantity::Wounds) => most - self.stage.health(self.who),
            Name::Quantity(Quantity::MaxHealth) => most,
            Name::Quantity(Quantity::Speed) => self.speed(),
            _ => self.profile().numbers.named(name, passing),
        }
    }

    /// A formula that has no dice.
    #[inline]
    pub fn worth(self, formula: &Formula, passing: Passing) -> i32 {
        formula.typical(|name| self.named(name, passing))
    }
}

#[inline(never)]
fn is_in(stage: &Stage<'_>, who: Who, facing: Option<Who>, state: State, cause: Option<Id>) -> bool {
    let (world, profile) = (stage.world(), stage.profile(who));
    let is_beside = |other: Who| world.feet_between(who, other).is_none_or(|feet| feet <= Square::FEET);
    let armor = || profile.outfit.armor.and_then(|item| stage.content.items[item].armor);
    match state {
        State::Unarmed => profile.outfit.arm.dice.is_none(),
        State::Shield => profile.outfit.shield,
        State::Armored => armor().is_some(),
        State::HeavyArmor => armor().is_some_and(|armor| armor.burden == Burden::Heavy),
        State::Bloodied => stage.health(who) <= profile.most_health / 2,
        State::Unhurt => stage.health(who) == profile.most_health,
        State::Dying => stage[who].life == Life::Fallen,
        State::Moved => stage[who].body.turn.moved,
        State::Flanked => world.everyone().any(|foe| {
            let is_there = stage[foe].is_up() && !stage[foe].veil.hidden && targets::is_at_hand(stage, foe);
            Some(foe) != facing && targets::are_foes(stage, who, foe) && is_beside(foe) && is_there
        }),
        State::Adjacent => facing.is_some_and(is_beside),
        State::Touching => {
            facing.is_some_and(|it| is_under(stage, who, Flag::Held, it) || is_under(stage, it, Flag::Held, who))
        }
        _ => cause == Some(stage[who].id),
    }
}
