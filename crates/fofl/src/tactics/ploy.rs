//! A move or a reaction, read once into what it does and what it costs.

use super::{
    appraisal::Parts,
    field::Field,
    playbook::Purpose,
    reading::{Gain, Part, Reader},
};
use crate::{
    Move,
    moves::Known,
    numbers::Category,
    pack::{Aim, Area, Cue, Per, Step, To},
    targets,
};

/// What it costs to spend these, in turns of the creature's own damage.
const ALL_ITS_POINTS: f32 = 1.2;
const A_USE_BETWEEN_RESTS: f32 = 0.1;
const A_USE_A_DAY: f32 = 0.2;
const AN_ITEM: f32 = 0.5;
/// What it is to go without the Offensive, Defensive or Utility action, or the reaction, in the same measure.
const MISSED: [f32; 4] = [0.8, 0.15, 0.1, 0.1];
/// With the grid off, an area is taken to catch no more than this.
const MOST_CAUGHT: usize = 3;

/// A move as a tactic sees it. What weighing it reads comes first, so that it shares cache lines.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Ploy {
    /// For most, and for the sharp.
    pub terms: [Terms; 2],
    /// For its place in the playbook.
    pub bit: u64,
    pub range: i32,
    /// Bits by category: what it excludes, the slots that can be traded for movement without ruling it or the turn's
    /// attack out, and the slots that it denies to that attack.
    pub exclusions: u8,
    pub trades: u8,
    pub denies: u8,
    pub category: Category,
    /// How many it is best to name.
    pub names: u8,
    /// There is more to being allowed it than open slots, one supply and a target in range.
    pub is_fussy: bool,
    /// It can be up-cast, or names several.
    pub has_more_to_it: bool,
    /// It names one target, and has neither an area nor parts.
    pub is_simple: bool,
    pub aim: Aim,
    pub purpose: Purpose,
    pub is_basic: bool,
    pub upcast: u8,
    pub parts: Parts,
    pub known: Known,
    /// About the most that it is worth on each target.
    pub promise_each: f32,
    pub area: Option<Area>,
    /// What it is likely to deal to one target.
    pub damage: f32,
    pub upcasts: Vec<Ploy>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    /// Of its points and uses, and of what it excludes.
    pub price: f32,
    /// About the most that it comes to, so that it need not be weighed once something better is found.
    pub promise: f32,
}

/// One way to use a reaction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reflex {
    pub known: Known,
    pub number: usize,
    pub is_prepared: bool,
    pub worth: f32,
    pub price: f32,
    /// Its worth, less its price, by the chance that its cue comes.
    pub promise: f32,
}

impl Ploy {
    #[inline]
    pub fn terms(&self, field: &Field) -> Terms {
        self.terms[usize::from(field.is_sharp)]
    }

    pub fn promise(&self) -> f32 {
        self.terms[0].promise
    }

    /// F14: a tactic gives no other slot than the Utility action to a social one.
    pub fn slot(&self) -> Category {
        if self.category == Category::Social { Category::Utility } else { self.category }
    }

    fn taking(mut self, category: Category, aim: Aim, parts: &[Part]) -> Self {
        let has = |test: fn(&Gain) -> bool| parts.iter().any(|part| test(&part.gain));
        self.purpose = match category {
            _ if has(|gain| matches!(gain, Gain::Encore)) => Purpose::Encore,
            _ if aim == Aim::User && matches!(parts[0].gain, Gain::Remove(_)) => Purpose::Relief,
            _ if !matches!(aim, Aim::Foe | Aim::Creature) && has(Gain::cures) => Purpose::Cure,
            Category::Offensive => Purpose::Attack,
            Category::Defensive => Purpose::Defence,
            _ => Purpose::Utility,
        };
        (self.category, self.aim, self.names) = (category, aim, if aim == Aim::User { 1 } else { self.names });
        self.trades = (Category::Defensive.bit() | Category::Utility.bit()) & !(self.exclusions | self.slot().bit());
        self.denies =
            self.slot().bit() & Category::bits(&Category::SLOTS) | self.exclusions & Category::Offensive.bit();
        self.is_fussy |= !category.is_slot();
        self.has_more_to_it = self.names > 1 || !self.upcasts.is_empty();
        self.is_simple &= !self.has_more_to_it;
        self
    }
}

