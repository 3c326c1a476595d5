//! A creature's build or stat block and its gear, looked up in the packs. It changes seldom, and never with an effect.

use std::{
    num::NonZero,
    sync::{Arc, OnceLock},
};

use fablehowl_rules::{Id, pack::Handle, seldom};

use crate::{
    Creature, Move,
    body::Makeup,
    character::{Choices, Part},
    moves::Known,
    numbers::{Category, DamageType, Dice, Stat, Trait, Value},
    pack::{
        Ability, AbilityKind, Block, Burden, Class, Condition, Conditions, Content, Cue, Fact, Item, ItemKind,
        Modifier, Moment, RollKind, RollRule, State, System, Training, Weapon,
    },
    profile::{Numbers, Tally},
    source::{Held, Source},
    stock::Supply,
    tactics::Playbook,
    vampirism::Vampirism,
};

const AVERAGE_SCORE: i32 = 10;
const USUAL_SPEED: i32 = 30;
/// A reaction's options are a set of bits.
const MOST_REACTIONS: usize = 32;

/// What a creature strikes with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    /// With none, it is the creature's own weapon or an empty hand.
    pub item: Option<Handle<Item>>,
    /// An empty hand has none.
    pub dice: Option<Dice>,
    pub kind: DamageType,
    pub reach: i32,
    /// As a plain `Option<i32>`, the compiler copies it a bit at a time on every attack.
    pub range: Option<NonZero<i32>>,
    /// It shoots: it has no reach, and adds no Strength.
    pub ranged: bool,
    pub trained: bool,
    /// Bits by category.
    pub excludes: u8,
}

impl Arm {
    fn hand(trained: bool) -> Self {
        let kind = DamageType::Bludgeoning;
        Self { item: None, dice: None, kind, reach: 5, range: None, ranged: false, trained, excludes: 0 }
    }

    fn of(weapon: &Weapon, item: Option<Handle<Item>>, trained: bool) -> Self {
        let Weapon { dice, kind, reach, range, thrown, .. } = *weapon;
        let (ranged, excludes) = (range.is_some() && !thrown, Category::bits(&weapon.excludes));
        Self { item, dice: Some(dice), kind, reach, range: range.and_then(NonZero::new), ranged, trained, excludes }
    }
}

/// What every turn reads comes first, so that it shares cache lines.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Outfit {
    /// The numbers that the GM has fixed.
    pub overrides: Vec<(Value, i32)>,
    pub playbook: OnceLock<Arc<Playbook>>,
    pub speed: i32,
    pub arm: Arm,
    /// What it falls back on when that will not do.
    pub spare: Arm,
    pub supplies: Vec<Supply>,
    pub reactions: Vec<Known>,
    /// Their [`Known::bit`]s.
    pub reaction_bits: u64,
    /// The triggers of what is standing, each with its moment, its place in its entry and the conditions left open.
    pub triggers: Vec<(Held, Moment, usize, Conditions)>,
    /// By cue, bits for the numbers of the reactions to it.
    pub answers: [u32; Cue::COUNT],
    pub class: Option<Handle<Class>>,
    pub block: Option<Handle<Block>>,
    pub system: Option<Handle<System>>,
    /// Scores as chosen or written, and what levels have added to them.
    pub scores: [i32; Stat::COUNT],
    pub increases: [i32; Stat::COUNT],
    /// What the struggle of a Vampire Sire has taken from them (F62).
    pub withered: [i32; Stat::COUNT],
    /// Each entry once, however often it is held, and even if another has replaced it.
    pub gained: Vec<Held>,
    /// Those of them whose standing rules count and do something.
    pub standing: Vec<Held>,
    /// Their modifiers that have conditions and may hold, by trait, and their rules for rolls, by kind.
    pub modifiers: [Vec<(Held, Modifier)>; Trait::COUNT],
    pub rolls: [Vec<(Held, RollRule)>; RollKind::COUNT],
    pub trainings: Vec<Handle<Training>>,
    /// What it is, by id and tag.
    pub kinds: Vec<Id>,
    pub armor: Option<Handle<Item>>,
    pub shield: bool,
    pub moves: Vec<Known>,
    /// Each pool with any points, and how many.
    pub pools: Vec<(Id, i32)>,
    /// Its numbers when it is under no effect.
    pub numbers: Numbers,
    pub tally: Tally,
}

