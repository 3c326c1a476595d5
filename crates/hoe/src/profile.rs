//! A creature's numbers as far as no situation bears on them. One function both explains each and fills its cache.

use std::sync::Arc;

use fablehowl_campaign::{Effect, Timer};
use fablehowl_rules::{Explain, Id, Part, Silent, Sum, divide_down, seldom};

use crate::{
    Creature,
    marks::{Digest, Marks},
    numbers::{Name, Quantity, Skill, Stat, TIERS, Trait, Value},
    outfit::Outfit,
    pack::{Content, Flag, Modifier, Moment},
    source::Source,
};

pub(crate) const SET_BY_THE_GM: &str = "Set by the GM";

#[derive(Clone, Copy, Debug)]
struct Totals {
    values: [i32; Value::COUNT],
    most_health: i32,
    marks: Marks,
}

impl Totals {
    #[inline]
    fn settle_health(&mut self) {
        self.most_health = self.values[Value::Trait(Trait::Health).index()].max(1);
    }
}

/// It is aligned as a creature is, for the same reason.
#[derive(Clone, Debug)]
#[repr(align(128))]
pub struct Profile {
    pub(crate) outfit: Arc<Outfit>,
    without_effects: Totals,
    totals: Totals,
    /// The part of its marks that its effects bring.
    pub(crate) of_effects: Marks,
    counting: Counting,
    /// Bits for the values that the GM has fixed.
    fixed: u64,
}

/// Which of a creature's effects are not outweighed, by their place in its list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counting(u64);

impl Counting {
    const MOST: usize = u64::BITS as usize;

    #[inline]
    pub fn has(self, effect: usize) -> bool {
        self.0 >> effect & 1 == 1
    }
}

/// Whether it is worth the same whatever is going on.
#[inline]
pub(crate) fn is_flat(modifier: &Modifier) -> bool {
    let is_steady = |name| matches!(name, Name::Quantity(Quantity::Level | Quantity::Power));
    modifier.conditions.is_empty() && modifier.by.names().all(is_steady)
}

/// H29: such a modifier counts only for attacks with the weapon that has it.
#[inline]
pub(crate) fn is_weapons_own(source: Source, value: Value) -> bool {
    matches!(value, Value::Trait(Trait::Attack | Trait::Damage | Trait::Pierce)) && source.arm().is_some()
}

/// H51: of one type only the strongest counts, and of equals the newest. Buffs and debuffs are separate.
#[inline]
fn is_outweighed(content: &Content, effects: &[Effect], index: usize, digest: &Digest) -> bool {
    let is_of_its_type = |other: &Effect| match digest.shares_its_type {
        true => content.digests.get(other.kind).is_some_and(|it| it.stacks_as == digest.stacks_as),
        false => other.kind == effects[index].kind,
    };
    let mut others = effects.iter().enumerate();
    others.any(|(place, other)| is_of_its_type(other) && (other.strength, place) > (effects[index].strength, index))
}

impl Profile {
    pub(crate) fn of(content: &Content, creature: &Creature) -> Self {
        let outfit = Outfit::of(content, creature);
        let marks = outfit.sources.iter().fold(Marks::default(), |marks, it| marks.and(Marks::of(it.traits(content))));
        let totals = Totals { values: [0; Value::COUNT], marks, most_health: 1 };
        let (of_effects, counting) = (Marks::default(), Counting::default());
        let fixed = outfit.overrides.iter().fold(0, |bits, (value, _)| bits | value.bit());
        let mut profile =
            Self { outfit: Arc::new(outfit), without_effects: totals, totals, of_effects, counting, fixed };
        profile.fill(content, &[]);
        profile.without_effects = profile.totals;
        profile.weigh(content, &creature.effects);
        profile
    }

    pub(crate) fn revert(&mut self, was: &Self) {
        if Arc::ptr_eq(&self.outfit, &was.outfit) {
            (self.totals, self.of_effects, self.counting) = (was.totals, was.of_effects, was.counting);
        } else {
            *self = was.clone();
        }
    }

    /// Each value needs only those before it.
    fn fill(&mut self, content: &Content, effects: &[Effect]) {
        for value in Value::all() {
            let mut sum = Sum::<Silent>::default();
            self.work_out(content, effects, value, &mut sum);
            self.totals.values[value.index()] = sum.total();
        }
    }

    /// Brings the totals up to date with the creature's effects.
    pub(crate) fn weigh(&mut self, content: &Content, effects: &[Effect]) {
        (self.totals, self.of_effects, self.counting) = (self.without_effects, Marks::default(), Counting::default());
        let effects = &effects[..effects.len().min(Counting::MOST)];
        for (index, effect) in effects.iter().enumerate() {
            self.of_effects.ticks |= matches!(effect.timer, Timer::Ticks { .. });
            match content.digests.get(effect.kind) {
                None => {}
                Some(digest) if effects.len() > 1 && is_outweighed(content, effects, index, digest) => {
                    self.of_effects.endings |= digest.marks.endings;
                    self.of_effects.words |= digest.marks.words;
                }
                Some(digest) => self.bear(digest, effect.strength, index),
            }
        }
        self.totals.marks = self.totals.marks.and(self.of_effects);
        if seldom(self.of_effects.moves_others) {
            self.fill(content, effects);
        }
        self.totals.settle_health();
    }

