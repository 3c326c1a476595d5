//! A creature's totals, kept so that a turn looks them up and does not work them out.

use std::sync::Arc;

use fablehowl_campaign::Effect;
use fablehowl_rules::{Explain, Part, Silent, Sum, divide_down};
use smallvec::SmallVec;

use crate::{
    Creature,
    numbers::{Formula, Name, Quantity, Stat, Trait, Value},
    outfit::Outfit,
    pack::{Content, Flag, RollKind, Settings},
    source::{Held, Passing, Source},
};

const SCORES: std::ops::RangeInclusive<i32> = 1..=30;

/// What standing rules may themselves depend on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbers {
    pub level: i32,
    pub level_bonus: i32,
    pub key: Stat,
    pub scores: [i32; Stat::COUNT],
}

impl Numbers {
    /// F7
    pub fn at(settings: &Settings, level: i32) -> Self {
        let level_bonus = settings.first_level_bonus + divide_down(level - 1, settings.levels_per_bonus);
        Self { level, level_bonus, key: Stat::Intellect, scores: [0; Stat::COUNT] }
    }

    /// F30
    #[inline]
    pub fn modifier(&self, stat: Stat) -> i32 {
        divide_down(self.scores[stat as usize] - 10, 2)
    }

    /// A count of dice is the count. What needs a whole creature, and so never stands in a modifier, is 0.
    #[inline]
    pub fn named(&self, name: Name, passing: Passing) -> i32 {
        match name {
            Name::Stat(stat) => self.modifier(stat),
            Name::Quantity(quantity) | Name::Dice(quantity, _) => match quantity {
                Quantity::Level => self.level,
                Quantity::LevelBonus => self.level_bonus,
                Quantity::Tier => self.level_bonus - 1,
                Quantity::Key => self.modifier(self.key),
                Quantity::Extra => passing.extra,
                Quantity::Power => passing.power,
                Quantity::Dealt => passing.dealt,
                Quantity::Wounds | Quantity::MaxHealth | Quantity::Speed => 0,
            },
        }
    }

    #[inline]
    pub fn worth(&self, formula: &Formula, passing: Passing) -> i32 {
        formula.typical(|name| self.named(name, passing))
    }

    /// Adds the modifiers to one value that have no conditions.
    fn add_modifiers<'h, E: Explain>(
        &self,
        content: &Content,
        held: impl Iterator<Item = &'h Held>,
        value: Value,
        sum: &mut Sum<E>,
    ) {
        for held in held {
            let page = held.source.page(content);
            for modifier in page.traits.modify.iter().filter(|it| it.value == value && it.conditions.is_empty()) {
                sum.add(self.worth(&modifier.by, held.passing), || page.name);
            }
        }
    }
}

/// Standing rules, added up. What has conditions is only marked, to be judged when it matters.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub bonuses: [i32; Trait::COUNT],
    /// Bits by twist.
    pub twists: [u8; RollKind::COUNT],
    /// The rest are bits too, each by its own list of words.
    pub conditional_bonuses: u32,
    pub conditional_twists: u16,
    pub flags: u32,
    pub resists: u16,
    pub vulnerable: u16,
    pub ignores: u16,
    pub triggers: u32,
    pub endings: u32,
}

impl Tally {
    #[inline]
    pub fn with(mut self, content: &Content, numbers: &Numbers, held: &[Held]) -> Self {
        for held in held {
            let traits = held.source.page(content).traits;
            for modifier in &traits.modify {
                match modifier.value {
                    Value::Stat(_) => {}
                    Value::Trait(it) if !modifier.conditions.is_empty() => self.conditional_bonuses |= 1 << it as u32,
                    Value::Trait(it) => {
                        let bonus = &mut self.bonuses[it as usize];
                        *bonus = bonus.saturating_add(numbers.worth(&modifier.by, held.passing));
                    }
                }
            }
            for rule in &traits.rolls {
                if rule.conditions.is_empty() {
                    self.twists[rule.on as usize] |= 1 << rule.is as u8;
                } else {
                    self.conditional_twists |= 1 << rule.on as u16;
                }
            }
            traits.flags.iter().for_each(|flag| self.flags |= 1 << *flag as u32);
            traits.resists.iter().for_each(|kind| self.resists |= 1 << *kind as u16);
            traits.vulnerable.iter().for_each(|kind| self.vulnerable |= 1 << *kind as u16);
            traits.ignores.iter().for_each(|kind| self.ignores |= 1 << *kind as u16);
            traits.triggers.iter().for_each(|trigger| self.triggers |= trigger.on.bit());
            if let Source::Effect(effect) = held.source {
                content.effects[effect].ends_on.iter().for_each(|moment| self.endings |= moment.bit());
            }
        }
        self
    }
}

impl Outfit {
    /// F30
    pub fn add_score<E: Explain>(&self, content: &Content, effects: &[Held], stat: Stat, sum: &mut Sum<E>) {
        sum.add(self.scores[stat as usize], || if self.block.is_some() { "Nature" } else { "Starting score" });
        sum.add(self.increases[stat as usize], || "Stat increases");
        sum.add(-self.withered[stat as usize], || "Vampirism");
        self.numbers.add_modifiers(content, self.standing.iter().chain(effects), Value::Stat(stat), sum);
        sum.become_(sum.total().clamp(*SCORES.start(), *SCORES.end()), || "A score is from 1 to 30");
        self.fix(Value::Stat(stat), 0, sum);
    }

