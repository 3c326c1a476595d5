//! A move that has been chosen, and whether the rules allow it.

use fablehowl_campaign::{How, Square, Who};

use super::{footwork::Legs, ploy::Ploy};
use crate::{Bar, Plan, Stage, cost, numbers::Category, pack::Aim, plan};

#[derive(Clone, Copy)]
pub(super) struct Intent<'p> {
    pub ploy: &'p Ploy,
    pub target: Who,
    pub at: Option<Square>,
    /// For an area, how many it catches of those it is meant for, less two for each of the rest. The target is the first.
    pub crowd: i16,
    /// The target is out of range, and nothing else about the move is settled until the walk is made.
    pub needs_a_walk: bool,
    /// The movement that it uses up.
    pub feet: i32,
    /// The stage's, when it was chosen.
    pub stirs: u32,
    pub worth: f32,
}

impl Intent<'_> {
    /// For a ploy that is open and not fussy.
    #[inline]
    pub fn plan(&self, upcast: Option<u8>) -> Plan {
        let &Ploy { category, exclusions, .. } = self.ploy;
        Plan {
            category,
            slot: Some(category),
            continues: false,
            how: How { at: self.at, upcast, ..How::default() },
            exclusions,
        }
    }

    /// Its first target. Nobody is named when it is aimed at a square.
    #[inline]
    pub fn named(&self) -> &[Who] {
        &std::slice::from_ref(&self.target)[..usize::from(self.at.is_none())]
    }

    /// Whether the rules must be asked before it is carried out by someone whom nothing hampers.
    #[inline]
    pub fn is_in_doubt(&self, stage: &Stage<'_>) -> bool {
        self.ploy.is_fussy | (self.stirs != stage.stirs())
    }

    /// Asks the rules, and notes the movement that it uses up.
    #[inline(never)]
    pub fn is_allowed(&mut self, stage: &Stage<'_>, who: Who) -> bool {
        let (ploy, how) = (self.ploy, || How { at: self.at, ..How::default() });
        let it = ploy.known.read(stage.content);
        match Plan::aimed(stage, who, &it, how(), self.named()) {
            Ok(_) => true,
            Err(Bar::OutOfRange { .. } | Bar::OutOfSight) => self.needs_a_walk,
            // F36: standing up takes movement. The rules are asked about the rest as if it had been bought.
            Err(Bar::Feet { needed, .. })
                if ploy.is_basic && (ploy.category, ploy.aim) == (Category::Free, Aim::User) =>
            {
                self.feet = needed;
                Legs::of(stage, who, ploy.trades).trades_for(needed).is_some()
                    && plan::unmet(stage, who, &it).or_else(|| cost::bar(stage, who, &it, How::default())).is_none()
            }
            Err(_) => false,
        }
    }
}
