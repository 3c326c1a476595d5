//! What a creature could do, and what bars it. Offers, tactics and the rules all ask here.

use fablehowl_campaign::{Tale, Who, tale};
use fablehowl_rules::{
    Id,
    pack::{Entry, Handle},
    seldom,
};

use crate::{
    Stage, change,
    pack::{Ability, Action, Aim, Condition, Content, Cost, Flag, Item, Spell, Step},
    situation::Situation,
    terms::Basic,
};

#[derive(Clone, Copy)]
pub(crate) enum Move<'c> {
    Basic(Basic),
    Ability(&'c Entry<Ability>, &'c Action),
    Spell(&'c Entry<Spell>),
    Item(&'c Entry<Item>, &'c Action),
    Scroll(&'c Entry<Item>, &'c Entry<Spell>),
}

/// A move that borrows nothing, so that a profile can keep it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MoveKey {
    Basic(Basic),
    Ability(Handle<Ability>),
    Spell(Handle<Spell>),
    Item(Handle<Item>),
}

impl MoveKey {
    #[inline]
    pub fn in_packs(self, content: &Content) -> Option<Move<'_>> {
        match self {
            Self::Basic(basic) => Some(Move::Basic(basic)),
            Self::Ability(ability) => Move::of_ability(&content.abilities[ability]),
            Self::Spell(spell) => Some(Move::Spell(&content.spells[spell])),
            Self::Item(item) => Move::of_item(content, &content.items[item]),
        }
    }
}

/// How much of a turn something takes (H22, H23).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Nothing,
    Quick,
    Main,
    WholeTurn,
}

/// Why something cannot be done now.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bar {
    Down,
    NotCasting,
    NotGrappled,
    NotBuilt,
    NeedsAFight,
    InAFight,
    NotTheirTurn,
    Stunned,
    Casting,
    UsedThisTurn,
    AfterQuick,
    Cooldown { turns: i32 },
    UsedSinceRest,
    Unmet(Condition),
    Silenced,
    Disarmed,
    Grappled,
    NoRuneUse,
    EscapeOpens { round: i32 },
    Price { gold: i32, experience: i32 },
}

impl Bar {
    /// Whether the GM may have it done anyway.
    pub fn is_waivable(self) -> bool {
        !matches!(self, Self::Down | Self::NotCasting | Self::NotGrappled | Self::NotBuilt | Self::NeedsAFight)
    }

    pub fn tale(self, who: Who, name: &str) -> Tale {
        match self {
            Self::Down => tale![who, " is down or away, and cannot act."],
            Self::NotCasting => tale![who, " is not casting a spell."],
            Self::NotGrappled => tale![who, " is not grappled."],
            Self::NotBuilt => tale![who, " has no build to change."],
            Self::NeedsAFight => tale![name, " is for a fight, and ", who, " is not in one."],
            Self::InAFight => tale![name, " has to wait until the fight is over."],
            Self::NotTheirTurn => tale!["It is not ", who, "'s turn."],
            Self::Stunned => tale![who, " is stunned, and cannot act."],
            Self::Casting => tale![who, " is casting a spell, and has no main action until it lands or is given up."],
            Self::UsedThisTurn => tale![name, " has already been used this turn."],
            Self::AfterQuick => tale![name, " takes the whole turn, and ", who, " has already done something quick."],
            Self::Cooldown { turns: 1 } => tale![name, " is on cooldown until ", who, "'s next turn."],
            Self::Cooldown { turns } => tale![name, " is on cooldown for ", turns, " more turns."],
            Self::UsedSinceRest => tale![name, " can be used again after a rest."],
            Self::Unmet(condition) => tale![name, " can be used only ", condition.as_requirement(), "."],
            Self::Silenced => tale![who, " is silenced, and cannot start a spell."],
            Self::Disarmed => tale![who, " is disarmed, and cannot attack."],
            Self::Grappled => tale![who, " is grappled, and has to break free first."],
            Self::NoRuneUse => tale![who, " needs the rune use ability to read scrolls and runes."],
            Self::EscapeOpens { round } => tale!["After a failed escape, the next try comes in round ", round, "."],
            Self::Price { gold, experience: 0 } => tale![name, " costs ", gold, " gold, and ", who, " has too little."],
            Self::Price { gold, experience } => {
                tale![
                    name,
                    " costs ",
                    gold,
                    " gold and ",
                    experience,
                    " experience, and ",
                    who,
                    " has too little to spare."
                ]
            }
        }
    }
}

