//! A creature's totals, kept so that a turn looks them up and does not work them out.

use std::sync::Arc;

use fablehowl_campaign::Effect;
use fablehowl_rules::{Explain, Id, Part, Silent, Sum, add_within_limits, divide_down, seldom};

use crate::{
    Creature,
    marks::{Bearing, Mark, Marks, Plain, flat_modifiers},
    numbers::{Formula, Name, Quantity, Stat, Trait, Value},
    outfit::{Arm, Outfit},
    pack::{Content, Cue, Flag, Settings},
    source::{Held, Passing, Source},
    stock::{self, Stock},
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

    /// F30: halved, rounding down.
    #[inline]
    pub fn modifier(&self, stat: Stat) -> i32 {
        (self.scores[stat as usize] - 10) >> 1
    }

    /// A count of dice is the count. What needs a whole creature, and so never stands in a modifier, is 0.
    #[inline(always)]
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

    #[inline(always)]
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
#[repr(C)]
pub(crate) struct Tally {
    pub marks: Marks,
    pub bonuses: [i32; Trait::COUNT],
}

impl Tally {
    pub fn of(content: &Content, numbers: &Numbers, held: &[Held]) -> Self {
        let mut tally = Self::default();
        for held in held {
            let traits = held.source.page(content).traits;
            flat_modifiers(traits).for_each(|(figure, by)| tally.add(figure, numbers.worth(by, held.passing)));
            tally.marks.add(&Marks::of(traits));
        }
        tally
    }

    #[inline]
    fn add(&mut self, figure: Trait, amount: i32) {
        self.bonuses[figure as usize] = add_within_limits(self.bonuses[figure as usize], amount);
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

/// What a turn reads of everyone comes first, in one cache line. It is aligned as a creature is, for the same reason.
#[derive(Clone, Debug)]
#[repr(C, align(128))]
pub struct Profile {
    pub(crate) outfit: Arc<Outfit>,
    pub(crate) most_health: i32,
    /// Its AC before any modifier.
    pub(crate) armour: i32,
    /// Its weapon's, before any modifier.
    pub(crate) arms_reach: i32,
    /// Bits for the cues of the reactions that are not spent out.
    pub(crate) cues: u32,
    /// The furthest that a step into or out of its reach can be answered, in feet.
    pub(crate) watches: Option<i32>,
    /// The effects that count: the strongest of each kind.
    pub(crate) effects: Vec<Held>,
    pub(crate) tally: Tally,
    /// That of all its effects together.
    pub(crate) borne: Bearing,
    pub(crate) numbers: Numbers,
    pub(crate) stock: Stock,
}

impl Profile {
    pub(crate) fn of(content: &Content, creature: &Creature) -> Self {
        let outfit = Arc::new(Outfit::of(content, creature));
        let (numbers, tally, stock) = (outfit.numbers, outfit.tally, Stock::of(content, &outfit, creature));
        let mut profile = Self {
            arms_reach: outfit.arm.reach,
            outfit,
            effects: Vec::new(),
            borne: Bearing::default(),
            numbers,
            tally,
            most_health: 0,
            armour: 0,
            stock,
            cues: 0,
            watches: None,
        };
        profile.gather_cues();
        profile.recount(content);
        profile.weigh(content, &creature.effects);
        profile
    }

    /// Becomes what it was, in the room that it has.
    pub(crate) fn revert(&mut self, was: &Self) {
        let Self { outfit, effects, numbers, tally, most_health, armour, arms_reach: _, stock, cues, watches, borne } =
            was;
        if !Arc::ptr_eq(&self.outfit, outfit) {
            return *self = was.clone();
        }
        self.effects.clone_from(effects);
        self.borne = *borne;
        self.stock.revert(stock);
        (self.numbers, self.tally.bonuses, self.tally.marks) = (*numbers, tally.bonuses, tally.marks);
        (self.most_health, self.armour, self.cues, self.watches) = (*most_health, *armour, *cues, *watches);
    }

    /// They have now spent so much of it in all. Returns whether that may have changed their cues.
    #[inline]
    pub(crate) fn spend(&mut self, of: Id, total: i32) -> bool {
        let spent_out = self.stock.spent_out;
        self.stock.spend(&self.outfit, of, total);
        let bears_on_reactions = (self.stock.spent_out ^ spent_out) & self.outfit.reaction_bits != 0;
        if seldom(bears_on_reactions) {
            self.gather_cues();
        }
        bears_on_reactions
    }

    fn gather_cues(&mut self) {
        let left = self.outfit.reactions.iter().filter(|known| known.bit & self.stock.spent_out == 0);
        self.cues = left.filter_map(|known| known.cue).fold(0, |cues, cue| cues | cue.bit());
    }

    /// After it has come to carry more or less of an item. For a potion or the like that it had, only the load changes.
    #[inline(never)]
    pub(crate) fn restock(&mut self, content: &Content, creature: &Creature, item: Id) {
        if self.outfit.moves.iter().any(|known| known.id == item && known.used_up && known.cue.is_none()) {
            self.stock.load = stock::load(content, creature);
        } else {
            *self = Self::of(content, creature);
        }
    }

    /// Brings the totals up to date with these effects.
    pub(crate) fn weigh(&mut self, content: &Content, effects: &[Effect]) {
        let ran_deep = self.tally.marks.has(Mark::RunsDeep);
        self.effects.clear();
        self.borne = Bearing::default();
        (self.tally.bonuses, self.tally.marks) = (self.outfit.tally.bonuses, self.outfit.tally.marks);
        if seldom(ran_deep) {
            self.numbers = self.outfit.numbers;
        }
        for (index, effect) in effects.iter().enumerate() {
            if effects.len() == 1 || counts(effects, index) {
                self.bear(content, effect);
            }
        }
        if seldom(ran_deep || self.tally.marks.has(Mark::RunsDeep)) {
            self.rescore(content);
            self.recount(content);
        }
    }

    /// The same when all that is new is the last of them.
    #[inline]
    pub(crate) fn take_on(&mut self, content: &Content, effects: &[Effect]) {
        let Some((new, old)) = effects.split_last() else { return };
        let adds_up = !seldom(self.may_bear(new.kind)) || old.iter().all(|it| it.kind != new.kind);
        if adds_up {
            self.bear_one(content, new);
        }
        if seldom(!adds_up || self.tally.marks.has(Mark::RunsDeep)) {
            self.weigh(content, effects);
        }
    }

    #[inline(never)]
    fn bear_one(&mut self, content: &Content, effect: &Effect) {
        self.bear(content, effect);
    }

    #[inline(always)]
    fn bear(&mut self, content: &Content, effect: &Effect) {
        let Some(digest) = content.digests.get(effect.kind) else { return };
        let passing = Passing { power: effect.strength, ..Passing::default() };
        let (source, bearing) = (Source::Effect(digest.kind), digest.marks.conditional);
        self.effects.push(Held { source, passing, cause: effect.source, bearing });
        self.tally.marks.add(&digest.marks);
        self.borne.add(&digest.marks.conditional);
        for &Plain { figure, fixed, each } in &digest.plain {
            self.tally.add(figure, add_within_limits(fixed, effect.strength.saturating_mul(each)));
        }
        if seldom(!digest.others.is_empty()) {
            self.add_each(&digest.others, passing.power);
        }
    }

    #[inline(never)]
    fn add_each(&mut self, modifiers: &[(Trait, Formula)], power: i32) {
        for (figure, by) in modifiers {
            self.tally.add(*figure, self.numbers.worth(by, Passing { power, ..Passing::default() }));
        }
    }

    /// Any bonus may rest on a score.
    #[inline(never)]
    fn rescore(&mut self, content: &Content) {
        self.numbers = self.outfit.numbers_under(content, &self.effects);
        self.tally.bonuses = [0; Trait::COUNT];
        for held in self.outfit.standing.iter().chain(&self.effects) {
            for (figure, by) in flat_modifiers(held.source.page(content).traits) {
                self.tally.add(figure, self.numbers.worth(by, held.passing));
            }
        }
    }

    /// What follows from the scores and bonuses.
    #[inline(never)]
    fn recount(&mut self, content: &Content) {
        let (mut health, mut armour) = (Sum::<Silent>::default(), Sum::<Silent>::default());
        self.add_health(content, &mut health);
        self.add_armour(content, &mut armour);
        (self.most_health, self.armour) = (health.total(), armour.total());
        let watching =
            self.outfit.reactions.iter().map(|known| known.read(content)).filter(|it| it.script.watches_reach);
        self.watches = watching.map(|it| it.range(self)).max();
    }

    /// How far it strikes in melee.
    #[inline]
    pub(crate) fn reach(&self, arm: &Arm) -> i32 {
        self.stretch(arm.reach)
    }

    /// The same from the weapon's own reach.
    #[inline]
    pub(crate) fn stretch(&self, reach: i32) -> i32 {
        reach.saturating_add(self.tally.bonuses[Trait::Reach as usize]).max(5)
    }

    /// It errs toward yes.
    #[inline]
    pub(crate) fn may_bear(&self, word: Id) -> bool {
        self.tally.marks.words & word.bit() != 0
    }

    /// Whether any of its reactions may answer this.
    #[inline]
    pub(crate) fn has_cue(&self, cue: Cue) -> bool {
        self.cues & cue.bit() != 0
    }

    #[inline]
    pub(crate) fn held(&self) -> impl Iterator<Item = &Held> {
        self.outfit.standing.iter().chain(&self.effects)
    }

    #[inline]
    pub fn has(&self, flag: Flag) -> bool {
        self.tally.marks.flags & (1 << flag as u32) != 0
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
