//! The ids that the rules themselves give meaning to. No pack entry is among them.

use fablehowl_rules::{Id, words};

words!(Slot {
    MainHand = "Main hand",
    OffHand = "Off hand",
    Armor = "Armour",
    Necklace = "Necklace",
    LeftRing = "Left ring",
    RightRing = "Right ring",
    Ammunition = "Ammunition",
});

words!(
    /// What anyone can do, with no entry behind it.
    Basic {
        Attack = "Attack",
        Escape = "Escape",
        BreakFree = "Break free",
        StopCasting = "Stop casting",
        PotionOfChange = "Potion of change",
    }
);

/// Those ids, interned once so that a turn compares numbers.
#[derive(Clone, Debug)]
pub struct Terms {
    slots: [Id; Slot::COUNT],
    basics: [Id; Basic::COUNT],
    pub harmful: Id,
    pub helpful: Id,
}

impl Terms {
    pub(crate) fn new() -> Self {
        Self {
            slots: std::array::from_fn(|index| Id::known(Slot::ALL[index].key())),
            basics: std::array::from_fn(|index| Id::known(Basic::ALL[index].key())),
            harmful: Id::known("harmful"),
            helpful: Id::known("helpful"),
        }
    }

    #[inline]
    pub fn slot(&self, slot: Slot) -> Id {
        self.slots[slot as usize]
    }

    #[inline]
    pub fn basic(&self, basic: Basic) -> Id {
        self.basics[basic as usize]
    }

    #[inline]
    pub fn basic_named(&self, id: Id) -> Option<Basic> {
        self.basics.iter().position(|each| *each == id).map(|index| Basic::ALL[index])
    }
}