impl Outfit {
    pub fn of(content: &Content, creature: &Creature) -> Self {
        let (mut outfit, placed) = match &creature.body.makeup {
            Makeup::Built { choices, level } => (Self::chosen(content, choices, *level), choices.of(Part::Pools)),
            Makeup::Block(id) => (Self::written(content, content.creatures.handle(*id)), &[][..]),
        };
        let overrides = creature.overrides.iter().filter_map(|(key, to)| Some((key.to_string().try_into().ok()?, *to)));
        outfit.overrides = overrides.collect();
        if let Some(Vampirism::Sire(sire)) = &creature.body.vampirism {
            sire.penalties.iter().for_each(|stat| outfit.withered[*stat as usize] += 1);
        }
        outfit.equip(content, creature);
        outfit.settle(content, placed);
        outfit
    }

    /// A build without its gear. Whatever the packs lack is left out.
    pub fn built(content: &Content, choices: &Choices, level: i32) -> Self {
        let mut outfit = Self::chosen(content, choices, level);
        outfit.settle(content, choices.of(Part::Pools));
        outfit
    }

    fn blank(content: &Content, level: i32) -> Self {
        let mut outfit = Self {
            class: None,
            block: None,
            system: None,
            scores: [AVERAGE_SCORE; Stat::COUNT],
            increases: [0; Stat::COUNT],
            withered: [0; Stat::COUNT],
            speed: USUAL_SPEED,
            gained: Vec::new(),
            standing: Vec::new(),
            modifiers: Default::default(),
            rolls: Default::default(),
            triggers: Vec::new(),
            trainings: Vec::new(),
            kinds: Vec::new(),
            arm: Arm::hand(false),
            spare: Arm::hand(false),
            armor: None,
            shield: false,
            moves: Vec::new(),
            reactions: Vec::new(),
            reaction_bits: 0,
            answers: [0; Cue::COUNT],
            pools: Vec::new(),
            supplies: Vec::new(),
            overrides: Vec::new(),
            numbers: Numbers::at(&content.settings, level),
            tally: Tally::default(),
            playbook: OnceLock::new(),
        };
        let basics = content.abilities.iter().filter(|ability| ability.kind == AbilityKind::Basic);
        basics.for_each(|ability| outfit.learn(content, ability.id));
        outfit
    }

    fn chosen(content: &Content, choices: &Choices, level: i32) -> Self {
        let mut outfit = Self::blank(content, level);
        for (place, stat) in Stat::ALL.iter().enumerate() {
            outfit.scores[place] = choices.score(&content.settings, *stat);
            outfit.increases[place] = choices.count(Part::Increases, Id::known(stat.key()));
        }
        let species = choices.one(Part::Species).and_then(|id| content.species.handle(id));
        let lineage = choices.one(Part::Lineage).and_then(|id| content.lineages.handle(id));
        let background = choices.one(Part::Background).and_then(|id| content.backgrounds.handle(id));
        let subclass = choices.one(Part::Subclass).and_then(|id| content.subclasses.handle(id));
        outfit.class = choices.one(Part::Class).and_then(|id| content.classes.handle(id));
        outfit.speed = species.map_or(USUAL_SPEED, |species| content.species[species].speed);
        [species.map(Source::Species), lineage.map(Source::Lineage)].into_iter().flatten().for_each(|source| {
            outfit.become_(content, source);
        });
        let callings =
            [background.map(Source::Background), outfit.class.map(Source::Class), subclass.map(Source::Subclass)];
        callings.into_iter().flatten().for_each(|source| outfit.gain(content, source));

        let class = outfit.class.map(|class| &content.classes[class]);
        let features = class.iter().flat_map(|class| &class.features);
        let features = features.chain(subclass.iter().flat_map(|subclass| &content.subclasses[*subclass].features));
        features
            .filter(|(from, _)| i32::from(**from) <= level)
            .flat_map(|(_, ids)| ids)
            .for_each(|id| outfit.learn(content, *id));
        for part in [Part::Skills, Part::Trainings, Part::Charms, Part::Specials, Part::Pinnacle] {
            for &(id, picks) in choices.of(part) {
                outfit.learn(content, id);
                outfit.improve(content, id, picks - 1);
            }
        }
        outfit.system = choices.system(content).and_then(|id| content.systems.handle(id));
        if let Some(system) = outfit.system.map(|system| &content.systems[system]) {
            let own = class.filter(|class| class.systems.first() == Some(&system.id)).and_then(|class| class.stat);
            outfit.numbers.key = own.unwrap_or(system.stat);
        }
        outfit
    }