impl<'c> Reader<'_, 'c> {
    /// None for a move that does nothing which a tactic can judge.
    pub fn ploys(&self, known: Known, it: &Move<'c>) -> Vec<Ploy> {
        let (action, parts) = (it.action, self.read(it, &it.action.steps, 0));
        let upcasts = (1..=it.most_upcast()).map(|upcast| self.ploy(known, it, upcast)).collect();
        let ploy = Ploy { upcasts, ..self.ploy(known, it, 0) };
        match action.on_self {
            _ if parts.is_empty() => Vec::new(),
            // F10: on its user it is another move, which takes another slot.
            Some(category) if action.targets == Aim::Ally && action.area.is_none() => {
                vec![
                    ploy.clone().taking(category, Aim::User, &parts),
                    ploy.taking(action.category, Aim::OtherAlly, &parts),
                ]
            }
            on_self => {
                let is_fussy = ploy.is_fussy || on_self.is_some();
                vec![Ploy { is_fussy, ..ploy }.taking(action.category, action.targets, &parts)]
            }
        }
    }

    pub fn ploy(&self, known: Known, it: &Move<'c>, upcast: u8) -> Ploy {
        let (Self { stage, who, par }, action) = (*self, it.action);
        let (parts, exclusions) = (self.read(it, &action.steps, upcast), it.exclusions(stage.profile(who)));
        let names = match action.area {
            Some(area) => (1 + area.feet as usize / 10).clamp(2, MOST_CAUGHT),
            None => targets::most(stage, who, it, upcast).max(1),
        };
        let (price, hindrance) = (par * self.price(it, upcast), par * missed(exclusions & !Category::Offensive.bit()));
        let hindrance = hindrance + par * missed(it.delays());
        let reached = if action.area.is_some() { MOST_CAUGHT + 1 } else { names };
        let promise_each = parts.iter().map(|part| part.promise(par)).sum::<f32>();
        let harms = |part: &&Part| matches!(part.gain, Gain::Damage { .. }) && part.to != To::User;
        Ploy {
            known,
            bit: 0,
            purpose: Purpose::Utility,
            category: action.category,
            is_basic: it.is_basic(),
            aim: action.targets,
            area: action.area,
            range: it.range(stage.profile(who)),
            names: names as u8,
            upcast,
            damage: parts.iter().filter(harms).map(Part::likely).sum(),
            parts: Parts::of(parts),
            terms: [
                Terms { price: price + hindrance, promise: promise_each * reached as f32 - price - hindrance },
                // They spend more freely, and see more in a move than it promises.
                Terms { price: price / 2.0 + hindrance, promise: f32::MAX },
            ],
            exclusions,
            trades: 0,
            denies: 0,
            promise_each,
            is_fussy: is_fussy(it, known),
            has_more_to_it: false,
            is_simple: action.area.is_none() && action.parts.is_none(),
            upcasts: Vec::new(),
        }
    }

    /// In turns. Each step of up-casting is dearer than the last, so that points are not all spent at once.
    fn price(&self, it: &Move<'c>, upcast: u8) -> f32 {
        let pools = &self.stage.profile(self.who).outfit.pools;
        let a_point = ALL_ITS_POINTS / pools.iter().map(|(_, size)| *size as f32).sum::<f32>().max(3.0);
        let (steps, each) = (f32::from(upcast), it.action.upcast.map_or(0, |upcast| upcast.each) as f32);
        let points =
            it.action.cost.iter().map(|(_, points)| *points as f32).sum::<f32>() + each * steps * (steps + 1.0);
        let of_a_use = match it.limit(self.stage, self.who) {
            None if it.is_used_up() => AN_ITEM,
            None | Some((_, Per::Round | Per::Fight)) => 0.0,
            Some((_, Per::ShortRest)) => A_USE_BETWEEN_RESTS,
            Some((_, Per::LongRest)) => A_USE_A_DAY,
            Some((_, Per::Ever)) => AN_ITEM,
        };
        of_a_use + if it.costs_points() { points * a_point } else { 0.0 }
    }

    pub fn reflexes(&self) -> Vec<Reflex> {
        let mut reflexes = Vec::new();
        for (number, &known) in self.stage.profile(self.who).outfit.reactions.iter().enumerate() {
            let it = known.read(self.stage.content);
            let ways: [(&[Step], bool); 2] = [(&it.action.steps, false), (&it.action.prepared, true)];
            for (steps, is_prepared) in ways.into_iter().filter(|(steps, _)| !steps.is_empty()) {
                let worth: f32 = self.read(&it, steps, 0).iter().map(|part| part.promise(self.par)).sum();
                let price = self.par * self.price(&it, 0);
                let promise = (worth - price) * it.action.on.map_or(0.0, chance_of);
                reflexes.push(Reflex { known, number, is_prepared, worth, price, promise });
            }
        }
        reflexes.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        reflexes
    }
}

fn is_fussy(it: &Move<'_>, known: Known) -> bool {
    let (action, tariff) = (it.action, it.script.tariffs.first());
    let has_one_supply = match (it.per(), tariff) {
        (None, None) => true,
        _ if known.bit == 0 => false,
        (Some(per), None) => per != Per::Round && known.uses.is_some(),
        (None, Some(tariff)) => tariff.plain.is_some(),
        (Some(_), Some(_)) => false,
    };
    let is_plain = action.conditions.is_empty() && action.feet.is_none();
    !(has_one_supply && is_plain) || matches!(action.targets, Aim::Dead | Aim::Square)
}

/// `categories` is a set of bits.
#[inline]
pub(super) fn missed(categories: u8) -> f32 {
    (0..MISSED.len()).map(|place| MISSED[place] * f32::from(categories >> place & 1)).sum()
}

/// That it comes in a round, for someone in the thick of a fight.
fn chance_of(cue: Cue) -> f32 {
    match cue {
        Cue::AllyHit | Cue::AllyDamage | Cue::AllyHurt => 0.7,
        Cue::Hit | Cue::Damage | Cue::Hurt | Cue::Missed => 0.5,
        Cue::FoeSpecial | Cue::EntersReach | Cue::AllyFailsSave => 0.15,
        Cue::LeavesReach | Cue::FailsSave | Cue::AllyFalls | Cue::Teleport => 0.05,
    }
}
