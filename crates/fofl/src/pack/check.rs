//! What reading each entry alone cannot catch: dangling references, cycles, and rules that could never work.

mod actions;
mod standing;

use fablehowl_campaign::Stack;
use fablehowl_rules::{
    Id,
    pack::{Entry, Faults, Place},
};

use super::{Ability, AbilityKind, Content, Features, Item, ItemKind, System, TrainingKind, Weapon};
use crate::numbers::{Formula, Name, Quantity, Stat, is_rolled};

pub(crate) const MOST_POOLS: usize = 12;

/// What means something where a formula or step stands.
#[derive(Clone, Copy, Default)]
struct Scope {
    power: bool,
    extra: bool,
    dealt: bool,
    cue: Option<super::Cue>,
    depth: usize,
}

struct Checker<'c> {
    content: &'c Content,
    faults: Faults,
    /// The ids of abilities, items, trainings and pools, which share one list of what is spent or granted.
    taken: Vec<Id>,
}

pub(super) fn faults(content: &Content, packs: usize) -> Faults {
    let taken = vec![content.terms.any, content.terms.movement, content.terms.cure];
    let mut check = Checker { content, faults: Faults::default(), taken };
    content.systems.iter().for_each(|system| check.system(system));
    check.origins();
    content.abilities.iter().for_each(|ability| check.ability(ability));
    check.trainings();
    check.faults.0.extend(crate::trade::faults(content).0);
    content.items.iter().for_each(|item| check.item(item));
    for effect in content.effects.iter() {
        let (place, traits) = (&effect.place, &effect.traits);
        check.traits(place, traits, Scope { power: true, ..Scope::default() });
        let passes = traits.grants.is_empty() && traits.improves.is_empty() && traits.pools.is_empty();
        check.faults.unless(passes, place, "grants", "An effect has no `grants`, `improves` or `pools`.");
        check.save(place, effect.shake_off);
        check.faults.exists(place, &content.effects, effect.then.map(|it| it.effect));
        effect.then.iter().for_each(|it| check.faults.within(place, "minutes", it.minutes, 1..=u16::MAX));
        check.faults.no_cycle(&content.effects, effect, "then", |it| {
            it.then.as_ref().map_or(&[], |it| std::slice::from_ref(&it.effect))
        });
    }
    for block in content.creatures.iter() {
        let place = &block.place;
        check.traits(place, &block.traits, Scope::default());
        check.gear(place, &block.worn, &block.carried);
        block.weapon.iter().for_each(|weapon| check.weapon(place, weapon));
        check.faults.within(place, "health", block.health, 1..=1_000_000);
        check.faults.within(place, "level", block.level, 1..=30);
        check.faults.within(place, "ac", block.ac, 0..=100);
        check.faults.within(place, "speed", block.speed, 0..=300);
        block.stats.iter().for_each(|(stat, score)| check.faults.within(place, stat.key(), *score, 1..=30));
    }
    for hero in content.heroes.iter() {
        let (place, growth) = (&hero.place, &hero.growth);
        let abilities = growth.skills.iter().chain(&growth.charms).chain(&growth.specials).chain(&growth.pinnacle);
        check.faults.exists(place, &content.abilities, abilities.copied());
        check.faults.exists(place, &content.items, growth.readied.iter().copied());
        growth.pools.iter().for_each(|pool| check.pool(place, *pool));
    }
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
    fn own_id(&mut self, place: &Place, id: Id) {
        let message = format!("The id \"{id}\" is reserved, or already names an ability, item, training or pool.");
        self.faults.unless(!self.taken.contains(&id), place, "id", message);
        self.taken.push(id);
    }

    fn pool(&mut self, place: &Place, id: Id) {
        let pools = self.content.systems.iter().flat_map(|system| &system.pools).map(|pool| pool.id);
        self.faults.among(place, id, "pool", pools);
    }

    fn save(&mut self, place: &Place, stat: Option<Stat>) {
        if let Some(stat) = stat.filter(|stat| !Stat::SAVES.contains(stat)) {
            let message = "Only strength, dexterity, willpower and fortitude have saving throws.";
            self.faults.unless(false, place, stat.key(), message);
        }
    }

    fn system(&mut self, system: &Entry<System>) {
        let place = &system.place;
        let by_level = |formula: &Formula| {
            !is_rolled(formula)
                && formula.names().all(|name| matches!(name, Name::Quantity(Quantity::Level | Quantity::LevelBonus)))
        };
        for (field, formula) in [("known", &system.known), ("charms", &system.charms), ("placed", &system.placed)] {
            self.faults.unless(by_level(formula), place, field, "This can depend on level and level_bonus alone.");
        }
        self.faults.unless(system.pools.len() <= MOST_POOLS, place, "pools", "A system has at most 12 pools.");
        let is_named = system.pools.is_empty() || !system.unit.is_empty();
        self.faults.unless(is_named, place, "pools", "A system with pools needs a `unit`.");
        for pool in &system.pools {
            self.own_id(place, pool.id);
            self.standing_formula(place, "size", &pool.size, Scope::default());
        }
        if let Some(readies) = &system.readies {
            self.standing_formula(place, "count", &readies.count, Scope::default());
        }
    }

    /// Species, backgrounds and classes.
    fn origins(&mut self) {
        let content = self.content;
        for species in content.species.iter() {
            self.traits(&species.place, &species.traits, Scope::default());
            self.faults.within(&species.place, "speed", species.speed, 0..=300);
        }
        for lineage in content.lineages.iter() {
            self.faults.exists(&lineage.place, &content.species, [lineage.species]);
            self.traits(&lineage.place, &lineage.traits, Scope::default());
        }
        for background in content.backgrounds.iter() {
            self.traits(&background.place, &background.traits, Scope::default());
            self.gear(&background.place, &[], &background.carried);
        }
        for class in content.classes.iter() {
            let place = &class.place;
            self.traits(place, &class.traits, Scope::default());
            self.gear(place, &class.worn, &class.carried);
            self.faults.within(place, "hit_die", class.hit_die, 2..=20);
            self.faults.within(place, "defence", class.defence, -10..=10);
            self.faults.unless(!class.systems.is_empty(), place, "systems", "Every class opens a system.");
            self.faults.exists(place, &content.systems, class.systems.iter().copied());
            self.faults.exists(place, &content.abilities, class.pinnacles.iter().copied());
            self.features(place, &class.features);
        }
        for subclass in content.subclasses.iter() {
            self.faults.exists(&subclass.place, &content.classes, [subclass.class]);
            self.traits(&subclass.place, &subclass.traits, Scope::default());
            self.features(&subclass.place, &subclass.features);
        }
    }

    fn features(&mut self, place: &Place, features: &Features) {
        for (level, ids) in features {
            self.faults.within(place, &level.to_string(), *level, 1..=30);
            self.faults.exists(place, &self.content.abilities, ids.iter().copied());
        }
    }

    fn ability(&mut self, ability: &Entry<Ability>) {
        let (content, place) = (self.content, &ability.place);
        self.own_id(place, ability.id);
        self.traits(place, &ability.traits, Scope { extra: true, ..Scope::default() });
        self.faults.exists(place, &content.systems, ability.system);
        self.faults.exists(place, &content.classes, ability.classes.iter().copied());
        self.faults.exists(place, &content.abilities, ability.replaces);
        self.faults.within(place, "level", ability.level, 1..=30);
        self.faults.within(place, "improvable", ability.improvable, 0..=10);
        ability.requires.known.iter().for_each(|id| self.known(place, *id));
        let is_special = ability.kind == AbilityKind::Special;
        let message = "A special action needs `kind = \"special\"` and a `system`, and nothing else has either.";
        self.faults.unless(is_special == ability.system.is_some(), place, "kind", message);
        let is_free = ability.action.as_ref().is_none_or(|action| action.cost.is_empty());
        self.faults.unless(
            !ability.charm || (is_special && is_free),
            place,
            "charm",
            "A charm is a free special action.",
        );
        if let Some(action) = &ability.action {
            self.action(place, action, ability.system, &ability.traits);
            let excludes = !(action.excludes.is_empty() && action.delays.is_empty());
            let message = "A basic action excludes nothing.";
            self.faults.unless(ability.kind != AbilityKind::Basic || !excludes, place, "kind", message);
        }
        self.faults.no_cycle(&content.abilities, ability, "requires", |ability| &ability.requires.known);
        self.faults.no_cycle(&content.abilities, ability, "grants", |ability| &ability.traits.grants);
        self.faults.no_cycle(&content.abilities, ability, "replaces", |ability| ability.replaces.as_slice());
    }

    /// An ability or a training.
    fn known(&mut self, place: &Place, id: Id) {
        let Content { abilities, trainings, .. } = self.content;
        let ids = abilities.iter().map(|each| each.id).chain(trainings.iter().map(|each| each.id));
        self.faults.among(place, id, "ability or training", ids);
    }

    fn trainings(&mut self) {
        let content = self.content;
        for training in content.trainings.iter() {
            let place = &training.place;
            self.own_id(place, training.id);
            let is_rolled = matches!(training.kind, TrainingKind::Knowledge | TrainingKind::Vehicle);
            self.faults.unless(!is_rolled || training.stat.is_some(), place, "kind", "This training needs a `stat`.");
            let fits = (training.kind == TrainingKind::Weapon) != training.weapons.is_empty();
            self.faults.unless(fits, place, "kind", "A weapon training lists `weapons`, and no other does.");
            for word in &training.weapons {
                self.faults.among(place, *word, "weapon or weapon tag", content.items.words());
            }
        }
    }

    fn weapon(&mut self, place: &Place, weapon: &Weapon) {
        self.faults.exists(place, &self.content.abilities, weapon.actions.iter().chain(&weapon.trained).copied());
        self.faults.within(place, "reach", weapon.reach, 5..=30);
        weapon.range.iter().for_each(|range| self.faults.within(place, "range", *range, 10..=1000));
        self.faults.unless(
            !weapon.thrown || weapon.range.is_some(),
            place,
            "thrown",
            "A thrown weapon needs a `range`.",
        );
        let message = "A weapon with exclusions needs an attack of its own in `actions`.";
        self.faults.unless(weapon.excludes.is_empty() || !weapon.actions.is_empty(), place, "excludes", message);
        self.exclusions(place, &weapon.excludes);
    }

    fn item(&mut self, item: &Entry<Item>) {
        let (content, place) = (self.content, &item.place);
        self.own_id(place, item.id);
        self.traits(place, &item.traits, Scope::default());
        self.faults.exists(place, &content.abilities, item.spell);
        self.faults.exists(place, &content.items, item.made_from);
        item.weapon.iter().for_each(|weapon| self.weapon(place, weapon));
        item.armor.iter().for_each(|armor| self.faults.within(place, "bonus", armor.bonus, 0..=30));
        item.action.iter().for_each(|action| self.action(place, action, None, &item.traits));
        let spell_acts = item.spell.and_then(|id| content.abilities.get(id)).is_none_or(|spell| spell.action.is_some());
        let needs_spell = item.charges.is_some() || item.per.is_some() || item.made_from.is_some();
        let is_inert = matches!(item.kind, ItemKind::Consumable | ItemKind::Gear);
        for (holds, word, message) in [
            ((item.kind == ItemKind::Weapon) == item.weapon.is_some(), "kind", "A weapon, and only one, has `weapon`."),
            ((item.kind == ItemKind::Armor) == item.armor.is_some(), "kind", "Armour, and only armour, has `armor`."),
            (item.spell.is_none() || item.action.is_none(), "spell", "An item has a `spell` or a `use`, not both."),
            (spell_acts, "spell", "That ability has no action."),
            (item.spell.is_some() || !needs_spell, "kind", "`charges`, `per` and `made_from` go with a `spell`."),
            (!is_inert || !item.traits.does_something(), "kind", "Standing rules never count on this kind of item."),
        ] {
            self.faults.unless(holds, place, word, message);
        }
    }

    fn gear(&mut self, place: &Place, worn: &[Id], carried: &[Stack]) {
        let items = &self.content.items;
        self.faults.exists(place, items, worn.iter().copied().chain(carried.iter().map(|stack| stack.item)));
        carried.iter().for_each(|stack| self.faults.within(place, "count", stack.count, 1..=9999));
        if worn.iter().all(|item| items.get(*item).is_some())
            && let Err((item, cause)) = crate::gear::dress(self.content, worn)
        {
            self.faults.unless(false, place, item.as_str(), cause);
        }
    }
}