    fn written(content: &Content, block: Option<Handle<Block>>) -> Self {
        let Some(handle) = block else { return Self::blank(content, 1) };
        let entry = &content.creatures[handle];
        let spare = entry.weapon.as_ref().map_or(Arm::hand(true), |weapon| Arm::of(weapon, None, true));
        let mut outfit = Self { block, speed: entry.speed, arm: spare, spare, ..Self::blank(content, entry.level) };
        entry.stats.iter().for_each(|(stat, score)| outfit.scores[*stat as usize] = (*score).into());
        let highest = Stat::ALL.iter().copied().min_by_key(|stat| -outfit.scores[*stat as usize]);
        outfit.numbers.key = entry.stat.or(highest).unwrap_or(outfit.numbers.key);
        outfit.become_(content, Source::Block(handle));
        let own_actions = entry.weapon.iter().flat_map(|weapon| weapon.actions.iter().chain(&weapon.trained));
        own_actions.for_each(|id| outfit.learn(content, *id));
        outfit
    }

    fn become_(&mut self, content: &Content, source: Source) {
        let page = source.page(content);
        self.kinds.extend(page.tags.iter().chain([&page.id]));
        self.gain(content, source);
    }

    /// Adds an entry and all that it grants.
    fn gain(&mut self, content: &Content, source: Source) {
        if self.gained.iter().all(|held| held.source != source) {
            self.gained.push(Held::new(source));
            source.page(content).traits.grants.iter().for_each(|id| self.learn(content, *id));
        }
    }

    /// An ability or a training. A stat block's do not wait for a level.
    fn learn(&mut self, content: &Content, id: Id) {
        let is_open =
            |ability: &Handle<Ability>| self.block.is_some() || content.abilities[*ability].level <= self.numbers.level;
        if let Some(ability) = content.abilities.handle(id).filter(is_open) {
            self.gain(content, Source::Ability(ability));
        } else if let Some(training) = content.trainings.handle(id).filter(|it| !self.trainings.contains(it)) {
            self.trainings.push(training);
        }
    }

    fn improve(&mut self, content: &Content, id: Id, times: i32) {
        let source = content.abilities.handle(id).map(Source::Ability);
        self.gained.iter_mut().filter(|held| Some(held.source) == source).for_each(|held| held.passing.extra += times);
    }

