//! The ids that the rules themselves give meaning to. No pack entry is among them.

use fablehowl_rules::{Id, words};

use crate::numbers::Category;

words!(Slot {
    Weapon = "In hand",
    Shield = "Shield arm",
    Armor = "Armour",
    FirstMagic = "Worn",
    SecondMagic = "Worn",
    ThirdMagic = "Worn",
});

/// Those ids, interned once so that a turn compares numbers.
#[derive(Clone, Debug)]
pub struct Terms {
    slots: [Id; Slot::COUNT],
    categories: [Id; Category::COUNT],
    pub harmful: Id,
    pub helpful: Id,
    /// In a cost, points from any pool.
    pub any: Id,
    /// The action that trades a slot for movement.
    pub movement: Id,
    /// The action that cures a Vampire Sire, and the tag of what it takes.
    pub cure: Id,
}

impl Terms {
    pub(crate) fn new() -> Self {
        Self {
            slots: std::array::from_fn(|index| Id::known(Slot::ALL[index].key())),
            categories: std::array::from_fn(|index| Id::known(Category::ALL[index].key())),
            harmful: Id::known("harmful"),
            helpful: Id::known("helpful"),
            any: Id::known("any"),
            movement: Id::known("move"),
            cure: Id::known("vampirism-cure"),
        }
    }

    #[inline]
    pub fn slot(&self, slot: Slot) -> Id {
        self.slots[slot as usize]
    }

    #[inline]
    pub fn category(&self, category: Category) -> Id {
        self.categories[category as usize]
    }

    #[inline]
    pub fn category_named(&self, id: Id) -> Option<Category> {
        self.categories.iter().position(|each| *each == id).map(|index| Category::ALL[index])
    }
}
