//! All of a creature's ploys, sorted by what they are for and what they need.

use std::sync::Arc;

use fablehowl_campaign::{Life, Who, World};
use fablehowl_rules::{Id, set_bits, warm};

use super::{
    ploy::{Ploy, Reflex},
    reading::{Gain, Reader},
};
use crate::{Creature, Move, Stage, numbers::Category, pack::Aim, situation::bears};

/// Whoever strikes from further than this keeps their distance.
const SHOOTING_RANGE: i32 = 15;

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

impl Purpose {
    /// What a move must be worth to be made at all, in turns of its user's damage. The sharp take almost any gain.
    #[inline]
    pub fn bother(self, is_sharp: bool) -> f32 {
        let to_help = if is_sharp { 0.02 } else { 0.12 };
        std::hint::select_unpredictable(matches!(self, Self::Attack | Self::Staple), 0.0, to_help)
    }
}

/// Each `u64` is a set of ploys, with a bit for the place of each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playbook {
    /// The most promising first.
    ploys: Vec<Ploy>,
    pub(super) by_purpose: [u64; Purpose::Staple as usize + 1],
    /// For each sixteen of the moves' own bits: by which of some four are set, and then by which four those are. Mostly
    /// none is, and so one cache line serves.
    by_moves: Vec<[[u64; 4]; 16]>,
    /// By slot: those that take it, and those that take or exclude it.
    pub(super) take: [u64; 3],
    pub(super) need_unspent: [u64; 3],
    pub(super) on_oneself: u64,
    pub(super) at_foes: u64,
    pub(super) at_allies: u64,
    pub(super) at_other_allies: u64,
    pub(super) areas: u64,
    /// Any but the sharp need weigh no others.
    pub(super) worth_the_bother: u64,
    /// The words for the effects that it can be rid of, and their [`Id::bits`].
    relieves: Vec<Id>,
    may_relieve: u64,
    /// The most promising first.
    pub(super) reflexes: Vec<Reflex>,
    /// Whether one that needs preparing could ever be the best that is left.
    pub(super) may_prepare: bool,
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

    #[inline(always)]
    pub(super) fn each(&self, ploys: u64) -> impl Iterator<Item = &Ploy> {
        set_bits(ploys).map(|place| &self.ploys[place])
    }

    /// Reads a field from each of the two cache lines that weighing the first of these will want.
    #[inline(always)]
    pub(super) fn warm(&self, ploys: u64) {
        let first = self.ploys.get(ploys.trailing_zeros() as usize % 64);
        first.into_iter().for_each(|ploy| warm(ploy.is_simple & ploy.known.used_up));
    }

    /// The ploys of these moves. Few have more than 16 bits, so the loop's length is mostly foreseen.
    #[inline(always)]
    pub(super) fn of_moves(&self, mut moves: u64) -> u64 {
        let mut ploys = 0;
        for table in &self.by_moves {
            for four in [0, 1, 2, 3] {
                ploys |= table[moves as usize % 16][four];
                moves >>= 4;
            }
            if moves == 0 {
                break;
            }
        }
        ploys
    }

    #[inline]
    pub(super) fn shoots(&self) -> bool {
        self.range > SHOOTING_RANGE
    }

    /// Whether they are under an effect that one of its ploys ends.
    #[inline]
    pub(super) fn can_relieve(&self, stage: &Stage<'_>, who: Who) -> bool {
        self.may_relieve & stage.profile(who).tally.marks.words != 0
            && self.relieves.iter().any(|word| bears(stage, who, *word, None))
    }

    /// From the creature alone and at its best, so that it does not matter in which fight or round it is written.
    #[cold]
    fn write(stage: &Stage<'_>, who: Who) -> Self {
        let fresh = Creature { life: Life::Standing, wounds: 0, effects: Vec::new(), ..stage[who].clone() };
        let (stage, who) =
            (&Stage::new(stage.content, World { creatures: vec![fresh], ..World::default() }), Who::at(0));
        let moves = stage.profile(who).outfit.moves.iter().map(|known| (*known, known.read(stage.content)));
        let moves = moves.filter(|(_, it)| it.action.on.is_none() && it.action.minutes.is_none());

        let mut reader = Reader { stage, who, par: 0.0 };
        let is_a_staple = |it: &Move<'_>| {
            let is_free = !it.costs_points() && !it.is_used_up() && it.limit(stage, who).is_none();
            let is_plain = it.action.area.is_none() && it.action.conditions.is_empty() && it.action.delays.is_empty();
            is_free && is_plain && (it.action.category, it.action.targets) == (Category::Offensive, Aim::Foe)
        };
        let staples = moves.clone().filter(|(_, it)| is_a_staple(it)).map(|(known, it)| reader.ploy(known, &it, 0));
        let staple = staples.reduce(|best, next| if next.damage > best.damage { next } else { best });
        reader.par = staple.as_ref().map_or(0.0, |staple| staple.damage).max(1.0);

        let (range, by_moves) = (staple.as_ref().map_or(5, |staple| staple.range), vec![[[0; 4]; 16]; 4]);
        let mut playbook = Self { threat: reader.par, range, by_moves, reflexes: reader.reflexes(), ..Self::default() };
        let never_fails = |it: Move<'_>| !it.costs_points() && it.per().is_none();
        let mut promising = playbook.reflexes.iter().take_while(|reflex| reflex.promise > 0.0);
        let decisive = promising.find(|reflex| reflex.is_prepared || never_fails(reflex.known.read(stage.content)));
        playbook.may_prepare = decisive.is_some_and(|reflex| reflex.is_prepared);
        let mut ploys: Vec<Ploy> = moves.flat_map(|(known, it)| reader.ploys(known, &it)).collect();
        // There are bits for 64, which is far more than anyone has.
        ploys.sort_by(|a, b| b.is_basic.cmp(&a.is_basic).then(b.promise().total_cmp(&a.promise())));
        ploys.truncate(u64::BITS as usize);
        ploys.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
        for ploy in ploys {
            let is_the_staple = staple.as_ref().is_some_and(|staple| staple.known.id == ploy.known.id);
            playbook.file(ploy, is_the_staple);
        }
        playbook
    }

    fn file(&mut self, ploy: Ploy, is_the_staple: bool) {
        let bit = 1 << self.ploys.len();
        let only_if = |is: bool| if is { bit } else { 0 };
        self.by_purpose[ploy.purpose as usize] |= bit;
        self.by_purpose[Purpose::Staple as usize] |= only_if(is_the_staple);
        for place in set_bits(ploy.known.bit) {
            let sets = self.by_moves[place / 16].iter_mut().map(|fours| &mut fours[place / 4 % 4]).enumerate();
            sets.filter(|(moves, _)| moves >> (place % 4) & 1 == 1).for_each(|(_, ploys)| *ploys |= bit);
        }
        for slot in Category::SLOTS {
            let excludes = ploy.category.is_slot() && ploy.exclusions & slot.bit() != 0;
            self.take[slot as usize] |= only_if(ploy.slot() == slot);
            self.need_unspent[slot as usize] |= only_if(ploy.slot() == slot || excludes);
        }
        self.on_oneself |= only_if(ploy.aim == Aim::User);
        self.at_foes |= only_if(matches!(ploy.aim, Aim::Foe | Aim::Creature));
        self.at_allies |= only_if(matches!(ploy.aim, Aim::Ally | Aim::OtherAlly));
        self.at_other_allies |= only_if(ploy.aim == Aim::OtherAlly);
        self.areas |= only_if(ploy.area.is_some());
        self.worth_the_bother |= only_if(ploy.promise() > ploy.purpose.bother(false) * self.threat);
        if ploy.purpose == Purpose::Relief {
            let ended = |gain| if let Gain::Remove(word) = gain { Some(word) } else { None };
            self.relieves.extend(ploy.parts.rest.iter().filter_map(|part| ended(part.gain)));
            self.may_relieve = Id::bits(self.relieves.iter().copied());
        }
        self.ploys.push(Ploy { bit, ..ploy });
    }
}
