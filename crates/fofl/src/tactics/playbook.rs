//! A creature's moves, each read once into what it does.

use std::sync::Arc;

use fablehowl_campaign::{Life, Who, World};
use fablehowl_rules::Id;

use super::reading::{Gain, Part, Reader};
use crate::{
    Creature, Move, Stage,
    body::Spending,
    moves::Known,
    numbers::Category,
    pack::{Aim, Area, Cue, Per, Step, To},
    stock::MOVE_BITS,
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
/// Whoever strikes from further than this keeps their distance.
const ARMS_LENGTH: i32 = 15;

/// What a move is for, which decides when in a turn it is weighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Standing up and breaking free.
    Relief,
    Cure,
    Attack,
    Utility,
    Defence,
    /// It gives the Offensive action back.
    Encore,
    /// The best attack that costs nothing.
    Staple,
}

/// A move as a tactic sees it.
#[derive(Clone, Debug)]
pub(super) struct Ploy {
    pub known: Known,
    pub category: Category,
    pub is_basic: bool,
    pub aim: Aim,
    pub area: Option<Area>,
    pub range: i32,
    /// How many it is best to name.
    pub names: usize,
    pub upcast: u8,
    pub parts: Vec<Part>,
    /// Of its points and uses.
    pub price: f32,
    /// Of what it excludes.
    pub hindrance: f32,
    /// Bits by category.
    pub exclusions: u8,
    /// About the most that it comes to, so that it need not be weighed once something better is found.
    pub promise: f32,
    /// Its own bit and those of its slots, as [`Ploy::shut`] has them.
    needs: u64,
    /// If all that it does is end effects on its user, the [`Id::bits`] of the words for them.
    relieves: Option<u64>,
    pub only_heals: bool,
    /// The rules often bar it although it is worth a look, so they are asked before it is settled on.
    pub is_fussy: bool,
    pub upcasts: Vec<Ploy>,
}

/// One way to use a reaction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reflex {
    pub number: usize,
    pub is_prepared: bool,
    pub worth: f32,
    pub price: f32,
    /// Its worth, less its price, by the chance that its cue comes.
    pub promise: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Playbook {
    /// By purpose, the most promising first.
    ploys: [Vec<Ploy>; Purpose::Staple as usize + 1],
    /// The most promising first.
    pub(super) reflexes: Vec<Reflex>,
    /// The damage of a turn of its staple attack, and that attack's range.
    pub(super) threat: f32,
    pub(super) range: i32,
}

impl Playbook {
    /// It is written when first wanted, since most stages never play a turn by themselves.
    #[inline]
    pub(super) fn shared<'s>(stage: &'s Stage<'_>, who: Who) -> &'s Arc<Self> {
        stage.profile(who).outfit.playbook.get_or_init(|| Self::write(stage, who).into())
    }

    #[inline]
    pub(super) fn of<'s>(stage: &'s Stage<'_>, who: Who) -> &'s Self {
        Self::shared(stage, who)
    }

    #[inline]
    pub(super) fn ploys(&self, purpose: Purpose) -> &[Ploy] {
        &self.ploys[purpose as usize]
    }

    #[inline]
    pub(super) fn shoots(&self) -> bool {
        self.range > ARMS_LENGTH
    }

    /// From the creature alone and at its best, so that it does not matter in which fight or round it is written.
    #[cold]
    fn write(stage: &Stage<'_>, who: Who) -> Self {
        let fresh = Creature { life: Life::Standing, wounds: 0, effects: Vec::new(), ..stage[who].clone() };
        let (stage, who) =
            (&Stage::new(stage.content, World { creatures: vec![fresh], ..World::default() }), Who::at(0));
        let outfit = &stage.profile(who).outfit;
        let moves = outfit.moves_with_bits().map(|(known, bit)| (known, bit, known.read(stage.content)));
        let moves = moves.filter(|(.., it)| it.action.on.is_none() && it.action.minutes.is_none());

        let mut reader = Reader { stage, who, par: 0.0 };
        let is_a_staple = |it: &Move<'_>| {
            let is_free = !it.costs_points() && !it.is_used_up() && it.limit(stage, who).is_none();
            let is_plain = it.action.area.is_none() && it.action.conditions.is_empty() && it.action.delays.is_empty();
            is_free && is_plain && (it.action.category, it.action.targets) == (Category::Offensive, Aim::Foe)
        };
        let staples = moves.clone().filter(|(.., it)| is_a_staple(it)).map(|(known, _, it)| reader.ploy(known, &it, 0));
        let staple = staples.reduce(|best, next| if next.damage() > best.damage() { next } else { best });
        reader.par = staple.as_ref().map_or(0.0, Ploy::damage).max(1.0);

