//! What reading each entry alone cannot catch: dangling references, cycles, and rules that could never work.

use fablehowl_rules::{
    Id,
    pack::{Entry, Faults, Place, did_you_mean},
};

use super::{Action, Aim, Condition, Content, Fact, Flag, Item, ItemKind, Magic, Modifier, Step, Traits};
use crate::numbers::{Formula, Name, Quantity, Trait, Value};

const MOST_TARGETS: i32 = crate::targets::MOST_TARGETS as i32;
const MOST_SUMMONED: i32 = 6;
const DEEPEST_STEPS: usize = 4;
const MOST_STEPS: usize = 12;

/// Which of a formula's passing names mean something where it stands.
#[derive(Clone, Copy, Default)]
struct Scope {
    power: bool,
    magic_roll: bool,
    dealt: bool,
    depth: usize,
}

struct Checker<'c> {
    content: &'c Content,
    faults: Faults,
}

pub(super) fn faults(content: &Content, packs: usize) -> Faults {
    let mut check = Checker { content, faults: Faults::default() };
    for race in content.races.iter() {
        check.traits(&race.place, race.traits(), Scope::default());
    }
    for subrace in content.subraces.iter() {
        check.faults.exists(&subrace.place, &content.races, [subrace.race]);
        check.traits(&subrace.place, subrace.traits(), Scope::default());
    }
    for class in content.classes.iter() {
        check.traits(&class.place, class.traits(), Scope::default());
        check.magic(&class.place, class.magic.as_ref());
    }
    check.abilities();
    for spell in content.spells.iter() {
        check.faults.unless((1..=5).contains(&spell.tier), &spell.place, "tier", "A spell's tier is from 1 to 5.");
        check.own_id(spell, content.abilities.get(spell.id).is_some());
        check.action(&spell.place, &spell.action, Scope { magic_roll: true, ..Scope::default() });
    }
    content.items.iter().for_each(|item| check.item(item));
    for effect in content.effects.iter() {
        check.traits(&effect.place, effect.traits(), Scope { power: true, ..Scope::default() });
        check.faults.unless(
            effect.traits().grants.is_empty(),
            &effect.place,
            "grants",
            "An effect cannot grant abilities or spells.",
        );
    }
    for block in content.creatures.iter() {
        let place = &block.place;
        check.traits(place, block.traits(), Scope::default());
        check.gear(place, &block.worn, &block.carried);
        check.faults.unless(
            (1..=1_000_000).contains(&block.health),
            place,
            "health",
            "A creature's health is from 1 to 1000000.",
        );
        check.faults.unless((1..=100).contains(&block.level), place, "level", "A creature's level is from 1 to 100.");
        check.faults.unless(
            block.skills.values().all(|level| *level <= 5),
            place,
            "skills",
            "A skill's level is from 0 to 5.",
        );
    }
    for kit in content.kits.iter() {
        check.faults.exists(&kit.place, &content.classes, kit.classes.iter().copied());
        check.gear(&kit.place, &kit.worn, &kit.carried);
    }
    for hero in content.heroes.iter() {
        check.faults.exists(&hero.place, &content.abilities, hero.growth.abilities.iter().copied());
        check.faults.exists(&hero.place, &content.spells, hero.growth.spells.iter().copied());
    }
    check.faults.0.extend(crate::trade::faults(content).0);
    // A build can be judged only by entries that are sound.
    if check.faults.0.is_empty() {
        check.faults.builds(&content.heroes, packs, |hero| {
            let problems = crate::recruit::hero(content, &hero.build, 1).1;
            problems.into_iter().map(|it| (it.option.unwrap_or(it.step), it.message))
        });
    }
    check.faults
}

