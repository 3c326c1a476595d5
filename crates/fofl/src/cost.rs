//! Paying for an action in points (F50 to F53) and in uses.

use fablehowl_campaign::{Event, How, Table, Who};
use fablehowl_rules::{Id, seldom};
use smallvec::SmallVec;

use crate::{
    Bar, Fofl, Move, Play, Stage,
    happening::Happening,
    pack::{Content, Per},
    stock::Stock,
    tariff::{Pool, Tariff},
};

#[inline]
pub(crate) fn points_left(stage: &Stage<'_>, who: Who, pool: Id) -> i32 {
    match stage.profile(who).outfit.pool(pool) {
        0 => 0,
        size => (size - stage[who].has_spent(pool)).max(0),
    }
}

/// Points by pool.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bill {
    pub points: SmallVec<[(Id, i32); 4]>,
    /// Why it cannot all be paid.
    pub short: Option<Bar>,
}

impl<'c> Move<'c> {
    #[inline]
    fn tariff(&self, how: How) -> Option<&'c Tariff> {
        self.script.tariffs.get(usize::from(how.upcast.unwrap_or(0)))
    }

    /// The pools that its user may choose between, for a cost of `any` or for up-casting.
    pub(crate) fn payers(&self, upcast: u8) -> impl Iterator<Item = Id> + use<'c> {
        self.script.tariffs.get(usize::from(upcast)).into_iter().flat_map(|it| &it.payers).map(|pool| pool.id)
    }
}

impl Bill {
    #[inline]
    pub fn of<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, how: How) -> Self {
        it.tariff(how).map_or_else(Self::default, |tariff| Self::reckon(&stage.profile(who).stock, tariff, how.pay))
    }

    #[inline(never)]
    fn reckon(payer: &Stock, tariff: &Tariff, first: Option<Id>) -> Self {
        let mut bill = Self { points: SmallVec::new(), short: tariff.is_too_high.then_some(Bar::NoHigherPoints) };
        for &(pool, needed) in &tariff.named {
            let left = payer.points_left(pool);
            bill.take(pool.id, needed.min(left));
            if left < needed {
                bill.short.get_or_insert(Bar::Points { pool: pool.id, any: false, lacking: needed - left });
            }
        }
        tariff.open.iter().for_each(|(pools, needed)| bill.spread(payer, *needed, first, pools));
        bill
    }

    #[inline]
    fn take(&mut self, pool: Id, points: i32) {
        match self.points.iter_mut().find(|(each, _)| *each == pool) {
            Some((_, taken)) => *taken += points,
            None if points > 0 => self.points.push((pool, points)),
            None => {}
        }
    }

    /// Takes from `first` as far as it goes, and then from whichever pool is fullest.
    fn spread(&mut self, payer: &Stock, mut needed: i32, first: Option<Id>, pools: &[Pool]) {
        while needed > 0 {
            let (mut fullest, mut most) = (None, 0);
            for &pool in pools {
                if payer.points_left(pool) == 0 {
                    continue;
                }
                let taken = self.points.iter().find(|(each, _)| *each == pool.id).map_or(0, |(_, taken)| *taken);
                let left = payer.points_left(pool) - taken;
                let liking = if Some(pool.id) == first && left > 0 { i32::MAX } else { left };
                if liking > most {
                    (fullest, most) = (Some((pool.id, left)), liking);
                }
            }
            let Some((pool, left)) = fullest else {
                self.short.get_or_insert(short_of(pools, needed));
                return;
            };
            self.take(pool, needed.min(left));
            needed -= left;
        }
    }

    /// "2 Elemental mana and 1 Spirit mana".
    pub fn words(&self, content: &Content) -> String {
        fablehowl_rules::prose::listed(
            self.points.iter().map(|(pool, points)| points_in_words(content, *pool, *points)),
        )
    }
}

fn short_of(pools: &[Pool], lacking: i32) -> Bar {
    pools.first().map_or(Bar::NoHigherPoints, |pool| Bar::Points { pool: pool.id, any: pools.len() > 1, lacking })
}

/// "2 stamina", "1 Level 2 will point".
pub(crate) fn points_in_words(content: &Content, pool: Id, points: i32) -> String {
    let Some((kind, _, system)) = content.pool(pool) else { return format!("{points} {pool}") };
    let unit = if points == 1 { system.unit.replace("points", "point") } else { system.unit.clone() };
    if system.pools.len() == 1 { format!("{points} {unit}") } else { format!("{points} {} {unit}", kind.name) }
}