        let range = staple.as_ref().map_or(5, |staple| staple.range);
        let mut playbook = Self { threat: reader.par, range, reflexes: reader.reflexes(), ..Self::default() };
        playbook.ploys[Purpose::Staple as usize].extend(staple);
        for (known, needs, it) in moves {
            let upcasts = (1..=it.most_upcast()).map(|upcast| reader.ploy(known, &it, upcast)).collect();
            playbook.file(Ploy { needs, upcasts, ..reader.ploy(known, &it, 0) }, &it);
        }
        playbook.ploys.iter_mut().for_each(|ploys| ploys.sort_by(|a, b| b.promise.total_cmp(&a.promise)));
        playbook
    }

    fn file(&mut self, mut ploy: Ploy, it: &Move<'_>) {
        // F10: on its user it is another move, which takes another slot.
        if let Some(category) = it.action.on_self.filter(|_| ploy.aim == Aim::Ally && ploy.area.is_none()) {
            let own = Ploy { category, aim: Aim::User, names: 1, ..ploy.clone() };
            ploy.aim = Aim::OtherAlly;
            self.file(own, it);
        }
        let has = |test: fn(&Gain) -> bool| ploy.parts.iter().any(|part| test(&part.gain));
        let purpose = match ploy.category {
            _ if ploy.parts.is_empty() => return,
            _ if has(|gain| matches!(gain, Gain::Encore)) => Purpose::Encore,
            _ if ploy.aim == Aim::User && matches!(ploy.parts[0].gain, Gain::Remove(_)) => Purpose::Relief,
            _ if !matches!(ploy.aim, Aim::Foe | Aim::Creature) && has(Gain::cures) => Purpose::Cure,
            Category::Offensive => Purpose::Attack,
            Category::Defensive => Purpose::Defence,
            _ => Purpose::Utility,
        };
        let ended = ploy.parts.iter().map(|part| match (part.gain, part.to) {
            (Gain::Remove(word), To::User | To::Targets) if ploy.aim == Aim::User && ploy.area.is_none() => Some(word),
            _ => None,
        });
        ploy.relieves = ended.collect::<Option<Vec<_>>>().map(Id::bits);
        ploy.only_heals = ploy.names == 1 && ploy.parts.iter().all(|part| part.gain.cures() && part.to == To::Targets);
        ploy.is_fussy |= ploy.needs == 0;
        let (slots, own) = (Category::bits(&Category::SLOTS), ploy.category.bit());
        let excluded = if ploy.category.is_slot() { ploy.exclusions & slots & !own } else { 0 };
        ploy.needs |= u64::from(own & slots | excluded << Category::SLOTS.len()) << MOVE_BITS;
        self.ploys[purpose as usize].push(ploy);
    }
}

impl Ploy {
    /// Bits for the moves that plainly cannot be paid for, above them for the slots that are not open, and above
    /// those for the slots that have been had, and so can no longer be excluded.
    #[inline(always)]
    pub fn shut(stage: &Stage<'_>, who: Who) -> u64 {
        let turn = &stage[who].body.turn;
        let bits = |slot: Category| {
            let is_had = turn.slots[slot as usize] != Spending::Open;
            (u64::from(turn.slot_bar(slot).is_some()) | u64::from(is_had) << Category::SLOTS.len()) << slot as u8
        };
        let slots = bits(Category::Offensive) | bits(Category::Defensive) | bits(Category::Utility);
        stage.profile(who).stock.spent_out | slots << MOVE_BITS
    }