    fn equip(&mut self, content: &Content, creature: &Creature) {
        let items = &content.items;
        let worn = creature.worn.iter().filter_map(|worn| items.handle(worn.item));
        let readied = creature.body.readied.iter().filter_map(|id| items.handle(*id));
        for handle in worn.clone().chain(readied) {
            self.gain(content, Source::Item(handle));
        }
        for stack in &creature.carried {
            let Some(handle) = items.handle(stack.item) else { continue };
            let item = &items[handle];
            if item.kind.counts_when_carried() || item.kind == ItemKind::Gear {
                self.gain(content, Source::Item(handle));
            } else if item.kind.is_used_up() && !creature.body.readied.contains(&item.id) {
                self.moves.extend(Known::item(content, item.id, &self.numbers, true));
            }
        }
        for handle in worn {
            let item = &items[handle];
            self.shield |= item.kind == ItemKind::Shield;
            self.armor = self.armor.or(item.armor.map(|_| handle));
            if let Some(weapon) = &item.weapon {
                let covers = |training: &Handle<Training>| {
                    content.trainings[*training].weapons.iter().any(|word| item.is(*word))
                };
                let trained = self.block.is_some() || self.trainings.iter().any(covers);
                self.arm = Arm::of(weapon, Some(handle), trained);
                let actions = weapon.actions.iter().chain(weapon.trained.iter().filter(|_| trained));
                actions.for_each(|id| self.learn(content, *id));
            }
        }
        if self.spare.ranged || self.spare.excludes != 0 {
            self.spare = Arm::hand(true);
        }
    }

    /// Works out what follows from the entries gained.
    fn settle(&mut self, content: &Content, placed: &[(Id, i32)]) {
        let improved: Vec<Id> =
            self.counting(content).flat_map(|held| &held.source.page(content).traits.improves).copied().collect();
        improved.into_iter().for_each(|id| self.improve(content, id, 1));
        let counting: Vec<Held> = self.counting(content).collect();
        let own = counting.iter().filter_map(|held| match held.source {
            Source::Ability(it) => Known::ability(content, content.abilities[it].id, &self.numbers, held.passing.extra),
            Source::Item(it) => Known::item(content, content.items[it].id, &self.numbers, false),
            _ => None,
        });
        self.moves.splice(0..0, own);
        let is_limited = |it: Move<'_>| it.per().is_some() || it.costs_points();
        let limited = self.moves.iter_mut().filter(|known| !known.used_up && is_limited(known.read(content)));
        limited.zip(0..u64::BITS).for_each(|(known, place)| known.bit = 1 << place);
        let reactions = self.moves.iter().filter_map(|known| Some((*known, known.cue?)));
        for (known, cue) in reactions.take(MOST_REACTIONS) {
            self.answers[cue as usize] |= 1 << self.reactions.len();
            self.reaction_bits |= known.bit;
            self.reactions.push(known);
        }
        self.standing = counting.into_iter().filter(|held| held.source.page(content).traits.does_something()).collect();
        self.numbers = self.numbers_under(content, &[]);
        self.tally = Tally::of(content, &self.numbers, &self.standing);
        self.sort_the_rules(content);
        self.pools = self.pool_sizes(content, placed);
        self.supplies = Supply::all(content, self);
    }

    fn sort_the_rules(&mut self, content: &Content) {
        for held in &self.standing {
            let traits = held.source.page(content).traits;
            for modifier in traits.modify.iter().filter(|it| !it.conditions.is_empty()) {
                if let Value::Trait(of) = modifier.value
                    && let Some(conditions) = self.left_open(content, &modifier.conditions)
                {
                    let by =
                        modifier.by.folded(|name| name.is_steady().then(|| self.numbers.named(name, held.passing)), 0);
                    self.modifiers[of as usize].push((*held, Modifier { by, conditions, value: modifier.value }));
                }
            }
            traits.rolls.iter().for_each(|rule| self.rolls[rule.on as usize].push((*held, rule.clone())));
            for (place, trigger) in traits.triggers.iter().enumerate() {
                let open = self.left_open(content, &trigger.conditions);
                self.triggers.extend(open.map(|conditions| (*held, trigger.on, place, conditions)));
            }
        }
    }

