//! What packs say of the world between fights. It is written the same way for every game.

use std::collections::BTreeMap;

use fablehowl_rules::{
    Id, IdMap, Percent,
    pack::{Entry, Reader, Shelf, Standing},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Adventure, Conveyance, Disease, EncounterTable, Recipe, Trap, Workshop};
use crate::Stack;

/// `[[shop]]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShopPlan {
    /// What it has each morning.
    pub stock: Vec<Stack>,
    /// Kinds of item. With none, it buys any.
    #[serde(default)]
    pub buys: Vec<Id>,
    /// The difficulty of stealing from it.
    pub watch: u16,
    /// It repairs and upgrades gear.
    #[serde(default)]
    pub smith: bool,
}

/// `[[economic_event]]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpheavalPlan {
    /// Percent on the prices of each kind of item; below 0 they fall.
    #[serde(default)]
    pub prices: BTreeMap<Id, i32>,
    /// Kinds of item that are not for sale.
    #[serde(default)]
    pub shortages: Vec<Id>,
    pub days: i32,
}

/// `[[arcanum]]`: a card that a side quest may draw (H71). It acts until the quest ends.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arcanum {
    /// 0 to 21 have pictures.
    pub number: u8,
    /// For the GM: how it bends the story.
    #[serde(default)]
    pub omen: String,
    /// An effect on every hero, and one on every foe in a fight.
    pub party: Option<Id>,
    pub foes: Option<Id>,
    /// Percent on all prices, and on the quest's experience and gold.
    #[serde(default)]
    pub prices: i32,
    #[serde(default)]
    pub reward: i32,
}

#[derive(Clone, Debug)]
pub struct Plans {
    pub arcana: Shelf<Arcanum>,
    pub shops: Shelf<ShopPlan>,
    pub upheavals: Shelf<UpheavalPlan>,
    pub recipes: Shelf<Recipe>,
    pub traps: Shelf<Trap>,
    pub diseases: Shelf<Disease>,
    pub tables: Shelf<EncounterTable>,
    pub adventures: Shelf<Adventure>,
}

impl Plans {
    pub fn read(reader: &mut Reader<'_>) -> Self {
        Self {
            arcana: reader.shelf("arcanum"),
            shops: reader.shelf("shop"),
            upheavals: reader.shelf("economic_event"),
            recipes: reader.shelf("recipe"),
            traps: reader.shelf("trap"),
            diseases: reader.shelf("disease"),
            tables: reader.shelf("encounter_table"),
            adventures: reader.shelf("adventure"),
        }
    }
}

/// An item as the world between fights sees it.
#[derive(Clone, Debug)]
pub struct Ware {
    pub name: String,
    pub kind: Id,
    pub value: i32,
    pub tags: Vec<Id>,
    /// A shop that opens does not stock it.
    pub is_hidden: bool,
    pub is_worn: bool,
    /// It takes upgrades, and so many enchantments.
    pub improves: bool,
    pub sockets: usize,
    /// For an enchantment, the kinds of item that it takes on.
    pub fits: Vec<Id>,
    /// It is drunk, eaten or the like, so that someone can find out what it is by trying it.
    pub is_taken: bool,
    /// In days from when the party comes by it.
    pub spoils_in: Option<u16>,
    pub travel: Option<Conveyance>,
}

impl Ware {
    /// One with nothing special to it.
    pub fn of<T>(item: &Entry<T>, kind: &str, value: u32) -> Self {
        Self {
            name: item.name.clone(),
            kind: Id::known(kind),
            value: value.try_into().unwrap_or(i32::MAX),
            tags: item.tags.clone(),
            is_hidden: item.standing != Standing::Offered,
            is_worn: false,
            improves: false,
            sockets: 0,
            fits: Vec::new(),
            is_taken: false,
            spoils_in: None,
            travel: None,
        }
    }

    pub(crate) fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|each| each.as_str() == tag)
    }

    /// What it does between fights, a sentence each.
    pub fn rules(&self) -> impl Iterator<Item = String> {
        let spoils = self.spoils_in.map(|days| format!("Spoils in {days} days."));
        self.travel.map(Conveyance::words).into_iter().chain(spoils)
    }
}

/// The morning's roll for the day's discount (H60).
#[derive(Clone, Copy, Debug)]
pub struct Discount {
    pub test: Id,
    pub most: Percent,
    /// H1's switch.
    pub remainder_rounds_up: bool,
}

/// How a game does things between fights, from its settings.
#[derive(Clone, Copy, Debug)]
pub struct Customs {
    /// The share of its price that an item sells for.
    pub resale: Percent,
    pub discount: Option<Discount>,
    pub stealing_test: Id,
    pub diplomacy_test: Id,
    pub searching_test: Id,
    pub disarming_test: Id,
    pub avoiding_test: Id,
    pub crafting_test: Id,
    /// To cure a disease or a lame mount, and not to catch one.
    pub tending_test: Id,
    pub resisting_test: Id,
    /// From easy to heroic.
    pub difficulties: [i32; 5],
    pub workshop: Option<Workshop>,
    pub hours_of_march: i32,
    /// The share of their health that a day on the road with no food costs.
    pub hunger: Percent,
    /// So much reputation is worth a point in a talk.
    pub reputation_step: i32,
}

impl Customs {
    pub(crate) fn ordinary(self) -> i32 {
        self.difficulties[1]
    }

    /// H68: a point for each full step, up or down.
    pub(crate) fn sway(self, reputation: i32) -> i32 {
        reputation / self.reputation_step.max(1)
    }
}

#[derive(Clone, Debug)]
pub struct Gazetteer {
    pub plans: Plans,
    pub customs: Customs,
    /// Every kind of item, with its name.
    pub(super) kinds: Vec<(Id, &'static str)>,
    wares: IdMap<Ware>,
}

impl Gazetteer {
    pub fn new(
        plans: Plans,
        customs: Customs,
        kinds: impl Iterator<Item = (&'static str, &'static str)>,
        wares: impl Iterator<Item = (Id, Ware)>,
    ) -> Self {
        let mut index = IdMap::default();
        wares.for_each(|(id, ware)| drop(index.insert(id, ware)));
        Self { plans, customs, kinds: kinds.map(|(id, name)| (Id::known(id), name)).collect(), wares: index }
    }

    pub fn ware(&self, item: Id) -> Option<&Ware> {
        self.wares.get(item)
    }

    pub fn kind_name(&self, kind: Id) -> &str {
        self.kinds.iter().find(|(id, _)| *id == kind).map_or(kind.as_str(), |(_, name)| name)
    }
}
