//! A creature's build or stat block and its gear, looked up in the packs. It changes seldom, and never with an effect.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use fablehowl_rules::{Id, pack::Handle};

use crate::{
    Creature,
    body::Makeup,
    character::Choices,
    experience,
    numbers::{Archetype, Element, Skill, Stat, Value, WeaponType},
    pack::{Block, Class, Content, Item, ItemKind, Modifier, Moment, Spell, Weapon},
    profile::{is_flat, is_weapons_own},
    source::{Fitting, Source},
    tactics::Playbook,
    terms::Slot,
};

/// What a creature attacks with.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(crate) struct Arm {
    /// With none, it is the creature's own weapon or its empty hands.
    pub item: Option<Handle<Item>>,
    pub kind: WeaponType,
    pub damage: i32,
    /// By defence style.
    pub against: [i32; 2],
    pub element: Option<Element>,
    /// Its place among the creature's arms.
    pub place: u8,
    pub upgrades: u8,
    pub known: bool,
}

impl Arm {
    fn of(weapon: &Weapon, item: Option<Handle<Item>>) -> Self {
        let against = [weapon.vs_maneuvers.into(), weapon.vs_dodge.into()];
        Self {
            item,
            kind: weapon.kind,
            damage: weapon.damage.into(),
            against,
            element: weapon.element,
            place: 0,
            upgrades: 0,
            known: true,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Outfit {
    pub level: i32,
    pub class: Option<Handle<Class>>,
    pub block: Option<Handle<Block>>,
    /// As bought or written, before any modifier.
    pub stats: [i32; Stat::COUNT],
    pub skill_levels: [i32; Skill::COUNT],
    /// Each entry once, however often it is held (H51).
    pub sources: Vec<Source>,
    pub spells: Vec<Handle<Spell>>,
    pub tags: Vec<Id>,
    /// Never empty. Two are a pair (H29).
    pub arms: ArrayVec<Arm, 2>,
    pub unarmed: bool,
    /// Of its armour and shield together, while they are whole.
    pub upgrades: i32,
    /// What each of its weapons, and the enchantments on it, add to attacks with that weapon.
    pub weapons_own: Vec<(Source, Modifier)>,
    pub shield: bool,
    pub armored: bool,
    /// What Magic is rolled with when no spell says.
    pub archetype: Archetype,
    /// The numbers that the GM has fixed.
    pub overrides: Vec<(Value, i32)>,
    /// Its sources' modifiers that depend on the situation, apart from a weapon's own.
    pub situational: Vec<(Source, Modifier)>,
    /// Its sources' triggers, each by its place in its source's list.
    pub triggers: Vec<(Moment, Source, usize)>,
    /// The ids and tags of effects that its sources keep off.
    pub immune: Vec<Id>,
    pub playbook: OnceLock<Playbook>,
}

impl Outfit {
    pub fn of(content: &Content, creature: &Creature) -> Self {
        let mut outfit = match &creature.body.makeup {
            Makeup::Built(choices) => {
                Self::built(content, choices, experience::level_at(&content.settings, creature.body.experience))
            }
            Makeup::Block(id) => Self::written(content, content.creatures.handle(*id)),
        };
        outfit.wear(content, creature);
        let overrides = creature.overrides.iter().filter_map(|(key, to)| Some((key.as_str().parse().ok()?, *to)));
        outfit.overrides = overrides.collect();
        for (place, &source) in outfit.sources.iter().enumerate() {
            let traits = source.traits(content);
            let own = traits.modify.iter().filter(|it| is_weapons_own(source, it.value));
            outfit.weapons_own.extend(own.map(|modifier| (source, modifier.clone())));
            let is_second = outfit.is_second_copy(place);
            let situational =
                traits.modify.iter().filter(|it| !is_second && !is_flat(it) && !is_weapons_own(source, it.value));
            outfit.situational.extend(situational.map(|modifier| (source, modifier.clone())));
            outfit.immune.extend(&traits.immune);
            let triggers = traits.triggers.iter().enumerate().filter(|(_, it)| !is_second || it.on.is_about_a_weapon());
            outfit.triggers.extend(triggers.map(|(place, it)| (it.on, source, place)));
        }
        let firsts = (0..outfit.sources.len()).filter(|place| !outfit.is_second_copy(*place));
        outfit.sources = firsts.map(|place| outfit.sources[place]).collect();
        outfit
    }

    /// H51: it is in the other hand too, and counts again only for attacks with this one.
    fn is_second_copy(&self, place: usize) -> bool {
        let Source::Item(own) = self.sources[place] else { return false };
        self.sources[..place].iter().any(|it| matches!(it, Source::Item(other) if other.item == own.item))
    }

    fn blank(content: &Content, level: i32) -> Self {
        Self {
            level,
            class: None,
            block: None,
            stats: [content.settings.stat_start; Stat::COUNT],
            skill_levels: [0; Skill::COUNT],
            sources: Vec::new(),
            spells: Vec::new(),
            tags: Vec::new(),
            arms: ArrayVec::new(),
            unarmed: false,
            upgrades: 0,
            weapons_own: Vec::new(),
            shield: false,
            armored: false,
            archetype: Archetype::Intelligence,
            overrides: Vec::new(),
            situational: Vec::new(),
            triggers: Vec::new(),
            immune: Vec::new(),
            playbook: OnceLock::new(),
        }
    }

    /// A build without its gear. Whatever the packs lack is left out.
    pub fn built(content: &Content, choices: &Choices, level: i32) -> Self {
        let mut outfit = Self::blank(content, level);
        outfit.class = choices.class.and_then(|id| content.classes.handle(id));
        choices.stats.iter().for_each(|(stat, value)| outfit.stats[*stat as usize] = *value);
        choices.skills.iter().for_each(|(skill, level)| outfit.skill_levels[*skill as usize] = *level);
        let race = choices.race.and_then(|id| content.races.handle(id)).map(Source::Race);
        let subrace = choices.subrace.and_then(|id| content.subraces.handle(id)).map(Source::Subrace);
        outfit.tags = race.into_iter().chain(subrace).flat_map(|source| source.tags(content)).copied().collect();
        let abilities = choices.abilities.iter().filter_map(|id| content.abilities.handle(*id)).map(Source::Ability);
        outfit.spells.extend(choices.spells.iter().filter_map(|id| content.spells.handle(*id)));
        for source in race.into_iter().chain(subrace).chain(outfit.class.map(Source::Class)).chain(abilities) {
            outfit.gain(content, source);
        }
        let magic = outfit.class.and_then(|class| content.classes[class].magic.as_ref());
        outfit.archetype =
            magic.and_then(|magic| magic.archetypes.first().copied()).unwrap_or(outfit.likelier_archetype());
        outfit
    }

    fn written(content: &Content, block: Option<Handle<Block>>) -> Self {
        let Some(handle) = block else { return Self::blank(content, 1) };
        let entry = &content.creatures[handle];
        let mut outfit = Self { block, tags: entry.tags.clone(), ..Self::blank(content, entry.level) };
        entry.stats.iter().for_each(|(stat, value)| outfit.stats[*stat as usize] = (*value).into());
        entry.skills.iter().for_each(|(skill, level)| outfit.skill_levels[*skill as usize] = (*level).into());
        outfit.gain(content, Source::Block(handle));
        outfit.archetype = outfit.likelier_archetype();
        outfit
    }

    fn likelier_archetype(&self) -> Archetype {
        let is_wiser = self.stats[Stat::Wisdom as usize] > self.stats[Stat::Intelligence as usize];
        if is_wiser { Archetype::Wisdom } else { Archetype::Intelligence }
    }

    /// Adds an entry and all that it grants. A stat block's grants do not wait for a level.
    fn gain(&mut self, content: &Content, source: Source) {
        if self.sources.iter().any(|it| it.repeats(source)) {
            return;
        }
        self.sources.push(source);
        for &id in &source.traits(content).grants {
            let is_open = |ability: &Handle<_>| self.block.is_some() || content.abilities[*ability].level <= self.level;
            if let Some(ability) = content.abilities.handle(id).filter(is_open) {
                self.gain(content, Source::Ability(ability));
            }
            if let Some(spell) = content.spells.handle(id).filter(|spell| !self.spells.contains(spell)) {
                self.spells.push(spell);
            }
        }
    }

    fn wear(&mut self, content: &Content, creature: &Creature) {
        for slot in Slot::ALL {
            let worn = creature.worn.iter().find(|worn| worn.slot == content.terms.slot(*slot));
            let Some((handle, make)) = worn.and_then(|it| Some((content.items.handle(it.item)?, it.make))) else {
                continue;
            };
            let (item, known, place) = (&content.items[handle], !make.disguised, self.arms.len() as u8);
            let (arm, broken) =
                (item.weapon.as_ref().map(|_| place), i32::from(make.wear) >= content.settings.durability);
            let enchantments = make.enchantments().filter_map(|(id, known)| Some((content.items.handle(id)?, known)));
            for (item, known) in [(handle, known)].into_iter().chain(enchantments) {
                self.gain(content, Source::Item(Fitting { item, arm, known, broken }));
            }
            self.shield |= item.kind == ItemKind::Shield;
            self.armored |= item.kind == ItemKind::Armor && !broken;
            match item.weapon.as_ref().filter(|_| !self.arms.is_full()) {
                Some(weapon) => {
                    self.arms.push(Arm { place, upgrades: make.upgrades, known, ..Arm::of(weapon, Some(handle)) })
                }
                None if !broken => self.upgrades += i32::from(make.upgrades),
                None => {}
            }
        }
        if self.arms.is_empty() {
            let own = self.own_weapon(content);
            self.unarmed = own.is_none();
            // H23
            let damage = content.settings.unarmed_damage;
            let hands = Arm {
                item: None,
                kind: WeaponType::Simple,
                damage,
                against: [0, 0],
                element: None,
                place: 0,
                upgrades: 0,
                known: true,
            };
            self.arms.push(own.map_or(hands, |weapon| Arm::of(weapon, None)));
        }
    }

    fn own_weapon<'c>(&self, content: &'c Content) -> Option<&'c Weapon> {
        content.creatures[self.block?].weapon.as_ref()
    }

    pub fn arm_name<'c>(&self, content: &'c Content, arm: Arm) -> &'c str {
        match (arm.item, self.own_weapon(content)) {
            (Some(_), _) if !arm.known => "An unknown weapon",
            (Some(item), _) => &content.items[item].name,
            (None, Some(weapon)) => weapon.name.as_deref().unwrap_or("Weapon"),
            (None, None) => "Bare hands",
        }
    }

    pub fn abilities<'c>(
        &self,
        content: &'c Content,
    ) -> impl Iterator<Item = &'c fablehowl_rules::pack::Entry<crate::pack::Ability>> {
        self.sources
            .iter()
            .filter_map(|source| if let Source::Ability(it) = source { Some(&content.abilities[*it]) } else { None })
    }

    #[inline]
    pub fn fixed(&self, value: Value) -> Option<i32> {
        self.overrides.iter().find(|(each, _)| *each == value).map(|(_, to)| *to)
    }
}