    /// Whether it is so, if a build and its gear alone say that.
    #[inline(always)]
    pub fn decides(&self, content: &Content, fact: Fact) -> Option<bool> {
        let armor = || self.armor.and_then(|item| content.items[item].armor);
        Some(match fact {
            Fact::Is(word) => self.kinds.contains(&word),
            Fact::Wields(word) => self.arm.item.is_some_and(|item| content.items[item].is(word)),
            Fact::State(State::Unarmed) => self.arm.dice.is_none(),
            Fact::State(State::Shield) => self.shield,
            Fact::State(State::Armored) => armor().is_some(),
            Fact::State(State::HeavyArmor) => armor().is_some_and(|armor| armor.burden == Burden::Heavy),
            _ => return None,
        })
    }

    /// The conditions that it does not decide, or `None` if it fails one.
    fn left_open(&self, content: &Content, conditions: &[Condition]) -> Option<Conditions> {
        let is_met =
            |it: &Condition| self.decides(content, it.fact).filter(|_| !it.of_target).map(|is| is != it.negated);
        let may_hold = conditions.iter().all(|it| is_met(it) != Some(false));
        may_hold.then(|| conditions.iter().copied().filter(|it| is_met(it).is_none()).collect())
    }

    /// What has been gained, without what has been replaced.
    pub fn counting<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = Held> + 'a {
        let replaced = self.gained.iter().filter_map(|held| match held.source {
            Source::Ability(ability) => {
                content.abilities.handle(content.abilities[ability].replaces?).map(Source::Ability)
            }
            _ => None,
        });
        let replaced: Vec<Source> = replaced.collect();
        self.gained.iter().copied().filter(move |held| !replaced.contains(&held.source))
    }

    /// F50 to F53
    fn pool_sizes(&self, content: &Content, placed: &[(Id, i32)]) -> Vec<(Id, i32)> {
        let (numbers, own) = (&self.numbers, self.system.map(|system| content.systems[system].id));
        let pools = content.systems.iter().flat_map(|system| system.pools.iter().map(|pool| (system.id, pool)));
        let sizes = pools.map(|(system, pool)| {
            let milestones =
                pool.milestone.map_or(0, |it| numbers.level / i32::from(it.every.max(1)) * i32::from(it.adds));
            let size = numbers.worth(&pool.size, Default::default()).saturating_add(milestones);
            let placed = placed.iter().find(|(id, _)| *id == pool.id).map_or(0, |(_, points)| *points);
            let is_open = Some(system) == own && numbers.level >= pool.opens;
            let size = if is_open { size.min(pool.most.unwrap_or(size)).max(0).saturating_add(placed) } else { 0 };
            let granted = self.standing.iter().filter_map(|held| {
                Some(numbers.worth(held.source.page(content).traits.pools.get(&pool.id)?, held.passing))
            });
            (pool.id, granted.fold(size, i32::saturating_add))
        });
        sizes.filter(|(_, size)| *size > 0).collect()
    }

    pub fn knows(&self, content: &Content, id: Id) -> bool {
        let ability = content.abilities.handle(id).map(Source::Ability);
        self.gained.iter().any(|held| Some(held.source) == ability)
            || content.trainings.handle(id).is_some_and(|training| self.trainings.contains(&training))
    }

    pub fn arm_name<'c>(&self, content: &'c Content, arm: Arm) -> &'c str {
        let own = self.block.and_then(|block| content.creatures[block].weapon.as_ref()).filter(|_| arm.dice.is_some());
        match (arm.item, own) {
            (Some(item), _) => &content.items[item].name,
            (None, Some(weapon)) => weapon.name.as_deref().unwrap_or("Weapon"),
            (None, None) => "Empty hand",
        }
    }

    #[inline]
    pub fn fixed(&self, value: Value) -> Option<i32> {
        if !seldom(!self.overrides.is_empty()) {
            return None;
        }
        self.overrides.iter().find(|(each, _)| *each == value).map(|(_, to)| *to)
    }

    #[inline]
    pub fn pool(&self, id: Id) -> i32 {
        self.pools.iter().find(|(each, _)| *each == id).map_or(0, |(_, size)| *size)
    }
}
