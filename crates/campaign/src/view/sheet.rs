use fablehowl_rules::{Explained, Id, pack::Standing};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Card, EntryCard, Named, Offer};

/// A number on a sheet. Tapping it shows its parts.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Number {
    pub label: String,
    /// Beside the label: "Trained, 2d6".
    pub detail: String,
    pub value: Explained,
    /// It is a bonus, and shown with its sign.
    pub signed: bool,
    /// The test to roll for it.
    pub test: Option<Id>,
    /// The key under which the GM can override it.
    pub key: Option<Id>,
    pub overridden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct NumberGroup {
    pub title: String,
    pub numbers: Vec<Number>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct EntryList {
    pub title: String,
    /// What to say when it is empty.
    pub empty: String,
    pub entries: Vec<EntryCard>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct GearLine {
    pub entry: EntryCard,
    pub count: i32,
    /// Where it is worn or held, in words. Otherwise it is carried.
    pub slot: Option<String>,
    /// Equip, put away, use, drop.
    pub offers: Vec<Offer>,
}

/// Experience, and the thresholds on either side of it.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Progress {
    pub experience: i32,
    pub from: i32,
    /// None at the top level.
    pub next: Option<i32>,
}

/// A kind of question that can have a standing answer.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Habit {
    pub id: Id,
    pub name: String,
    /// The answers, beginning with `ask` and `advised`.
    pub options: Vec<Named>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct HabitSetting {
    pub habit: Habit,
    pub answer: Id,
}

/// The game's part of a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct SheetFacts {
    pub groups: Vec<NumberGroup>,
    pub lists: Vec<EntryList>,
    pub gear: Vec<GearLine>,
    pub progress: Option<Progress>,
    /// Such as an entry that the packs no longer have.
    pub notices: Vec<String>,
    /// The story that a ready-made hero or a creature comes with, until someone writes their own.
    pub given_story: String,
}

impl SheetFacts {
    /// P11
    pub(crate) fn note_what_is_kept(&mut self) {
        let cards = self.lists.iter().flat_map(|list| &list.entries).chain(self.gear.iter().map(|line| &line.entry));
        for card in cards.filter(|card| card.standing == Standing::Kept) {
            let notice = format!("{} is no longer in the packs. It is kept as it was.", card.name);
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Sheet {
    pub card: Card,
    pub facts: SheetFacts,
    pub gold: i32,
    pub banked: i32,
    /// Abilities, spells and items to use. Empty for a viewer who does not run this creature.
    pub offers: Vec<Offer>,
    pub habits: Vec<HabitSetting>,
}