impl Checker<'_> {
    /// An action is named by its id alone, so abilities, spells and items cannot share one.
    fn own_id<T>(&mut self, entry: &Entry<T>, is_taken: bool) {
        let is_free = !is_taken && self.content.terms.basic_named(entry.id).is_none();
        self.faults.unless(
            is_free,
            &entry.place,
            "id",
            format!("The id \"{}\" already names another ability, spell, item or basic action.", entry.id),
        );
    }

    fn abilities(&mut self) {
        let content = self.content;
        for ability in content.abilities.iter() {
            let place = &ability.place;
            self.own_id(ability, false);
            self.traits(place, ability.traits(), Scope::default());
            self.magic(place, ability.magic.as_ref());
            self.faults.exists(place, &content.classes, ability.classes.iter().copied());
            self.faults.exists(place, &content.abilities, ability.requires.abilities.iter().copied());
            self.faults.unless(
                (0..=100).contains(&ability.points),
                place,
                "points",
                "An ability costs from 0 to 100 points.",
            );
            ability.action.iter().for_each(|action| self.action(place, action, Scope::default()));
            self.faults.no_cycle(&content.abilities, ability, "requires", |ability| &ability.requires.abilities);
            self.faults.no_cycle(&content.abilities, ability, "grants", |ability| &ability.traits.grants);
        }
    }

    fn magic(&mut self, place: &Place, magic: Option<&Magic>) {
        let Some(Magic { tiers, known, .. }) = magic else { return };
        self.faults.unless(
            (1..=5).contains(&tiers.len()) && tiers.is_sorted(),
            place,
            "tiers",
            "List one to five levels, lowest first.",
        );
        let by_level = !known.has_dice() && known.names().all(|name| name == Name::Quantity(Quantity::Level));
        self.faults.unless(by_level, place, "known", "The number of spells known can depend on level alone.");
    }

    fn item(&mut self, item: &Entry<Item>) {
        let (content, place) = (self.content, &item.place);
        self.own_id(item, content.abilities.get(item.id).is_some() || content.spells.get(item.id).is_some());
        self.traits(place, item.traits(), Scope::default());
        self.faults.exists(place, &content.spells, item.spell);
        item.action.iter().for_each(|action| self.action(place, action, Scope::default()));
        let is_written = matches!(item.kind, ItemKind::Scroll | ItemKind::Rune);
        self.faults.unless(
            (item.kind == ItemKind::Weapon) == item.weapon.is_some(),
            place,
            "kind",
            "A weapon needs a `weapon` table, and nothing else has one.",
        );
        self.faults.unless(
            is_written == item.spell.is_some(),
            place,
            "kind",
            "A scroll or rune needs a `spell`, and nothing else has one.",
        );
        self.faults.unless(
            !is_written || item.action.is_none(),
            place,
            "use",
            "A scroll or rune casts its spell, and has no `use`.",
        );
        let Traits { modify, flags, immune, triggers, grants, .. } = item.traits();
        let is_inert =
            modify.is_empty() && flags.is_empty() && immune.is_empty() && triggers.is_empty() && grants.is_empty();
        self.faults.unless(
            item.spoils_in.is_none()
                || (is_inert && item.action.is_none() && item.spell.is_none() && item.kind.slots().is_empty()),
            place,
            "spoils_in",
            "Only an ingredient, with no rules of its own, can spoil.",
        );
        self.faults.unless(
            item.fits.is_empty() || item.kind == ItemKind::Enchantment,
            place,
            "fits",
            "Only an enchantment fits onto other items.",
        );
        self.faults.unless(
            is_inert || !item.kind.slots().is_empty() || !item.fits.is_empty(),
            place,
            "kind",
            "Standing rules count only on something that is worn or held. Give this a `use` instead.",
        );
    }

    fn gear(&mut self, place: &Place, worn: &[Id], carried: &[fablehowl_campaign::Stack]) {
        self.faults.exists(
            place,
            &self.content.items,
            worn.iter().copied().chain(carried.iter().map(|stack| stack.item)),
        );
        self.faults.unless(
            carried.iter().all(|stack| (1..=9999).contains(&stack.count)),
            place,
            "count",
            "A count is from 1 to 9999.",
        );
        if worn.iter().all(|item| self.content.items.get(*item).is_some())
            && let Err((item, cause)) = crate::gear::dress(self.content, worn)
        {
            self.faults.0.push(place.fault(item.as_str(), cause));
        }
    }

    fn traits(&mut self, place: &Place, traits: &Traits, scope: Scope) {
        traits.modify.iter().for_each(|modifier| self.modifier(place, modifier, scope));
        traits.immune.iter().for_each(|id| self.effect_word(place, *id));
        self.faults.unless(
            scope.power || !traits.flags.contains(&Flag::Taunted),
            place,
            "taunted",
            "Only an effect can be a taunt.",
        );
        for trigger in &traits.triggers {
            self.conditions(place, &trigger.conditions);
            self.steps(place, &trigger.steps, Scope { dealt: true, ..scope });
        }
        let (abilities, spells) = (&self.content.abilities, &self.content.spells);
        for id in traits.grants.iter().filter(|id| abilities.get(**id).is_none() && spells.get(**id).is_none()) {
            let known = abilities.iter().map(|each| each.id.as_str()).chain(spells.iter().map(|each| each.id.as_str()));
            self.faults.0.push(place.fault(
                id.as_str(),
                format!("There is no ability or spell \"{id}\".{}", did_you_mean(id.as_str(), known)),
            ));
        }
    }

    fn modifier(&mut self, place: &Place, Modifier { value, by, conditions }: &Modifier, scope: Scope) {
        let is_basic = matches!(value, Value::Stat(_) | Value::Trait(Trait::Health));
        let allowed = |name: Name| match name {
            Name::Quantity(Quantity::Level | Quantity::Power) => true,
            Name::Stat(_) | Name::Quantity(Quantity::Wounds) => !is_basic,
            _ => false,
        };
        let rule = if is_basic {
            "A modifier to a stat or to health can name only level and power, and has no dice or conditions."
        } else {
            "A modifier can name only level, power, wounds and stats, and has no dice."
        };
        self.faults.unless(
            !by.has_dice() && by.names().all(allowed) && (!is_basic || conditions.is_empty()),
            place,
            value.key(),
            rule,
        );
        self.formula(place, by, scope);
        self.conditions(place, conditions);
    }

    fn formula(&mut self, place: &Place, formula: &Formula, scope: Scope) {
        for name in formula.names() {
            let (quantity, home) = match name {
                Name::Quantity(quantity @ Quantity::Power) if !scope.power => (quantity, "an effect"),
                Name::Quantity(quantity @ Quantity::MagicRoll) if !scope.magic_roll => (quantity, "a spell"),
                Name::Quantity(quantity @ Quantity::Dealt) if !scope.dealt => {
                    (quantity, "a trigger or an attack's `then`")
                }
                _ => continue,
            };
            self.faults
                .0
                .push(place.fault(quantity.key(), format!("\"{}\" means something only in {home}.", quantity.key())));
        }
    }

    fn conditions(&mut self, place: &Place, conditions: &[Condition]) {
        let content = self.content;
        for condition in conditions {
            match condition.fact {
                Fact::Has(id) => self.effect_word(place, id),
                Fact::Is(tag) => {
                    let races = content
                        .races
                        .iter()
                        .flat_map(|race| &race.tags)
                        .chain(content.subraces.iter().flat_map(|race| &race.tags));
                    let tags: Vec<&str> = content
                        .creatures
                        .iter()
                        .flat_map(|block| &block.tags)
                        .chain(races)
                        .map(|tag| tag.as_str())
                        .collect();
                    let message = format!(
                        "No creature or race has the tag \"{tag}\".{}",
                        did_you_mean(tag.as_str(), tags.iter().copied())
                    );
                    self.faults.unless(tags.contains(&tag.as_str()), place, tag.as_str(), message);
                }
                _ => {}
            }
        }
    }

    fn effect_word(&mut self, place: &Place, word: Id) {
        let Content { effects, terms, .. } = self.content;
        if ![terms.harmful, terms.helpful].contains(&word) && !effects.iter().any(|effect| effect.tags.contains(&word))
        {
            self.faults.exists(place, effects, [word]);
        }
    }

    fn action(&mut self, place: &Place, action: &Action, scope: Scope) {
        self.faults.unless(
            (1..=MOST_TARGETS).contains(&action.up_to),
            place,
            "up_to",
            format!("`up_to` is from 1 to {MOST_TARGETS}."),
        );
        let revives = Step::any(&action.steps, &|step| matches!(step, Step::Revive { .. }));
        self.faults.unless(
            revives == (action.targets == Aim::Fallen),
            place,
            "targets",
            "A `revive` step and `targets = \"fallen\"` go together.",
        );
        self.faults.unless(!action.steps.is_empty(), place, "steps", "An action needs at least one step.");
        self.conditions(place, &action.conditions);
        self.steps(place, &action.steps, scope);
    }

    fn steps(&mut self, place: &Place, steps: &[Step], scope: Scope) {
        if !steps.is_empty() && (scope.depth >= DEEPEST_STEPS || steps.len() > MOST_STEPS) {
            return self.faults.0.push(place.fault(
                "steps",
                format!("A list has at most {MOST_STEPS} steps, nested at most {DEEPEST_STEPS} deep."),
            ));
        }
        for step in steps {
            step.formulas().into_iter().flatten().for_each(|formula| self.formula(place, formula, scope));
            match step {
                Step::Apply { effect, strength, rounds, minutes, until, .. } => {
                    self.faults.exists(place, &self.content.effects, [*effect]);
                    let spans = [rounds.is_some_and(|n| n > 0), minutes.is_some_and(|n| n > 0), until.is_some()];
                    let is_timed = spans.iter().filter(|given| **given).count() == 1;
                    self.faults.unless(
                        is_timed,
                        place,
                        effect.as_str(),
                        "Say how long it lasts with exactly one of `rounds`, `minutes` and `until`.",
                    );
                    let needs_strength = self.content.effects.get(*effect).is_some_and(|kind| kind.has_strength());
                    let message = if needs_strength {
                        "This effect needs a `strength`."
                    } else {
                        "This effect makes no use of a `strength`."
                    };
                    self.faults.unless(
                        self.content.effects.get(*effect).is_none() || needs_strength != strength.terms().is_empty(),
                        place,
                        effect.as_str(),
                        message,
                    );
                }
                Step::Remove { what, .. } => self.effect_word(place, *what),
                Step::If { conditions, .. } => self.conditions(place, conditions),
                Step::Summon { creature, count } => {
                    self.faults.exists(place, &self.content.creatures, [*creature]);
                    self.faults.unless(
                        (1..=MOST_SUMMONED).contains(count),
                        place,
                        "count",
                        format!("From 1 to {MOST_SUMMONED} creatures can be summoned."),
                    );
                }
                _ => {}
            }
            let inner =
                Scope { depth: scope.depth + 1, dealt: scope.dealt || matches!(step, Step::Attack { .. }), ..scope };
            step.inner().into_iter().for_each(|steps| self.steps(place, steps, inner));
        }
    }
}
