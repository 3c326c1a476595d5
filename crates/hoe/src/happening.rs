//! This game's own events, and how they change the world.

use std::sync::Arc;

use fablehowl_campaign::{Side, World};
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};

use crate::{
    Hoe,
    body::{Body, Casting, Makeup, Poise},
    character::Choices,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    Rebuilt {
        who: Id,
        choices: Arc<Choices>,
    },
    ExperienceSet {
        who: Id,
        to: i32,
    },
    PotionDrunk {
        who: Id,
    },
    /// Cooldowns and casting time count down, and quick actions are fresh.
    TurnCounted {
        who: Id,
    },
    QuickUsed {
        who: Id,
        action: Id,
    },
    CooldownStarted {
        who: Id,
        action: Id,
        turns: i32,
    },
    Hastened {
        who: Id,
        turns: i32,
        except: Id,
    },
    CastingSet {
        who: Id,
        casting: Option<Casting>,
    },
    Fired {
        who: Id,
        entry: Id,
        round: i32,
    },
    GuardSet {
        who: Id,
        off: bool,
    },
    EscapeFailed {
        side: Side,
        opens: i32,
    },
    /// The fight is over for them.
    Calmed {
        who: Id,
    },
}

impl Happening {
    pub(crate) fn evolve(&self, world: &mut World<Hoe>) {
        match *self {
            Self::EscapeFailed { side, opens } => {
                world.fight.iter_mut().for_each(|fight| put(&mut fight.state.escapes_open, side, opens));
            }
            Self::Rebuilt { who, .. }
            | Self::ExperienceSet { who, .. }
            | Self::PotionDrunk { who }
            | Self::TurnCounted { who }
            | Self::QuickUsed { who, .. }
            | Self::CooldownStarted { who, .. }
            | Self::Hastened { who, .. }
            | Self::CastingSet { who, .. }
            | Self::Fired { who, .. }
            | Self::GuardSet { who, .. }
            | Self::Calmed { who } => world.change(who, |it| self.evolve_body(&mut it.body)),
        }
    }

    #[inline(always)]
    pub(crate) fn evolve_body(&self, body: &mut Body) {
        let poise = &mut body.poise;
        match *self {
            Self::Rebuilt { ref choices, .. } => body.makeup = Makeup::Built(choices.clone()),
            Self::ExperienceSet { to, .. } => body.experience = to,
            Self::PotionDrunk { .. } => body.potions_drunk += 1,
            Self::TurnCounted { .. } => {
                shorten(&mut poise.cooldowns, 1, None);
                poise.quick_used.clear();
                poise.casting.iter_mut().for_each(|casting| casting.rounds_left -= 1);
            }
            Self::QuickUsed { action, .. } => poise.quick_used.push(action),
            Self::CooldownStarted { action, turns, .. } => put(&mut poise.cooldowns, action, turns),
            Self::Hastened { turns, except, .. } => shorten(&mut poise.cooldowns, turns, Some(except)),
            Self::CastingSet { ref casting, .. } => poise.casting.clone_from(casting),
            Self::Fired { entry, round, .. } => put(&mut poise.fired, entry, round),
            Self::GuardSet { off, .. } => poise.off_guard = off,
            Self::EscapeFailed { .. } => {}
            Self::Calmed { .. } => *poise = Poise::default(),
        }
    }

    /// The creature whose numbers it changes.
    #[inline(always)]
    pub(crate) fn outdates(&self) -> Option<Id> {
        match self {
            Self::Rebuilt { who, .. } | Self::ExperienceSet { who, .. } => Some(*who),
            _ => None,
        }
    }
}

#[inline]
fn put<K: PartialEq>(pairs: &mut Vec<(K, i32)>, key: K, value: i32) {
    if let Some(index) = pairs.iter().position(|(each, _)| *each == key) {
        pairs.remove(index);
    }
    pairs.push((key, value));
}

fn shorten(cooldowns: &mut Vec<(Id, i32)>, turns: i32, except: Option<Id>) {
    cooldowns.retain_mut(|(action, left)| {
        *left -= if Some(*action) == except { 0 } else { turns };
        *left > 0
    });
}