    /// The same when all that is new is the last of them.
    pub(crate) fn take_on(&mut self, content: &Content, effects: &[Effect]) {
        let adds_up = |digest: &&Digest| {
            let (new, old) = (&digest.marks, &self.of_effects);
            new.types & old.types == 0 && !new.moves_others && !old.moves_others && effects.len() <= Counting::MOST
        };
        match effects.last().and_then(|new| Some((new, content.digests.get(new.kind).filter(adds_up)?))) {
            Some((new, digest)) => {
                self.of_effects.ticks |= matches!(new.timer, Timer::Ticks { .. });
                self.bear(digest, new.strength, effects.len() - 1);
                self.totals.marks = self.totals.marks.and(self.of_effects);
                self.totals.settle_health();
            }
            None => self.weigh(content, effects),
        }
    }

    #[inline(always)]
    fn bear(&mut self, digest: &Digest, strength: i32, index: usize) {
        self.counting.0 |= 1 << index;
        self.of_effects = self.of_effects.and(digest.marks);
        for modifier in digest.flat.iter().filter(|it| self.fixed & it.value.bit() == 0) {
            let amount = self.flat_worth(modifier, Source::Effect(digest.handle, strength));
            let total = &mut self.totals.values[modifier.value.index()];
            *total = total.saturating_add(amount);
        }
    }

    /// The GM's number for it.
    #[inline]
    pub(crate) fn fixed(&self, value: Value) -> Option<i32> {
        (self.fixed & value.bit() != 0).then(|| self.totals.values[value.index()])
    }

    /// It errs toward yes.
    #[inline]
    pub(crate) fn may_bear(&self, word: Id) -> bool {
        self.of_effects.words & word.bit() != 0
    }

    #[inline]
    fn flat_worth(&self, modifier: &Modifier, source: Source) -> i32 {
        modifier
            .by
            .typical(|name| if name == Name::Quantity(Quantity::Power) { source.power() } else { self.outfit.level })
    }

    #[inline]
    pub(crate) fn counting(&self) -> Counting {
        self.counting
    }

    #[inline]
    pub(crate) fn has(&self, flag: Flag) -> bool {
        self.totals.marks.flags >> flag as u32 & 1 == 1
    }

    #[inline]
    pub(crate) fn heeds(&self, moment: Moment) -> bool {
        seldom((self.totals.marks.triggers | self.totals.marks.endings) & moment.bit() != 0)
    }

    #[inline]
    pub(crate) fn is_situational(&self, value: Value) -> bool {
        seldom(self.totals.marks.situational & value.bit() != 0)
    }

    #[inline]
    pub(crate) fn stat(&self, stat: Stat) -> i32 {
        self.totals.values[Value::Stat(stat).index()]
    }

    #[inline]
    pub(crate) fn most_health(&self) -> i32 {
        self.totals.most_health
    }

    /// Every entry that bears on the creature, with whether it counts or is outweighed.
    #[inline]
    pub(crate) fn sources(&self, content: &Content, effects: &[Effect]) -> impl Iterator<Item = (Source, bool)> {
        self.outfit.sources.iter().map(|source| (*source, true)).chain(self.effect_sources(content, effects))
    }

    #[inline]
    pub(crate) fn effect_sources(&self, content: &Content, effects: &[Effect]) -> impl Iterator<Item = (Source, bool)> {
        effects.iter().enumerate().filter_map(|(index, effect)| {
            Some((Source::Effect(content.effects.handle(effect.kind)?, effect.strength), self.counting.has(index)))
        })
    }

