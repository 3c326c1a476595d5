//! Every action in the packs, with all that is asked of it on every turn read once.

use fablehowl_rules::{Id, IdMap, pack::Entry};

use crate::{
    numbers::Category,
    outfit::{Arm, Outfit},
    pack::{Ability, AbilityKind, Action, Content, Cue, Fact, Item, Per, State, Step},
    tariff::Tariff,
};

/// An attack without a weapon is melee within this many feet.
const ARMS_LENGTH: i32 = 10;

/// All that a plain use reads of it, bar its steps, is in the first cache line. An item's has the item's id, name, text
/// and tags.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Script {
    pub id: Id,
    /// What is true of any use of it, as [`Fact::bit`] has that.
    pub facts: u32,
    /// By steps of up-casting. What costs no points has none.
    pub tariffs: Vec<Tariff>,
    /// When its uses come back, if they are limited.
    pub per: Option<Per>,
    /// Bits by category.
    pub excludes: u8,
    pub delays: u8,
    pub is_an_items: bool,
    pub is_basic: bool,
    pub is_special: bool,
    pub attacks: bool,
    pub strikes: bool,
    pub summons: bool,
    pub watches_reach: bool,
    pub is_free: bool,
    pub is_split: bool,
    pub takes_feet: bool,
    pub has_conditions: bool,
    /// An attack of its without a weapon is melee.
    pub is_close: bool,
    pub action: Action,
    pub system: Option<Id>,
    /// Of the item that it was cast into.
    pub charges: Option<i32>,
    pub tags: Vec<Id>,
    pub name: String,
    pub text: String,
}

impl Script {
    /// F18, F22, F34: a basic action cannot use a weapon that excludes, nor an opportunity one that shoots.
    #[inline]
    pub fn arm<'o>(&self, Outfit { arm, spare, .. }: &'o Outfit) -> &'o Arm {
        if ((arm.excludes != 0) & self.is_basic) | (arm.ranged & self.watches_reach) { spare } else { arm }
    }

    fn of<T>(content: &Content, entry: &Entry<T>, action: &Action, system: Option<Id>) -> Self {
        let attacks = |step: &Step| {
            matches!(step, Step::Strike { .. } | Step::Attack { .. } | Step::Damage { .. } | Step::Save { .. })
        };
        Self {
            id: entry.id,
            name: entry.name.clone(),
            text: entry.text.clone(),
            tags: entry.tags.clone(),
            action: action.clone(),
            system,
            tariffs: Tariff::all(content, action, system),
            per: action.uses.as_ref().map(|_| action.per),
            charges: None,
            excludes: Category::bits(&action.excludes),
            delays: Category::bits(&action.delays),
            facts: if action.category == Category::Reaction { Fact::State(State::Reaction).bit() } else { 0 },
            is_an_items: false,
            is_basic: false,
            is_special: false,
            attacks: action.category == Category::Offensive || action.has(attacks),
            strikes: action.has(|step| matches!(step, Step::Strike { .. })),
            summons: action.has(|step| matches!(step, Step::Summon { .. })),
            watches_reach: matches!(action.on, Some(Cue::LeavesReach | Cue::EntersReach)),
            is_free: action.category == Category::Free,
            is_split: action.parts.is_some(),
            takes_feet: action.feet.is_some(),
            has_conditions: !action.conditions.is_empty(),
            is_close: action.range.is_none_or(|range| range <= ARMS_LENGTH),
        }
    }

    fn of_ability(content: &Content, ability: &Entry<Ability>) -> Option<Self> {
        let (is_basic, is_special) = (ability.kind == AbilityKind::Basic, ability.kind == AbilityKind::Special);
        let script = Self::of(content, ability, ability.action.as_ref()?, ability.system);
        let facts = script.facts | if is_special { Fact::State(State::Special).bit() } else { 0 };
        Some(Self { is_basic, is_special, facts, ..script })
    }

    fn of_item(content: &Content, item: &Entry<Item>) -> Option<Self> {
        let Some(spell) = item.spell else {
            return Some(Self { is_an_items: true, ..Self::of(content, item, item.action.as_ref()?, None) });
        };
        let spell = content.abilities.get(spell)?;
        Some(Self {
            is_an_items: true,
            // F40: it was paid for when it was cast there.
            tariffs: Vec::new(),
            per: item.charges.map(|_| item.per.unwrap_or(Per::LongRest)),
            charges: item.charges.map(i32::from),
            ..Self::of(content, item, spell.action.as_ref()?, spell.system)
        })
    }
}

/// A script's place among them all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScriptNumber(u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Scripts {
    all: Vec<Script>,
    pub of_abilities: IdMap<ScriptNumber>,
    pub of_items: IdMap<ScriptNumber>,
}

impl Scripts {
    pub fn of(content: &Content) -> Self {
        let mut scripts = Self::default();
        let abilities = content.abilities.iter().filter_map(|ability| Script::of_ability(content, ability));
        for script in abilities.chain(content.items.iter().filter_map(|item| Script::of_item(content, item))) {
            let index = if script.is_an_items { &mut scripts.of_items } else { &mut scripts.of_abilities };
            index.insert(script.id, ScriptNumber(scripts.all.len() as u32));
            scripts.all.push(script);
        }
        scripts
    }
}

impl std::ops::Index<ScriptNumber> for Scripts {
    type Output = Script;

    #[inline]
    fn index(&self, number: ScriptNumber) -> &Script {
        &self.all[number.0 as usize]
    }
}
