//! This game's own events, and how they change the world.

use std::sync::Arc;

use fablehowl_campaign::{Side, World};
use fablehowl_rules::Id;
use serde::{Deserialize, Serialize};

use crate::{
    Hoe,
    body::{Casting, Makeup, Poise},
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
    #[inline]
    pub(crate) fn evolve(&self, world: &mut World<Hoe>) {
        match *self {
            Self::Rebuilt { who, ref choices } => {
                world.change(who, |it| it.body.makeup = Makeup::Built(choices.clone()))
            }
            Self::ExperienceSet { who, to } => world.change(who, |it| it.body.experience = to),
            Self::PotionDrunk { who } => world.change(who, |it| it.body.potions_drunk += 1),
            Self::TurnCounted { who } => poised(world, who, |it| {
                shorten(&mut it.cooldowns, 1, None);
                it.quick_used.clear();
                it.casting.iter_mut().for_each(|casting| casting.rounds_left -= 1);
            }),
            Self::QuickUsed { who, action } => poised(world, who, |it| it.quick_used.push(action)),
            Self::CooldownStarted { who, action, turns } => {
                poised(world, who, |it| put(&mut it.cooldowns, action, turns))
            }
            Self::Hastened { who, turns, except } => {
                poised(world, who, |it| shorten(&mut it.cooldowns, turns, Some(except)))
            }
            Self::CastingSet { who, ref casting } => poised(world, who, |it| it.casting.clone_from(casting)),
            Self::Fired { who, entry, round } => poised(world, who, |it| put(&mut it.fired, entry, round)),
            Self::GuardSet { who, off } => poised(world, who, |it| it.off_guard = off),
            Self::EscapeFailed { side, opens } => {
                world.fight.iter_mut().for_each(|fight| put(&mut fight.state.escapes_open, side, opens));
            }
            Self::Calmed { who } => poised(world, who, |it| *it = Poise::default()),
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
fn poised(world: &mut World<Hoe>, who: Id, change: impl FnOnce(&mut Poise)) {
    world.change(who, |it| change(&mut it.body.poise));
}

fn put<K: PartialEq>(pairs: &mut Vec<(K, i32)>, key: K, value: i32) {
    pairs.retain(|(each, _)| *each != key);
    pairs.push((key, value));
}

fn shorten(cooldowns: &mut Vec<(Id, i32)>, turns: i32, except: Option<Id>) {
    cooldowns.retain_mut(|(action, left)| {
        *left -= if Some(*action) == except { 0 } else { turns };
        *left > 0
    });
}