    /// Adds the value: part by part if anyone is listening, otherwise from the cache.
    #[inline(always)]
    pub(crate) fn add<'e, E: Explain>(
        &self,
        content: &Content,
        effects: impl FnOnce() -> &'e [Effect],
        value: Value,
        sum: &mut Sum<E>,
    ) {
        if E::LISTENS {
            self.work_out(content, effects(), value, sum);
        } else {
            sum.add(self.totals.values[value.index()], || value.label());
        }
    }

    fn work_out<E: Explain>(&self, content: &Content, effects: &[Effect], value: Value, sum: &mut Sum<E>) {
        if let Some(fixed) = self.outfit.fixed(value) {
            return sum.add(fixed, || SET_BY_THE_GM);
        }
        match value {
            Value::Stat(stat) => sum.add(self.outfit.stats[stat as usize], || "Base"),
            Value::Skill(skill) => self.add_skill(content, skill, sum),
            Value::Trait(other) => self.add_trait(content, other, sum),
        }
        for (source, counts) in self.sources(content, effects).filter(|(it, _)| !is_weapons_own(*it, value)) {
            let counts =
                counts && !(value == Value::Trait(Trait::Rating) && matches!(source, Source::Item(it) if it.broken));
            for modifier in source.traits(content).modify.iter().filter(|it| it.value == value && is_flat(it)) {
                add_modifier(sum, self.flat_worth(modifier, source), counts, || source.name(content));
            }
        }
    }

    /// H4. Magic's stat depends on the spell, and is added where that is known.
    fn add_skill<E: Explain>(&self, content: &Content, skill: Skill, sum: &mut Sum<E>) {
        let (settings, stat) = (&content.settings, skill.stat());
        let written = self.outfit.block.map(|block| &content.creatures[block]).and_then(|block| match skill {
            Skill::Simple | Skill::Exotic | Skill::Polearm | Skill::Heavy | Skill::Ranged => Some(block.attack),
            Skill::Maneuvers => Some(block.maneuvers),
            Skill::Dodge => Some(block.dodge),
            _ => None,
        });
        if let Some(written) = written {
            let share = |value| divide_down(value, settings.skill_stat_divisor);
            sum.add(written.into(), || "Stat block");
            let moved = share(self.stat(stat)).saturating_sub(share(self.outfit.stats[stat as usize]));
            return sum.add(moved, || format!("Changed {}", stat.label()));
        }
        let level = self.outfit.skill_levels[skill as usize].clamp(0, 5) as usize;
        // The book gives the bonus of Trained alone.
        sum.add(settings.tier_bonuses[level], || Part { house: level != 2, ..Part::new(TIERS[level]) });
        if skill != Skill::Magic {
            self.add_stat_share(content, stat, sum);
        }
    }

    /// H4: what a stat gives to a skill.
    #[inline]
    pub(crate) fn add_stat_share<E: Explain>(&self, content: &Content, stat: Stat, sum: &mut Sum<E>) {
        let (value, settings) = (self.stat(stat), &content.settings);
        let (plain, hybrid) = (settings.skill_stat_divisor, settings.hybrid_divisor);
        sum.add(divide_down(value, plain), || format!("{} {value}/{plain}", stat.label()));
        if self.outfit.class.is_some_and(|class| content.classes[class].hybrid.contains(&stat)) {
            sum.add(divide_down(value, hybrid), || format!("Hybrid {value}/{hybrid}"));
        }
    }

    fn add_trait<E: Explain>(&self, content: &Content, other: Trait, sum: &mut Sum<E>) {
        let (settings, outfit) = (&content.settings, &self.outfit);
        let block = outfit.block.map(|block| &content.creatures[block]);
        let mut per_level = |skill: Skill, percent: i32| {
            let level = outfit.skill_levels[skill as usize];
            sum.add(level.saturating_mul(percent), || Part::house(format!("{} level {level}", skill.label())));
        };
        match other {
            Trait::Resist => per_level(Skill::Resistance, settings.resistance_percent),
            Trait::Endure => per_level(Skill::Endurance, settings.endurance_percent),
            Trait::PairCut => sum.add(settings.pair_cut, || "Two weapons"),
            Trait::Health => match block {
                Some(block) => sum.add(block.health.cast_signed(), || "Stat block"),
                None => self.add_heros_health(content, sum),
            },
            Trait::Rating => {
                sum.add(block.map_or(0, |block| block.rating.into()), || "Stat block");
                sum.add(outfit.upgrades * settings.upgrade_rating, || Part::house("Upgrades"));
                if outfit.armored {
                    let (bonus, by) =
                        (self.totals.values[Value::Skill(Skill::Armor).index()], settings.armor_skill_divisor);
                    sum.add(divide_down(bonus, by), || Part::house(format!("Armor skill {bonus}/{by}")));
                }
            }
            _ => {}
        }
    }

    /// H14
    fn add_heros_health<E: Explain>(&self, content: &Content, sum: &mut Sum<E>) {
        if let Some(class) = self.outfit.class.map(|class| &content.classes[class]) {
            let (levels, gain) = (self.outfit.level - 1, i32::from(class.health_per_level));
            sum.add(class.health.into(), || Part::house(&class.name));
            sum.add(levels * gain, || Part::house(format!("Later levels {levels} × {gain}")));
        }
        sum.add(self.stat(Stat::Constitution), || Part::house(Stat::Constitution.label()));
    }
}

#[inline]
pub(crate) fn add_modifier<'a, E: Explain>(
    sum: &mut Sum<E>,
    amount: i32,
    counts: bool,
    label: impl FnOnce() -> &'a str,
) {
    if counts { sum.add(amount, label) } else { sum.outweigh(amount, label) }
}