/// What bars it for want of uses or points.
#[inline(always)]
pub(crate) fn bar<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, how: How) -> Option<Bar> {
    match it.limit(stage, who) {
        Some((most, per)) if it.times_used(stage, who, per) >= most => Some(Bar::NoUses(per)),
        _ => shortfall(&stage.profile(who).stock, it.tariff(how)?, how),
    }
}

/// Mostly there is one pool, and there is no need to draw up the bill.
#[inline(always)]
fn shortfall(payer: &Stock, tariff: &Tariff, how: How) -> Option<Bar> {
    let Some((pool, needed)) = tariff.plain else { return open_shortfall(payer, tariff, how) };
    let lacking = needed - payer.points_left(pool);
    (lacking > 0).then_some(Bar::Points { pool: pool.id, any: false, lacking })
}

/// Mostly there is one open cost, and its pools need only be added up.
#[inline(never)]
fn open_shortfall(payer: &Stock, tariff: &Tariff, how: How) -> Option<Bar> {
    match (&tariff.named[..], &tariff.open[..]) {
        ([], [(pools, needed)]) if !tariff.is_too_high => {
            let lacking = pools.iter().fold(*needed, |lacking, pool| lacking.saturating_sub(payer.points_left(*pool)));
            (lacking > 0).then(|| short_of(pools, lacking))
        }
        _ => Bill::reckon(payer, tariff, how.pay).short,
    }
}

#[inline(never)]
pub(crate) fn spend<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, of: Id, amount: i32) {
    play.emit_on(
        who,
        Event::Spent { who: play.id(who), of, total: play.stage[who].has_spent(of).saturating_add(amount).max(0) },
    );
}

/// Counts one use of an entry. What starts afresh each round or fight is not counted outside fights.
#[inline]
pub(crate) fn count_use<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, entry: Id, per: Per) {
    match per {
        Per::Round | Per::Fight if !play.stage.is_fighting(who) => {}
        Per::Round => play.emit_own_on(who, Happening::DoneThisRound { who: play.id(who), entry }),
        _ => spend(play, who, entry, 1),
    }
}

#[inline(always)]
fn pay_points<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, tariff: &Tariff, first: Option<Id>) {
    let Some((pool, needed)) = tariff.plain else { return pay_the_bill(play, who, tariff, first) };
    let points = play.stage.profile(who).stock.points_left(pool).min(needed);
    if points > 0 {
        spend(play, who, pool.id, points);
    }
}

#[inline(never)]
fn pay_the_bill<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, tariff: &Tariff, first: Option<Id>) {
    let bill = Bill::reckon(&play.stage.profile(who).stock, tariff, first);
    bill.points.iter().for_each(|(pool, points)| spend(play, who, *pool, *points));
}

#[inline(always)]
pub(crate) fn pay<'c, T: Table<Fofl>>(play: &mut Play<'c, T>, who: Who, it: &Move<'c>, how: How) {
    play.emit(Event::Used { who: play.id(who), action: it.id });
    it.tariff(how).into_iter().for_each(|tariff| pay_points(play, who, tariff, how.pay));
    let per = it.per();
    per.into_iter().for_each(|per| count_use(play, who, it.id, per));
    if seldom(it.script.is_free) && per != Some(Per::Round) {
        count_use(play, who, it.id, Per::Round);
    }
    if seldom(it.is_used_up()) {
        play.emit(Event::CarriedChanged { who: play.id(who), item: it.id, by: -1 });
    }
}

/// When what is counted under this id comes back. A pool's points come back with a long rest.
pub(crate) fn period(stage: &Stage<'_>, who: Who, id: Id) -> Per {
    let content = stage.content;
    if let Some((.., system)) = content.pool(id) {
        return if system.earned { Per::Ever } else { Per::LongRest };
    }
    let item = content.items.get(id);
    let action = content.abilities.get(id).and_then(|it| it.action.as_ref()).or(item.and_then(|it| it.action.as_ref()));
    let pages = stage.profile(who).held().map(|held| held.source.page(content)).filter(|page| page.id == id);
    let once = pages.flat_map(|page| &page.traits.triggers).find_map(|trigger| trigger.once);
    let limited = action.filter(|action| action.uses.is_some()).map(|action| action.per);
    limited.or(item.and_then(|item| item.per)).or(once.map(Per::from)).unwrap_or(Per::LongRest)
}

/// Gives back all that comes back this often, or more often.
pub(crate) fn renew<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, per: Per) {
    for (of, spent) in play.stage[who].spent.clone() {
        if period(&play.stage, who, of) <= per {
            spend(play, who, of, -spent);
        }
    }
}