    pub fn numbers_under(&self, content: &Content, effects: &[Held]) -> Numbers {
        let scores = std::array::from_fn(|place| {
            let mut sum = Sum::<Silent>::default();
            self.add_score(content, effects, Stat::ALL[place], &mut sum);
            sum.total()
        });
        Numbers { scores, ..self.numbers }
    }

    /// Lets the GM's number stand for all that has been added since the sum was at `from`.
    #[inline]
    pub fn fix<E: Explain>(&self, value: Value, from: i32, sum: &mut Sum<E>) {
        if let Some(fixed) = self.fixed(value) {
            sum.become_(from.saturating_add(fixed), || "Set by the GM");
        }
    }
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub(crate) outfit: Arc<Outfit>,
    /// The effects that count: the strongest of each kind.
    pub(crate) effects: SmallVec<[Held; 4]>,
    pub(crate) numbers: Numbers,
    pub(crate) tally: Tally,
    pub(crate) most_health: i32,
}

impl Profile {
    pub(crate) fn of(content: &Content, creature: &Creature) -> Self {
        let outfit = Arc::new(Outfit::of(content, creature));
        let (numbers, tally) = (outfit.numbers, outfit.tally);
        let mut profile = Self { outfit, effects: SmallVec::new(), numbers, tally, most_health: 0 };
        profile.weigh(content, &creature.effects);
        profile
    }

    /// Brings the totals up to date with these effects.
    pub(crate) fn weigh(&mut self, content: &Content, effects: &[Effect]) {
        self.effects.clear();
        let mut moves_a_score = false;
        for (index, effect) in effects.iter().enumerate() {
            let Some(kind) = content.effects.handle(effect.kind).filter(|_| counts(effects, index)) else { continue };
            moves_a_score |= content.effects[kind].traits.modify.iter().any(|it| matches!(it.value, Value::Stat(_)));
            let passing = Passing { power: effect.strength, ..Passing::default() };
            self.effects.push(Held { passing, cause: effect.source, ..Held::new(Source::Effect(kind)) });
        }
        let health_from = |it: &Self| (it.numbers.modifier(Stat::Fortitude), it.tally.bonuses[Trait::Health as usize]);
        let (outfit, health_was_from) = (&self.outfit, health_from(self));
        (self.numbers, self.tally) = (outfit.numbers, outfit.tally);
        if moves_a_score {
            self.numbers = outfit.numbers_under(content, &self.effects);
            self.tally = Tally::default().with(content, &self.numbers, &outfit.standing);
        }
        self.tally = self.tally.with(content, &self.numbers, &self.effects);
        if self.most_health == 0 || health_from(self) != health_was_from {
            let mut health = Sum::<Silent>::default();
            self.add_health(content, &mut health);
            self.most_health = health.total();
        }
    }

    #[inline]
    pub(crate) fn held(&self) -> impl Iterator<Item = &Held> {
        self.outfit.standing.iter().chain(&self.effects)
    }

    #[inline]
    pub fn has(&self, flag: Flag) -> bool {
        self.tally.flags & (1 << flag as u32) != 0
    }

    /// Adds the modifiers that have no conditions: one by one for whoever listens, and otherwise as their total.
    #[inline]
    pub(crate) fn add_bonus<E: Explain>(&self, content: &Content, to: Trait, sum: &mut Sum<E>) {
        if E::LISTENS {
            self.numbers.add_modifiers(content, self.held(), Value::Trait(to), sum);
        } else {
            sum.add(self.tally.bonuses[to as usize], || "");
        }
    }

    /// F33
    #[inline]
    pub(crate) fn add_health<E: Explain>(&self, content: &Content, sum: &mut Sum<E>) {
        let (outfit, level) = (&self.outfit, self.numbers.level);
        if let Some(block) = outfit.block {
            sum.add(content.creatures[block].health as i32, || "Nature");
        } else if let Some(class) = outfit.class {
            let (die, fortitude) = (i32::from(content.classes[class].hit_die), self.numbers.modifier(Stat::Fortitude));
            let (first, later) = (die, die / 2 + 1);
            sum.add(first, || Part::house(format!("Hit die, d{die}")));
            sum.add(later * (level - 1), || Part::house(format!("{later} for each later level")));
            sum.add(fortitude * level, || Part::house(format!("Fortitude {fortitude:+} each level")));
            let least = (first + fortitude).max(1) + (later + fortitude).max(1) * (level - 1);
            sum.become_(least, || Part::house("At least 1 a level"));
        }
        self.add_bonus(content, Trait::Health, sum);
        outfit.fix(Value::Trait(Trait::Health), 0, sum);
        sum.at_least(1);
    }
}

/// Of several effects of one kind, the strongest counts, and of those the newest.
#[inline]
pub(crate) fn counts(effects: &[Effect], index: usize) -> bool {
    let it = &effects[index];
    effects
        .iter()
        .enumerate()
        .all(|(place, other)| other.kind != it.kind || (other.strength, place) <= (it.strength, index))
}