    /// A glance that spares weighing it and asking the rules. `words` are for the effects that its user bears.
    #[inline]
    pub fn is_worth_a_look(&self, shut: u64, words: u64) -> bool {
        (self.needs & shut == 0) & self.relieves.is_none_or(|ended| ended & words != 0)
    }

    /// The slots that can be traded for movement without ruling it out, or the turn's attack.
    #[inline]
    pub fn trades(&self) -> u8 {
        let own = if self.category == Category::Social { Category::Utility } else { self.category };
        (Category::Defensive.bit() | Category::Utility.bit()) & !(self.exclusions | own.bit())
    }

    fn damage(&self) -> f32 {
        let harms = |part: &&Part| matches!(part.gain, Gain::Damage { .. }) && part.to != To::User;
        self.parts.iter().filter(harms).map(Part::likely).sum()
    }
}

impl<'c> Reader<'_, 'c> {
    fn ploy(&self, known: Known, it: &Move<'c>, upcast: u8) -> Ploy {
        let (Self { stage, who, par }, action) = (*self, it.action);
        let (parts, exclusions) = (self.read(it, &action.steps, upcast), it.exclusions(stage.profile(who)));
        let names = match action.area {
            Some(area) => (1 + area.feet as usize / 10).clamp(2, MOST_CAUGHT),
            None => targets::most(stage, who, it, upcast).max(1),
        };
        let (price, hindrance) = (par * self.price(it, upcast), par * missed(exclusions & !Category::Offensive.bit()));
        let hindrance = hindrance + par * missed(it.delays());
        let reached = if action.area.is_some() { MOST_CAUGHT + 1 } else { names };
        let promise = parts.iter().map(|part| part.promise(par)).sum::<f32>() * reached as f32 - price - hindrance;
        Ploy {
            known,
            category: action.category,
            is_basic: it.is_basic(),
            aim: action.targets,
            area: action.area,
            range: it.range(stage.profile(who)),
            names,
            upcast,
            parts,
            price,
            hindrance,
            exclusions,
            promise,
            needs: 0,
            relieves: None,
            only_heals: false,
            is_fussy: is_fussy(it, known),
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

    fn reflexes(&self) -> Vec<Reflex> {
        let mut reflexes = Vec::new();
        for (number, it) in (0..).map_while(|number| Some((number, Move::reaction(self.stage, self.who, number)?))) {
            let ways: [(&[Step], bool); 2] = [(&it.action.steps, false), (&it.action.prepared, true)];
            for (steps, is_prepared) in ways.into_iter().filter(|(steps, _)| !steps.is_empty()) {
                let worth: f32 = self.read(&it, steps, 0).iter().map(|part| part.promise(self.par)).sum();
                let price = self.par * self.price(&it, 0);
                let promise = (worth - price) * it.action.on.map_or(0.0, chance_of);
                reflexes.push(Reflex { number, is_prepared, worth, price, promise });
            }
        }
        reflexes.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        reflexes
    }
}

/// Whether there is more to being allowed it than open slots and one supply.
fn is_fussy(it: &Move<'_>, known: Known) -> bool {
    let (action, tariff) = (it.action, it.script.tariffs.first());
    let has_one_supply = match (it.per(), tariff) {
        (None, None) => true,
        (Some(per), None) => per != Per::Round && known.uses.is_some(),
        (None, Some(tariff)) => tariff.named.len() == 1 && tariff.open.is_empty(),
        (Some(_), Some(_)) => false,
    };
    let is_plain = action.category.is_slot() && action.conditions.is_empty() && action.feet.is_none();
    !(has_one_supply && is_plain)
}

/// `categories` is a set of bits.
#[inline]
pub(super) fn missed(categories: u8) -> f32 {
    (0..MISSED.len()).filter(|place| categories & (1 << place) != 0).map(|place| MISSED[place]).sum()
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