/// H22, H23, H41, H54: what bars anything that takes this much of a turn.
#[inline(always)]
pub(crate) fn turn_bar(stage: &Stage<'_>, who: Who, takes: Takes) -> Option<Bar> {
    let (creature, poise) = (&stage[who], &stage[who].body.poise);
    match (&stage.world().fight, takes) {
        _ if !creature.is_up() => Some(Bar::Down),
        (Some(_), _) if seldom(stage.acting() != Some(who)) => Some(Bar::NotTheirTurn),
        _ if seldom(stage.profile(who).has(Flag::Stunned)) => Some(Bar::Stunned),
        (Some(_), Takes::Main | Takes::WholeTurn) if poise.casting.is_some() => Some(Bar::Casting),
        (Some(_), Takes::WholeTurn) if !poise.quick_used.is_empty() => Some(Bar::AfterQuick),
        _ => None,
    }
}

impl<'c> Move<'c> {
    /// Abilities and spells, then what is carried or worn, then the basic actions.
    pub fn all(stage: &Stage<'c>, who: Who) -> impl Iterator<Item = Self> {
        let (content, creature, outfit) = (stage.content, &stage[who], &stage.profile(who).outfit);
        let abilities = outfit.abilities(content).filter_map(Self::of_ability);
        let spells = outfit.spells.iter().map(move |spell| Self::Spell(&content.spells[*spell]));
        let worn = creature.worn.iter().enumerate();
        let worn = worn.filter(|(place, it)| creature.worn[..*place].iter().all(|earlier| earlier.item != it.item));
        let worn = worn.filter(|(_, it)| !it.make.disguised).filter_map(move |(_, worn)| content.items.get(worn.item));
        let carried = creature.carried.iter().filter_map(move |stack| content.items.get(stack.item));
        let items = carried
            .filter(|item| item.kind.slots().is_empty())
            .chain(worn)
            .filter_map(move |item| Self::of_item(content, item));
        abilities.chain(spells).chain(items).chain(Basic::ALL.iter().copied().map(Self::Basic))
    }

    #[inline]
    fn of_ability(ability: &'c Entry<Ability>) -> Option<Self> {
        Some(Self::Ability(ability, ability.rules.action.as_ref()?))
    }

    fn of_item(content: &'c Content, item: &'c Entry<Item>) -> Option<Self> {
        match item.spell {
            Some(spell) => Some(Self::Scroll(item, content.spells.get(spell)?)),
            None => Some(Self::Item(item, item.rules.action.as_ref()?)),
        }
    }

    pub fn key(self, content: &Content) -> Option<MoveKey> {
        match self {
            Self::Basic(basic) => Some(MoveKey::Basic(basic)),
            Self::Ability(ability, _) => content.abilities.handle(ability.id).map(MoveKey::Ability),
            Self::Spell(spell) => content.spells.handle(spell.id).map(MoveKey::Spell),
            Self::Item(item, _) | Self::Scroll(item, _) => content.items.handle(item.id).map(MoveKey::Item),
        }
    }

    #[inline]
    pub fn find(stage: &Stage<'c>, who: Who, id: Id) -> Option<Self> {
        match stage.content.terms.basic_named(id) {
            Some(basic) => Some(Self::Basic(basic)),
            None => Self::all(stage, who).find(|each| each.id(stage) == id),
        }
    }

    #[inline]
    pub fn id(self, stage: &Stage<'_>) -> Id {
        match self {
            Self::Basic(basic) => stage.content.terms.basic(basic),
            Self::Ability(ability, _) => ability.id,
            Self::Spell(spell) => spell.id,
            Self::Item(item, _) | Self::Scroll(item, _) => item.id,
        }
    }

