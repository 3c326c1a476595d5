//! Paying for an action in points (F50 to F53) and in uses.

use fablehowl_campaign::{Event, How, Table, Who};
use fablehowl_rules::Id;
use smallvec::SmallVec;

use crate::{
    Bar, Fofl, Move, Play, Stage,
    happening::Happening,
    numbers::Category,
    pack::{Content, Per, PoolKind},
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
    /// The pools of the system that it draws on, and whether they are levels.
    fn system_pools(&self, content: &'c Content) -> (&'c [PoolKind], bool) {
        let named =
            || self.action.cost.pools().chain(&self.action.any_of).find_map(|pool| Some(content.pool(*pool)?.2));
        let system = self.ability.and_then(|ability| content.systems.get(ability.system?)).or_else(named);
        system.map_or((&[], false), |system| (&system.pools, system.levelled))
    }

    #[inline]
    fn allows_as_any(&self, pool: Id) -> bool {
        self.action.any_of.is_empty() || self.action.any_of.contains(&pool)
    }

    /// The pools that its user may choose between, for a cost of `any` or for up-casting.
    pub(crate) fn payers(&self, content: &'c Content, upcast: u8) -> impl Iterator<Item = Id> + Clone + use<'c> {
        let (it, (pools, levelled)) = (*self, self.system_pools(content));
        let takes_any = it.action.cost.of(content.terms.any).is_some();
        let pays = move |pool: &Id| {
            (takes_any && it.allows_as_any(*pool)) || (upcast > 0 && !levelled && it.action.cost.of(*pool).is_some())
        };
        pools.iter().skip(if levelled { upcast.into() } else { 0 }).map(|pool| pool.id).filter(pays)
    }

    pub fn most_upcast(&self) -> u8 {
        self.action.upcast.filter(|_| self.costs_points()).map_or(0, |upcast| upcast.most as u8)
    }
}

impl Bill {
    #[inline]
    pub fn of<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, how: How) -> Self {
        if it.costs_points() { Self::reckon(stage, who, it, how) } else { Self::default() }
    }

    #[inline(never)]
    fn reckon<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, how: How) -> Self {
        let (content, upcast, mut bill) = (stage.content, how.upcast.unwrap_or(0), Self::default());
        let (pools, levelled) = if upcast > 0 { it.system_pools(content) } else { (&[][..], false) };
        for &(named, needed) in it.action.cost.iter().filter(|(pool, _)| *pool != content.terms.any) {
            // F51: up-casting raises every point alike.
            let raised = || pools.iter().skip_while(|pool| pool.id != named).nth(upcast.into()).map(|pool| pool.id);
            let Some(pool) = (if levelled { raised() } else { Some(named) }) else {
                bill.short.get_or_insert(Bar::NoHigherPoints);
                continue;
            };
            let left = bill.left(stage, who, pool);
            bill.take(pool, needed.min(left));
            if left < needed {
                bill.short.get_or_insert(Bar::Points { pool, any: false, lacking: needed - left });
            }
        }
        if let Some(any) = it.action.cost.of(content.terms.any) {
            bill.spread(stage, who, any, how.pay, it.payers(content, upcast).filter(|pool| it.allows_as_any(*pool)));
        }
        if let Some(each) = it.action.upcast.filter(|_| upcast > 0 && !levelled).map(|it| it.each) {
            bill.spread(stage, who, each * i32::from(upcast), how.pay, it.payers(content, upcast));
        }
        bill
    }

    fn left(&self, stage: &Stage<'_>, who: Who, pool: Id) -> i32 {
        match points_left(stage, who, pool) {
            0 => 0,
            left => left - self.points.iter().find(|(each, _)| *each == pool).map_or(0, |(_, taken)| *taken),
        }
    }

    fn take(&mut self, pool: Id, points: i32) {
        match self.points.iter_mut().find(|(each, _)| *each == pool) {
            Some((_, taken)) => *taken += points,
            None if points > 0 => self.points.push((pool, points)),
            None => {}
        }
    }

    /// Takes from `first` as far as it goes, and then from whichever pool is fullest.
    fn spread(
        &mut self,
        stage: &Stage<'_>,
        who: Who,
        mut needed: i32,
        first: Option<Id>,
        pools: impl Iterator<Item = Id> + Clone,
    ) {
        while needed > 0 {
            let stocked = pools.clone().map(|pool| (pool, self.left(stage, who, pool))).filter(|(_, left)| *left > 0);
            let Some((pool, left)) = stocked.min_by_key(|(pool, left)| (Some(*pool) != first, -left)) else {
                let short = |pool| Bar::Points { pool, any: pools.clone().count() > 1, lacking: needed };
                let short = pools.clone().next().map_or(Bar::NoHigherPoints, short);
                self.short.get_or_insert(short);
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

/// "2 stamina", "1 Level 2 will point".
pub(crate) fn points_in_words(content: &Content, pool: Id, points: i32) -> String {
    let Some((kind, _, system)) = content.pool(pool) else { return format!("{points} {pool}") };
    let unit = if points == 1 { system.unit.replace("points", "point") } else { system.unit.clone() };
    if system.pools.len() == 1 { format!("{points} {unit}") } else { format!("{points} {} {unit}", kind.name) }
}

/// What bars it for want of uses or points.
#[inline]
pub(crate) fn bar<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, how: How) -> Option<Bar> {
    match it.limit(stage, who) {
        Some((most, per)) if it.times_used(stage, who, per) >= most => Some(Bar::NoUses(per)),
        _ if !it.costs_points() => None,
        _ => shortfall(stage, who, it, how),
    }
}

/// Mostly one pool plainly covers it, and there is no need to draw up the bill.
#[inline(never)]
fn shortfall<'c>(stage: &Stage<'c>, who: Who, it: &Move<'c>, how: How) -> Option<Bar> {
    let covers = |pool: Id, needed: i32| points_left(stage, who, pool) >= needed;
    let is_covered = match it.action.cost[..] {
        _ if how.upcast.is_some_and(|steps| steps > 0) => false,
        [(pool, needed)] if pool == stage.content.terms.any => {
            it.payers(stage.content, 0).any(|pool| covers(pool, needed))
        }
        ref named => named.iter().all(|(pool, needed)| covers(*pool, *needed)),
    };
    if is_covered { None } else { Bill::reckon(stage, who, it, how).short }
}

#[inline]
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

#[inline(never)]
pub(crate) fn pay<'c, T: Table<Fofl>>(play: &mut Play<'c, T>, who: Who, it: &Move<'c>, bill: &Bill) {
    play.emit(Event::Used { who: play.id(who), action: it.id });
    bill.points.iter().for_each(|(pool, points)| spend(play, who, *pool, *points));
    let per = it.limit(&play.stage, who).map(|(_, per)| per);
    per.into_iter().for_each(|per| count_use(play, who, it.id, per));
    if it.action.category == Category::Free && per != Some(Per::Round) {
        count_use(play, who, it.id, Per::Round);
    }
    if it.is_used_up() {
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
