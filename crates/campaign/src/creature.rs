use std::sync::Arc;

use fablehowl_rules::{Id, seldom};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Effect, Game, Recruit, Square, realm::Make};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Party,
    Foes,
    /// Takes no part in fights.
    Bystanders,
}

impl Side {
    /// A list by side has one place more, for the foes of bystanders, who are nobody.
    pub(crate) const PLACES: usize = 4;

    #[inline(always)]
    pub(crate) fn place_of_foes(self) -> usize {
        self as usize ^ 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Hero,
    Npc,
    /// Leaves when the fight ends, and is worth no reward.
    Summon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Present,
    /// Takes no turns, is no target and gets no rewards, until marked present again.
    Away,
    Retired,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    Standing,
    /// At 0 health, with their fate still open.
    Fallen,
    Dead,
}

/// What the GM keeps from the players about a creature.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, default)]
#[repr(C)]
pub struct Veil {
    /// Players do not know that it is there.
    pub hidden: bool,
    /// Players see none of its numbers or dice.
    pub numbers: bool,
    /// The name players see in place of its own.
    pub alias: Option<String>,
}

/// Some of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stack {
    pub item: Id,
    #[serde(default = "one")]
    pub count: i32,
}

impl Stack {
    /// One stack to an item, however they were listed.
    pub fn merged(stacks: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut merged = Vec::new();
        stacks.into_iter().for_each(|stack| crate::fight::restack(&mut merged, stack.item, stack.count));
        merged
    }
}

pub(crate) fn one() -> i32 {
    1
}

/// An item in a hand or on the body. The game names its slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Worn {
    pub slot: Id,
    /// The pack's item, even if this is a piece of it.
    pub item: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub piece: Option<Id>,
    #[serde(default, skip_serializing_if = "Make::is_plain")]
    pub make: Make,
}

impl Worn {
    pub fn plain(slot: Id, item: Id) -> Self {
        Self { slot, item, piece: None, make: Make::default() }
    }

    /// What commands call it.
    pub fn id(&self) -> Id {
        self.piece.unwrap_or(self.item)
    }

    /// Puts each item in the first free one of the `slots` that suit it, or names the one that will not go on and why.
    pub fn dress<'c, S: Iterator<Item = Id>>(
        items: &[Id],
        slots: impl Fn(Id) -> Result<(&'c str, S), String>,
        clash: impl Fn(&[Self]) -> Option<String>,
    ) -> Result<Vec<Self>, (Id, String)> {
        let mut worn: Vec<Self> = Vec::new();
        for &item in items {
            let (name, mut slots) = slots(item).map_err(|cause| (item, cause))?;
            let slot = slots.find(|slot| worn.iter().all(|worn| worn.slot != *slot));
            let slot = slot.ok_or_else(|| (item, format!("There is no free place to wear or hold {name}.")))?;
            worn.push(Self::plain(slot, item));
            if let Some(cause) = clash(&worn) {
                return Err((item, cause));
            }
        }
        Ok(worn)
    }
}

/// A hero, monster or anyone else with a sheet. What a turn reads of everyone comes first, in one cache line.
/// Its alignment rounds its size to one that indexes without a multiplication.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[repr(C, align(128))]
pub struct Creature<G: Game> {
    pub id: Id,
    pub side: Side,
    pub role: Role,
    pub presence: Presence,
    pub life: Life,
    /// Health lost. Health itself is derived, so that a moving maximum keeps the wounds.
    pub wounds: i32,
    /// Where its token stands.
    pub square: Option<Square>,
    pub effects: Vec<Effect>,
    pub veil: Veil,
    /// Uses and points spent since they were last restored, by what they belong to.
    pub spent: Vec<(Id, i32)>,
    pub body: G::Body,
    pub name: Arc<str>,
    /// The seat whose hero this is.
    pub player: Option<Id>,
    /// A seat that plays it for now.
    pub stand_in: Option<Id>,
    /// The creature whose companion this is: it acts after them, and their player runs it.
    pub leader: Option<Id>,
    pub gold: i32,
    pub banked: i32,
    pub carried: Vec<Stack>,
    pub worn: Vec<Worn>,
    /// Numbers the GM has fixed, by the key the sheet gives them.
    pub overrides: Vec<(Id, i32)>,
}

impl<G: Game> Creature<G> {
    pub fn new(id: Id, recruit: Recruit<G>, side: Side, role: Role) -> Self {
        Self {
            id,
            name: recruit.name.into(),
            side,
            role,
            player: None,
            stand_in: None,
            leader: None,
            presence: Presence::Present,
            veil: Veil { numbers: side != Side::Party, ..Veil::default() },
            square: None,
            life: Life::Standing,
            wounds: 0,
            effects: Vec::new(),
            spent: Vec::new(),
            gold: recruit.gold,
            banked: 0,
            carried: recruit.carried,
            worn: recruit.worn,
            overrides: Vec::new(),
            body: recruit.body,
        }
    }

    /// Becomes what it was, keeping the room in the lists that a fight fills and empties.
    pub(crate) fn restore(&mut self, was: &Self) {
        let Self { id, side, role, player, stand_in, leader, presence, square, life, wounds, gold, banked, .. } = *was;
        (self.id, self.side, self.role, self.presence, self.life) = (id, side, role, presence, life);
        (self.player, self.stand_in, self.leader, self.square) = (player, stand_in, leader, square);
        (self.wounds, self.gold, self.banked) = (wounds, gold, banked);
        if !Arc::ptr_eq(&self.name, &was.name) || self.veil != was.veil {
            (self.name, self.veil) = (was.name.clone(), was.veil.clone());
        }
        self.effects.clone_from(&was.effects);
        self.spent.clone_from(&was.spent);
        self.carried.clone_from(&was.carried);
        self.worn.clone_from(&was.worn);
        self.overrides.clone_from(&was.overrides);
        G::revert_body(&mut self.body, &was.body);
        debug_assert!(self == was);
    }

    /// Standing and at the table: someone who can act and be targeted.
    #[inline]
    pub fn is_up(&self) -> bool {
        (self.life == Life::Standing) & !seldom(self.presence != Presence::Present)
    }

    pub fn carries(&self, item: Id) -> i32 {
        self.carried.iter().find(|stack| stack.item == item).map_or(0, |stack| stack.count)
    }

    pub fn worn_in(&self, slot: Id) -> Option<Id> {
        self.worn.iter().find(|worn| worn.slot == slot).map(|worn| worn.item)
    }

    #[inline]
    pub fn has_spent(&self, of: Id) -> i32 {
        self.spent.iter().find(|(what, _)| *what == of).map_or(0, |(_, amount)| *amount)
    }
}