    #[inline]
    pub fn name(self) -> &'c str {
        match self {
            Self::Basic(basic) => basic.label(),
            Self::Ability(ability, _) => &ability.name,
            Self::Spell(spell) => &spell.name,
            Self::Item(item, _) | Self::Scroll(item, _) => &item.name,
        }
    }

    #[inline]
    pub fn action(self) -> Option<&'c Action> {
        match self {
            Self::Basic(_) => None,
            Self::Ability(_, action) | Self::Item(_, action) => Some(action),
            Self::Spell(spell) | Self::Scroll(_, spell) => Some(&spell.rules.action),
        }
    }

    #[inline(always)]
    pub fn takes(self) -> Takes {
        match self {
            Self::Basic(Basic::StopCasting) => Takes::Nothing,
            Self::Basic(Basic::PotionOfChange) | Self::Item(..) | Self::Scroll(..) => Takes::WholeTurn,
            _ if self.action().is_some_and(|action| action.cost == Cost::Quick) => Takes::Quick,
            _ => Takes::Main,
        }
    }

    /// Who it is aimed at, and how many may be named.
    #[inline]
    pub fn aim(self, stage: &Stage<'_>, who: Who) -> (Aim, usize) {
        match (self, self.action()) {
            (Self::Basic(Basic::Attack), _) => (Aim::Foe, stage.profile(who).outfit.arms.len()),
            (_, Some(action)) => (action.targets, action.up_to as usize),
            (_, None) => (Aim::User, 1),
        }
    }

    /// What makes it meaningless comes first, so that a waiver never gets past it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bar(self, stage: &Stage<'_>, who: Who) -> Option<Bar> {
        if let bar @ Some(_) = self.pointless(stage, who) {
            return bar;
        }
        if let bar @ Some(_) = turn_bar(stage, who, self.takes()) {
            return bar;
        }
        self.own_bar(stage, who)
    }

    #[inline(always)]
    fn pointless(self, stage: &Stage<'_>, who: Who) -> Option<Bar> {
        let creature = &stage[who];
        let is_warlike = |action: &Action| {
            matches!(action.targets, Aim::Foe | Aim::AllFoes)
                || Step::any(&action.steps, &|step| matches!(step, Step::Summon { .. }))
        };
        match self {
            _ if !creature.is_up() => Some(Bar::Down),
            Self::Basic(Basic::StopCasting) => creature.body.poise.casting.is_none().then_some(Bar::NotCasting),
            Self::Basic(Basic::BreakFree) => (!stage.profile(who).has(Flag::Grappled)).then_some(Bar::NotGrappled),
            Self::Basic(Basic::PotionOfChange) => creature.body.choices().is_none().then_some(Bar::NotBuilt),
            _ if stage.is_fighting(who) => None,
            _ => self.action().is_none_or(is_warlike).then_some(Bar::NeedsAFight),
        }
    }

    /// What bars it for someone in a fight whose turn has room for it.
    #[inline(always)]
    pub fn own_bar(self, stage: &Stage<'_>, who: Who) -> Option<Bar> {
        let (profile, fight) = (stage.profile(who), stage.world().fight.as_ref());
        match self {
            Self::Basic(Basic::Attack) => profile.has(Flag::Disarmed).then_some(Bar::Disarmed),
            Self::Basic(Basic::Escape) if profile.has(Flag::Grappled) => Some(Bar::Grappled),
            Self::Basic(Basic::Escape) => {
                let (_, round) = *fight?.state.escapes_open.iter().find(|(side, _)| *side == stage[who].side)?;
                (fight?.round < round).then_some(Bar::EscapeOpens { round })
            }
            Self::Basic(Basic::PotionOfChange) if fight.is_some() => Some(Bar::InAFight),
            Self::Basic(Basic::PotionOfChange) => change::unaffordable(stage, who),
            Self::Basic(Basic::BreakFree | Basic::StopCasting) => None,
            Self::Scroll(..) if !profile.has(Flag::RuneUse) => Some(Bar::NoRuneUse),
            Self::Spell(_) | Self::Scroll(..) if profile.has(Flag::Silenced) => Some(Bar::Silenced),
            Self::Scroll(..) => None,
            Self::Spell(_) | Self::Ability(..) | Self::Item(..) => {
                action_bar(stage, who, self.id(stage), self.action()?)
            }
        }
    }
}

/// H22, H32
#[inline(always)]
fn action_bar(stage: &Stage<'_>, who: Who, id: Id, action: &Action) -> Option<Bar> {
    let (creature, user) = (&stage[who], Situation::alone(stage, who));
    if let Some(turns) = creature.body.poise.cooldown(id) {
        Some(Bar::Cooldown { turns })
    } else if action.once_per_rest && creature.has_spent(id) > 0 {
        Some(Bar::UsedSinceRest)
    } else if creature.body.poise.quick_used.contains(&id) {
        Some(Bar::UsedThisTurn)
    } else if stage.profile(who).has(Flag::Disarmed)
        && Step::any(&action.steps, &|step| matches!(step, Step::Attack { .. }))
    {
        Some(Bar::Disarmed)
    } else {
        action.conditions.iter().find(|condition| !user.holds(condition)).copied().map(Bar::Unmet)
    }
}
